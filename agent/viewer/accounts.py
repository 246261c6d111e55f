"""Tells whether a connection over loopback comes from the account that we run under."""

import os
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any

from waitress.channel import HTTPChannel
from waitress.task import WSGITask

OWN_ACCOUNT = "questling.own_account"  # a key of the WSGI environment, which no header can set
SOCKET_TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
READINGS = 3  # one may miss a row while other sockets come and go
ROOT = 0  # could do anything anyway, and forwards the browser's connections under WSL

End = tuple[IPv4Address | IPv6Address, int]


class _Task(WSGITask):
    def get_environment(self) -> Any:
        environment = super().get_environment()
        environment[OWN_ACCOUNT] = isinstance(self.channel, CheckedChannel) and self.channel.own_account
        return environment


class CheckedChannel(HTTPChannel):
    """A connection of waitress's that is looked up once, as it is accepted."""

    task_class = _Task

    def __init__(self, server: Any, connection: socket.socket, *more: Any, **named: Any) -> None:
        self.own_account = is_own_account(connection)
        super().__init__(server, connection, *more, **named)


def is_own_account(connection: socket.socket) -> bool:
    """A client that has hung up cannot be traced, and counts as somebody else."""
    try:
        client, server = _end(*connection.getpeername()[:2]), _end(*connection.getsockname()[:2])
    except OSError:
        return False
    if sys.platform == "linux":
        return _own_by_socket_table(client, server)
    return _own_by_processes(client, server)


def _end(host: str | bytes, port: int) -> End:
    """An IPv6 socket knows an IPv4 address by its mapped form."""
    address = ip_address(host)
    return getattr(address, "ipv4_mapped", None) or address, port


def _own_by_socket_table(client: End, server: End) -> bool:
    """psutil gives no socket's owner, and cannot see into a sandboxed browser or an SSH tunnel."""
    for _ in range(READINGS):
        try:
            rows = [row.split() for table in SOCKET_TABLES if table.exists() for row in table.read_text().splitlines()]
        except (PermissionError, FileNotFoundError):
            return True  # the system does not tell, as on Android
        except OSError:
            return False
        if all(row[0] == "sl" for row in rows):
            return True  # nor does one that lists no sockets, not even ours, as WSL 1
        for owner in _owners(rows, client, server):
            return owner in (os.geteuid(), ROOT)
    return False


def _owners(rows: list[list[str]], client: End, server: End) -> Iterator[int]:
    for row in rows:
        local, remote, uid, inode = row[1], row[2], row[7], row[9]
        is_open = inode != "0"  # a closed socket is listed as root's
        if is_open and local.endswith(f":{client[1]:04X}") and (_listed(local), _listed(remote)) == (client, server):
            yield int(uid)


def _listed(text: str) -> End:
    """The kernel prints an address as 32-bit words, each in the machine's byte order."""
    address, port = text.split(":")
    words = struct.iter_unpack(">I", bytes.fromhex(address))
    return _end(b"".join(struct.pack("=I", word) for (word,) in words), int(port, 16))


def _own_by_processes(client: End, server: End) -> bool:
    """macOS shows an account only its own processes' sockets, which is enough."""
    import psutil

    account = psutil.Process().username()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            links = process.net_connections("tcp") if process.username() == account else []
            if any(link.raddr and (_end(*link.laddr), _end(*link.raddr)) == (client, server) for link in links):
                return True
    return False
