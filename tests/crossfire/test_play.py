"""Against Debian's server. A dungeon master sets the scene; the hero knows only what the wire tells it."""

import re
from contextlib import closing
from copy import copy

import pytest

from agent.core.errors import Problem
from agent.core.messages import Order
from agent.games.crossfire.hero import UNPAID
from agent.memory import Memory
from agent.memory.store import Store
from tests.crossfire.rig import Player
from tests.orders.identity import assert_menu_is_pure, assert_one_identity


def test_a_login_that_fails_says_what_to_change(server):
    def refusal(**settings):
        with pytest.raises(Problem) as raised:
            Player(server, **settings)
        return str(raised.value)

    assert "Set QUESTLING_PASSWORD" in refusal(password="")
    assert "Add --create" in refusal(create=False)
    assert "no 'hobbit'. Give --character some of: dwarf, elf" in refusal(character="hobbit")
    assert "Check --name and QUESTLING_PASSWORD" in refusal(password="another one")
    player = Player(server, character="Wizard, Half-Orc, navar city")
    assert "Navar" in player.state.area.name
    assert "orc" in player.game.view()["you"]["picture"] or "wiz" in player.game.view()["you"]["picture"]


def test_it_sells_and_buys_by_order_and_leaves_with_nothing_unpaid(server):
    player = Player(server)
    hero = player.state.hero
    player.keeper("create 3 dagger", "drop dagger", "create ruby", "drop ruby")
    for item in ("dagger", "ruby"):
        assert player.order(f"take the {item}").status == "done"
    money = hero.money
    assert player.order("go to the shop and sell what you don't need").status == "done"
    assert len(player.said("trade")) == 2
    assert hero.money > money
    assert {"mace", "shield"} <= player.state.pack.keys()

    money = hero.money
    assert player.order("buy 2 food").status == "done"
    assert "You paid" in player.said("trade")[-1]
    assert hero.money < money
    assert not any(item.flags & UNPAID for item in hero.pack)


def test_no_password_lever_door_lock_or_hidden_exit_keeps_it_in(server):
    legend = {
        "?": ['sign\nmsg\nThe gate knows the word "parsnip".\nendmsg'],
        "e": ["magic_ear\nconnected 1\nmsg\n@match parsnip\nCreak.\nendmsg"],
        "1": ["grate_closed_1\nconnected 1"],
        "/": ["button_lever\nconnected 2"],
        "2": ["grate_closed_1\nconnected 2"],
        "+": ["door_1\nhp 20\nrandomitems none"],
        "k": ["key2\nslaying cell"],
        "L": ["locked_door1\nslaying cell"],
        "x": ["invis_exit\nslaying /start/Nexus"],
    }
    player = Player(server)
    player.send_to(server.add_map("cell", "..?.e1./.2..+.k.L..x.", legend))
    player.resume()
    player.until(lambda: "/start/Nexus" in player.state.paths_seen)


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
        assert player.said("place") == [f"Came back to {name}" for name in ("The Kingdom of Scorn", "yard", "pit")]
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


def test_it_goes_on_after_a_death_and_shuns_the_place(server):
    player = Player(server)
    player.send_to(server.add_map("den", "....oo", {"o": ["ogre\nwc -20\ndam 60\nspeed 1\nhp 9000"]}))
    player.resume()
    player.until(lambda: player.said("death"))
    arrivals = player.state.arrivals
    player.until(lambda: player.state.arrivals > arrivals + 2)
    assert player.state.atlas.areas["den"].unsafe_below > 1


def first_command(state, option):
    """A skill notes what it has tried as it sets out. That is undone, so that the next starts from the same state."""
    notes = {name: copy(getattr(state, name)) for name in ("handled", "felt", "trapped", "idle", "patrolling")}
    command = next(option.skill(), None)
    vars(state).update(notes)
    return command


def test_each_deed_on_the_menu_has_one_identity_and_looking_changes_nothing(server):
    legend = {"?": ["sign"], "/": ["button_lever"], "s": ["sage"], "r": ["ruby"], "k": ["kobold"], ">": ["stair_down"]}
    wanted = {"explore", "enter", "leave", "tour", "fight", "take", "talk", "say", "read", "pull", "sell", "buy"}
    player, verbs = Player(server), set()
    player.keeper("create plate_mail", "drop plate mail", "create ruby", "drop ruby")
    player.order("take the plate mail")
    player.resume()
    for sample in range(48):
        if sample >= 16 and verbs >= wanted:  # the server has dice of its own, so some runs need more samples
            break
        if sample and sample % 8 == 0:
            player.send_to(server.add_map(f"hall{sample}", ".?./..r..k.k.>.>.s", legend))
        assert_menu_is_pure(player.controller)
        assert assert_one_identity(player.controller, first_command=False)
        for option in player.controller.menus.menu().offered:
            verbs.add(option.intent.verb)
            deed = player.game.option(option.intent)
            assert first_command(player.state, deed) == first_command(player.state, option), option.label
        player.wait(37 if sample < 8 else 5)
    assert verbs >= wanted


def test_shut_in_with_another_map_to_go_to_it_still_pulls_the_lever(server):
    legend = {
        "x": ["ladder_up\nslaying /start/Nexus"],
        "=": ["grate_closed_1\nconnected 1"],
        "/": ["button_lever\nconnected 1"],
        ">": ["stair_down\nslaying /pit\nhp 1\nsp 1"],
        "<": ["stair_up\nslaying /yard\nhp 1\nsp 1"],
    }
    player = Player(server)
    server.add_map("pit", "<...", legend)
    player.send_to(server.add_map("yard", "...>./.=..x.", legend))
    state = player.state
    state.atlas.change("yard", depth=1, exits={key: it for key, it in state.area.exits.items() if it.by != "search"})
    assert player.order("go east 8 steps").status == "failed"
    player.order("rest")
    state.idle = 1000  # its patience with the place has run out
    assert player.controller.menus.best_step().id == "pull_lever"
    player.resume()
    player.until(lambda: "/start/Nexus" in state.paths_seen)
