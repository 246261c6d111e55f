"""Going after somebody who has left, and searching the rooms for what is not in sight."""

from collections.abc import Callable

from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.skills import moves
from agent.games.mud.skills.walking import step, travel
from agent.games.mud.world.map import Exit
from agent.games.mud.world.state import MudState

MOST_ROOMS = 40  # in one outing


def pursue(state: MudState, name: str) -> Skill:
    """Through the exit by which they were seen to leave."""
    if not (way := state.location.departures.get(name)):
        return Outcome(End.NO_PATH, f"it is not known where {name} has gone")
    leaving = moves.leave(state, way)
    if leaving.irreversible or (leaving.effect and state.for_stranger):
        return Outcome(End.REFUSED, f"it is dangerous to go {way}")
    return (yield from leaving.skill())


def search(state: MudState, name: str, until: Callable[[], object], wanders: bool) -> Skill:
    """Outward from here, by safe ways. What `wanders` may be in a known room too."""
    began, from_start = state.now, state.ways.routes(safe=True)
    spread = {key: from_start.steps(key) for key in from_start.near()}
    yield from pursue(state, name)
    for _ in range(MOST_ROOMS):
        if until():
            return DONE
        if state.body.tired or state.fight.foe:
            return Outcome(End.REFUSED, f"{state.fight.foe} attacks" if state.fight.foe else "too tired to walk")
        if not (lead := _best_lead(state, spread, seen_before=began if wanders else None)):
            return Outcome(End.NO_PATH, f"there is no {name} in any room within safe reach")
        yield from travel(state, lead.room, until)
        if lead.way and state.here == lead.room and not until():
            yield from step(state, lead.way)
            spread.setdefault(state.here, spread.get(lead.room, 0) + 1)
    return DONE


def _best_lead(state: MudState, spread: dict[str, int], seen_before: float | None) -> Exit | None:
    """An untried exit, or a room to look into again: near the search's start, and near the hero."""
    routes, leads = state.ways.routes(safe=True), state.ways.frontier()
    if seen_before is not None:
        stale = [key for key in routes.near() if key != state.here and state.places[key].when < seen_before]
        leads = [Exit(key, "") for key in stale] + leads

    def distance(lead: Exit) -> int:
        beyond = 1 if lead.way else 0
        return 2 * (spread.get(lead.room, MOST_ROOMS) + beyond) + routes.steps(lead.room) + beyond

    return min(leads, key=distance, default=None)
