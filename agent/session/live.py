"""One bot on the wall clock: the reader, the mind and the storage writer, each on a thread."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace

from agent.core.board import Board, Host
from agent.core.errors import Problem
from agent.core.files import file_name
from agent.core.game import Game
from agent.games import blame
from agent.games.crossfire.wire.link import world_of
from agent.memory import Memory
from agent.memory.store import Store
from agent.mind.calls import Calls
from agent.mind.prompts import Prompts
from agent.models.base import Model, Reply
from agent.models.http_model import in_thread
from agent.models.router import Booking, Router
from agent.party.notices import PARTY, Party
from agent.recording.writer import Recorder
from agent.session.bot import Bot, budget_of, models_of, settings_of_party, with_default_models
from agent.session.reader import Reader
from agent.settings import Settings

LONGEST_WAIT = 0.17  # for a new state, before the mind and the storage writer look anyway
WRITE_EVERY = 1.0
JOIN_WITHIN = 1.0


def in_worker(booking: Booking) -> Future[Reply]:
    return in_thread(lambda: booking.model.ask(booking.request))


def calls_of(settings: Settings, game: Game) -> Calls | None:
    """For a game that has no mind behind it. None if there is no model, or none that can be opened."""
    try:
        models, _ = models_of(with_default_models(settings))
    except Problem:
        return None
    if not models:
        return None
    router = Router(models, budget_of(settings), time.time, settings.home)
    return Calls(router, Board(settings.name), Prompts(settings.prompt_folder, game.name), time.time, in_worker)


class Session:
    """`start`, wait for `stopping`, then `stop`, which raises whatever ended a thread."""

    def __init__(
        self, settings: Settings, host: Host | None = None, share: float = 1, party: Party | None = None
    ) -> None:
        name = f"{PARTY}-{next(iter(party.seats))}" if party and settings.name == PARTY else settings.name
        server = world_of(settings.url) if settings.url.startswith("crossfire:") else settings.url
        self.store = Store(settings.home / "memories" / file_name(f"{name.lower()}.sqlite"), "" if host else server)
        memory, home = Memory(self.store), settings.home
        self.bot = Bot(settings, memory, time.time, in_worker, quota_home=home, share=share, claims=True, party=party)
        self.bot.mind.prompts.templates.require_prose()
        self.board = self.bot.board
        self.board.host = host
        self.stopping = threading.Event()
        self.writers: list[Callable[[], None]] = []  # more for the storage thread to do, up to ten times a second
        self.recorder: Recorder | None = None
        self._new_models: deque[tuple[Sequence[Model], Future[None]]] = deque()
        self._shown = threading.Condition()
        self._failure: Exception | None = None
        jobs = {"reader": Reader(self.bot, self.stopping, self._shown).run, "mind": self._think, "storage": self._write}
        self._threads = [
            threading.Thread(target=self._guard, args=(job,), name=name, daemon=True) for name, job in jobs.items()
        ]

    def warm(self) -> None:
        """Before joining, or the hero would stand idle while a model's library loads."""
        for model in self.bot.models[:1]:
            model.warm()

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def hide(self, secret: str) -> None:
        if self.recorder:
            self.recorder.hide(secret)

    def use_models(self, models: Sequence[Model]) -> None:
        """From any thread. Waits until the mind has them, and raises its Problem if it cannot."""
        taken: Future[None] = Future()
        self._new_models.append((models, taken))
        while not wait([taken], LONGEST_WAIT).done:
            if self.stopping.is_set():
                raise Problem("The run has ended. Start it again.")
        taken.result()

    def _take_new_models(self) -> None:
        while self._new_models:
            models, taken = self._new_models.popleft()
            try:
                self.bot.use_models(models)
                taken.set_result(None)
            except Problem as problem:
                taken.set_exception(problem)

    def _guard(self, job: Callable[[], None]) -> None:
        """A thread that ends, for whatever reason, ends the run."""
        try:
            job()
        except Exception as error:
            self._failure = self._failure or error
        finally:
            self.stopping.set()

    def _wait_for_state(self) -> None:
        with self._shown:
            if not self.stopping.is_set():
                self._shown.wait(LONGEST_WAIT)

    def _think(self) -> None:
        checked = 0.0
        while not self.stopping.is_set():
            self._wait_for_state()
            self._take_new_models()
            if time.monotonic() - checked > 0.5:
                checked = time.monotonic()
                with suppress(Problem):  # a file with nothing to stand in for it; the notices name it
                    self.bot.mind.check_prompts()
            self.bot.mind.step(self.board.state.cues, lambda: self.board.state)

    def _write(self) -> None:
        written = time.monotonic()
        while not self.stopping.is_set():
            self._wait_for_state()
            for writer in self.writers:
                writer()
            if time.monotonic() - written >= WRITE_EVERY:
                written = time.monotonic()
                self.store.write()

    def stop(self) -> None:
        self.stopping.set()
        with self._shown:
            self._shown.notify_all()
        deadline = time.monotonic() + JOIN_WITHIN
        for thread in self._threads:
            if thread.is_alive():
                thread.join(max(0, deadline - time.monotonic()))
        self.board.state = replace(self.board.state, status="stopped", since=time.time())
        self.store.close()
        if isinstance(self._failure, Problem) and self.bot.party_side:
            raise Problem(f"{self.board.state.name}: {self._failure}")
        if isinstance(self._failure, Problem):
            raise self._failure
        if self._failure:
            bug = RuntimeError("A thread died. This is a bug in Questling.")
            raise blame(self._failure, self.bot.settings.game) or bug from self._failure


def open_sessions(
    heroes: Sequence[Settings], host: Host | None, members: Sequence[str], has_one_goal: bool
) -> list[Session]:
    """One for each hero; and last one for their party, if it has `members`. Those who plan share the quota."""
    party = Party(has_one_goal) if members else None
    planners = [hero for hero in heroes if hero.model != ["none"]]
    share = 1 if has_one_goal else 1 / max(1, len(planners))
    sessions = [Session(hero, host, share, party if hero.name in members else None) for hero in heroes]
    if party:
        first = next(hero for hero in heroes if hero.name in members)
        sessions.append(Session(settings_of_party(first), host, share, party))
    return sessions
