"""Who plays the episodes: processes, threads or a Dask cluster. Leaving an executor's `with` ends its work at once."""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from multiprocessing.pool import ThreadPool

from agent.core.errors import Problem, not_installed
from agent.lab.experiment import Experiment, Job, Outcome, fingerprint, play
from agent.lab.scratch import scratch_folder
from agent.lab.shared_quota import SharedQuota, Tell, open_quota
from agent.models.catalog import open_model
from agent.session.bot import budget_of
from agent.settings import Settings, load_settings

Executor = Callable[[Job], Future[Outcome]]
CONNECT_WITHIN = 10.0
MAX_PROCESSES = 61  # the most that Windows can wait for


def open_executor(settings: Settings, jobs: Sequence[Job], tell: Tell) -> AbstractContextManager[Executor]:
    experiments = list({job.experiment.key: job.experiment for job in jobs}.values())
    capped = any(cap is not None for cap in (settings.max_calls, settings.max_tokens, settings.max_cost))
    counted = any(experiment.hosted or (experiment.uses_model and capped) for experiment in experiments)
    if settings.scheduler and counted:
        raise Problem("A hosted model's quota and the --max- caps are counted on this machine. Leave out --scheduler.")
    if settings.scheduler:
        return _cluster(settings.scheduler, tell)
    size = min(settings.jobs or os.cpu_count() or 1, len(jobs))
    if counted or size == 1:
        return _threads(settings, experiments, size, tell)
    return _processes(settings, min(size, MAX_PROCESSES), tell)


@contextmanager
def _threads(settings: Settings, experiments: Sequence[Experiment], size: int, tell: Tell) -> Iterator[Executor]:
    """In one process, all episodes can share one count of calls."""
    with ExitStack() as stack:
        limits = {
            experiment.settings.model[0]: experiment.limits for experiment in experiments if experiment.uses_model
        }
        quotas: dict[str, SharedQuota] = {}
        for spec in limits:
            allowance = budget_of(_share_of_caps(settings, len(limits)))
            quota = open_quota(open_model(spec, settings.env), limits[spec], allowance, settings.home, tell)
            quotas[spec] = stack.enter_context(quota)
        gc.freeze()  # so that the collector does not go through all that is imported, again and again
        stack.callback(gc.unfreeze)
        pool = stack.enter_context(ThreadPool(size))  # its threads are daemons, so a hung call cannot delay Ctrl-C

        def submit(job: Job) -> Future[Outcome]:
            outcome: Future[Outcome] = Future()
            arguments = job, settings.env, tell, quotas.get(job.experiment.settings.model[0])
            pool.apply_async(play, arguments, callback=outcome.set_result, error_callback=outcome.set_exception)
            return outcome

        yield submit


def _share_of_caps(settings: Settings, models: int) -> Settings:
    calls, tokens, cost = settings.max_calls, settings.max_tokens, settings.max_cost
    shares = {"max_calls": calls and calls // models, "max_tokens": tokens and tokens // models}
    return settings.model_copy(update={**shares, "max_cost": cost and cost / models})


@contextmanager
def _processes(settings: Settings, size: int, tell: Tell) -> Iterator[Executor]:
    others = multiprocessing.active_children()
    with (
        scratch_folder() as scratch,
        ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker, (str(scratch),)) as pool,
    ):
        with _ctrl_c_held_back():
            for _ in range(size):
                pool.submit(int)  # starts a worker
        try:
            yield lambda job: pool.submit(play, job, settings.env, tell)
        finally:
            for worker in multiprocessing.active_children():
                if worker not in others:
                    worker.terminate()
            # Or the pool would wait for ever for the rest of a result that a worker was sending.
            pool._result_queue._writer.close()  # type: ignore[attr-defined]


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A process started meanwhile inherits that, and is not interrupted as it loads. This one gets it afterwards."""
    if sys.platform == "win32":
        yield
        return
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(scratch: str) -> None:
    """A worker leaves Ctrl-C and tidying to its parent, and never outlives it."""
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tempfile.tempdir = scratch

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str, tell: Tell) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise not_installed("Dask, which --scheduler needs,", '"dask[distributed]"') from None
    try:
        client = Client(address, timeout=CONNECT_WITHIN, set_as_default=False)
    except (OSError, ValueError):
        raise Problem(f"No Dask scheduler answers at {address}. Start one, or check --scheduler.") from None
    with client:
        executor = client.get_executor(pure=False)
        if not client.nthreads():
            tell(f"The scheduler at {address} has no workers yet. Waiting for some.")
        try:
            yield lambda job: executor.submit(_play_on_worker, job)
        except (KilledWorker, CancelledError, ImportError) as error:
            remedy = "See its log, and install this Questling on the scheduler and on every worker."
            raise Problem(f"The Dask cluster failed ({type(error).__name__}). {remedy}") from None


def _play_on_worker(job: Job) -> Outcome:
    """No key travels: a worker whose local endpoint wants one has it in its own environment."""
    if job.experiment.code != fingerprint():
        raise Problem("A Dask worker has other code, rules or shipped prompts. Install this Questling there.")
    return play(job, load_settings({}).env, logging.getLogger(__name__).warning)
