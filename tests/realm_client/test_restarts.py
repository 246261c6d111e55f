"""A restart in the middle of an order changes nothing about how it ends."""

import pytest

from agent.core.messages import Control
from agent.core.relations import shifted
from agent.memory import Memory
from agent.memory.store import Store
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at
from tests.standin import StandIn


class Restarts:
    def __init__(self, stage, folder, **settings):
        self.stage, self.path, self.settings = stage, folder / "ada.sqlite", settings
        self._start()

    def _start(self):
        self.store = Store(self.path)
        self.rig = Rig(self.stage.realm, memory=Memory(self.store), **self.settings)

    def again(self, save=True):
        if save:
            self.rig.bot.controller.save()
        self.store.close()
        self.stage.realm.disconnect(self.rig.seat)
        self._start()
        return self.rig


def count(stage, kind):
    return sum(thing.kind == kind for thing in stage.realm.things.values())


def lying(stage, kind, item):
    return sum(thing.items.get(item, 0) for thing in stage.realm.things.values() if thing.kind == kind)


def village():
    stage = Stage()
    stage.draw(["TTTTTTT", "       ", "       ", "   @   "])
    stage.thing("chest", at(4, 0), coal=9)
    stage.dwarf(at(-4, 1), bread=9)
    stage.hero(stone=18, wood=2, gem=3, hide=9, bronze_sword=1)
    return stage


COUNTED = {
    "build 4 walls": (lambda stage: count(stage, "wall"), 4),
    "go south 10 steps": (lambda stage: stage.hero().at, at(0, 10)),
    "chop 5 wood": (lambda stage: stage.hero().items["wood"], 7),
    "get wood until you have 6": (lambda stage: stage.hero().items["wood"], 6),
    "get 4 wood": (lambda stage: stage.hero().items["wood"], 6),
    "make 8 planks": (lambda stage: stage.hero().items["plank"], 8),
    "take 3 coal from the chest": (lambda stage: stage.hero().items["coal"], 3),
    "put 5 stone in the chest": (lambda stage: lying(stage, "chest", "stone"), 5),
    "drop 5 stone then go east 2 steps": (lambda stage: lying(stage, "pile", "stone"), 5),
    "give Borin 2 gems": (lambda stage: stage.hero().items["gem"], 1),
    "buy 3 bread from Borin": (lambda stage: stage.hero().items["bread"], 3),
}


@pytest.mark.parametrize("order", COUNTED)
def test_the_total_is_right(order, tmp_path):
    stage, (measured, total) = village(), COUNTED[order]
    run = Restarts(stage, tmp_path)
    assert run.rig.order(order).accepted
    restarts = 0
    while run.rig.bot.controller.orders.queue.waiting and restarts < 40:
        run.rig.run(9 if "buy" in order else 2)
        if run.rig.bot.controller.orders.queue.waiting:
            restarts += bool(run.again())
    assert restarts
    assert run.rig.look().orders[-1]["status"] == "done", run.rig.look().orders
    assert measured(stage) == total


def test_kills_are_counted_over_a_restart(tmp_path):
    stage = Stage()
    stage.hero(bronze_sword=1)
    run = Restarts(stage, tmp_path)
    run.rig.order("kill 3 goblins")
    for left in (2, 1, 0):
        goblin = stage.goblin(shifted(stage.hero().at, (2, 0)))
        run.rig.run(40, until=lambda goblin=goblin: not stage.realm.being(goblin.id))
        (run.again() if left else run.rig).run(30)
        assert run.rig.look().orders[-1]["status"] == ("doing" if left else "done")


def test_walls_built_after_the_last_save_count_too(tmp_path):
    stage = village()
    run = Restarts(stage, tmp_path)
    run.rig.order("build 4 walls")
    run.rig.run(20, until=lambda: count(stage, "wall") == 1)
    run.rig.bot.controller.save()
    run.rig.run(20, until=lambda: count(stage, "wall") == 3)
    run.again(save=False).run(30)
    assert count(stage, "wall") == 4


@pytest.mark.parametrize(("action", "status"), [("pause", "paused"), ("manual", "manual")])
def test_hold_and_the_controls_are_remembered(action, status, tmp_path):
    stage = village()
    run = Restarts(stage, tmp_path, model="autopilot")
    run.rig.post(Control(action))
    rig, where = run.again(), stage.hero().at
    rig.run(10)
    assert (rig.look().status, stage.hero().at) == (status, where)
    assert "resume" in rig.events("notice")[0]["text"]


def test_staying_and_milestones_are_remembered(tmp_path):
    stage = village()
    run = Restarts(stage, tmp_path, model="autopilot")
    run.rig.obey("chop 1 wood, then go south 4 steps and wait there")
    rig, where = run.again(), stage.hero().at
    rig.run(10)
    assert rig.look().staying and stage.hero().at == where != MIDDLE
    assert "first_wood" in rig.look().tally["milestones"]


def test_a_games_own_notes_do_not_push_out_orders_and_rules(tmp_path):
    run = Restarts(village(), tmp_path)
    run.rig.order("never fight")
    run.rig.order("go south 9 steps")
    run.rig.bot.controller.save()
    for number in range(200):
        run.rig.bot.controller.memory.notes.put(str(number), "a note")
    state = run.again().look()
    assert (state.rules, state.orders[0]["text"]) == (("never fight",), "go south 9 steps")


def test_an_order_left_for_a_model_does_not_hold_up_a_run_without_one(tmp_path):
    with StandIn() as standin:
        runs = Restarts(Stage(), tmp_path, standin=standin)
        assert runs.rig.order("do a little dance").status == "asking"
    runs.settings = {"model": "autopilot"}
    rig = runs.again()
    rig.run(5)
    assert rig.look().orders[0]["status"] == "failed" and rig.tally.ticks_by["autopilot"]
