"""A server that has one odd value in every frame."""

import json
from contextlib import suppress
from functools import reduce
from operator import getitem
from random import Random

import pytest

from agent.core.errors import Garbled
from agent.games.protocol.frames import read_frame
from tests.realm_client.rig import Rig
from tests.realm_client.test_frames import mangle
from tests.realm_server.stage import Stage, at


class Odd:
    def __init__(self, world, path, value):
        self.world, self.path, self.value = world, path, value

    def __getattr__(self, name):
        return getattr(self.world, name)

    def spoil(self, frame):
        frame = json.loads(json.dumps(frame))
        if self.path:
            parent, key = reduce(getitem, self.path[:-1], frame), self.path[-1]
            parent[key] = self.value(parent[key]) if callable(self.value) else self.value
        return frame

    def tick(self):
        return {seat: self.spoil(frame) for seat, frame in self.world.tick().items()}


def staged(path, value, **settings):
    stage = Stage()
    stage.draw(["@.T"])
    stage.dwarf(at(0, 2))
    return stage, Rig(Odd(stage.realm, path, value), **settings)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("things", 0, "name"), "Borin, son of Thorin!"),
        (("things", 0, "kind"), None),
        (("things", 0, "at"), ["far", 3]),
        (("things", 0, "health"), -2),
        (("things", 0), "a dwarf"),
        (("things",), None),
        (("offers",), [{"from": "Borin", "give": {"gem": 1}, "want": {"wood": "lots"}}]),
        (("events",), 7),
        (("daylight",), 1.01),
        (("tick",), "noon"),
        (("you", "health"), 19.5),
        (("you", "food"), float("nan")),
        (("you", "facing"), "up"),
        (("you", "pack"), lambda pack: pack | {"potion (red)": 1, "gem": -1}),
        (("you", "worn"), [None]),
        (("view", "rows", 0), "é."),
    ],
)
def test_the_hero_plays_on_and_says_so_once(path, value):
    stage, rig = staged(path, value)
    assert rig.obey("get 1 wood", 60)["status"] == "done"
    assert stage.hero().items["wood"] >= 1 and not rig.state.frame.offers
    [notice] = rig.events("notice")
    assert path[0] in notice["text"] and rig.tally.skipped_lines == 0


def test_numbers_are_read_as_nearly_as_they_can_be():
    _, rig = staged((), None)
    frame = rig.world.tick()[rig.seat]
    frame["you"] |= {"health": 0.25, "food": -3}
    you = read_frame(json.dumps(frame)).you
    assert (you.health, you.food) == (1, 0)


def test_any_number_of_odd_values_gives_a_frame_or_garbled_and_spares_the_sound_things():
    _, rig = staged((), None)
    sound, rng = rig.world.tick()[rig.seat], Random(1)
    for _ in range(2000):
        frame = json.loads(json.dumps(sound))
        for _ in range(6):
            things = frame.get("things")
            mangle(things if things and isinstance(things, list) and rng.random() < 0.5 else frame, rng)
            frame = json.loads(json.dumps(frame))  # or the next change may be to one of the odd values themselves
        if isinstance(frame.get("things"), list):
            frame["things"].append({"id": 77, "kind": "goblin", "at": [1, 1]})
        with suppress(Garbled):
            read = read_frame(json.dumps(frame), rig.state.frame)
            assert not isinstance(frame.get("things"), list) or read.things[-1].id == 77


@pytest.mark.parametrize("sync", [False, True])
@pytest.mark.parametrize(("path", "value"), [(("you", "at"), [900, 900]), (("you", "at"), None), (("view",), {})])
def test_frames_that_cannot_be_used_are_told_of_with_the_cause(path, value, sync):
    _, rig = staged(path, value, sync=sync)
    for _ in range(30):
        rig.step()
    [notice] = rig.events("notice")
    assert "cannot act" in notice["text"] and ".".join(path) in notice["text"]
    rig.world.path = ()
    assert rig.obey("get 1 wood", 60)["status"] == "done"
    assert "make sense again" in rig.events("notice")[1]["text"]
