"""Searching with a window that shows through walls: go where it will uncover most of the right ground soonest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.crafter.herd import UNSEEN
from agent.games.crafter.wilds import AWAKE_WITHIN, Wilds
from agent.games.grid.atlas import UNKNOWN
from agent.games.grid.flood import count_around
from agent.games.grid.moves import travel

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


def vantage(scene: Wilds, quarry: Quarry) -> Cell | None:
    atlas, found = scene.atlas, None
    omens = np.zeros(128, np.int32)
    for name, odds in OMENS[quarry.ground].items():
        omens[atlas.codes[name]] = odds
    for flood in scene.floods():
        glyphs = atlas.glyphs[flood.area]
        unknown, right = glyphs == UNKNOWN, glyphs == atlas.codes[quarry.ground]
        worth = unknown * (count_around(omens[glyphs], 4) + 4 * HUNCH) // (count_around(~unknown, 4) + 4)
        worth += unknown * (HUNCH // 2)
        if quarry.name == "cow":
            odds = scene.herd.odds[flood.area] / UNSEEN
            worth = (np.where(unknown, worth, SURE) * odds).astype(np.int32)
        elif quarry.roams:
            age = scene.frame.tick - atlas.seen[flood.area]
            worth += right * np.clip(age - RESTOCKED // 8, 0, RESTOCKED) * SURE // (2 * RESTOCKED)
            for spot in scene.haunts.get(quarry.name, ()):
                if flood.holds(spot):
                    worth[flood.local(spot)] += A_TRAIL
        rate = count_around(worth, *WINDOW) / (flood.distance + SETTING_OUT)
        if (plant := scene.growing) and (
            not quarry.roams or (scene.you.food > 3 and not scene.lacks("collect_diamond"))
        ):
            xs, ys = flood.offsets(plant.at)
            rate[abs(xs) + abs(ys) > AWAKE_WITHIN] *= 0 if quarry.leashed else STRAYING
        found = flood.least(
            (rate > (WORTH_A_NIGHT if scene.curfew else 0.02)) & (flood.distance > 0) & (flood.costs > 0), -rate
        )
        if found and -found[1] >= GOOD_RATE:
            break
    return found[0] if found else None


def _sweep(scene: Wilds, quarry: Quarry, found: Callable[[], object]) -> Skill:
    for _ in range(OUTINGS):
        if found():
            break
        if not (goal := vantage(scene, quarry)):
            return Outcome(End.NO_PATH, "nothing unseen is within reach")
        if not (outcome := (yield from travel(scene, goal, until=found))):
            return outcome
    return DONE


def prospect(scene: Wilds, quarry: Quarry, found: Callable[[], object] = lambda: False) -> Option:
    name = quarry.name
    return Option(f"find_{name}", f"search for {name}", Intent("explore"), lambda: _sweep(scene, quarry, found))
