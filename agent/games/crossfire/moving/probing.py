"""The search for a way on: gates, passwords, levers, every cell, and at last logging out."""

import re
from dataclasses import replace
from random import Random

from agent.core.option import Option
from agent.core.relations import Cell, bearing
from agent.core.skill import DONE, Outcome, Skill
from agent.games.crossfire.handling import looting
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto, take_exit, use_underfoot, wait_on_exit
from agent.games.crossfire.moving.obstacles import GATE_TICKS, pass_time, shut_gate, untried, work
from agent.games.crossfire.senses.speech import PAPER
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.pathfinding import FAR
from agent.language.intent import Intent

PASSWORD = re.compile(r"""(?:\bsay(?:ing)?(?: the word)?|word is)\W+(\w+)|["'](\w+)["']""", re.IGNORECASE)
MOST_WORDS = 6
GATE_WIDTH = 3
CELLS_A_TRY = 30
PUSHES, PUSHES_AFTER_A_BLOW = 2, 8
GAMBLE = 0.4  # the chance of going back to a lever; failing that, to a gate; failing that, through some exit
SPARED = ("hazard", "trigger")
STUCK_TICKS, HOPELESS_TICKS = 1000, 5000


def passwords(state: CrossfireState) -> list[str]:
    """Words that something in this area has quoted, or told the reader to say. The latest come first."""
    texts = [text for text in state.journal.readings(state.area.id) if not text.startswith(f"{PAPER}: ")]
    words = (said or quoted for text in reversed(texts) for said, quoted in PASSWORD.findall(text))
    return list(dict.fromkeys(word.lower() for word in words))[:MOST_WORDS]


def _likeliest_gate(state: CrossfireState) -> Cell | None:
    """Of those not yet tried, the one that lies most on the way to an exit."""
    gates = (gate for gate in state.survey.noted["gate"] if ("gate", gate) not in state.visit.handled)
    exits = [exit.at for exit in state.area.exits.values() if exit.to] or [state.at]
    detours = {gate: state.ways.cost_to(gate) + min(apart(gate, exit) for exit in exits) for gate in gates}
    return min((gate for gate in detours if detours[gate] < FAR), key=detours.__getitem__, default=None)


def _speak_to_gate(state: CrossfireState, gate: Cell) -> Skill:
    """And wait there, since the floor before it may be what opens it."""
    for cell in state.survey.noted["gate"]:
        if apart(cell, gate) <= GATE_WIDTH:
            state.visit.mark("gate", cell)
    yield from moves.travel(state, gate, beside=True)
    for word in passwords(state):
        yield f"say {word}"
    return (yield from pass_time(GATE_TICKS))


def _room(state: CrossfireState) -> int:
    return int((state.ways.whole.distance < FAR).sum())


def _try_lever(state: CrossfireState, cell: Cell) -> Skill:
    """One that shuts more than it opens is put back."""
    room = _room(state)
    outcome = yield from work(state, "lever", cell)
    if outcome and _room(state) < room - GATE_WIDTH:
        yield from work(state, "lever", cell)
    return outcome


def _feel_around(state: CrossfireState) -> Skill:
    """Tread every cell and push at every wall: exits can be invisible, and walls false or weak."""
    area, terrain = state.area.id, state.survey.terrain
    for _ in range(CELLS_A_TRY):
        unfelt = (cell for cell in terrain if (area, cell) not in state.escape.felt and terrain[cell] not in SPARED)
        if not (cell := state.ways.nearest_of(unfelt)):
            state.escape.forget_felt()
            return _doubt_everything(state)
        state.escape.feel(area, cell)
        if state.map.walkable(cell):
            yield from step_onto(state, cell)
            yield from use_underfoot(state, "exit", "door")
            if state.at == cell and terrain[cell] == "exit":
                yield from wait_on_exit(state)
        elif state.at != cell and (yield from moves.travel(state, cell, beside=True)):
            yield from _push(state, cell)
    return DONE


def _push(state: CrossfireState, wall: Cell) -> Skill:
    """Again and again, for as long as it gives."""
    tries, origin = PUSHES, state.at
    for _ in range(100):
        if not tries or state.at != origin or state.map.walkable(wall) or state.occupied(wall):
            break
        yield bearing(state.at, wall)
        has_landed = any(blow.at == wall and blow.tick == state.tick for blow in state.fight.strikes)
        tries = PUSHES_AFTER_A_BLOW if has_landed else tries - 1
    return DONE


def _doubt_everything(state: CrossfireState) -> Outcome:
    area = state.area
    state.visit.forget_marks()
    state.atlas.change(
        area.id,
        exits={key: exit if exit.by == "search" else replace(exit, failures=0) for key, exit in area.exits.items()},
    )
    state.survey.forget_tests(state.survey.scenery)
    state.paint(state.survey.scenery)
    return DONE


def _get_unstuck(state: CrossfireState) -> Skill:
    state.count_attempt()
    state.escape.begin(state.tick)
    if pulled := state.visit.pulled:  # it may be what has shut the way
        state.visit.note_pull(None)
        return (yield from _try_lever(state, pulled.lever))
    if not state.visit.trapped:
        state.visit.note_trapped()
        return _doubt_everything(state)
    if sign := untried(state, "sign"):
        return (yield from work(state, "sign", sign))
    gate, lever = _likeliest_gate(state), untried(state, "lever")
    has_tried_a_gate = any(role == "gate" for role, _ in state.visit.handled)
    if gate and not (lever and has_tried_a_gate):
        return (yield from _speak_to_gate(state, gate))
    if lever:
        return (yield from _try_lever(state, lever))
    if loot := looting.loot_in_reach(state, FAR - 1):  # for a key
        return (yield from looting.rummage(state, loot))
    return (yield from _gamble(state))


def _gamble(state: CrossfireState) -> Skill:
    """Rooms that look alike are taken for one, and then any fixed order of trying can go round for ever."""
    dice = Random(state.tick)
    levers = [cell for cell in state.survey.noted["lever"] if state.ways.cost_to(cell) < FAR]
    exits = [
        exit
        for exit in state.area.exits.values()
        if exit.to and exit.by != "search" and state.ways.cost_to(exit.at) < FAR
    ]
    if levers and dice.random() < GAMBLE:  # one that shares its gate with a button may take two pulls
        return (yield from _try_lever(state, dice.choice(levers)))
    if (gate := shut_gate(state)) and dice.random() < GAMBLE:  # some answer to whoever stands on either side
        return (yield from _speak_to_gate(state, gate))
    if exits and dice.random() < GAMBLE:
        return (yield from take_exit(state, dice.choice(exits)))
    return (yield from _feel_around(state))


def probe(state: CrossfireState, intent: Intent) -> Option:
    def skill() -> Skill:
        was_shut_in = not routes.way_home(state)  # a gate may open for only a moment
        return in_this_area(state, _get_unstuck(state), DONE, until=lambda: was_shut_in and routes.way_home(state))

    return Option("probe", "probe", intent, skill, "try levers, passwords, and every cell for a hidden way")


def _ticks_stuck(state: CrossfireState) -> int:
    return 0 if state.escape.stuck_since is None else state.tick - state.escape.stuck_since


def is_stuck(state: CrossfireState) -> bool:
    return _ticks_stuck(state) > STUCK_TICKS


def is_hopeless(state: CrossfireState) -> bool:
    return _ticks_stuck(state) > HOPELESS_TICKS


def log_out(state: CrossfireState, intent: Intent) -> Option:
    def skill() -> Skill:
        state.escape.log_out()
        return pass_time(1)

    option = Option("logout", "log out", intent, skill, "for an hour, after which the server sends the hero to its bed")
    is_free = routes.way_home(state) and routes.way_out(state)
    return option.withhold("it is only for a hero that is shut in") if is_free else option
