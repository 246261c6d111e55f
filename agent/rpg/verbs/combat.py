"""Fighting, fleeing and resting."""

from collections.abc import Callable
from dataclasses import replace

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Count, Named, Ordinal, Tool
from agent.language.verbs import Verb
from agent.rpg.capabilities import Being, Body, Combat, Inventory, Missiles, Navigator, Purpose, Spell
from agent.rpg.deeds import as_option_for, by_parts, cannot
from agent.rpg.hero import Hero
from agent.rpg.verbs.magic import casting, short_of
from agent.rpg.verbs.seeking import toward


def fight(hero: Hero, intent: Intent) -> Option:
    name = intent.args.get("with", "")
    if spell := hero.spell(name):
        return _fight_by_spell(hero, intent, spell)
    weapon = hero.item(name) if name and hero.has(Inventory) else None
    if name and hero.has(Inventory) and not weapon:
        return cannot(f"you carry no {spoken(name)}")
    attack = hero.combat.attack(intent)
    if weapon and not weapon.in_use and not attack.withheld:
        wielding = as_option_for(Intent("equip", weapon.name), hero.inventory.equip(weapon))
        if not wielding.withheld:  # a tool may work from the pack
            return by_parts(lambda: [wielding], effect=attack.effect, concerns=attack.concerns)
    return attack


def _fight_by_spell(hero: Hero, intent: Intent, spell: Spell) -> Option:
    if spell.purpose in (Purpose.HEALS, Purpose.HELPS) or not intent.noun:
        return cannot("name a foe, and a spell that harms")
    return short_of(hero, spell) or _at_a_foe(hero, intent, lambda foe: _casting_on(hero, spell, foe))


def _casting_on(hero: Hero, spell: Spell, foe: Being) -> Option:
    """Until it is dead or gone, or the spell cannot be paid for."""

    def skill() -> Skill:
        kills, outcome = hero.combat.kills(""), DONE
        while outcome and hero.combat.kills("") == kills and not short_of(hero, spell):
            target = next((being for being in hero.beings(foe.name) if being.id == foe.id), None)
            if not target:
                break
            again = casting(hero, spell, target)
            outcome = Outcome(End.REFUSED, again.withheld) if again.withheld else (yield from again.skill())
        return outcome

    return casting(hero, spell, foe).but(skill=skill)


def shoot(hero: Hero, intent: Intent) -> Option:
    def shooting(foe: Being) -> Option:
        option = hero.missiles.shoot(foe)
        return option.but(effect=Effect.ATTACKS_PLAYER) if foe.is_player else option

    return _at_a_foe(hero, intent, shooting)


def _at_a_foe(hero: Hero, intent: Intent, attack: Callable[[Being], Option]) -> Option:
    """With none in sight, the game knows best where such foes are found."""
    is_hunt = "count" in intent.args  # any of the kind will do
    foes = [foe for foe in hero.beings(intent.noun) if not is_hunt or hero.combat.is_quarry(foe, intent.noun)]
    if not foes:
        hunt = hero.combat.attack(replace(intent, verb="fight").without("with"))
        if hunt.parts:
            return by_parts(hunt.parts, patience=hunt.patience)
    if not is_hunt:
        return toward(hero, intent, intent.noun, attack)
    aimed = replace(intent, target=foes[0].id) if foes else intent
    return toward(hero, aimed, intent.noun, attack).but(pins=None)


VERBS = (
    Verb(
        "fight",
        "Attack a creature or a person.",
        needs=(Combat,),
        params=(Count(a_is_one=True), Ordinal(), Named("creature person", required=False, at_hand=True), Tool()),
        effect=Effect.ATTACKS,
        option=fight,
        counter=lambda hero, intent: hero.combat.kills(intent.noun),
        usage="kill 3 CREATURES",
        covers=("prowl", "shoot"),
    ),
    Verb(
        "shoot",
        "Kill with a bow or the like.",
        needs=(Missiles, Combat, Navigator),
        params=(Count(takes_all=False, a_is_one=True), Ordinal(), Named("creature person", at_hand=True)),
        effect=Effect.ATTACKS,
        option=shoot,
        counter=lambda hero, intent: hero.combat.kills(intent.noun),
        usage="shoot 3 CREATURES",
    ),
    Verb(
        "flee",
        "Run from danger.",
        needs=(Combat,),
        effect=Effect.MOVES,
        option=lambda hero, intent: hero.combat.flee(),
        usage="run away",
    ),
    Verb(
        "rest",
        "Rest and heal.",
        needs=(Body,),
        effect=Effect.NONE,
        option=lambda hero, intent: hero.body.rest(intent),
    ),
)
