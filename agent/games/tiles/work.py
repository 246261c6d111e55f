"""The work in hand, and the goods that it has a claim on."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from agent.language.intent import Intent

if TYPE_CHECKING:
    from agent.games.tiles.state import WorldState

FETCHING = ("get", "gather", "make", "take")


class Work:
    def __init__(self, state: "WorldState") -> None:
        self.step: Intent | None = None  # the one under way, if somebody has spelled it out
        self.for_stranger = False  # whether it is a stranger's favour
        self.planned: Callable[[], Sequence[Intent]] = tuple  # what the orders and the model's plan have yet to do
        self.reckon_needs: Callable[[], Mapping[str, int]] = dict
        self._state = state
        self._needs: Mapping[str, int] | None = None

    @property
    def needs(self) -> Mapping[str, int]:
        """What the step, or else the aim, will use."""
        if self._needs is None:
            self._needs = self.reckon_needs()
        return self._needs

    def reckon_anew(self) -> None:
        self._needs = None

    def engage(self, step: Intent | None, for_stranger: bool) -> None:
        """Goods that are fetched to order count as ordered for as long as they are carried."""
        if (step, for_stranger) == (self.step, self.for_stranger):
            return
        state, counters = self._state, self._state.memory.counters
        self.step, self.for_stranger = step, for_stranger
        self.reckon_anew()
        state.ways.set_laden(False)
        for key, count in list(counters.items()):
            if key.startswith("ordered ") and (carried := state.has(key.removeprefix("ordered "))) < count:
                counters.put(key, carried)
        if not step or for_stranger:  # an errand leaves no mark
            return
        if step.verb in FETCHING and step.noun:
            counters.put(f"ordered {step.noun}", state.you.capacity)
        if step.verb == "drop":
            for item in [step.noun] if step.noun else state.pack:
                counters.put(f"discarded {item}", 1)
