"""A whole bot before a stand-in table, in one thread on a virtual clock."""

import json

from agent.core.clock import VirtualClock
from agent.games.tangram.link import JOINED
from agent.lab.episode import call_inline
from agent.memory import Memory
from agent.session.bot import Bot
from agent.settings import Settings

STEP = 0.1


class Rig:
    def __init__(self, dispatch=call_inline, latency=0, **settings):
        self.clock = VirtualClock()
        settings = Settings(url="tangram://localhost", interval=0, **settings)
        self.bot = Bot(settings, Memory(), self.clock, dispatch, latency=latency)
        self.bot.controller.connected(self.clock())
        self.step(JOINED)
        self.wait(2)

    def look(self):
        self.bot.board.state = self.bot.controller.snapshot(self.clock())
        return self.bot.board.state

    def step(self, *lines):
        """Gives the frames that the bot sends."""
        self.clock.now += STEP
        sent = self.bot.controller.step(lines, self.clock())
        self.bot.mind.step(self.bot.controller.cues(), self.look)
        self.bot.controller.answer_inbox(self.clock())
        return [json.loads(line) for line in sent]

    def wait(self, seconds, *lines):
        return self.step(*lines) + [frame for _ in range(round(seconds / STEP)) for frame in self.step()]

    def turn(self, table):
        """Hand the bot a turn. Gives all that it sends until a moment after `finish`, and notes how long it took."""
        before, began, sent = table.poses, self.clock(), []
        lines = [table.frame("playRequest")]
        while {"type": "finish"} not in sent:
            assert self.clock() - began < 100, "the partner is left waiting"
            frames, lines = self.step(*lines), []
            sent += frames
            for frame in frames:
                if frame["type"] == "play":
                    table.play(frame, before)
                    lines.append(table.frame("playFeedback"))
        self.took = self.clock() - began
        return sent + self.wait(0.3)


def kinds(frames):
    return " ".join(frame["type"] for frame in frames)
