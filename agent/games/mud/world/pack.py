"""The hero's goods: the server's two lists, what is in its bags, and what has left its hands."""

from collections import Counter
from collections.abc import Iterable

from agent.core.option import Option
from agent.core.skill import Event
from agent.games.mud.words import bare
from agent.language.effect import Effect

MOST_TAKEN_OFF, MOST_KNOCKED_OFF = 50, 10


class Pack:
    def __init__(self) -> None:
        self.carried: list[str] | None = None  # None until it has been listed
        self.equipment: list[tuple[str, str]] = []  # each name with its slot
        self.spoils: Counter[str] = Counter()  # what the hero has picked up itself, and so may sell
        self.contents: dict[str, Counter[str]] = {}  # of the containers that it carries
        self.taken_off: dict[str, float] = {}  # when each was last seen to go out of use
        self.knocked_off: list[str] = []  # by no deed of the hero's, and not yet put back
        self.is_full = False  # the server has refused it more, and nothing has left it since
        self.most: int | None = None  # how many things it held when it was last full
        self.is_reported = False  # GMCP tells of every change, and is surer than the text
        self._handled: set[str] = set()  # carried, worn: the lists that the hero may itself have changed

    @property
    def worn(self) -> list[str]:
        return [name for name, _ in self.equipment]

    def loose(self) -> Counter[str]:
        return Counter(map(bare, self.carried or ()))

    def in_use(self) -> Counter[str]:
        return Counter(map(bare, self.worn))

    def owned(self) -> Counter[str]:
        return self.loose() + self.in_use()

    @property
    def is_cramped(self) -> bool:
        """There is no room both to take a thing and to take off the one that it replaces."""
        return self.most is not None and len(self.carried or ()) > self.most - 2

    def with_contents(self, goods: Counter[str]) -> Counter[str]:
        return sum((self.contents.get(name, Counter()) for name in goods), goods)

    def carry(self, names: list[str]) -> list[Event]:
        was_known, loose, owned = self.carried is not None, self.loose(), self.owned()
        self.carried, events = names, []
        if (lost := loose - self.loose()) and "carried" not in self._handled:
            events.append(Event("loss", f"No longer has {', '.join(lost)}", important=True))
        if lost:
            self.is_full = False
        if self.is_full or (self.most is not None and len(names) > self.most):
            self.most = len(names)
        self._handled.discard("carried")
        if was_known and (gained := self.loose() - owned):
            events.append(Event("gain", f"Got {', '.join(gained)}", data={"items": dict(gained)}))
        return events

    def wear(self, equipment: list[tuple[str, str]], now: float) -> list[Event]:
        before, self.equipment = self.in_use(), equipment
        gone = list(before - self.in_use())
        lost = [] if "worn" in self._handled else gone
        self._handled.discard("worn")
        self.taken_off = dict([*self.taken_off.items(), *((name, now) for name in gone)][-MOST_TAKEN_OFF:])
        still_off = [name for name in (*self.knocked_off, *lost) if name not in self.in_use()]
        self.knocked_off = still_off[-MOST_KNOCKED_OFF:]
        return [Event("loss", f"No longer uses {', '.join(lost)}", important=True)] if lost else []

    def note_deed(self, deed: Option) -> None:
        is_unknown = deed.effect is Effect.UNKNOWN
        if deed.effect and deed.effect.gains_goods:  # its reply will tell
            self.is_full = False
        if deed.spends or deed.effect is Effect.REFITS or is_unknown:
            self._handled.add("carried")
        if set(deed.spends) - set(self.loose()) or deed.effect is Effect.REFITS or (is_unknown and deed.spends):
            self._handled.add("worn")

    def note_reports(self) -> None:
        self.is_reported = True

    def note_full(self) -> None:
        self.is_full = True

    def note_spoils(self, goods: Counter[str], container: str) -> None:
        self.spoils += goods
        if container in self.contents:
            self.contents[container] -= goods

    def note_contents(self, container: str, names: Iterable[str]) -> None:
        if container in self.loose():
            self.contents[container] = Counter(names)

    def note_stowed(self, name: str, container: str) -> None:
        if container in self.loose():
            self.contents.setdefault(container, Counter())[name] += 1

    def keep_from_sale(self, name: str) -> None:
        self.spoils -= Counter([name])

    def stop_missing(self, name: str) -> None:
        self.knocked_off = [other for other in self.knocked_off if other != name]

    def lose_all(self) -> None:
        if self.is_reported:  # some deaths cost nothing, and GMCP tells only of changes
            return
        self.carried, self.equipment, self.knocked_off, self.is_full = None, [], [], False
