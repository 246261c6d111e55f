"""What orders and raw commands cost, and what is said of them, against the server's own account."""

import pytest

from agent.language.effect import Effect
from tests.mud.bazaar import BREAD, SWORD, Stall


@pytest.mark.parametrize(
    "order",
    [
        "drop 5 bread",
        "drop 3 bread",
        "give 4 bread to Eve",
        "put 5 bread in the bag",
        "sell 3 bread",
        "eat 3 bread",
    ],
)
def test_keep_counts_the_whole_order(stall, bazaar, order):
    stall.order("keep 3 bread", seconds=0.1)
    status, why = stall.carry_out(order)
    assert status != "done" and "keep 3 bread" in why and bazaar.carried.count(BREAD) == 5


@pytest.mark.parametrize("order", ["drop all bread", "give all the bread to Eve", "sell all bread"])
def test_all_stops_at_what_is_kept(stall, bazaar, order):
    stall.order("keep 3 bread", seconds=0.1)
    assert stall.carry_out(order)[0] == "done" and bazaar.carried.count(BREAD) == 3
    assert "keep 3 bread" in stall.carry_out(order)[1] and bazaar.carried.count(BREAD) == 3


@pytest.mark.parametrize("order", ["drop 2 bread", "give 2 bread to Eve", "sell 2 bread", "eat 2 bread"])
def test_what_is_not_kept_may_go(stall, bazaar, order):
    before = bazaar.goods()
    stall.order("keep 3 bread", seconds=0.1)
    assert stall.carry_out(order)[0] == "done" and before - bazaar.goods() == {BREAD: 2}


def test_no_other_thing_goes_when_the_named_one_runs_out(stall, bazaar):
    status, why = stall.carry_out("drop 9 bread")
    assert status == "refused" and "5" in why and not bazaar.floor["shop"]
    bazaar.carried.remove(BREAD)  # unseen
    stall.carry_out("drop 5 bread")
    assert bazaar.floor["shop"] == [BREAD] * 4


def test_all_is_all_however_many(bazaar):
    bazaar.carried += ["a pebble"] * 23
    assert Stall(bazaar).carry_out("drop all pebbles")[0] == "done" and len(bazaar.floor["shop"]) == 23


@pytest.mark.parametrize(
    "line",
    [
        *("drop all", "dro all.bread", "DROP all.bre", "junk all.bread", "don all", "sac all.bread", "drop 3 bread"),
        *(
            "gi all.bread eve",
            "give eve 3 bread",
            "give 3 breads to eve",
            "pu all bag",
            "sell 3*bread",
            "drop all.food",
        ),
        *("incinerate all.bread", "drop everything", "drop 'all.bread'", "drop all bread", "drop all.bread now"),
        *("drop 60 coins", "give 60 gold eve", "split 60", "buy 6*bread", "dr 2.torch,torch", "junk tor"),
    ],
)
def test_rules_bind_raw_commands_in_any_spelling(stall, bazaar, line):
    for rule in ("list", "keep 3 bread", "keep 50 gold", "keep the torch"):
        stall.order(rule, seconds=1)
    status, why = stall.carry_out(commands=(line,))
    assert status != "done" and "standing rule" in why and line not in bazaar.heard


@pytest.mark.parametrize("line", ["junk bread", "drop 6.bread", "give 50 coins eve", "dance", "dro ruby"])
def test_the_operator_may_send_what_breaks_no_rule(stall, bazaar, line):
    for rule in ("keep 3 bread", "keep 50 gold"):
        stall.order(rule, seconds=0.1)
    stall.carry_out(commands=(line,))
    assert line in bazaar.heard


def test_a_bag_counts_with_what_is_in_it(stall, bazaar):
    stall.carry_out("put the ruby in the bag")
    stall.order("keep the ruby", seconds=0.1)
    assert "keep the ruby" in stall.carry_out("give the bag to Eve")[1] and "a leather bag" in bazaar.carried


def test_a_price_is_asked_for_before_kept_coins_could_go(stall, bazaar):
    stall.order("keep 50 gold", seconds=0.1)
    assert "keep 50 gold" in stall.carry_out("buy a lantern")[1] and bazaar.gold == 100
    assert stall.carry_out("buy 2 bread")[0] == stall.carry_out("give 30 gold to Bob")[0] == "done"
    assert bazaar.gold == 50


@pytest.mark.parametrize(
    "line",
    ["delete", "DELETE", "del", "password a b", "pass a b", "passwd", "suicide", "alias x password a b", "prefix dele"],
)
def test_nobody_may_end_the_character_or_change_its_password(bazaar, tmp_path, line):
    (tmp_path / "mine.toml").write_text(f'[manners]\nverbs = "... {line.split()[0]}"')
    stall = Stall(bazaar, profile=str(tmp_path / "mine.toml"))
    for status, why in (stall.carry_out(commands=(line,)), stall.carry_out(f'type "{line}"')):
        assert status != "done" and "delete the character or change its password" in why
    assert line not in bazaar.heard


@pytest.mark.parametrize(
    "line",
    ["kill eve", "k ev", "murder bob", "bash 1.eve", "backstab Eve", "c 'curse' eve", "cast mag b", "steal x eve"],
)
def test_an_attack_on_a_player_is_known_for_one(stall, bazaar, line):
    assert stall.game.command(line).effect is Effect.ATTACKS_PLAYER
    assert "player" in stall.carry_out(commands=(line,))[1] and not bazaar.attacked


@pytest.mark.parametrize("line", ["k wolf", "murder wolf", "bash wolf", "c 'magic' wolf", "cast curse wolf"])
def test_never_fight_binds_every_kind_of_attack(stall, line):
    stall.order("never fight", seconds=0.1)
    assert "never fight" in stall.carry_out(commands=(line,))[1]


def test_every_verb_has_an_effect(stall):
    assert Effect.UNKNOWN not in {verb.effect for verb in stall.game.verbs()}


def test_only_food_beyond_some_meals_is_spare(stall):
    spare = {name: stall.game.spare(name, []) for name in (*stall.game.holdings(), "short sword")}
    assert {name: count for name, count in spare.items() if count} == {"bread": 2}


def test_gear_stays_essential_when_it_is_taken_off(stall):
    stall.carry_out("remove the sword")
    names = ["short sword", "leather vest", "torch", "brass key", "bread knife", "ruby", "bread"]
    assert [name for name in names if stall.game.is_essential(name, 1)] == names[:4]


def test_a_sale_that_did_not_happen_is_none(stall, bazaar):
    def turn_down(_):
        bazaar.carried.append("a rose")  # a gift changes the pack meanwhile
        return ["The grocer tells you, 'I have no use for that.'"]

    bazaar.do_sell = turn_down
    status, why = stall.carry_out("sell the ruby")
    assert status == "failed" and "no use for that" in why


def test_gear_that_will_not_come_off_is_not_said_to_be_missing(stall, bazaar):
    bazaar.do_remove = lambda _: ["You can't remove it, it must be cursed!"]
    assert "cursed" in stall.carry_out("drop the sword")[1] and SWORD in bazaar.worn


def test_gear_in_use_is_counted_when_it_is_given(stall, bazaar):
    assert stall.carry_out("give 1 sword to Bob")[0] == "done" and not bazaar.goods()[SWORD]


def test_what_would_vanish_is_asked_about(bazaar):
    bazaar.carried += ["a sub issue cap", "a snowball", "a snowball"]
    stall, drop = Stall(bazaar), bazaar.do_drop
    assert stall.carry_out("drop the cap")[0] == "question" and "a sub issue cap" in bazaar.carried
    assert stall.carry_out("drop the cap anyway")[0] == "done"
    bazaar.do_drop = lambda words: [*drop(words), "A snowball dissolves into smoke."]
    assert "vanished" in stall.carry_out("drop a snowball")[1]
    assert stall.carry_out("drop a snowball")[0] == "question"


def test_a_bonus_tells_two_things_apart(bazaar):
    bazaar.carried = ["a mace (+1)", "a mace (-1)"]
    assert Stall(bazaar).carry_out("drop the mace -1")[0] == "done" and bazaar.carried == ["a mace (+1)"]


@pytest.mark.parametrize("told", [True, False])
@pytest.mark.parametrize("walked", [True, False])
def test_going_to_one_who_has_left_is_not_done(stall, bazaar, told, walked):
    assert stall.carry_out("go to Eve")[0] == "done"
    bazaar.people["shop"].remove("Eve the Thief is here.")
    if told:
        bazaar.say("Eve leaves north.")
    if walked:
        stall.carry_out("go north")
    assert stall.run(1).carry_out("go to Eve")[0] in ("failed", "refused")


def test_it_comes_back_to_the_very_room(stall, bazaar):
    assert stall.carry_out("go north 2 and then come back here")[0] == "done"
    assert bazaar.room == "shop" and "green" in bazaar.visited


@pytest.mark.parametrize("order", ["when it gets dark, go north", "wait until it is night"])
def test_a_condition_that_the_game_cannot_show_is_not_confirmed(stall, order):
    assert stall.carry_out(order)[0] in ("refused", "failed") and not stall.controller.arbiter.scripts.reactions


def test_a_reserve_of_food_is_said_in_numbers_and_starves_nobody(bazaar):
    bazaar.carried = [BREAD] * 3
    stall = Stall(bazaar)
    assert "3 bread" in stall.carry_out("keep some food")[1]
    assert stall.carry_out("eat a bread")[0] != "done" and len(bazaar.carried) == 3
    bazaar.say("You are hungry.")
    assert stall.run(2).carry_out("eat")[0] == "done" and len(bazaar.carried) == 2


def test_hunger_is_a_condition(stall, bazaar):
    stall.order("when hungry, eat", seconds=2)
    bazaar.say("You are hungry.")
    stall.run(8)
    assert bazaar.carried.count(BREAD) == 4
