"""Secrets live in the link alone: it fills them in on the way out, and blots them out on the way in."""

import re

from agent.core.errors import Problem
from agent.core.game import Login
from agent.games.mud.words import ESCAPE

# No words of a player, a model or a server can spell these, since all such text is made printable first.
PASSWORD = "\x1apassword"
KEY = "\x1akey"
BLOT = "********"
# A server may echo a password changed beyond recognition.
QUOTED = re.compile(r"(?<=password ['\"]).+(?=['\"])", re.IGNORECASE)
DECORATION = r"(?:\x1b\[[0-9;]*[A-Za-z]|[\W_]){0,12}?"  # colours, spaces or a line break between two characters
DISTINCTIVE = 6  # characters that no other text is likely to hold
WORD_LENGTH = 10  # a secret of fewer letters may be part of an ordinary word
TELLING = 3  # so many first characters of a secret are worth holding back
WORDS = re.compile(r"(?=.{1,20}$)[^\W\d_]{1,14}( [^\W\d_]{1,14})*")


def is_word(secret: str) -> bool:
    """Whether a game may well use it of its own accord."""
    return bool(WORDS.fullmatch(secret)) and (secret.islower() or secret.istitle() or secret.isupper())


class Secrets:
    """A secret that is a plain word is taken for an echo only during the login, and in a line about passwords."""

    def __init__(self, login: Login, look: str = "look") -> None:
        if not (login.password + login.key).isprintable():
            raise Problem("The password or the key holds a line break or a control character. Type it again.")
        self._values = {PASSWORD: login.password, KEY: login.key}
        self._known = sorted(filter(None, self._values.values()), key=len, reverse=True)
        self._echoes = {secret: _echo_of(secret) for secret in self._known}
        self._look = re.compile(rf"(?<!\w){re.escape(look)}(?!\w)")
        self._is_logging_in = True

    def filled(self, text: str) -> str:
        line, secrets = re.subn(f"{PASSWORD}|{KEY}", lambda mark: self._values[mark[0]], text)
        if secrets or self._look.search(text):
            self._is_logging_in = bool(secrets)
        return line

    def blotted(self, text: str, before: str = "") -> str:
        """`before` is the text that came last, in which a secret may have begun."""
        for secret, echo in self._echoes.items():
            whole = before + text
            spans = [
                found.span()
                for found in echo.finditer(whole)
                if found.end() > len(before) and self._is_echo(secret, whole[: found.start()].rpartition("\n")[2])
            ]
            for start, end in reversed(spans):
                text = text[: max(0, start - len(before))] + BLOT + text[end - len(before) :]
        return QUOTED.sub(BLOT, text)

    def _is_echo(self, secret: str, line_so_far: str = "") -> bool:
        return self._is_logging_in or not is_word(secret) or "password" in line_so_far.lower()

    def cut_short(self, text: str) -> bool:
        """Whether the text ends in what may be the start of a secret."""
        end = ESCAPE.sub("", text[-400:]).rstrip("\n").lower()
        secrets = filter(self._is_echo, self._known)
        starts = (secret[:size].lower() for secret in secrets for size in range(TELLING, len(secret)))
        return end.endswith(tuple(starts))


def _echo_of(secret: str) -> re.Pattern[str]:
    """Matches the secret however it is decorated, also where the server took a part such as `|r` for a colour."""
    parts = re.findall(r"[\W_][^\W_]?|.", secret)
    if sum(part.isalnum() for part in parts) >= DISTINCTIVE:
        pieces = [re.escape(part) if part.isalnum() else f"(?:{_spread(part)})?" for part in parts]
        source = DECORATION.join(pieces)
    else:
        source = _spread(secret)
    if secret.isalpha() and len(secret) < WORD_LENGTH:
        # "pass" stays in "Password" and "passage". The last character of a colour code is no letter of a word.
        source = rf"(?:(?<![a-z])|(?<=[\d\[]m)){source}(?![a-z])"
    return re.compile(f"(?={re.escape(secret[0])}|[^\\W_]){source}", re.IGNORECASE)


def _spread(text: str) -> str:
    return DECORATION.join(map(re.escape, text))
