"""Getting past what is shut: levers, passwords, and as a last resort trying every cell."""

import re
from dataclasses import replace
from random import Random

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, Cell, bearing, shifted
from agent.core.skill import DONE, Outcome, Skill, linger
from agent.games.crossfire import goods
from agent.games.crossfire.exits import in_this_area, staying, step_onto, take_exit, use_underfoot
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.pathfinding import FAR

GATE_TICKS = 22  # that one takes to open
PASSWORD = re.compile(r"""(?:\bsay(?:ing)?(?: the word)?|word is)\W+(\w+)|["'](\w+)["']""", re.IGNORECASE)
MOST_WORDS = 6
CELLS_A_TRY = 30
GAMBLE = 0.4  # the share of tries that go through some exit, wherever it is thought to lead
SPARED = ("hazard", "trigger")


def untouched(state: CrossfireState, role: str, ordinal: int = 1) -> Cell | None:
    """The nearest lever or sign, those that have not been tried on this visit first."""
    cells = (cell for cell in state.survey.noted[role] if state.cost_to(cell) < FAR)
    ranked = sorted(cells, key=lambda cell: ((role, cell) in state.handled, state.cost_to(cell)))
    return ranked[ordinal - 1] if 0 < ordinal <= len(ranked) else None


def shut_gate(state: CrossfireState) -> Cell | None:
    """The nearest that the hero can come up to, and that has something beyond it."""

    def hides_something(gate: Cell) -> bool:
        around = (shifted(gate, step) for step in COMPASS.values())
        return any(
            not state.map.known(cell) or (state.map.walkable(cell) and state.whole.cost(cell) >= FAR) for cell in around
        )

    return state.nearest_of(filter(hides_something, state.survey.noted["gate"]))


def _operate(state: CrossfireState, role: str, cell: Cell) -> Skill:
    state.handled.add((role, cell))
    state.lessons += 1
    if not (outcome := (yield from step_onto(state, cell))):
        return outcome
    yield from use_underfoot(state, role)
    return (yield from linger(GATE_TICKS if role == "lever" else 1))


def operate(state: CrossfireState, intent: Intent) -> Option:
    """Pull a lever or read a sign."""
    role = intent.noun
    cell = untouched(state, role, intent.number("ordinal", 1))
    if not cell:
        return impossible(intent, f"no {role} is within reach")
    why = state.where(cell) + ", done before" * ((role, cell) in state.handled)
    return staying(
        state, Option(f"{intent.verb}_{role}", intent.order, intent, lambda: _operate(state, role, cell), why), operate
    )


def passwords(state: CrossfireState) -> list[str]:
    """Words that something in this area has quoted, or told the reader to say. The latest come first."""
    texts = [text for key, text in state.readings.items() if key.startswith(f"{state.area.id}/")]
    words = (said or quoted for text in reversed(texts) for said, quoted in PASSWORD.findall(text))
    return list(dict.fromkeys(word.lower() for word in words))[:MOST_WORDS]


def _speak_to_gate(state: CrossfireState, gate: Cell) -> Skill:
    """And wait there, since the floor before it may be what opens it."""
    state.handled.add(("gate", gate))
    yield from moves.travel(state, gate, beside=True)
    for word in passwords(state):
        yield f"say {word}"
    return (yield from linger(GATE_TICKS))


def _feel_around(state: CrossfireState) -> Skill:
    """Tread every cell and push at every wall: exits can be invisible, and walls false or weak."""
    area, terrain = state.area.id, state.survey.terrain
    for _ in range(CELLS_A_TRY):
        untried = (cell for cell in terrain if (area, cell) not in state.felt and terrain[cell] not in SPARED)
        if not (cell := state.nearest_of(untried)):
            state.felt.clear()
            return _doubt_everything(state)
        state.felt.add((area, cell))
        if state.map.walkable(cell):
            yield from step_onto(state, cell)
            yield from use_underfoot(state, "exit", "door")
        elif state.at != cell and (yield from moves.travel(state, cell, beside=True)):
            yield from _push(state, cell)
    return DONE


def _push(state: CrossfireState, wall: Cell) -> Skill:
    """Again and again, for as long as it gives."""
    misses, origin = 0, state.at
    for _ in range(100):
        if misses == 2 or state.at != origin or state.map.walkable(wall) or state.occupied(wall):
            break
        yield bearing(state.at, wall)
        misses = -6 if any(blow.at == wall and blow.tick == state.tick for blow in state.strikes) else misses + 1
    return DONE


def _doubt_everything(state: CrossfireState) -> Outcome:
    area = state.area
    state.handled.clear()
    state.atlas.change(
        area.id,
        exits={key: exit if exit.by == "search" else replace(exit, failures=0) for key, exit in area.exits.items()},
    )
    state.survey.forget_tests(state.survey.scenery)
    state.paint(state.survey.scenery)
    return DONE


def _get_unstuck(state: CrossfireState) -> Skill:
    state.lessons += 1
    if not state.trapped:
        state.trapped = True
        return _doubt_everything(state)
    for role in ("lever", "sign"):
        if (cell := untouched(state, role)) and (role, cell) not in state.handled:
            return (yield from _operate(state, role, cell))
    if loot := goods.loot_in_reach(state, FAR - 1):  # for a key
        return (yield from goods.loot(state, loot))
    gates = (gate for gate in state.survey.noted["gate"] if ("gate", gate) not in state.handled)
    if gate := state.nearest_of(gates):
        return (yield from _speak_to_gate(state, gate))
    # Rooms that look alike are taken for one, and then any fixed order of trying can go round for ever.
    dice = Random(state.tick)
    exits = [
        exit for exit in state.area.exits.values() if exit.to and exit.by != "search" and state.cost_to(exit.at) < FAR
    ]
    if exits and dice.random() < GAMBLE:
        return (yield from take_exit(state, dice.choice(exits)))
    return (yield from _feel_around(state))


def probe(state: CrossfireState, intent: Intent) -> Option:
    why = "try levers, passwords, and every cell for a hidden way"
    return Option("probe", "probe", intent, lambda: in_this_area(state, _get_unstuck(state), DONE), why)
