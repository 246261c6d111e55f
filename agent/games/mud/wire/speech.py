"""Players' words, which may run over several lines. None of them may pass for the server's, or another speaker's."""

import re
from dataclasses import dataclass

from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.commands.manners import harmless
from agent.games.mud.profile import fill
from agent.games.mud.wire.authorship import known_player, unknown_name
from agent.games.mud.world.state import MudState

MOST_LINES = 8  # of a quotation that is never closed
QUOTES = ("'", '"')
WRAPS_FROM = 70  # characters, after which a server may have broken the line
ALOUD, EMOTE = "say", "emote"
UNVERIFIED = " (unverified)"  # after a name that could have been forged, so that it is no owner's
UNSEEN = "someone"


@dataclass
class Utterance:
    who: str
    text: str
    channel: str
    private: bool = False
    npc: bool = False
    quote: str = ""  # the mark that will close it, while it is open
    follows_a_player: bool = False  # who may have written it
    lines: int = 1


class Speech:
    def __init__(self, state: MudState) -> None:
        self.state = state
        self.player = ""  # whose words the text since the last pause may still be
        self.runs_free = False  # and they could have gone on to a new line
        self._utterance: Utterance | None = None

    @property
    def is_open(self) -> bool:
        return bool(self._utterance and self._utterance.quote)

    def begin(self, found: re.Match[str], kind: str, quoted: bool = False) -> list[Event]:
        """`kind` is the pattern's name. `quoted`: the line is part of a text that a player may have written."""
        state, events, groups, line = self.state, self.end(), found.groupdict(), found.string
        who, text = (groups.get("who") or found[0]).strip(), groups.get("text") or found[0]
        opening = line[: found.start("text")][-1:] if groups.get("text") else ""
        is_open = opening in QUOTES and not line.rstrip(".").endswith(opening)
        channel = (groups.get("channel") or {"tell": "tell", "speech": ALOUD}.get(kind, kind)).lower()
        head = known_player(state, who) or unknown_name(state, who)
        npc = not known_player(state, who) and state.location.is_npc(who) and not (head and head != who)
        follows_a_player = bool(self.player) or kind == "channel"
        is_sure = kind != "channel" and not quoted and self.player in ("", who)
        if head and head != who:  # "Eve thinks that Bob says ..."
            who, text, is_sure = head, line, False
        if who == "You":
            who = state.name
        elif not npc:
            self.may_go_on(who, line)
        if not (is_sure or npc):
            who += UNVERIFIED
        self._utterance = Utterance(
            who, text, channel, kind == "tell", npc, opening if is_open else "", follows_a_player
        )
        if npc and opening in QUOTES and not is_open:  # a creature's name may be in lower case
            self._utterance.lines = MOST_LINES
        return events

    def overhear(self, who: str, line: str) -> list[Event]:
        """An emote, or the server's account of what that player does. Nothing tells the two apart."""
        events = self.end()
        self.may_go_on(who, line)
        if not line.startswith(f"{who}'s "):  # as each of their blows does
            self._utterance = Utterance(who + UNVERIFIED, line, EMOTE)
        return events

    def may_go_on(self, who: str, line: str) -> None:
        self.player = who if self.player in ("", who) else UNVERIFIED
        friends = self.state.memory.friends
        is_trusted = who in (*friends.names, self.state.group.master)  # the server leads the hero on right after them
        if not is_trusted and (self.state.profile.dialect.line_breaks or len(line) >= WRAPS_FROM):
            self.runs_free = True

    def continues(self, line: str) -> bool:
        """Take the line as more of what was said, if it reads as that."""
        said = self._utterance
        if not (said and line):
            return False
        if not (said.quote or line[0].islower()) or said.lines >= MOST_LINES:
            said.lines = MOST_LINES  # what is in lower case from here on goes on from that line
            return False
        self.extend(line)
        return True

    def extend(self, line: str) -> None:
        if said := self._utterance:
            if said.quote and line.rstrip(".").endswith(said.quote):
                line, said.quote = line.rstrip(".")[:-1], ""
            said.text, said.lines = f"{said.text} {line}"[:1000], said.lines + 1

    def end(self) -> list[Event]:
        said, self._utterance = self._utterance, None
        if not said:
            return []
        text = one_line(said.text, 300)
        is_anothers = said.channel != EMOTE and said.who.removesuffix(UNVERIFIED) != self.state.name
        is_named = is_anothers and self.state.name.lower() in re.findall(r"\w+", text.lower())
        data = {"addressed": said.private or is_named, "npc": said.npc, "private": said.private}
        if said.npc and said.follows_a_player:
            data["doubted"] = True
        return [Event("speech", text, said.who, data=data | {"channel": said.channel})]

    def pause(self) -> list[Event]:
        """The server has stopped sending, so what comes next is a new message."""
        self.player, self.runs_free = "", False
        return self.end()


def answer(state: MudState, text: str, to: str, channel: str) -> str:
    """The command. There is none where words that are meant for one would have to be said aloud."""
    commands, who = state.profile.commands, to.removesuffix(UNVERIFIED)
    template = commands.say if channel in ("", ALOUD, EMOTE) else commands.tell
    template = state.profile.replies.get(channel, template)
    if "{who}" in template and (not re.fullmatch(r"\w[\w@-]*", who) or who.lower() == UNSEEN):
        return ""
    return fill(template, who=who, text=harmless(state, text))
