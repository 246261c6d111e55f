"""A TCP relay between a bot and its server, which can go wrong on demand."""

import select
import socket
import threading
from contextlib import suppress


class Wire:
    """`spoil(data)` decides the fate of the server's next bytes: it gives what to pass on, or raises OSError to cut."""

    def __init__(self, server_port):
        self.server_port = server_port
        self.spoil = None
        self.connections = 0
        self._door = socket.create_server(("127.0.0.1", 0))
        self.port = self._door.getsockname()[1]
        self._pair = None  # the bot's end, and the server's
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._relay, name="wire")
        self._thread.start()

    def _relay(self):
        while not self._closing.is_set():
            for end in select.select([self._door, *(self._pair or ())], [], [], 0.02)[0][:1]:
                try:
                    self._admit() if end is self._door else self._pass(end)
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

    def _pass(self, end):
        bot, server = self._pair
        if not (data := end.recv(65536)):
            raise ConnectionError
        if end is bot:
            server.sendall(data)
        elif self.spoil:
            for piece in self.spoil(data):
                bot.sendall(piece)
        else:
            bot.sendall(data)

    def _cut(self):
        for end in self._pair or ():
            with suppress(OSError):
                end.close()
        self._pair, self.spoil = None, None

    def close(self):
        self._closing.set()
        self._thread.join()
        self._cut()
        self._door.close()
