"""A bot on a real server, in one thread. As under `eval`, the world and the clock stand still while a model thinks."""

import os
import signal
import time
from contextlib import contextmanager

from agent.lab.episode import FailureWatch, call_inline
from agent.memory import Memory
from agent.session.bot import Bot

POLL = 0.02  # seconds of the wall clock, as are the next two
SHOW_EVERY = 0.2
REDIAL_AFTER = 1.0


class GameClock:
    """Runs as fast as the server, and stops with it."""

    def __init__(self, speed, pid):
        self._speed, self._pid = speed, pid
        self._epoch, self._began = time.time(), time.monotonic()

    def __call__(self):
        return self._epoch + (time.monotonic() - self._began) * self._speed

    @contextmanager
    def stopped(self):
        os.kill(self._pid, signal.SIGSTOP)
        stopped_at = time.monotonic()
        try:
            yield
        finally:
            self._began += time.monotonic() - stopped_at
            os.kill(self._pid, signal.SIGCONT)


class ServerEpisode:
    def __init__(self, stage, settings, speed, quota=None):
        self.stage, self._quota = stage, quota
        self.clock = GameClock(speed, stage.pid)
        self.failures = FailureWatch()
        self.bot = Bot(settings, Memory(), self.clock, self._call, quota_home=settings.home)
        self.link = self.bot.game.link()
        self._show_at = 0
        self._dial()

    def _call(self, booking):
        self.failures.note_call(self.bot.board)
        with self.clock.stopped():
            return call_inline(booking, self._quota)

    def _dial(self):
        self.link.open()
        self.bot.controller.connected(self.clock())

    def look(self):
        self.bot.board.state = self.bot.controller.snapshot(self.clock())
        return self.bot.board.state

    def exchange(self):
        """Take in what the server has sent, and answer it."""
        controller = self.bot.controller
        try:
            lines = self.link.receive(POLL)
            self.stage.overhear(lines)
            for command in controller.step(lines, self.clock()):
                self.link.send(command)
        except OSError as error:
            controller.disconnected(str(error))
            self.link.close()
            time.sleep(REDIAL_AFTER)
            self._dial()
        controller.answer_inbox(self.clock())

    def step(self):
        """Play until a new picture is due."""
        while time.monotonic() < self._show_at and not self.bot.game.over:
            self.exchange()
        self.bot.mind.step(self.look().cues, lambda: self.bot.board.state)
        self._show_at = time.monotonic() + SHOW_EVERY

    def close(self):
        self.link.close()
        self.bot.router.close()
