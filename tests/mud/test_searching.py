"""Which room a name means, which way a search goes, and the errands that begin with one."""

import pytest

from tests.mud.bazaar import Stall
from tests.mud.rig import SECRETS, Pliant
from tests.mud.test_town import ROOMS, Town

PARK = {
    "road": ("Park Road", "Dust.", {"east": "shop", "west": "wood"}),
    "wood": ("A Path in the Park", "Trees.", {"east": "road"}),
    "yard": ("The Square of Swords", "Sand.", {"west": "gate"}),
}


@pytest.fixture
def town():
    town = Town()
    town.rooms = ROOMS | PARK
    return town


@pytest.mark.parametrize(
    ("order", "room"),
    [
        ("go to the park", "wood"),
        ("go to Park Road", "road"),
        ("go to the guild", "gate"),
        ("go home", "shop"),
    ],
)
def test_a_road_is_not_the_place_that_it_is_named_for(town, order, room):
    stall = Stall(town)
    stall.carry_out("go west, then go east twice")
    assert stall.carry_out(order, 90)[0] == "done" and town.room == room


def test_the_start_is_meant_among_rooms_of_its_kind(town):
    stall = Stall(town)
    stall.carry_out("go east 3 times")
    assert stall.carry_out("go to the square")[0] == "done" and town.room == "shop"


def test_a_search_enters_no_building_while_streets_are_left(town):
    assert Stall(town).carry_out("go to the park", 90)[0] == "done"
    assert not town.visited & {"bakery", "smithy"}


def test_a_search_ends_at_the_exit_that_bars_the_way(town):
    town.rooms |= {"shop": ("A Quay", "Stone.", {"east": "market", "south": "wood"})}
    town.answers = {
        "exits": ["Obvious exits:", "East - Market Street", "South - On the River"],
        "south": ["You need a boat to go there."],
    }
    status, detail = Stall(town).carry_out("go to the river", 90)
    assert status == "failed" and "south of A Quay" in detail and "need a boat" in detail


def test_water_is_searched_for_to_fill_a_flask(town):
    town.floor["market"], town.carried = ["a fountain"], ["a water skin"]
    town.answers = {"fill skin": ["You fill a water skin with water from a fountain."]}
    assert Stall(town).carry_out("fill the skin at the fountain", 90)[0] == "done" and "fill skin" in town.heard


def test_a_thing_is_valued_by_a_shop_that_deals_in_it(town):
    town.carried, town.answers = ["a mace"], {"value mace": ["The weaponsmith tells you, 'I will give 7 coins.'"]}
    status, told = Stall(town).carry_out("value the mace", 90)
    assert status == "done" and "7 coins" in told and (town.room, town.carried) == ("smithy", ["a mace"])


def test_a_better_weapon_is_sought_bought_and_wielded(town):
    town.gold, town.worn = 600, []
    assert Stall(town).carry_out("buy a better weapon for at most 100", 90)[0] == "done"
    assert town.worn == ["a steel dagger"]


def test_a_pair_of_boots_is_one_thing_even_before_it_is_seen(town):
    town.room, town.stock["bakery"]["a pair of leather boots"] = "bakery", (0, 10)
    assert Stall(town).carry_out("buy a pair of leather boots", 90)[0] == "done" and town.gold == 90


def test_everything_is_put_on_or_put_away(town):
    town.carried, town.worn = ["a leather cap", "a pair of boots", "a ruby", "a leather bag"], []
    assert Stall(town).carry_out("wear everything, then put everything in the bag")[0] == "done"
    assert (sorted(town.worn), town.bag) == (["a leather cap", "a pair of boots"], ["a ruby"])


def test_a_purchase_that_no_pack_lists_is_made_once(town):
    def sell_a_pet(_):
        town.gold -= 10
        return ["Enjoy your pet."]

    town.room, town.do_buy = "bakery", sell_a_pet
    town.answers = {"list": ["Pets for sale:", "[ 1]       10 - the kitten"]}
    assert Stall(town).carry_out("buy a kitten")[0] == "done" and town.gold == 90


def test_a_foe_that_attacked_first_and_is_dead_is_not_hunted_again(town):
    stall = Stall(town)
    town.say("The wolf bites you.")
    stall.run(1)
    town.say("The wolf is dead!  R.I.P.", "You receive 100 experience points.")
    stall.run(1)
    assert stall.carry_out("kill the wolf, then go east")[0] == "done" and "road" not in town.visited


def test_a_models_rule_about_an_unseen_creature_binds_once_it_is_seen(town):
    with Pliant() as model:
        model.plan = ["never kill wolves", "go west", "go west"]
        stall = Stall(town, **model.settings(SECRETS)).run(15)
    assert town.room == "wood" and not stall.told("failed")
    assert "never kill wolves" in stall.carry_out("kill the wolf")[1]


def test_an_order_to_eat_waits_until_there_is_room(town):
    town.carried, town.answers = ["a bread"], {"eat bread": ["You are too full to eat more."]}
    stall = Stall(town)
    stall.order("eat the bread", seconds=5)
    assert "too full to eat" in stall.look().observation.situation
    town.answers = {}
    stall.run(100, until=lambda: not town.carried)
    assert not town.carried


def test_a_shopkeeper_is_no_foe_on_the_menu(town):
    town.room = "bakery"
    assert not [option for option in Stall(town).game.options() if option.intent.verb == "fight"]


def test_a_typed_lesson_is_followed_by_the_list_of_skills(town):
    town.answers = {"practice kick": ["You practice kick."], "practice": ["kick    10%"]}
    stall = Stall(town)
    town.answers["practice"] = ["kick    40%"]
    stall.carry_out('type "practice kick"')
    assert stall.state.body.grade("kick") == 40


def test_a_corpse_does_not_hide_its_living_kind(town):
    town.floor["shop"] = ["the corpse of the wolf"]
    Stall(town).carry_out("kill the wolf", 20)
    assert town.attacked


def test_gear_is_not_asked_for_again_when_another_ware_answers_to_its_word(town):
    def sell_a_helm(_):
        town.carried.append("a tin pot")
        return ["Okay."]

    town.room, town.gold, town.do_buy = "smithy", 600, sell_a_helm
    town.stock["smithy"] = {"a bronze helmet": (0, 30)}
    Stall(town, model=[], profile="generic").run(20)
    assert town.heard.count("buy helmet") == 1
