"""What passes between a party and its members. Each notice is immutable, and has one writer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from agent.core.board import Board, Journal
from agent.core.state import State
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.plan import Node
from agent.language.standing_rules import StandingRule
from agent.language.verbs import Verb
from agent.memory import Rows
from agent.memory.friends import Plight
from agent.rpg.capabilities import Being
from agent.rpg.charts import Chart

PARTY = "Party"  # its name among the heroes
FINDINGS_KEPT = 500
Gauge = tuple[str, str]  # its name, and the noun that it is about


@dataclass(frozen=True)
class Job:
    """A member's part in a step. Its count may be lowered while it is under way."""

    id: int
    node: Node
    author: str  # of the party's plan: order or model
    from_routine: bool = False
    is_errand: bool = False  # a hand-over, which goes before the member's own job
    is_supplied: bool = False  # the others have nothing more to bring for it
    is_escort: bool = False  # another takes the step, and this member fights beside them


@dataclass(frozen=True)
class Progress:
    status: str  # waiting for goods, running, done, skipped or failed
    done: int = 0  # units
    detail: str = ""
    turns: int = 0
    is_fruitful: bool = False
    lacks: Mapping[str, int] = field(default_factory=dict)  # while it is waiting
    near: Sequence[str] = ()  # the members from whom it is worth having those
    site: Intent | None = None  # the deed as others would join in it


@dataclass(frozen=True)
class Lexicon:
    """What a member's orders can say."""

    verbs: Sequence[Verb] = ()
    nouns: Sequence[Noun] = ()
    makings: Mapping[str, frozenset[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Formation:
    comrades: tuple[str, ...] = ()  # who aid each other when they meet
    front: str = ""  # nobody, while each goes its own way
    followers: tuple[str, ...] = ()
    is_ordered: bool = False  # else it is the autopilot's


@dataclass(frozen=True)
class Standing:
    """How a member stands in the formation."""

    leader: str = ""
    holds_up: bool = False  # the one in front should wait for it
    plight: Plight = field(default_factory=Plight)
    is_healer: bool = False
    applies_to: str = ""  # its leader, until it is in their group


@dataclass(frozen=True)
class Card:
    """A member, as it last told of itself."""

    being: Being
    world: str
    tick: int
    time: float
    is_alive: bool
    is_ready: bool  # alive, and neither held back nor under an order of its own
    pack: Mapping[str, int]
    spare: Mapping[str, int]
    gauges: Mapping[Gauge, tuple[float, float]]
    progress: Mapping[int, Progress]  # by the job's id
    lexicon: Lexicon
    standing: Standing
    shares_experience: bool  # in the server's own groups
    hunts_together: bool  # on the autopilot

    @property
    def has_own_terms(self) -> bool:
        """For places. In a world of one map, all have the same."""
        return bool(self.being.place.area) or not self.being.place.cell


@dataclass(frozen=True)
class Charts:
    charts: Sequence[Chart]


@dataclass(frozen=True)
class Retold:
    """Another's rows in the terms of the first member, which are the party's."""

    rows: Rows


@dataclass(frozen=True)
class Bulletin:
    """The party's word to its members."""

    jobs: Mapping[str, Sequence[Job]] = field(default_factory=dict)
    mode: str = "playing"  # or standing by, in which they do only their jobs; or staying, in which not even those
    rules: Sequence[StandingRule] = ()
    goal: str = ""
    watched: frozenset[Gauge] = frozenset()  # those that its conditions are about
    formation: Formation = Formation()


@dataclass
class Seat:
    """A member's place in the party. Only that member writes here."""

    board: Board
    look: Callable[[], State]
    card: Card | None = None  # None while it is out of the world
    findings: Journal[object] = field(default_factory=lambda: Journal(FINDINGS_KEPT))


class Party:
    def __init__(self, has_one_goal: bool) -> None:
        self.has_one_goal = has_one_goal  # else each member has its own
        self.game = ""
        self.seats: dict[str, Seat] = {}  # all are taken before any thread starts
        self.bulletin = Bulletin(mode="standing by" if has_one_goal else "playing")

    @property
    def first(self) -> str:
        """The member in whose terms the party speaks of places."""
        return next(iter(self.seats))

    def cards(self) -> dict[str, Card]:
        """Of those who are in the world."""
        return {name: card for name, seat in self.seats.items() if (card := seat.card)}
