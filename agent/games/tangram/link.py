"""The link to a game that dials us. Its comings and goings are lines, so the port stays open between them."""

import errno
import logging
import socket
import threading
from contextlib import suppress
from queue import Empty, Queue
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import Server, ServerConnection, serve

from agent.core.errors import Problem
from agent.core.hosts import is_loopback

DEFAULT_PORT = 5000
MAX_FRAME = 8 * 2**20  # each holds two pictures, which grow with the game's window
JOINED, LEFT = "\0joined", "\0left"
QUIET = logging.Logger("tangram", logging.CRITICAL)  # a stray caller on the port is worth no traceback


class Listener:
    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        host = parts.hostname or ""
        if not is_loopback(host):
            raise Problem("The tangram game only dials its own machine. Use tangram://localhost:5000.")
        self._ipv4 = host if host.startswith("127.") else "127.0.0.1"
        self._port = parts.port or DEFAULT_PORT
        self._lines: Queue[str] = Queue(16)
        self._servers: list[Server] = []
        self._game: ServerConnection | None = None

    def open(self) -> None:
        """The game dials `localhost`, which may mean either address."""
        for host, family in ((self._ipv4, socket.AF_INET), ("::1", socket.AF_INET6)):
            try:
                self._listen(socket.create_server((host, self._port), family=family))
            except OSError as error:
                if family == socket.AF_INET or error.errno == errno.EADDRINUSE:  # else the machine has no IPv6
                    reason = str(error.strerror).partition(" (")[0]
                    remedy = "Stop the program that holds it."
                    raise Problem(f"Cannot listen on port {self._port}: {reason}. {remedy}") from None

    def _listen(self, listener: socket.socket) -> None:
        # A browser always sends an Origin and the game never does, so no web page can pose as the game.
        server = serve(
            self._serve,
            sock=listener,
            origins=[None],
            max_size=MAX_FRAME,
            ping_interval=None,
            close_timeout=0.3,
            logger=QUIET,
        )
        self._servers.append(server)
        threading.Thread(target=server.serve_forever, name="tangram", daemon=True).start()

    def _serve(self, game: ServerConnection) -> None:
        """The newest caller is the game."""
        earlier, self._game = self._game, game
        self._lines.put(JOINED)
        if earlier:
            earlier.close()
        with suppress(ConnectionClosed):
            for frame in game:
                self._lines.put(frame if isinstance(frame, str) else frame.decode(errors="replace"))
        if self._game is game:
            self._lines.put(LEFT)

    def receive(self, timeout: float) -> list[str]:
        try:
            return [self._lines.get(timeout=timeout)]
        except Empty:
            return []

    def send(self, line: str) -> None:
        with suppress(ConnectionClosed):  # LEFT is on its way
            if self._game:
                self._game.send(line)

    def close(self) -> None:
        while self._servers:  # on a thread, since `shutdown` waits for every caller, however slow
            closing = threading.Thread(target=self._servers.pop().shutdown, daemon=True)
            closing.start()
            closing.join(0.5)
