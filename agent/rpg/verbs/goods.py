"""Handling things: taking, dropping, stowing, giving and looking."""

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Carried, Container, Count, Named, Ordinal, Person
from agent.language.verbs import Verb
from agent.rpg.capabilities import Being, Inventory, Item, Navigator
from agent.rpg.hero import Hero
from agent.rpg.people import note_dealing
from agent.rpg.verbs.parting import or_fetched, part_with
from agent.rpg.verbs.seeking import on_reaching, toward


def drop(hero: Hero, intent: Intent) -> Option:
    return part_with(hero, intent, hero.inventory.drop)


def put(hero: Hero, intent: Intent) -> Option:
    option = part_with(hero, intent, lambda item, count: hero.inventory.put(item, count, intent.args["to"]))
    return or_fetched(hero, intent, option)


def give(hero: Hero, intent: Intent) -> Option:
    def hand(item: Item, count: int) -> Option:
        return toward(hero, intent, intent.args["to"], lambda person: handing(hero, item, count, person))

    return or_fetched(hero, intent, part_with(hero, intent, hand))


def handing(hero: Hero, item: Item, count: int, person: Being) -> Option:
    reaching = on_reaching(hero, person, hero.inventory.hand(item, count, person))

    def skill() -> Skill:
        if not (outcome := (yield from reaching.skill())):
            return outcome
        note_dealing(hero.memory, person.name, gifts=1)
        return Outcome(End.DONE, outcome.detail or f"to {person.name}")

    return reaching.but(skill=skill)


VERBS = (
    Verb(
        "take",
        "Pick up an item.",
        needs=(Inventory,),
        params=(
            Count(the_is_all=True, bare_is_all=True, alone=True),
            Ordinal(),
            Named("item", at_hand=True),
            Container("from"),
        ),
        effect=Effect.GAINS,
        option=lambda hero, intent: hero.inventory.take(intent),
        usage="take 2 ITEM from CONTAINER",
    ),
    Verb(
        "drop",
        "Drop an item.",
        needs=(Inventory,),
        params=(Count(the_is_all=True, alone=True), Carried()),
        effect=Effect.HANDS_OVER,
        option=drop,
        usage="drop 5 ITEM",
    ),
    Verb(
        "put",
        "Put an item in a container.",
        needs=(Inventory,),
        params=(Count(the_is_all=True, alone=True), Carried(), Container("to", required=True)),
        effect=Effect.STORES,
        option=put,
        usage="put all the ITEM in CONTAINER",
        covers=("store",),
    ),
    Verb(
        "give",
        "Give an item to somebody.",
        needs=(Inventory, Navigator),
        params=(Count(the_is_all=True), Carried(), Person(required=True)),
        effect=Effect.HANDS_OVER,
        option=give,
        usage="give 2 ITEM to NAME",
    ),
    Verb(
        "examine",
        "Look closely at something.",
        needs=(Inventory,),
        params=(Ordinal(), Named("item structure person creature container scenery", required=False, at_hand=True)),
        effect=Effect.NONE,
        option=lambda hero, intent: hero.inventory.examine(intent),
        usage="examine THING",
    ),
)
