"""Gathers a room from its lines: a title, a description, exits, then who and what is there."""

import re
from typing import Any

from agent.core.text import one_line
from agent.games.mud.map import DARK, Room, Thing
from agent.games.mud.profile import Layout
from agent.games.mud.prose import being
from agent.games.mud.words import DIRECTIONS, SHORT, split_list, ungrouped

MOST_TEXT = 2000
MOST_LISTED = 60
NO_EXITS = ("or", "none", "closed", "locked")


class Draft:
    """A room whose lines are still coming."""

    def __init__(self, layout: Layout, title: str, sure: bool) -> None:
        self.layout = layout
        self.room = Room(one_line(re.sub(r"\(#\d+\)", "", title), 80))
        self.sure = sure  # by its colour or its darkness; else it takes exits to show that this is a room

    @property
    def describing(self) -> bool:
        return self.room.exits is None and not self.room.things and self.room.name != DARK

    def take(self, line: str) -> str:
        """Read a line that lists something, and tell what. Nothing if it is no such line."""
        layout, room = self.layout, self.room
        if (listed := layout.exits.part(line, "exits")) is not None:
            room.exits = _exits(listed, layout.phrases)
            return f"exits: {', '.join(room.exits) or 'none'}"
        if room.exits is not None and (way := layout.exit_row.part(line, "exit")):
            room.exits = [*room.exits, way.lower()][:MOST_LISTED]
            return f"exit: {way.lower()}"
        things = self._things(line)
        room.things = [*room.things, *things][:MOST_LISTED]
        return ", ".join(f"{thing.kind}: {thing.name}" for thing in things)

    def _things(self, line: str) -> list[Thing]:
        layout = self.layout
        for kind, pattern in (("thing", layout.things), ("person", layout.players)):
            if names := pattern.part(line, "names"):
                return [Thing(one_line(one, 80), kind) for name in split_list(names) for one in ungrouped(name)]
        if self.room.exits is None:
            return []
        if name := layout.item.part(line, "name"):
            if "fighting" not in line and being(name).kind != "person":
                return [Thing(one_line(name, 80), "item")]
        elif not (name := layout.being.part(line, "name")):
            return []
        return [being(one_line(name, 80), busy="fighting" in line)]

    def describe(self, line: str) -> None:
        self.room.text = one_line(f"{self.room.text} {line}", MOST_TEXT)


def untitled(layout: Layout, lines: list[str]) -> Draft:
    """A room that has no title goes by its first words."""
    text = one_line(" ".join(lines), MOST_TEXT)
    draft = Draft(layout, " ".join(re.split(r"[.!?]", text)[0].split()[:8]) or "somewhere", sure=True)
    draft.describe(text)
    return draft


def _exits(listed: str, phrases: bool) -> list[str]:
    """ "n e (w)", "north, south or up", "old bridge and gate"."""
    ways: list[str] = []
    for entry in split_list(listed):
        words = [SHORT.get(word, word) for word in re.findall(r"[a-z]+", entry.lower()) if word not in NO_EXITS]
        compass = 2 * sum(word in DIRECTIONS for word in words) > len(words) or entry[:2].strip().lower() in SHORT
        ways += words if not words or (compass and (len(words) < 2 or not phrases)) else [one_line(entry, 60)]
    return list(dict.fromkeys(ways))[:MOST_LISTED]


def from_gmcp(info: dict[str, Any], told: Room | None) -> Room:
    """`Room.Info` over what the text told: it adds the room's number and is sure of the exits."""
    room = told or Room("somewhere", one_line(str(info.get("desc", "")), MOST_TEXT))
    room.name = one_line(str(info.get("name") or room.name), 80)
    number = str(info.get("num", info.get("id", "")))
    room.id = "" if number in ("-1", "None") else one_line(number, 40)
    if isinstance(info.get("exits"), dict | list):
        room.exits = _exits(", ".join(map(str, info["exits"])), phrases=True)
    return room
