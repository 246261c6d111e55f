"""Hosts a `World` over TCP, in one thread, on a clock that waits for nobody."""

import json
import math
import selectors
import socket
import sys
import threading
import time
from collections import deque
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
MAX_NAMES = 1000  # in the stats
JOIN_SECONDS = 120
SHORTEST_TICK, LONGEST_TICK = 0.005, 3600
GLANCE_SECONDS = 0.05  # the longest wait before a look at `stop` and the steering


@dataclass
class PlayerStats:
    ticks: int = 0  # frames sent
    answered: int = 0  # of those, the ones that a line followed before the next
    delays_ms: deque[float] = field(default_factory=lambda: deque(maxlen=4096))  # from frame sent to line read

    def delay_ms(self, share: float) -> float:
        """A percentile of the latest delays: 0.99 for p99."""
        ordered = sorted(self.delays_ms)
        return ordered[min(int(share * len(ordered)), len(ordered) - 1)] if ordered else 0.0


@dataclass
class Stats:
    ticks: int = 0
    late: int = 0  # times that the server fell a whole tick behind and skipped ahead
    skipped: int = 0  # broken, unknown and oversized lines
    dropped: int = 0  # connections that stalled, never joined or found no room
    players: dict[str, PlayerStats] = field(default_factory=dict)


@dataclass(eq=False)
class Guest:
    link: socket.socket
    seat: int
    since: float
    heard: bytes = b""  # the start of a line
    unsent: bytearray = field(default_factory=bytearray)
    allowance: int = MAX_READ_BYTES
    stats: PlayerStats | None = None  # once joined
    asked_at: float | None = None  # when the unanswered frame went out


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
    with _listen(host, port) as door, selectors.DefaultSelector() as selector:
        server = _Server(world, door, selector, tick_seconds, sync, stats or Stats())
        if steered:  # in a thread, because Windows cannot select on a pipe
            threading.Thread(target=_read_steering, args=(server.steering, stop), name="steering", daemon=True).start()
        on_ready(door.getsockname()[1])
        idle_due = time.perf_counter() + idle_seconds
        try:
            while not stop.is_set():
                server.turn()
                if time.perf_counter() >= idle_due:
                    on_idle()
                    idle_due = time.perf_counter() + idle_seconds
        finally:
            for guest in list(server.guests.values()):
                server.dismiss(guest)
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
    def __init__(
        self,
        world: World,
        door: socket.socket,
        selector: selectors.BaseSelector,
        tick_seconds: float,
        sync: bool,
        stats: Stats,
    ) -> None:
        self.world, self.door, self.selector, self.stats = world, door, selector, stats
        self.tick_seconds, self.sync, self.paused = tick_seconds, sync, False
        self.guests: dict[int, Guest] = {}
        self.steering: SimpleQueue[str] = SimpleQueue()
        self.looked = time.perf_counter()  # after the guests: on each tick, and now and then while none comes
        self.due = self.looked + tick_seconds
        door.setblocking(False)
        selector.register(door, selectors.EVENT_READ)

    def turn(self) -> None:
        """Listen until something is due, then do it."""
        wait = self.due - time.perf_counter()
        held = wait <= 0 and self._held()
        for key, _ in self.selector.select(GLANCE_SECONDS if held else min(max(wait, 0), GLANCE_SECONDS)):
            if key.data:
                self._read(key.data)
            else:
                self._admit()
        while not self.steering.empty():
            self._steer(self.steering.get())
        now = time.perf_counter()
        if now < self.due:
            return
        if not self._held():
            if now - self.due >= self.tick_seconds or held:  # never make up for lost time
                self.stats.late += not held
                self.due = now
            self.due += self.tick_seconds
            self._tick()
        elif now - self.looked < TICK_SECONDS:
            return
        self._look_after_guests(now)

    def dismiss(self, guest: Guest) -> None:
        if self.guests.pop(guest.seat, None):
            if guest.allowance:
                self.selector.unregister(guest.link)
            guest.link.close()
            self.world.disconnect(guest.seat)

    def _held(self) -> bool:
        if self.sync and (self.world.waiting() or not any(guest.stats for guest in self.guests.values())):
            return True
        return self.paused

    def _tick(self) -> None:
        self.stats.ticks += 1
        for seat, frame in self.world.tick().items():
            self.stats.skipped += sum(event.get("code") == "unknown" for event in frame.get("events", ()))
            if guest := self.guests.get(seat):
                self._send(guest, [frame])

    def _look_after_guests(self, now: float) -> None:
        self.looked = now
        for guest in list(self.guests.values()):
            if not guest.allowance:
                self.selector.register(guest.link, selectors.EVENT_READ, guest)
            guest.allowance = MAX_READ_BYTES
            if not guest.stats and now - guest.since > JOIN_SECONDS:
                self.stats.dropped += 1
                self.dismiss(guest)
            elif guest.unsent:
                self._flush(guest)

    def _steer(self, line: str) -> None:
        match line.split():
            case ["pause" | "resume" as word]:
                self.paused = word == "pause"
            case ["tick", seconds]:
                with suppress(ValueError):
                    if math.isfinite(float(seconds)):
                        self.tick_seconds = min(max(float(seconds), SHORTEST_TICK), LONGEST_TICK)
                        self.due = min(self.due, time.perf_counter() + self.tick_seconds)

    def _admit(self) -> None:
        try:
            link, _ = self.door.accept()
            link.setblocking(False)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)  # or the kernel hides a stall for hours
        except OSError:  # gone again already
            return
        guest = Guest(link, self.world.connect(), time.perf_counter())
        self.guests[guest.seat] = guest
        self.selector.register(link, selectors.EVENT_READ, guest)
        if len(self.guests) > MAX_CONNECTIONS:
            self._send(guest, [error("full", f"The server holds {MAX_CONNECTIONS} connections. Try again later.")])
            self.stats.dropped += 1
            self.dismiss(guest)
        else:
            self._send(guest, [self.world.hello() | {"tick_seconds": self.tick_seconds, "sync": self.sync}])

    def _read(self, guest: Guest) -> None:
        try:
            data = guest.link.recv(guest.allowance)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if not data:
            self.dismiss(guest)
            return
        guest.allowance -= len(data)
        if not guest.allowance:
            self.selector.unregister(guest.link)
        *lines, rest = (guest.heard + data).split(b"\n")
        guest.heard = rest[: MAX_LINE_BYTES + 1]  # enough to know that it is too long
        if lines and guest.stats and guest.asked_at is not None:
            guest.stats.answered += 1
            guest.stats.delays_ms.append((time.perf_counter() - guest.asked_at) * 1000)
            guest.asked_at = None
        self._send(guest, [frame for line in lines for frame in self._hear(guest, line)])

    def _hear(self, guest: Guest, line: bytes) -> list[Frame]:
        if len(line) > MAX_LINE_BYTES:
            frames = [error("garbled", f"That line was skipped: it is over {MAX_LINE_BYTES} bytes.")]
        else:
            try:
                frames = self.world.hear(guest.seat, line.decode("utf-8-sig").strip())
            except UnicodeDecodeError:
                frames = [error("garbled", "That line was skipped: it is not UTF-8.")]
        self.stats.skipped += sum(frame.get("code") in ("garbled", "join_first") for frame in frames)
        return frames

    def _send(self, guest: Guest, frames: Iterable[Frame]) -> None:
        for frame in frames:
            guest.unsent += json.dumps(frame, separators=(",", ":")).encode() + b"\n"
            if frame["type"] == "tick":
                guest.stats = guest.stats or self._stats_of(frame["you"]["name"])
                guest.stats.ticks += 1
                guest.asked_at = time.perf_counter()
        if guest.unsent:
            self._flush(guest)

    def _stats_of(self, name: str) -> PlayerStats:
        players = self.stats.players
        if name not in players and len(players) >= MAX_NAMES:
            del players[next(iter(players))]
        return players.setdefault(name, PlayerStats())

    def _flush(self, guest: Guest) -> None:
        try:
            del guest.unsent[: guest.link.send(guest.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self.dismiss(guest)
        if len(guest.unsent) > MAX_UNSENT_BYTES:
            self.stats.dropped += 1
            self.dismiss(guest)
