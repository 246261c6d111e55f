"""The real ROM port, on the wall clock. The hero and its friend stand in Midgaard's temple square."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.conformance.ground import STOCK, Ground
from tests.live import rig
from tests.mud.rig import SECRETS
from tests.mud.rom import SPEED, Player, call, copy_of_the_game, python

HERO = "Adalind"
QUICK = 'base = "rom"\n[limits]\npace = 0.02\nquiet = 0.06\npatience = 15\nstall = 0\n'


class Midgaard(Ground):
    friend = "Evelyn"
    goods, food, gear, box, foe = "bread", "biscuit", "leather cap", "bag", "fido"
    drink, ware, saleable = "from the water skin", "torch", "bread"
    spell, potion, wand = "magic missile", "potion of armor", "wand of magic missiles"
    away, dropping, earns = "go north", "drop bread", True
    has_groups = True

    def __init__(self, server, hero, friend):
        self._server, self._hero, self._friend = server, Player(hero), Player(friend)

    def _stage(self, *words):
        return call(self._server, *words)

    def _look_about(self, *commands):
        """The stagehand works unannounced."""
        self._hero.do(commands=("look", *commands))

    def post(self, message):
        return self._hero.session.board.post(message).result(30)

    def look(self):
        return self._hero.session.board.state

    def play(self, until):
        rig.until(until)

    def reset(self):
        self.play(lambda: not self.look().doing and self._hero.session.bot.game.exchange.is_idle)
        self._stage("reset", {self.goods: STOCK, self.food: STOCK, self.gear: 1, self.box: 1, "water skin": 1})
        self._look_about("equipment", "inventory", "score")

    def count(self, name, where="hero"):
        return self._stage("count", name, where)

    def in_use(self, name):
        return self._stage("in_use", name)

    def drinks_had(self):
        return self._stage("drinks_had")

    def is_with_friend(self):
        return self._stage("is_with_friend")

    sees_friend = is_with_friend

    def is_at_start(self):
        return self._stage("is_at_start")

    def overheard(self):
        return "\n".join(speech["text"] for speech in self._friend.events("speech") if speech["who"].startswith(HERO))

    def send_friend_away(self):
        self._friend.type("north")

    def hide_friend(self):
        self._friend.type("east")
        self.play(lambda: not any(self.friend in seen for seen in self.look().observation.sees))

    def send_foe(self):
        attacks = len(self._hero.events("attacked"))
        self._stage("send_foe")
        self.play(lambda: len(self._hero.events("attacked")) > attacks)
        self._look_about()
        return lambda: self._stage("is_foe_dead")

    def scatter(self, name, count):
        self._stage("scatter", name, count)
        self._look_about()

    def bestow(self, name, count):
        self._stage("bestow", name, count)

    def fill_pack(self):
        self._stage("fill_pack")

    def feed(self):
        self.obey(f"eat a {self.food}")

    def starve(self):
        self._stage("starve")

    def wound(self):
        self._stage("wound")
        self._friend.type("smile")  # any text brings a prompt, which tells the health
        return lambda: self._stage("health")

    def visit_shop(self):
        self._stage("visit_shop")
        self._look_about("score")

    def visit_range(self):
        self._stage("visit_range")
        self._look_about("inventory", "score", "practice", "spells")

    def embroil_friend(self):
        self._stage("embroil_friend")
        self._look_about()
        return lambda: self._stage("is_hero_at_foe")

    def lead_group(self):
        return self._stage("lead_group")

    def visit_sickbed(self):
        self._stage("visit_sickbed")
        self._look_about("score", "practice", "spells")
        return lambda: self._stage("friends_health")

    def knows_spell(self):
        return self._stage("grade", self.spell) >= 50

    def foes_slain(self):
        return 1 if self._stage("is_foe_dead") else 0

    def is_friend_under(self, spell):
        return self._stage("is_friend_under", spell)

    def charges(self, name):
        return self._stage("charges", name)

    def price_of(self, ware):
        return self._stage("price_of", ware)

    def impoverish(self):
        self._stage("impoverish")
        self._look_about("score")

    def forget_the_land(self):
        """Most of the town is unknown as it is."""

    def forget_places(self):
        names = self._hero.state.memory.cells.names
        for name in list(names):
            names.drop(name)
        self._look_about()


@contextmanager
def started(folder):
    game = copy_of_the_game(folder)
    (profile := folder / "quick.toml").write_text(QUICK)
    settings = {"env": SECRETS, "profile": str(profile), "create": True, "model": ["none"], "reflexes": False}
    command = [python(), "-P", Path(__file__).with_name("rom_stage.py"), HERO, Midgaard.friend]
    env = os.environ | {"TIME_SCALE": str(SPEED), "PYTHONPATH": str(game)}
    with subprocess.Popen(command, cwd=game, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rom:
        try:
            url = f"telnet://127.0.0.1:{int(rom.stdout.readline())}"
            with (
                rig.playing(url, folder / "friend", name=Midgaard.friend, **settings) as friend,
                rig.playing(url, folder / "hero", name=HERO, **settings) as hero,
            ):
                yield Midgaard(rom, hero, friend)
        finally:
            rom.kill()
