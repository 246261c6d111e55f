"""The rest of the menu: what a player might care to do that does not serve the present aim. And the reflexes."""

from collections.abc import Iterator
from itertools import filterfalse

from agent.core.option import Option, best_first
from agent.core.relations import STEPS
from agent.games.realm import barter, offers
from agent.games.realm.adapters import hero_of
from agent.games.realm.aims import keep_company, surfeit
from agent.games.realm.hints import hearsay
from agent.games.realm.market import RARE
from agent.games.realm.state import RealmState
from agent.games.tiles.combat import fight_with, flee, keep_away, rest, winnable
from agent.games.tiles.crafting.gathering import gather
from agent.games.tiles.crafting.goods import scavenge, stashes, worth_taking
from agent.games.tiles.crafting.making import craft, erect, lacking
from agent.games.tiles.crafting.pack import HUNGRY, PECKISH, larder
from agent.games.tiles.exploring import explore
from agent.games.tiles.learning.experiments import foraging
from agent.games.tiles.making_way import making_way
from agent.games.tiles.searching import search_for
from agent.language.intent import Intent
from agent.language.standing_rules import KEEP
from agent.rpg.verbs import option_for

HURT = 0.5
THREAT = 2  # steps
MOST_OF_A_KIND = 3
ANSWER, BEST_EXTRA, TO_THE_NEXT = 100, 14, 2  # scores
# The scores of reflexes, most pressing first.
OUTMATCHED, FIGHTING, RUNNING, CORNERED, ANSWERING, EATING, FORAGING, SCAVENGING, RESTING = range(9, 0, -1)


def _tier(options: Iterator[Option], score: float) -> Iterator[Option]:
    """Scores fall steeply within a kind, so that a short menu has some of every kind."""
    offered = 0
    for option in best_first(options):
        yield option.but(score=score - TO_THE_NEXT * offered, serves=False)
        if not (option.withheld or option.advice):
            offered += 1


def _people(state: RealmState) -> Iterator[Option]:
    for offer in filterfalse(state.market.is_players, state.frame.offers):
        yield barter.accept(state, Intent("accept", offer.who))
    for person in [being for being in state.beings if being.name][:2]:
        if person.kind != "player":
            yield barter.talk(state, person.name)
            yield barter.trade(state, Intent("trade", "", {"to": person.name}))
        yield keep_company(state, person.name)


def _hints(state: RealmState) -> Iterator[Option]:
    for rumour, option in hearsay(state):
        if (
            not rumour.subject
            or state.value(rumour.subject) >= RARE
            or not state.knows_of(state.sources[rumour.subject])
        ):
            yield option


def _dangers(state: RealmState) -> Iterator[Option]:
    for foe in state.foes[:1]:
        option = fight_with(state, foe)
        yield (
            option if winnable(state, foe) else option.advise("you would likely lose", "you are healed or better armed")
        )
        yield flee(state, Intent("flee"))


def _comforts(state: RealmState) -> Iterator[Option]:
    you = state.you
    if you.food < you.max_food * 0.8:
        yield option_for(hero_of(state), Intent("eat"))
    yield rest(state, Intent("rest"))


def _making(state: RealmState) -> Iterator[Option]:
    for name in state.rules.recipes:
        if (recipe := state.recipe(name)) and not lacking(state, recipe):
            option = (
                erect(state, Intent("build", name))
                if name in state.rules.structures
                else craft(state, Intent("make", name))
            )
            option = option.but(score=state.value(name))
            if reason := surfeit(state, name):
                option = option.advise(f"needless: {reason}", "it is needed")
            elif any(
                state.has(item) - count < state.work.needs.get(item, 0) > 0 and state.value(item) > 4
                for item, count in recipe.needs.items()
            ):
                option = option.advise("it would use up what your aim needs", "the aim changes")
            yield option


def _loot(state: RealmState) -> Iterator[Option]:
    worthwhile = [stash for stash in stashes(state)[:8] if stash.items is None or worth_taking(state, stash)]
    return (scavenge(state, stash) for stash in worthwhile[:MOST_OF_A_KIND])


def _gathering(state: RealmState) -> Iterator[Option]:
    return (gather(state, Intent("gather", item)) for item in state.sources)


# Each kind, with how far its best falls short of the best extra.
KINDS = {_dangers: 0, _hints: 0.5, _people: 1, _loot: 3, _gathering: 3.5, _making: 4, _comforts: 4.5}


def extras(state: RealmState) -> Iterator[Option]:
    for offer in filter(state.market.is_players, state.frame.offers):  # a person is waiting for an answer
        yield barter.accept(state, Intent("accept", offer.who)).but(score=ANSWER + 1, serves=False)
        yield barter.decline(state, Intent("decline", offer.who)).but(score=ANSWER, serves=False)
    for kind, behind in KINDS.items():
        yield from _tier(kind(state), BEST_EXTRA - behind)
    yield from (explore(state, Intent("explore", point)).but(score=BEST_EXTRA - 5, serves=False) for point in STEPS)


def _foraging(state: RealmState) -> Iterator[Option]:
    wild_food = [item for item in state.sources if state.rules.items[item].food]
    for item in wild_food:
        hoarded = any((rule.verb, rule.noun, rule.count) == (KEEP, item, 0) for rule in state.standing_rules)
        if state.may("eat", item) and not (hoarded and state.has(item)):  # or more would feed nobody
            yield gather(state, Intent("gather", item, {"count": "3"})).but(score=FORAGING)
            yield search_for(state, item).but(score=SCAVENGING)
    if not wild_food:
        yield from (option.but(score=SCAVENGING) for option in best_first(foraging(state)))


def reflexes(state: RealmState, decided_by: str) -> Iterator[Option]:
    """The most pressing first. One that is withheld gives way to the next, so a pacifist flees."""
    you, foes = state.you, state.foes
    yield from keep_away(state)
    if foes and state.distance(foes[0]) <= THREAT:
        fight, run = fight_with(state, foes[0]), flee(state, Intent("flee"))
        if winnable(state, foes[0]):
            yield from (fight.but(score=FIGHTING), run.but(score=RUNNING))
        else:
            yield from (run.but(score=OUTMATCHED), fight.but(score=CORNERED))
    for answer in offers.answers(state, decided_by):
        yield answer.but(score=ANSWERING)
    if you.food <= you.max_food * PECKISH and larder(state):
        yield option_for(hero_of(state), Intent("eat")).but(score=EATING)
    if you.food <= you.max_food * HUNGRY:
        yield from _foraging(state)
    if you.health <= you.max_health * HURT and you.food and not foes:
        yield rest(state, Intent("rest")).but(score=RESTING)
    yield from making_way(state)
