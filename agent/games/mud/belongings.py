"""What the hero knows of its goods beyond the server's lists: what is in its bags, and what has left its hands."""

from collections import Counter
from dataclasses import dataclass, field

from agent.core.option import Option
from agent.language.effect import Effect


@dataclass
class Belongings:
    contents: dict[str, Counter[str]] = field(default_factory=dict)  # of the containers that it carries
    taken_off: dict[str, float] = field(default_factory=dict)  # when each was last seen to go out of use
    knocked_off: list[str] = field(default_factory=list)  # by no deed of the hero's, and not yet put back
    handled: set[str] = field(default_factory=set)  # carried, worn: the lists that the hero may itself have changed
    kept: dict[str, int] = field(default_factory=dict)  # by standing rules; 0 is all

    def with_contents(self, goods: Counter[str]) -> Counter[str]:
        return sum((self.contents.get(name, Counter()) for name in goods), goods)

    def has_free(self, name: str, carried: int) -> bool:
        """Whether one can be used up without breaking a rule."""
        return name not in self.kept or 0 < self.kept[name] < carried

    def note_deed(self, deed: Option, pack: Counter[str]) -> None:
        is_unknown = deed.effect is Effect.UNKNOWN
        if deed.spends or deed.effect is Effect.REFITS or is_unknown:
            self.handled.add("carried")
        if set(deed.spends) - set(pack) or deed.effect is Effect.REFITS or (is_unknown and deed.spends):
            self.handled.add("worn")

    def note_gear(self, before: Counter[str], after: Counter[str], now: float) -> list[str]:
        """Gives what has been knocked off."""
        gone = list(before - after)
        lost = [] if "worn" in self.handled else gone
        self.handled.discard("worn")
        self.taken_off = dict([*self.taken_off.items(), *((name, now) for name in gone)][-50:])
        self.knocked_off = [name for name in (*self.knocked_off, *lost) if name not in after][-10:]
        return lost
