"""Spells, and the things that hold one."""

from collections.abc import Callable

from agent.core.option import Option
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.language.params import Carried, Count, Named, SpellName, Target
from agent.language.verbs import Verb
from agent.rpg.capabilities import Being, Body, Inventory, Item, Magic, Navigator, Purpose, Spell
from agent.rpg.deeds import as_option_for, by_parts, cannot
from agent.rpg.hero import Hero
from agent.rpg.verbs.seeking import toward

EFFECTS = {
    Purpose.HARMS: Effect.ATTACKS,
    Purpose.HEALS: Effect.AIDS,
    Purpose.HELPS: Effect.AIDS,
    Purpose.OTHER: Effect.UNKNOWN,
}


def cast(hero: Hero, intent: Intent) -> Option:
    spell = hero.spell(intent.noun)
    if not spell:
        known = ", ".join(spoken(it.name) for it in hero.magic.spells()) or "none yet"
        return cannot(f"you have not learned {spoken(intent.noun)}; your spells: {known}", "you learn it")
    return short_of(hero, spell) or aimed(hero, intent, lambda target: casting(hero, spell, target))


def casting(hero: Hero, spell: Spell, target: Being | Item | None) -> Option:
    option = hero.magic.cast(spell, target)
    effect = option.effect or EFFECTS[spell.purpose]
    if effect is Effect.ATTACKS and isinstance(target, Being) and target.is_player:
        effect = Effect.ATTACKS_PLAYER
    return option.but(effect=effect, restful=True)


def short_of(hero: Hero, spell: Spell) -> Option | None:
    """What must come before a spell that cannot be paid for now."""
    level, most = hero.body.gauge(spell.pool) or (spell.cost, spell.cost)
    if level >= spell.cost:
        return None
    lack = f"{spoken(spell.name)} takes {spell.cost} {spell.pool}, and you have {level:.0f} of {most:.0f}"
    rest = as_option_for(Intent("rest"), hero.body.rest(Intent("rest")))
    if most < spell.cost or rest.withheld:
        return cannot(lack, f"you have more {spell.pool}")
    return by_parts(lambda: [rest.but(advice="")], effect=EFFECTS[spell.purpose], amiss=lack)


def aimed(hero: Hero, intent: Intent, means: Callable[[Being | Item | None], Option]) -> Option:
    name = intent.args.get("to", ME)
    if name == ME:
        return means(None)
    if not hero.beings(name) and (item := hero.item(name)):
        return means(item)
    return toward(hero, intent, name, means)


def use(hero: Hero, intent: Intent) -> Option:
    item = hero.item(intent.noun)
    if not item:
        return cannot(f"you carry no {spoken(intent.noun)}", "you have one")
    return aimed(hero, intent, lambda target: _using(hero, item, target))


def _using(hero: Hero, item: Item, target: Being | Item | None) -> Option:
    """There is seldom any telling what a scroll or a wand will do to a player."""
    option = hero.magic.use(item, target)
    if isinstance(target, Being) and target.is_player and option.effect is not Effect.AIDS:
        return option.but(effect=Effect.ATTACKS_PLAYER)
    return option


VERBS = (
    Verb(
        "cast",
        "Cast a spell at a foe, a friend or a thing; or on the hero itself.",
        needs=(Magic, Body, Inventory, Navigator),
        params=(Count(takes_all=False), SpellName(), Target()),
        option=cast,
        repeats=True,
        words="invoke",
        usage="cast SPELL at TARGET",
    ),
    Verb(
        "learn",
        "Learn a spell or a skill, from a book or at a trainer.",
        needs=(Magic,),
        params=(Named("spell skill item", required=False, seeks=True),),
        effect=Effect.SETS_UP,
        option=lambda hero, intent: hero.magic.learn(intent.noun),
        words="memorise, memorize, learn a spell, learn spells, learn a new spell, learn your spells",
        usage="learn SPELL",
    ),
    Verb(
        "use",
        "Use a potion, a scroll or a wand.",
        needs=(Magic, Inventory, Navigator),
        params=(Carried(), Target()),
        effect=Effect.CONSUMES,
        option=use,
        words="apply, zap, recite, brandish",
        usage="use ITEM on TARGET",
        covers=("equip",),
    ),
)
