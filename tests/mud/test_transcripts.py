"""Frames recorded from a real Dark Pawns server, each replayed to the state that it should leave."""

import json

import pytest

from agent.core.errors import Problem
from agent.language.intent import Intent
from tests.mud.rig import bot_for
from tests.needs import samples

FOLDER = samples() / "darkpawns"


class Replay:
    """The recorded commands stand in for ours. `answers` are the login choices that we would have sent."""

    def __init__(self, number, conn=None, since=0, until=1e9):
        self.game = game = bot_for("ws://recorded").game
        self.state, self.events, self.answers = game.state, [], []
        [path] = FOLDER.glob(f"{number:02}_*.jsonl")
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            frame, now = row["frame"], 1000 + row["t"]
            if (conn and row.get("conn") not in conn.split()) or not since <= row["t"] <= until or "_close" in frame:
                continue
            if row["dir"] == "in":
                self.events += game.read(frame.get("_raw") or json.dumps(frame), now)
                self.answers += [json.loads(line)["data"]["choice"] for line in game.outbox if "char_input" in line]
                game.outbox.clear()
            elif frame.get("type") == "login":
                game.connected(now)
            elif frame.get("type") == "command" and frame["data"]["command"]:
                self.events += game.poll(now)
                game.acted(" ".join([frame["data"]["command"], *frame["data"].get("args", ())]), now)
            last = now
        self.events += game.poll(last + 1)

    def told(self, kind):
        return [event.text for event in self.events if event.kind == kind]

    def summary(self):
        state = self.state
        counts = {kind: len(self.told(kind)) for kind in ("refused", "kill", "death")}
        return {
            "room": state.here,
            "foe": state.fight.foe,
            "pack": dict(state.pack.loose()),
            "worn": state.pack.worn,
            **counts,
        }


ARMED = ["a frayed tunic", "a short sword"]
# Transcript and connection: how its last state differs from a calm hero with nothing, in the temple.
ENDS = {
    (1, None): {},
    (2, None): {},
    (3, None): {"room": "8046", "refused": 2},
    (4, None): {"room": "8031", "refused": 4, "kill": 1},
    (5, None): {"room": "8031", "refused": 1},
    (6, None): {"worn": ARMED, "refused": 4},
    (7, None): {"worn": ARMED[:1], "refused": 0},
    (8, "A"): {"worn": ARMED[:1], "refused": 1},
    (8, "B"): {"room": "8008", "refused": 1},
    (10, None): {"worn": ARMED[:1], "refused": 1},
    (12, None): {"worn": ARMED[:1]},
    (13, "A"): {"worn": ARMED[:1]},
    (13, "B"): {"worn": ARMED[:1]},
    (14, "victim"): {"death": 1},
    (14, "attacker"): {"worn": ARMED, "kill": 1},
    (15, None): {"room": "8008", "worn": ARMED, "refused": 1},
    (16, "later_style_fields_only"): {},
    (16, "both_styles"): {"worn": ARMED},
    (17, None): {"room": "8040", "worn": ARMED, "refused": 2},
    (18, None): {"room": "7026", "worn": ARMED},
    (19, None): {"refused": 1},
}
CALM = {"room": "8004", "foe": "", "pack": {}, "worn": [], "refused": 0, "kill": 0, "death": 0}


def test_no_transcript_is_left_out():
    assert {int(path.name[:2]) for path in FOLDER.glob("*.jsonl")} == {0, 9, 11, *(number for number, _ in ENDS)}


@pytest.mark.parametrize(("number", "conn"), ENDS)
def test_it_ends_in_the_right_state(number, conn):
    replay = Replay(number, conn)
    assert replay.game.present
    assert replay.summary() == CALM | ENDS[number, conn]
    assert replay.game.options() and replay.game.observe().situation and replay.game.nouns()


def test_a_broken_creation_ends_the_run_with_the_servers_words():
    with pytest.raises(Problem, match="unexpected char creation stage"):
        Replay(0)


def test_creation_is_answered_by_label():
    assert Replay(1).answers == ["N", "M", "M", "0", "3", "O", "Y", "Y"]


def test_a_walk_is_mapped_one_way_and_its_cost_is_known():
    state = Replay(3).state
    assert state.places["8004"].exits == {"east": "", "south": "8008", "west": ""}
    assert state.places["8008"].exits["north"] == ""
    assert state.ways.routes().steps("8004") == 4
    assert "no door" in state.refusals.find("8004", "north").reason
    assert (state.body.stats["moves"], state.body.stats["max_moves"]) == (97, 101)


def test_a_kill_leaves_one_twin_and_the_experience():
    replay = Replay(4)
    assert [thing.name for thing in replay.state.location.things("creature")].count("the hybrid warg") == 1
    assert replay.state.body.stats["experience"] == 101
    second = Replay(4, until=1).game.option(Intent("fight", "hybrid warg", {"ordinal": "2"}))
    assert "cannot tell apart" in second.withheld


def test_the_command_that_crashed_the_server_is_withheld():
    game = Replay(5, until=1).game
    for option in (
        game.command("get all corpse"),
        game.command("take ALL"),
        game.command("get object"),
        game.option(Intent("loot")),
    ):
        assert "crashes" in option.withheld
    game.pursue("looting")
    assert all(option.withheld for option in game.options() if option.intent.verb in ("take", "loot"))


def test_goods_are_followed_through_the_hands():
    state = Replay(6, until=2.2).state
    assert (state.pack.loose(), state.pack.worn) == ({"frayed tunic": 1, "loaf of bread": 1}, ["a short sword"])
    assert [thing.name for thing in state.location.things("item")] == ["a short sword"]


def test_a_flight_is_no_exit_and_the_servers_memory_becomes_ours():
    replay = Replay(7, until=8)
    assert replay.state.here == "8074" and "8074" not in replay.state.places["8021"].exits.values()
    assert replay.state.bestiary.get("hybrid warg").wins
    assert "the server recalls: Killed the hybrid warg in Main Street" in replay.game.observe().knows


def test_speech_knows_who_is_meant():
    heard = [(e.who, e.text, e.data["addressed"]) for e in Replay(8, "B").events if e.kind == "speech"]
    assert heard[:2] == [("Aldric", "hello there", False), ("Aldric", "meet me south", True)]
    assert heard[2:] == [("Berta", "on my way", False), ("Aldric", "anyone", False)]


def test_protocol_errors_do_not_end_play():
    replay = Replay(9, since=0.1)
    assert replay.game.present and replay.told("refused") == ["Unknown command: frobnicate", "Unknown command: sco"]


def test_the_rate_limit_slows_the_pace():
    assert Replay(10).game.pace > Replay(2).game.pace


def test_a_silent_refusal_is_not_tried_again():
    with pytest.raises(Problem, match="login was refused"):
        Replay(11, "wrong_key no_password")


def test_a_takeover_is_the_end():
    game = Replay(13, "A").game
    assert "taken over" in game.over and not game.farewell()


def test_blows_are_counted_without_waiting_for_vars():
    replay = Replay(14, "victim", until=6.5)
    assert (replay.state.fight.foe, replay.state.body.stats["health"]) == ("Aldric", 9)
    assert [option.id for option in replay.game.reflexes()] == ["flee"]


def test_a_door_that_opens_and_still_bars_the_way_is_given_up():
    assert ("8040", "west") not in Replay(17).state.ways.frontier()


def test_a_dark_room_is_placed_by_its_vars():
    state = Replay(18).state
    assert state.location.dark and state.location.exits() == ["north", "south", "west"]
    assert state.places["7027"].exits["north"] == state.here and len(state.places) == 2


def test_limbo_calls_for_a_recall():
    [reflex] = Replay(19, until=1.1).game.reflexes()
    assert next(reflex.skill()) == "recall"
