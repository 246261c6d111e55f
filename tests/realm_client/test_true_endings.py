"""A step is done only if what it promised is so, and a refusal names its true cause."""

import pytest

from agent.core.relations import steps_between
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at


@pytest.fixture
def stage():
    return Stage()


def finish(rig, ticks=600):
    rig.run(ticks, until=lambda: not rig.bot.controller.orders.queue.waiting)
    return rig.look().orders[-1]


def test_a_world_without_night_refuses_to_wait_for_it(stage):
    rig = Rig(stage.realm)
    assert rig.bot.game.read_gauge("night", "") is None
    assert not rig.order("when it gets dark, go to the start").accepted


@pytest.mark.parametrize("order", ["go to Bob", "go next to Bob", "go north of Bob"])
def test_going_to_somebody_who_has_moved_ends_beside_them(stage, order):
    bob = stage.join("Bob", at(4, 0))
    rig = Rig(stage.realm)
    rig.order(order)
    rig.run(1)
    stage.hero("Bob", at(-14, 0))
    assert finish(rig)["status"] == "done"
    assert steps_between(stage.hero().at, bob.at) <= 2


def test_going_to_a_dwarf_is_not_done_where_another_once_stood(stage):
    first, second = stage.dwarf(at(4, 0)), stage.dwarf(at(4, 4), name="Brunna")
    rig = Rig(stage.realm)
    rig.order("go to the dwarf")
    rig.run(1)
    stage.realm.walk(first, at(-20, 0))
    rig.run(2)
    stage.realm.walk(second, at(-20, 4))
    assert finish(rig)["status"] == "failed"


def test_a_place_that_is_cut_off_is_not_reached(stage):
    rig = Rig(stage.realm)
    rig.obey("name this place camp, then go east 5 steps")
    stage.fill(at(-3, -3), at(3, 3), "water")
    card = rig.obey("go to camp")
    assert card["status"] == "failed" and "water is in the way" in card["detail"]


@pytest.mark.parametrize("steps", [8, 15, 50])
def test_a_blocked_walk_ends_soon_and_says_by_what_and_how_far_it_got(stage, steps):
    stage.fill((1, 10), (46, 19), "water")
    card = Rig(stage.realm).obey(f"go north {steps} steps", ticks=120)
    assert card["status"] == "failed" and f"water is in the way, after 4 of {steps} steps north" in card["detail"]
    assert stage.hero().at == at(0, -4)


def test_a_walk_goes_round_a_pond(stage):
    stage.fill(at(-4, -8), at(4, -3), "water")
    assert Rig(stage.realm).obey("go north 18 steps")["status"] == "done"
    assert stage.hero().at == at(0, -18)


def test_an_edge_beyond_the_water_is_given_up(stage):
    stage.fill((1, 10), (46, 19), "water")
    card = Rig(stage.realm).obey("go to the north edge", ticks=450)
    assert card["status"] == "failed" and "water is in the way" in card["detail"]


def test_following_somebody_who_is_lost_is_not_done(stage):
    stage.join("Bob", at(2, 0))
    rig = Rig(stage.realm)
    rig.order("follow Bob for 10 seconds")
    rig.run(3)
    stage.hero("Bob", at(-22, -22))
    assert finish(rig)["status"] == "failed"


def test_a_post_that_was_never_reached_has_not_been_guarded(stage):
    rig = Rig(stage.realm)
    rig.obey("name this place camp, then go east 20 steps")
    assert rig.obey("guard camp for 2 seconds")["status"] == "failed"


@pytest.mark.parametrize("what", ["the workbench", "camp"])
def test_what_is_found_is_in_sight(stage, what):
    stage.thing("workbench", at(0, 1))
    rig = Rig(stage.realm)
    rig.obey("name this place camp, then go east 15 steps")
    assert rig.obey(f"find {what}")["status"] == "done"
    assert steps_between(stage.hero().at, at(0, 0)) <= 6


@pytest.mark.parametrize(("inside", "status"), [("gem", "done"), ("clay", "doing")])
def test_a_closed_chest_is_not_yet_what_is_searched_for(stage, inside, status):
    stage.thing("chest", at(4, 0), **{inside: 1})
    assert Rig(stage.realm).obey("search for gem", ticks=30)["status"] == status


@pytest.mark.parametrize("carried", [3, 6])
def test_what_is_eaten_on_the_way_has_not_been_given(stage, carried):
    bob, hero = stage.join("Bob", at(5, 0)), stage.hero(berries=carried)
    rig = Rig(stage.realm)
    rig.order("give 3 berries to Bob")
    rig.run(2)
    hero.food = 12
    card = finish(rig)
    assert (card["status"], bob.items) == (("done", {"berries": 3}) if carried > 3 else ("failed", {"berries": 2}))


def test_what_is_got_on_the_way_is_not_given_too(stage):
    bob = stage.join("Bob", at(5, 0))
    stage.hero(wood=2)
    rig = Rig(stage.realm)
    rig.order("give 2 wood to Bob")
    rig.run(2)
    stage.hero(wood=5)
    assert finish(rig)["status"] == "done" and bob.items == {"wood": 2}


def test_a_chest_that_is_not_emptied_is_not_looted(stage):
    stage.thing("chest", at(1, 0), gem=5)
    stage.hero(gem=46)
    card = Rig(stage.realm).obey("loot the chest")
    assert card["status"] == "failed" and "3 gem is left" in card["detail"]


def test_a_rest_that_does_not_heal_says_why(stage):
    hero = stage.hero()
    hero.health, hero.food = 12, 0
    card = Rig(stage.realm, reflexes=False).obey("rest")
    assert card["status"] == "failed" and "too hungry to heal" in card["detail"]


def test_a_foe_that_keeps_up_has_not_been_fled(stage):
    goblin, hero = stage.goblin(at(3, 0)), stage.hero()
    rig = Rig(stage.realm, reflexes=False)
    rig.order("run away")
    while rig.bot.controller.orders.queue.waiting and rig.ticks < 200:
        stage.realm.walk(goblin, (hero.at[0] + (3 if hero.at[0] < 24 else -3), hero.at[1]))
        rig.run(1)
    assert rig.look().orders[-1]["status"] == "failed"


def test_kept_food_is_refused_by_its_rule(stage):
    stage.hero(berries=32)
    rig = Rig(stage.realm)
    rig.order("keep 32 berries")
    assert "keep 32 berries" in rig.order("eat").text


@pytest.mark.parametrize("rule", ["never eat berries", "keep 32 berries"])
def test_a_hungry_hero_eats_what_no_rule_holds_back(stage, rule):
    hero = stage.hero(berries=32, bread=1)
    rig = Rig(stage.realm)
    rig.order(rule)
    hero.food = 10
    rig.run(5)
    assert hero.items == {"berries": 32}


def test_kept_makings_are_not_said_to_be_missing(stage):
    stage.hero(stone=4)
    rig = Rig(stage.realm)
    rig.order("keep 4 stone")
    assert "keep 4 stone" in rig.order("lay the walls").text


def test_a_whole_batch_is_held_against_a_rule(stage):
    stage.hero(wood=5)
    rig = Rig(stage.realm)
    rig.order("keep 3 wood")
    rig.obey("make 10 planks", ticks=20)
    assert stage.hero().items == {"wood": 3, "plank": 4}
