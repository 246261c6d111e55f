"""A hero whom a release left in the middle of an order goes on with it, and has forgotten nothing."""

import os
import sqlite3
from contextlib import closing, contextmanager

import pytest

from agent.memory import Memory
from agent.memory.store import VERSION, Store
from tests.crossfire import rig as crossfire
from tests.mud.rig import PASSWORD
from tests.released.rig import released_json, restore_home, running

BRISK = 'base = "rom"\n[limits]\npace = 0.1\nquiet = 0.15\npatience = 15\n'
GOBLIN = "goblin\nstand_still 1\nhp 1\nac 20\nrandomitems none"
IN_THE_WORLD = ("playing", "paused")


@contextmanager
def playing(home, *words, password=""):
    env = os.environ | {"QUESTLING_PASSWORD": password}
    with running("play", *words, "--home", home, "--model", "none", "--no-record", env=env) as api:
        api.state_when(lambda state: state["status"] in IN_THE_WORLD and state["inventory"] and state["mind"]["status"])
        yield api
        api.post("quit")
        api.process.wait(60)


def assert_agenda_is_whole(state, old):
    def cards(orders):
        return [(order["id"], order["text"], order["steps"][order["step"]]) for order in orders]

    assert state["status"] == "paused"
    assert (state["rules"], state["notes"]) == (old["rules"], old["notes"])
    assert cards(state["orders"]) == cards(old["orders"])
    assert [step["progress"] for step in state["checklist"]] == [step["progress"] for step in old["checklist"]]


def finish_orders(api):
    api.post("resume")
    state = api.state_when(lambda state: all(order["status"] in ("done", "failed") for order in state["orders"]))
    assert {order["status"] for order in state["orders"]} == {"done"}, str(state["orders"])
    assert state["mind"]["notices"] == []
    return state


def events(api, kind):
    return [event for event in api.get("events?since=0")["events"] if event["kind"] == kind]


def assert_migrated_whole(home):
    assert not list(home.rglob("*damaged*"))
    [path] = (home / "memories").glob("*.sqlite")
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchall() == [(VERSION,)]
        assert db.execute("SELECT * FROM unreadable").fetchall() == []


def test_the_realm(tmp_path):
    home, old = restore_home(tmp_path, "homes/5e4b59f-realm"), released_json("homes/5e4b59f-realm/state.json")
    with playing(home, "--name", "Ada", "--tick", 0.01, "--sync") as api:
        state = api.get("state")
        assert_agenda_is_whole(state, old)
        assert state["inventory"] == old["inventory"] == {"wood": 4}
        view, old_view = state["view"], old["view"]
        for part in ("world", "ground", "named_places"):
            assert view[part] == old_view[part]
        assert {cell: place["things"] for cell, place in view["places"].items()} == {
            cell: place["things"] for cell, place in old_view["places"].items()
        }
        for table, beliefs in old_view["guide"].items():
            held = {row["name"]: (row["evidence"], row["source"]) for row in view["guide"][table]}
            assert [held[row["name"]] for row in beliefs] == [(row["evidence"], row["source"]) for row in beliefs]

        finish_orders(api)
        state = api.state_when(lambda state: state["view"]["places"]["67,51"]["things"][0]["items"])
        assert state["view"]["places"]["67,51"]["things"][0]["items"] == {"wood": 5}
        assert state["inventory"] == {"wood": 7}  # 8 more were got, and not 12
        assert any("A dozen." in event["text"] for event in api.get("events?since=0")["events"])
    assert_migrated_whole(home)


def new_character(url, folder, name):
    """It is left one step north of the school's entrance, where both homes' orders have got to."""
    (profile := folder / "brisk.toml").write_text(BRISK)
    with playing(folder / "new", url, "--name", name, "--create", "--profile", profile, password=PASSWORD) as api:
        api.post("order", text="go north")
        api.state_when(lambda state: [order["status"] for order in state["orders"]] == ["done"])
    return profile


def commands_sent(api):
    return [line["text"] for line in api.log.values() if line["kind"] == "command"]


def assert_rooms_are_whole(state, old):
    rooms = state["view"]["rooms"]
    assert rooms.keys() == old["view"]["rooms"].keys()
    for key, room in old["view"]["rooms"].items():
        known_ways = {way: beyond for way, beyond in room["exits"].items() if beyond}
        assert rooms[key]["name"] == room["name"] and known_ways.items() <= rooms[key]["exits"].items()


def rom_of_5e4b59f(url, folder):
    home, old = restore_home(folder, "homes/5e4b59f-rom", url), released_json("homes/5e4b59f-rom/state.json")
    profile = new_character(url, folder, "Brennik")
    with playing(home, url, "--name", "Brennik", "--profile", profile, password=PASSWORD) as api:
        state = api.get("state")
        assert_agenda_is_whole(state, old)
        assert_rooms_are_whole(state, old)

        finish_orders(api)
        state = api.state_when(lambda state: any("Three laps." in line for line in commands_sent(api)))
        ways = [command for command in commands_sent(api) if command in ("north", "south")]
        assert ways == ["north", "south", "south", "north", "north", "south", "south"]
        assert "Entrance to Mud School" in state["situation"]

        api.post("order", text="you may fight")
        api.post("order", text="go to the center room, then go east")
        api.state_when(lambda state: len(state["orders"]) == 3)
        finish_orders(api)
        state = api.state_when(lambda state: "acolyte" in str(state["sees"]) and state["menu"])
        options = {option["id"]: option for option in (*state["menu"], *state["withheld"])}
        assert "too strong" in str(options["fight_acolyte_of_zump"])
        assert not any(command.startswith("consider") for command in commands_sent(api))
        assert_rooms_are_whole(state, old)
    assert_migrated_whole(home)


def rom_of_5779bd2(url, folder):
    """With the profile that its user wrote for that release."""
    home, old = restore_home(folder, "homes/5779bd2-rom", url), released_json("homes/5779bd2-rom/state.json")
    new_character(url, folder, "Corvin")
    with playing(home, url, "--name", "Corvin", "--profile", home / "profile.toml", password=PASSWORD) as api:
        api.state_when(lambda state: state["orders"])
        finish_orders(api)
        state = api.state_when(lambda state: any("Here I am." in line for line in commands_sent(api)))
        assert [order["text"] for order in state["orders"]] == [order["text"] for order in old["orders"]]
        assert [command for command in commands_sent(api) if command in ("north", "west")] == ["north", "west"]
        assert "The Center Room" in state["situation"]
        assert state["rules"] == old["rules"]
        assert_rooms_are_whole(state, old)
    assert_migrated_whole(home)


@pytest.mark.timeout(600)
def test_rom(url, tmp_path):
    """Both on one server, since a start takes so long."""
    rom_of_5e4b59f(url, tmp_path)
    rom_of_5779bd2(url, tmp_path)


def test_crossfire(server, tmp_path):
    name = "homes/5e4b59f-crossfire"
    home, old = restore_home(tmp_path, name, server.url), released_json(f"{name}/state.json")
    legend = {
        "<": ["stair_up\nslaying /yard\nhp 5\nsp 1"],
        ">": ["stair_down\nslaying /pit\nhp 1\nsp 1"],
        "g": [GOBLIN],
    }
    server.add_map("yard", "....>..", legend)
    pit = server.add_map("pit", "<" + ".........g" * 3 + "." * 10, legend)  # one more than is left to slay
    with playing(home, server.url, "--name", "Ada", "--create", password=crossfire.PASSWORD) as api:
        server.as_keeper(f"goto {pit}", "summon Ada")
        state = api.state_when(lambda state: state["view"]["area"]["name"] == "pit" and state["view"]["exits"])
        assert_agenda_is_whole(state, old)
        assert state["view"]["area"]["id"] == "pit"
        assert old["view"]["exits"].keys() <= state["view"]["exits"].keys()
        for chunk, cells in old["view"]["scenery"].items():  # most of it is far out of sight
            assert cells.keys() <= state["view"]["scenery"][chunk].keys()

        state = finish_orders(api)
        assert len(events(api, "slain")) == 2
        assert state["view"]["area"]["id"] == "yard"
    assert_migrated_whole(home)
    with (
        closing(Store(home / "memories/ada.sqlite")) as store,
        crossfire.Player(server, memory=Memory(store)) as player,
    ):
        assert player.state.bestiary["goblin"].kills == 3
