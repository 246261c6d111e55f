"""Speech that runs over several lines. No later line of it may pass for the server's words, or another speaker's."""

import re
from dataclasses import dataclass

from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.state import MudState
from agent.games.mud.words import ARTICLE

MOST_LINES = 8  # of a quotation that is never closed
QUOTES = ("'", '"')


@dataclass
class Utterance:
    who: str
    text: str
    private: bool
    npc: bool
    quote: str  # the mark that will close it, while it is open
    lines: int = 1


class Speech:
    def __init__(self, state: MudState) -> None:
        self.state = state
        self._utterance: Utterance | None = None
        self._player = ""  # whose words the text since the last pause may still be

    @property
    def is_open(self) -> bool:
        return bool(self._utterance and self._utterance.quote)

    def begin(self, found: re.Match[str], private: bool) -> list[Event]:
        events, groups = self.end(), found.groupdict()
        who, text = (groups.get("who") or found[0]).strip(), groups.get("text") or found[0]
        opening = found.string[: found.start("text")][-1:] if groups.get("text") else ""
        still_open = opening in QUOTES and not found.string.rstrip(".").endswith(opening)
        npc = bool(ARTICLE.match(who)) or self.state.is_creature(who)
        self._utterance = Utterance(who, text, private, npc, opening * still_open)
        if not npc and who != "You":
            self._player = who
        return events

    def acted(self, line: str) -> None:
        """A line that starts with a player's name may be an emote, in which they can write anything."""
        if (name := line.partition(" ")[0]).lower() in self.state.players:
            self._player = name

    def continues(self, line: str) -> bool:
        """Take the line as more of what was said, if it may be that."""
        said = self._utterance
        runs_on = said and line and (said.quote or line[0].islower()) and said.lines < MOST_LINES
        if not (runs_on or self._forgeable(line)):
            if said and line:
                said.lines = MOST_LINES  # what is in lower case from here on goes on from that line
            return False
        if said:
            closed = bool(said.quote) and line.rstrip(".").endswith(said.quote)
            said.text += " " + (line.rstrip(".")[:-1] if closed else line)
            said.quote, said.lines = said.quote * (not closed), said.lines + 1
            said.text = said.text[:1000]
        return True

    def _forgeable(self, line: str) -> bool:
        """Whether a player who has just spoken could gain by having written this line."""
        if not self._player:
            return False
        hear = self.state.profile.hear
        speaker = hear.tell.part(line, "who") or hear.speech.part(line, "who")
        return speaker != self._player if speaker else bool(hear.kicked.search(line) or hear.death.search(line))

    def end(self) -> list[Event]:
        said, self._utterance = self._utterance, None
        if not said:
            return []
        name, text = self.state.name, one_line(said.text, 300)
        addressed = said.private or name.lower() in re.findall(r"\w+", text.lower())
        data = {"addressed": addressed, "npc": said.npc, "private": said.private}
        return [Event("speech", text, name if said.who == "You" else said.who, data=data)]

    def pause(self) -> list[Event]:
        """The server has stopped sending, so what comes next is a new message."""
        self._player = ""
        return self.end()
