"""Against Debian's server: places that could keep the hero in."""

import os
import time
from dataclasses import replace

import pytest

from agent.games.crossfire.moving import probing
from agent.games.crossfire.world.atlas import PAYING
from tests.crossfire.rig import Player
from tests.live.rig import until

WAY_OUT = ["ladder_up\nslaying /start/Nexus"]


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
    player.until(lambda: player.state.area.path == "/start/Nexus")


def test_shut_in_with_another_map_to_go_to_it_still_pulls_the_lever(server):
    legend = {
        "x": WAY_OUT,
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
    state.visit.pass_time(1000)  # its patience with the place has run out
    player.resume()
    player.until(lambda: state.area.path == "/start/Nexus")


def enter_from_town(player, row, legend):
    """By a stair that works both ways, so that the hero has a way home."""
    server = player.server
    server.add_map("trial", row, {"<": ["stair_up\nslaying /porch\nhp 3\nsp 1"], **legend})
    player.send_to(server.add_map("porch", "..>..", {">": ["stair_down\nslaying /trial\nhp 1\nsp 1"]}))
    player.state.atlas.change("porch", depth=0)
    assert player.order("enter the stair down").status == "done"
    player.state.atlas.change("trial", earned=PAYING)  # only then are its levers of interest


@pytest.mark.parametrize(("gate", "is_passed"), [("gateTrg1", False), ("gate_closed_1", True)])
def test_it_goes_through_a_gate_only_if_that_stays_open(server, gate, is_passed):
    player = Player(server)
    legend = {"/": ["button_lever\nconnected 1"], "=": [f"{gate}\nconnected 1"], "k": ["kobold\nstand_still 1"]}
    enter_from_town(player, "<./.=.....k", legend)
    state, farthest = player.state, []
    beyond = state.at[0] + 5
    player.resume()
    player.until(lambda: farthest.append(state.at[0]) or state.area.id != "trial" or state.at[0] > beyond)
    assert player.frames("drawextinfo 0 13 3 You turn the") == 1
    assert (max(farthest) > beyond) == is_passed


def test_a_lever_that_shuts_the_way_home_is_put_back(server):
    legend = {"/": ["button_lever\nconnected 1"], "o": ["gate_open_1\nconnected 1"], "=": ["gate_closed_1"]}
    player = Player(server)
    enter_from_town(player, "<.o../..=...", legend)
    player.resume()
    player.until(lambda: player.state.area.id == "porch")
    assert player.frames("drawextinfo 0 13 3 You turn the") == 2


def test_shut_in_behind_a_timed_gate_it_pulls_the_lever_and_runs(server):
    legend = {"/": ["button_lever\nconnected 1"], "=": ["gateTrg1\nconnected 1"], "x": WAY_OUT}
    player = Player(server)
    player.send_to(server.add_map("cell", "../..=..x.", legend))
    player.resume()
    player.until(lambda: player.state.area.path == "/start/Nexus")


def test_shut_in_it_clears_a_teleporter_of_what_lies_on_it(server):
    player = Player(server)
    player.send_to(server.add_map("cell", "...t", {"t": ["teleporter\nslaying /start/Nexus", "chair", "club"]}))
    player.resume()
    player.until(lambda: player.state.area.path == "/start/Nexus")


def test_shut_out_it_turns_back_from_endless_ground(server):
    legend = {
        ">": ["stair_down\nslaying /road\nhp 1\nsp 1"],
        "<": ["stair_up\nslaying /gatehouse\nhp 2\nsp 1"],
        "~": ["cobblestones\nmove_slow walk\nmove_slow_penalty 8"],
    }
    player = Player(server)
    server.add_map("road", "<" + "~" * 150, legend)
    player.send_to(server.add_map("gatehouse", ".>..", legend))
    state, farthest = player.state, []
    stairs = {key: it for key, it in state.area.exits.items() if it.picture}
    state.atlas.change("gatehouse", depth=1, exits={key: replace(it, to="") for key, it in stairs.items()})
    assert player.order("enter the stair down").status == "done"
    state.atlas.change("gatehouse", unexplored=True, idle=300)  # it has been searched for a while
    start = state.at[0]
    player.resume()
    player.until(lambda: farthest.append(state.at[0]) or state.area.id != "road")
    assert max(farthest) - start < 130


def test_it_soon_gives_up_on_a_way_through_somebody_who_will_not_budge(server):
    player = Player(server)
    decoy = "chicken\nalive 0\nmonster 0\nspeed 0\nmove_block all\nmap_layer living"  # the server says nothing of it
    player.send_to(server.add_map("aisle", "..c....", {"c": [decoy]}))
    began = player.game.tick
    assert player.order("go east 5 steps").status == "failed"
    assert player.game.tick - began < 300


def test_floors_that_are_built_alike_are_told_apart(server):
    for floor in (1, 2, 3):
        legend = {
            "<": [f"stair_down\nslaying /floor{floor - 1}\nhp 2\nsp 1"],
            ">": [f"stair_up\nslaying /floor{floor + 1}\nhp 1\nsp 1"],
        }
        server.add_map(f"floor{floor}", "<>....", legend)
    player = Player(server)
    player.send_to("/floor1")
    for way in ("up", "up", "down", "down"):
        assert player.order(f"enter the stair {way}").status == "done"
    assert [text.split()[-1] for text in player.said("place")[1:]] == ["floor1", "floor2", "floor3", "floor2", "floor1"]


def test_with_no_way_out_at_all_it_stays_away_until_the_server_sends_it_home(new_server, monkeypatch):
    monkeypatch.setattr(probing, "HOPELESS_TICKS", 100)
    with Player(new_server) as player:
        player.keeper("addexp Ada 100")  # or it would not be saved
        player.send_to(new_server.add_map("tomb", "....", {}))
        player.resume()
        with pytest.raises(ConnectionError, match="logged out for an hour"):
            player.wait(2000)
    saved = new_server.folder / "local/players/Ada/Ada.pl"
    until(lambda: saved.exists() and "map /tomb" in saved.read_text(errors="replace"))
    long_ago = time.time() - player.game.absence
    os.utime(saved, (long_ago, long_ago))  # the server goes by the age of this file
    returned = Player(new_server, create=False)
    assert returned.state.body["experience"]
    assert returned.state.area.name == "The Kingdom of Scorn"
