"""Finished episodes, kept so that an interrupted run resumes and a baseline is paid for once."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from agent.core.errors import Problem
from agent.lab.experiment import Job, Report

VERSION = 1
MAX_EPISODES = 200_000  # about 1 kB each; the oldest go first


class EpisodeCache:
    def __init__(self, home: Path) -> None:
        self._path = home / "episodes.sqlite"
        with self._guarded():
            home.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, timeout=30, isolation_level=None)
            if self._db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise Problem(f"{self._path} is from a newer Questling. Upgrade, or choose another --home.")
            self._db.execute("CREATE TABLE IF NOT EXISTS episodes (trial, seed, report, UNIQUE (trial, seed))")
            self._db.execute(f"PRAGMA user_version = {VERSION}")

    def find(self, job: Job) -> Report | None:
        query = "SELECT report FROM episodes WHERE trial = ? AND seed = ?"
        with self._guarded():
            row = self._db.execute(query, (job.experiment.key, job.seed)).fetchone()
            return json.loads(row[0]) if row else None

    def keep(self, job: Job, report: Report) -> None:
        with self._guarded():
            row = job.experiment.key, job.seed, json.dumps(report)
            newest = self._db.execute("REPLACE INTO episodes VALUES (?, ?, ?)", row).lastrowid
            self._db.execute("DELETE FROM episodes WHERE rowid <= ? - ?", (newest, MAX_EPISODES))

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, ValueError) as error:
            remedy = "Delete it, or choose another --home."
            raise Problem(f"Cannot keep episodes in {self._path}: {error}. {remedy}") from None
