"""The reader thread: it holds the link, feeds the controller, and dials again when the link is lost."""

import threading
import time
from random import Random

from agent.core.errors import Problem
from agent.session.bot import Bot

POLL = 0.05  # the longest that a message or a deadline waits for the reader
SHOW_EVERY = 0.1
SHOW_SHARE = 0.15  # of the time, at most: on a busy machine the play comes before the page
LONGEST_UNSHOWN = 1.0
SAVE_EVERY = 1.0
LONGEST_BACKOFF = 30.0
STEADY_AFTER = 10.0  # a link that has held this long is no longer a failed attempt
SHOWING = threading.Lock()  # heroes who made their snapshots at once would all be late for the next tick


class Reader:
    def __init__(self, bot: Bot, stopping: threading.Event, shown: threading.Condition) -> None:
        self.bot = bot
        self.controller = bot.controller
        self.link = bot.game.link()
        self._stopping = stopping
        self._shown = shown
        self._stale = True
        self._show_at = self._saved = 0.0

    def run(self) -> None:
        backoff, reached, rng = 0.25, False, Random()
        try:
            while not self._stopping.is_set() and not self.bot.game.over:
                began = time.monotonic()
                try:
                    self.link.open()
                    reached = True
                    self.controller.connected(time.time())
                    self._play()
                except OSError as error:
                    reason = error.strerror or str(error) or type(error).__name__
                    if not reached:
                        url = self.bot.settings.url
                        raise Problem(f"Cannot reach {url}: {reason}. Start the server, or check the URL.") from None
                    if self.controller.linked:
                        self.controller.disconnected(reason)
                    self.link.close()
                    backoff = 0.25 if time.monotonic() - began > STEADY_AFTER else min(LONGEST_BACKOFF, backoff * 2)
                    self._sit_out(max(self.bot.game.absence, backoff * rng.uniform(0.8, 1.2)))
        finally:
            self.controller.save()
            self.link.close()

    def _play(self) -> None:
        game, host = self.bot.game, self.bot.board.host
        heard = time.monotonic()
        while not self._stopping.is_set() and not game.over:
            lines = self.link.receive(POLL)
            read = time.perf_counter()
            seen = self.bot.board.feed.cursor, game.tick, game.question
            commands = self.controller.step(lines, time.time())
            for command in commands:
                self.link.send(command)
            if lines and commands:
                self.controller.tally.time_step(time.perf_counter() - read)
            if lines or game.waits or (host and host.paused):
                heard = time.monotonic()
            elif time.monotonic() - heard > game.silence:
                raise TimeoutError(f"it has been silent for {game.silence:.0f} s")
            self._stale |= bool(lines) or seen != (self.bot.board.feed.cursor, game.tick, game.question)
            self._between_turns()
        for farewell in game.farewell():
            self.link.send(farewell)

    def _sit_out(self, seconds: float) -> None:
        """And while the user is yet to answer, or the server would only hang up again."""
        until = time.monotonic() + seconds
        self._stale = True
        while (time.monotonic() < until or self.bot.game.question) and not self._stopping.wait(POLL):
            self._between_turns()

    def _between_turns(self) -> None:
        """All that can wait until the command has gone."""
        now = time.monotonic()
        self._stale |= self.controller.answer_inbox(time.time())
        if self.bot.party_side:
            self.bot.party_side.step()
        is_last = bool(self.bot.game.over)
        if self._stale and (now >= self._show_at or is_last) and SHOWING.acquire(blocking=is_last):
            try:
                self._show(now)
            finally:
                SHOWING.release()
        if now - self._saved >= SAVE_EVERY:
            self._saved = now
            self.controller.save()

    def _show(self, now: float) -> None:
        self.bot.board.state = self.controller.snapshot(time.time())
        pause = min(LONGEST_UNSHOWN, (time.monotonic() - now) / SHOW_SHARE)
        self._stale, self._show_at = False, now + max(SHOW_EVERY, pause)
        with self._shown:
            self._shown.notify_all()
