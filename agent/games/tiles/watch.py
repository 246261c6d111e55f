"""Keeping watch: waiting at a place, guarding it, and patrolling."""

from collections.abc import Callable

from agent.core.option import WAIT, Option, impossible
from agent.core.relations import STEPS, Cell, Place, shifted, steps_between
from agent.core.skill import DONE, Skill
from agent.games.tiles.combat import fight_with, fit, rest, winnable
from agent.games.tiles.moves import travel_near
from agent.games.tiles.places import locate
from agent.games.tiles.placing import anchor, no_spot
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent, Pins

LONGEST_WATCH = 1800  # seconds, unless the order says
SALLY = 7  # steps from its post to which a guard goes after a foe
AT_THE_POST = 2  # steps
BEAT = 5  # steps out from the middle of a round
SPELL = 20  # ticks


def _intruder(state: WorldState, post: Cell) -> Thing | None:
    """A foe that can be got at on foot, and not one behind a wall."""
    for foe in state.foes:
        near = steps_between(foe.at, post) <= SALLY and winnable(state, foe) and state.may("fight", foe.kind)
        path = state.route(foe.at, beside=True) if near else None
        if path is not None and len(path) <= SALLY and all(map(state.map.walkable, path)):
            return foe
    return None


def _stand(state: WorldState, post: Cell) -> Skill:
    if steps_between(state.at, post) > AT_THE_POST and not (outcome := (yield from travel_near(state, post))):
        return outcome
    for _ in range(SPELL):
        if foe := _intruder(state, post):
            return (yield from fight_with(state, foe).skill())
        yield None
    return (yield from rest(state, Intent("rest")).skill()) if not fit(state) else DONE


def _walk_round(state: WorldState, stops: list[Cell]) -> Skill:
    def alarm() -> Thing | None:
        return _intruder(state, state.at)

    for stop in stops:
        while (outcome := (yield from travel_near(state, stop, alarm))) and (foe := alarm()):
            if not (yield from fight_with(state, foe).skill()):
                break
    return outcome


def _watch(intent: Intent, skill: Callable[[], Skill], post: Cell) -> Option:
    pins = Pins(Place(cell=post), seconds=None if intent.until else LONGEST_WATCH)
    return Option(intent.verb, intent.order, intent, skill, restful=True, pins=pins)


def _post(state: WorldState, intent: Intent) -> Cell | None:
    name = intent.noun or intent.args.get("reference", "me")
    return anchor(state, "me" if intent.cell else name, intent)


def wait(state: WorldState, intent: Intent) -> Option:
    """A wait that lasts comes back to its spot, after a reflex has led the hero off."""
    if not intent.is_bounded:
        return WAIT
    spot = intent.cell or state.at

    def skill() -> Skill:
        if state.at != spot:
            yield from travel_near(state, spot)
        return (yield from WAIT.skill())

    return WAIT.but(skill=skill, pins=Pins(Place(cell=spot)))


def guard(state: WorldState, intent: Intent) -> Option:
    if not (post := _post(state, intent)):
        return impossible(intent, no_spot(state, intent.having({"reference": intent.noun})))
    option = _watch(intent, lambda: _stand(state, post), post)
    if steps_between(state.at, post) <= AT_THE_POST + SALLY:
        return option
    return option.but(amiss=f"you are not at the post, which lies {state.where(post)}")


def patrol(state: WorldState, intent: Intent) -> Option:
    """Between two places, or round one."""
    post, other = _post(state, intent), intent.args.get("other", "")
    end = locate(state, other) if other else post
    if not (post and end):
        return impossible(intent, no_spot(state, intent.having({"reference": intent.noun} if intent.noun else {})))
    stops = [post, end] if other else [shifted(post, step, BEAT) for step in STEPS.values()]
    return _watch(intent, lambda: _walk_round(state, stops), post)
