"""The parts of a game: its connection, its proposals, its vocabulary and its display. `Game` is all four.

Every method is called on the reader thread, and none may block.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from agent.core.adviser import Adviser, UserQuestion
from agent.core.option import Option, best_first, impossible
from agent.core.scene import Scene
from agent.core.skill import Event, attempt
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.standing_rules import StandingRule
from agent.language.verbs import Verb


class Link(Protocol):
    """The way to a server. Any method but `close` raises OSError when the link is down."""

    def open(self) -> None: ...

    def receive(self, timeout: float) -> list[str]:
        """The lines that have come, waiting at most `timeout` seconds for the first."""

    def send(self, line: str) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Aim:
    """Something to pursue: an item, a structure or a way of life."""

    id: str
    label: str
    score: float = 0  # the autopilot takes the highest, and among equals the one it has left longest
    span: float = math.inf  # seconds after which the autopilot wants a change


@dataclass(frozen=True)
class Observation:
    """The hero's situation in words, for prompts and for the page."""

    inventory: Mapping[str, int] = field(default_factory=dict)
    vitals: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # name to (now, most)
    situation: str = ""
    sees: tuple[str, ...] = ()
    knows: tuple[str, ...] = ()  # remembered places, the most useful first
    needs: tuple[str, ...] = ()  # what the aim still lacks
    tree: Mapping[str, Any] | None = None  # the aim's recipe tree: name, count, have, parts
    recipes: tuple[str, ...] = ()  # for the master prompt, so they should seldom change
    image: str = ""  # a base64 PNG for models that take one
    places: tuple[str, ...] = ()  # the lie of the land, and what the hero has named or built
    people: tuple[str, ...] = ()  # whom it has met, and what they have done
    sheet: Mapping[str, Any] = field(default_factory=dict)  # career, money, gear and spells, as in `situation`
    party: tuple[str, ...] = ()  # the members, if this is a party's own view
    products: Mapping[str, str] = field(default_factory=dict)  # the recipe of each, unless the rules are in doubt
    worth: tuple[str, ...] = ()  # of each kind of goods, for barter


class Connection(ABC):
    """Lines in, commands out, and whose turn it is."""

    pace = 0.5  # seconds from one turn to the next
    silence = math.inf  # seconds without a line after which the link counts as dead
    absence = 0.0  # seconds to stay away, at least, once the link is closed
    present = True  # logged in and in the world
    alive = True
    over = ""  # why the game has ended, once it has
    my_turn = True  # there is something to decide
    waits = False  # the server does not tick until the hero has moved
    partnered = False  # one person plays with the hero: all that they say is answered, and each move is explained
    echoes_speech = False  # the hero's own words are sure to come back as an event
    lingers = 0.0  # seconds for which the hero stays to hear more, where words carry only a few steps
    patience = math.inf  # seconds that a move waits for the model, at most, before the autopilot makes it
    question: UserQuestion | None = None  # which the login waits to have answered
    tick = 0
    ticks_missed = 0

    def __init__(self) -> None:
        self.outbox: list[str] = []  # commands outside any skill, such as a login or speech
        self.adviser = Adviser()
        self._next_turn = 0.0

    @abstractmethod
    def link(self) -> Link: ...

    def connected(self, now: float) -> None:  # noqa: B027
        """The link has opened, for the first time or again."""

    @abstractmethod
    def read(self, line: str, now: float) -> Sequence[Event]:
        """Take in one line. Raise Garbled to skip it, ConnectionError to dial again, Problem to end the run."""

    def poll(self, now: float) -> Sequence[Event]:
        """What follows from time passing. Called on every step, after the lines; it may raise as `read` does."""
        return ()

    def answer(self, text: str) -> None:  # noqa: B027
        """The user's answer to the `question`."""

    def due_commands(self, now: float) -> list[str]:
        """The commands of the outbox that may go now."""
        due, self.outbox = self.outbox, []
        return due

    def farewell(self) -> list[str]:
        """Commands to send before the link is closed for good."""
        return []

    def ready(self, now: float) -> bool:
        """Whether the hero may take a turn."""
        return not 0 < self._next_turn - now <= self.pace + 1  # a clock that is set back must not stall the hero

    def acted(self, command: str | None, now: float) -> None:
        """The hero has taken its turn, with this command or with none."""
        self._next_turn = now + self.pace
        self.tick += 1

    def time(self, now: float) -> float:
        """The world's time in seconds, by which memories age."""
        return now

    def say(self, text: str) -> None:
        self.outbox.append(f"say {text}")

    def reply(self, text: str, to: str, channel: str) -> None:
        """Answer somebody on the `channel` that came in the data of their speech."""
        self.say(text)

    def same_name(self, one: str, other: str) -> bool:
        """Whether the server takes these for one player."""
        return one == other


class Display(ABC):
    """The situation, for prompts and for the page."""

    @abstractmethod
    def observe(self) -> Observation: ...

    def in_coins(self, amount: int) -> str:
        """A price of the journal's, as a player would say it."""
        return str(amount)

    def parsed(self, line: str) -> str:
        """How the line that was just read was understood, for `doctor`."""
        return ""

    def findings(self) -> list[str]:
        """What has been learned of the server, and what is still unread, for `doctor`."""
        return []

    def view(self) -> Mapping[str, Any]:
        """JSON for the page, whose `kind` picks the drawing. Parts are shared with later views: never change one."""
        return {"kind": "text"}


class Proposals(Display):
    """What the hero might do next. Asking changes nothing."""

    aim = ""  # set through `pursue`
    stuck = ""  # why nothing can be done, while that is so. No model is asked meanwhile
    decided_by = "autopilot"  # who would answer an offer just now; or model, or none. Set before each turn

    @abstractmethod
    def options(self) -> list[Option]:
        """All that is worth listing now, withheld ones too."""

    def steps(self) -> Iterable[Option]:
        """The options that serve the aim, best first. Withheld ones may be left out."""
        return best_first(option for option in self.options() if option.serves)

    def reflexes(self) -> list[Option]:
        """What survival calls for this very turn, the most pressing first."""
        return []

    def presses(self) -> list[Option]:
        """Single key presses, for direct control."""
        return self.options()

    def aims(self) -> list[Aim]:
        """With none, the model is asked for every deed."""
        return []

    def pursue(self, aim: str) -> None:
        self.aim = aim

    def achieved(self) -> bool:
        return False

    def price_of(self, option: Option) -> int:
        """The most money that it would take, in the smallest coin."""
        return option.price

    def holdings(self) -> Mapping[str, int]:
        """The goods carried, and other counts by which a deed is seen to have changed something."""
        return self.observe().inventory

    def scene(self) -> Scene:
        """Commands are judged by what they change of this. It is asked for on every turn."""
        seen = self.observe()
        levels = tuple(level for level, _ in seen.vitals.values())
        return Scene(seen.situation, dict(self.holdings()), (seen.sees, seen.knows), vitals=levels)

    def works_by_chance(self, deed: Option) -> bool:
        """Whether what a command amounts to may rightly do nothing many times running."""
        return bool(deed.effect and deed.effect.harms)


class Vocabulary(Proposals):
    """What an order can say. With no `registry`, it can name what is on the menu."""

    registry: Sequence[Verb] = ()
    state: Any = None  # what the registry's functions are given
    standing_rules: tuple[StandingRule, ...] = ()  # set through `set_rules`
    planned: Sequence[Intent] = ()  # what the orders and the model's plan have yet to do. Set before each turn
    for_stranger: bool = False  # the step that it is `working_on` is a stranger's errand

    def verb(self, name: str) -> Verb | None:
        return next((verb for verb in self.registry if verb.name == name), None)

    def level(self, verb: Verb, intent: Intent) -> int | None:
        """A number that rises by one for each unit of the intent that is done."""
        return verb.counter(self.state, intent) if verb.counter else None

    def verbs(self) -> list[Verb]:
        if self.registry:
            return list(self.registry)
        options = self.options()
        usage = {option.intent.verb: option.label for option in options}
        bare = {option.intent.verb for option in options if not option.intent.noun}
        return [Verb(name, name, frozenset({"item"}), bare=name in bare, usage=usage[name]) for name in usage]

    def nouns(self) -> list[Noun]:
        names = dict.fromkeys(option.intent.noun for option in self.options())
        return [Noun(name, frozenset({"item"})) for name in names if name]

    def option(self, intent: Intent) -> Option:
        """How to carry out an intent now, or why it cannot be."""
        if (verb := self.verb(intent.verb)) and verb.option:
            return verb.option(self.state, intent)
        for option in self.options():
            if (option.intent.verb, option.intent.noun) == (intent.verb, intent.noun):
                return option.but(intent=intent)
        return impossible(intent, "there is no way to do that here")

    def command(self, line: str) -> Option:
        """A raw command as the deed that it amounts to. Standing rules judge every command by this."""
        return key(line)

    def set_rules(self, rules: tuple[StandingRule, ...]) -> None:
        self.standing_rules = rules

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        """For conditions: the level and the most of a vital, or how many of a noun are `carried` or `seen`."""
        if name == "carried":
            return self.holdings().get(noun, 0), 0
        if name == "seen":
            return any(it.name == noun and it.at_hand for it in self.nouns()), 0
        return self.observe().vitals.get(name)

    def believe(self, sentence: str) -> bool:
        """Take a rule of the world on a model's word. Tells whether the sentence states one."""
        return False

    def way_back(self) -> Intent | None:
        """The step that would bring the hero back to where it now stands."""
        return None

    def is_essential(self, item: str, count: int) -> bool:
        """Whether parting with so many would take gear that is in use, or the last tool of its kind."""
        return False

    def spare(self, item: str, plan: Sequence[Intent]) -> int:
        """How many a stranger may have for the asking, given the steps that the hero has yet to take."""
        return 0

    def working_on(self, intent: Intent | None) -> None:
        """Told before each turn: the step that somebody has spelled out, or None for one off the menu."""


def key(command: str, score: float = 0) -> Option:
    """One command as an option."""
    verb, _, noun = command.partition(" ")
    return Option(command.replace(" ", "_"), command, Intent(verb, noun), lambda: attempt(command), score=score)
