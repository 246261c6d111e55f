"""What a game lets the hero sense and do, in small terms. Asking changes nothing.

A method that gives an `Option` says only how, with `deed`, or why not, with `cannot`. The verb fills in the rest.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from agent.core.option import Option
from agent.core.relations import Place
from agent.core.skill import Skill
from agent.language.intent import Intent
from agent.language.names import fits
from agent.memory.journal import Ware
from agent.rpg.charts import Chart, Terms


@dataclass(frozen=True)
class Being:
    """A creature or a person in sight."""

    name: str  # as an order names it
    kind: str
    place: Place
    id: int = 0  # where the server gives one
    is_person: bool = False  # a player, or somebody worth remembering by name
    also: tuple[str, ...] = ()  # more nouns that fit it, such as "stranger"

    @property
    def is_player(self) -> bool:
        return self.is_called("player")

    def is_called(self, noun: str) -> bool:
        return noun in (self.name, self.kind, *self.also)


@dataclass(frozen=True)
class Item:
    """All that the hero has of one name."""

    name: str  # as an order names it
    count: int  # those in use included
    in_use: int = 0  # how many
    is_food: bool = False  # fit to be chosen for a meal
    is_drink: bool = False
    at_once: int = 1  # how many may be in use together, as two rings may
    figures: str = ""  # what the server has told of it: "damage 8, armour +2"


class Purpose(StrEnum):
    HARMS = "harms"
    HEALS = "heals"
    HELPS = "helps"  # wards, blesses, cures or feeds
    OTHER = "other"  # or not known


@dataclass(frozen=True)
class Spell:
    """One that the hero knows."""

    name: str  # as an order names it
    purpose: Purpose
    cost: int = 0  # 0 where the server has not said
    pool: str = "mana"  # the vital that pays for it


class Navigator(ABC):
    reach = 0  # steps from a place or a person within which the hero is at it

    @abstractmethod
    def here(self) -> Place: ...

    @abstractmethod
    def beings(self) -> Sequence[Being]:
        """Those in sight, the nearest first."""

    @abstractmethod
    def locate(self, name: str) -> Place | None:
        """The nearest known place of that name, or where such a thing or person was last seen and may still be."""

    @abstractmethod
    def steps_to(self, place: Place) -> float:
        """Roughly. Infinite if no way is known."""

    @abstractmethod
    def where(self, place: Place) -> str:
        """As seen from here: "6 steps north-east"."""

    def called(self, place: Place) -> str:
        """The name by which other players know its room or its map, if it has one."""
        return ""

    @abstractmethod
    def landmarks(self) -> Iterable[str]:
        """The lie of the land in words, each place under a name that an order accepts."""

    @abstractmethod
    def travel(self, place: Place, until: Callable[[], object] = bool) -> Skill:
        """There, or as near as can be stood. It stops early, as done, once `until` holds."""

    @abstractmethod
    def approach(self, being: Being) -> Skill:
        """Come within reach of somebody who may move. If they are gone from sight, go the way that they went."""

    def go_up_to(self, being: Being) -> Skill:
        """As close as can be stood, where that is closer than `reach`."""
        return self.approach(being)

    @abstractmethod
    def go(self, intent: Intent) -> Option:
        """A walk in this game's own terms: a direction, an exit, a room, a thing, or a pinned `place`."""

    @abstractmethod
    def explore(self, intent: Intent) -> Option: ...

    @abstractmethod
    def search(self, name: str, until: Callable[[], object]) -> Skill:
        """One outing over the ground where such a thing is likely."""

    def has_found(self, name: str) -> bool:
        """Whether a search for something that does not move is over."""
        return self.locate(name) is not None

    def can_find(self, name: str) -> bool:
        """Whether a deed searches for such a place or person unasked, when none is known."""
        return False

    def is_reserved(self, name: str) -> bool:
        """Whether the word means something else in this game, so that no place can be given it."""
        return False

    def round_of(self, place: Place) -> Sequence[Place]:
        """The stops of a patrol about a place."""
        return [place]


class Body(ABC):
    @abstractmethod
    def vitals(self) -> Mapping[str, tuple[int, int]]:
        """Each as it is now and at most, for the page and the prompt."""

    def gauge(self, name: str) -> tuple[float, float] | None:
        """For conditions: a vital, or `food`, `drink`, `pack` or `night`. None if the game does not show it."""
        return self.vitals().get(name)

    def career(self) -> str:
        """Race, class, level and skills, as far as the server has told: "a level 3 elf wizard"."""
        return ""

    @abstractmethod
    def is_fit(self) -> bool:
        """Well enough to seek a fight."""

    @abstractmethod
    def rest(self, intent: Intent) -> Option:
        """Until health is back, and mana too."""


class Combat(ABC):
    sally = 0  # steps from its post to which a guard goes after a foe

    @abstractmethod
    def attack(self, intent: Intent) -> Option:
        """One foe; or, with none in sight, the parts that lead to one."""

    def is_quarry(self, foe: Being, kind: str) -> bool:
        """Whether one who is in sight will do for a hunt after that kind. It may be out of reach."""
        return True

    @abstractmethod
    def repel(self, post: Place) -> Option | None:
        """The attack on a foe that threatens the post, if there is one that the hero may fight and can beat."""

    @abstractmethod
    def flee(self) -> Option: ...

    @abstractmethod
    def kills(self, kind: str) -> int:
        """Of that kind, or of any if none is named. The count outlasts a restart."""


class Inventory(ABC):
    """A skill that moves goods moves no more than it is told, and ends once `items` shows the result."""

    @abstractmethod
    def items(self) -> Sequence[Item]:
        """What is carried or in use, money too. Among foods, the one to eat first comes first."""

    def item(self, name: str) -> Item | None:
        """A game may have names for several kinds together, such as `food`."""
        return next((item for item in self.items() if item.name == name), None)

    def obtained(self, name: str) -> int:
        """Rises by one for each that is taken or bought. On a shelf it may have gone by another name."""
        item = self.item(name)
        return item.count if item else 0

    def drift(self, name: str) -> int:
        """The sum of its gains and losses other than by `drop`, `put` and `hand`, if the game keeps that."""
        return 0

    @abstractmethod
    def take(self, intent: Intent) -> Option:
        """Off the ground, or out of the container `from`."""

    @abstractmethod
    def drop(self, item: Item, count: int) -> Option: ...

    @abstractmethod
    def put(self, item: Item, count: int, container: str) -> Option: ...

    @abstractmethod
    def hand(self, item: Item, count: int, person: Being) -> Option:
        """The hero is within reach of the person when the skill begins."""

    @abstractmethod
    def equip(self, item: Item) -> Option: ...

    @abstractmethod
    def unequip(self, item: Item) -> Option: ...

    @abstractmethod
    def eat(self, item: Item) -> Option:
        """Its `count` is how many are to be eaten. The skill may eat fewer, and is then run again."""

    @abstractmethod
    def drink(self, item: Item | None, source: str) -> Option:
        """From an item, from the `source` that is named, or else from the nearest spring."""

    @abstractmethod
    def examine(self, intent: Intent) -> Option: ...


class Shops(ABC):
    """Every sum is in the smallest coin. What a shop is seen to sell goes into the journal."""

    most_earned: float = math.inf  # for one thing that the hero is to get, unless the order names a limit

    @abstractmethod
    def coins(self) -> Mapping[str, int]:
        """The worth of each by its name, the smallest first."""

    @abstractmethod
    def purse(self) -> int: ...

    def in_words(self, amount: int) -> str:
        return f"{amount} {next(iter(self.coins()))}"

    def is_ware(self, name: str, ware: Ware) -> bool:
        """Whether it would do for a hero who is told to get a thing of that name."""
        return fits(name, ware.name)

    @abstractmethod
    def browse(self, name: str) -> Option:
        """Learn the wares and prices of the shop of that name, or of one that may sell such a thing.

        With no name, of this shop or else the nearest. A shop whose wares are known is passed over.
        """

    @abstractmethod
    def earnings(self) -> list[Option]:
        """The next deeds that bring money in, the best first: hunting, looting, and selling the loot."""

    @abstractmethod
    def buy(self, intent: Intent) -> Option:
        """It goes to the likeliest shop first, if need be, and never pays more than `limit` for one."""

    @abstractmethod
    def sell(self, item: Item, count: int) -> Option: ...

    @abstractmethod
    def unwanted(self) -> Mapping[str, int]:
        """What is carried only to be sold."""

    def sell_unwanted(self) -> Option | None:
        """All of it in one errand. With None, each kind is sold by itself."""
        return None


class Social(ABC):
    @abstractmethod
    def say(self, text: str) -> Option: ...

    @abstractmethod
    def tell(self, name: str, text: str) -> Option | None:
        """In private, at any distance. None if the game has no such way, or none to that listener."""

    @abstractmethod
    def talk(self, person: Being) -> Option:
        """Walk up to somebody, greet them, and hear what they have to say."""


class Magic(ABC):
    @abstractmethod
    def spells(self) -> Sequence[Spell]: ...

    @abstractmethod
    def cast(self, spell: Spell, target: Being | Item | None) -> Option:
        """Once. The skill takes aim, and is done only if the spell went off.

        With no target, a spell that harms goes at the foe, and any other on the hero itself.
        """

    @abstractmethod
    def learn(self, name: str) -> Option:
        """From a book that is carried, or at a trainer. With no name, whatever is most worth learning."""

    @abstractmethod
    def use(self, item: Item, target: Being | Item | None) -> Option:
        """A potion, a scroll or a wand. The option says what it `spends`, and its `effect`."""


class Missiles(ABC):
    @abstractmethod
    def shoot(self, foe: Being) -> Option:
        """Ready a bow, take aim, and shoot until the foe is dead or gone."""


class Console(ABC):
    @abstractmethod
    def type(self, line: str) -> Option:
        """Any command of the game. All that the server answers becomes one event, of the kind `answer`."""


@dataclass(frozen=True)
class Parcel:
    """Goods that have been laid down for somebody, where nothing can be handed over."""

    to: str
    place: Place
    goods: Mapping[str, int]


class Sharing:
    """What the members of a party tell each other, and what one's work takes that another may bring."""

    # The memory's ledgers that are shared row by row, each with a pattern for its keys.
    ledgers: Mapping[str, str] = {"names": ".*", "journal": ".*", "wares": ".*"}
    counts_shared_kills = False  # a kill counts for all who fought, and not just for who struck last

    @property
    def hunts_together(self) -> bool:
        """Whether the autopilot should, if the server shares experience in a group."""
        return True

    def findings(self, name: str, in_full: bool) -> Iterable[object]:
        """The news since the last call, or all that is known. Other threads read these, so they never change."""
        return ()

    def take_in(self, finding: object) -> None:
        """One of another member's findings."""

    def charts(self, in_full: bool) -> Iterable[Chart]:
        """As `findings`, in a world of many rooms or areas. A place that no chart tells of is not passed on."""
        return ()

    def recognise(self, chart: Chart, terms: Terms) -> Place | None:
        """The hero's own area for it, and the cell that is their 0,0. It adds one that is new; None if in doubt."""
        return None

    def copy(self, chart: Chart, terms: Terms) -> None:
        """Take in what is new on the chart of an area that has been recognised."""

    def point_out(self, name: str, place: Place) -> None:
        """Another member has been standing there for a while."""

    def is_on_map(self, place: Place) -> bool:
        return False

    def makings(self) -> Mapping[str, frozenset[str]]:
        """For each thing that is made, all the goods and stations that go into it."""
        return {}

    def lacks(self, intent: Intent) -> Mapping[str, int]:
        """Those of its makings that the hero would have to fetch."""
        return {}
