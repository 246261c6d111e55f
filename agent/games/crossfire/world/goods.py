"""The items that the hero carries and stands on, what it has found out about them, and its dealings with shops."""

from collections import Counter, deque
from collections.abc import Iterable

from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.frames import Frame, Item
from agent.games.crossfire.world.figures import Figures
from agent.games.crossfire.world.items import (
    APPLIED,
    BOWS,
    CURSED,
    STUDIES,
    UNIDENTIFIED,
    UNPAID,
    coin_value,
    is_gear,
    noun_of,
    slot_of,
)
from agent.memory import Memory
from agent.rpg.capabilities import Parcel

MOST_ITEMS = 2000


def counts(items: Iterable[Item]) -> dict[str, int]:
    by_noun = Counter[str]()
    for item in items:
        by_noun[noun_of(item)] += item.amount
    return dict(by_noun)


def look_of(item: Item) -> str:
    """Gear of one name comes in several makes, which differ in weight."""
    return f"{item.name}/{item.weight}"


class Goods:
    def __init__(self, memory: Memory) -> None:
        self.tag = 0  # the hero's, which is the location of what it carries
        self.items: dict[int, Item] = {}
        self.last_worn: dict[int, int] = {}  # a tag, by slot
        self.inedible: set[str] = set()  # the names of what looked like food
        self.parcels: deque[Parcel] = deque(maxlen=20)  # until a party has been told of them
        self.tried_gear = memory.add_ledger("gear", bool, 500)
        self.figures = memory.add_ledger("figures", Figures, 500)  # by look
        self.stowed = memory.add_ledger("stowed", dict[str, int], 20)  # by container, when it was last open
        self._uncursed: set[int] = set()  # the tags of unidentified items that have been shown to bear no curse

    def inside(self, tag: int) -> list[Item]:
        """The server shows what a container holds only while it is open."""
        return [item for item in self.items.values() if item.location == tag]

    @property
    def carried(self) -> list[Item]:
        return self.inside(self.tag)

    @property
    def underfoot(self) -> list[Item]:
        return self.inside(0)

    @property
    def for_sale_underfoot(self) -> list[Item]:
        return [item for item in self.underfoot if item.flags & UNPAID]

    @property
    def money(self) -> int:
        """In silver."""
        return sum(item.amount * coin_value(item) for item in self.carried)

    @property
    def worn(self) -> list[Item]:
        return [item for item in self.carried if item.flags & APPLIED and is_gear(item)]

    @property
    def unstudied(self) -> list[Item]:
        """The gear in use and the known books and bows whose figures have not been asked for."""
        known = (it for it in self.carried if (it.type in STUDIES or it.type in BOWS) and not it.flags & UNIDENTIFIED)
        return [item for item in (*self.worn, *known) if self.figures_of(item) is None]

    def taking(self, lot: Item) -> str:
        """The command."""
        return f"move {self.tag} {lot.tag} {lot.amount}"

    def is_uncursed(self, item: Item) -> bool:
        """For certain. The server flags a curse only once it is known."""
        return not item.flags & CURSED and (not item.flags & UNIDENTIFIED or item.tag in self._uncursed)

    def note_checked(self, items: Iterable[Item]) -> None:
        """Any curse on these would show by now."""
        self._uncursed &= self.items.keys()
        self._uncursed |= {item.tag for item in items}

    def note_worn(self) -> None:
        """A curse shows as soon as its item is put on."""
        self.note_checked(self.worn)
        self.last_worn |= {slot_of(item): item.tag for item in self.worn}

    def figures_of(self, item: Item) -> Figures | None:
        return self.figures.get(look_of(item))

    def note_figures(self, item: Item, figures: Figures) -> None:
        """None are shown for what is neither identified nor worn, which says nothing of it."""
        if figures or item.flags & APPLIED or not item.flags & UNIDENTIFIED:
            self.figures.put(look_of(item), figures)

    def note_tried(self, gear: Item) -> None:
        self.tried_gear.put(gear.name, True)

    def was_tried(self, gear: Item) -> bool:
        return gear.name in self.tried_gear

    def try_again(self, gear: Item) -> None:
        self.tried_gear.drop(gear.name)

    def note_inedible(self, item: Item) -> None:
        self.inedible.add(item.name)

    def note_contents(self, container: Item) -> None:
        self.stowed.put(noun_of(container), counts(self.inside(container.tag)))

    def forget_connection(self) -> None:
        self.items.clear()
        self._uncursed.clear()
        self.last_worn.clear()

    def update(self, frame: Frame) -> None:
        match frame:
            case frames.Player():
                self.tag = frame.tag
            case frames.Items(items):
                self.items |= {item.tag: item for item in items[: max(0, MOST_ITEMS - len(self.items))]}
            case frames.ItemChange(tag, fields) if tag in self.items:
                self.items[tag] = self.items[tag]._replace(**fields)
            case frames.ItemsGone(tags):
                for tag in tags:
                    self.items.pop(tag, None)
            case frames.Emptied(location):
                self.items = {tag: item for tag, item in self.items.items() if item.location != location}
