"""Secrets live in the link alone: it fills them in on the way out, and blots them out on the way in."""

import re

from agent.core.errors import Problem
from agent.core.game import Login

# No words of a player, a model or a server can spell these, since all such text is made printable first.
PASSWORD = "\x1apassword"
KEY = "\x1akey"
BLOT = "********"
# A server may echo a password changed, as when it reads part of it as a colour code.
QUOTED = re.compile(r"(?<=password ['\"]).+(?=['\"])", re.IGNORECASE)


class Secrets:
    def __init__(self, login: Login) -> None:
        if not (login.password + login.key).isprintable():
            raise Problem("The password or the key holds a line break or a control character. Type it again.")
        self._values = {PASSWORD: login.password, KEY: login.key}
        self._known = sorted(filter(None, self._values.values()), key=len, reverse=True)

    def filled(self, text: str) -> str:
        return re.sub(f"{PASSWORD}|{KEY}", lambda mark: self._values[mark[0]], text)

    def blotted(self, text: str) -> str:
        for secret in self._known:
            text = re.sub(re.escape(secret), BLOT, text, flags=re.IGNORECASE)
        return QUOTED.sub(BLOT, text)

    def cut_short(self, text: str) -> bool:
        """Whether the text ends in what may be the start of a secret."""
        return any(text.endswith(secret[:size]) for secret in self._known for size in range(1, len(secret)))
