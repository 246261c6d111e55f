"""A recording, opened for replay. Only an index and a few segments are held in memory."""

import json
import threading
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from agent.core.delta import patch
from agent.core.errors import Problem
from agent.core.state import Decision, Json
from agent.core.text import one_line, spoken
from agent.recording.format import SUFFIX, VERSION, FeedEvent, Header, Seconds, Standing, read_segments

SHOWN = {"event": 200, "decision": 100}
MAX_MARKS = 20_000
DAMAGE = (ValueError, TypeError, LookupError, RecursionError)
SECONDS = TypeAdapter[float](Seconds)
DECISION = TypeAdapter(Decision)

Line = tuple[str, float, bytes]  # its kind, its moment, and its body, still as JSON
Entry = tuple[int, Json]


@dataclass(frozen=True)
class Segment:
    offset: int
    begins: float
    kinds: Counter[str]


def recordings_in(home: Path) -> Path:
    return home / "recordings"


def party_members(path: Path) -> list[str]:
    """The others of its party. A live run's file is named DAY-TIME-HERO-PROCESS."""
    own = path.name.split("-")
    others = (other.name.split("-") for other in path.parent.iterdir() if other != path)
    return sorted(name[2].capitalize() for name in others if len(name) == 4 and (name[0], name[3]) == (own[0], own[-1]))


def latest_recording(home: Path, hero: str = "") -> Path:
    name = "party" if hero.lower() == "all" else hero.lower()
    paths = [path for path in recordings_in(home).glob(f"*{SUFFIX}") if not hero or f"-{name}-" in path.name]
    paths = [path for path in paths if path.stat().st_size]  # a run on a full disk leaves an empty one
    if not paths:
        whose = f" of {hero}" if hero else ""
        raise Problem(f"There is no recording{whose} in {recordings_in(home)}. Play first, or name a file or --home.")
    return max(paths, key=lambda path: (path.stat().st_mtime, path.name))


def _split(lines: list[bytes]) -> Iterator[Line]:
    for line in lines:
        kind, at, body = line[1:-1].split(b",", 2)
        yield kind[1:-1].decode(), SECONDS.validate_json(at), body


class Recording:
    """Moments are seconds from the start of the run. It may be used from several threads."""

    _pictured: list[Segment]
    _shown: tuple[int, int, dict[str, Any]]  # the last picture: its segment's offset, and how many frames went into it

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._frames = lru_cache(4)(self._read_frames)
        self._entries = lru_cache(256)(self._read_entries)
        with self._guarded():
            self._index()

    def picture(self, at: float) -> dict[str, Any]:
        """As `Board.picture()` gave it. Where pictures have been dropped for room, the first that is left."""
        with self._current():
            place = max(0, bisect_right(self._pictured, at, key=lambda segment: segment.begins) - 1)
            offset = self._pictured[place].offset
            frames = self._frames(offset)
            wanted = max(1, bisect_right(frames, at, key=lambda frame: frame[1]))
            last, done, picture = self._shown
            if last != offset or done > wanted:
                done, picture = 1, dict(json.loads(frames[0][2]))
            for _, _, changes in frames[done:wanted]:
                picture = patch(picture, json.loads(changes))
            self._shown = offset, wanted, picture
            return picture

    def events(self, at: float) -> list[Entry]:
        """The latest of the feed up to then, numbered and oldest first, as `Journal.since` gives them."""
        return self._latest("event", at)

    def decisions(self, at: float) -> list[Entry]:
        """Likewise, each with the fields of a `Decision`."""
        return self._latest("decision", at)

    def lines(self, *kinds: str) -> Iterator[tuple[float, FeedEvent | Standing | Decision]]:
        """Every line of these kinds (event, standing, decision) in order, a segment at a time."""
        for segment in self._segments:
            if any(segment.kinds[kind] for kind in kinds):
                with self._guarded():
                    found = [(at, _read(kind, body)) for kind, at, body in self._lines(segment.offset) if kind in kinds]
                yield from found

    def _index(self) -> None:
        self._identity = self.path.stat().st_ino
        self._shown = -1, 0, {}
        self._frames.cache_clear()
        self._entries.cache_clear()
        marks: deque[Json] = deque(maxlen=MAX_MARKS)
        self._segments: list[Segment] = []
        self.length = 0.0
        with self.path.open("rb") as file:
            segments = read_segments(file)
            self.header = self._header(next(segments)[1])
            for offset, texts in segments:
                if lines := list(_split(texts)):
                    self._segments.append(Segment(offset, lines[0][1], Counter(kind for kind, _, _ in lines)))
                    self.length = lines[-1][1]
                    marks.extend(filter(None, map(_mark, lines)))
        self.name, self.game, self.marks = self.header.name, self.header.game, list(marks)
        self._pictured = [segment for segment in self._segments if segment.kinds["picture"]]
        if not self._pictured:
            raise Problem(f"{self.path} ends before its first picture. Choose another recording.")
        self.pictures_from = self._pictured[0].begins if self._pictured[0] is not self._segments[0] else 0.0

    def _header(self, lines: list[bytes]) -> Header:
        try:
            header = Header.model_validate_json(lines[0])
        except DAMAGE:
            raise Problem(f"{self.path} is not a Questling recording. Choose a {SUFFIX} file that it wrote.") from None
        if header.version > VERSION:
            raise Problem(f"{self.path} was recorded by a newer Questling. Upgrade to open it.")
        return header

    def _lines(self, offset: int) -> Iterator[Line]:
        with self.path.open("rb") as file:
            return _split(next(read_segments(file, offset))[1])

    def _read_frames(self, offset: int) -> list[Line]:
        return [line for line in self._lines(offset) if line[0] in ("picture", "delta")]

    def _read_entries(self, offset: int, kind: str) -> list[tuple[float, bytes]]:
        return [(at, body) for each, at, body in self._lines(offset) if each == kind]

    def _latest(self, kind: str, at: float) -> list[Entry]:
        with self._current():
            found: list[bytes] = []
            for segment in reversed(self._segments):
                if segment.begins <= at and segment.kinds[kind] and len(found) < SHOWN[kind]:
                    found[:0] = (body for moment, body in self._entries(segment.offset, kind) if moment <= at)
            return [(entry.pop("number"), entry) for entry in map(json.loads, found[-SHOWN[kind] :])]

    @contextmanager
    def _current(self) -> Iterator[None]:
        with self._lock, self._guarded():
            if self.path.stat().st_ino != self._identity:  # the run goes on, and has shrunk its file
                self._index()
            yield

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Problem(f"Cannot read {self.path}: {error.strerror}. Check the path.") from None
        except DAMAGE:
            raise Problem(f"{self.path} is damaged. Choose another recording.") from None


def _read(kind: str, body: bytes) -> FeedEvent | Standing | Decision:
    if kind == "decision":
        return DECISION.validate_python(json.loads(body))
    return (FeedEvent if kind == "event" else Standing).model_validate(json.loads(body))


def _mark(line: Line) -> Json | None:
    kind, at, body = line
    entry = _read(kind, body) if kind in SHOWN else None
    if isinstance(entry, Decision):
        return {"at": at, "kind": "decision", "text": one_line(entry.fault or entry.deeds or entry.cause, 160)}
    if isinstance(entry, FeedEvent) and entry.kind in ("milestone", "death"):
        return {"at": at, "kind": entry.kind, "text": one_line(spoken(entry.text), 80)}
    return None
