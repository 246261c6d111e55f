"""What the server has told of the hero: its figures, its quests, and the items in its pack and under its feet."""

import re
from collections import Counter
from functools import lru_cache

from agent.games.crossfire import frames
from agent.games.crossfire.frames import EXPERIENCE, Bytes, Frame, Item, Quest, prose
from agent.games.crossfire.items import APPLIED, CURSED, UNIDENTIFIED, coin_value, is_gear, slot_of

STATS = {
    **{"health": 1, "max_health": 2, "level": 12, "aim": 13, "dodge": 14, "damage": 15, "speed": 17, "food": 18},
    **{"weapon_speed": 19, "experience": EXPERIENCE, "armour": 100},
}
FULL = 999  # food
FIGHTING_SKILLS = re.compile("weapons|punching|karate|clawing|flame touch|wraith feed")
MOST_ITEMS = 2000
MOST_QUESTS = 200


@lru_cache(4096)
def slug(name: str) -> str:
    """A name as a noun: "Smith's House" is `smiths_house`."""
    return "_".join(re.findall("[a-z0-9]+", name.lower().replace("'", "")))[:40].strip("_")


class Hero:
    def __init__(self) -> None:
        self.tag = 0
        self.face = 0
        self.items: dict[int, Item] = {}
        self.quests: dict[int, Quest] = {}
        self.levels: list[int] = []  # the experience that each needs, from level 1
        self.earned: Counter[str] = Counter()  # in this run, by skill; what a death takes away is not subtracted
        self.cleared: set[int] = set()  # the tags of unidentified items that have been shown to bear no curse
        self.last_worn: dict[int, int] = {}  # a tag, by slot
        self._stats: dict[int, int] = {}
        self._skills: dict[int, str] = {}

    def __getitem__(self, stat: str) -> int:
        return self._stats.get(STATS[stat], 0)

    @property
    def pack(self) -> list[Item]:
        return [item for item in self.items.values() if item.location == self.tag]

    @property
    def underfoot(self) -> list[Item]:
        return [item for item in self.items.values() if item.location == 0]

    @property
    def money(self) -> int:
        """In silver."""
        return sum(item.amount * coin_value(item) for item in self.pack)

    @property
    def worn(self) -> list[Item]:
        return [item for item in self.pack if item.flags & APPLIED and is_gear(item)]

    def is_uncursed(self, item: Item) -> bool:
        """For certain. The server flags a curse only once it is known."""
        return not item.flags & CURSED and (not item.flags & UNIDENTIFIED or item.tag in self.cleared)

    def note_gear(self) -> None:
        """A curse shows as soon as its item is put on."""
        self.cleared &= self.items.keys()
        self.cleared |= {item.tag for item in self.worn}
        self.last_worn |= {slot_of(item): item.tag for item in self.worn}

    @property
    def earned_fighting(self) -> int:
        return sum(amount for skill, amount in self.earned.items() if FIGHTING_SKILLS.search(skill))

    def forget_connection(self) -> None:
        self.items.clear()
        self.cleared.clear()
        self.last_worn.clear()
        self._stats.clear()

    def update(self, frame: Frame) -> None:
        match frame:
            case frames.Player():
                self.tag, self.face = frame
            case frames.Stats(values):
                for stat, value in values.items():
                    if stat in self._skills:
                        self.earned[self._skills[stat]] += max(0, value - self._stats.get(stat, value))
                self._stats |= values
            case frames.Items(items):
                self.items |= {item.tag: item for item in items[: max(0, MOST_ITEMS - len(self.items))]}
            case frames.ItemChange(tag, fields) if tag in self.items:
                self.items[tag] = self.items[tag]._replace(**fields)
            case frames.ItemChange(self.tag, fields):
                self.face = fields.get("face", self.face)
            case frames.ItemsGone(tags):
                for tag in tags:
                    self.items.pop(tag, None)
            case frames.Emptied(location):
                self.items = {tag: item for tag, item in self.items.items() if item.location != location}
            case frames.Quests(quests):
                for quest in quests[: max(0, MOST_QUESTS - len(self.quests))]:
                    self.quests[quest.code] = quest._replace(title=self.quests.get(quest.code, quest).title)
            case frames.Info("skill_info", data):
                self._skills = {
                    int(stat): prose(name, 40) for stat, name in re.findall(rb"(?m)^(\d{3}):([^:\n]+)", data)
                }
            case frames.Info("exp_table", data):
                body = Bytes(data)
                self.levels = [body.number(8) for _ in range(body.number(2) - 1)]
