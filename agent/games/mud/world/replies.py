"""What the server answered to the hero's last command, and the answers that are kept for the model."""

from dataclasses import dataclass, field

from agent.core.skill import Event

MOST_KEPT = 2400  # characters


@dataclass(frozen=True)
class Reply:
    text: str = ""  # less what was understood
    lines: list[str] = field(default_factory=list)  # all that followed the command
    is_missing: bool = False  # the server has ignored the command
    is_disputed: bool = False  # it was refused, in words that a player may have written


class Replies:
    def __init__(self) -> None:
        self.last = Reply()
        self.glimpsed: list[str] = []  # the items that the last close look listed
        self.is_wanted = False  # the next one is worth the model's attention
        self.typed = ""  # the command whose whole answer is awaited
        self.kept: dict[str, str] = {}  # such replies by their commands, which outlast the stream of events

    def want_next(self, is_wanted: bool = True) -> None:
        self.is_wanted = is_wanted

    def await_answer(self, command: str) -> None:
        self.typed = command

    def note(self, reply: Reply, glimpsed: list[str] | None) -> None:
        self.last, self.is_wanted = reply, False
        if glimpsed is not None:
            self.glimpsed = glimpsed

    def keep(self, command: str, text: str) -> Event:
        """The latest reply to each command stays, until newer ones crowd it out."""
        is_new = self.kept.pop(command, None) != text
        self.kept[command] = text
        while sum(map(len, self.kept.values())) > MOST_KEPT:
            del self.kept[next(iter(self.kept))]
        return Event("reply", f"{command}: {text}", important=is_new, data={"urgent": is_new})
