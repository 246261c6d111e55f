"""How the hero has fared with spells and bows."""

from collections import Counter, deque
from statistics import median

from agent.core.relations import Cell

BALK_TICKS = 150
QUICK_NOCKING = 3  # ticks
FEWEST_TIMINGS, MOST_TIMINGS = 3, 9  # of one bow
USUAL_ARROWS, USUAL_KILLS = 9, 3  # with which the count for each kind of creature begins


class Shots:
    def __init__(self) -> None:
        self.sheathed: list[int] = []  # the tags of what a bow has taken the place of
        self.studied: set[tuple[str, int]] = set()  # the names of books, with the hero's level when it tried them
        self.given_up: deque[tuple[str, Cell]] = deque(maxlen=50)  # piles of arrows, by area
        self.lodged: deque[Cell] = deque(maxlen=50)  # where foes fell with arrows in them, which loot may hide
        self._timings: dict[str, deque[int]] = {}  # the ticks that the last shots took, by bow
        self._balked: dict[str, int] = {}  # the tick at which each arm would not work
        self._covered: dict[int, int] = {}  # the tick at which there was no safe shot at each creature
        self._since_kill: Counter[tuple[str, int]] = Counter()  # by arm and creature
        self._arrows: Counter[str] = Counter()  # by the kind that they were shot at
        self._shot_down: Counter[str] = Counter()  # by arrows

    def sheathe(self, tags: list[int]) -> None:
        self.sheathed = tags

    def give_up(self, pile: tuple[str, Cell]) -> None:
        self.given_up.append(pile)
        if pile[1] in self.lodged:
            self.lodged.remove(pile[1])

    def note_arrow(self, kind: str) -> None:
        self._arrows[kind] += 1

    def note_shot_down(self, kind: str, cell: Cell) -> None:
        self._shot_down[kind] += 1
        if cell not in self.lodged:
            self.lodged.append(cell)

    def arrows_to_kill(self, kind: str) -> float:
        """Counted apart from blows, of which it takes many more."""
        return (self._arrows[kind] + USUAL_ARROWS) / (self._shot_down[kind] + USUAL_KILLS)

    def note_gathered(self, pile: tuple[str, Cell]) -> None:
        if pile in self.given_up:
            self.given_up.remove(pile)

    def note_nocking(self, bow: str, ticks: int) -> None:
        self._timings.setdefault(bow, deque(maxlen=MOST_TIMINGS)).append(max(1, ticks))

    def nocking(self, bow: str) -> float:
        """The server does not tell how fast a bow is. One timing proves little, since a reflex may come between."""
        timings = self._timings.get(bow, ())
        return median(timings) if len(timings) >= FEWEST_TIMINGS else QUICK_NOCKING

    def note_study(self, book: str, level: int) -> None:
        self.studied.add((book, level))

    def note_balk(self, arm: str, tick: int) -> None:
        self._balked[arm] = tick

    def has_balked(self, arm: str, tick: int) -> bool:
        return arm in self._balked and tick - self._balked[arm] < BALK_TICKS

    def note_covered(self, creature: int, tick: int) -> None:
        self._covered[creature] = tick

    def is_covered(self, creature: int, tick: int) -> bool:
        return creature in self._covered and tick - self._covered[creature] < BALK_TICKS

    def note_shot(self, arm: str, creature: int) -> None:
        self._since_kill[arm, creature] += 1

    def note_kill(self, arm: str, creature: int) -> None:
        del self._since_kill[arm, creature]

    def spent_on(self, arm: str, creature: int) -> int:
        return self._since_kill[arm, creature]

    def arrive(self) -> None:
        self._since_kill.clear()
        self._balked.clear()
        self._covered.clear()
        self.lodged.clear()
