"""The WebSocket. A line that goes out is a whole frame if it is JSON, else a game command."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from urllib.parse import urlsplit

from websockets import CloseCode, ConnectionClosed, Origin, WebSocketException
from websockets.sync.client import ClientConnection, connect

from agent.core.game import Login
from agent.games.mud.profile import Wire, fill
from agent.games.mud.wire.secrets import KEY, Secrets

MOST_AT_ONCE = 200
VOCABULARY = ("type", "stage")  # fields that hold the protocol's own words, whatever the password is


class SocketLink:
    def __init__(self, login: Login, wire: Wire, grace: Callable[[], float]) -> None:
        """`grace` tells how long to stay away after a link that the server may still take for open."""
        url = urlsplit(login.url)
        self._url = url._replace(path=url.path.rstrip("/") or "/ws").geturl()
        self._wire = wire
        self._secrets = Secrets(login)
        self._open = ExitStack()
        self._socket: ClientConnection | None = None
        self._grace = grace
        self._hung_up = False  # the far end has closed this link
        self._not_before = 0.0

    def open(self) -> None:
        if time.monotonic() < self._not_before:
            raise ConnectionError("it may still hold the last link")
        origin = Origin(self._wire.origin) if self._wire.origin else None
        headers = {name: self._secrets.filled(fill(value, key=KEY)) for name, value in self._wire.headers.items()}
        try:
            self._socket = self._open.enter_context(
                connect(self._url, origin=origin, additional_headers=headers, max_queue=1024, close_timeout=0.5)
            )
        except WebSocketException as error:
            hint = " (it may want an origin: see docs/muds.md)" if "403" in str(error) else ""
            raise ConnectionError(self._secrets.blotted(f"{error}{hint}")) from None

    def receive(self, timeout: float) -> list[str]:
        assert self._socket
        lines: list[str] = []
        try:
            while len(lines) < MOST_AT_ONCE:
                frame = self._socket.recv(0 if lines else timeout)
                lines.append(self._cleaned(frame if isinstance(frame, str) else frame.decode(errors="replace")))
        except TimeoutError:
            pass
        except ConnectionClosed as error:
            if not lines:  # else the next call tells, once the last words have been read
                raise self._closed(error) from None
        return lines

    def _cleaned(self, frame: str) -> str:
        try:
            return json.dumps(_rewritten(json.loads(frame), self._secrets.blotted), ensure_ascii=False)
        except (ValueError, RecursionError):
            return self._secrets.blotted(frame)

    def send(self, line: str) -> None:
        assert self._socket
        if line.startswith("{"):
            frame = _rewritten(json.loads(line), self._secrets.filled)
        else:
            command, *args = line.split() or [""]
            frame = {"type": "command", "data": {"command": command, "args": args}}
        try:
            self._socket.send(json.dumps(frame))
        except ConnectionClosed as error:
            raise self._closed(error) from None

    def _closed(self, error: ConnectionClosed) -> ConnectionError:
        cause = error.__cause__
        ours = isinstance(cause, OSError) and not isinstance(cause, ConnectionResetError | BrokenPipeError)
        self._hung_up = not (error.sent or ours)
        reason = error.rcvd and error.rcvd.reason
        return ConnectionError("it closed the connection" + (f" ({self._secrets.blotted(reason)})" if reason else ""))

    def close(self) -> None:
        self._open.close()
        if self._socket and not self._hung_up and self._socket.close_code == CloseCode.ABNORMAL_CLOSURE:
            self._not_before = time.monotonic() + self._grace()
        self._socket, self._hung_up = None, False


def _rewritten(value: Any, change: Callable[[str], str]) -> Any:
    """With every text changed, and without the session token, which play never needs."""
    if isinstance(value, dict):
        kept = {name: part for name, part in value.items() if name != "token"}
        return {name: part if name in VOCABULARY else _rewritten(part, change) for name, part in kept.items()}
    if isinstance(value, list):
        return [_rewritten(part, change) for part in value]
    return change(value) if isinstance(value, str) else value
