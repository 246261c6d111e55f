"""A fresh Crossfire server, with a new character whose saved file is staged for a goal."""

import re
import threading
import time
from contextlib import contextmanager, suppress

from agent.core.errors import Problem
from bench.goals.servers.account import Deed
from bench.goals.servers.crossfire_scribe import COINS, Scribe
from bench.goals.servers.goal import HERO, PASSWORD
from tests.crossfire.rig import Player, see_off, started_server

LOOK_EVERY = 0.2  # seconds
COIN_ARCHETYPES = {"platinum": "platinacoin", "gold": "goldcoin", "silver": "silvercoin"}
ANY_COINS = re.compile(rf"(?ms)^arch (?:{'|'.join(COIN_ARCHETYPES.values())})\n.*?^end\n")


def _objects(goal):
    """As a saved file has them."""
    known, money = dict(goal.pack), goal.money
    for coin, worth in COINS.items():
        known[COIN_ARCHETYPES[coin]], money = divmod(money, worth)
    for things, identified in ((known, 1), (goal.unidentified, 0)):
        for archetype, count in things.items():
            if count:
                thing, _, spell = archetype.partition("/")
                contents = f"randomitems none\narch {spell}\nend\n" if spell else ""
                yield f"arch {thing}\nnrof {count}\nidentified {identified}\n{contents}end\n"


def _staged_file(text, goal):
    x, y = goal.cell or (None, None)
    for field, value in {"map": goal.start or None, "x": x, "y": y, "hp": goal.health}.items():
        if value is not None:
            text = re.sub(rf"(?m)^{field} .*", f"{field} {value}", text, count=1)
    return ANY_COINS.sub("", text).removesuffix("end\n") + "".join(_objects(goal)) + "end\n"


def _check_names(server, goal):
    data = server.art.parent
    archetypes = set(re.findall(r"(?m)^Object (\S+)", (data / "archetypes").read_text(errors="replace")))
    for name in {part for key in (*goal.pack, *goal.unidentified) for part in key.split("/")} - archetypes:
        raise Problem(f"Crossfire has no archetype '{name}'. Mend the goal.")
    if goal.start and not (data / "maps" / goal.start.lstrip("/")).is_file():
        raise Problem(f"Crossfire has no map '{goal.start}'. Mend the goal.")


class CrossfireStage:
    """A hidden dungeon master tells where the hero is, and the server's frames tell the rest."""

    def __init__(self, server, keeper):
        self.server, self.pid = server, server.pid
        self.settings = {"url": server.url}
        self._scribe = Scribe()
        self.account = self._scribe.account
        self._keeper = keeper
        threading.Thread(target=self._follow_the_hero, daemon=True).start()

    def _follow_the_hero(self):
        with suppress(OSError, ValueError):  # the server has ended
            while True:
                self._locate()
                time.sleep(LOOK_EVERY)

    def _locate(self):
        who = re.search(rf"(?m)^{HERO} .*<(\S+)>.*\((\d+)\)$", "\n".join(self._keeper.asks("who")))
        if not who:
            return
        dump = " ".join(self._keeper.asks(f"dump {who[2]}"))
        x, y = (re.search(rf"\s{axis} (\d+)\s", dump) for axis in "xy")
        if self.account.place not in ("", who[1]):
            self.account.deeds.append(Deed("visit", who[1]))
        self.account.cell = int(x[1]) if x else 0, int(y[1]) if y else 0
        self.account.place = who[1]

    def overhear(self, lines):
        for line in lines:
            self._scribe.read(line)

    def update(self):
        self._scribe.update()


@contextmanager
def staged(goal, speed, scratch):
    with started_server(speed) as server, server.keeper() as keeper:
        _check_names(server, goal)
        with Player(server, name=HERO, password=PASSWORD, character=goal.character):
            keeper.types(f"addexp {HERO} 1")  # or it would not be saved
        see_off(keeper)
        file = server.folder / f"local/players/{HERO}/{HERO}.pl"
        file.write_text(_staged_file(file.read_text(), goal))
        yield CrossfireStage(server, keeper)
