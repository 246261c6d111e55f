"""What somebody wants done, in the game's words. A menu id, a label and an order are all spellings of an intent."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from agent.core.relations import Cell, Place
from agent.language.condition import Condition
from agent.language.params import ALL, spell


@dataclass(frozen=True)
class Pins:
    """What a step fixes when it begins, so that it means the same after the hero has moved, or restarted."""

    place: Place | None = None
    target: int = 0
    seconds: int | None = None
    count: int = 0  # what "all", or no number, came to


@dataclass(frozen=True)
class Intent:
    """A verb, its noun, and the values of its other parameters.

    Orders fill these `args`: `count` (digits or "all"), `ordinal` (1 is the nearest), `with` (an instrument),
    `from` (a container), `to` (a person or a container), `for` and `asking` (goods asked in a trade, and how many),
    `text` (words to say), and `relation`, `reference` and `other` (a spot; `other` is the second end of "between").
    """

    verb: str
    noun: str = ""
    args: Mapping[str, str] = field(default_factory=dict)
    until: Condition | None = None  # it ends when this holds
    seconds: int | None = None  # or after so long
    in_all: bool = False  # the count is a number to end up with
    anyway: bool = False  # it is to be done though it cannot be undone
    place: Place | None = None  # the very spot that is meant
    target: int = 0  # the server's id of the very thing that is meant
    by: tuple[str, ...] = ()  # in a party, who is to do it

    @staticmethod
    def from_flat(verb: str, noun: str, flat: Mapping[str, str]) -> "Intent":
        """From the API's form, in which everything is an argument. Raises ValueError for a bad one."""
        args = dict(flat)
        x, y, until, seconds = (args.pop(name, "") for name in ("x", "y", "until", "seconds"))
        in_all, anyway, target = args.pop("had", "") == "0", args.pop("anyway", ""), args.pop("id", "")
        return Intent(
            verb,
            noun,
            args,
            until=Condition.from_notation(until) if until else None,
            seconds=int(seconds) if seconds else None,
            in_all=in_all,
            anyway=bool(anyway),
            place=Place(cell=(int(x), int(y))) if x or y else None,
            target=int(target or 0),
        )

    def having(self, args: Mapping[str, str]) -> "Intent":
        return replace(self, args={**self.args, **args})

    def without(self, *names: str) -> "Intent":
        return replace(self, args={name: value for name, value in self.args.items() if name not in names})

    def number(self, name: str, default: int) -> int:
        value = self.args.get(name, "")
        return int(value) if value.isdecimal() else default

    @property
    def wants_all(self) -> bool:
        return self.args.get("count") == ALL

    @property
    def cell(self) -> Cell | None:
        return self.place.cell if self.place else None

    @property
    def is_bounded(self) -> bool:
        """By a time or a condition."""
        return self.until is not None or self.seconds is not None

    def pinned(self, pins: Pins) -> "Intent":
        """What it says already stays."""
        counted = self.having({"count": str(pins.count)}) if pins.count and self.args.get("count", ALL) == ALL else self
        seconds = pins.seconds if self.seconds is None else self.seconds
        return replace(counted, place=self.place or pins.place, target=self.target or pins.target, seconds=seconds)

    def __str__(self) -> str:
        """Tersely, as in "go gate". Games of users' own send this as a command, so it must not change."""
        return spell(self, terse=True)

    @property
    def order(self) -> str:
        """In words that the parser reads back."""
        words = spell(self)
        if self.in_all:
            words = f"{self.verb} {spell(self.without('count')).partition(' ')[2]} until you have {self.args['count']}"
        if self.seconds is not None:
            words += f" for {self.seconds} seconds"
        if self.until:
            words += f" until {self.until}"
        return addressed_to(self.by, f"{words} anyway" if self.anyway else words)


def addressed_to(members: tuple[str, ...], order: str) -> str:
    return f"{' and '.join(members)}: {order}" if members else order
