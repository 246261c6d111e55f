"""The party behind the Game interface. Its wire is its members' cards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent.core.game import Aim, Game, Link, Observation
from agent.core.messages import Say
from agent.core.option import Option
from agent.core.skill import DONE, Event, Skill, linger
from agent.core.state import State
from agent.core.text import spoken
from agent.language.assigning import MEMBER
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.verbs import Verb
from agent.memory import Memory, Rows
from agent.party.grapevine import Grapevine
from agent.party.link import PartyLink
from agent.party.notices import Card, Gauge, Party, Retold

ROAM = "play_on"
ROAMING = "leave it to the autopilot"
SPELL = 30.0  # seconds
MOST_WATCHED = 50
RETOLD = {"death": True, "found": True, "cheated": True, "helped": True, "milestone": False, "link": False}  # as news?


class PartyGame(Game):
    present = False

    def __init__(self, party: Party, memory: Memory) -> None:
        super().__init__()
        self.name = party.game
        self.members = tuple(party.seats)
        self.cards: Mapping[str, Card] = {}
        self.watched: dict[Gauge, None] = {}
        self._party = party
        self._memory = memory
        self._grapevine = Grapevine(party, "")
        self._cursors: Counter[str] = Counter()
        self._time = self._began = 0.0

    def link(self) -> Link:
        return PartyLink(self._party)

    def read(self, line: str, now: float) -> Sequence[Event]:
        return ()

    def poll(self, now: float) -> Sequence[Event]:
        self.cards = self._party.cards()
        has_come = self._memory.world or len(self.cards) == len(self.members) or self._has_waited(now)
        self.present = bool(self.cards and has_come)
        if not self.present:
            return ()
        first = self._first
        self._memory.enter(first.world)
        self.registry = first.lexicon.verbs
        self.tick = max(card.tick for card in self.cards.values())
        self._time = max(card.time for card in self.cards.values())
        for name, card, finding in self._grapevine.news(first.world):
            if isinstance(finding, Retold):
                self._memory.adopt(finding.rows)
            elif isinstance(finding, Rows) and self._has_same_terms(name, card):
                self._memory.adopt(finding)
        return list(self._retold())

    def _has_same_terms(self, name: str, card: Card) -> bool:
        return name == self._party.first or not card.has_own_terms

    def connected(self, now: float) -> None:
        self._began = now

    def _has_waited(self, now: float) -> bool:
        """A plan is made for all, unless one is long in coming."""
        return abs(now - self._began) > SPELL

    @property
    def _first(self) -> Card:
        return next(iter(self.cards.values()))

    @property
    def makings(self) -> Mapping[str, frozenset[str]]:
        return self._first.lexicon.makings

    def _retold(self) -> Iterator[Event]:
        for name, seat in self._party.seats.items():
            for number, entry in seat.board.feed.since(self._cursors[name]):
                self._cursors[name], kind = number, entry["kind"]
                if kind == "answer":
                    yield Event(kind, entry["text"], name, data=entry["data"])
                elif kind in RETOLD:
                    text = f"Milestone: {spoken(entry['text'])}" if kind == "milestone" else entry["text"]
                    yield Event("member", f"{name}: {text}", name, RETOLD[kind])

    def ready(self, now: float) -> bool:
        return True

    def acted(self, command: str | None, now: float) -> None:
        """The party's ticks are its members'."""

    def time(self, now: float) -> float:
        return self._time

    def say(self, text: str) -> None:
        self._party.seats[self._first.being.name].board.post(Say(text))

    # What it may do

    def options(self) -> list[Option]:
        return [Option(ROAM, ROAMING, Intent(ROAM), self._roam, "whenever there is no order or plan", restful=True)]

    def _roam(self) -> Skill:
        began = self._time
        while abs(self._time - began) < SPELL:
            yield None
        return DONE

    def aims(self) -> list[Aim]:
        return [Aim(ROAM, ROAMING)]

    def nouns(self) -> list[Noun]:
        nouns: dict[str, Noun] = {}
        for noun in (noun for card in self.cards.values() for noun in card.lexicon.nouns):
            known = nouns.setdefault(noun.name, noun)
            if known != noun:
                nouns[noun.name] = replace(known, sorts=known.sorts | noun.sorts, at_hand=known.at_hand or noun.at_hand)
        nouns |= {name: Noun(name, frozenset({"person", MEMBER}), at_hand=True) for name in self.members}
        return list(nouns.values())

    def option(self, intent: Intent) -> Option:
        """Only the member that is given a deed can tell whether it can be done."""
        if intent.verb == ROAM:
            return self.options()[0]
        return Option(intent.verb, intent.order, intent, lambda: linger(0))

    def level(self, verb: Verb, intent: Intent) -> int | None:
        return None

    def way_back(self) -> Intent | None:
        places = [card.being.place for name, card in self.cards.items() if self._has_same_terms(name, card)]
        return Intent("go", place=places[0]) if places else None

    def holdings(self) -> Mapping[str, int]:
        return sum((Counter(card.pack) for card in self.cards.values()), Counter())

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        """Goods and money are summed. Of the rest, the worst counts: the party is hurt when one of it is."""
        if name == "carried":
            return self.holdings().get(noun, 0), 0
        if noun and len(self.watched) < MOST_WATCHED:
            self.watched[name, noun] = None
        readings = [card.gauges[name, noun] for card in self.cards.values() if (name, noun) in card.gauges]
        if not readings:
            return (0, 0) if name == "seen" else None
        if name == "money":
            return sum(level for level, _ in readings), 0
        worst = max if name in ("pack", "seen", "night") else min
        return worst(readings, key=lambda reading: reading[0] / (reading[1] or 1))

    # Showing

    def _looks(self) -> list[State]:
        return [self._party.seats[name].look() for name in self.cards]

    def observe(self) -> Observation:
        first, *_ = states = self._looks()
        away = [f"{name} is out of the world." for name in self.members if name not in self.cards]
        lines = [f"Directions are from where {first.name} stands.", *map(_in_words, states), *away]
        seen = replace(first.observation, vitals={}, needs=(), tree=None, image="", sheet={})
        return replace(seen, situation="\n".join(lines), inventory=self.holdings(), party=self.members)

    def view(self) -> Mapping[str, Any]:
        return self._party.seats[self._first.being.name].look().view


def _in_words(state: State) -> str:
    seen = state.observation
    vitals = ", ".join(f"{name} {level}/{most}" for name, (level, most) in seen.vitals.items())
    goods = ", ".join(f"{count} {spoken(item)}" for item, count in seen.inventory.items()) or "nothing"
    return f"{state.name} ({vitals}; carries {goods}): {seen.situation}"
