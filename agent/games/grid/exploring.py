"""Looking for what has not been seen: anywhere, in a direction, or where some terrain is likely to be."""

from collections.abc import Callable

import numpy as np

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import COMPASS, STEPS, Cell, shifted
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.grid.atlas import UNKNOWN
from agent.games.grid.flood import count_around, least_beside, surrounds
from agent.games.grid.moves import travel
from agent.games.grid.scene import Scene

OUTING = 40  # ticks, after which it is time to think again
LONGEST_SEARCH = 25  # outings
WORTHWHILE = 6  # unknown cells, of the 49 around a frontier


def frontier(scene: Scene, heading: str = "", near: str = "") -> Cell | None:
    """The best cell to walk to: open ground at the edge of the unknown, else the ground that was seen longest ago."""
    atlas = scene.atlas
    fallback = None
    for flood in scene.floods():
        glyphs = atlas.glyphs[flood.area]
        standing = atlas.walks.take(glyphs) & ~scene.landmarks.solid[flood.area]
        if flood.holds(scene.at):
            standing[flood.local(scene.at)] = False
        unknown = glyphs == UNKNOWN
        edge = standing & ~least_beside(~unknown, True)
        likely = surrounds(glyphs == atlas.codes[near]) if near in atlas.codes else standing
        if fallback and not (edge & likely).any():
            continue
        gain = count_around(unknown, 3)
        detour = -(gain // 3)
        if heading:
            (dx, dy), (xs, ys) = COMPASS[heading], flood.offsets(scene.at)
            along, across = xs * dx + ys * dy, abs(xs * dy - ys * dx)
            standing &= along > across
            detour = detour + across - np.minimum(along, 10)
        edge &= standing & (gain >= WORTHWHILE)
        if (edge & likely if fallback else edge).any():
            cost = flood.distance + detour
            if found := flood.least(edge & likely, cost):
                return found[0]
            fallback = fallback or flood.least(edge, cost)
    if not fallback:
        cost = flood.distance + detour - np.minimum(scene.frame.tick - atlas.seen[flood.area], 6000) // 15
        stale = standing & (flood.distance > 3)
        fallback = flood.least(stale & likely, cost) or flood.least(stale, cost)
    return fallback[0] if fallback else None


def roam(scene: Scene, heading: str = "", near: str = "", found: Callable[[], object] = lambda: False) -> Skill:
    began = scene.frame.tick
    while not found() and scene.frame.tick < began + OUTING:
        goal = frontier(scene, heading, near)
        if goal is None:
            return DONE if scene.frame.tick > began else Outcome(End.NO_PATH, "there is no way on")
        unseen = [cell for step in STEPS.values() if not scene.atlas.known(cell := shifted(goal, step))]

        def pointless(unseen: list[Cell] = unseen) -> object:
            return found() or (unseen and all(map(scene.atlas.known, unseen)))

        if not (outcome := (yield from travel(scene, goal, until=pointless))):
            return outcome
    return DONE


def explore(scene: Scene, intent: Intent) -> Option:
    heading = intent.noun if intent.noun in COMPASS else ""
    label = f"explore {spoken(heading)}" if heading else "explore the nearest unknown ground"
    return Option(f"explore_{heading}".strip("_"), label, intent, lambda: roam(scene, heading))


def search(scene: Scene, what: str, near: str, found: Callable[[], object]) -> Option:
    """Explore until something turns up."""
    label = f"search for {spoken(what)}"
    return Option(
        f"find_{short(what)}", label, Intent("explore"), lambda: roam(scene, "", near, found), "none is known"
    )


def find(scene: Scene, intent: Intent) -> Option:
    def found() -> bool:
        return any(intent.noun in (being.kind, being.name) for being in scene.beings)

    def skill() -> Skill:
        if last_seen := scene.find(intent.noun):
            yield from travel(scene, last_seen.at, True, found)
        for _ in range(LONGEST_SEARCH):
            if found() or not (yield from roam(scene, found=found)):
                break
        return DONE if found() else Outcome(End.TIMED_OUT, f"no {spoken(intent.noun)} was found")

    return Option(f"find_{intent.noun.lower()}", str(intent), intent, skill)


def short(item: str) -> str:
    return item.removesuffix("_ore")
