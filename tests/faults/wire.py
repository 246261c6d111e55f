"""A TCP relay between a bot and its server, which can go wrong on demand."""

import select
import socket
import threading
import time
from collections import deque
from contextlib import suppress

LONGEST_WAIT = 0.02


def no_lag():
    return 0.0


class Wire:
    """`spoil(data)` decides the fate of the server's next bytes: it gives what to pass on, or raises OSError to cut.

    `lag_up()` and `lag_down()` give the seconds for which the next bytes to the server, or from it, are held.
    As in TCP, nothing overtakes them.
    """

    def __init__(self, server_port):
        self.server_port = server_port
        self.spoil = None
        self.lag_up = self.lag_down = no_lag
        self.connections = 0
        self.passed_up = 0  # writes of the bot's that have reached the server
        self._door = socket.create_server(("127.0.0.1", 0))
        self.port = self._door.getsockname()[1]
        self._pair = None  # the bot's end, and the server's
        self._up, self._down = deque(), deque()  # when each piece is due, and its bytes
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._relay, name="wire")
        self._thread.start()

    def _relay(self):
        while not self._closing.is_set():
            waits = [held[0][0] - time.monotonic() for held in (self._up, self._down) if held]
            ready = select.select([self._door, *(self._pair or ())], [], [], max(0, min([LONGEST_WAIT, *waits])))[0]
            try:
                if self._door in ready:
                    self._admit()
                else:
                    for end in ready:
                        self._take(end)
                self._deliver()
            except OSError:
                self._cut()

    def _admit(self):
        self._cut()
        bot = self._door.accept()[0]
        try:
            self._pair = bot, socket.create_connection(("127.0.0.1", self.server_port))
        except OSError:
            bot.close()
            return
        for end in self._pair:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connections += 1

    def _take(self, end):
        if not (data := end.recv(65536)):
            raise ConnectionError
        if end is self._pair[0]:
            self._up.append((time.monotonic() + self.lag_up(), data))
        else:
            self._down.append((time.monotonic() + self.lag_down(), data))

    def _deliver(self):
        while self._up and self._up[0][0] <= time.monotonic():
            self._pair[1].sendall(self._up.popleft()[1])
            self.passed_up += 1
        while self._down and self._down[0][0] <= time.monotonic():
            data, spoil = self._down.popleft()[1], self.spoil
            for piece in spoil(data) if spoil else [data]:
                self._pair[0].sendall(piece)

    def _cut(self):
        for end in self._pair or ():
            with suppress(OSError):
                end.close()
        self._pair, self.spoil = None, None
        self._up.clear()
        self._down.clear()

    def close(self):
        self._closing.set()
        self._thread.join()
        self._cut()
        self._door.close()
