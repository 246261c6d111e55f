"""A party in a fight, in the realm."""

from tests.party.rig import NAMES, PartyRig
from tests.realm_server.stage import Stage, at


def test_the_strongest_goes_for_the_foe_and_the_others_go_along():
    stage = Stage()
    for name in NAMES:
        stage.hero(name)
    stage.hero("Bo").max_health = stage.hero("Bo").health = 2 * stage.hero("Ada").max_health
    rig = PartyRig(stage.realm)
    goblin = stage.goblin(at(0, 6))
    rig.run(3)
    rig.order("kill the goblin")
    rig.run(3)
    companies = {name: member.bot.controller.memory.friends.company.leader for name, member in rig.members.items()}
    assert companies == {"Ada": "Bo", "Bo": "", "Cy": "Bo"}
    rig.run(80, until=lambda: not rig.bot.controller.orders.queue.waiting)
    assert not stage.realm.being(goblin.id) and rig.bot.controller.orders.queue.finished[-1].status == "done"
    rig.run(3)
    assert not any(member.bot.controller.memory.friends.company.leader for member in rig.members.values())


def test_when_one_runs_for_its_life_all_who_are_in_the_fight_flee():
    stage = Stage()
    for name, cell in zip(NAMES, (at(0, 0), at(2, 0), at(1, 1)), strict=True):
        stage.hero(name, cell)
    rig = PartyRig(stage.realm)
    goblin = stage.goblin(at(1, 0))
    goblin.health = goblin.max_health = 500
    rig.run(2)
    rig.hero("Cy").health = 2
    fled = set()
    for _ in range(6):
        rig.run(1)
        tasks = {name: member.bot.controller.arbiter.executors["reflex"].task for name, member in rig.members.items()}
        fled |= {name for name, task in tasks.items() if task and task.option.intent.verb == "flee"}
    assert fled == set(NAMES)


def test_together_they_stand_against_foes_that_each_would_flee():
    stage = Stage()
    for name, cell in zip(NAMES, (at(0, 0), at(0, 1), at(0, -1)), strict=True):
        stage.hero(name, cell)
    rig = PartyRig(stage.realm)
    goblins = [stage.goblin(at(2, 0)), stage.goblin(at(2, 1))]
    rig.run(20)
    assert not any(stage.realm.being(goblin.id) for goblin in goblins)
