"""Against Debian's server. A dungeon master sets the scene; the hero knows only what the wire tells it."""

import re
from contextlib import closing
from copy import deepcopy
from dataclasses import replace

import pytest

from agent.core.errors import Problem
from agent.core.messages import Order
from agent.games.crossfire.handling import selling
from agent.games.crossfire.world.items import UNPAID
from agent.language.intent import Intent
from agent.memory import Memory
from agent.memory.store import Store
from tests.crossfire.rig import Player
from tests.language.identity import assert_menu_is_pure, assert_one_identity


def test_a_login_that_fails_says_what_to_change(new_server):
    def refusal(**settings):
        with pytest.raises(Problem) as raised:
            Player(new_server, **settings)
        return str(raised.value)

    assert "Set QUESTLING_PASSWORD" in refusal(password="")
    assert "Add --create" in refusal(create=False)
    assert "no 'hobbit'. Give --character some of: dwarf, elf" in refusal(character="hobbit")
    assert "Check --name and QUESTLING_PASSWORD" in refusal(password="another one")
    player = Player(new_server, character="Wizard, Half-Orc, navar city")
    assert "Navar" in player.state.area.name
    assert "orc" in player.game.view()["you"]["picture"] or "wiz" in player.game.view()["you"]["picture"]


def test_it_sells_in_the_shop_that_it_was_sent_to(new_server):
    player = Player(new_server)
    player.keeper("create 3 pearl", "drop pearl")
    assert player.order("take 3 pearls, then go to the gem shop, then sell 3 pearls").status == "done"
    assert "for pearls" in player.said("trade")[-1] and "Gem Shop" in player.state.area.title


def test_it_sells_and_buys_by_order_and_leaves_with_nothing_unpaid(new_server):
    player = Player(new_server)
    goods = player.state.goods
    player.keeper("create 3 dagger", "drop dagger", "create 9 ruby", "drop ruby")
    for item in ("dagger", "ruby"):
        assert player.order(f"take the {item}").status == "done"
    money = goods.money
    assert player.order("go to the shop and sell what you don't need").status == "done"
    assert len(player.said("trade")) == 2
    assert goods.money > money
    assert {"mace", "shield"} <= player.state.pack.keys()

    money = goods.money
    assert player.order("buy food").status == "done"
    assert "You paid" in player.said("trade")[-1]
    assert goods.money < money
    assert not any(item.flags & UNPAID for item in goods.carried)


def test_the_menu_owns_up_to_all_that_a_sale_would_take(server, monkeypatch):
    monkeypatch.setattr(selling, "WARES_NAMED", 2)
    player = Player(server)
    player.stock("dagger", "ruby", "pearl")
    assert re.fullmatch(r"at a shop: dagger, \w+, and 1 more", player.game.option(Intent("sell")).why)


def test_it_buys_what_it_has_never_seen(server):
    legend = {
        "#": ["wall_0"],
        "m": ["shop_empty", "shop_mat"],
        "-": ["shop_empty", "dagger\nunpaid 1"],
        "t": ["shop_empty", "tomato\nname plum tomato\nname_pl plum tomatoes\nunpaid 1\nnrof 5\nvalue 1"],
    }
    player = Player(server)
    player.send_to(server.add_map("vault", "....$", {"$": ["platinacoin\nnrof 20"]}))
    assert player.order("take").status == "done"  # a new hero's own purse may be all but empty
    player.send_to(server.add_map("grocer", "..m#m-----t", legend))
    assert player.order("buy 2 plum tomatoes").status == "done"
    assert player.state.pack["plum_tomato"] == 2
    assert "You paid" in player.said("trade")[-1]
    assert "only 3 could be found and afforded; paid" in player.order("buy 9 plum tomatoes").detail


def test_an_order_says_where_an_exit_led_and_a_timed_tour_may_end_early(server):
    player = Player(server)
    server.add_map("pit", "....", {})
    player.send_to(server.add_map("yard", "....>..", {">": ["stair_down\nslaying /pit\nhp 1\nsp 1"]}))
    exits = player.state.area.exits
    player.state.atlas.change("yard", exits={key: replace(exit, name="") for key, exit in exits.items()})
    assert player.order("tour for 10 minutes").steps[0].status == "done"
    assert player.order("enter the stair").detail == "it led to pit"


def test_maps_and_their_exits_are_kept_for_the_next_run(server, tmp_path):
    legend = {">": ["stair_down\nslaying /pit\nhp 1\nsp 1"], "<": ["stair_up\nslaying /yard\nhp 5\nsp 1"]}
    server.add_map("pit", "<....", legend)
    yard = server.add_map("yard", "....>..", legend)
    with closing(Store(tmp_path / "ada.sqlite")) as store, Player(server, memory=Memory(store)) as player:
        player.send_to(yard)
        assert player.order("enter the stair down").status == "done"
        fetched = player.frames("image2")
    with closing(Store(tmp_path / "ada.sqlite")) as store, Player(server, memory=Memory(store)) as player:
        player.send_to(yard)
        assert player.order("go to the pit").status == "done"
        assert player.said("place") == [f"Came back to {name}" for name in ("pit", "yard", "pit")]
        assert player.frames("image2") < fetched / 2, "the pictures are kept too"


def test_townsfolk_are_talked_to_and_never_attacked(server):
    player = Player(server)
    sage = "sage\nname Old Ned\nmonster 0\nmsg\n@match turnip\nIn the shed.\n@match *\nI have lost a turnip.\nendmsg"
    player.send_to(server.add_map("study", "....s..", {"s": [sage]}))
    assert "never attacked" in player.post(Order("kill the sage")).text
    assert player.order("talk to old ned").status == "done"
    assert player.order('say "turnip"').status == "done"
    assert player.said("speech") == ["I have lost a turnip.", "In the shed."]
    assert "In the shed." in player.game.observe().sees[-1]
    player.send_to("/start/Nexus")
    assert player.post(Order("never talk to old ned")).accepted, "his name is remembered elsewhere"
    player.send_to("/study")
    player.resume()
    player.wait(150)
    assert not [line for line in player.lines if re.match(r"drawextinfo \d+ 14 [14] ", line)]


def test_it_goes_on_after_a_death_and_shuns_the_place(new_server):
    player = Player(new_server)
    player.send_to(new_server.add_map("den", "....oo", {"o": ["ogre\nwc -20\ndam 60\nspeed 1\nhp 9000"]}))
    player.resume()
    player.until(lambda: player.said("death"))
    arrivals = player.state.location.arrivals
    player.until(lambda: player.state.location.arrivals > arrivals + 2)
    assert player.state.atlas.areas["den"].unsafe_below > 1


def first_command(state, option):
    """A skill notes what it has tried as it sets out. That is undone, so that the next starts from the same state."""
    visit, escape = deepcopy(state.visit), deepcopy(state.escape)
    command = next(option.skill(), None)
    state.location.visit, state.escape = visit, escape
    return command


def test_each_deed_on_the_menu_has_one_identity_and_looking_changes_nothing(new_server):
    legend = {"?": ["sign"], "/": ["button_lever"], "s": ["sage"], "r": ["ruby"], "k": ["kobold"], ">": ["stair_down"]}
    wanted = {"explore", "enter", "leave", "tour", "fight", "loot", "talk", "say", "read", "pull", "sell", "buy"}
    player, verbs = Player(new_server), set()
    player.keeper("create plate_mail", "drop plate mail", "create ruby", "drop ruby")
    player.order("take the plate mail")
    player.resume()
    for sample in range(48):
        if sample >= 16 and verbs >= wanted:  # the server has dice of its own, so some runs need more samples
            break
        if sample and sample % 8 == 0:
            player.send_to(new_server.add_map(f"hall{sample}", ".?./..r..k.k.>s>", legend))
        assert_menu_is_pure(player.controller)
        assert assert_one_identity(player.controller, first_command=False)
        for option in player.controller.menus.menu().offered:
            verbs.add(option.intent.verb)
            deed = player.game.option(option.intent)
            assert first_command(player.state, deed) == first_command(player.state, option), option.label
        player.wait(37 if sample < 8 else 5)
    assert verbs >= wanted
