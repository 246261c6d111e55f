"""The four memories, and the SQLite file that keeps them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from agent.core.public import fields
from agent.core.state import Json
from agent.memory.actions import Actions
from agent.memory.agenda import Agenda
from agent.memory.cells import Cells
from agent.memory.events import Events
from agent.memory.feed import KeptFeed
from agent.memory.friends import Friends
from agent.memory.journal import Journal
from agent.memory.ledger import Ledger
from agent.memory.reports import Reports
from agent.memory.scarcity import Scarcity
from agent.memory.store import Store

SHOWN = 12
# The fields that the API shows.
RUMOUR = ("who", "text", "when", "at", "facing", "subject", "heading", "distance")
HAPPENING = ("kind", "text", "who", "when")
REGARD = ("helped", "cheated", "last")
TRIAL = ("label", "outcome", "changed", "when", "stalls", "banned_until")
LACK = ("reason", "until", "expires", "evidence", "goods")


@dataclass(frozen=True)
class Rows:
    """Of one ledger, for the other members of a party."""

    ledger: str
    rows: Mapping[str, Any]  # None marks a dropped row
    is_news: bool  # else they only fill gaps


class Memory:
    """All that one character remembers of one world. Without a store it lasts as long as the run."""

    def __init__(self, store: Store | None = None) -> None:
        self.cells = Cells()
        self.events = Events()
        self.actions = Actions()
        self.scarcity = Scarcity()
        self.friends = Friends()
        self.journal = Journal()
        self.reports = Reports()
        self.feed = KeptFeed()
        self.notes = Ledger(str, 100)  # whatever a game wants kept
        self.agenda = Ledger(Agenda, 1)
        self.counters = Ledger(int, 500)  # deeds that leave no trace in the pack, such as walls built
        self.world = ""
        self._store = store
        # The names are part of the stored format.
        self._ledgers: dict[str, Ledger[Any]] = {
            "places": self.cells.places,
            "rumours": self.cells.rumours,
            "ground": self.cells.ground,
            "seen": self.cells.seen,
            "events": self.events.recent,
            "speech": self.events.speech,
            "totals": self.events.totals,
            "regard": self.events.regard,
            "people": self.events.people,
            "bonds": self.friends.bonds,
            "company": self.friends.ordered,
            "names": self.cells.names,
            "dug": self.cells.dug,
            "own": self.cells.own,
            "trials": self.actions.trials,
            "lacks": self.scarcity.lacks,
            "journal": self.journal.entries,
            "wares": self.journal.wares,
            "reports": self.reports.written,
            "deeds": self.reports.deeds,
            "feed": self.feed.lines,
            "notes": self.notes,
            "agenda": self.agenda,
            "counters": self.counters,
        }

    def add_ledger(self, name: str, shape: Any, limit: int, keys: str = ".*") -> Ledger[Any]:
        """A game's own table, stored with the rest. Add it before `enter`. `keys` is a pattern that all must fit."""
        return self._ledgers.setdefault(name, Ledger(shape, limit, keys))

    def enter(self, world: str, lasting: Sequence[str] = ()) -> None:
        """Put away what is known of the last world, and take out what is known of this one.

        A new world begins with the `lasting` ledgers of its server's last.
        """
        if world == self.world:
            return
        self.save()
        self.world = world
        for ledger in self._ledgers.values():
            ledger.load({})
        if self._store:
            self._store.load(world, self._ledgers)
            self._inherit(self._store, {name: self._ledgers[name] for name in lasting})

    def _inherit(self, store: Store, ledgers: Mapping[str, Ledger[Any]]) -> None:
        if ledgers and not any(ledgers.values()) and (last := store.last_world_with(next(iter(ledgers)))):
            store.load(last, ledgers)
            for ledger in ledgers.values():
                for key, row in list(ledger.items()):
                    ledger.put(key, row)  # so that it is saved for this world too

    def save(self) -> None:
        """Hand the changes to the storage writer. It touches no disk."""
        for name, ledger in self._ledgers.items():
            if (changes := ledger.changes()) and self._store and self.world:
                self._store.queue(self.world, name, ledger.shape, changes)

    def rows(self, shared: Mapping[str, str], in_full: bool) -> Iterator[Rows]:
        """`shared` has the ledgers to tell of, each with a pattern for its keys."""
        for name, keys in shared.items():
            ledger = self._ledgers[name]
            for is_news, rows in (True, ledger.news()), (False, ledger if in_full else {}):
                if told := {key: row for key, row in rows.items() if re.fullmatch(keys, key, re.DOTALL)}:
                    yield Rows(name, told, is_news)

    @contextmanager
    def hearsay(self) -> Iterator[None]:
        """What is written meanwhile has come from the party, and so is not told back to it."""
        with ExitStack() as stack:
            for ledger in self._ledgers.values():
                stack.enter_context(ledger.hearsay())
            yield

    def adopt(self, told: Rows) -> None:
        ledger = self._ledgers.get(told.ledger)
        for key, row in told.rows.items():
            if ledger is not None and (told.is_news or key not in ledger):
                ledger.adopt(key, row)

    def digest(self, now: float) -> Json:
        """The latest of each memory, oldest first, for prompts and for the page."""
        cells, events = self.cells, self.events
        return {
            "places": [
                {"name": place.name, "when": place.when, "things": [thing.name or thing.kind for thing in place.things]}
                for place in cells.places.latest(SHOWN)
            ],
            "rumours": [fields(rumour, *RUMOUR) for rumour in cells.rumours.latest(SHOWN)],
            "events": [fields(happening, *HAPPENING) for happening in events.recent.latest(SHOWN)],
            "speech": [fields(happening, *HAPPENING) for happening in events.speech.latest(SHOWN)],
            "summary": events.summary(),
            "regard": [{"who": who, **fields(events.regard[who], *REGARD)} for who in list(events.regard)[-SHOWN:]],
            "actions": [fields(trial, *TRIAL) for trial in self.actions.trials.latest(SHOWN)],
            "scarcity": [fields(lack, *LACK) for lack in self.scarcity.lacks.latest(SHOWN) if now < lack.expires],
        }
