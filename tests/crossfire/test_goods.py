"""Against Debian's server: rules hold, what cannot be undone is asked about, and "done" is true."""

import pytest

from agent.core.messages import Order
from agent.language.effect import Effect
from agent.language.intent import Intent
from tests.crossfire.rig import Player, typed

ALTAR = "altar\nname altar of detect curse (25 sp)\nslaying money\nfood 25\narch spell_detect_curse\nend"
SHOP = {
    "#": ["wall_0"],
    "m": ["shop_empty", "shop_mat"],
    "-": ["shop_empty", "dagger\nunpaid 1"],
    "f": ["shop_empty", "food\nunpaid 1\nnrof 9\nvalue 15"],
    "g": ["shop_empty", "sword\nunpaid 1\nidentified 1\nvalue 25"],
    "a": [ALTAR],
    "u": ["shop_empty", ALTAR],  # on unholy ground
    "<": ["stair_up\nslaying /street\nhp 3\nsp 1"],
}


def enter_shop(player, row="<.m#m-----fg"):
    player.server.add_map("store", row, SHOP)
    player.send_to(player.server.add_map("street", "..>..", {">": ["stair_down\nslaying /store\nhp 1\nsp 1"]}))
    player.state.atlas.change("street", depth=0)
    assert player.order("enter the stair down").status == "done"
    assert player.order("go to the shop").status == "done"


def test_what_is_kept_is_not_dropped_sold_or_eaten_in_any_words(server):
    player = Player(server)
    player.stock("food\nnrof 5", "ruby\nnrof 5", "pearl\nnrof 2")
    assert player.post(Order("keep 3 food")).accepted
    assert player.post(Order("keep 3 rubies")).accepted
    food, ruby = (
        next(it.tag for it in player.state.goods.carried if it.name == name) for name in ("food ration", "ruby")
    )
    orders = ["drop 5 food", "drop 3 rubies", "sell 3 rubies", "eat 3 food", "put 3 food in the sack"]
    commands = [
        "drop ruby",
        "DROP 3 rubies",
        "drop rub",
        "drop pearl, ood",
        "drop all",
        "drop unlocked",
        "dropall food",
    ]
    commands += [f"move 0 {ruby} 0", f"move 0 {food} 3", "drop five rubies", "rename <ruby> to <pebble>"]
    for order in (*orders, *map(typed, commands)):
        assert 'standing rule: "keep 3' in player.refusal(order), order
    assert "you carry 2 pearl" in player.refusal("drop 3 pearls")

    assert player.order("drop 1 ruby").status == "done"
    assert player.order(typed("drop 1 ruby", "drop 1 ruby")).status == "failed"
    assert player.order("eat all food").status == "done"
    for order in ("drop all rubies", "drop the ruby", "sell all rubies", "sell rubies", "eat all food"):
        assert 'standing rule: "keep 3' in player.refusal(order), order
    assert "keep 3 food" in player.refusal(typed(f"apply {food}"))
    assert "keep 3 food" in player.refusal(typed("apply food"))
    assert "keep 3 food" in player.refusal("eat")
    player.order("drop everything anyway")
    pack = player.saved()
    assert (pack["food"], pack["ruby"], pack["pearl"]) == (3, 3, 0)


def test_a_rule_about_food_keeps_any_food(server):
    player = Player(server)
    player.stock("apple\nnrof 4")
    assert player.post(Order("keep 3 food")).accepted
    assert "keep 3 food" in player.refusal("drop 2 apples")
    assert player.order("drop 1 food").status == "done"
    assert player.saved()["apple"] == 3


@pytest.mark.parametrize("rule", ["always keep some food", "keep 3 apples"])
def test_no_rule_starves_it(server, rule):
    player = Player(server)
    player.stock("apple\nnrof 2")
    assert player.post(Order(rule)).accepted
    assert "standing rule" in player.refusal("eat")
    server.as_keeper(f"patch {player.state.goods.tag} food 100")
    player.until(lambda: player.state.has("apple") < 2)
    assert player.state.you.food > 0, "it did not wait for the server to feed it"


def test_raw_commands_obey_rules_against_deeds_and_never_end_the_character(server):
    player = Player(server, reflexes=False)
    legend = {"/": ["button_lever", "ruby"], "k": ["kobold\nstand_still 1\nwc 100"]}
    player.send_to(server.add_map("cell", "./k..", legend))
    lever = next(item.tag for item in player.state.goods.underfoot if item.weight < 0 and item.type)
    broken = {
        "never fight": ["east", "EAST", "attack east", "east f", "fire 3"],
        "never say anything": ["say hi", "shout hi", "me waves", "tell Bob hi"],
        "never take rubies": ["take", "get ruby", "take all"],
        "never pull the lever": [f"apply {lever}"],
        "never use the sack": ["apply sack", "apply -a sac"],
    }
    for rule, commands in broken.items():
        assert player.post(Order(rule)).accepted
        for command in commands:
            assert rule in player.refusal(typed(command)), command
    for command in ("delete", "DELETE", " delete", "Quit now", "passwd", "PassWd x"):
        assert "never sent" in player.refusal(typed(command))
    assert all(verb.effect is not Effect.UNKNOWN for verb in player.game.verbs() if verb.name != "cast")


def test_starting_gear_is_dropped_only_after_a_question(server):
    player = Player(server)
    player.send_to(server.add_map("yard", "....", {}))
    before = player.saved()
    for order in ("drop the boots", "drop the mace", "drop everything"):
        assert "would vanish for good" in player.refusal(order)
    assert "no shop pays for starting gear" in player.refusal("sell the mace")
    player.order(typed("lock helmet"))
    assert "may be starting gear" in player.order("drop the helmet").detail
    assert player.saved() == before
    assert "gone for good: jack boots" in player.order("drop the boots anyway").detail
    assert player.saved().total() == before.total() - 1


def test_signs_tell_gear_apart_and_no_curse_is_risked_unasked(server):
    player = Player(server)
    known = "identified 1\nmagic"
    player.stock(
        f"sword\nname sword\n{known} 1",
        f"sword\nname sword\n{known} -1",
        "plate_mail\ncursed 1",
        "ring\ncursed 1\nStr -1",
    )
    assert {"sword_plus_1", "sword_minus_1"} <= player.state.pack.keys()
    assert "Which do you mean" in player.refusal("drop the sword")
    assert player.order("drop the sword -1").status == "done"
    assert player.order("wield the sword +1").status == "done"
    assert "sword_plus_1" in player.game.view()["you"]["worn"]
    assert player.game.is_essential("mace", 1) is False
    player.order(typed("apply -u sword"))
    assert player.game.is_essential("sword_plus_1", 1), "it has only just been taken off"
    for order in ("wear the plate mail", "try on the plate mail", "use the ring"):
        assert "may be cursed" in player.refusal(order)
    player.resume()
    player.wait(60)
    assert not player.saved()["worn plate_mail"]
    assert not player.texts("deadly cold")


def test_the_autopilot_has_gear_checked_for_curses_and_then_wears_the_better(server):
    player = Player(server)
    player.stock("gloves\ncursed 1", "cloak\nac 5", "silvercoin\nnrof 100")
    enter_shop(player, "<.m#m-----u")
    assert "unholy" in player.order("check for curses").detail
    assert "may be cursed" in player.refusal("wear the gloves")

    server.add_map("chapel", "<.am#m-----", SHOP)
    player.send_to("/chapel")
    money = player.state.goods.money
    player.state.trade.put_off_curse_check(0)
    player.resume()
    player.until(lambda: "cloak" in player.game.view()["you"]["worn"])
    assert money - player.state.goods.money == 25
    assert not player.texts("deadly cold")
    assert "is cursed" in player.refusal("wear the gloves")


def test_a_sale_is_only_what_the_shop_pays_for(server):
    player = Player(server)
    player.stock("ruby\nnrof 5", "club\nprice_adjustment_sell 0", "pearl\nnrof 2")
    enter_shop(player)
    assert "would be sold" in player.refusal("drop the pearl")
    sale = player.order("sell the club")
    assert (sale.status, player.texts("You are offered nothing")) == ("failed", 1)
    assert "offers nothing" in sale.detail
    assert player.order("sell 1 ruby").status == "done"
    assert player.post(Order("keep 3 rubies")).accepted
    assert "sold 2 lots" in player.order("sell what you don't need").detail
    assert player.texts("You receive") == 3

    assert player.order("leave").status == "done"
    assert player.state.area.name == "street"
    pack = player.saved()
    assert (pack["club"], pack["ruby"], pack["pearl"]) == (1, 3, 0)


def test_a_fed_hero_buys_one_meal_and_never_spends_most_of_its_money_unasked(server):
    player = Player(server)
    for coins in [noun for noun in player.state.pack if noun.endswith("_coin")]:
        assert player.order(f"drop all {coins}").status == "done"
    player.stock("silvercoin\nnrof 840")
    enter_shop(player)
    goods = player.state.goods
    assert player.order("buy food").status == "done"
    assert player.state.pack["food_ration"] == 1
    money = goods.money
    assert money >= 420
    assert player.post(Order(f"keep {money - 10} silver coins")).accepted
    assert "a standing rule keeps" in player.order("buy food").detail
    assert player.post(Order("forget the rules")).accepted
    assert player.post(Order("spend no more than 1 gold")).accepted
    assert "a standing rule keeps all but 10 " in player.order("buy food").detail
    assert player.post(Order("forget the rules")).accepted
    assert 'add "anyway"' in player.order("buy a sword").detail
    assert goods.money == money
    assert player.order("buy a sword anyway").status == "done"
    assert goods.money < money / 2


def test_nothing_impossible_is_confirmed(server):
    player = Player(server)
    assert "does not show" in player.refusal("when it gets dark, rest")
    assert "no foe is in sight" in player.refusal("flee")
    player.stock("ruby")
    assert player.order("use the ruby anyway").status == "failed"
    assert player.game.read_gauge("seen", "ruby") == (0, 0)
    player.order("drop the ruby")
    assert player.game.read_gauge("seen", "ruby")[0]


def test_the_way_back_leads_through_maps_to_the_very_cell(server):
    player = Player(server)
    enter_shop(player)
    here = player.game.way_back()
    assert player.order("leave").status == "done"
    assert player.game.way_back() != here
    assert player.order(Order(intents=(here, Intent("wait")))).status == "done"
    assert player.game.way_back() == here
