"""The realm's own server, staged as a meadow, on the virtual clock."""

from contextlib import contextmanager

from agent.core.relations import steps_between
from tests.conformance.ground import STOCK, Ground
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at, of

GENEROUS = 1500  # ticks
NEAR = 2  # steps


class Meadow(Ground):
    goods, food, gear, box, foe = "wood", "berries", "stone sword", "chest", "goblin"
    away = "go west 6 steps"

    def __init__(self):
        self.reset()

    def reset(self):
        """A new world costs less than tidying the old one."""
        self.stage = Stage()
        self.realm = self.stage.realm
        self.hero = self.stage.hero(wood=STOCK, berries=STOCK, stone_sword=1)
        self.hero.food //= 2
        self.eve = self.stage.join(self.friend, at(0, 1))
        self.chest = self.stage.thing("chest", at(1, -1))
        self._walk = []  # the friend's next commands
        self._heard = []
        self.rig = Rig(self.realm, reflexes=False)
        self.rig.frames = self._tick
        self.rig.run(2)

    def _tick(self):
        seat = self.stage.seats[self.friend]
        if self._walk:
            self.realm.hear(seat, self._walk.pop())
        frames = self.realm.tick()
        self._heard += [event["text"] for event in of("said", frames[seat]["events"]) if event["from"] == "Ada"]
        self._shown = frames[self.rig.seat]
        return [self._shown]

    def post(self, message):
        return self.rig.post(message)

    def look(self):
        return self.rig.look()

    def play(self, until):
        self.rig.run(GENEROUS, until)
        assert until()

    def count(self, name, where="hero"):
        piles = [thing for thing in self.realm.things.values() if thing.kind == "pile"]
        holders = {"hero": [self.hero], "friend": [self.eve], "box": [self.chest], "ground": piles}
        return sum(holder.items.get(name, 0) for holder in holders[where])

    def in_use(self, name):
        return name.replace(" ", "_") in self.hero.worn

    def is_with_friend(self):
        return steps_between(self.hero.at, self.eve.at) <= NEAR

    def is_at_start(self):
        return steps_between(self.hero.at, MIDDLE) <= NEAR

    def overheard(self):
        return "\n".join(self._heard)

    def send_friend_away(self):
        self._walk = ["west"] * 6

    def send_foe(self):
        goblin = self.stage.goblin(at(3, 0))
        goblin.health, goblin.idle_until = 1, self.realm.now + GENEROUS
        self.rig.run(1)
        return lambda: not self.realm.being(goblin.id)

    def embroil_friend(self):
        goblin = self.stage.goblin(at(0, 2))
        goblin.health, goblin.idle_until = 1, self.realm.now + GENEROUS
        self.rig.run(1)
        return lambda: not self.realm.being(goblin.id)

    def hide_friend(self):
        self._walk = ["south"] * 12
        self.play(lambda: not self._walk and not self.sees_friend())

    def sees_friend(self):
        return any(thing["id"] == self.eve.id for thing in self._shown["things"])

    def scatter(self, name, count):
        self.stage.thing("pile", at(-1, 0), **{name: count})
        self.rig.run(1)

    def bestow(self, name, count):
        self.hero.items[name] += count

    def fill_pack(self):
        self.hero.items["stone"] = self.realm.rules.hero.pack - sum(self.hero.items.values())

    def feed(self):
        self.hero.food = self.realm.rules.hero.food
        self.rig.run(1)

    def starve(self):
        self.hero.food = 1

    def wound(self):
        self.hero.health = self.hero.max_health // 3
        self.rig.run(1)
        return lambda: self.hero.health

    def forget_the_land(self):
        """The hero has only just come."""

    def forget_places(self):
        """The hero has only just come."""


@contextmanager
def started(folder):
    yield Meadow()
