"""Going after somebody who has left, and searching the rooms for what is not in sight."""

from collections.abc import Callable
from contextlib import suppress

from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.skills import fights, gear, hunting, kinds, moves, needs
from agent.games.mud.skills.kinds import Sought
from agent.games.mud.skills.options import Missing
from agent.games.mud.skills.walking import look_ahead, recover, step, travel
from agent.games.mud.words import content_words, lying_each_way
from agent.games.mud.world.map import Exit
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent

MOST_ROOMS = 40  # in one outing
STALE = 180.0  # seconds after which a creature may have come into a room
# What each thing that is known of an exit counts for, in steps.
SIGNPOSTED = -20
NEAR_A_SIGN = -4
OFF_ITS_GROUND = 4
DEAD_END = 4
SEEN_BEFORE = 10
GRIM = 12
TWIN = 2  # for each room that looks the same, as in a maze


def pursue(state: MudState, name: str) -> Skill:
    """Through the exit by which they were seen to leave."""
    if not (way := state.location.departures.get(name)):
        return Outcome(End.NO_PATH, f"it is not known where {name} has gone")
    leaving = moves.leave(state, way)
    if leaving.irreversible or (leaving.effect and state.for_stranger):
        return Outcome(End.REFUSED, f"it is dangerous to go {way}")
    return (yield from leaving.skill())


def search(state: MudState, sought: Sought, until: Callable[[], object]) -> Skill:
    """One outing: outward from here, by safe ways, and first where the signs point."""
    seen_before = state.now if state.location.is_player(sought.name) else state.now - STALE
    yield from pursue(state, sought.name)
    if _is_cut_off(state) and not state.ways.nearest(sought.is_in) and any(map(sought.is_in, state.places)):
        return (yield from moves.recall(state, Intent("recall")).skill())
    from_start = state.ways.routes(safe=True)
    spread = {key: from_start.steps(key) for key in from_start.near()}
    for _ in range(MOST_ROOMS):
        if sought.name in kinds.MONSTER:
            yield from _size_up(state, until)
        if until():
            return DONE
        if not (outcome := (yield from _get_fit(state))):
            return outcome
        yield from look_ahead(state)
        if not (lead := _best_lead(state, sought, spread, seen_before)):
            if _is_cut_off(state):
                return (yield from moves.recall(state, Intent("recall")).skill())
            return Outcome(End.NO_PATH, f"there is no {sought.name} in any room within safe reach")
        yield from travel(state, lead.room, until)
        if lead.way and state.here == lead.room and not until():
            yield from step(state, lead.way)
            spread.setdefault(state.here, spread.get(lead.room, 0) + 1)
    return DONE


def _is_cut_off(state: MudState) -> bool:
    """By a one-way exit. A stranger's errand is not worth what a recall may cost."""
    may_recall = bool(state.profile.commands.rescue) and not state.for_stranger
    return may_recall and not state.ways.nearest_with_role("home", safe=False)


def _get_fit(state: MudState) -> Skill:
    outcome = yield from recover(state)
    if outcome and state.body.share("health") < needs.REST_BELOW:
        yield from needs.rest(state, Intent("rest")).skill()
    return outcome


def _size_up(state: MudState, until: Callable[[], object]) -> Skill:
    for thing in hunting.unsized(state):
        if thing in state.room.things and fights.gives_verdicts(state) and not until():
            with suppress(Missing):
                yield from fights.consider(state, hunting.intent_for(state, "consider", thing)).skill()
    return DONE


def _best_lead(state: MudState, sought: Sought, spread: dict[str, int], seen_before: float) -> Exit | None:
    """An untried exit, or a room to look into again: promising, near the search's start, and near the hero."""
    routes, leads = state.ways.routes(safe=True), state.ways.frontier()
    if sought.wanders:
        stale = [key for key in routes.near() if key != state.here and state.places[key].when < seen_before]
        leads = [Exit(key, "") for key in stale] + leads
    revisit = 0 if state.location.is_player(sought.name) else SEEN_BEFORE

    def distance(lead: Exit) -> int:
        beyond = 2 + _detour(state, sought, lead) if lead.way else revisit
        return spread.get(lead.room, MOST_ROOMS) + routes.steps(lead.room) + beyond

    return min(leads, key=distance, default=None)


def _detour(state: MudState, sought: Sought, lead: Exit) -> int:
    words, place = state.profile.words, state.places[lead.room]
    title, beyond = content_words(place.name), state.ways.beyond(*lead)
    described = lying_each_way(place.text).get(lead.way, set())
    signs, ground = set(sought.signs), {*sought.haunts, *sought.signs}
    if state.map.way_back(*lead):
        return SEEN_BEFORE + GRIM
    if signs & (beyond | described):
        return SIGNPOSTED
    is_unlit = {"too", "dark"} <= beyond and not gear.has_light(state)
    weights = (
        (signs & title, NEAR_A_SIGN),
        (sought.haunts and not ground & title, OFF_ITS_GROUND),
        (sought.haunts and not ground & (beyond | described), OFF_ITS_GROUND),
        (beyond & set(words.shops), DEAD_END),
        (is_unlit or (beyond - {"dark"}) & set(words.depths), GRIM),
        (lead.way == "down" and not beyond, GRIM),
    )
    return sum(weight for holds, weight in weights if holds) + TWIN * (state.map.index.texts[place.text] - 1)
