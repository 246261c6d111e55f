"""Orders as people word them, checked against the server's own account."""

import pytest

from tests.conformance.ground import STOCK
from tests.conformance.realm import Meadow


@pytest.fixture
def ground():
    return Meadow()


@pytest.mark.parametrize("order", ["drop everything but the berries", "drop all, but the sword and the berries"])
def test_what_is_excepted_is_not_dropped(ground, order):
    receipt = ground.order(order)
    ground.rig.run(10)
    assert not receipt.accepted
    assert "exception" in receipt.text
    assert ground.count("berries") == STOCK


@pytest.mark.parametrize("name", ["Ada's corner", "base-camp"])
def test_a_name_may_have_an_apostrophe_or_a_hyphen(ground, name):
    ground.obey(f"name this place {name}, then go west 6 steps, then go to {name}")
    assert ground.is_at_start()


@pytest.mark.parametrize("name", ["Eve", "me", "here"])
def test_a_place_does_not_take_the_name_of_somebody(ground, name):
    assert "means something else" in ground.order(f"name this place {name}").text


@pytest.mark.parametrize("beat", ["between camp and here", "from here to camp", "from camp to here"])
def test_a_patrol_may_end_where_the_hero_stands(ground, beat):
    ground.obey("name this place camp, then go west 6 steps")
    post = ground.hero.at
    assert ground.order(f"patrol {beat}").accepted
    for _ in range(2):
        ground.play(ground.is_at_start)
        ground.play(lambda: ground.hero.at == post)


@pytest.mark.parametrize("order", ["drop the wood but first go west", "drop the wood, but first make 4 planks"])
def test_steps_that_are_given_last_first_are_not_done_in_the_wrong_order(ground, order):
    assert "in their order" in ground.order(order).text
    ground.rig.run(10)
    assert ground.count("wood") == STOCK


def test_a_loop_that_parts_with_goods_counts_down(ground):
    ground.obey(f"repeat until you have 3 {ground.goods}: drop 1 {ground.goods}")
    assert ground.count(ground.goods) == 3


def test_calling_it_a_day_names_no_place(ground):
    assert not ground.order("call it a day").accepted


def test_once_fires_once(ground):
    assert ground.order("once you have 2 wood, drop 1 wood").accepted
    ground.rig.run(20)
    assert ground.count("wood") == STOCK - 1
    assert not ground.rig.look().rules


def test_all_the_wood_is_turned_into_planks(ground):
    ground.obey("turn the wood into planks")
    assert (ground.count("wood"), ground.count("plank")) == (0, 2 * STOCK)
