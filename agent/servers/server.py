"""Hosts a `World` over TCP, in one thread, on a clock that waits for nobody."""

import json
import math
import selectors
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from queue import SimpleQueue

from agent.core.clock import TICK_SECONDS
from agent.core.errors import Problem
from agent.servers.world import Frame, World, error

MAX_LINE_BYTES = 1024
MAX_READ_BYTES = 8192  # from one connection in one tick; the rest waits in the kernel
MAX_UNSENT_BYTES = 256_000
MAX_CONNECTIONS = 128
JOIN_SECONDS = 120
SHORTEST_TICK, LONGEST_TICK = 0.005, 3600
POLL_SECONDS = 0.05  # the longest wait before a look at `stop` and the steering


@dataclass
class Stats:
    ticks: int = 0
    skipped: int = 0  # broken, unknown and oversized lines


@dataclass(eq=False)
class Client:
    link: socket.socket
    seat: int
    since: float
    partial_line: bytes = b""
    unsent: bytearray = field(default_factory=bytearray)
    readable: int = MAX_READ_BYTES  # left for this tick
    joined: bool = False


def serve(
    world: World,
    host: str = "127.0.0.1",
    port: int = 0,
    tick_seconds: float = TICK_SECONDS,
    sync: bool = False,
    *,
    stop: threading.Event | None = None,
    on_ready: Callable[[int], object] = lambda port: None,
    on_idle: Callable[[], object] = lambda: None,
    idle_seconds: float = 60,
    steered: bool = False,
    stats: Stats | None = None,
) -> Stats:
    """Run until `stop` is set. `on_idle` is called between ticks, every `idle_seconds`, and once more at the end.

    With `steered`, stdin takes `pause`, `resume` and `tick SECONDS`, and its end stops the server.
    """
    if not SHORTEST_TICK <= tick_seconds <= LONGEST_TICK:
        raise Problem(f"A tick cannot last {tick_seconds} s. Choose from {SHORTEST_TICK} to {LONGEST_TICK}.")
    stop = stop or threading.Event()
    with _listen(host, port) as listener:
        server = _Server(world, listener, tick_seconds, sync, stats or Stats())
        if steered:  # in a thread, because Windows cannot select on a pipe
            threading.Thread(target=_read_steering, args=(server.steering, stop), name="steering", daemon=True).start()
        world.claims.port = listener.getsockname()[1]
        on_ready(world.claims.port)
        idle_due = time.perf_counter() + idle_seconds
        try:
            while not stop.is_set():
                server.step()
                if time.perf_counter() >= idle_due:
                    on_idle()
                    idle_due = time.perf_counter() + idle_seconds
        finally:
            for client in list(server.clients.values()):
                server.drop(client)
            server.selector.close()
        on_idle()
    return server.stats


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as cause:
        why = str(getattr(cause, "strerror", cause)).partition(" (")[0]
        raise Problem(f"Cannot listen on {host} port {port}: {why}. Choose another with --port.") from None


def _read_steering(steering: SimpleQueue[str], stop: threading.Event) -> None:
    # Unbuffered: a daemon thread that holds the lock of sys.stdin aborts the interpreter at exit.
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            steering.put(line.decode(errors="replace"))
    stop.set()


class _Server:
    def __init__(self, world: World, listener: socket.socket, tick_seconds: float, sync: bool, stats: Stats) -> None:
        self.world, self.listener, self.stats = world, listener, stats
        self.selector = selectors.DefaultSelector()
        self.tick_seconds, self.sync, self.paused = tick_seconds, sync, False
        self.clients: dict[int, Client] = {}
        self.steering: SimpleQueue[str] = SimpleQueue()
        self.checked = time.perf_counter()  # the clients: on each tick, and now and then while none comes
        self.due = self.checked + tick_seconds
        listener.setblocking(False)
        self.selector.register(listener, selectors.EVENT_READ)

    def step(self) -> None:
        """Listen until something is due, then do it."""
        wait = self.due - time.perf_counter()
        waiting = wait <= 0 and self._waiting()
        for key, _ in self.selector.select(POLL_SECONDS if waiting else min(max(wait, 0), POLL_SECONDS)):
            if key.data:
                self._read(key.data)
            else:
                self._accept()
        while not self.steering.empty():
            self._steer(self.steering.get())
        now = time.perf_counter()
        if now < self.due:
            return
        if not self._waiting():
            if now - self.due >= self.tick_seconds or waiting:  # never make up for lost time
                self.due = now
            self.due += self.tick_seconds
            self._tick()
        elif now - self.checked < TICK_SECONDS:
            return
        self._check_clients(now)

    def drop(self, client: Client) -> None:
        if self.clients.pop(client.seat, None):
            if client.readable:
                self.selector.unregister(client.link)
            client.link.close()
            self.world.disconnect(client.seat)

    def _waiting(self) -> bool:
        somebody_plays = any(client.joined for client in self.clients.values())
        return self.paused or (self.sync and (not somebody_plays or self.world.waiting()))

    def _tick(self) -> None:
        self.stats.ticks += 1
        for seat, frame in self.world.tick().items():
            for event in frame.get("events", ()):
                if event.get("code") == "unknown":
                    self.stats.skipped += 1
            if client := self.clients.get(seat):
                self._send(client, [frame])

    def _check_clients(self, now: float) -> None:
        self.checked = now
        for client in list(self.clients.values()):
            if not client.readable:
                self.selector.register(client.link, selectors.EVENT_READ, client)
            client.readable = MAX_READ_BYTES
            if not client.joined and now - client.since > JOIN_SECONDS:
                self.drop(client)
            elif client.unsent:
                self._flush(client)

    def _steer(self, line: str) -> None:
        match line.split():
            case ["pause" | "resume" as word]:
                self.paused = word == "pause"
            case ["tick", seconds]:
                with suppress(ValueError):
                    if math.isfinite(float(seconds)):
                        self.tick_seconds = min(max(float(seconds), SHORTEST_TICK), LONGEST_TICK)
                        self.due = min(self.due, time.perf_counter() + self.tick_seconds)

    def _accept(self) -> None:
        try:
            link, _ = self.listener.accept()
            link.setblocking(False)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)  # or the kernel hides a stall for hours
        except OSError:  # gone again already
            return
        client = Client(link, self.world.connect(), time.perf_counter())
        self.clients[client.seat] = client
        self.selector.register(link, selectors.EVENT_READ, client)
        if len(self.clients) > MAX_CONNECTIONS:
            self._send(client, [error("full", f"The server holds {MAX_CONNECTIONS} connections. Try again later.")])
            self.drop(client)
        else:
            self._send(client, [self.world.hello() | {"tick_seconds": self.tick_seconds, "sync": self.sync}])

    def _read(self, client: Client) -> None:
        try:
            data = client.link.recv(client.readable)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.drop(client)
            return
        client.readable -= len(data)
        if not client.readable:
            self.selector.unregister(client.link)
        *lines, rest = (client.partial_line + data).split(b"\n")
        client.partial_line = rest[: MAX_LINE_BYTES + 1]  # enough to know that it is too long
        self._send(client, [frame for line in lines for frame in self._hear(client, line)])

    def _hear(self, client: Client, line: bytes) -> list[Frame]:
        if len(line) > MAX_LINE_BYTES:
            return [error("garbled", f"That line was skipped: it is over {MAX_LINE_BYTES} bytes.")]
        try:
            return self.world.hear(client.seat, line.decode("utf-8-sig").strip())
        except UnicodeDecodeError:
            return [error("garbled", "That line was skipped: it is not UTF-8.")]

    def _send(self, client: Client, frames: Iterable[Frame]) -> None:
        for frame in frames:
            client.unsent += json.dumps(frame, separators=(",", ":")).encode() + b"\n"
            client.joined |= frame["type"] == "tick"
            if frame.get("code") in ("garbled", "join_first"):
                self.stats.skipped += 1
        if client.unsent:
            self._flush(client)

    def _flush(self, client: Client) -> None:
        try:
            del client.unsent[: client.link.send(client.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self.drop(client)
        if len(client.unsent) > MAX_UNSENT_BYTES:
            self.drop(client)
