"""One option being carried out."""

from collections.abc import Mapping, Sequence

from agent.core.option import Option
from agent.core.skill import Event, Outcome


class Task:
    """Its skill may be left between any two commands while something more pressing is done, and taken up again."""

    def __init__(self, option: Option, owner: str, holdings: Mapping[str, int]) -> None:
        self.option = option
        self.owner = owner  # reflex, order, model or autopilot
        self._before = dict(holdings)
        self._skill = option.skill()
        self._heard: list[Event] | None = None

    def hear(self, events: Sequence[Event]) -> None:
        if self._heard is not None:
            self._heard += events

    def advance(self) -> str | Outcome | None:
        """The next command, None to wait, or how it ended."""
        heard, self._heard = self._heard, []
        try:
            return next(self._skill) if heard is None else self._skill.send(heard)
        except StopIteration as ended:
            outcome: Outcome = ended.value
            return outcome

    def close(self, holdings: Mapping[str, int]) -> dict[str, int]:
        """End it, and tell what has changed since it began."""
        self._skill.close()
        change = {name: holdings.get(name, 0) - self._before.get(name, 0) for name in {**self._before, **holdings}}
        return {name: count for name, count in change.items() if count}
