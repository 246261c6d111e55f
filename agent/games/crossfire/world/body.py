"""The hero's figures, as the server has told them."""

import re
from collections import Counter

from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.frames import EXPERIENCE, Bytes, Frame, prose

STATS = {
    "health": 1,
    "max_health": 2,
    "level": 12,
    "aim": 13,
    "dodge": 14,
    "damage": 15,
    "speed": 17,
    "food": 18,
    "weapon_speed": 19,
    "weight_limit": 26,
    "experience": EXPERIENCE,
    "armour": 100,
}
FULL, HUNGRY = 999, 350  # food
FIGHTING_SKILLS = re.compile("weapons|punching|karate|clawing|flame touch|wraith feed")
SKILL_INFO = re.compile(rb"^(\d{3}):([^:\n]+)", re.MULTILINE)


class Body:
    def __init__(self) -> None:
        self.face = 0
        self.weight = 0  # in grams, with all that it carries
        self.levels: list[int] = []  # the experience that each needs, from level 1
        self.earned: Counter[str] = Counter()  # in this run, by skill; what a death takes away is not subtracted
        self._tag = 0
        self._stats: dict[int, int] = {}
        self._skills: dict[int, str] = {}

    def __getitem__(self, stat: str) -> int:
        return self._stats.get(STATS[stat], 0)

    @property
    def is_hungry(self) -> bool:
        return self["food"] < HUNGRY

    @property
    def earned_fighting(self) -> int:
        return sum(amount for skill, amount in self.earned.items() if FIGHTING_SKILLS.search(skill))

    def forget_connection(self) -> None:
        self._stats.clear()

    def update(self, frame: Frame) -> None:
        match frame:
            case frames.Player():
                self._tag, self.weight, self.face = frame
            case frames.Stats(values):
                for stat, value in values.items():
                    if stat in self._skills:
                        self.earned[self._skills[stat]] += max(0, value - self._stats.get(stat, value))
                self._stats |= values
            case frames.ItemChange(self._tag, fields):
                self.face = fields.get("face", self.face)
                self.weight = fields.get("weight", self.weight)
            case frames.Info("skill_info", data):
                self._skills = {int(stat): prose(name, 40) for stat, name in SKILL_INFO.findall(data)}
            case frames.Info("exp_table", data):
                table = Bytes(data)
                self.levels = [table.number(8) for _ in range(table.number(2) - 1)]
