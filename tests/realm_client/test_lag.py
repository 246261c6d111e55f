"""Commands and frames that come late, on the virtual clock. The server's own account says how well the hero played."""

from collections import deque
from itertools import chain, repeat
from random import Random

import pytest

from agent.core.messages import Order, Say
from agent.servers.catalog import new_world
from tests.needs import module
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, refusals


class Lagging:
    """A world behind a slow link. `up` and `down` give the ticks for which each line is held; nothing overtakes it."""

    def __init__(self, world):
        self.world, self.up, self.down = world, repeat(0), repeat(0)
        self.refused = []
        self.most_unanswered = 0  # actions that were sent and not yet carried out, at any one time
        self._commands, self._frames, self._seat = deque(), deque(), None
        self._now = self._unanswered = self._ack = 0

    def __getattr__(self, name):
        return getattr(self.world, name)

    def hear(self, seat, line):
        if line.startswith("join"):
            self._seat, self._unanswered, self._ack = seat, 0, 0
            self._commands.clear()
            return self.world.hear(seat, line)
        self._unanswered += not line.startswith("say")
        self.most_unanswered = max(self.most_unanswered, self._unanswered)
        if (held := next(self.up)) is not None:  # None loses it
            self._commands.append((self._now + held, line))
        return []

    def tick(self):
        while self._commands and self._commands[0][0] <= self._now:
            self.world.hear(self._seat, self._commands.popleft()[1])
        if frame := self.world.tick().get(self._seat):
            self.refused += refusals(frame.get("events", ()))
            self._unanswered -= frame.get("ack", self._ack) - self._ack
            self._ack = frame.get("ack", self._ack)
            self._frames.append((self._now + next(self.down), frame))
        self._now += 1
        return {}

    def arrived(self):
        while self._frames and self._frames[0][0] < self._now:
            yield self._frames.popleft()[1]


class Slow(Rig):
    def __init__(self, world, **settings):
        super().__init__(Lagging(world), game=world.hello()["game"], **settings)

    def frames(self):
        self.world.tick()
        return list(self.world.arrived())


def once(ticks):
    return chain([ticks], repeat(0))


def jitter(seed, count):
    return chain(Random(seed).choices([0, 0, 0, 1, 2, 5, 8], k=count), repeat(0))


LAGS = {
    "a command held": lambda: (once(6), repeat(0)),
    "a command held long": lambda: (once(20), repeat(0)),
    "frames held": lambda: (repeat(0), once(12)),
    "jitter": lambda: (jitter(1, 12), jitter(2, 50)),
}


@pytest.fixture(params=["realm", "crafter"])
def world(request):
    if request.param == "crafter":
        module("crafter")
    return new_world(request.param, 1)


@pytest.mark.parametrize("lag", LAGS)
def test_the_autopilot_plays_as_well_after_a_lag(world, lag):
    rig = Slow(world, model="autopilot")
    rig.run(20)
    milestones = len(rig.state.you.milestones)
    rig.world.up, rig.world.down = LAGS[lag]()
    rig.run(100)
    rig.world.refused.clear()
    missed = rig.bot.game.ticks_missed
    rig.run(120)
    assert rig.world.most_unanswered == 1
    assert len(rig.world.refused) <= 1
    assert rig.bot.game.ticks_missed == missed > 0
    assert rig.bot.game.alive and len(rig.state.you.milestones) >= milestones + 2
    assert not rig.events("link")


def outcomes(rig, *commands):
    numbers = [rig.post(Order(commands=(command,))).order for command in commands]
    rig.run(300, until=lambda: not rig.bot.controller.orders.queue.waiting)
    cards = {card["id"]: card["status"] for card in rig.look().orders}
    return [cards[number] for number in numbers]


@pytest.mark.parametrize("lag", LAGS)
def test_each_outcome_is_that_of_its_own_deed(world, lag):
    rig = Slow(world, reflexes=False)
    rig.world.up, rig.world.down = LAGS[lag]()
    assert outcomes(rig, *["dance", "wait"] * 2) == ["failed", "done"] * 2


@pytest.mark.parametrize("held", [None, 60])
def test_a_command_that_goes_unanswered_is_never_done_twice(held):
    stage = Stage()
    stage.hero(stone=9)
    rig = Slow(stage.realm)
    rig.world.up = once(held)
    assert rig.obey("drop 2 stone")["status"] == "done"
    rig.run(80)
    assert stage.hero().items["stone"] == 7
    assert "unanswered" in rig.events("link")[0]["text"]
    assert outcomes(rig, "dance", "wait") == ["failed", "done"]


@pytest.mark.parametrize("line", ["say", "SAY hello", "say\thello"])
def test_a_line_that_the_server_does_not_count_is_not_waited_for(line):
    rig = Rig(Stage().realm)
    rig.post(Order(commands=(line,)))
    rig.run(2)
    assert rig.obey("go east 2 steps", 5)["status"] == "done"


def test_refused_speech_does_not_fail_the_deed_that_is_under_way():
    rig = Rig(Stage().realm, tick=3)
    for number in range(8):
        rig.post(Say(f"Line {number}"))
    order = rig.post(Order(commands=("wait",) * 10))
    rig.run(12)
    assert [card["status"] for card in rig.look().orders if card["id"] == order.order] == ["done"]
    assert "could not speak" in rig.events("notice")[0]["text"]
