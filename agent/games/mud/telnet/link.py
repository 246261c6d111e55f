"""Telnet as lines. A prompt that has no line end is a line too, and so is each GMCP message."""

import asyncio
import json
import time
from typing import Any
from urllib.parse import urlsplit

from agent.core.game import Login
from agent.games.mud.secrets import Secrets

GMCP = "\0GMCP "  # begins a line that carries a package's name and its JSON; a server's text has no NUL left in it
PORTS = {"telnet": 23, "telnets": 992}
PROMPT_AFTER = 0.1
SECRET_AFTER = 2.0  # how long the rest of a half-echoed password is waited for
MAX_LINE = 16_384


class TelnetLink:
    """telnetlib3's event loop runs only inside these methods, so there is no other thread and no text is lost."""

    def __init__(self, login: Login, encoding: str) -> None:
        self._url = urlsplit(login.url)
        self._encoding = encoding
        self._secrets = Secrets(login)
        self._runner = asyncio.Runner()
        self._reader: Any = None
        self._writer: Any = None
        self._lines: list[str] = []
        self._partial = ""
        self._heard = 0.0

    def open(self) -> None:
        self._runner, self._lines, self._partial = asyncio.Runner(), [], ""
        self._runner.get_loop().run_until_complete(self._dial())

    async def _dial(self) -> None:
        import telnetlib3

        messages = self._lines

        class Client(telnetlib3.TelnetClient):
            def on_gmcp(self, package: str, data: Any) -> None:
                messages.append(f"{GMCP}{package} {json.dumps(data, ensure_ascii=False)}")

        self._reader, self._writer = await telnetlib3.open_connection(
            self._url.hostname,
            self._url.port or PORTS[self._url.scheme],
            client_factory=Client,
            encoding=self._encoding,
            force_binary=True,
            term="ansi",
            cols=200,
            rows=200,
            connect_maxwait=1,
            connect_timeout=10,
            ssl=self._url.scheme == "telnets" or None,
        )

    def receive(self, timeout: float) -> list[str]:
        text = self._runner.get_loop().run_until_complete(self._read(timeout))
        if text:
            self._heard = time.monotonic()
            *whole, rest = (self._partial + text.replace("\0", "").replace("\r", "")).split("\n")
            self._lines += whole
            self._partial = rest[:MAX_LINE]
        elif self._partial:
            wait = SECRET_AFTER if self._secrets.cut_short(self._partial) else PROMPT_AFTER
            if text == "" or time.monotonic() - self._heard >= wait:
                self._lines.append(self._partial)
                self._partial = ""
        if text == "" and not self._lines:
            raise ConnectionError("it closed the connection")
        lines = [self._secrets.blotted(line[:MAX_LINE]) for line in self._lines]
        self._lines.clear()
        return lines

    async def _read(self, timeout: float) -> str | None:
        """Empty at the end of the stream, None if nothing has come."""
        try:
            async with asyncio.timeout(max(timeout, 0.001)):
                return str(await self._reader.read(MAX_LINE))
        except TimeoutError:
            return None

    def send(self, line: str) -> None:
        self._writer.write(self._secrets.filled(line) + "\r\n")

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None
        self._runner.close()
