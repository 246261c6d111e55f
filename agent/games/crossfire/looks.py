"""Asking the names of things at a distance."""

from dataclasses import dataclass, replace

from agent.core.relations import Cell, shifted
from agent.games.crossfire.creatures import Creature
from agent.games.crossfire.frames import Text
from agent.games.crossfire.hero import slug
from agent.games.crossfire.screen import VIEW
from agent.games.crossfire.state import CrossfireState

LOOKED = 10, 14  # the kind of text


@dataclass
class Look:
    """It is sent after a command, so it counts from where that leaves the hero."""

    cell: Cell
    origin: Cell
    creature: Creature | None  # that stood there
    is_true: bool | None = None  # the hero did stand at the origin; None until the command is done
    name: str = ""


class Looks:
    def __init__(self, state: CrossfireState) -> None:
        self._state = state
        self._look: Look | None = None
        self._looked_from: dict[Cell, int] = {}  # steps; it is tried again from half as far

    def arrive(self) -> None:
        self._look = None
        self._looked_from.clear()

    def begin(self, origin: Cell) -> Cell | None:
        """The offset of something whose name is worth asking for. The server answers only for cells in full light."""
        state = self._state
        if self._look:
            return None
        exits = (exit.at for exit in state.area.exits.values() if exit.picture and not exit.name)
        kinds = (being.at for being in state.beings if not state.bestiary[being.kind].name)
        folk = (being.at for being in state.beings if not state.is_hostile(being) and not state.own_name(being))
        lit = (cell for cell in (*kinds, *exits, *folk) if state.map.in_sight(cell) and cell not in state.screen.light)
        nearer = (cell for cell in lit if 0 < 2 * state.steps(origin, cell) <= self._looked_from.get(cell, VIEW - 1))
        cell = next(nearer, None)
        if not cell:
            return None
        self._looked_from[cell] = state.steps(origin, cell)
        self._look = Look(cell, origin, state.tracker.at(cell))
        return shifted(cell, origin, -1)

    def hear(self, text: Text) -> None:
        if self._look and (text.kind, text.subkind) == LOOKED:
            self._look.name = self._look.name or text.words.strip("- .")

    def follow(self, is_answered: bool) -> None:
        """After each turn."""
        look = self._look
        if look and look.is_true is None:
            look.is_true = self._state.at == look.origin
        if look and is_answered:
            self._look = None
            if look.name and look.is_true:
                self._name(look)

    def _name(self, look: Look) -> None:
        state, name = self._state, look.name[:48]
        creature = state.tracker.at(look.cell)
        if creature is not look.creature:  # somebody has come or gone, so it is not clear whose name this is
            return
        if creature:
            creature.name, creature.spelling = slug(name), name
            if creature.name[:3] in creature.kind and name.islower():
                state.bestiary.change(creature.kind, name=name)
            elif creature.name:
                state.folk.put(f"{state.area.id}/{creature.name}", creature.kind)
        elif exit := state.survey.exit_at(look.cell):
            state.atlas.put_exit(state.area.id, replace(exit, name=name[:40]))
