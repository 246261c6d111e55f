"""A bot on the test's own thread, and frames written by hand."""

import os
import re
import struct
import time
from collections import Counter
from contextlib import contextmanager

from agent.core.messages import Control, Order
from agent.games.crossfire.wire.link import ASIDE
from agent.lab.episode import call_inline
from agent.memory import Memory
from agent.session.bot import Bot
from agent.settings import Settings
from tests.crossfire.server import Server, Visitor
from tests.needs import missing

PASSWORD = "open sesame"


@contextmanager
def started_server(speed):
    package = os.environ.get("QUESTLING_TEST_CROSSFIRE") or missing("source .ci/crossfire.sh to unpack Crossfire")
    with Server(package) as server:
        server.hasten(speed)
        yield server


def bot_for(url, password=PASSWORD, memory=None, standin=None, party=None, **settings):
    env = {"QUESTLING_PASSWORD": password, **(standin.env if standin else {})}
    if standin:
        settings = {"model": ["openai:stand-in", "none"], "interval": 0, **settings}
    settings = Settings(**{"url": url, "name": "Ada", "create": True, **settings}, env=env)
    return Bot(settings, memory or Memory(), time.time, call_inline, party=party)


class Player:
    """It takes orders, and does nothing else until `resume`."""

    def __init__(self, server, **settings):
        self.server = server
        self.bot = bot_for(**{"url": server.url, **settings})
        self.game, self.state, self.controller = self.bot.game, self.bot.game.state, self.bot.controller
        self.lines = []
        self.thinks = False  # its mind is at work, and answers players
        self._link = self.game.link()
        self._link.open()
        server.links.append(self._link)
        self.controller.connected(time.time())
        self.post(Control("manual"))
        self.until(lambda: self.game.tick > 3 and self.game.present)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.leave()

    def leave(self):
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
            self.step()
        raise AssertionError(self.said()[-12:])

    def step(self, wait=0.05):
        lines = self._link.receive(wait)
        self.lines += lines
        for command in self.controller.step(lines, time.time()):
            self._link.send(command)
        if self.thinks:
            self.bot.mind.step(self.controller.cues(), self._look)
            self.controller.answer_inbox(time.time())

    def _look(self):
        self.bot.board.state = self.controller.snapshot(time.time())
        return self.bot.board.state

    def order(self, text):
        """Gives the finished plan."""
        receipt = self.post(Order(text) if isinstance(text, str) else text)
        assert receipt.accepted, receipt.text
        plan = self.controller.orders.queue.waiting[-1]
        self.until(lambda: plan.status in ("done", "failed"))
        return plan

    def said(self, kind=""):
        return [event["text"] for _, event in self.bot.board.feed.since(0) if kind in ("", event["kind"])]

    def frames(self, word):
        return len([line for line in self.lines if line.startswith(f"{word} ")])

    def texts(self, words):
        """How often the server has written them."""
        return len([line for line in self.lines if line.startswith("drawextinfo") and words in line])

    def keeper(self, *commands):
        """Have a dungeon master come to the hero and give these commands."""
        self.server.as_keeper("teleport Ada", *commands)
        self.wait(3)

    def refusal(self, text):
        """Why an order is not taken, or what the hero asks first."""
        receipt = self.post(Order(text) if isinstance(text, str) else text)
        assert receipt.status in ("refused", "question"), receipt.text
        return receipt.text

    def stock(self, *objects):
        """Have it pick these up, as a map file has them, in a room of their own."""
        self.send_to(self.server.add_map(f"stores{self.state.location.arrivals}", ".$...", {"$": objects}))
        self.order(typed("take all"))

    def meets(self, name, *path):
        """Another player, who is brought to the hero, or to the map that is named."""
        visitor = Visitor(self.server, name)
        self.server.as_keeper(*(f"goto {it}" for it in path), *([] if path else ["teleport Ada"]), f"summon {name}")
        self.wait(6)
        return visitor

    def saved(self):
        """The pack as the server saves it: how many of each archetype, and of those in use as "worn mace".

        It does not save in a shop or a town.
        """
        if not self.state.body["experience"]:
            self.server.as_keeper("addexp Ada 1")  # or it would not be saved
        saves = self.texts("You have been saved")
        self.game.outbox.append(f"{ASIDE}save")
        self.until(lambda: self.texts("You have been saved") > saves)
        text = (self.server.folder / "local/players/Ada/Ada.pl").read_text(errors="replace")
        pack = Counter()
        for kind, fields in re.findall(r"(?ms)^arch (\w+)\n(.*?)(?=^arch |^end$)", text)[1:]:
            count = re.search(r"(?m)^nrof (\d+)", fields)
            if not kind.startswith("skill_"):
                pack[f"worn {kind}" if "\napplied 1" in f"\n{fields}" else kind] += int(count[1]) if count else 1
        return pack

    def send_to(self, path):
        arrivals = self.state.location.arrivals
        self.server.as_keeper(f"goto {path}", "summon Ada")
        self.until(lambda: self.state.location.arrivals > arrivals)
        self.wait(3)

    def wait(self, ticks):
        end = self.game.tick + ticks
        self.until(lambda: self.game.tick >= end)


def see_off(keeper, *names):
    """Wait until the server has let go of these players, or else of all."""
    while any(line.split()[0] in names if names else not line.startswith("Keeper ") for line in keeper.asks("who")[1:]):
        pass


class Stage:
    """A server whose character can be made as new."""

    def __init__(self, server):
        self.server = server
        self.file = server.folder / "local/players/Ada/Ada.pl"
        player = Player(server)
        with server.keeper() as keeper:
            keeper.types("addexp Ada 1")  # or it would not be saved
            player.leave()
            see_off(keeper)
        self.character = self.file.read_text()

    def clear(self):
        server = self.server
        while server.links:
            server.links.pop().close()
        with server.keeper() as keeper:
            see_off(keeper)
            while server.maps:
                keeper.types(f"reset {server.maps.pop()}")
        self.file.write_text(self.character)


def typed(*commands):
    return Order(commands=commands)


def frame(word, layout="", *values, tail=b""):
    return (word.encode() + b" " + struct.pack(f">{layout}", *values) + tail).decode("latin-1")


def place(x, y, kind=0):
    return struct.pack(">H", (x + 15) << 10 | (y + 15) << 4 | kind)


def cell(x, y, layers):
    """With no layers, it is cleared."""
    fields = b"".join(struct.pack(">BH", 2 << 5 | 16 + layer, face) for layer, face in layers.items())
    return place(x, y) + (fields or b"\0") + b"\xff"
