"""What things are called. A picture's own name is a file's, such as `b_dagger`, so the server is asked."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from agent.core.relations import Cell
from agent.core.text import spoken
from agent.games.crossfire.naming import slug
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world.pictures import noun_for
from agent.memory import Memory
from agent.memory.ledger import Ledger

MOST_NAMES = 4000
LONGEST_NAME = 60
CREATURE, EXIT, ITEM = "creature", "exit", "unknown item"
# What a player would make of a picture in the dark, where the server names nothing.
PLAIN_WORDS = {
    CREATURE: "ant bat bee beggar beholder bird centipede chicken chief child cow demon devil dog dragon dwarf elf "
    "farmer fungus ghost giant gnoll goblin guard hill horse imp kobold large leader madman man merchant mouse ogre "
    "orc panther pirate pixie priest prisoner sage sailor scorpion sheep skeleton skull slime small snake spider thief "
    "troll vampire wight wizard wolf woman wraith wyvern zombie",
    EXIT: "bank barn barrack bungalow castle cathedral cave church door down fort gate guild hole house hovel hut inn "
    "keep ladder market mat palace portal prison ruin ship shop shrine stair store tavern teleporter temple tower up "
    "well zoo",
    ITEM: "amulet apple armour arrow axe bag bolt bones book bookshelf boots bow bread cauldron chain chest cloak club "
    "coin corpse crown dagger diamond food gem gloves hammer helmet horn key lamp leather luggage mace mail nugget "
    "orange pearl plate potion pouch quiver ring robe rod ruby sack scroll shield spear staff sword torch wand",
}
TRADES = ("alchemy", "armour", "bow", "food", "gem", "general", "light", "magic", "weapon")
SHORTEST_PART = 4  # letters of a word that may be part of a longer one, as in `oakdoor`
GENERATOR = "generator"
REMARKS = re.compile(r" \*| \((?:open|damned|cursed|blessed|magic|readied|wielded|worn|active|applied|unpaid)\)")
# What tells one thing from the others with its picture: whose it was, a power, or a bonus.
PARTICULARS = re.compile(r"^.*'s |(?<!pair)(?<!pile)(?<!piece) of .*| [+-]\d.*| \(.*")
PLURALS = {"mouse$": "mice", "man$": "men", "f$": "ves", "(?<=[^aeiou])y$": "ies", "(?<=[sxh])$": "es", "$": "s"}


@lru_cache(MOST_NAMES)
def guess(picture: str, sort: str) -> str:
    """The plain words that are in a picture's name."""
    known, name = PLAIN_WORDS[sort].split(), noun_for(picture)
    if sort == CREATURE and name.endswith("gen"):
        brood = guess(name.removesuffix("gen"), sort)
        return GENERATOR if brood == CREATURE else f"{brood} {GENERATOR}"
    parts = re.findall("[a-z]{2,}", name)
    if sort == EXIT and parts[:1] in (["store"], ["shop"]):  # its picture shows a sign
        trades = (trade for trade in TRADES for part in parts[1:] if trade[:3] == part[:3])
        if trade := next(trades, ""):
            return f"{trade} {parts[0]}"
    words = [word for word in parts if word in known]
    within = (word for word in known if len(word) >= SHORTEST_PART and word in name)
    found = " ".join(words) or max(within, key=len, default="")
    is_variant = found and sort == CREATURE and words != parts  # an `ogre_champ` must not pass for an ogre
    return f"strange {found}" if is_variant else found or sort


def is_alike(picture: str, name: str) -> bool:
    return any(word[:4] in picture for word in re.findall("[a-z]{3,}", name.lower()))


def is_odd(picture: str, name: str) -> bool:
    """Whether it is plainly not the name of all with that picture, as for a kobold called "og"."""
    is_plain = any(noun_for(picture) in words.split() for words in PLAIN_WORDS.values())
    return is_plain and not is_alike(picture, name)


def bare(name: str) -> str:
    """Less the remarks that a look adds."""
    return spoken(REMARKS.sub("", name))[:LONGEST_NAME].strip()


def _plural(noun: str) -> str:
    return next(re.sub(ending, plural, noun) for ending, plural in PLURALS.items() if re.search(ending, noun))


class Names:
    def __init__(self, memory: Memory) -> None:
        self.by_picture: Ledger[str] = memory.add_ledger("picture names", str, MOST_NAMES)
        self.players: set[str] = set()  # who have been met, and whom `who` has listed
        self._singulars: Ledger[str] = memory.add_ledger("singulars", str, MOST_NAMES)
        self._piles: dict[Cell, tuple[Sequence[str], Sequence[str]]] = {}  # in this area: the pictures, and the names
        self._fixtures: dict[Cell, str] = {}  # in this area

    def arrive(self) -> None:
        self._piles.clear()
        self._fixtures.clear()

    def note_fixture(self, cell: Cell, name: str) -> None:
        self._fixtures[cell] = bare(name)

    def fixture_at(self, cell: Cell) -> str:
        return self._fixtures.get(cell, "")

    def told(self, picture: str) -> str:
        """What the server calls the plainest thing with this picture. Empty if it has not said."""
        name = self.by_picture.get(noun_for(picture), "")
        return self._singulars.get(name, name)

    def of(self, picture: str, sort: str = ITEM) -> str:
        name = self.told(picture)
        return guess(picture, sort) if name in ("", GENERATOR) else name

    def nouns(self, picture: str, sort: str = ITEM) -> set[str]:
        """All that it has gone by, since a step may outlast the name under which it was ordered."""
        nouns = {slug(self.of(picture, sort)), slug(guess(picture, sort)), noun_for(picture)}
        if sort == CREATURE:  # an order may have named several before any was seen
            return nouns | set(map(_plural, nouns))
        return nouns

    def learn(self, picture: str, name: str) -> None:
        """A proper name says nothing of other things with that picture. The likest is kept, and then the shortest."""
        common, known = PARTICULARS.sub("", bare(name)), self.told(picture)
        if not (picture and slug(common) and common.islower()) or is_odd(picture, common):
            return
        if not known or (is_alike(picture, common), -len(common)) > (is_alike(picture, known), -len(known)):
            self.by_picture.put(noun_for(picture), common)

    def note_item(self, item: Item, picture: str) -> None:
        """One that is carried or underfoot. From afar a stack is named in the plural."""
        if item.plural != item.name and item.plural not in self._singulars:
            self._singulars.put(item.plural, item.name)
        self.learn(picture, item.name)

    def note_pile(self, cell: Cell, pictures: Sequence[str], names: Iterable[str]) -> None:
        self._piles[cell] = pictures, list(map(bare, names))

    def knows_pile(self, cell: Cell, pictures: Sequence[str]) -> bool:
        return cell in self._piles and self._piles[cell][0] == pictures

    def pile(self, cell: Cell, pictures: Sequence[str]) -> list[str]:
        """What lies there: as the server has listed it, if it still looks the same, and else by its pictures."""
        if not self.knows_pile(cell, pictures):
            return list(map(self.of, pictures))
        return [self._singulars.get(name, name) for name in self._piles[cell][1]]

    def note_player(self, name: str) -> None:
        if len(self.players) < MOST_NAMES:
            self.players.add(name)
