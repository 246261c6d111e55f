"""Telnet as lines. GMCP and MSDP messages are lines too, and so is a line that has not ended yet, such as a prompt."""

import asyncio
import json
import re
import time
from typing import Any
from urllib.parse import urlsplit

from agent.core.game import Login
from agent.games.mud.telnet.subnegotiation import SubnegotiationGuard
from agent.games.mud.wire.secrets import Secrets

# Marks that begin a line. A server's text has no NUL left in it.
GMCP = "\0GMCP "  # then a package's name and its JSON
MSDP = "\0MSDP "  # then its variables as JSON
UNENDED = "\0... "  # then the line so far, which comes again once it has grown or ended

MSDP_OPTION = b"\x45"
MSDP_VARIABLES = ["HEALTH", "MANA", "MOVEMENT", "OPPONENT_HEALTH"]
MSDP_VARIABLES += [f"{name}_MAX" for name in MSDP_VARIABLES] + ["LEVEL", "EXPERIENCE", "MONEY", "OPPONENT_NAME"]
PORTS = {"telnet": 23, "telnets": 992}
SECRET_AFTER = 2.0  # how long the rest of a half-echoed password is waited for
MAX_LINE = 16_384
MAX_PROMPT = 500
HALF_AN_ESCAPE = re.compile(r"\x1b(\[[0-?]*)?$")


class TelnetLink:
    """telnetlib3's event loop runs only inside these methods, so there is no other thread and no text is lost."""

    def __init__(self, login: Login, encoding: str) -> None:
        self._url = urlsplit(login.url)
        self._encoding = encoding
        self._secrets = Secrets(login)
        self._runner = asyncio.Runner()
        self._reader: Any = None
        self._writer: Any = None
        self._messages: list[str] = []
        self._text = ""  # not yet handed on as whole lines
        self._before = ""  # the end of what was
        self._unended = ""  # as it was last handed on
        self._heard = 0.0

    def open(self) -> None:
        self._runner, self._messages = asyncio.Runner(), []
        self._text = self._before = self._unended = ""
        self._runner.get_loop().run_until_complete(self._dial())

    async def _dial(self) -> None:
        import telnetlib3

        messages = self._messages

        class Client(telnetlib3.TelnetClient):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self.guard = SubnegotiationGuard(super().data_received)
                writer: Any = self.writer
                writer.passive_do.add(MSDP_OPTION)
                writer.add_will_callback(MSDP_OPTION, lambda option: writer.send_msdp({"REPORT": MSDP_VARIABLES}))
                writer.set_ext_callback(MSDP_OPTION, lambda values: messages.append(MSDP + _json(values)))

            def data_received(self, data: bytes) -> None:
                self.guard.feed(data)

            def on_gmcp(self, package: str, data: Any) -> None:
                messages.append(f"{GMCP}{package} {_json(data)}")

        self._reader, self._writer = await telnetlib3.open_connection(
            self._url.hostname,
            self._url.port or PORTS[self._url.scheme],
            client_factory=Client,
            compression=False,  # the guard reads plain bytes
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
        closed = text == ""
        if text:
            self._heard = time.monotonic()
            self._text += text.replace("\0", "").replace("\r", "")
        elif closed and self._text:
            self._text += "\n"
        lines = [self._secrets.blotted(message[:MAX_LINE]) for message in self._messages]
        self._messages.clear()
        echoing = self._secrets.cut_short(self._text) and time.monotonic() - self._heard < SECRET_AFTER
        if closed or not echoing or len(self._text) > MAX_LINE:
            lines += self._lines()
        if closed and not lines:
            raise ConnectionError("it closed the connection")
        return lines

    def _lines(self) -> list[str]:
        whole, line_end, rest = self._text.rpartition("\n")
        self._text, lines = rest[:MAX_LINE], []
        if line_end:
            lines = [line[:MAX_LINE] for line in self._secrets.blotted(whole, self._before).split("\n")]
            self._before, self._unended = whole[-MAX_PROMPT:] + line_end, ""
        unended = HALF_AN_ESCAPE.sub("", rest) if len(rest) <= MAX_PROMPT else self._unended
        if unended != self._unended:
            self._unended = unended
            lines.append(UNENDED + self._secrets.blotted(unended, self._before))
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


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)
