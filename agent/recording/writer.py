"""Writes a run down as it goes, within a bound, and with no secret in it."""

import json
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent.core.board import Board
from agent.core.clock import Clock
from agent.core.delta import diff
from agent.recording.file import RUN_BYTES, RecordingFile
from agent.recording.format import FORMAT, VERSION, Header, Standing

SEGMENT_BYTES = 1_000_000  # of lines after the key picture
HEARTBEAT = 30.0
REDACTED = "[secret]"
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
        self._lock = threading.Lock()
        self._secrets: list[str] = []
        self.blotted: set[str] = set()  # those that have turned up
        self.hide(*secrets)
        about = {name: self._redacted(value) for name, value in {"name": board.state.name, **about}.items()}
        header = Header.model_validate({"format": FORMAT, "version": VERSION, **about})
        self._file = RecordingFile(path, f"{header.model_dump_json()}\n".encode(), notices, limit)
        self._began = clock()
        self._at = self._standing_at = 0.0
        self._event = self._decision = self._segment_full = 0
        self._picture: dict[str, Any] = {}
        self._standing = Standing()

    def hide(self, *secrets: str) -> None:
        forms = {form for secret in secrets for form in (secret, secret.strip("\"' ")) if form}
        with self._lock:
            self._secrets = sorted({*self._secrets, *forms}, key=len)
            self._escaped = [json.dumps(secret)[1:-1] for secret in self._secrets]

    def take(self) -> None:
        with self._lock:
            if not self._file.backed_up:
                self._take()

    def flush(self) -> None:
        with self._lock:
            self._file.flush()

    def close(self) -> None:
        with self._lock:
            self._take()
            self._write("standing", vars(self._standing))
            self._file.end_segment()

    def _take(self) -> None:
        self._at = max(self._at, round(self._clock() - self._began, 3))  # the wall clock can be set back
        picture, file = self._board.picture(), self._file
        if file.segment_bytes > self._segment_full:
            file.end_segment()
        if not file.segment_bytes:
            self._write("picture", picture)
            self._segment_full = file.segment_bytes + SEGMENT_BYTES
        elif changes := diff(self._picture, picture):
            self._write("delta", changes)
        self._picture = picture
        for number, event in self._board.feed.since(self._event):
            self._write("event", {"number": number, **event})
            self._event = number
        for number, decision in self._board.decisions.since(self._decision):
            self._write("decision", {"number": number, **vars(decision)})
            self._decision = number
        standing = self._current_standing()
        if standing != self._standing or self._at - self._standing_at >= HEARTBEAT:
            self._standing, self._standing_at = standing, self._at
            self._write("standing", vars(standing))

    def _current_standing(self) -> Standing:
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
                body = [[list(map(self._redacted_name, path)), *map(self._redacted, value)] for path, *value in body]
            else:
                body = self._redacted(body)
            text = _json(body)
        self._file.add(f'["{kind}",{self._at},{text}]\n'.encode(), essential=kind in ("event", "standing"))

    def _redacted(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._redacted_name(name): self._redacted(part) for name, part in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self._redacted, value))
        return self._masked(value, 1) if isinstance(value, str) else value

    def _redacted_name(self, name: str) -> str:
        return self._masked(str(name), LONG_SECRET)

    def _masked(self, text: str, shortest: int) -> str:
        for secret in reversed(self._secrets):
            if len(secret) >= shortest and secret in text:
                self.blotted.add(secret)
                text = text.replace(secret, REDACTED)
        return text


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
