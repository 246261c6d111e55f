"""Fighting, fleeing and resting."""

from agent.core.option import Option
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Count, Named, Ordinal, Tool
from agent.language.verbs import Verb
from agent.rpg.capabilities import Body, Combat, Inventory
from agent.rpg.deeds import as_option_for, by_parts, cannot
from agent.rpg.hero import Hero


def fight(hero: Hero, intent: Intent) -> Option:
    name = intent.args.get("with", "")
    weapon = hero.item(name) if name and hero.has(Inventory) else None
    if name and hero.has(Inventory) and not weapon:
        return cannot(f"you carry no {spoken(name)}")
    attack = hero.combat.attack(intent)
    if weapon and not weapon.in_use and not attack.withheld:
        wielding = as_option_for(Intent("equip", weapon.name), hero.inventory.equip(weapon))
        if not wielding.withheld:  # a tool may work from the pack
            return by_parts(lambda: [wielding], effect=attack.effect, concerns=attack.concerns)
    return attack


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
        covers=("prowl",),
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
