"""Runs inside a new network namespace: starts the game's server there, and joins it to one socket from outside.

Arguments: the number of that listening socket, then the server's command. It ends when its input is closed.
"""

import fcntl
import os
import select
import socket
import struct
import subprocess
import sys
import time
from contextlib import suppress

GAME = ("127.0.0.1", 13327)
SET_FLAGS, UP = 0x8914, 0x1
SAVING_SECONDS = 1  # the server saves a character when its connection drops
NOBODY = 65534


def dial(server):
    while server.poll() is None:
        with suppress(ConnectionRefusedError):
            return socket.create_connection(GAME)
        time.sleep(0.1)
    sys.exit("The Crossfire server has ended.")


def relay(door, server):
    other = {}
    while server.poll() is None:
        for ready in select.select([sys.stdin, door, *other], [], [], 1)[0]:
            if ready is sys.stdin:
                for end in other:
                    end.close()
                return
            if ready is door:
                outer, inner = door.accept()[0], dial(server)
                other |= {outer: inner, inner: outer}
                for end in (outer, inner):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            elif ready in other and not forward(ready, other[ready]):
                for end in (other[ready], ready):
                    del other[end]
                    end.close()


def forward(source, sink):
    try:
        data = source.recv(65536)
        sink.sendall(data)
    except OSError:
        return False
    return bool(data)


def main():
    with open("/proc/net/route") as routes:  # noqa: PTH123
        if routes.readlines()[1:]:
            sys.exit("This network namespace has a way out, so the server is not started.")
    fcntl.ioctl(socket.socket(), SET_FLAGS, struct.pack("16sH14x", b"lo", UP))
    unprivileged = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    server = subprocess.Popen(sys.argv[2:], stdin=subprocess.DEVNULL, **unprivileged)
    try:
        dial(server).close()
        print(server.pid, flush=True)
        relay(socket.socket(fileno=int(sys.argv[1])), server)
        time.sleep(SAVING_SECONDS)
    finally:
        server.kill()
        server.wait()


if __name__ == "__main__":
    main()
