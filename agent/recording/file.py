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


class Tape:
    """Near its limit it keeps the newer half whole, and of the rest only the story: the lines that `report` reads."""

    def __init__(self, path: Path, header: bytes, notices: list[str], limit: int) -> None:
        self.path = path
        self.reel_bytes = 0
        self._notices, self._limit = notices, limit
        self._header = zlib.compress(header, wbits=GZIP)
        self._unwritten = bytearray(self._header)
        self._written = 0
        self._packer, self._story = zlib.compressobj(wbits=GZIP), bytearray()
        self._whole: deque[tuple[int, bytes]] = deque()  # each reel's size in the file, and its story, packed
        self._thinned: deque[bytes] = deque()
        self._reel_began = len(self._header)
        self._failing = False

    @property
    def jammed(self) -> bool:
        return len(self._unwritten) > BACKLOG_BYTES or self._written > self._limit

    def add(self, line: bytes, story: bool) -> None:
        self._unwritten += self._packer.compress(line)
        self.reel_bytes += len(line)
        if story:
            self._story += line

    def end_reel(self) -> None:
        self._unwritten += self._packer.flush()
        end = self._written + len(self._unwritten)
        self._whole.append((end - self._reel_began, zlib.compress(self._story, wbits=GZIP)))
        self._packer, self._story = zlib.compressobj(wbits=GZIP), bytearray()
        self._reel_began, self.reel_bytes = end, 0
        self.flush()

    def flush(self) -> None:
        """What the disk refuses waits for the next try, so the file is always the start of a sound one."""
        if self.reel_bytes and not self.jammed:
            self._unwritten += self._packer.flush(zlib.Z_SYNC_FLUSH)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("r+b" if self._written else "wb", buffering=0) as file:
                file.seek(self._written)
                while self._unwritten:
                    count = file.write(self._unwritten)
                    self._written += count
                    del self._unwritten[:count]
            if self._written > self._limit * 0.9:
                self._thin()
            self._failing = False
        except OSError as error:
            if not self._failing:
                self._notices.append(f"Cannot record to {self.path}: {error.strerror}. Check the disk; play goes on.")
            self._failing = True

    def _thin(self) -> None:
        whole, thinned = self._whole.copy(), self._thinned.copy()
        kept = sum(size for size, _ in whole) + self._written - self._reel_began
        while len(whole) > 1 and kept > self._limit / 2:
            size, story = whole.popleft()
            kept -= size
            thinned.append(story)
        stories = sum(map(len, thinned))
        while stories > self._limit / 5:
            stories -= len(thinned.popleft())
        draft = self.path.with_name(f"{self.path.name}.part")
        try:
            with self.path.open("rb") as old, draft.open("wb") as new:
                new.writelines((self._header, *thinned))
                old.seek(self._written - kept)
                shutil.copyfileobj(old, new)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        size = len(self._header) + stories + kept
        self._reel_began -= self._written - size
        self._written, self._whole, self._thinned = size, whole, thinned


def make_room(folder: Path, now: float, limit: int = FOLDER_BYTES - RUN_BYTES) -> None:
    """Delete the oldest recordings, until a whole new run would fit."""
    with suppress(OSError):  # another bot is tidying too; the next time will do
        files = sorted((path.stat().st_mtime, path.stat().st_size, path) for path in folder.glob(f"*{SUFFIX}"))
        total = sum(size for _, size, _ in files)
        for written, size, path in files:
            if total > limit and now - written > STILL_OPEN:
                path.unlink()
                total -= size
