"""What the server makes of a typed command: its answer, its questions, and the modes that it is left in."""

import re
from collections.abc import Sequence

from agent.core.skill import Event
from agent.games.crossfire.senses.speech import ECHO, PLAYER
from agent.games.crossfire.wire.frames import Query, Text
from agent.games.crossfire.world.state import Typed

VICTIM = 19  # the kind of text that tells what befalls the hero
FAILURES = {(10, 11), (10, 13)}
# Each would last, and turn steps into shots, a race or nothing, or keep the server's words back. With what ends it.
MODES = {
    re.compile(r"fire( .*)?"): "fire_stop",
    re.compile(r"run( .*)?|(stay|north|south|(north|south)?(east|west)) +r.*"): "run_stop",
    re.compile(r"brace( .*)?"): "brace 0",
    re.compile(r"listen +(?![1-9]).*"): "listen 10",
}
SILENCE = "[The server did it without a word.]"
NO_PASSWORD = '[To give one, type "party join NAME / PASSWORD".]'


def ending_of(command: str) -> str:
    """The command that ends the mode which this one sets, if it sets any."""
    return next((ending for mode, ending in MODES.items() if mode.fullmatch(command.strip().lower())), "")


def is_answer(text: Text) -> bool:
    """Whether it may be about a command of the hero's."""
    return text.kind != VICTIM and (text.kind != PLAYER or bool(ECHO.match(text.words)))


def reply_to(query: Query, typed: Typed | None) -> str:
    """The hero is frozen until there is one, and an empty one does not count. Nothing is agreed to, or guessed."""
    if not query.is_secret:
        return "n"
    return typed.password if typed and typed.password else " "


def as_text(query: Query, typed: Typed | None) -> Text:
    """The question, as part of the answer."""
    words = query.words.rstrip(" :")
    if query.is_secret and not (typed and typed.password):
        words = f"{words} {NO_PASSWORD}"
    return Text(0, 0, words, words)


def whole_answer(command: str, said: Sequence[Text]) -> Event:
    lines = [text.verbatim for text in said]
    if ending := ending_of(command):
        lines.append(f'[That would have lasted, so "{ending}" has ended it.]')
    return Event("answer", "\n".join(lines) or SILENCE, data={"command": command})
