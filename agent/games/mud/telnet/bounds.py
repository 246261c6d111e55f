"""Where a room's lines begin, what can break in among them, and whether a player wrote them."""

import re

from agent.games.mud.profile import Profile
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.authorship import known_player, unknown_name
from agent.games.mud.wire.prose import SPOKEN, Prose
from agent.games.mud.words import keyword, plain
from agent.games.mud.world.map import Room

# What can come on the heels of a room's listing, which would take any line for a thing.
AFTER_LISTING = (*SPOKEN, "pager", "death", "calm", "arrives", "leaves", "hungry", "thirsty", "warned")
MOST_DOUBTS = 3


def is_title(prose: Prose, raw: str, text: str, last: str, in_room: bool) -> bool:
    """`last` is the line before. `in_room`: another room's description or listing has begun."""
    state, asked = prose.state, prose.asked
    layout, hear = state.profile.room, state.profile.hear
    is_due = (asked and asked.roomless) or state.profile.company.led.search(last)
    if layout.named_title.search(plain(raw)):
        return True
    if layout.coloured_title:
        return bool(layout.coloured_title.search(raw))
    if text.endswith("!") and (state.fight.foe or not is_due or text.startswith("You")):
        return False
    if known_player(state, text) and not (is_due and _is_capitalised(text)):  # "Market Square", beside a player Market
        return False
    may_be_an_emote = unknown_name(state, text) and state.here and not (is_due or _is_capitalised(text))
    if may_be_an_emote:  # exits may yet show it to be a title
        return False
    # A line in mid-sentence is wrapped text, however short.
    wrapped = re.search(r"[a-z,]$", last) and not layout.title.search(last)
    others = (layout.exits, layout.exit_row, layout.dark, hear.pager, hear.struck, hear.passing, hear.unknown)
    is_other = any(pattern.search(text) for pattern in (*others, hear.moved, hear.speech, hear.tell, hear.channel))
    return bool(layout.title.search(text) and not (wrapped or prose.lists.kind or is_other or (in_room and last)))


def _is_capitalised(text: str) -> bool:
    return all(word[0].isupper() for word in text.split() if len(word) > 3)


def interruptions(profile: Profile, text: str, asked: Asked | None) -> tuple[str, ...]:
    """What this line could be, in the midst of a description. No refusal: "You can't see the bottom" is scenery."""
    speaker = profile.hear.speech.part(text, "who") or ""
    is_scenery = text[:1].islower() or profile.words.is_item(keyword(speaker))  # "The sign says 'Keep out'"
    spoken: tuple[str, ...] = ("tell", "channel") if speaker and is_scenery else SPOKEN
    if text[:1].islower() and profile.learning.enabled:  # "and the wind tells you of snow"
        spoken = ()
    return (*spoken, "pager", "death", *(("carried", "bare") if asked and asked.probe else ()))


class Forgery:
    """A room that a player could have written is not believed, but looked at again."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._follows_a_player = False
        self._doubts = 0  # in a row

    def room_begins(self) -> None:
        self._follows_a_player = self._prose.speech.runs_free

    def believes(self, room: Room) -> bool:
        """Under endless chatter, a room that was asked for is taken at last, but without its text."""
        state, asked = self._prose.state, self._prose.asked
        is_suspect, self._follows_a_player = self._follows_a_player or (asked and asked.quoting), False
        if not is_suspect:
            self._doubts = 0
            return True
        if not (asked and asked.wants_room):
            self._prose.watch.check(state.profile.commands.look)
            return False
        if self._doubts == MOST_DOUBTS:
            room.text, self._doubts = "", 0
            return True
        self._doubts, asked.room_doubted = self._doubts + 1, True
        self._prose.exchange.chore(state.profile.commands.look)
        return False
