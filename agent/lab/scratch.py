"""A folder for the files that an episode needs while it runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from agent.core.errors import Problem
from agent.core.files import NO_ROOM

FULL = "Cannot write to the folder for temporary files. Make room there, or name another in TMPDIR."


@contextmanager
def scratch_folder() -> Iterator[Path]:
    try:
        scratch = TemporaryDirectory(ignore_cleanup_errors=True)
    except OSError:
        raise Problem(FULL) from None
    with scratch as folder:
        try:
            yield Path(folder)
        except OSError as error:
            if error.errno in NO_ROOM:
                raise Problem(FULL) from None
            raise
