"""Joins the room that GMCP or MSDP reports to the one that the text shows. Either may come first."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from agent.core.text import one_line
from agent.games.mud.telnet.rooms import MOST_TEXT, exits_in
from agent.games.mud.words import content_words, plain
from agent.games.mud.world.location import Location
from agent.games.mud.world.map import DARK, Room, Thing

NO_NUMBER = ("", "-1", "None")


def room_of(info: dict[str, Any]) -> Room:
    fields = {name.lower(): value for name, value in info.items()}
    number = str(next((fields[name] for name in ("num", "id", "vnum", "identifier") if name in fields), ""))
    name = plain(str(fields.get("name") or fields.get("title") or fields.get("short") or ""))
    room = Room(one_line(name, 80), one_line(plain(str(fields.get("desc", ""))), MOST_TEXT))
    room.id = "" if number in NO_NUMBER else one_line(number, 40)
    if isinstance(fields.get("exits"), dict | list):
        room.exits = exits_in(", ".join(map(str, fields["exits"])), phrases=True)
    return room


class RoomReports:
    def __init__(self, location: Location, on_room: Callable[[Room], None]) -> None:
        self._location = location
        self._on_room = on_room
        self._last: Room | None = None
        self._is_fresh = False  # it has not been joined to a text yet
        self._held: Room | None = None  # a text whose report may be on its way

    def is_title(self, text: str) -> bool:
        """Remarks in brackets may follow the name."""
        return bool(self._last and self._last.name and f"{text} (".startswith(f"{self._last.name} ("))

    @property
    def is_due(self) -> bool:
        return self._is_fresh

    def note(self, room: Room) -> None:
        if self._is_fresh and self._last and (self._last.id, self._last.name) != (room.id, room.name):
            self.settle()
        self._last, self._is_fresh = room, True
        if held := self._held:
            self._held = None
            self.show(held)

    def note_things(self, kind: str, things: list[Thing]) -> None:
        """All of that kind that are here now. During a move they may be of either room."""
        location = self._location
        for thing in things:
            location.vouch(thing.name, kind)
        if kind == "creature":
            location.are_beings_reported = True
        if self._is_fresh and self._last:
            self._last.things = [*(thing for thing in self._last.things if thing.kind != kind), *things]
        elif not location.heading and kind != "item":
            location.replace_all(kind, things)

    def show(self, told: Room, is_look: bool = False) -> None:
        """A room that the text has shown."""
        last = self._last
        is_same = last and not self._location.heading and (is_look or _are_alike(told.name, last.name))
        if last and (self._is_fresh or is_same):
            joined, self._is_fresh = _joined(told, last, self._is_fresh), False
            self._on_room(joined)
        elif last and not self._held:
            self._held = told
        else:
            self.settle()
            self._on_room(told)

    def settle(self) -> None:
        """The other half is not coming."""
        held, self._held = self._held, None
        if held:
            self._on_room(held)
        elif self._is_fresh and self._last:
            self._is_fresh = False
            self._on_room(replace(self._last, name=self._last.name or "somewhere"))


def _are_alike(title: str, reported: str) -> bool:
    return title == DARK or content_words(reported) <= content_words(title)


def _joined(told: Room, report: Room, is_fresh: bool) -> Room:
    """The text may show an exit that has opened since, and knows better who is still here."""
    exits, things = told.exits, told.things
    if report.exits is not None:
        words = {word for way in report.exits for word in way.lower().split()}
        exits = [*report.exits, *(way for way in told.exits or () if not words.issuperset(way.lower().split()))]
    if is_fresh:
        listed = [content_words(f"{thing.name} {thing.line}") for thing in things]
        things = [*things, *(it for it in report.things if not any(content_words(it.name) <= one for one in listed))]
    return Room(report.name or told.name, told.text or report.text, exits, things, report.id)
