"""Immutable pictures of the run. The reader writes `State`, the mind writes `Thinking`, and anyone may read them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from agent.core.game import Aim, Observation
from agent.core.messages import OWN_PLAN
from agent.core.option import Menu
from agent.core.text import spoken
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.verbs import Verb

Json = Mapping[str, Any]


@dataclass(frozen=True)
class Remark:
    """Words addressed to the hero."""

    number: int
    who: str
    text: str
    channel: str = ""
    is_owners: bool = False
    past: tuple[str, ...] = ()  # what the hero remembers of the speaker


@dataclass(frozen=True)
class UnparsedOrder:
    """An order that the parser could not read, with the words that a model may use for it."""

    order: int
    text: str
    verbs: tuple[Verb, ...]
    nouns: tuple[Noun, ...]


class Lexicon(NamedTuple):
    """The words that an order could use a moment ago."""

    verbs: tuple[Verb, ...] = ()
    nouns: tuple[Noun, ...] = ()
    stamp: object = None


class Record(NamedTuple):
    """The model's steps for the present goal, as orders."""

    done: tuple[str, ...] = ()
    failed: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()  # those of them that could not even be begun


class Cues(NamedTuple):
    """The little that the mind needs in order to know whether to wake. Cheap enough to make on every step."""

    time: float = 0  # the world's
    free: bool = False  # the model's word would count now: in the world, alive, not paused, under no order
    waits: bool = False  # the world stands still until the hero moves
    idle: bool = False  # no deed is under way or queued
    planned: bool = False  # a deed that the model named is under way or queued
    aimless: bool = True  # the model has set no aim, or it is done
    news: tuple[int, str, float] = (0, "", 0)  # how many important things have happened; the latest, and its time
    answers: int = 0  # how many plans the reader has taken in
    remarks: tuple[Remark, ...] = ()
    unparsed: UnparsedOrder | None = None
    stance: str = "aiming"  # or chosen (off the menu), scripted (steps are under way), company, stay, done, impossible
    urgent: str = ""  # news that the hero is waiting to have answered
    stuck: bool = False
    last_plan: int = 0  # the id of the model's latest
    idle_answers: int = 0  # how many answers in a row have led to no deed
    setback: str = ""  # the last failure of its plan, if it has not been told
    misspelt: int = 0  # how many of its plans in a row have failed on words that could not be read
    by_routine: bool = False  # a routine meets the goal, so no model is needed
    save: int = 0  # the last save of the prompt files that has taken effect


@dataclass(frozen=True)
class State:
    name: str = ""
    game: str = ""
    status: str = "connecting"  # or playing, paused, manual, dead, reconnecting, stopped
    since: float = 0  # when the status began
    epoch: int = 0  # how often the link has opened, a turn has ended or the goal has changed
    tick: int = 0
    question: Json | None = None  # the server's, for the user: number, lines, why, choices
    cues: Cues = field(default_factory=Cues)
    observation: Observation = field(default_factory=Observation)
    view: Json = field(default_factory=lambda: {"kind": "text"})
    menu: Menu = field(default_factory=Menu)
    aims: tuple[Aim, ...] = ()  # best first
    aim: str = ""
    goal: str = ""
    plans: str = ""
    thoughts: str = ""
    in_charge: str = "idle"  # or reflex, order, company, model, autopilot
    doing: str = ""
    why: str = ""  # it does that, or nothing
    warning: str = ""  # of hunger or thirst
    queue: tuple[str, ...] = ()
    orders: tuple[Json, ...] = ()  # id, text, status, step, steps, detail
    failures: tuple[Json, ...] = ()  # the latest orders that have failed: id, text, detail
    rules: tuple[str, ...] = ()  # standing rules
    readings: tuple[Json, ...] = ()  # how each rule and `when` was read: text, reading, source, enforced, off
    staying: bool = False  # told to stay, until another order or `resume`
    checklist: tuple[Json, ...] = ()  # the steps of the plans under way: text, author, status, detail, progress
    outcomes: tuple[tuple[int, str], ...] = ()  # how the model's steps have ended since it last answered
    answers: tuple[Json, ...] = ()  # to the last typed commands: command, text, when
    reports: tuple[Json, ...] = ()  # written for the operator: number, text, author, ending, when
    journal: Json = field(default_factory=dict)  # see JournalView
    goal_text: str = ""  # of goal.txt
    reactions: tuple[str, ...] = ()  # the model's `when` steps
    notes: tuple[str, ...] = ()
    edits: int = 0  # how often the operator has changed the prompt files or the notes
    way_back: Intent | None = None  # the step that would lead to where the hero stands
    routines: Json = field(default_factory=lambda: {"names": [], "errors": []})
    routine: str = ""  # the one that meets the goal, in the place of a model
    routine_offer: str = ""  # lines for routines.txt that would meet the goal again
    usage: tuple[str, ...] = ()  # example orders
    lexicon: Lexicon = field(default_factory=Lexicon)
    record: Record = field(default_factory=Record)
    memories: Json = field(default_factory=dict)  # see Memory.digest
    tally: Json = field(default_factory=dict)  # milestones, deaths, refused, skipped lines, ticks_by


@dataclass(frozen=True)
class Thinking:
    status: str = "off"  # no model is set up; else ready, thinking, throttled, pacing, out of quota, unavailable
    since: float = 0
    until: float | None = None
    detail: str = ""
    model: str = "autopilot"
    available: bool = False  # a model's answer can be expected soon
    deciding: bool = False  # an answer is wanted or on its way
    eager: bool = False  # the model names every deed itself
    usage: Json = field(default_factory=dict)
    notices: tuple[str, ...] = ()  # a broken prompt file, a trimmed prompt


@dataclass(frozen=True)
class Decision:
    """One call to a model, exactly as it went."""

    purpose: str  # plan, chat, order, side or lab
    cause: str
    tick: int
    at: float
    model: str
    compact: bool
    facts: Json  # the templates' variables, from which the prompt can be made again
    system: str
    prompt: str
    schema: Json | None
    tools: tuple[Json, ...]
    chained: bool
    reply: str
    answer: Json
    fault: str
    latency: float
    input_tokens: int
    output_tokens: int

    @property
    def deeds(self) -> str:
        """What it chose, in order. A model that ignores its schema can put anything in any field."""
        action, then = self.answer.get("action"), self.answer.get("then")
        chosen = [spoken(action)] if isinstance(action, str) and action != OWN_PLAN else []
        steps = [*chosen, *map(str, then if isinstance(then, list) else ())]
        return ", then ".join(steps) or ("keep to the plan" if action == OWN_PLAN else "")
