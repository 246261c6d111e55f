"""The items that the hero carries and stands on, what it has found out about them, and its dealings with shops."""

from collections import Counter
from collections.abc import Iterable

from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.frames import Frame, Item
from agent.games.crossfire.world.items import APPLIED, CURSED, UNIDENTIFIED, coin_value, is_gear, noun_of, slot_of
from agent.games.tiles.pathfinding import FAR
from agent.memory import Memory

MOST_ITEMS = 2000


def counts(items: Iterable[Item]) -> dict[str, int]:
    by_noun = Counter[str]()
    for item in items:
        by_noun[noun_of(item)] += item.amount
    return dict(by_noun)


class Goods:
    def __init__(self, memory: Memory) -> None:
        self.tag = 0  # the hero's, which is the location of what it carries
        self.items: dict[int, Item] = {}
        self.last_worn: dict[int, int] = {}  # a tag, by slot
        self.inedible: set[str] = set()  # the names of what looked like food
        self.tried_gear = memory.add_ledger("gear", bool, 500)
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
    def money(self) -> int:
        """In silver."""
        return sum(item.amount * coin_value(item) for item in self.carried)

    @property
    def worn(self) -> list[Item]:
        return [item for item in self.carried if item.flags & APPLIED and is_gear(item)]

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

    def note_tried(self, gear: Item) -> None:
        self.tried_gear.put(gear.name, True)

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


class Trade:
    def __init__(self) -> None:
        self.shopped = -FAR  # the tick of the last errand
        self.prices: dict[str, int] = {}  # of one of each of the goods that are being bought, by name
        self.next_curse_check = 0  # the tick before which the autopilot makes none

    def set_out(self, tick: int) -> None:
        self.shopped = tick

    def note_price(self, item: Item, each: int) -> None:
        self.prices[item.name] = max(each, self.prices.get(item.name, 0))

    def forget_prices(self) -> None:
        self.prices.clear()

    def put_off_curse_check(self, until: int) -> None:
        self.next_curse_check = until
