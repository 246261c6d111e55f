"""One option's skill, running."""

from collections.abc import Mapping, Sequence

from agent.core.option import Option
from agent.core.skill import Event, Outcome


class Task:
    """Its skill may be left between any two commands while a reflex acts, and taken up again."""

    def __init__(self, option: Option, holdings: Mapping[str, int], is_part: bool = False) -> None:
        self.option = option
        self.is_part = is_part  # it only leads toward its step
        self.turns = 0
        self._before = dict(holdings)
        self._skill = option.skill()
        self._heard: list[Event] = []

    def hear(self, events: Sequence[Event]) -> None:
        self._heard += events

    def advance(self) -> str | Outcome | None:
        """The next command, None to wait, or how it ended."""
        heard, self._heard = self._heard, []
        try:
            command = self._skill.send(heard) if self.turns else next(self._skill)
        except StopIteration as ended:
            outcome: Outcome = ended.value
            return outcome
        self.turns += 1
        return command

    def close(self, holdings: Mapping[str, int]) -> dict[str, int]:
        """End it, and tell what has changed since it began."""
        self._skill.close()
        change = {name: holdings.get(name, 0) - self._before.get(name, 0) for name in {**self._before, **holdings}}
        return {name: count for name, count in change.items() if count}
