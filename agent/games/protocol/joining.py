"""The `join` line, with the secret that claims the hero's name.

Each secret is derived from the user's one key, for one address, world and name, so it is of no use anywhere else.
"""

import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from agent.core.claims import digest, proof, signed
from agent.core.errors import Problem
from agent.core.files import why_unwritten, write_whole
from agent.core.game import Login
from agent.core.locks import locked
from agent.games.lines import DEFAULT_PORT
from agent.games.protocol.frames import Hello, Notice

KEY = re.compile(r"version 1\s+([0-9a-f]{64})\s*")
SAME_HOST = {"localhost": "127.0.0.1"}


def read_key(path: Path) -> str:
    """It is made on first use."""
    try:
        if not path.exists():
            with locked(path, wait=10):  # the heroes of a party all come here at once
                if not path.exists():
                    write_whole(path, f"version 1\n{secrets.token_hex(32)}\n", mode=0o600)
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise Problem(f"Cannot use {path}: {why_unwritten(error, 'Choose another --home.')}") from None
    if not (found := KEY.fullmatch(text)):
        raise Problem(
            f"{path} is damaged, or from a newer Questling. Restore it or upgrade; "
            "or move it away, and lose the names that it has claimed."
        )
    return found[1]


class Joining:
    def __init__(self, login: Login) -> None:
        self._login = login
        url = urlsplit(login.url)
        self._host = SAME_HOST.get(url.hostname or "", url.hostname)
        self._port = url.port or DEFAULT_PORT
        self._key = self._world = self._secret = ""

    def line(self, hello: Hello) -> str:
        self._world, self._secret = hello.world, ""
        if hello.claims and self._login.key_file:
            self._key = self._key or read_key(self._login.key_file)
            self._secret = self._secret_for(self._port)
        return f"join {self._login.name} {self._secret}".strip()

    def second_try(self, refusal: Notice) -> str:
        """The server may have moved to another port. It gets the old secret only if it proves that it is the same."""
        name, earlier = self._login.name, self._secret_for(refusal.claimed_on)
        if self._secret in ("", earlier) or refusal.proof != proof(digest(earlier, self._world, name), self._port):
            raise Problem(
                f"The name {name} is claimed in this world, and we lack its secret. Choose another --name. "
                f"If it is yours, use the address and the {self._login.key_file or 'key'} that claimed it, "
                f"or have the host stop the realm and run: questling serve --save ITS_FILE --release {name}"
            )
        self._secret = earlier
        return f"join {name} {earlier}"

    def masked(self, line: str) -> str:
        """A server may echo what it was sent."""
        return line.replace(self._secret, "********") if self._secret else line

    def _secret_for(self, port: int) -> str:
        return signed(self._key, f"{self._host} {port} {self._login.name.lower()} {self._world}")
