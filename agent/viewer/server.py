"""Serves the app under waitress, on a port and perhaps on a Unix socket, from one thread."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Blueprint
from waitress import wasyncore
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from agent.core.errors import Problem
from agent.core.hosts import is_loopback
from agent.viewer.accounts import CheckedChannel
from agent.viewer.address import DEFAULT_PORT, reachable, unix_socket
from agent.viewer.app import make_app
from agent.viewer.guard import Guard

WORKERS = 8
STOP_CHECK = 0.05  # the longest that `stop` goes unnoticed
LIMITS: dict[str, Any] = {"connection_limit": 200, "channel_timeout": 30, "max_request_body_size": 16_000_000}


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise Problem(
            f"The viewer cannot listen on {host}, port {port}: {cause}. Choose another --port (0 picks one) or --host."
        ) from None


def _listen_privately(path: Path) -> socket.socket:
    if path.is_socket():
        with unix_socket() as probe:
            if probe.connect_ex(os.fspath(path)) == 0:
                raise Problem(f"Another program is serving {path}. Stop it, or choose another --socket.")
    listener = unix_socket()
    try:
        if path.is_socket():  # left by a crash
            path.unlink()
        listener.bind(os.fspath(path))
        path.chmod(0o600)  # before it listens, so nobody else ever gets in
    except OSError as error:
        listener.close()
        raise Problem(f"Cannot make the socket {path}: {error.strerror or error}. Choose another --socket.") from None
    return listener


class Viewer:
    """It listens as soon as it is made, so that a taken port ends the run before the hero has joined a game."""

    def __init__(
        self,
        routes: Blueprint,
        host: str,
        port: int | None,
        token: str,
        path: Path | None = None,
        before_stop: Callable[[], None] = lambda: None,
    ) -> None:
        if not token and not is_loopback(host):
            raise Problem(
                f"Anyone who can reach {host} could drive the hero. Set QUESTLING_TOKEN, or leave out --host."
            )
        listener = _listen(host, DEFAULT_PORT if port is None else port)
        listeners: list[tuple[socket.socket, Guard | None]] = [(listener, Guard(host, token))]
        try:
            listeners += [(_listen_privately(path), None)] if path else []
        except Problem:
            listener.close()
            raise
        near = reachable(host)
        self.url = f"http://{f'[{near}]' if ':' in near else near}:{listener.getsockname()[1]}"
        self._path = path
        self._before_stop = before_stop
        self._channels: dict[int, Any] = {}
        self._workers = ThreadedTaskDispatcher()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="viewer", daemon=True)
        logging.getLogger("waitress").setLevel(logging.ERROR)  # a queue of requests is no news to the user
        for each, guard in listeners:
            app = make_app(routes, guard)
            server: Any = create_server(app, self._channels, _dispatcher=self._workers, sockets=[each], **LIMITS)
            if guard and not token:
                server.channel_class = CheckedChannel

    def start(self) -> None:
        self._workers.set_thread_count(WORKERS)
        self._thread.start()

    def _serve(self) -> None:
        while not self._stopping.is_set():
            wasyncore.loop(STOP_CHECK, map=self._channels, count=1)

    def stop(self) -> None:
        self._before_stop()
        # The workers first, so that the answer to /api/quit still goes out.
        self._workers.shutdown(timeout=0.1)  # type: ignore[arg-type]
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(0.15)
        wasyncore.close_all(self._channels)
        if self._path:
            self._path.unlink(missing_ok=True)
