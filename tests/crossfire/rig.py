"""A bot on the test's own thread, and frames written by hand."""

import struct
import time

from agent.core.messages import Control, Order
from agent.memory import Memory
from agent.session.bot import Bot
from agent.settings import Settings

PASSWORD = "open sesame"


def bot_for(url, password=PASSWORD, memory=None, **settings):
    settings = Settings(**{"url": url, "name": "Ada", "create": True, **settings}, env={"QUESTLING_PASSWORD": password})
    return Bot(settings, memory or Memory(), time.time, None)


class Player:
    """It takes orders, and does nothing else until `resume`."""

    def __init__(self, server, **settings):
        self.server = server
        self.bot = bot_for(server.url, **settings)
        self.game, self.state, self.controller = self.bot.game, self.bot.game.state, self.bot.controller
        self.lines = []
        self._link = self.game.link()
        self._link.open()
        self.controller.connected(time.time())
        self.post(Control("manual"))
        self.until(lambda: self.game.tick > 3 and self.game.present)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.game.farewell()
        self.controller.save()
        self._link.close()

    def post(self, message):
        receipt = self.bot.board.post(message)
        self.controller.answer_inbox(time.time())
        return receipt.result()

    def resume(self):
        self.post(Control("resume"))

    def until(self, condition, steps=6000):
        """It counts the client's steps, since a slow machine misses ticks."""
        for _ in range(steps):
            if condition():
                return
            lines = self._link.receive(0.05)
            self.lines += lines
            for command in self.controller.step(lines, time.time()):
                self._link.send(command)
        raise AssertionError(self.said()[-12:])

    def order(self, text):
        """Gives the finished plan."""
        receipt = self.post(Order(text))
        assert receipt.accepted, receipt.text
        plan = self.controller.orders.queue.waiting[-1]
        self.until(lambda: plan.status in ("done", "failed"))
        return plan

    def said(self, kind=""):
        return [event["text"] for _, event in self.bot.board.feed.since(0) if kind in ("", event["kind"])]

    def frames(self, word):
        return sum(line.startswith(f"{word} ") for line in self.lines)

    def keeper(self, *commands):
        """Have a dungeon master come to the hero and give these commands."""
        self.server.as_keeper("teleport Ada", *commands)
        self.wait(3)

    def send_to(self, path):
        arrivals = self.state.arrivals
        self.server.as_keeper(f"goto {path}", "summon Ada")
        self.until(lambda: self.state.arrivals > arrivals)
        self.wait(3)

    def wait(self, ticks):
        end = self.game.tick + ticks
        self.until(lambda: self.game.tick >= end)


def frame(word, layout="", *values, tail=b""):
    return (word.encode() + b" " + struct.pack(f">{layout}", *values) + tail).decode("latin-1")


def place(x, y, kind=0):
    return struct.pack(">H", (x + 15) << 10 | (y + 15) << 4 | kind)


def cell(x, y, layers):
    """With no layers, it is cleared."""
    fields = b"".join(struct.pack(">BH", 2 << 5 | 16 + layer, face) for layer, face in layers.items())
    return place(x, y) + (fields or b"\0") + b"\xff"
