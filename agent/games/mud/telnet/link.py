"""Telnet as lines. GMCP and MSDP messages are lines too, and so is a line that has not ended yet, such as a prompt."""

import asyncio
import codecs
import json
import re
import ssl
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from agent.core.game import Login
from agent.games.mud.profile import Wire
from agent.games.mud.telnet.certificates import check_fingerprint, tls_context, untrusted
from agent.games.mud.telnet.subnegotiation import SubnegotiationGuard
from agent.games.mud.wire.secrets import Secrets

# Marks that begin a line. A server's text has no NUL left in it.
GMCP = "\0GMCP "  # then a package's name and its JSON
MSDP = "\0MSDP "  # then its variables as JSON
UNENDED = "\0... "  # then the line so far, which comes again once it has grown or ended
PROMPT = "\0>>> "  # as UNENDED, where the server has marked the place with GA or EOR

PROMPT_MARKS = (b"\xf9", b"\xef")  # GA and EOR
MARKED = "\0\x1e"  # where one stood in the stream
MSDP_OPTION = b"\x45"
MSDP_VARIABLES = ["HEALTH", "MANA", "MOVEMENT", "OPPONENT_HEALTH"]
MSDP_VARIABLES += [f"{name}_MAX" for name in MSDP_VARIABLES] + ["LEVEL", "EXPERIENCE", "MONEY", "OPPONENT_NAME"]
PORTS = {"telnet": 23, "telnets": 992}
SECRET_AFTER = 2.0  # how long the rest of a half-echoed password is waited for
BACK_TO_INPUT = "\x1b8"  # on a split screen the cursor leaves the text by this, and no line end comes
MAX_LINE = 16_384
MAX_PROMPT = 500
HALF_AN_ESCAPE = re.compile(r"\x1b(\[[0-?]*)?$")


class TelnetLink:
    """telnetlib3's event loop runs only inside these methods, so there is no other thread and no text is lost."""

    def __init__(self, login: Login, wire: Wire, look: str = "look") -> None:
        url = urlsplit(login.url)
        self._address = str(url.hostname), url.port or PORTS[url.scheme]
        self._has_tls = url.scheme == "telnets"
        self._fingerprint = login.fingerprint or wire.fingerprint
        self._encoding = wire.encoding
        self._secrets = Secrets(login, look)
        self._runner = asyncio.Runner()
        self._reader: Any = None
        self._writer: Any = None
        self._messages: list[str] = []
        self._text = ""  # not yet handed on as whole lines. A NUL in it ends a prompt
        self._before = ""  # the end of what was
        self._unended = ""  # as it was last handed on
        self._heard = 0.0

    def open(self) -> None:
        self._runner, self._messages = asyncio.Runner(), []
        self._text = self._before = self._unended = ""
        try:
            self._runner.get_loop().run_until_complete(self._dial())
        except ssl.SSLCertVerificationError as error:
            raise untrusted(self._address, error) from None

    async def _dial(self) -> None:
        import telnetlib3

        messages, encoding = self._messages, self._encoding
        certificates: list[bytes] = []

        class Client(telnetlib3.TelnetClient):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                self.guard = SubnegotiationGuard(super().data_received)
                writer: Any = self.writer
                reader: Any = self.reader
                if tls := transport.get_extra_info("ssl_object"):
                    certificates.append(tls.getpeercert(binary_form=True))
                writer.environ_encoding = encoding  # in which it decodes GMCP and MSDP
                for mark in PROMPT_MARKS:
                    writer.set_iac_callback(mark, lambda mark: reader.feed_data(MARKED.encode()))
                writer.passive_do.add(MSDP_OPTION)
                writer.add_will_callback(MSDP_OPTION, lambda option: _ask_for_reports(writer))
                writer.set_ext_callback(MSDP_OPTION, lambda values: messages.append(MSDP + _json(values)))

            def data_received(self, data: bytes) -> None:
                self.guard.feed(data)

            def send_charset(self, offered: list[str]) -> Any:
                """None rejects them all."""
                return next((name for name in offered if _is_encoding(name, encoding)), None)

            def on_gmcp(self, package: str, data: Any) -> None:
                messages.append(f"{GMCP}{package} {_json(data)}")

        self._reader, self._writer = await telnetlib3.open_connection(
            *self._address,
            client_factory=Client,
            compression=False,  # the guard reads plain bytes
            encoding=self._encoding,
            force_binary=True,
            term="ansi",
            cols=200,
            rows=200,
            connect_maxwait=1,
            connect_timeout=10,
            ssl=tls_context(self._fingerprint) if self._has_tls else None,
        )
        if self._has_tls and self._fingerprint:
            check_fingerprint(certificates[0], self._fingerprint)

    def receive(self, timeout: float) -> list[str]:
        text = self._runner.get_loop().run_until_complete(self._read(timeout))
        closed = text == ""
        if text:
            self._heard = time.monotonic()
            text = text.replace(BACK_TO_INPUT, "\n")
            self._text += "\0".join(part.replace("\0", "").replace("\r", "") for part in text.split(MARKED))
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
        lines: list[str] = []
        *marked, rest = self._text.split("\0")
        self._text = ""
        for text in marked:
            lines += self._hand_on(text, PROMPT)
        return lines + self._hand_on(rest, UNENDED)

    def _hand_on(self, text: str, mark: str) -> list[str]:
        whole, line_end, rest = (self._text + text).rpartition("\n")
        self._text, lines = rest[:MAX_LINE], []
        if line_end:
            lines = [line[:MAX_LINE] for line in self._secrets.blotted(whole, self._before).split("\n")]
            self._before, self._unended = whole[-MAX_PROMPT:] + line_end, ""
        unended = HALF_AN_ESCAPE.sub("", rest) if len(rest) <= MAX_PROMPT else self._unended
        if unended != self._unended or (unended and mark == PROMPT):
            self._unended = unended
            lines.append(mark + self._secrets.blotted(unended, self._before))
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


def _ask_for_reports(writer: Any) -> None:
    for name in MSDP_VARIABLES:  # one at a time, since some servers read no arrays
        writer.send_msdp({"REPORT": name})


def _is_encoding(name: str, encoding: str) -> bool:
    with suppress(LookupError, ValueError):
        return codecs.lookup(name).name == encoding
    return False


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)
