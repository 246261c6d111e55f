"""Where the API is, for its server and its clients alike."""

import socket
import sys

from agent.core.errors import Problem

DEFAULT_PORT = 8765


def reachable(host: str) -> str:
    """The address to dial, for one that is listened on."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def require_unix_sockets() -> None:
    if sys.platform == "win32":
        raise Problem("Windows has no Unix sockets. Leave out --socket, and use the port.")


def unix_socket() -> socket.socket:
    require_unix_sockets()
    return socket.socket(socket.AF_UNIX)
