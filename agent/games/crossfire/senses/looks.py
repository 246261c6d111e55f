"""Asking the names of things at a distance."""

import re
from dataclasses import dataclass, replace

from agent.core.relations import Cell, shifted
from agent.games.crossfire.naming import slug
from agent.games.crossfire.wire.frames import Text
from agent.games.crossfire.wire.screen import VIEW
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.creatures import HOSTILE_NATURES, Creature
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.snapshot import Thing

NOT_IN_A_NAME = re.compile(r"[^\w '-]")
Sight = tuple[Cell, int]  # with the id of whoever stands there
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
        self._looked_from: dict[Sight, int] = {}  # steps; it is tried again from half as far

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
        folk = (being.at for being in state.beings if not state.fight.is_hostile(being) and self._is_unknown(being))
        lit = (cell for cell in (*kinds, *exits, *folk) if state.map.in_sight(cell) and cell not in state.screen.light)
        cell = next((cell for cell in lit if self._is_worth_a_look(origin, cell)), None)
        if not cell:
            return None
        self._looked_from[self._sight(cell)] = state.steps(origin, cell)
        self._look = Look(cell, origin, state.tracker.at(cell))
        return shifted(cell, origin, -1)

    def _is_unknown(self, being: Thing) -> bool:
        return not self._state.tracker.creatures[being.id].was_looked_at

    def _sight(self, cell: Cell) -> Sight:
        creature = self._state.tracker.at(cell)
        return (cell, creature.id) if creature else (cell, 0)

    def _is_worth_a_look(self, origin: Cell, cell: Cell) -> bool:
        return 0 < 2 * apart(origin, cell) <= self._looked_from.get(self._sight(cell), VIEW - 1)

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
            self._name_creature(creature, NOT_IN_A_NAME.sub("", name).strip())
        elif exit := state.survey.exit_at(look.cell):
            state.atlas.put_exit(state.area.id, replace(exit, name=name[:40]))

    def _name_creature(self, creature: Creature, name: str) -> None:
        """A common noun names its whole kind, and anything else somebody in particular."""
        state = self._state
        is_monster = state.bestiary.nature(creature.kind) in HOSTILE_NATURES
        is_common = name.islower() and (is_monster or slug(name)[:3] in creature.kind)
        creature.identify("" if is_common else name)
        if is_common:
            state.bestiary.change(creature.kind, name=name)
        elif slug(name):
            state.journal.note_name(state.area.id, slug(name), creature.kind)
