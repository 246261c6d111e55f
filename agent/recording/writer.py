"""Writes a run down as it goes, within a bound, and with no secret in it."""

import json
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent.core.board import Board
from agent.core.clock import Clock
from agent.core.delta import diff
from agent.recording.file import RUN_BYTES, Tape
from agent.recording.format import FORMAT, VERSION, Header, Standing

REEL_BYTES = 1_000_000  # of lines after the key picture
HEARTBEAT = 30.0
HIDDEN = "[secret]"
LONG_SECRET = 10  # a shorter one may well be a word of the format itself, so names of fields are left alone


class Recorder:
    """Call `take` as often as the board may have changed, and `flush` as often as a crash may lose."""

    def __init__(
        self,
        path: Path,
        board: Board,
        clock: Clock,
        about: Mapping[str, Any],  # the header's game, started and decided_by
        secrets: Sequence[str],
        notices: list[str],
        limit: int = RUN_BYTES,
    ) -> None:
        self._board, self._clock = board, clock
        self._secrets = sorted({part for secret in secrets for part in (secret, secret.strip("\"' ")) if part}, key=len)
        self._escaped = [json.dumps(secret)[1:-1] for secret in self._secrets]
        about = {name: self._hidden(value) for name, value in {"name": board.state.name, **about}.items()}
        header = Header.model_validate({"format": FORMAT, "version": VERSION, **about})
        self._tape = Tape(path, f"{header.model_dump_json()}\n".encode(), notices, limit)
        self._lock = threading.Lock()
        self._began = clock()
        self._at = self._stood = 0.0
        self._event = self._decision = self._reel_full = 0
        self._picture: dict[str, Any] = {}
        self._standing = Standing()

    def take(self) -> None:
        with self._lock:
            if not self._tape.jammed:
                self._take()

    def flush(self) -> None:
        with self._lock:
            self._tape.flush()

    def close(self) -> None:
        with self._lock:
            self._take()
            self._write("standing", vars(self._standing))
            self._tape.end_reel()

    def _take(self) -> None:
        self._at = max(self._at, round(self._clock() - self._began, 3))  # the wall clock can be set back
        picture, tape = self._board.picture(), self._tape
        if tape.reel_bytes > self._reel_full:
            tape.end_reel()
        if not tape.reel_bytes:
            self._write("picture", picture)
            self._reel_full = tape.reel_bytes + REEL_BYTES
        elif changes := diff(self._picture, picture):
            self._write("delta", changes)
        self._picture = picture
        for self._event, event in self._board.feed.since(self._event):  # noqa: B020
            self._write("event", {"number": self._event, **event})
        for self._decision, decision in self._board.decisions.since(self._decision):  # noqa: B020
            self._write("decision", {"number": self._decision, **vars(decision)})
        standing = self._stands()
        if standing != self._standing or self._at - self._stood >= HEARTBEAT:
            self._standing, self._stood = standing, self._at
            self._write("standing", vars(standing))

    def _stands(self) -> Standing:
        state, mind = self._board.state, self._board.thinking
        leader = self._standing.leader if state.in_charge in ("idle", "reflex") else state.in_charge
        missed = not mind.available and mind.status not in ("off", "pacing")
        outage = (mind.detail or self._standing.outage or f"{mind.model} is slow to answer.") if missed else ""
        carried = sum(state.observation.inventory.values())
        return Standing(status=state.status, leader=leader, aim=state.aim, carried=carried, outage=outage)

    def _write(self, kind: str, body: Any) -> None:
        text = _json(body)
        if any(secret in text for secret in self._escaped):
            if kind == "delta":
                body = [[list(map(self._hidden_name, path)), *map(self._hidden, value)] for path, *value in body]
            text = _json(body if kind == "delta" else self._hidden(body))
        self._tape.add(f'["{kind}",{self._at},{text}]\n'.encode(), story=kind in ("event", "standing"))

    def _hidden(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._hidden_name(name): self._hidden(part) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self._hidden, value))
        return self._masked(value, 1) if isinstance(value, str) else value

    def _hidden_name(self, name: str) -> str:
        return self._masked(str(name), LONG_SECRET)

    def _masked(self, text: str, shortest: int) -> str:
        for secret in reversed(self._secrets):
            if len(secret) >= shortest:
                text = text.replace(secret, HIDDEN)
        return text


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
