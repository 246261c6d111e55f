"""Finds what the game tells a newcomer to type. A line that a player may have written tells nothing."""

import re

from agent.games.mud.profile import Hints
from agent.games.mud.wire.authorship import known_player, unknown_name
from agent.games.mud.world.state import MudState

SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
BULLET = re.compile(r"^\s*(?:[-*>]+|\d{1,2}[.)])?\s*")
NEGATION = re.compile(r"\b(never|avoid|(do|must|should|can) ?not|\w+n't) (\w+ )?(type|use|enter|try|go|head)", re.I)
# Another first word with a capital may be a player's name.
OPENERS = frozenset(
    """type use try enter open equip wear wield get take look read go head hint tip note now first next then once if
    welcome remember simply start good great well excellent congratulations new also finally after before while
    whenever again let important lesson step attack kill pick move make each every all any most many""".split()  # noqa: SIM905
)
MOST_TEXT = 2000


def commands_in(hints: Hints, text: str, is_spoken: bool) -> list[str]:
    commands = []
    for sentence in SENTENCE_END.split(text):
        patterns = [
            *(hints.written.root if hints.cue.search(sentence) else ()),
            *(hints.spoken.root if is_spoken else ()),
        ]
        found = [each for pattern in patterns for each in pattern.finditer(sentence)]
        if not NEGATION.search(sentence):
            commands += [each.groupdict().get("command") or "" for each in sorted(found, key=re.Match.start)]
    return [" ".join(word for word in command.lower().split() if word != "the") for command in commands]


class HintWatch:
    def __init__(self, state: MudState) -> None:
        self._state = state
        self._text = ""  # the server's own lines since the last pause
        self._is_trusted = False  # the line before, on which one in lower case goes on

    def read(self, line: str) -> None:
        """One that nothing else has made sense of."""
        text = BULLET.sub("", line)
        if text[:1].islower():
            joint = " "
        else:
            name = unknown_name(self._state, re.sub(r"^(\w+)\W", r"\1 ", text))
            is_a_players = known_player(self._state, text) or (name and name.lower() not in OPENERS)
            self._is_trusted, joint = text[:1].isalpha() and not is_a_players, "\n"
        if self._is_trusted:
            self._text = f"{self._text}{joint}{text}"[-MOST_TEXT:]

    def interrupt(self) -> None:
        """A line of another kind has come, whose end may be on the next."""
        self._is_trusted = False

    def pause(self) -> None:
        text, self._text, self._is_trusted = self._text, "", False
        self.note(text)

    def note(self, text: str, is_spoken: bool = False) -> None:
        state, profile = self._state, self._state.profile
        if text and profile.learning.enabled and state.body.level <= profile.hints.until_level:
            for command in commands_in(profile.hints, text, is_spoken):
                state.advice.note(command, is_spoken)
