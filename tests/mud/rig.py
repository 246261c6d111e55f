"""A bot and a stand-in server in one thread, on a virtual clock."""

import json
import re
import shutil
import ssl
import subprocess
from concurrent.futures import Future

from agent.core.clock import VirtualClock
from agent.core.messages import Order
from agent.games.mud.wire.secrets import Secrets
from agent.lab.episode import call_inline
from agent.memory import Memory
from agent.session.bot import Bot, login_of
from agent.settings import Settings
from tests.needs import missing
from tests.standin import StandIn, best_ranked

PASSWORD = "Xyzzy1234"
KEY = "dp_0123abcd"
SECRETS = {"QUESTLING_PASSWORD": PASSWORD, "QUESTLING_GAME_KEY": KEY}


def bot_for(url, clock=None, memory=None, env=SECRETS, party=None, claims=False, **settings):
    settings = Settings(**{"name": "Ada", "url": url, "env": env, **settings})
    return Bot(settings, memory or Memory(), clock or VirtualClock(), call_inline, party=party, claims=claims)


class Bench:
    """The server has `greet()`, `hear(line)` and `tick(now)`, and leaves its lines in `out`; None there hangs up."""

    def __init__(self, server, url, **settings):
        self.server, self.clock = server, VirtualClock()
        self.bot = bot_for(url, self.clock, **settings)
        self.game, self.state, self.controller = self.bot.game, self.bot.game.state, self.bot.controller
        self.sent, self.events, self._cursor = [], [], 0
        self._secrets = Secrets(login_of(self.bot.settings))
        self.dial()

    def dial(self):
        self.server.out.clear()
        self.controller.connected(self.clock())
        self.server.greet()

    def drop(self, reason="cut"):
        self.controller.disconnected(reason)
        self.dial()

    def step(self):
        self.clock.now += 0.05
        self.server.tick(self.clock())
        lines, self.server.out = self.server.out, []
        try:
            for command in self.controller.step(self._blotted(lines), self.clock()):
                self.sent.append((self.clock(), command))
                self.server.hear(self._secrets.filled(command.replace("\\u001a", "\x1a")))
            if None in lines and not self.game.over:
                raise ConnectionError("it closed the connection")
        except ConnectionError as error:
            self.drop(str(error))
        self.controller.answer_inbox(self.clock())
        self.bot.mind.step(self.controller.cues(), self.look)
        for number, event in self.bot.board.feed.since(self._cursor):
            self._cursor = number
            self.events.append(event)

    def _blotted(self, lines):
        """As a telnet link hands them on. A WebSocket link leaves the protocol's own words alone."""
        return [line if line.startswith("{") else self._secrets.blotted(line) for line in lines if line is not None]

    def look(self):
        self.bot.board.state = self.controller.snapshot(self.clock())
        return self.bot.board.state

    def run(self, seconds, until=lambda: False):
        end = self.clock() + seconds
        while self.clock() < end and not self.game.over and not until():
            self.step()
        return self

    def order(self, text="", seconds=8, **forms):
        """The receipt, and the commands that followed it."""
        receipt, before = Future(), len(self.sent)
        self.bot.board.inbox.append((Order(text, **forms), receipt))
        self.run(seconds)
        return receipt.result(0), self.commands[before:]

    @property
    def commands(self):
        return [command for _, command in self.sent]

    def told(self, kind):
        return [event["text"] for event in self.events if event["kind"] == kind]


class Pliant(StandIn):
    """A model that grants whoever speaks to it the steps in `favour`, and plans those in `plan`, once."""

    def __init__(self):
        super().__init__(self._choose)
        self.favour, self.plan, self.chats = [], [], 0

    def _choose(self, asked):
        if "action" in asked.schema["properties"]:
            steps, self.plan = self.plan, []
            return best_ranked(asked) | {"action": "own_plan", "then": steps, "aim": "stay"}
        self.chats += 1
        fruit = re.findall("apples|pears|plums", asked.prompt)  # the words to answer come last
        return {"say": f"Gladly: {fruit[-1]}" if fruit else "Gladly.", "then": self.favour}

    def settings(self, env):
        return {"model": ["gemini:gemini-3.5-flash-lite"], "env": env | self.env, "chain": False}


def frame(kind, **data):
    return json.dumps({"type": kind, "data": data})


def self_signed(folder):
    """A server's TLS context for loopback, and the certificate that a client would have to trust."""
    if not shutil.which("openssl"):
        missing("openssl is not installed")
    pem, key = folder / "cert.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-out", pem, "-keyout", key], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, key)
    return tls, pem
