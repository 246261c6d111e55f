"""What the realm adds to a search: dwarves, with their hints, wares and offers, and treasure."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.games.realm import barter
from agent.games.realm.adapters import hero_of
from agent.games.realm.hints import RARE, hearsay
from agent.games.realm.state import RealmState
from agent.games.tiles import searching
from agent.games.tiles.crafting.goods import scavenge, stashes, worth_taking
from agent.games.tiles.crafting.obtaining import STEP
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.learning.experiments import experiments
from agent.games.tiles.searching import LAIRS, Quarry
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for
from agent.rpg.verbs import seeking

IN_PASSING = 9  # steps that a chest or a dwarf is worth going out of the way
# Scores, beside that of a plain step.
ACCEPTING = OWN_GOODS = STEP + 25
TRADING = STEP + 20
ASKING = STEP + 8
TREASURE = STEP + 6
HINT = STEP - 5
QUARRIES = ("traders", "treasure", "company")


def dwarves(state: RealmState) -> list[str]:
    traders = [kind for kind, creature in state.rules.creatures.items() if creature.trades]
    return [being.name for being in state.beings if being.kind in traders and state.distance(being) <= IN_PASSING]


def leads(state: RealmState, tree: RecipeTree) -> Iterator[Option]:
    yield from experiments(state, tree)
    market, may_trade = state.market, not state.work.step or state.work.step.verb == "get"  # to get is by any means
    raw = [item for item in tree.short if item in state.sources]
    unfound = [item for item in raw if not state.knows_of(state.sources[item])]
    for rumour, option in hearsay(state):
        if rumour.subject in unfound and state.blows(state.rules.terrain[state.sources[rumour.subject]]):
            yield option.but(score=HINT)
    for offer in state.frame.offers:
        if may_trade and offer.give.keys() & tree.short.keys() and not market.is_players(offer):
            yield barter.accept(state, Intent("accept", offer.who)).but(score=ACCEPTING)
    for dwarf in dwarves(state):
        if market.stale(dwarf) and any(state.value(item) > RARE for item in (*unfound, *tree.holes)):
            yield barter.talk(state, dwarf).but(score=ASKING)
        for item in tree.short:
            if may_trade and (state.value(item) > RARE or item in tree.holes) and market.bid(dwarf, item):
                yield barter.trade(state, Intent("trade", "", {"to": dwarf, "for": item})).but(score=TRADING)
    for name, person in state.met.items() if may_trade and tree.holes else ():
        if not state.being(person.id) and any(market.bid(name, hole) for hole in tree.holes):
            yield barter.look_for(state, name).but(score=HINT, why="to buy what cannot be made")


def treasure(state: RealmState, reach: int = IN_PASSING) -> list[Option]:
    """The nearest thing worth opening. The hero's own corpse is worth any walk."""
    for stash in stashes(state):
        mine = stash.name == state.you.name
        if not mine and (state.distance(stash) > reach or state.room <= 2 or state.owns(stash)):
            continue
        if stash.kind != "smelter" and (stash.items is None or worth_taking(state, stash)):
            return [scavenge(state, stash).but(score=OWN_GOODS if mine else TREASURE)]
    return []


def quarry_of(state: RealmState, noun: str) -> Quarry:
    match noun:
        case "traders":
            return Quarry(lambda: any(map(state.market.stale, dwarves(state))))
        case "treasure":
            return Quarry(lambda: treasure(state), LAIRS)
        case "company":
            return Quarry(lambda: any(being.name for being in state.beings))
    return searching.quarry_of(state, noun)


def search(state: RealmState, intent: Intent) -> Option:
    noun = intent.noun
    if noun in (*QUARRIES, *state.rules.items):
        return searching.search(state, intent, quarry_of(state, noun))
    return as_option_for(intent, seeking.search(hero_of(state), noun)).but(id=f"find_{noun.lower()}")


def found(state: RealmState, intent: Intent) -> int:
    noun = intent.noun
    is_found = quarry_of(state, noun).found() if noun in QUARRIES else seeking.is_found(hero_of(state), noun)
    return 1 if is_found else 0
