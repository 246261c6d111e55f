"""Lines of text over TCP: the link, and a base for games that use it."""

import select
import socket
from urllib.parse import urlsplit

from agent.core.game import Game, Link, Login
from agent.memory import Memory

DEFAULT_PORT = 7777
MAX_LINE = 262_144
OVERSIZED = "\0"  # stands in for a line past the limit, so that the game skips it and it is counted


class TcpLink:
    """The socket. A subclass cuts the stream into lines."""

    default_port = DEFAULT_PORT

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        self._address = parts.hostname, parts.port or self.default_port
        self._socket: socket.socket | None = None
        self._partial = bytearray()

    def open(self) -> None:
        self._partial.clear()
        self._socket = socket.create_connection(self._address, timeout=5)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def _read(self, timeout: float) -> bytes:
        assert self._socket
        if not select.select([self._socket], [], [], timeout)[0]:
            return b""
        if not (data := self._socket.recv(MAX_LINE)):
            raise ConnectionError("it closed the connection")
        return data

    def _write(self, data: bytes) -> None:
        assert self._socket
        self._socket.sendall(data)


class LineLink(TcpLink):
    def receive(self, timeout: float) -> list[str]:
        *ends, rest = self._read(timeout).split(b"\n")
        lines = []
        for end in ends:
            line = self._partial + end
            self._partial.clear()
            lines.append(OVERSIZED if len(line) > MAX_LINE else line.decode(errors="replace").rstrip("\r"))
        if len(self._partial) <= MAX_LINE:
            self._partial += rest
        return lines

    def send(self, line: str) -> None:
        self._write(line.encode(errors="replace") + b"\n")


class LineGame(Game):
    """Subclass this for a line-based server. Its memories are those of the URL, until `memory.enter` names a world."""

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__()
        self.login = login
        self.memory = memory
        memory.enter(login.url)

    def link(self) -> Link:
        return LineLink(self.login.url)
