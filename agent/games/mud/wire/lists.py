"""Gathers the lists of what is carried and what is worn, row by row."""

import re
from collections.abc import Callable

from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.profile import Hearing
from agent.games.mud.wire.listing import FLAGS, TWINS
from agent.games.mud.wire.watch import Watch
from agent.games.mud.words import BONUS, group, split_list, ungrouped
from agent.games.mud.world.state import MudState

MOST_GOODS = 200
BRACKETED = re.compile(r"^\[([^\]]+)\]$")  # the whole name, and no flag
AURA = re.compile(r" ?\.\.\.? ?It .*")  # "a jar ..It has a soft glowing aura!"


class Lists:
    def __init__(self, state: MudState, watch: Watch, tell: Callable[..., None]) -> None:
        self._state = state
        self._watch = watch
        self._tell = tell
        self.kind = ""  # carried or worn, while its rows are coming
        self._rows: list[tuple[str, str]] = []  # each name with its slot
        self._is_paged = False  # a pager has broken into the list, which goes on after it

    @property
    def _hear(self) -> Hearing:
        return self._state.profile.hear

    def begin(self, kind: str, names: str = "") -> None:
        """`names`: those that the heading's own line lists."""
        self.finish()
        self.kind = kind
        for name in split_list(names.strip()):
            self._rows += [(one_line(one, 80), "") for one in ungrouped(name) if one.lower() != "nothing"]
        if self._rows:
            self.finish()

    def note_pager(self) -> None:
        self._is_paged = True

    def read_row(self, line: str) -> str:
        """Tells the line's kind, if it is a row."""
        if not self.kind or (self._is_paged and not line):
            return ""
        self._is_paged = False
        found = (self._hear.worn_row if self.kind == "worn" else self._hear.carried_row).search(line)
        name = AURA.sub("", FLAGS.sub("", BRACKETED.sub(r"\1", group(found, "name")))) if found else ""
        # A sentence is the world going on, not one more item.
        if not (found and name) or name.endswith((".", "!")) or len(self._rows) > MOST_GOODS:
            self.finish()
            return ""
        twins, slot = TWINS.search(line), found.groupdict().get("slot") or ""
        count = min(MOST_GOODS, int(twins[1] or twins[2])) if twins else 1
        name = one_line(re.split(r" [(\[]", BONUS.sub(r" \1", name))[0], 80)
        self._rows += [(one, one_line(slot, 30)) for one in ungrouped(name)] * count
        return f"{self.kind}_row"

    def read_unheaded(self, lines: list[str]) -> None:
        """An inventory in which what is in use is marked: "Knife (wielded)." """
        rows = [found for line in lines[:MOST_GOODS] if (found := self._hear.item_row.search(line))]
        if rows or not any(lines):
            named = [(one_line(found["name"], 80), found.groupdict().get("slot") or "") for found in rows]
            self._tell(*self._carry([name for name, slot in named if not slot]))
            self._tell(*self._state.wear([(name, slot) for name, slot in named if slot]))

    def finish(self) -> None:
        if self.kind == "carried" and not self._state.pack.is_reported:
            self._tell(*self._carry([name for name, _ in self._rows]))
        elif self.kind == "worn" and not self._state.pack.is_reported:
            self._tell(*self._state.wear(self._rows))
        self.kind, self._rows, self._is_paged = "", [], False

    def _carry(self, names: list[str]) -> list[Event]:
        """Only the score tells how full the pack is."""
        state = self._state
        if names != state.pack.carried and state.body.load():
            self._watch.check(state.profile.commands.vitals)
        return state.carry(names)
