"""Keeps a realm in its file while it is served. No world that somebody has played in is ever written over."""

import math
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from agent.core.errors import Problem
from agent.core.locks import locked
from agent.servers.realm import saving
from agent.servers.realm.realm import Realm

SAVE_EVERY = 20.0  # seconds
EARLIER = "worlds"  # the folder, beside the file, for those that a new one has replaced


def reserve(path: Path) -> ExitStack:
    """Two servers of one file would each undo what the other saves."""
    try:
        return locked(path, wait=0.5)
    except TimeoutError:
        remedy = "Stop that run, or choose another --name or --save."
        raise Problem(f"The realm in {path} is being played already. {remedy}") from None
    except OSError:
        return ExitStack()  # then it cannot be saved either, which is told in its turn


class Keeper:
    def __init__(
        self, realm: Realm, path: Path, tell: Callable[[str], None], *, replaces: bool, only_if_played: bool
    ) -> None:
        """With `replaces`, the file holds another world. With `only_if_played`, a run that fails to start leaves it."""
        self.realm, self._path, self._tell = realm, path, tell
        self._replaces, self._only_if_played = replaces, only_if_played
        self._saved_at = -math.inf
        self._claims = 0  # at the last save
        self._failure = ""  # why that failed

    def tend(self) -> None:
        """A new claim is saved at once, or a crash would leave the name free."""
        if time.monotonic() - self._saved_at >= SAVE_EVERY or len(self.realm.claims.by_name) != self._claims:
            self._save()

    def close(self) -> None:
        self._save()
        if not self._failure:
            return
        if copy := self._rescue():
            raise Problem(f"The realm was not saved to {self._path}. It is in {copy}: move it there to go on with it.")
        raise Problem(f"The realm was not saved to {self._path}, so it has lost what happened since its last save.")

    def _save(self) -> None:
        if self._only_if_played and not self.realm.visited:
            return
        self._saved_at, self._claims = time.monotonic(), len(self.realm.claims.by_name)
        try:
            saving.save(self.realm, self._path, before_replacing=self._set_aside)
        except Problem as problem:
            if str(problem) != self._failure:
                self._tell(str(problem))
            self._failure = str(problem)
        else:
            if self._failure:
                self._tell("The realm is being saved again.")
            self._failure = ""

    def _set_aside(self) -> None:
        if self._replaces and self._path.exists():
            folder = self._path.parent / EARLIER
            folder.mkdir(exist_ok=True)
            names = (folder / f"{self._path.stem}-{number}{self._path.suffix}" for number in count(1))
            kept = self._path.rename(next(name for name in names if not name.exists()))
            self._tell(f'This is a new world. To go back to the last one, pass --save "{kept}"')
        self._replaces = False

    def _rescue(self) -> Path | None:
        """The system's temporary folder is often on another disk."""
        with suppress(OSError, Problem):
            if self.realm.visited:
                copy = Path(tempfile.mkdtemp(prefix="questling-")) / self._path.name
                saving.save(self.realm, copy)
                return copy
        return None
