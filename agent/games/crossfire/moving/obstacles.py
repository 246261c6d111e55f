"""Levers, signs and gates."""

from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, Cell, shifted
from agent.core.skill import DONE, Skill
from agent.games.crossfire.moving import fixtures
from agent.games.crossfire.moving.exits import step_onto, use_underfoot
from agent.games.crossfire.moving.journeys import staying
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.location import Pull
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.exploring import unexplored
from agent.games.tiles.pathfinding import FAR
from agent.language.intent import Intent

SHUT_GATE = "shut_gate"
GATE_TICKS = 22  # that one takes to open
TIMED_GATE_TICKS = 130  # within which one that shuts by itself has done so


def untouched(state: CrossfireState, role: str, ordinal: int = 1) -> Cell | None:
    """The nearest lever or sign, those that have not been tried on this visit first."""
    cells = (cell for cell in state.survey.noted[role] if state.ways.cost_to(cell) < FAR)
    ranked = sorted(cells, key=lambda cell: ((role, cell) in state.visit.handled, state.ways.cost_to(cell)))
    return ranked[ordinal - 1] if 0 < ordinal <= len(ranked) else None


def untried(state: CrossfireState, role: str) -> Cell | None:
    return state.ways.nearest_of(cell for cell in state.survey.noted[role] if (role, cell) not in state.visit.handled)


def shut_gate(state: CrossfireState) -> Cell | None:
    """The nearest that the hero can come up to, and that has something beyond it."""

    def hides_something(gate: Cell) -> bool:
        around = (shifted(gate, step) for step in COMPASS.values())
        return any(
            not state.map.known(cell) or (state.map.walkable(cell) and not state.ways.can_walk_to(cell))
            for cell in around
        )

    return state.ways.nearest_of(filter(hides_something, state.survey.noted["gate"]))


def gate_may_shut(state: CrossfireState) -> bool:
    """Whoever goes through a timed gate, with the lever left outside, may never get back."""
    return bool(
        state.visit.pulled and state.tick - state.visit.pulled.tick < TIMED_GATE_TICKS and routes.way_home(state)
    )


def pass_time(ticks: int) -> Skill:
    for _ in range(ticks):
        yield "rest"
    return DONE


def work(state: CrossfireState, role: str, cell: Cell) -> Skill:
    state.visit.mark(role, cell)
    state.count_attempt()
    if not (outcome := (yield from step_onto(state, cell))):
        return outcome
    if role == "lever" and not routes.is_shut_in(state):  # who is, must not wait for the gate to shut again
        state.visit.note_pull(Pull(state.tick, cell))
    if not (outcome := (yield from use_underfoot(state, role))):
        return outcome
    return (yield from pass_time(GATE_TICKS if role == "lever" else 1))


def operate(state: CrossfireState, intent: Intent) -> Option:
    """Pull a lever or read a sign."""
    role = intent.noun
    cell = untouched(state, role, intent.number("ordinal", 1))
    if not cell and state.area.depth and "ordinal" not in intent.args and unexplored(state):
        return fixtures.after_search(state, intent)
    if not cell:
        return impossible(intent, f"no {role} is within reach")
    why = f"{state.where(cell)}, done before" if (role, cell) in state.visit.handled else state.where(cell)
    option = Option(f"{intent.verb}_{role}", intent.order, intent, lambda: work(state, role, cell), why)
    return staying(state, option, operate)
