"""How hard a model is asked to think, and how much room it gets. Thought is paid for, and counts against the cap."""

import re
from collections.abc import Sequence

from agent.models.base import MAX_OUTPUT

MOST_OUTPUT = 16_384


class Reasoning:
    def __init__(self, efforts: Sequence[str], expected: bool = True) -> None:
        self.least_output = 0
        self._most_output = MOST_OUTPUT
        self._efforts = list(efforts)  # those not yet refused, the best first
        self._expected = expected  # until a model is seen to think, its server is sent no setting that it may refuse

    @property
    def effort(self) -> str:
        return self._efforts[0] if self._efforts and self._expected else ""

    def refuse_effort(self, effort: str, complaint: str) -> None:
        """Another is tried only if the refusal offers it."""
        if effort == self.effort:
            self._efforts = [other for other in self._efforts[1:] if re.search(rf"\b{other}\b", complaint)]

    def allow_thought(self, effort: str) -> bool:
        """For a model that cannot do without. False if it was allowed already."""
        if effort != "none":
            return False
        self._efforts = [other for other in self._efforts if other != effort]
        return True

    def make_room(self, spent: int, effort: str) -> bool:
        """After a reply that was all thought. False if the next request could only be the same."""
        self._expected = True
        self.allow_thought(effort)
        self.least_output = max(self.least_output, min(max(MAX_OUTPUT, 2 * spent), self._most_output))
        return self.least_output > spent or self.effort != effort

    def refuse_room(self, asked: int) -> bool:
        """Go back a step, and stay there. False if the cap had not grown."""
        if asked <= MAX_OUTPUT:
            return False
        self.least_output = self._most_output = min(self._most_output, asked // 2)
        return True
