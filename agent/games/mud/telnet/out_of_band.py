"""What GMCP and MSDP say of the hero, its fight and its room. Servers nest the same parts in many ways."""

import json
import re
from collections.abc import Iterator
from typing import Any

from agent.core.errors import Garbled
from agent.core.text import one_line
from agent.games.mud.telnet.room_reports import room_of
from agent.games.mud.telnet.text import TextReader
from agent.games.mud.wire.listing import FRIENDLY
from agent.games.mud.wire.reader import Reader
from agent.games.mud.words import plain
from agent.games.mud.world.map import Thing

GAUGES = {
    **dict.fromkeys(("hp", "health"), "health"),
    **dict.fromkeys(("mp", "sp", "mana"), "mana"),
    **dict.fromkeys(("mv", "move", "moves", "movement"), "moves"),
    **dict.fromkeys(("money", "gold", "gold_carry"), "gold"),
    **dict.fromkeys(("xp", "exp", "experience"), "experience"),
    "level": "level",
}
SHEETS = ("vitals", "maxstats", "status", "info", "base", "worth", "score")  # the parts of `Char` that hold gauges
KINDS = {
    **dict.fromkeys(("npcs", "mobs", "mobiles", "monsters", "creatures"), "creature"),
    **dict.fromkeys(("items", "objects"), "item"),
    "players": "person",
}
DEEPEST = 5
MOST_NAMED = 60
Path = tuple[str, ...]


class OutOfBand:
    def __init__(self, reader: Reader, text: TextReader) -> None:
        self._state = reader.state
        self._prose = reader.prose
        self._text = text
        self._msdp_room: dict[str, Any] = {}

    def read_gmcp(self, package: str, body: str) -> str:
        """Tells what was of use."""
        parts = _parts(tuple(package.lower().split(".")), _json(body))
        used = [use for path, data in parts if (use := self._read_part(path, data))]
        return f"{', '.join(dict.fromkeys(used))} by GMCP" if used else "GMCP, unused"

    def _read_part(self, path: Path, data: Any) -> str:
        if path == ("room", "info") and isinstance(data, dict):
            self._text.note_report(room_of(data))
            return "room"
        if path[0] == "room" and path[-1] in KINDS and isinstance(data, list):
            self._note_here(KINDS[path[-1]], data)
            return "contents"
        if path == ("char", "items", "list") and isinstance(data, dict):
            return self._read_items(data)
        if path[0] == "char" and len(path) > 1:
            return self._read_sheet(path, data)
        return ""

    def _read_sheet(self, path: Path, data: Any) -> str:
        state, prose = self._state, self._prose
        if path[-1] == "enemies" and isinstance(data, list):
            return self._read_enemies(data)
        if not isinstance(data, dict):
            return ""
        if len(path) == 2 and path[1] in SHEETS:
            stats = self._note_gauges(data)
            if "experience" in stats:
                state.body.note_progress_reports()
            if "health" in stats and not state.body.prompt_has_health:
                prose.blows.prompted()
            return "vitals"
        if path[-1] in ("backpack", "carried"):
            prose.tell(*state.carry(_names(data.get("items"))))
        elif path[-1] in ("worn", "equipment"):
            worn = [(name, one_line(slot, 30)) for slot, item in data.items() for name in _names([item])]
            prose.tell(*state.wear(worn[:MOST_NAMED]))
        else:
            return ""
        state.pack.note_reports()
        return "goods"

    def _note_here(self, kind: str, entries: list[Any]) -> None:
        things = [
            Thing(
                name, kind, is_friendly=isinstance(entry, dict) and bool(FRIENDLY.search(str(entry.get("adjectives"))))
            )
            for entry in entries[:MOST_NAMED]
            for name in _names([entry])
            if name.lower() != self._state.name.lower()
        ]
        self._text.reports.note_things(kind, things)

    def _read_items(self, data: dict[str, Any]) -> str:
        """One list for all that a room holds, in which `m` marks a creature and `d` a dead one."""
        if data.get("location") != "room" or not isinstance(data.get("items"), list):
            return ""
        entries = [entry for entry in data["items"] if isinstance(entry, dict)]
        living = [entry for entry in entries if set(str(entry.get("attrib"))) & {"m", "d"} == {"m"}]
        self._note_here("creature", living)
        self._note_here("item", [entry for entry in entries if entry not in living])
        return "contents"

    def _read_enemies(self, enemies: list[Any]) -> str:
        for enemy in (enemy for enemy in enemies if isinstance(enemy, dict) and enemy.get("engaged")):
            numbers = _numbers(enemy)
            self._note_foe("".join(_names([enemy])), numbers.get("hp", 0), numbers.get("hp_max", 0))
        return "fight"

    def read_msdp(self, body: str) -> None:
        """It sends only what has changed."""
        values = _json(body)
        if not isinstance(values, dict):
            return
        numbers = _numbers(values)
        self._note_gauges(values)
        foe = one_line(plain(str(values.get("OPPONENT_NAME", ""))), 60)
        self._note_foe(foe, numbers.get("opponent_health", 0), numbers.get("opponent_health_max", 0))
        if "MOVEMENT" in values:
            self._state.body.note_reports()
        whole = values["ROOM"] if isinstance(values.get("ROOM"), dict) else {}
        told = whole | {name.removeprefix("ROOM_"): value for name, value in values.items() if name.startswith("ROOM_")}
        self._msdp_room |= {name: told[name] for name in ("VNUM", "NAME", "EXITS") if name in told}
        if told and all(self._msdp_room.get(name) not in (None, "", "0") for name in ("VNUM", "NAME")):
            self._text.note_late_report(room_of(self._msdp_room))

    def _note_foe(self, name: str, health: int, most: int) -> None:
        fight = self._state.fight
        if name:
            fight.clash(fight.foe or name)
        if fight.foe and health > 0:
            fight.note_foe_health(min(1, health / (most or 100)))

    def _note_gauges(self, values: dict[str, Any]) -> dict[str, int]:
        stats = {}
        for name, number in _numbers(values).items():
            gauge, is_most = re.subn(r"^max_?|_?max$", "", name)
            if gauge in GAUGES:
                stats[f"max_{GAUGES[gauge]}" if is_most else GAUGES[gauge]] = number
        self._state.note(stats)
        return stats


def _parts(path: Path, data: Any) -> Iterator[tuple[Path, Any]]:
    """A message, and each table or list in it as if it had come alone."""
    yield path, data
    if isinstance(data, dict) and len(path) < DEEPEST:
        for name, part in data.items():
            if isinstance(part, dict | list):
                yield from _parts((*path, name.lower()), part)


def _names(entries: Any) -> list[str]:
    """An entry is a name, or a table with one. A table with an empty `id` is an empty slot."""
    names = []
    for entry in entries[:MOST_NAMED] if isinstance(entries, list) else ():
        name = entry
        if isinstance(entry, dict) and entry.get("id") != "":
            name = next(iter(entry.values())) if len(entry) == 1 else entry.get("name")
        if isinstance(name, str) and (text := one_line(plain(name), 80)):
            names.append(text)
    return names


def _numbers(values: dict[str, Any]) -> dict[str, int]:
    return {name.lower(): int(value) for name, value in values.items() if re.fullmatch(r"-?\d{1,12}", str(value))}


def _json(body: str) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise Garbled from None
