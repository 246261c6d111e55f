"""Searching with a window that shows through walls: go where it will uncover most of the right ground soonest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crafter.herd import UNSEEN, Herd
from agent.games.crafter.state import AWAKE_WITHIN, CrafterState
from agent.games.tiles import exploring, searching
from agent.games.tiles.map import UNKNOWN
from agent.games.tiles.moves import travel
from agent.games.tiles.pathfinding import count_around
from agent.language.intent import Intent

WINDOW = 4, 3
SURE = 100  # the worth of seeing a cell that is certainly the right ground
HUNCH = 8  # and of one about which nothing is known
SETTING_OUT = 7  # steps added to each walk, so that a crumb close by does not beat a feast further on
GOOD_RATE = 90  # worth for each step, at which no wider search is made
WORTH_A_NIGHT = 6
STRAYING = 0.5  # what a place counts for if the plant stops growing there
RESTOCKED = 400  # ticks after which seen ground may hold new creatures
A_TRAIL = 50 * SURE  # the worth of a place where one was seen
OUTINGS = 6
CAVES = "caves"
# For each ground that is searched for, how strongly the ground in sight foretells it.
OMENS = {
    "stone": {"stone": SURE, "coal": SURE, "iron": 2 * SURE, "lava": 50, "path": 50},
    "tree": {"tree": 8 * SURE, "grass": 60},
    "path": {"path": SURE, "stone": 50},
    "grass": {"grass": SURE, "tree": SURE, "sand": 30},
    "water": {"water": 2 * SURE, "sand": 4 * SURE, "grass": 40, "tree": 40},
}


@dataclass(frozen=True)
class Quarry:
    name: str
    ground: str  # where it is likely
    roams: bool = False  # so ground that was seen long ago is worth seeing again
    leashed: bool = False  # look only where the plant goes on growing


def quarry_of(state: CrafterState, kind: str) -> Quarry:
    ground = state.rules.creatures[kind].within or ""
    return Quarry(kind, ground if ground in OMENS else "grass", roams=True)


def vantage(state: CrafterState, quarry: Quarry) -> Cell | None:
    tiles, found = state.map, None
    omens = np.zeros(128, np.int32)
    for name, odds in OMENS[quarry.ground].items():
        omens[tiles.codes[name]] = odds
    for distances in state.ways.distance_maps():
        glyphs = tiles.glyphs[distances.area]
        unknown, right = glyphs == UNKNOWN, glyphs == tiles.codes[quarry.ground]
        foretold = (count_around(omens[glyphs], 4) + 4 * HUNCH) // (count_around(~unknown, 4) + 4)
        worth = np.where(unknown, foretold + HUNCH // 2, 0)
        if quarry.name == Herd.kind:
            odds = state.herd.odds[distances.area] / UNSEEN
            worth = (np.where(unknown, worth, SURE) * odds).astype(np.int32)
        elif quarry.roams:
            age = state.frame.tick - tiles.seen[distances.area]
            worth[right] += np.clip(age[right] - RESTOCKED // 8, 0, RESTOCKED) * SURE // (2 * RESTOCKED)
            for spot in state.haunts.get(quarry.name, ()):
                if distances.holds(spot):
                    worth[distances.local(spot)] += A_TRAIL
        rate = count_around(worth, *WINDOW) / (distances.distance + SETTING_OUT)
        if (plant := state.growing) and (not quarry.roams or (state.you.food > 3 and not state.uncollected)):
            xs, ys = distances.offsets(plant.at)
            rate[abs(xs) + abs(ys) > AWAKE_WITHIN] *= 0 if quarry.leashed else STRAYING
        found = distances.least(
            (rate > (WORTH_A_NIGHT if state.curfew else 0.02)) & (distances.distance > 0) & (distances.costs > 0), -rate
        )
        if found and -found[1] >= GOOD_RATE:
            break
    return found[0] if found else None


def _sweep(state: CrafterState, quarry: Quarry, found: Callable[[], object]) -> Skill:
    for _ in range(OUTINGS):
        if found():
            break
        if not (goal := vantage(state, quarry)):
            return Outcome(End.NO_PATH, "nothing unseen is within reach")
        if not (outcome := (yield from travel(state, goal, until=found))):
            return outcome
    return DONE


def prospect(
    state: CrafterState, quarry: Quarry, intent: Intent, found: Callable[[], object] = lambda: False
) -> Option:
    return Option(f"find_{quarry.name}", intent.order, intent, lambda: _sweep(state, quarry, found))


def search(state: CrafterState, intent: Intent) -> Option:
    """A few outings. While the hero waits for its plant, it looks for caves and diamonds only near that."""
    name, rules = intent.noun, state.rules
    if name in rules.creatures:
        return prospect(state, quarry_of(state, name), intent, lambda: state.all(name))
    terrain = state.sources.get(name, name)
    ground = (rules.terrain[terrain].within or terrain) if terrain in rules.terrain else "stone"
    leashed = state.harvesting and name in (CAVES, "diamond")
    quarry = Quarry(name, ground if ground in OMENS else "stone", leashed=leashed)
    # A step off the menu ends by itself when anything new is seen.
    awaited = terrain in rules.terrain and (rules.terrain[terrain].restores or state.work.step or state.beliefs.doubted)
    return prospect(state, quarry, intent, lambda: awaited and state.ways.nearest(terrain))


def search_for(state: CrafterState, name: str) -> Option:
    return search(state, Intent("search", name))


def found(state: CrafterState, intent: Intent) -> int | None:
    return None if intent.noun == CAVES else searching.found(state, intent)


def explore(state: CrafterState, intent: Intent) -> Option:
    """With no direction, it roams the grass."""
    if intent.noun:
        return exploring.explore(state, intent)
    return prospect(state, Quarry("pasture", "grass", roams=True), intent)
