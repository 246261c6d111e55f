"""Going after somebody who has left, and searching the rooms for what is not in sight."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.skills import fights, hunting, kinds, moves, needs, signposts
from agent.games.mud.skills.kinds import Sought
from agent.games.mud.skills.options import Missing
from agent.games.mud.skills.walking import look_ahead, recover, step, travel
from agent.games.mud.words import content_words
from agent.games.mud.world.map import Exit
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent

MOST_ROOMS = 40  # in one outing
STALE = 180.0  # seconds after which a creature may have come into a room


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
    sought = replace(sought, haunts=(*sought.haunts, *content_words(state.room.name)))  # it may be in these parts
    from_start = state.ways.routes(safe=True)
    spread = {key: from_start.steps(key) for key in from_start.near()}
    for _ in range(MOST_ROOMS):
        if sought.name in kinds.MONSTER:
            yield from _size_up(state, until)
        if not state.fight.foe:
            yield from look_ahead(state)
        if until():
            return DONE
        if not (outcome := (yield from _get_fit(state, sought))):
            return outcome
        if not (lead := signposts.best_lead(state, sought, spread, seen_before)):
            if _is_cut_off(state):
                return (yield from moves.recall(state, Intent("recall")).skill())
            return Outcome(End.NO_PATH, f"there is no {sought.name} in any room within safe reach")
        yield from travel(state, lead.room, until)
        if lead.way and state.here == lead.room and not until():
            outcome = yield from step(state, lead.way)
            if not outcome and _is_the_way_barred(state, sought, lead):
                return Outcome(End.REFUSED, f"it lies {lead.way} of {state.room.name}, but: {outcome.detail}")
            spread.setdefault(state.here, spread.get(lead.room, 0) + 1)
    return DONE


def _is_the_way_barred(state: MudState, sought: Sought, lead: Exit) -> bool:
    """Then a search of the rest of the world would only put off the news."""
    leads_to_it = sought.is_one_name and sought.is_named_by(state.ways.beyond(*lead))
    return leads_to_it and bool(state.refusals.find(lead.room, lead.way))


def _is_cut_off(state: MudState) -> bool:
    """By a one-way exit. A stranger's errand is not worth what a recall may cost."""
    may_recall = bool(state.profile.commands.rescue) and not state.for_stranger
    return may_recall and not state.ways.nearest_with_role("home", safe=False)


def _get_fit(state: MudState, sought: Sought) -> Skill:
    """A town or a school is safe enough for a hero who is hurt, unless it looks for a fight."""
    outcome, words = (yield from recover(state)), state.profile.words
    is_civil = content_words(state.room.name) & {*words.towns, *words.novice, *words.guilds, *words.inns}
    least = fights.FLEE_BELOW if is_civil and sought.name not in kinds.MONSTER else needs.REST_BELOW
    if outcome and state.body.share("health") < least:
        yield from needs.rest(state, Intent("rest")).skill()
    return outcome


def _size_up(state: MudState, until: Callable[[], object]) -> Skill:
    for thing in hunting.unsized(state):
        if thing in state.room.things and fights.gives_verdicts(state) and not until():
            with suppress(Missing):
                yield from fights.consider(state, hunting.intent_for(state, "consider", thing)).skill()
    return DONE
