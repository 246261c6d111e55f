"""Asking the names of things at a distance, and which of those in sight are players."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from agent.core.relations import Cell, shifted
from agent.games.crossfire.naming import slug
from agent.games.crossfire.wire.frames import Text
from agent.games.crossfire.wire.screen import LIVING, LOOSE, SIGHT
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.creatures import HOSTILE_NATURES, Creature
from agent.games.crossfire.world.figures import figures_in
from agent.games.crossfire.world.names import bare, is_alike, is_odd
from agent.games.crossfire.world.pictures import noun_for
from agent.games.crossfire.world.state import CrossfireState

LISTED, WHO = (10, 14), (10, 1)  # kinds of text
NOT_IN_A_NAME = re.compile(r"[^\w '-]")
PLAYING = re.compile(r"(?P<name>[\w-]+) (?:.*<(?P<map>/[^<>]*)>)?")  # a line of `who`
ROSTER_TICKS = 10  # between two askings of `who`
SCENERY_TICKS = 4  # between two searches for scenery that has no name
SCENERY_TRIES = 3  # for one picture, in one area
MOST_SHUFFLED = 5
MOST_LISTED = 40  # things of one cell
RETRIES, RETRY_TICKS = 3, 4  # of a question, from no nearer than before
Sight = tuple[Cell, object]  # with whoever or whatever is there


class Asking(NamedTuple):
    origin: Cell
    tick: int
    times: int


def paired(pictures: Sequence[str], names: Sequence[str]) -> list[str]:
    """The name of each picture, or "". Both are from the floor up, though the server orders a pile in two ways."""
    if len(pictures) != len(names):  # some are hidden, or part of a big picture
        return [next((name for name in names if is_alike(picture, name)), "") for picture in pictures]
    orders = permutations(names) if len(names) <= MOST_SHUFFLED else [tuple(names)]
    return list(max(orders, key=lambda order: sum(map(is_alike, pictures, order))))


class Looks:
    """The server brings the screen up to date after each command, so an answer is about what that shows just then."""

    def __init__(self, state: CrossfireState) -> None:
        self._state = state
        self._heard: list[str] = []
        self._asked: dict[Sight, Asking] = {}  # the last
        self._tries: Counter[str] = Counter()
        self._examined: set[int] = set()  # tags
        self._may_be_player = False  # of somebody who has been named since `who` was asked
        self._asked_who = -ROSTER_TICKS

    def arrive(self) -> None:
        self._asked.clear()
        self._tries.clear()
        self._examined.clear()

    def questions(self, origin: Cell) -> Iterator[str]:
        """For a hero who will stand there. Each counts as asked once it is taken. Only lit cells are named."""
        state = self._state
        if self._may_be_player and state.tick - self._asked_who >= ROSTER_TICKS:
            self._may_be_player, self._asked_who = False, state.tick
            yield "who"
        for item in state.goods.unstudied:
            if item.tag not in self._examined:
                self._examined.add(item.tag)
                yield f"examine {item.tag}"
        for sight in self._nameless():
            cell = sight[0]
            last = self._asked.get(sight)
            if self._is_lit(cell) and 0 < apart(origin, cell) <= SIGHT and self._is_worth_asking(cell, origin, last):
                self._asked[sight] = Asking(origin, state.tick, last.times + 1 if last else 1)
                yield "lookat {} {}".format(*shifted(cell, origin, -1))

    def _is_worth_asking(self, cell: Cell, origin: Cell, last: Asking | None) -> bool:
        """By the time that the server answered, the hero may have walked out of sight of it."""
        if not last or 2 * apart(origin, cell) <= apart(last.origin, cell):
            return True
        return origin != last.origin and last.times <= RETRIES and self._state.tick - last.tick >= RETRY_TICKS

    def _is_lit(self, cell: Cell) -> bool:
        state = self._state
        return cell in state.screen.cells and cell not in state.screen.light and apart(cell, state.screen.at) <= SIGHT

    def _nameless(self) -> Iterator[Sight]:
        """What matters most comes first."""
        state, names = self._state, self._state.names
        strangers = [being for being in state.beings if not state.tracker.creatures[being.id].was_looked_at]
        is_familiar = {it.id: state.fight.is_hostile(it) and names.told(it.kind) for it in strangers}
        yield from ((being.at, being.id) for being in strangers if not is_familiar[being.id])
        unnamed = (exit for exit in state.area.exits.values() if exit.picture and not exit.name)
        exits = [(cell, ()) for exit in unnamed for cell in [it for it in exit.cells if self._is_lit(it)][:1]]
        shown = (
            (cell, state.survey.items_at(cell)) for cell in state.survey.noted["item"] if cell in state.screen.cells
        )
        piles = [(cell, tuple(pictures)) for cell, pictures in shown if not names.knows_pile(cell, pictures)]
        yield from sorted([*exits, *piles], key=lambda sight: apart(sight[0], state.at))
        yield from ((cell, "fixture") for cell in state.survey.noted["fixture"] if not names.fixture_at(cell))
        yield from ((being.at, being.id) for being in strangers)
        if state.tick % SCENERY_TICKS == 0:
            yield from self._nameless_scenery()

    def _nameless_scenery(self) -> Iterator[Sight]:
        state, screen = self._state, self._state.screen
        lit = ((cell, layers) for cell, layers in screen.cells.items() if cell not in screen.light)
        for face, cell in {face: cell for cell, layers in lit for face in layers[: LOOSE.stop] if face}.items():
            picture = noun_for(state.pictures.name(face))
            if not state.names.told(picture) and self._tries[picture] < SCENERY_TRIES:
                self._tries[picture] += 1
                yield cell, picture

    def hear(self, text: Text) -> None:
        if (text.kind, text.subkind) in (LISTED, WHO):
            self._heard = [*self._heard[-1000:], text.words]

    def discard(self) -> None:
        self._heard = []

    def conclude(self, question: str) -> None:
        """The state must show what the screen does."""
        heard, self._heard = self._heard, []
        if question == "who":
            self._note_players(heard[1:])  # after a heading
        elif question.startswith("examine"):
            if item := self._state.goods.items.get(int(question.split()[1])):
                self._state.goods.note_figures(item, figures_in(heard))
        elif heard:
            dx, dy = map(int, question.split()[1:])
            names = [line.removeprefix("- ").removesuffix(".") for line in reversed(heard[-MOST_LISTED:])]
            self._name(shifted(self._state.screen.at, (dx, dy)), names)

    def _note_players(self, lines: list[str]) -> None:
        """A townsman may have the name of a player who is elsewhere."""
        state = self._state
        for player in filter(None, map(PLAYING.match, lines)):
            is_here = not player["map"] or player["map"].startswith(state.area.path)
            if is_here and player["name"] in state.memory.events.people:
                state.names.note_player(player["name"])
        for creature in state.tracker.creatures.values():
            if creature.name in state.names.players:
                creature.spare()  # some classes look like monsters

    def _name(self, cell: Cell, names: list[str]) -> None:
        state = self._state
        if cell == state.screen.at or cell not in state.screen.cells:
            return
        shown = {layer: state.pictures.name(face) for layer, face in enumerate(state.screen.cells[cell]) if face}
        named = dict(zip(shown, paired(list(shown.values()), names), strict=True))
        creature = state.tracker.at(cell)
        for layer, name in named.items():
            is_creature = layer >= LIVING.start or (creature and creature.kind == noun_for(shown[layer]))
            if not is_creature:
                state.names.learn(shown[layer], name)
        by_picture = {noun_for(shown[layer]): name for layer, name in named.items()}
        on_top = "" if names[-1] in named.values() else names[-1]  # the floor is on top if the creature has left
        if creature and (name := by_picture.get(creature.kind) or on_top):
            self._name_creature(creature, name)
        exit = state.survey.exit_at(cell)
        if exit and exit.picture and not exit.name:
            name = by_picture.get(noun_for(exit.picture)) or names[:2][-1]  # what stands on the floor
            state.atlas.put_exit(state.area.id, replace(exit, name=bare(name)[:40]))
        if fixture := state.survey.noted["fixture"].get(cell):
            state.names.note_fixture(cell, by_picture.get(noun_for(fixture)) or names[:2][-1])
        if pictures := state.survey.items_at(cell):
            state.names.note_pile(cell, pictures, self._pile(shown, named, names, pictures))

    def _pile(self, shown: dict[int, str], named: dict[int, str], names: list[str], pictures: list[str]) -> list[str]:
        """A cell shows three items at most, but the server lists all."""
        loose = [layer for layer in range(LOOSE.start, LOOSE.stop) if shown.get(layer) in pictures]
        if len(loose) < LOOSE.stop - LOOSE.start:
            return [named[layer] or self._state.names.of(shown[layer]) for layer in loose]
        below, above = [layer for layer in shown if layer < LOOSE.start], [it for it in shown if it >= LOOSE.stop]
        return names[len(below) : len(names) - len(above)]

    def _name_creature(self, creature: Creature, name: str) -> None:
        """A common noun names its whole kind, and anything else somebody in particular."""
        state, name = self._state, NOT_IN_A_NAME.sub("", bare(name)[:48]).strip()
        nature = state.bestiary.nature(creature.kind)
        is_like_all = all(is_alike(creature.kind, word) for word in name.split())  # "Ogre Champion"
        if nature == "generator" or (nature in HOSTILE_NATURES and is_like_all and " " in name):
            name = name.lower()
        fits = nature in HOSTILE_NATURES or slug(name)[:3] in creature.kind
        is_common = name.islower() and fits and not is_odd(creature.kind, name)
        creature.identify("" if is_common else name)
        if is_common:
            state.names.learn(creature.kind, name)
        elif slug(name):
            state.journal.note_name(state.area.id, slug(name), creature.kind)
            self._may_be_player |= " " not in name and name not in state.names.players
