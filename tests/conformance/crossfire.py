"""Debian's Crossfire server, and one character. Each test has a new hall, and a client with no memories."""

import re
import time
from contextlib import contextmanager
from itertools import count

from agent.core.relations import bearing
from agent.games.crossfire.world.atlas import apart
from tests.conformance.ground import STOCK, Ground
from tests.crossfire.characters import MAGE, PRIEST, SCHOOLING, book_of, remade
from tests.crossfire.rig import Player, Stage, see_off, started_server
from tests.crossfire.server import Visitor

SPEED = 10
PRICE = 36  # of the ware, in silver: the server asks four times its value
NEAR = 2  # steps
START, BESIDE = (9, 4), (9, 5)  # the hero's, and the friend's
HALL = ["." * 30] * 7
SHOP = ["..m#m-------", *["...#--------"] * 6]
RANGE = [".............k..", *["." * 16] * 6]
LEGEND = {
    "#": ["wall_0"],
    "k": ["kobold\nstand_still 1\nac 20\nhp 1"],
    "m": ["shop_empty", "shop_mat"],
    "-": ["shop_empty", f"carrot\nunpaid 1\nidentified 1\nnrof 5\nvalue {PRICE // 4}\nprice_adjustment_buy 1"],
}
PACK = {"apple": STOCK, "orange": STOCK, "booze": 2, "ruby": STOCK, "platinacoin": 50}
COINS = {"silver": 1, "gold": 10, "platinum": 50}
HUNGRY_ENOUGH = 600


class Hall(Ground):
    goods, food, drink, gear, box, foe = "apple", "orange", "the booze", "cloak", "sack", "kobold"
    ware, saleable = "carrot", "ruby"
    spell, potion, bow = "magic bullet", "healing potion", "bow"
    earns = True
    away = "go west 6 steps"
    has_groups = True
    dropping = "drop 1 apple"

    def __init__(self, server):
        self.server = server
        self.stage = Stage(server)
        self.keeper = server.keeper()
        self.eve = Visitor(server, self.friend)
        self.player = Player(server)
        self._numbers = count()
        self._walk = []  # the friend's next steps

    def _log_in(self, rows, outfit=lambda character: character, pack=PACK):
        """The scene is set in the server's own file of the character."""
        self.player.leave()
        see_off(self.keeper, "Ada")
        path = self.server.add_map(f"hall{next(self._numbers)}", "\n".join(rows), LEGEND, entrance=BESIDE)
        text = outfit(self.stage.character)
        for field, value in {"map": path, "x": START[0], "y": START[1], "food": HUNGRY_ENOUGH}.items():
            text = re.sub(rf"(?m)^{field} .*", f"{field} {value}", text, count=1)
        goods = "".join(f"arch {kind}\nnrof {number}\nidentified 1\nend\n" for kind, number in pack.items())
        text = text.removesuffix("end\n") + f"{goods}arch cloak\nidentified 1\nend\nend\n"
        self.stage.file.write_text(text)
        self.player = Player(self.server, model=["none"], reflexes=False)
        self._tags = dict(re.findall(r"(?m)^(\w+) .*\((\d+)\)$", "\n".join(self.keeper.asks("who"))))
        return path

    def reset(self):
        self._meet_in_hall()

    def _meet_in_hall(self, outfit=lambda character: character):
        self._walk, self.eve.texts = [], []
        hall = self._log_in(HALL, outfit)
        self.keeper.types(f"goto {hall}", f"summon {self.friend}", "goto /start/Nexus")
        self._bring_friend_to(BESIDE)
        self.play(lambda: any(line.startswith(f"{self.friend} ") for line in self.look().observation.people))
        self.player.resume()

    def visit_shop(self):
        self._log_in(SHOP)
        self.player.resume()

    def visit_range(self):
        things = book_of("magic_bullet"), "bow", "arrow\nnrof 20", "potion_heal\nnrof 3"
        self._log_in(RANGE, lambda character: remade(character, MAGE, *SCHOOLING, *things))
        self.player.resume()

    def price_of(self, ware):
        return PRICE

    def impoverish(self):
        self._log_in(SHOP, lambda character: re.sub(r"(?ms)^arch \w+coin$.*?^end\n", "", character), {"ruby": STOCK})
        self.player.resume()

    def visit_sickbed(self):
        self._meet_in_hall(lambda character: remade(character, PRIEST, *SCHOOLING, "spell_minor_healing"))
        self.keeper.types(f"patch {self._tags[self.friend]} hp 1")
        return lambda: self._field(self._tags[self.friend], "hp")

    def embroil_friend(self):
        foe = f"create {self.foe} stand_still 1 wc 100 ac 20 hp 1 maxhp 1"
        self.keeper.types(f"teleport {self.friend}", foe, "goto /start/Nexus")
        self.player.wait(6)
        return self.foes_slain

    def lead_group(self):
        self.eve.types("party form the night watch")
        return any(line.startswith("Ada ") for line in self.eve.asks("party who"))

    def post(self, message):
        return self.player.post(message)

    def look(self):
        return self.player.controller.snapshot(time.time())

    def play(self, until):
        def step():
            if self._walk:
                self.eve.types(self._walk.pop())
            return until()

        self.player.until(step, steps=1500)

    # The server's account

    def _field(self, thing, name, default=0):
        found = re.search(rf" {name} (-?\d+) ", " ".join(self.keeper.asks(f"dump {thing}")))
        return int(found[1]) if found else default

    def _cell(self, who):
        dump = " ".join(self.keeper.asks(f"dump {self._tags[who]}"))
        return tuple(map(int, re.search(r" x (\d+) y (\d+) ", dump).groups()))

    def _listed(self, holder, name):
        """The lines of an inventory that are about such things, by tag."""
        lines = (line for line in self.keeper.asks(f"inventory {holder}") if line.startswith(f"- {name[:-1]}"))
        return {re.search(r"\( *(\d+)\)", line)[1]: line for line in lines}

    def _lying_at_start(self, name):
        """A dungeon master's look gives tags."""
        self.keeper.types("teleport Ada")
        x, y = self._cell("Keeper")
        lines = self.keeper.asks(f"\1lookat {START[0] - x} {START[1] - y}")
        self.keeper.types("goto /start/Nexus")
        return self._total(re.findall(rf"(?m)^- {name}\w* \((\d+)\)\.$", "\n".join(lines)))

    def _total(self, tags):
        return sum(self._field(tag, "nrof", 1) for tag in tags)

    def count(self, name, where="hero"):
        if name == "money":
            return sum(worth * self.count(f"{coin} coin") for coin, worth in COINS.items())
        if where == "ground":
            return self._lying_at_start(name)
        if where == "friend" and self._cell("Ada") != START and self._lying_at_start(name):
            self._bring_friend_to(START)
            self.eve.types(f"take {name}")
        holder = self._tags[self.friend if where == "friend" else "Ada"]
        if where == "box":
            [holder] = self._listed(holder, self.box)
        return self._total(self._listed(holder, name))

    def in_use(self, name):
        return any("(worn)" in line for line in self._listed(self._tags["Ada"], name).values())

    def knows_spell(self):
        return bool(self._listed(self._tags["Ada"], self.spell))

    def foes_slain(self):
        return self.player.texts(f"You killed {self.foe}")

    def drinks_had(self):
        return -self.count("booze")

    def is_with_friend(self):
        return apart(self._cell("Ada"), self._cell(self.friend)) <= NEAR

    def is_at_start(self):
        return apart(self._cell("Ada"), START) <= NEAR

    def sees_friend(self):
        return apart(self._cell("Ada"), self._cell(self.friend)) <= 12

    def overheard(self):
        return "\n".join(line for line in self.eve.heard() if line.startswith(("Ada says", "Ada tells you")))

    # Staging

    def _bring_friend_to(self, cell):
        """From nearby."""
        while (at := self._cell(self.friend)) != cell:
            self.eve.types(bearing(at, cell))

    def send_friend_away(self):
        self._walk = ["west"] * 6

    def hide_friend(self):
        self._walk = ["east"] * 15
        self.play(lambda: not self._walk)
        self.player.wait(3)

    def _beside_the_hero(self, *commands):
        self.keeper.types("teleport Ada", *commands, "goto /start/Nexus")
        self.player.wait(6)

    def send_foe(self):
        self._beside_the_hero(f"create {self.foe} stand_still 1 wc 100 ac 20 hp 1 maxhp 1")
        return lambda: bool(self.player.texts(f"You killed {self.foe}"))

    def scatter(self, name, count):
        self._beside_the_hero(f"create {count} {name}", f"drop {name}")

    def bestow(self, name, count, *fields):
        self.keeper.types(
            "stack_clear", " ".join((f"create {count} {name}", *fields)), f"insert_into {self._tags['Ada']}"
        )

    def fill_pack(self):
        self.bestow("ruby", 1, "weight 3000000")

    def _patch(self, field, value):
        self.keeper.types(f"patch {self._tags['Ada']} {field} {value}")
        self.player.wait(3)

    def feed(self):
        self._patch("food", 999)

    def starve(self):
        self._patch("food", 100)

    def wound(self):
        self._patch("hp", 5)
        return lambda: self._field(self._tags["Ada"], "hp")

    def forget_the_land(self):
        """The hero has only just come."""

    def forget_places(self):
        """The hero has only just come."""


@contextmanager
def started(folder):
    with started_server(SPEED) as server:
        yield Hall(server)
