"""Who has said what. The server's kind of text tells a player from a townsman or a sign; the words never do."""

import re
from collections import deque

from agent.core.skill import Event
from agent.games.crossfire.wire.frames import Text
from agent.games.crossfire.world.state import CrossfireState

# The server's kinds of text.
PAPERS, SIGNS, NPC, NOTICE, PLAYER = (1, 2, 3), (4, 5), 6, 8, 15
# Subkinds of a player's.
SAY, ME, TELL, PARTY, SHOUT, CHAT = 2, 3, 4, 6, 7, 8
CHANNELS = {SAY: "say", TELL: "tell", PARTY: "party", SHOUT: "shout", CHAT: "chat"}
# Only in these does the server alone write all that comes before the colon. A party's name can be any text.
NAME = r"(?P<who>[^\W_][\w-]{0,47})"
SIGNED = {
    SAY: re.compile(rf"{NAME} (?:says|asks|replies): ?(?P<words>.*)"),
    TELL: re.compile(rf"{NAME} tells you: ?(?P<words>.*)"),
    SHOUT: re.compile(rf"{NAME} shouts: ?(?P<words>.*)"),
    CHAT: re.compile(rf"{NAME} chats: ?(?P<words>.*)"),
}
UNSIGNED = "A player"  # no player's name has a space
PAPER = "A writing"  # which a player may have penned
ECHO = re.compile(r"(<[^>]*> )?You |Replies:$")
NPC_SAYS = re.compile(r"(?P<who>.{1,60}?) says: ?(?P<words>.*)")
LEFT = re.compile(rf"{NAME} (?:left|leaves|quits|is kicked out of) the game\.")
ANSWER_TICKS = 8


class Hearing:
    def __init__(self, state: CrossfireState) -> None:
        self._spoke = -ANSWER_TICKS  # the last tick on which words of the hero's were on their way
        self._callers: deque[str] = deque(maxlen=200)  # who have spoken from afar, and have not left since
        self._state = state

    def note_speaking(self) -> None:
        self._spoke = self._state.tick

    def forget_callers(self) -> None:
        self._callers.clear()

    def hear(self, text: Text, is_reading: bool, title: str) -> list[Event]:
        """`title` is the name of what has just been applied."""
        if text.kind == PLAYER:
            return self._from_player(text)
        if text.kind == NPC:
            said = NPC_SAYS.fullmatch(text.words)
            return [self._from_folk(said["who"], said["words"]) if said else self._from_folk("A voice", text.words)]
        if text.kind in (*PAPERS, *SIGNS):
            who = PAPER if text.kind in PAPERS else "A sign"
            self._keep(f"{who}: {title}" if who == PAPER and title else who, text.words)
            return [Event("speech", text.words, who, important=is_reading, data={"npc": True})]
        if text.kind == NOTICE and (left := LEFT.fullmatch(text.words)):
            self._state.comrades.note_leaving(left["who"])
            if left["who"] in self._callers:
                self._callers.remove(left["who"])
        return []

    def _from_player(self, text: Text) -> list[Event]:
        name, channel = self._state.name, CHANNELS.get(text.subkind, "emote")
        said = self._signed(text)
        if said:
            who, words = said["who"], said["words"]
        elif text.subkind == SAY and text.words.startswith("- "):  # no name begins so
            return [self._from_folk("A possible answer", text.words.removeprefix("- "))]
        elif ECHO.match(text.words) or (text.subkind == ME and text.words.startswith(f"{name} ")):
            return []
        else:
            who, words = UNSIGNED, text.words
        if said and channel != "say" and who not in self._callers:
            self._callers.append(who)
        is_named = bool(re.search(rf"\b{re.escape(name)}\b", words, re.IGNORECASE))
        is_talk = bool(said) or (channel == "party" and " says: " in words)
        addressed = is_talk and (channel == "tell" or is_named)
        return [Event("speech", words, who, data={"addressed": addressed, "channel": channel})]

    def _signed(self, text: Text) -> re.Match[str] | None:
        """In a party, the hero must know its name to tell where the speaker's begins."""
        party = self._state.comrades.party
        if text.subkind == PARTY and party and text.words.startswith(f"<{party}> "):
            return SIGNED[SAY].fullmatch(text.words.removeprefix(f"<{party}> "))
        return SIGNED[text.subkind].fullmatch(text.words) if text.subkind in SIGNED else None

    def _from_folk(self, who: str, words: str) -> Event:
        self._keep(who, words)
        is_answer = self._state.tick - self._spoke < ANSWER_TICKS
        return Event("speech", words, who, important=is_answer, data={"npc": True, "urgent": is_answer})

    def _keep(self, who: str, words: str) -> None:
        state = self._state
        if state.location.arrivals:
            state.journal.note_words(state.area.id, who, words)

    def answer(self, text: str, to: str, channel: str) -> str:
        """The command for it. There is none for one who has left: `tell` would find anybody whose name begins so."""
        if channel == "party":
            return f"gsay {text}"
        if channel in ("tell", "shout", "chat"):
            return f"tell {to} {text}" if to in self._callers or to in self._state.comrades.playing else ""
        return f"say {text}"
