"""Plays experiments on many seeds, and reuses the episodes that are already finished."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, Queue

from agent.core.errors import Problem
from agent.core.files import why_unwritten, write_whole
from agent.lab.episode_cache import EpisodeCache
from agent.lab.executors import open_executor
from agent.lab.experiment import Experiment, Job, Outcome, Report
from agent.lab.shared_quota import Tell
from agent.settings import Settings


class Stopped(Exception):
    """The user has asked to stop."""


@contextmanager
def _writing(folder: Path) -> Iterator[Path]:
    try:
        yield folder
    except OSError as error:
        why = why_unwritten(error, "Give --recordings another folder.")
        raise Problem(f"Cannot record in {folder}: {why}") from None


class Sweep:
    def __init__(
        self,
        experiments: Sequence[Experiment],
        seeds: Sequence[int],
        cache: EpisodeCache,
        reuse: bool,
        recordings: Path | None = None,
    ) -> None:
        self._seeds, self._cache, self._recordings = seeds, cache, recordings
        self._reports: dict[tuple[str, int], Report] = {}
        self.waiting: list[Job] = []
        distinct = {experiment.key: experiment for experiment in experiments}.values()
        for job in (Job(experiment, seed, bool(recordings)) for seed in seeds for experiment in distinct):
            if reuse and not recordings and (report := cache.find(job)):
                self._reports[job.experiment.key, job.seed] = report
            else:
                self.waiting.append(job)
        self.reused = len(self._reports)
        if recordings:
            with _writing(recordings):
                recordings.mkdir(parents=True, exist_ok=True)

    @property
    def finished(self) -> int:
        return len(self._reports)

    def run(self, settings: Settings, tell: Tell, advance: Callable[[], object], stopping: threading.Event) -> None:
        if not self.waiting:
            return
        ended: Queue[Future[Outcome]] = Queue()  # after a signal, a SimpleQueue may wait past its timeout for ever
        try:
            with open_executor(settings, self.waiting, tell) as submit:
                jobs = {submit(job): job for job in self.waiting}
                for future in jobs:
                    future.add_done_callback(ended.put)
                while jobs:
                    if stopping.is_set():
                        raise Stopped
                    try:
                        future = ended.get(timeout=0.1)
                    except Empty:
                        continue
                    self._take(jobs.pop(future), future.result())
                    advance()
        except BrokenExecutor:
            if stopping.is_set():
                raise Stopped from None
            raise Problem("A worker was killed, perhaps for want of memory. Try fewer --jobs.") from None

    def _take(self, job: Job, outcome: Outcome) -> None:
        self._reports[job.experiment.key, job.seed] = outcome.report
        self._cache.keep(job, outcome.report)
        if self._recordings:
            with _writing(self._recordings) as folder:
                write_whole(folder / job.recording_name, outcome.recording)

    def reports(self, experiments: Sequence[Experiment]) -> list[Report]:
        return [self._reports[experiment.key, seed] for experiment in experiments for seed in self._seeds]
