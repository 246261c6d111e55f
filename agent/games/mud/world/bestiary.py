"""What the hero has learned of creatures: their keywords, the server's verdicts, and what fighting them has cost."""

from dataclasses import dataclass, replace
from math import ceil, sqrt
from statistics import median
from typing import Any

from agent.games.mud.words import bare
from agent.games.mud.world.map import Thing
from agent.memory.ledger import Ledger

FIRST_GUESS = 0.4  # of its health, that a fight with an equal costs a hero who has had none
PER_LEVEL = 1.5  # how much more each level of the foe costs
STEEPEST = 2.5  # a foe of twice the level costs at most two to this power times as much
WELL_KNOWN = 2  # wins
OLD_VERDICT = 3  # levels of the hero's
ENOUGH_REWARDS = 4
LEAST_COST = 0.06
FORGIVEN = 0.93  # of a cost that stands out, what is left after each win over something else
MOST_DARED = 2  # levels above the strongest foe that it has beaten, or half as many again as that has
MOST_ABOVE = 6  # and above the hero: beyond that, verdicts are too coarse


@dataclass(frozen=True)
class Creature:
    keyword: str = ""  # the one that worked
    level: int | None = None  # as the server's verdict implies
    sized_at: int = 0  # the hero's level then
    cost: float | None = None  # health lost in a fight with it, of late
    lost_at: int = 0  # the hero's level when it last fled from it or died
    wins: int = 0
    reward: int = 0  # the experience that its death last brought
    seconds: float = 0  # that the last fight took
    timed_at: int = 0  # the hero's level then
    loot: float | None = None  # what its corpse is worth, by a guess, in the smallest coin
    poisons: bool = False
    attacks: bool = False  # unprovoked
    helps: bool = False  # it has joined in another's fight
    unreachable: bool = False  # no keyword works, or the server protects it


def key_of(thing: Thing) -> str:
    """Creatures of one name may differ, and their lines with them."""
    return bare(thing.line or thing.name)


def _harder(level: int, other: int) -> float:
    """How many times as much a foe of one level costs as a foe of the other. A level means less among high ones."""
    factor = PER_LEVEL ** (level - other)
    return min(factor, (level / other) ** STEEPEST) if level > other > 0 else factor


def _guess(level: int, fights: list[tuple[int, float]]) -> float:
    """A cost, from the levels and costs of the latest fights with the foes nearest in level."""
    latest_first = fights[::-1]
    nearest = sorted(latest_first, key=lambda fight: abs(fight[0] - level))[:3]
    return median(cost * _harder(level, theirs) for theirs, cost in nearest)  # one against a whole gang says little


class Bestiary:
    def __init__(self, creatures: Ledger[Creature]) -> None:
        self.creatures = creatures
        self._strongest: tuple[object, int] = None, 0

    def get(self, key: str) -> Creature:
        return self.creatures.get(key, Creature())

    def note(self, key: str, **facts: Any) -> None:
        self.creatures.put(key, replace(self.get(key), **facts))

    def record(self, key: str, result: str, damage: float, hero_level: int, most_health: int = 0) -> None:
        known = self.get(key)
        if result == "won":
            cost = damage if known.cost is None else (known.cost + damage) / 2
            if known.lost_at >= hero_level:  # it may have been the same foe, still wounded
                cost = max(cost, known.cost or 0)
            level = hero_level if known.level is None else known.level  # it may have left no time for a verdict
            self.note(key, level=level, cost=cost, wins=known.wins + 1, lost_at=0)
            self._forgive(but=key, least=LEAST_COST * most_health)
        elif result == "lost" and known.wins >= WELL_KNOWN and not known.lost_at:  # others may have joined in
            self.note(key, cost=((known.cost or 0) + damage) / 2, lost_at=hero_level)
        elif result == "lost":
            self.note(key, cost=max(known.cost or 0, damage * PER_LEVEL), lost_at=hero_level)

    def _forgive(self, but: str, least: float) -> None:
        """One bad fight must not rule out for good what has been beaten: its cost sinks to that of its peers."""
        won = [(key, one) for key, one in self.creatures.items() if one.wins]
        beaten = {key: (one.level, one.cost) for key, one in won if one.level and one.cost}
        for key, (level, cost) in beaten.items():
            peers = [(theirs, max(paid, least)) for other, (theirs, paid) in beaten.items() if other != key]
            if key != but and peers and FORGIVEN * cost > max(least, _guess(level, peers)):
                self.note(key, cost=FORGIVEN * cost)

    def forget_wins(self) -> None:
        """They were won with gear that now lies in a corpse, so they would lead the hero into fights that it loses."""
        for key, known in list(self.creatures.items()):
            if known.wins:
                self.note(key, wins=0, cost=known.cost if known.lost_at else None, timed_at=0)

    def note_reward(self, key: str, points: int) -> None:
        """Where rewards go by the square of the level, they tell of it more finely than a verdict of "easy" does."""
        self.note(key, reward=points)
        rates = [one.reward / one.level**2 for one in self.creatures.values() if one.reward and one.level]
        if (level := self.get(key).level) and len(rates) >= ENOUGH_REWARDS:
            highest = max(level, self.get(key).timed_at)  # above the hero's level, a bonus swells the reward
            self.note(key, level=min(highest, max(1, round(sqrt(points / median(rates))))))

    def note_loot(self, key: str, worth: float) -> None:
        before = self.get(key).loot
        self.note(key, loot=worth if before is None else (before + worth) / 2)

    def needs_sizing(self, key: str, hero_level: int) -> bool:
        known = self.get(key)
        fresh = known.level is not None and (known.wins or hero_level <= known.sized_at)
        return not (fresh or known.unreachable)

    def may_be_outgrown(self, key: str, hero_level: int) -> bool:
        """Its verdict is old, and was too coarse to rule it out now."""
        known = self.get(key)
        is_old = not (known.wins or known.unreachable) and hero_level >= known.sized_at + OLD_VERDICT
        return is_old and known.level is not None and hero_level < known.level <= hero_level + MOST_ABOVE

    def cost(self, key: str, hero_level: int, most_health: int) -> float | None:
        """The health that a fight is likely to take. None if it is not to be tried."""
        known = self.get(key)
        if known.unreachable or known.level is None or (known.lost_at >= hero_level and not known.wins):
            return None
        if known.cost is not None and (known.wins or known.lost_at >= hero_level):
            return known.cost
        return self._cost_at(known.level, hero_level, most_health)

    def strongest_bearable(self, hero_level: int, most_health: int, spare_health: float) -> int:
        """The highest level of foe that would cost no more than that."""
        moment = self.creatures.version, hero_level, most_health, spare_health
        if self._strongest[0] != moment:
            levels = range(hero_level - MOST_ABOVE, hero_level + MOST_ABOVE)
            costs = {level: self._cost_at(level, hero_level, most_health) for level in levels}
            bearable = [level for level, cost in costs.items() if cost is not None and cost <= spare_health]
            self._strongest = moment, max(bearable, default=0)
        return self._strongest[1]

    def strongest_known(self, most: int) -> int:
        levels = (one.level for one in self.creatures.values() if one.level and not one.unreachable)
        return max((level for level in levels if level <= most), default=0)

    def _cost_at(self, level: int, hero_level: int, most_health: int) -> float | None:
        telling = [one for one in self.creatures.values() if one.wins or one.lost_at >= hero_level]
        fought = [(one.level, one.cost) for one in telling if one.level and one.cost is not None]
        beaten = max((one.level for one in self.creatures.values() if one.level and one.wins), default=0)
        if level > max(hero_level + 1, beaten + max(MOST_DARED, ceil(beaten / 2))) or level >= hero_level + MOST_ABOVE:
            return None
        examples = [(theirs, max(cost, LEAST_COST * most_health)) for theirs, cost in fought]
        return _guess(level, examples or [(hero_level, FIRST_GUESS * most_health)])
