"""Companions on the real Crossfire server. Each owner has five maps of its own, made from its seed."""

import os
import random
import re
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from agent.core.relations import COMPASS, bearing, shifted, within
from agent.games.crossfire.wire import frames
from agent.games.crossfire.wire.screen import Screen
from bench.company.pairs import COMPANION, names
from tests.crossfire.rig import PASSWORD
from tests.crossfire.server import Server, Visitor
from tests.live import rig
from tests.needs import missing

TWO_ROUNDS = 6.0  # seconds. Crossfire has no rounds, so these are ROM's
TICK = 0.12
MAPS, WOUNDS = 5, 3
WIDTH, HEIGHT, WALL = 27, 11, 14  # two halls, with a gap in the wall between them
ENTRANCE = (2, 6)
FOE = "orc\nstand_still 1\nsleep 0\nrun_away 0\nrandomitems none\nhp 60\nmaxhp 60"
EXITS = ("stair_down", "invis_exit", "house_1", "oakdoor")  # those that must be applied, and those that are walked into
HIT, HEALED = (14, 1), re.compile(r"Your wounds|You feel just fine")
MISHAPS = {1: "separation", 2: "lost link"}  # by the map after which each comes
MOST_TICKS = 4000
WITH = 3  # steps


class Hall:
    """Beside the exit that the owner takes, each has one that leads to a dead end."""

    def __init__(self, server, name, rng, onward, dead_end):
        self.gap, self.exit = (WALL, rng.randint(2, HEIGHT - 1)), (rng.randint(20, WIDTH - 1), rng.randint(2, 4))
        self.foes = [(rng.randint(7, 11), rng.randint(3, 9)), (rng.randint(17, 23), rng.randint(7, 9))]
        marks = {(WALL, y): "#" for y in range(1, HEIGHT + 1)} | dict.fromkeys(self.foes, "o")
        marks |= {self.gap: ".", self.exit: ">", shifted(self.exit, (-4, 0)): "?"}
        rows = ("".join(marks.get((x, y), ".") for x in range(1, WIDTH + 1)) for y in range(1, HEIGHT + 1))
        self.blocked = {cell for cell, mark in marks.items() if mark in "#?>o"}
        legend = {"#": ["wall_0"], "o": [FOE], "?": [_exit("stair_up", dead_end)]}
        self.path = server.add_map(name, "\n".join(rows), legend | {">": [_exit(rng.choice(EXITS), onward)]}, ENTRANCE)

    def way(self, origin, goal):
        """The first step."""
        reached, edge = {goal}, [goal]
        for cell in edge:
            for near in (shifted(cell, step) for step in sorted(COMPASS.values(), key=all)):
                if near == origin:
                    return bearing(origin, cell)
                if near not in reached | self.blocked and 0 < near[0] <= WIDTH and 0 < near[1] <= HEIGHT:
                    reached.add(near)
                    edge.append(near)
        raise ValueError("there is no way")


def _exit(kind, path):
    return f"{kind}\nslaying {path}\nhp {ENTRANCE[0]}\nsp {ENTRANCE[1]}"


class Owner(Visitor):
    """It walks as fast as the server lets it, and waits for nobody."""

    def __init__(self, server, name):
        self.screen, self.ticks, self.maps, self.healed_at = Screen(), 0, 0, []
        super().__init__(server, name)

    def note(self, line):
        super().note(line)
        frame = frames.decode(line)
        if frame == frames.Signal("tick"):
            self.ticks += 1
            if self.ticks > MOST_TICKS:
                raise RuntimeError(f"The owner is stuck at {self.screen.at}: {[it.words for it in self.texts[-5:]]}")
        elif frame == frames.Signal("newmap"):
            self.maps += 1
            self.screen.clear()
        elif isinstance(frame, frames.MapChanges):
            self.screen.update(frame)
        elif isinstance(frame, frames.Text) and HEALED.search(frame.words):
            self.healed_at.append(self.ticks)

    def pause(self, seconds):
        end = self.ticks + seconds / TICK
        while self.ticks < end:
            self.types("rest")

    def walk(self, hall, goal, reach=0):
        maps = self.maps
        while self.maps == maps and not within(self.screen.at, goal, reach):
            self.types(hall.way(self.screen.at, goal))


class Keeper:
    """The server's account, for all the pairs."""

    def __init__(self, server):
        self._keeper, self._lock = server.keeper(), threading.Lock()

    def asks(self, *commands):
        with self._lock:
            return "\n".join(line for command in commands for line in self._keeper.asks(command))

    def whereabouts(self, name):
        """Its map and its tag."""
        return re.search(rf"(?m)^{name} .*<(.*)>.*\((\d+)\)$", self.asks("who")).groups()

    def field(self, name, field):
        found = re.search(rf"\s{field} (-?\d+)\s", self.asks(f"dump {self.whereabouts(name)[1]}"))
        return int(found[1]) if found else 0

    def patch(self, name, field, value):
        self.asks(f"patch {self.whereabouts(name)[1]} {field} {value}")

    def cell(self, name):
        return tuple(
            map(int, re.search(r"\sx (\d+)\s+y (\d+)\s", self.asks(f"dump {self.whereabouts(name)[1]}")).groups())
        )

    def are_together(self, one, other):
        return self.whereabouts(one)[0] == self.whereabouts(other)[0] and within(self.cell(one), self.cell(other), WITH)


class Outing:
    def __init__(self, server, keeper, seed):
        self.keeper, self.rng, self.is_healer = keeper, random.Random(seed), seed % 2 == 0
        self.names = names(seed)
        dead_end = server.add_map(f"dead_end{seed}", "\n".join(["." * 4] * 7), {}, ENTRANCE)
        onward = server.add_map(f"hall{seed}x{MAPS}", "\n".join(["." * 12] * HEIGHT), {}, ENTRANCE)
        self.halls = []
        for number in reversed(range(MAPS)):
            self.halls.insert(0, Hall(server, f"hall{seed}x{number}", self.rng, onward, dead_end))
            onward = self.halls[0].path
        self.owner = Owner(server, self.names[0])
        self.blows, self.delays = 0, []  # the companion's that the server has told of

    def overhear(self, controller):
        step = controller.step

        def counted(lines, now):
            texts = [frames.decode(line) for line in lines if line.startswith("drawextinfo")]
            self.blows += len([text for text in texts if (text.kind, text.subkind) == HIT])
            return step(lines, now)

        controller.step = counted

    def gather(self):
        owner, companion = self.names
        self.keeper.asks(f"goto {self.halls[0].path}", f"summon {owner}", f"summon {companion}", "goto /start/Nexus")
        if self.is_healer:
            book = "create cleric_book of spell_minor_healing startequip 1 identified 1"
            self.keeper.asks("stack_clear", book, f"insert_into {self.keeper.whereabouts(companion)[1]}")
        self.owner.types(f"party form crew of {owner}")

    def fight(self, hall, cell, wound):
        owner, blows = self.owner, self.blows
        owner.walk(hall, cell, reach=1)
        self.keeper.patch(self.names[0], "hp", most := self.keeper.field(self.names[0], "maxhp"))
        wounded_at = owner.ticks + self.rng.randint(4, 12)
        while owner.screen.at != cell:
            owner.types(hall.way(owner.screen.at, cell))
            if wound and owner.ticks >= wounded_at:
                wound = self.suffer(most)
        hall.blocked.discard(cell)
        owner.pause(self.rng.uniform(0, 2))
        return self.blows > blows

    def suffer(self, most):
        """As from a heavy blow. The owner then holds its ground until it is healed."""
        owner, companion = self.owner, self.names[1]
        self.keeper.patch(companion, "grace", max(8, self.keeper.field(companion, "grace")))
        owner.types("rest")
        began = owner.ticks
        self.keeper.patch(self.names[0], "hp", most * 45 // 100)
        while owner.ticks - began < 20 / TICK and not (owner.healed_at and owner.healed_at[-1] >= began):
            owner.types("rest")
        self.delays.append(next((round((tick - began) * TICK, 1) for tick in owner.healed_at if tick >= began), None))

    def survive(self, mishap):
        """The owner waits on the next map. Gives the seconds until they are together."""
        owner, companion = self.owner, self.names[1]
        if mishap == "separation":
            self.keeper.asks(f"goto {self.halls[0].path}", f"summon {companion}", "goto /start/Nexus")
        else:
            self.keeper.asks(f"kick {companion}")
        began = owner.ticks
        while owner.ticks - began < 90 / TICK:
            owner.pause(2)
            if f"\n{companion} " in self.keeper.asks("who") and self.keeper.are_together(*self.names):
                return round((owner.ticks - began) * TICK)
        return None

    def play(self, mishaps):
        owner, joined, found_after = self.owner, 0, {}
        owner.pause(8)
        wounds = self.rng.sample(range(2 * MAPS), WOUNDS) if self.is_healer else ()
        for number, hall in enumerate(self.halls):
            owner.types("rest")
            owner.screen.move_to(self.keeper.cell(self.names[0]))
            for nth, cell in enumerate(hall.foes):
                joined += self.fight(hall, cell, 2 * number + nth in wounds)
            maps = owner.maps
            while owner.maps == maps:
                owner.walk(hall, hall.exit)
                owner.types("apply" if owner.maps == maps else "rest")
            if mishaps and number in MISHAPS:
                found_after[MISHAPS[number]] = self.survive(MISHAPS[number])
        owner.types(*["east"] * 6)
        owner.pause(5)
        grouped = any(line.startswith(f"{self.names[1]} ") for line in owner.asks("party who"))
        together = self.keeper.are_together(*self.names)
        return {
            "together": together,
            "found_after": found_after,
            "joined": joined,
            "grouped": grouped,
            "heal_delays": self.delays,
        }


def outings(seeds, speed, story=None, bars=False, mishaps=False):
    """Those of even seeds are priests."""
    server = Server(os.environ.get("QUESTLING_TEST_CROSSFIRE") or missing("source .ci/crossfire.sh"))
    if bars:
        with (server.folder / "conf/settings").open("a") as settings:
            settings.write("\nalways_show_hp damaged\n")
    with server, ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server.hasten(speed)
        keeper = Keeper(server)
        all_outings = [Outing(server, keeper, seed) for seed in seeds]
        for outing in all_outings:
            owner, name = outing.names
            own = {"owner": [owner], "prompts": COMPANION, "character": "priest" if outing.is_healer else "warrior"}
            shared = {"env": {"QUESTLING_PASSWORD": PASSWORD}, "create": True, "model": ["autopilot"]}
            session = stack.enter_context(rig.playing(server.url, folder / name, name=name, **own, **shared))
            outing.overhear(session.bot.controller)
            outing.gather()
            if story:
                story(session.bot.controller)
        with ThreadPoolExecutor(len(all_outings)) as pool:
            return list(pool.map(lambda outing: outing.play(mishaps), all_outings))
