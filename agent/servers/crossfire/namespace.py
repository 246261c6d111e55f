"""Runs inside a new network namespace: starts the game's server there, and joins it to one socket from outside.

Arguments: the number of that listening socket, then the server's command. It ends when its input is closed.
"""

import fcntl
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

GAME = ("127.0.0.1", 13327)
SET_FLAGS, UP = 0x8914, 0x1
LEAVING_SECONDS = 1  # the server saves a character when its connection drops
SAVING_SECONDS = 10  # and the rest of the world when it is interrupted
STALLED_AFTER = 10  # seconds; a client that reads nothing would hold up all the others
NOBODY = 65534

Server = subprocess.Popen[bytes]


def dial(server: Server) -> socket.socket:
    while server.poll() is None:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(GAME)
        time.sleep(0.1)
    sys.exit(1)


def relay(door: socket.socket, server: Server) -> None:
    other: dict[socket.socket, socket.socket] = {}
    while server.poll() is None:
        watched: list[Any] = [sys.stdin, door, *other]
        for ready in select.select(watched, [], [], 1)[0]:
            if ready is sys.stdin:
                for end in other:
                    end.close()
                return
            if ready is door:
                outer, inner = door.accept()[0], dial(server)
                outer.settimeout(STALLED_AFTER)
                other |= {outer: inner, inner: outer}
                for end in (outer, inner):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            elif ready in other and not forward(ready, other[ready]):
                for end in (other[ready], ready):
                    del other[end]
                    end.close()


def forward(source: socket.socket, sink: socket.socket) -> bool:
    try:
        data = source.recv(65536)
        sink.sendall(data)
    except OSError:
        return False
    return bool(data)


def main() -> None:
    if Path("/proc/net/route").read_text().splitlines()[1:]:
        sys.exit("This network namespace has a way out, so the server is not started.")
    fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH14x", b"lo", UP))
    unprivileged: dict[str, Any] = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    server: Server = subprocess.Popen(sys.argv[2:], stdin=subprocess.DEVNULL, stdout=sys.stderr, **unprivileged)
    try:
        dial(server).close()
        print(server.pid, flush=True)
        relay(socket.socket(fileno=int(sys.argv[1])), server)
        time.sleep(LEAVING_SECONDS)
        server.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            server.wait(SAVING_SECONDS)
    finally:
        server.kill()
        server.wait()


if __name__ == "__main__":
    main()
