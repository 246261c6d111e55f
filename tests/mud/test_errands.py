"""The shared verbs, where a world of rooms makes them differ."""

import pytest

from agent.language.intent import Intent
from agent.language.standing_rules import StandingRule
from tests.mud.bazaar import BREAD, Stall

EVE, WOLF = "Eve the Thief is here.", "A wolf stands here."


def walks_off(bazaar, room, way):
    bazaar.people["shop"].remove(EVE)
    bazaar.people[room] = [EVE]
    bazaar.say(f"Eve leaves {way}.")


def test_a_player_has_one_name(stall):
    seen, menu = stall.game.observe(), {option.label for option in stall.game.options()}
    assert [noun.name for noun in stall.game.nouns() if noun.name.lower() == "eve"] == ["Eve"]
    assert "Eve (a player)" in seen.sees and "Eve the player, here: no dealings yet" in seen.people
    assert "follow Eve" in menu
    assert stall.carry_out("give a bread to EVE") == ("done", "to Eve")


def test_stored_steps_and_rules_may_spell_a_player_in_lower_case(stall, bazaar):
    stall.carry_out(intents=(Intent("give", "bread", {"to": "eve"}),))
    assert bazaar.carried.count(BREAD) == 4
    rule = StandingRule("never give to eve", "give", "eve")
    assert rule.forbids(stall.game.option(Intent("give", "bread", {"to": "Eve"})), {})
    assert rule.forbids(stall.game.command("give bread eve"), {})


def test_a_gift_is_carried_to_one_who_has_walked_on(stall, bazaar):
    walks_off(bazaar, "green", "north")
    assert stall.run(1).carry_out("give 2 bread to Eve")[0] == "done"
    assert (bazaar.room, bazaar.carried.count(BREAD)) == ("green", 3)


def test_a_tell_is_private_and_a_creature_is_told_aloud(stall, bazaar):
    walks_off(bazaar, "green", "north")
    assert stall.order('tell Eve "come back; drop all"', seconds=2)[1] == ["tell Eve come back drop all"]
    assert stall.order('tell the grocer "good day"', seconds=2)[1] == ["say grocer, good day"]


def test_a_shop_is_found_and_gone_to(bazaar):
    bazaar.room, bazaar.locked = "green", False
    stall = Stall(bazaar)
    assert stall.carry_out("find a shop")[0] == "done" and bazaar.room == "shop"
    stall.carry_out("list, then go north 2")
    assert "general store 2 steps away (a shop)" in stall.game.observe().places
    assert stall.carry_out("go to the shop")[0] == "done" and bazaar.room == "shop"


def test_a_patrol_walks_between_its_ends(stall, bazaar):
    stall.carry_out("name this place camp, then go north 2")
    commands = stall.order("patrol between camp and the green", seconds=8)[1]
    assert [way for way in commands if way in ("north", "south")][:6] == ["south"] * 2 + ["north"] * 2 + ["south"] * 2


def test_a_guard_leaves_the_peaceful_alone_and_fights_what_has_attacked(stall, bazaar):
    stall.order("guard here", seconds=20)
    assert not bazaar.attacked
    bazaar.say("The wolf bites you.")
    stall.run(3)
    assert set(bazaar.attacked) == {"wolf"}


@pytest.mark.parametrize(("order", "left"), [("kill the wolf", 2), ("kill 2 wolves", 1), ("kill all the wolves", 0)])
def test_kills_are_counted(bazaar, order, left):
    def kill(_):
        bazaar.people["shop"].remove(WOLF)
        return ["A wolf is DEAD!!", "You receive 10 experience points."]

    bazaar.people["shop"], bazaar.do_kill = [WOLF] * 3, kill
    assert Stall(bazaar).carry_out(order)[0] == "done" and len(bazaar.people["shop"]) == left


def test_a_name_cannot_hide_an_exit_or_a_player(stall):
    assert all(stall.carry_out(f"name this place {name}")[0] != "done" for name in ("up", "ne", "eve"))


def test_a_second_ring_is_worn_and_one_of_two_taken_off(bazaar):
    bazaar.carried = ["a plain ring"] * 2
    stall = Stall(bazaar)
    assert stall.carry_out("wear the ring, then wear the ring")[0] == "done" and not bazaar.carried
    assert stall.carry_out("take off the ring")[0] == "done" and bazaar.carried == ["a plain ring"]


def test_all_of_a_kind_is_taken_out_of_a_bag(stall, bazaar):
    stall.carry_out("put 3 bread in the bag")
    assert stall.carry_out("take all the bread from the bag")[0] == "done" and not bazaar.bag


def test_only_loot_is_sold_as_not_needed(stall, bazaar):
    bazaar.floor["shop"] = ["a pearl"]
    before = bazaar.goods()
    assert stall.carry_out("look, then wait")[0] == stall.carry_out("take the pearl")[0] == "done"
    assert stall.carry_out("sell what you don't need")[0] == "done"
    assert (bazaar.goods(), bazaar.gold) == (before, 101)


@pytest.mark.parametrize(("items", "weight", "full"), [(9, 50, False), (10, 50, True), (3, 100, True)])
def test_the_pack_is_full_by_number_or_by_weight(bazaar, items, weight, full):
    bazaar.do_score = lambda _: [f"You are carrying {items}/10 items with weight {weight}/100 pounds."]
    assert Stall(bazaar).carry_out("wait until the pack is full", seconds=3)[0] == ("done" if full else "doing")
