"""Gathers a room from its lines: a title, a description, exits, and who and what is there."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from agent.core.text import one_line
from agent.games.mud.profile import Profile
from agent.games.mud.telnet.art import without_art
from agent.games.mud.wire.listing import FLAGS, entries_in, name_in, things_in
from agent.games.mud.words import ARTICLE, DIRECTIONS, SHORT, keyword, split_list
from agent.games.mud.world.map import DARK, Room, Thing

NAMELESS = "Somewhere"
MOST_TEXT = 2000
MOST_LINES = 60
MOST_LISTED = 60
MOST_COLOURS = MOST_VOTES = 20
NO_EXITS = ("or", "to", "the", "none", "closed", "locked", "unlocked")
NOBODY = ("none", "nothing", "nobody", "no one")
HERE = re.compile(r"((?!You|It |There)[^.]{3,80} (is|are|\w+s) (\w+ing )?|You (see|notice) [^.]+ )here\b[^.]*\.$")
INDENTED = re.compile(r" {4,}\S|\( ?\d+\) ")
SENTENCE = re.compile(r"\s*[A-Z(][^'\":]*(?:\b'(?:s|t|re|ve|ll)\b[^'\":]*)*[.!]$")  # with no speech in it
SCENERY = re.compile(r"^\s|\b(north|east|south|west|exits?|walls?|doors?|stairs|sign|room|road|path)\b", re.IGNORECASE)
LABEL = re.compile(r"(?!.*\b(?:is|are|you|there|can|has|it|to)\b)\w[^.]{1,50}\.$", re.IGNORECASE)  # "A long sword."


@dataclass
class Habits:
    """What has been seen of how this server lists a room."""

    has_titles: bool = False
    lists_exits: bool = False  # under a title
    indents_items: bool = False
    things_follow_exits: bool = False
    coloured: dict[str, dict[str, str]] = field(default_factory=dict)  # by colour, the kind of each familiar noun in it

    def note_colour(self, colour: str, noun: str, kind: str) -> None:
        if colour in self.coloured or len(self.coloured) < MOST_COLOURS:
            nouns = self.coloured.setdefault(colour, {})
            if len(nouns) < MOST_VOTES:
                nouns[noun] = kind

    def kind_in(self, colour: str, expected: str) -> str:
        """A colour tells a kind unless the nouns in it are mixed. Two must agree on one that was not expected."""
        kinds = list(self.coloured.get(colour, {}).values())
        may_be_a_freak = expected == "creature" and len(kinds) < 2  # a chest that walks
        if kinds.count(expected) * 2 >= len(kinds) or may_be_a_freak:
            return expected
        return kinds[0] if len(kinds) > 1 and len(set(kinds)) == 1 else ""


class Draft:
    """A room whose lines are still coming."""

    def __init__(self, profile: Profile, habits: Habits, title: str, sure: bool) -> None:
        self.profile = profile
        self.layout = profile.room
        self.habits = habits
        self.room = Room(one_line(re.sub(r"\(#\d+\)", "", title), 80))
        self.sure = sure  # by its colour or its darkness; else it takes exits to show that this is a room
        self._lines: list[str] = []  # of the description
        self.vouched: list[Thing] = []  # those whose kind the server has spelled out
        self._heading = ""  # the kind of the rows that are coming, or "exits"
        self._listing_over = False
        self._text_follows = False  # the exits came first, and the description after them

    @property
    def describing(self) -> bool:
        return self.room.exits is None and not self.room.things and self.room.name != DARK

    @property
    def is_bare_title(self) -> bool:
        return self.describing and not (self.sure or self._lines)

    @property
    def only_exits(self) -> bool:
        return self.room.name == NAMELESS and self.room.exits is not None

    def take(self, line: str) -> str:
        """Read a line that is marked as a list, and tell what it held. Nothing if it is no such line."""
        layout, room = self.layout, self.room
        if (listed := layout.exits.part(line, "exits")) is not None:
            if self.describing and not self.habits.things_follow_exits:
                self._list_last_paragraph()
            room.exits = exits_in(listed, layout.phrases)
            self._heading = "" if listed.strip() else "exits"
            return f"exits: {', '.join(room.exits) or 'none'}"
        if room.exits is not None and (way := layout.exit_row.part(line, "exit")):
            room.exits = [*room.exits, way.lower()][:MOST_LISTED]
            self._heading = ""
            return f"exit: {way.lower()}"
        return self._take_list(line) or self._take_tagged(line) or self._take_row(line)

    def _take_list(self, line: str) -> str:
        for kind, pattern in self.layout.lists.items():
            if (names := pattern.part(line, "names")) is not None:
                entries = split_list(without_art(names))
                self._heading = "" if entries else kind
                return self._add_entries([one for one in entries if one.lower() not in NOBODY], kind) or "heading"
        return ""

    def _take_tagged(self, line: str) -> str:
        flags = FLAGS.match(line)
        tags = re.findall(r"\w+", flags[0].lower()) if flags else []
        if not (kind := next((self.layout.tags[tag] for tag in tags if tag in self.layout.tags), "")):
            return ""
        text = FLAGS.sub("", without_art(line))
        things = entries_in(self.profile, name_in(text) if text.endswith(".") else text, kind)
        self.vouched += things
        return self._add(
            [replace(thing, line=one_line(text, 160)) if text.endswith(".") else thing for thing in things]
        )

    def _take_row(self, line: str) -> str:
        """Under a heading, until a blank line or a sentence."""
        if not self.profile.learning.enabled or not line or line.endswith((".", "!", ":")):
            self._heading = ""
        if self._heading != "exits":
            return self._add_entries([line.strip(" -*")], self._heading) if self._heading else ""
        entries = re.split(r"\s{2,}|, ", re.sub(r" ?<[^>]*>| - .*", "", line.strip(" -*")))
        ways = exits_in(", ".join(entries), phrases=True)
        self.room.exits = [*(self.room.exits or ()), *ways][:MOST_LISTED]
        return f"exits: {', '.join(ways)}"

    def _add_entries(self, entries: list[str], kind: str) -> str:
        things = [thing for entry in entries for thing in entries_in(self.profile, entry, kind)]
        if kind in ("creature", "person"):
            self.vouched += things
        elif kind == "thing" and self.profile.learning.enabled:
            things = [replace(thing, kind=self._kind_by_noun(thing.name) or kind) for thing in things]
        return self._add(things)

    def _kind_by_noun(self, name: str) -> str:
        words, noun = self.profile.words, keyword(name)
        if words.is_item(noun):
            return "item"
        return "creature" if words.is_creature(noun) else ""

    def _kind_by_colour(self, line: str, colour: str) -> str:
        """On a strange server green may as well be for creatures, so the colour must have agreed with the nouns."""
        expected: str = self.layout.colours.get(colour, "")
        if not (colour and self.profile.learning.enabled):
            return expected
        if kind := self._kind_by_noun(name_in(line)):
            self.habits.note_colour(colour, keyword(name_in(line)), kind)
        return self.habits.kind_in(colour, expected)

    def take_thing(self, line: str, colour: str) -> str:
        """Read a line that follows the exits as one thing, until a blank line has ended the listing."""
        if self.room.exits is None or self._listing_over or not (self.layout.being or self.layout.item):
            return ""
        if self._is_late_description(line, colour):
            self._text_follows = True
            self.describe(line)
            return "room text, or a thing"
        self._listing_over = not line and bool(self.room.things or self.habits.things_follow_exits)
        listed = self._add(self._things(line, colour))
        if listed and "here" in line and not self.layout.aside.search(line):
            self.habits.things_follow_exits = True
        return listed

    def _is_late_description(self, line: str, colour: str) -> bool:
        if self._text_follows or self.room.text or self.room.things or not line:
            return self._text_follows
        return not (self.layout.colours.get(colour) or _is_listing(line))

    def finish(self, players: Iterable[str]) -> None:
        """A line that begins with a player's name is no part of the description."""
        if self._text_follows:  # nothing parts it from the things, so those are told by their form
            self._list_last_lines(_is_listing)
        names = {*players, *(thing.name.lower() for thing in self.room.things if thing.kind == "person")}
        lines = [line for line in self._lines if re.split(r"\W", line)[0].lower() not in names or line[:1].islower()]
        self.room.text = one_line(" ".join(lines), MOST_TEXT)

    def _things(self, line: str, colour: str = "") -> list[Thing]:
        indented = bool(INDENTED.match(line)) and not colour
        if indented and line.startswith(" "):
            self.habits.indents_items = True
        unindented_kind = "creature" if self.layout.indents_items or self.habits.indents_items else ""
        by_indent = "item" if indented else unindented_kind
        return things_in(self.profile, line, self._kind_by_colour(line, colour) or by_indent)

    def _add(self, things: list[Thing]) -> str:
        self.room.things = [*self.room.things, *things][:MOST_LISTED]
        return ", ".join(f"{thing.kind}: {thing.name}" for thing in things)

    def _list_last_paragraph(self) -> None:
        """Some servers list things between the description and the exits: a sentence each, after a blank line."""
        if "" in self._lines and self.layout.being:
            start = len(self._lines) - self._lines[::-1].index("")
            if all(map(SENTENCE.match, self._lines[start:])):
                self._list_from(start)
        if self.profile.learning.enabled and not self.room.things:
            self._list_last_lines(lambda line: HERE.match(line) and _is_listing(line))

    def _list_last_lines(self, is_a_thing: Callable[[str], object]) -> None:
        lines = self._lines = list(filter(None, self._lines))
        start = len(lines)
        while start > 1 and is_a_thing(lines[start - 1]) and lines[start - 2].endswith((".", "!", "'", ")")):
            start -= 1
        self._list_from(start)

    def list_labels(self) -> None:
        """Without a line of exits, only their lack of a verb tells the things from the description."""
        start = len(self._lines)
        while start > 1 and LABEL.match(self._lines[start - 1]) and self._lines[start - 2].endswith((".", "!")):
            start -= 1
        self._list_from(start)

    def _list_from(self, start: int) -> None:
        self._lines, listed = self._lines[:start], self._lines[start:]
        self.room.text = one_line(" ".join(self._lines), MOST_TEXT)
        self._add([thing for line in listed for thing in self._things(line)])

    def describe(self, line: str) -> None:
        words = without_art(line) if self.profile.learning.enabled else line
        if len(self._lines) < MOST_LINES and (words or not line):
            self._lines.append(words)
            self.room.text = one_line(f"{self.room.text} {words}", MOST_TEXT)


def _is_listing(line: str) -> bool:
    """A sentence that is indented, or flagged, or of something that is there and no part of the scenery."""
    if INDENTED.match(line) or line.startswith("("):
        return True
    of_something = ARTICLE.match(line) or " here" in line
    return bool(SENTENCE.match(line) and of_something and not SCENERY.search(line))


def untitled(profile: Profile, habits: Habits, lines: list[str]) -> Draft:
    """A room that has no title goes by its first words."""
    prose = [line for line in lines if line and not any(lists.search(line) for lists in profile.room.lists.values())]
    first, second, *_ = [*prose, "", ""]
    if profile.learning.enabled and len(first) * 3 < len(second) * 2 and second.lstrip()[:1].isupper():  # a heading
        draft = Draft(profile, habits, first.strip(" ."), sure=True)
        for line in lines[lines.index(first) + 1 :]:
            draft.describe(line)
        return draft
    opening = re.sub(r"^(You are|This is) ((in|at|on) )?", "", one_line(" ".join(lines), MOST_TEXT))
    title = " ".join(re.split(r"[.!?]", opening)[0].split()[:8]) or NAMELESS
    draft = Draft(profile, habits, title[0].upper() + title[1:], sure=True)
    for line in lines:
        if not (profile.learning.enabled and draft.take(line)):
            draft.describe(line)
    return draft


def oddly_titled(profile: Profile, habits: Habits, lines: list[str]) -> Draft:
    """A title may look like prose: "The city gate." It stands before the first indented line, or else first."""
    lines = list(dropwhile(lambda line: not line, lines))
    at = next((at for at, line in enumerate(lines[1:]) if line.startswith(" ")), 0)
    if len(lines) < 2 or not lines[at]:
        return untitled(profile, habits, [])
    draft = Draft(profile, habits, lines[at].rstrip("."), sure=False)
    for line in lines[at + 1 :]:
        draft.describe(line)
    return draft


def exits_in(listed: str, phrases: bool) -> list[str]:
    """ "n e (w)", "north, south or up", "old bridge and gate"."""
    ways: list[str] = []
    for entry in split_list(re.sub(r"(?<=\w) \((?:\w+ )?(?:open|closed|locked|unlocked|door)\b[\w ]*\)", "", listed)):
        words = [SHORT.get(word, word) for word in re.findall(r"[a-z]+", entry.lower()) if word not in NO_EXITS]
        directions = [word for word in words if word in DIRECTIONS]
        compass = len(directions) > len(words) / 2 or re.split(r"\W", entry.lower())[0] in SHORT
        ways += words if not words or (compass and (len(words) < 2 or not phrases)) else [one_line(entry, 60)]
    return list(dict.fromkeys(ways))[:MOST_LISTED]
