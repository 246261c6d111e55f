"""The rest of the menu: what a player might care to do that does not serve the present aim. And the reflexes."""

from collections.abc import Iterator
from functools import partial

from agent.core.intent import Intent
from agent.core.option import Option, best_first
from agent.core.relations import STEPS
from agent.games.realm.aims import surfeit
from agent.games.realm.barter import RARE, Market
from agent.games.realm.hints import hearsay
from agent.games.tiles.combat import fight_with, flee, rest, winnable
from agent.games.tiles.exploring import explore, search
from agent.games.tiles.gathering import gather
from agent.games.tiles.goods import eat, larder, loot_of, stashes, worth_taking
from agent.games.tiles.making import craft, erect, lacking
from agent.games.tiles.moves import follow
from agent.games.tiles.state import WorldState

PECKISH, HUNGRY = 0.6, 0.35  # shares of a full belly
HURT = 0.5
THREAT = 2  # steps
MOST_OF_A_KIND = 3


def _tier(options: Iterator[Option], score: float) -> Iterator[Option]:
    """Scores fall steeply within a kind, so that a short menu has some of every kind."""
    offered = 0
    for option in best_first(options):
        yield option.but(score=score - 2 * offered, serves=False)
        offered += not option.withheld


def _people(state: WorldState, market: Market) -> Iterator[Option]:
    for offer in state.frame.offers:
        yield market.accept(state, Intent("accept", offer.who))
    for person in [being for being in state.beings if being.name][:2]:
        if person.kind != "player":
            yield market.talk(state, Intent("talk", person.name))
            yield market.trade(state, Intent("trade", "", {"to": person.name}))
        yield follow(state, Intent("follow", person.name, {"ticks": "40"}))


def _hints(state: WorldState) -> Iterator[Option]:
    for rumour, option in hearsay(state):
        if (
            not rumour.subject
            or state.value(rumour.subject) >= RARE
            or not state.knows_of(state.sources[rumour.subject])
        ):
            yield option


def _dangers(state: WorldState) -> Iterator[Option]:
    for foe in state.foes[:1]:
        option = fight_with(state, foe)
        yield (
            option
            if winnable(state, foe)
            else option.withhold("you would likely lose", "you are healed or better armed")
        )
        yield flee(state, Intent("flee"))


def _comforts(state: WorldState) -> Iterator[Option]:
    you = state.you
    if you.food < you.max_food * 0.8:
        yield eat(state, Intent("eat"))
    yield rest(state, Intent("rest"))


def _making(state: WorldState) -> Iterator[Option]:
    for name in state.rules.recipes:
        if (recipe := state.recipe(name)) and not lacking(state, recipe):
            option = (
                erect(state, Intent("build", name))
                if name in state.rules.structures
                else craft(state, Intent("make", name))
            )
            option = option.but(score=state.value(name))
            if reason := surfeit(state, name):
                option = option.withhold(f"needless: {reason}", "it is needed")
            elif any(
                state.has(item) - count < state.keep.get(item, 0) > 0 and state.value(item) > 4
                for item, count in recipe.needs.items()
            ):
                option = option.withhold("it would use up what your aim needs", "the aim changes")
            yield option


def extras(state: WorldState, market: Market) -> Iterator[Option]:
    loot = [stash for stash in stashes(state)[:8] if stash.items is None or worth_taking(state, stash)]
    yield from _tier(_dangers(state), 14)
    yield from _tier(_hints(state), 13.5)
    yield from _tier(_people(state, market), 13)
    yield from _tier((loot_of(state, stash, Intent("loot", stash.kind)) for stash in loot[:MOST_OF_A_KIND]), 11)
    yield from _tier((gather(state, Intent("gather", item)) for item in state.sources), 10.5)
    yield from _tier(_making(state), 10)
    yield from _tier(_comforts(state), 9.5)
    yield from (explore(state, Intent("explore", point)).but(score=9, serves=False) for point in STEPS)


def reflexes(state: WorldState) -> Iterator[Option]:
    """The most pressing first. One that is withheld gives way to the next, so a pacifist flees."""
    you, foes = state.you, state.foes
    if foes and state.distance(foes[0]) <= THREAT:
        fight, run = fight_with(state, foes[0]), flee(state, Intent("flee"))
        if winnable(state, foes[0]):
            yield from (fight.but(score=80), run.but(score=79))
        else:
            yield from (run.but(score=90), fight.but(score=78))
    if you.food <= you.max_food * PECKISH and larder(state):
        yield eat(state, Intent("eat")).but(score=60)
    elif you.food <= you.max_food * HUNGRY:
        for item, terrain in state.sources.items():
            if state.rules.items[item].food:
                yield gather(state, Intent("gather", item, {"count": "3"})).but(score=50)
                yield search(state, item, "grass", partial(state.nearest, terrain)).but(score=49)
    if you.health <= you.max_health * HURT and you.food and not foes:
        yield rest(state, Intent("rest")).but(score=40)
