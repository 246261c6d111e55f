"""The hero's gauges, wants, posture and skills, as the server last told them."""

from collections.abc import Callable, Mapping

from agent.games.mud.world.ticks import Ticks

RESTED = 20  # moves
MOST_DIGITS = 12  # of a gauge or a blow: a far greater number would overflow `share`
GAUGES = ("health", "mana", "moves")


class Body:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.stats: dict[str, int] = {}  # health, moves, level and the like, some with a max_ beside them
        self.moves_told = self.health_told = -1.0
        self.prompt_has_health = False
        self.is_reported = False  # the server sends every change in the gauges unasked
        self.is_progress_reported = False  # and in experience and level
        self.earned: tuple[float, int] | None = None  # since when experience has been counted, and how much
        self.conditions: set[str] = set()  # hungry, thirsty, ghost
        self.skills: Mapping[str, int] | None = None  # how well each is known, from 0 to 100
        self.skills_level = 0  # the hero's when they were listed
        self.calling: dict[str, str] = {}  # its race and class
        self.mana_spent = 0  # the sum of every fall
        self.ticks = Ticks()
        self.lying = False
        self.is_awake = True  # for certain
        self.tired = False

    @property
    def has_levels(self) -> bool:
        return "experience" in self.stats or "level" in self.stats

    @property
    def level(self) -> int:
        return max(1, self.stats.get("level", 1))

    @property
    def is_down(self) -> bool:
        return self.stats.get("health", 0) < 0

    def share(self, name: str) -> float:
        """How full a gauge is. One that the server does not show counts as full."""
        most = self.stats.get(f"max_{name}", 0)
        return self.stats.get(name, most) / most if most > 0 else 1

    def grade(self, skill: str) -> int:
        return (self.skills or {}).get(skill, 0)

    def load(self) -> tuple[int, int] | None:
        """The pack's, and the most that it holds: in things or in weight, whichever is nearer its limit."""
        told = [name for name in ("items", "weight") if name in self.stats and self.stats.get(f"max_{name}")]
        fullest = max(told, key=self.share, default="")
        return (self.stats[fullest], self.stats[f"max_{fullest}"]) if fullest else None

    def note(self, stats: Mapping[str, int]) -> None:
        stats, now = {name: value for name, value in stats.items() if abs(value) < 10**MOST_DIGITS}, self._clock()
        if "health" in stats:
            self.health_told = now
        if "moves" in stats:
            self.moves_told = now
        if "experience" in stats:
            since, earned = self.earned or (now, 0)
            before = self.stats.get("experience") or stats["experience"]  # some raise a first 0 to a starting sum
            self.earned = since, earned + stats["experience"] - before
        if "mana" in stats:
            self.mana_spent += max(0, self.stats.get("mana", 0) - stats["mana"])
        has_recovered = any(stats[name] > self.stats.get(name, stats[name]) for name in GAUGES if name in stats)
        if has_recovered and self.is_reported:  # a prompt would tell of it too late
            self.ticks.note(now)
        self.stats |= stats
        if stats.get("moves", 0) >= RESTED:
            self.rested()
        for name in GAUGES:
            if name in stats and f"max_{name}" not in stats:  # many prompts give no most
                self.stats[f"max_{name}"] = max(stats[name], self.stats.get(f"max_{name}", 0))

    def note_prompt_with_health(self) -> None:
        self.prompt_has_health = True

    def note_reports(self) -> None:
        self.is_reported = True

    def note_progress_reports(self) -> None:
        self.is_progress_reported = True

    def note_skills(self, skills: Mapping[str, int]) -> None:
        self.skills, self.skills_level = skills, self.level

    def note_calling(self, told: Mapping[str, str]) -> None:
        self.calling |= told

    def suffer(self, condition: str) -> None:
        self.conditions.add(condition)

    def relieve(self, *conditions: str) -> None:
        self.conditions.difference_update(conditions)

    def lie_down(self, is_awake: bool = False) -> None:
        self.lying, self.is_awake = True, is_awake and self.is_awake

    def get_up(self) -> None:
        self.lying, self.is_awake = False, True

    def tire(self) -> None:
        self.tired = True

    def rested(self) -> None:
        self.tired = False
