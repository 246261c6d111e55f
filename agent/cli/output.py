"""Standard output and error that cannot crash or hang a run, be they full, closed or never read."""

import io
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Full, Queue
from typing import Any

PATIENCE = 1.0  # seconds that a write waits for a slow reader
MAX_BACKLOG = 10_000  # writes; later ones are dropped


class Output(io.RawIOBase):
    """Writes from a thread. Unbuffered, since a daemon thread that holds a buffer's lock aborts Python at exit."""

    def __init__(self, stream: Any) -> None:
        self.error: OSError | None = None
        self._stream = stream or open(os.devnull, "w")  # noqa: PTH123, SIM115  (None if it was closed at the start)
        self._raw: Any = getattr(self._stream.buffer, "raw", self._stream.buffer)
        self._backlog: Queue[tuple[bytes, threading.Event]] = Queue(MAX_BACKLOG)
        self._last_written = threading.Event()
        self._last_written.set()
        threading.Thread(target=self._drain, name="output", daemon=True).start()

    def as_text(self) -> io.TextIOWrapper:
        """A pipe or a file gets UTF-8, where Windows would choose a code page that lacks most letters."""
        encoding = self._stream.encoding if self.isatty() or os.environ.get("PYTHONIOENCODING") else "utf-8"
        return io.TextIOWrapper(io.BufferedWriter(self), encoding, "replace", line_buffering=True)

    def write(self, data: Any) -> int:
        keeping_up, written = self._last_written.is_set(), threading.Event()
        with suppress(Full):
            self._backlog.put_nowait((bytes(data), written))
            self._last_written = written
            if keeping_up:
                written.wait(PATIENCE)
        return len(data)

    def finish(self) -> None:
        self._last_written.wait(PATIENCE)

    def _drain(self) -> None:
        while True:
            data, written = self._backlog.get()
            try:
                while data := data[self._raw.write(data) or 0 :]:
                    time.sleep(0.01)
            except BrokenPipeError:  # the reader has had enough, as `head` does
                pass
            except OSError as error:
                self.error = error
            written.set()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return bool(self._raw.isatty())

    def fileno(self) -> int:
        return int(self._raw.fileno())


@contextmanager
def guarded_output(loss_is_failure: bool) -> Iterator[None]:
    out, err = Output(sys.stdout), Output(sys.stderr)
    sys.stdout, sys.stderr = out.as_text(), err.as_text()
    try:
        yield
    finally:
        sys.stdout.flush()
        out.finish()
        if out.error:
            print(f"Some output was lost: {out.error.strerror}. Send it somewhere else.", file=sys.stderr)
        err.finish()
        if out.error and loss_is_failure:
            sys.exit(1)
