"""Where the hero is, how this visit is going, and how it has fared in getting about."""

from collections import Counter
from typing import NamedTuple

from agent.core.relations import Cell
from agent.games.crossfire.world.survey import Survey

PATIENCE = 120  # ticks, with an area that gives nothing
MOST_CREDIT = 400  # ticks of patience
LIVED_IN = 55  # ticks less of it, with a house in which somebody peaceful is at home


class Pull(NamedTuple):
    tick: int
    lever: Cell


class Visit:
    """The hero's stay in the present area."""

    def __init__(self) -> None:
        self.idle = 0  # ticks spent here, less credit for what was earned. It is stored with the area on leaving
        self.patrolling = False  # the area is being looked through again
        self.trapped = False  # no way out is left but through foes that are too strong
        self.pulled: Pull | None = None  # the last lever, unless that was to get out
        self.handled: set[tuple[str, Cell]] = set()  # what has been done where
        self._has_resident = False

    def arrive(self, idle: int) -> None:
        """Also in another part of the same area."""
        self.idle, self.patrolling, self.trapped = idle, False, False

    def pass_time(self, ticks: int) -> None:
        self.idle += ticks

    def excuse_tick(self) -> None:
        """One for which the area is not to blame."""
        self.idle -= 1

    def credit(self, ticks: int) -> None:
        self.idle = max(-MOST_CREDIT, self.idle - ticks)

    def note_resident(self) -> None:
        if not self._has_resident:
            self.idle += LIVED_IN
        self._has_resident = True

    def renew_patience(self) -> None:
        self.idle = 0

    def patrol(self, is_all_seen: bool) -> None:
        self.patrolling = is_all_seen

    def begin_hunt(self) -> None:
        """For a foe that is known to be somewhere in the area."""
        self.idle, self.patrolling = -MOST_CREDIT, True

    def note_trapped(self) -> None:
        self.trapped = True

    def note_pull(self, pull: Pull | None) -> None:
        self.pulled = pull

    def mark(self, deed: str, cell: Cell) -> None:
        self.handled.add((deed, cell))

    def forget_marks(self) -> None:
        self.handled.clear()


class Escape:
    """The search for a way on, which may lead through several areas."""

    def __init__(self) -> None:
        self.stuck_since: int | None = None  # the tick from which it has been probing, with nothing gained
        self.felt: set[tuple[str, Cell]] = set()  # cells that have been tried for a hidden way, by area
        self.logging_out = False
        self.recalled_until = 0  # the tick up to which a change of map is the work of magic, and of no exit

    def begin(self, tick: int) -> None:
        self.stuck_since = self.stuck_since or tick

    def end(self) -> None:
        self.stuck_since = None

    def feel(self, area: str, cell: Cell) -> None:
        self.felt.add((area, cell))

    def forget_felt(self) -> None:
        self.felt.clear()

    def note_recall(self, until: int) -> None:
        self.recalled_until = until

    def log_out(self) -> None:
        self.logging_out, self.stuck_since = True, None

    def log_in(self) -> None:
        self.logging_out = False


class Location:
    survey: Survey

    def __init__(self) -> None:
        self.visit = Visit()
        self.arrivals = 0  # in any area, in this run
        self.left_by: Cell | None = None  # the cell from which it came to this area
        self.sought: dict[str, float] = {}  # by name, the time of the sighting that the hero has followed up
        self.hops: Counter[tuple[str, Cell]] = Counter()  # exits taken since the last kill
        self.retreats: Counter[str] = Counter()  # by area, at this level

    def is_in(self, area: str) -> bool:
        return self.arrivals > 0 and self.survey.id == area

    def arrive(self, survey: Survey) -> None:
        if not self.is_in(survey.id):
            self.visit = Visit()
        self.survey = survey
        self.arrivals += 1
        self.visit.arrive(survey.area.idle)

    def leave_by(self, cell: Cell) -> None:
        self.left_by = cell

    def follow_up(self, name: str, sighting: float) -> None:
        self.sought[name] = sighting

    def note_hop(self, area: str, exit: Cell) -> None:
        self.hops[area, exit] += 1

    def note_gain(self, ticks_earned: int) -> None:
        self.visit.credit(ticks_earned)
        self.hops.clear()

    def note_retreat(self) -> None:
        self.retreats[self.survey.id] += 1

    def forget_retreats(self, *areas: str) -> None:
        for area in areas:
            del self.retreats[area]
