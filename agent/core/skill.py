"""A skill is a generator: it yields a command, or None to wait, and returns how it ended."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


@dataclass(frozen=True)
class Event:
    """Something that happened.

    Kinds that mean something to every game: `speech`, `refused`, `milestone` (its text is the name), `death`,
    `helped` and `cheated` (by `who`), and `gain`. Any other kind is only remembered and shown.
    """

    kind: str
    text: str
    who: str = ""
    important: bool = False  # worth waking the model for
    data: Mapping[str, Any] = field(default_factory=dict)  # speech: `addressed`, `channel`; `npc` if scripted


class End(StrEnum):
    DONE = "done"
    NO_PATH = "no path"
    REFUSED = "refused"
    TIMED_OUT = "timed out"
    REPLACED = "replaced"


@dataclass(frozen=True)
class Outcome:
    end: End
    detail: str = ""

    def __bool__(self) -> bool:
        return self.end is End.DONE

    def __str__(self) -> str:
        return f"{self.end}: {self.detail}" if self.detail else self.end.value


DONE = Outcome(End.DONE)

# Each yield is answered with the events that followed it.
Skill = Generator[str | None, Sequence[Event], Outcome]


def attempt(command: str) -> Skill:
    """Send one command. It is done unless the server refuses it."""
    for event in (yield command):
        if event.kind == "refused":
            return Outcome(End.REFUSED, event.text)
    return DONE


def linger(turns: int = 1) -> Skill:
    for _ in range(turns):
        yield None
    return DONE


def stopping(skill: Skill, ending: Callable[[], Outcome | None]) -> Skill:
    """It is cut short as soon as `ending` gives an outcome."""
    heard: Sequence[Event] | None = None
    try:
        while (outcome := ending()) is None:
            heard = yield (next(skill) if heard is None else skill.send(heard))
    except StopIteration as ended:
        outcome = ended.value
    return outcome
