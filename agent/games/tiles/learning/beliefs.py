"""What the hero believes of a world's rules: a first guess, overlaid with what it has found out there."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from agent.core.rulebook import Creature, Item, Recipe, Row, Rulebook, Structure, Terrain
from agent.memory import Memory
from agent.memory.ledger import Ledger

ASSUMED, HEARD, REFUSED, SEEN = "assumed", "heard", "refused", "seen"
WEIGHT = {ASSUMED: 0, HEARD: 1, REFUSED: 2, SEEN: 2}  # a belief gives way only to as much weight, or more
EXISTS = "exists"  # a field of every row, beside those of the rulebook
NAMES = "names"  # a table of our own: what this world calls a thing of the first guess
CARRIED = "carried"  # another: the fewest tools with which each ground has been worked
NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
MOST_BELIEFS = 2000
LEDGERS = ("beliefs", "experiments", "samples")
# What is taken for granted of a thing on first hearing of it.
NEW_ROWS: dict[str, Row] = {
    "terrain": Terrain(glyph="?", work=4),
    "items": Item(value=5),
    "structures": Structure(),
    "recipes": Recipe(needs={}),
    "creatures": Creature(health=1),
}
# By table, the fields on which plans rest.
TELLING = {
    "recipes": ("needs", "at", "mould", "makes"),
    "terrain": ("gives", "tools", "walk", "deadly", "also", "restores", "hurts"),
    "items": ("food",),
    "creatures": ("hostile", "drops", "trades", "restores", "shoots"),
}


@dataclass(frozen=True)
class Belief:
    value: Any
    evidence: str
    source: str  # how the hero knows, in words


@dataclass(frozen=True)
class Sample:
    """What has come of striking a kind of ground or creature."""

    worked: int = 0  # blows that did something
    blows: int = 0  # those, and the ones before them that did not
    yields: Mapping[str, int] = dataclasses.field(default_factory=dict)
    in_vain: tuple[str, ...] | None = None  # all that was carried when blows did nothing
    tasted: tuple[str, ...] = ()  # the vitals that had room to show a gain


def ledgers(memory: Memory) -> tuple[Ledger[Belief], Ledger[str], Ledger[Sample]]:
    """The beliefs, by "table.name.field"; the experiments made, each with its circumstances; and the samples."""
    beliefs = memory.add_ledger("beliefs", Belief, MOST_BELIEFS, keys=r"[^.]+\.[^.]+\.[^.]+")
    return beliefs, memory.add_ledger("experiments", str, 500), memory.add_ledger("samples", Sample, 200)


class Beliefs:
    def __init__(self, guess: Rulebook, memory: Memory) -> None:
        self.guess = self.book = guess
        self.held, self.tried, self.samples = ledgers(memory)
        for table, name, field, belief in list(self._entries()):
            if not _fits(table, {field: belief.value}):  # a damaged row
                self.held.drop(f"{table}.{name}.{field}")
        self.revision = 0  # of the book
        self.differences = 0  # rows in which it is not the first guess
        # Once it is doubted, the first guess is no longer taken on trust.
        self.doubted = bool(self.tried) or not guess.obtainable.issuperset(guess.summit)
        self.fixed = False  # nothing more is to be learnt
        self._drawn = -1
        self._unclosed: object = None  # all from which `_close` last made a book
        self._rows: dict[tuple[str, str], tuple[object, Row]] = {}  # each with what it was made from
        self.revise()

    def get(self, table: str, name: str, field: str) -> Belief | None:
        return self.held.get(f"{table}.{name}.{field}")

    def proven(self, table: str, name: str, field: str) -> bool:
        """Whether the server itself has shown it."""
        belief = self.get(table, name, field)
        return bool(belief and belief.evidence in (REFUSED, SEEN))

    def denied(self, table: str, name: str) -> bool:
        belief = self.get(table, name, EXISTS)
        return bool(belief and not belief.value)

    def hold(self, table: str, name: str, evidence: str, source: str, **fields: Any) -> None:
        """What no rulebook could say, such as a name with a space in it, is passed over."""
        if self.fixed or not NAME.fullmatch(name):
            return
        news = {}
        for field, value in fields.items():
            old = self.get(table, name, field)
            outweighed = old and WEIGHT[old.evidence] > WEIGHT[evidence]
            no_news = old and old.value == value and old.evidence in (evidence, SEEN)
            if not (outweighed or no_news):
                news[field] = value
        if news and _fits(table, fields):
            for field, value in news.items():
                self.held.put(f"{table}.{name}.{field}", Belief(value, evidence, source))

    def sources(self) -> dict[str, str]:
        """The ground to go to for each raw material: one that is proven to give it, if there is one."""
        found: dict[str, str] = {}
        for name, ground in self.book.terrain.items():
            if ground.gives and not self.proven("terrain", found.get(ground.gives, ""), "gives"):
                found[ground.gives] = name
        return found

    @property
    def renamed(self) -> dict[str, str]:
        return {name: belief.value for table, name, _, belief in self._entries() if table == NAMES and belief.value}

    def _entries(self) -> Iterator[tuple[str, str, str, Belief]]:
        for key, belief in self.held.items():
            table, name, field = key.split(".")
            yield table, name, field, belief

    def revise(self) -> bool:
        """Bring the book up to date. Tells whether it now says anything else."""
        if self._drawn == self.held.version or not (self.held or self.revision):
            return False
        self._drawn = self.held.version
        tables = self._tables()
        denials = [key for key, belief in self.held.items() if not belief.value and key.endswith(EXISTS)]
        if self._unclosed == (tables, denials):  # most beliefs only bear out the first guess
            return False
        self._unclosed = {table: dict(rows) for table, rows in tables.items()}, denials
        self._close(tables)
        if all(rows == getattr(self.book, table) for table, rows in tables.items()):
            return False
        renamed, known = self.renamed, tables["items"].keys() | tables["structures"].keys()
        summit = tuple(name for old in self.guess.summit if (name := renamed.get(old, old)) in known)
        # Not validated: beliefs that are partly wrong may well go round in a circle.
        self.book = Rulebook.model_construct(
            version=1, summit=summit, hero=self.guess.hero, milestones=self.guess.milestones, **tables
        )
        self.revision += 1
        self.differences = len([name for table in TELLING for name in self._names(table) if self.differs(table, name)])
        self.doubted |= self.differences > 0
        return True

    def _names(self, table: str) -> set[str]:
        return {*getattr(self.guess, table), *(getattr(self.book, table) if table != "items" else ())}

    def differs(self, table: str, name: str) -> bool:
        """From the first guess, in anything that matters to a plan."""
        rows = [getattr(book, table).get(name) for book in (self.book, self.guess)]
        return None in rows or any(getattr(rows[0], it) != getattr(rows[1], it) for it in TELLING[table])

    def _tables(self) -> dict[str, Any]:
        renamed = self.renamed
        tables: dict[str, Any] = {table: _renaming(getattr(self.guess, table), renamed) for table in NEW_ROWS}
        changes: dict[tuple[str, str], dict[str, Any]] = {}
        for table, name, field, belief in self._entries():
            if table in tables:
                changes.setdefault((table, name), {})[field] = belief.value
        for (table, name), fields in changes.items():
            if fields.pop(EXISTS, True):
                tables[table][name] = self._row(table, name, tables[table].get(name, NEW_ROWS[table]), fields)
            else:
                tables[table].pop(name, None)
        return tables

    def _row(self, table: str, name: str, guessed: Row, fields: dict[str, Any]) -> Row:
        """Checking a row is slow, and one new belief leaves all the others as they were."""
        if (table, name) not in self._rows or self._rows[table, name][0] != (guessed, fields):
            self._rows[table, name] = (guessed, fields), _edited(guessed, fields)
        return self._rows[table, name][1]

    def _close(self, tables: dict[str, Any]) -> None:
        """Give a row to all that another row names."""
        items, structures, recipes = tables["items"], tables["structures"], tables["recipes"]
        for name, recipe in list(recipes.items()):
            at = [kind for kind in recipe.at if not self.denied("structures", kind)]
            structures |= {kind: NEW_ROWS["structures"] for kind in at if kind not in structures}
            at.sort(key=lambda kind: not structures[kind].container)
            if tuple(at) != recipe.at:
                recipes[name] = _edited(recipe, {"at": at})
            if self.denied("structures", name) and name not in items:
                del recipes[name]
        goods = [
            *(name for name in recipes if name not in structures),
            *(item for recipe in recipes.values() for item in (*recipe.needs, recipe.mould)),
            *(item for ground in tables["terrain"].values() for item in (*ground.yields, *ground.tools)),
            *(item for creature in tables["creatures"].values() for item in creature.drops),
        ]
        items |= {name: NEW_ROWS["items"] for name in goods if name and name not in items}


def _edited(row: Row, fields: Mapping[str, Any]) -> Row:
    return row.model_validate({**dict(row), **fields}) if fields else row


def _fits(table: str, fields: Mapping[str, Any]) -> bool:
    if table == NAMES:
        return all(value is None or isinstance(value, str) for value in fields.values())
    if table == CARRIED:
        return all(isinstance(value, list) for value in fields.values())
    try:
        if table in NEW_ROWS:
            _edited(NEW_ROWS[table], {field: value for field, value in fields.items() if field != EXISTS})
    except ValidationError:
        return False
    return True


def _renaming(rows: Mapping[str, Row], names: Mapping[str, str]) -> dict[str, Row]:
    def swapped(value: Any) -> Any:
        if isinstance(value, dict):
            return {names.get(key, key): count for key, count in value.items()}
        return tuple(map(swapped, value)) if isinstance(value, tuple) else names.get(value, value)

    def rewritten(row: Row) -> Row:
        naming = ("gives", "tools", "needs", "at", "mould", "drops", "bridge")
        return _edited(row, {field: swapped(value) for field, value in row if field in naming})

    if not names:
        return dict(rows)
    return {name if isinstance(row, Terrain) else names.get(name, name): rewritten(row) for name, row in rows.items()}
