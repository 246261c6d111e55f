"""A recording's file, and the folder of them: kept within bounds, and patient with a full disk."""

import shutil
import zlib
from collections import deque
from contextlib import suppress
from pathlib import Path

from agent.recording.format import GZIP, SUFFIX

RUN_BYTES = 100_000_000
FOLDER_BYTES = 1_000_000_000
BACKLOG_BYTES = 4_000_000  # kept in memory while the disk refuses
STILL_OPEN = 120.0  # a file written this recently may be a running bot's


class RecordingFile:
    """Near its limit it keeps the newer half whole, and of the rest the essentials: the lines that `report` reads."""

    def __init__(self, path: Path, header: bytes, notices: list[str], limit: int) -> None:
        self.path = path
        self.segment_bytes = 0
        self._notices, self._limit = notices, limit
        self._header = zlib.compress(header, wbits=GZIP)
        self._unwritten = bytearray(self._header)
        self._written = 0
        self._compressor, self._essentials = zlib.compressobj(wbits=GZIP), bytearray()
        self._whole: deque[tuple[int, bytes]] = (
            deque()
        )  # each segment's size in the file, and its essentials, compressed
        self._shrunk: deque[bytes] = deque()
        self._segment_began = len(self._header)
        self._failing = False

    @property
    def backed_up(self) -> bool:
        return len(self._unwritten) > BACKLOG_BYTES or self._written > self._limit

    def add(self, line: bytes, essential: bool) -> None:
        self._unwritten += self._compressor.compress(line)
        self.segment_bytes += len(line)
        if essential:
            self._essentials += line

    def end_segment(self) -> None:
        self._unwritten += self._compressor.flush()
        end = self._written + len(self._unwritten)
        self._whole.append((end - self._segment_began, zlib.compress(self._essentials, wbits=GZIP)))
        self._compressor, self._essentials = zlib.compressobj(wbits=GZIP), bytearray()
        self._segment_began, self.segment_bytes = end, 0
        self.flush()

    def flush(self) -> None:
        """What the disk refuses waits for the next try, so the file is always the start of a sound one."""
        if self.segment_bytes and not self.backed_up:
            self._unwritten += self._compressor.flush(zlib.Z_SYNC_FLUSH)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("r+b" if self._written else "wb", buffering=0) as file:
                file.seek(self._written)
                while self._unwritten:
                    count = file.write(self._unwritten)
                    self._written += count
                    del self._unwritten[:count]
            if self._written > self._limit * 0.9:
                self._shrink()
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._notices.append(f"Cannot record to {self.path}: {error.strerror}. Check the disk; play goes on.")
            self._failing = True

    def _shrink(self) -> None:
        whole, shrunk = self._whole.copy(), self._shrunk.copy()
        kept = sum(size for size, _ in whole) + self._written - self._segment_began
        while len(whole) > 1 and kept > self._limit / 2:
            size, essential = whole.popleft()
            kept -= size
            shrunk.append(essential)
        essential_bytes = sum(map(len, shrunk))
        while essential_bytes > self._limit / 5:
            essential_bytes -= len(shrunk.popleft())
        draft = self.path.with_name(f"{self.path.name}.part")
        try:
            with self.path.open("rb") as old, draft.open("wb") as new:
                new.writelines((self._header, *shrunk))
                old.seek(self._written - kept)
                shutil.copyfileobj(old, new)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        size = len(self._header) + essential_bytes + kept
        self._segment_began -= self._written - size
        self._written, self._whole, self._shrunk = size, whole, shrunk


def make_room(folder: Path, now: float, limit: int = FOLDER_BYTES - RUN_BYTES) -> None:
    """Delete the oldest recordings, until a whole new run would fit."""
    with suppress(OSError):  # another bot is tidying too; the next time will do
        files = sorted((path.stat().st_mtime, path.stat().st_size, path) for path in folder.glob(f"*{SUFFIX}"))
        total = sum(size for _, size, _ in files)
        for written, size, path in files:
            if total > limit and now - written > STILL_OPEN:
                path.unlink()
                total -= size
