"""The hero's figures, as the server has told them."""

import re
from collections import Counter

from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.frames import EXPERIENCE, Bytes, Frame, prose

STATS = {
    "health": 1,
    "max_health": 2,
    "mana": 3,
    "max_mana": 4,
    "strength": 5,
    "wisdom": 7,
    "dexterity": 8,
    "level": 12,
    "aim": 13,
    "dodge": 14,
    "damage": 15,
    "speed": 17,
    "food": 18,
    "weapon_speed": 19,
    "power": 22,
    "grace": 23,
    "max_grace": 24,
    "weight_limit": 26,
    "experience": EXPERIENCE,
    "armour": 100,
    "fire_resistance": 102,
}
FULL, HUNGRY = 999, 350  # food
RANGE, TITLE = 20, 21  # stats that are texts
FIGHTING_SKILLS = re.compile("(handed|melee) weapons|punching|karate|clawing|flame touch|wraith feed")
SHOOTING_SKILLS = re.compile("missile|evocation|pyromancy|sorcery|summoning|praying|magic item")
SKILL_INFO = re.compile(rb"^(\d{3}):([^:\n]+)", re.MULTILINE)
ATTRIBUTE, SKILL = 11, 12  # kinds of text
FAITH = re.compile(r"You (?:worship|become a follower of) (?P<god>[\w '-]{1,40})[.!]")
MOST_SPELLS = 500
GIFTED = 12  # in the stat that a spell draws on. With less Wis, most prayers fail
FIRM_BLOW = 6  # damage
ARCHERY = "missile weapons"  # the skill


class Body:
    def __init__(self) -> None:
        self.face = 0
        self.weight = 0  # in grams, with all that it carries
        self.levels: list[int] = []  # the experience that each needs, from level 1
        self.earned: Counter[str] = Counter()  # in this run, by skill; what a death takes away is not subtracted
        self.spells: dict[int, frames.Spell] = {}  # by tag
        self.classes: list[str] = []  # that the server has
        self.god = ""
        self._tag = 0
        self._stats: dict[int, int] = {}
        self._texts: dict[int, str] = {}
        self._skills: dict[int, str] = {}
        self._skill_levels: dict[int, int] = {}

    def __getitem__(self, stat: str) -> int:
        return self._stats.get(STATS[stat], 0)

    @property
    def is_hungry(self) -> bool:
        return self["food"] < HUNGRY

    @property
    def is_mage(self) -> bool:
        """Armour slows the mana of such a hero, and makes it bungle."""
        return self["power"] > self["strength"] and any(spell.mana for spell in self.spells.values())

    @property
    def is_feeble(self) -> bool:
        """A door would take it hundreds of blows."""
        return self["damage"] < FIRM_BLOW

    @property
    def earned_fighting(self) -> int:
        return sum(amount for skill, amount in self.earned.items() if FIGHTING_SKILLS.search(skill))

    @property
    def earned_shooting(self) -> int:
        return sum(amount for skill, amount in self.earned.items() if SHOOTING_SKILLS.search(skill))

    @property
    def skills(self) -> dict[str, int]:
        """The level of each that the hero has."""
        levels = self._skill_levels
        return {name: levels[stat] for stat, name in self._skills.items() if levels.get(stat)}

    @property
    def readied(self) -> str:
        """What firing would use: "spell (probe)", "bow (arrows)", "wand of fear"."""
        return self._texts.get(RANGE, "").removeprefix("Range: ")

    @property
    def title(self) -> str:
        """Its race, unless it has chosen another."""
        return self._texts.get(TITLE, "").partition(" the ")[2]

    def forget_connection(self) -> None:
        self._stats.clear()
        self.spells.clear()
        self._texts.clear()
        self._skill_levels.clear()

    def hear(self, text: frames.Text) -> None:
        if text.kind in (ATTRIBUTE, SKILL) and (told := FAITH.search(text.words)):
            self.god = "" if told["god"].startswith("no god") else told["god"]

    def update(self, frame: Frame) -> None:
        match frame:
            case frames.Player():
                self._tag, self.weight, self.face = frame
            case frames.Stats(values, texts, levels):
                for stat, value in values.items():
                    if stat in self._skills:
                        self.earned[self._skills[stat]] += max(0, value - self._stats.get(stat, value))
                self._stats |= values
                self._texts |= texts
                self._skill_levels |= levels
            case frames.ItemChange(self._tag, fields):
                self.face = fields.get("face", self.face)
                self.weight = fields.get("weight", self.weight)
            case frames.Spells(spells):
                self.spells |= {spell.tag: spell for spell in spells[: max(0, MOST_SPELLS - len(self.spells))]}
            case frames.SpellChange(tag, changes) if tag in self.spells:
                self.spells[tag] = self.spells[tag]._replace(**changes)  # type: ignore[arg-type]
            case frames.SpellGone(tag):
                self.spells.pop(tag, None)
            case frames.Info("class_list", data):
                self.classes = [name.removesuffix("_class") for name in prose(data).split("|") if name]
            case frames.Info("skill_info", data):
                self._skills = {int(stat): prose(name, 40) for stat, name in SKILL_INFO.findall(data)}
            case frames.Info("exp_table", data):
                table = Bytes(data)
                self.levels = [table.number(8) for _ in range(table.number(2) - 1)]
