"""Against Debian's server: typed commands, the server's own reasons, and the journal."""

import time

import pytest

from agent.core.messages import Order
from tests.crossfire.rig import Player, frame, typed
from tests.crossfire.test_frames import SESSION, play


def answer(player, command, status="done"):
    before = len(player.said("answer"))
    plan = player.order(f'type "{command}"')
    assert plan.status == status, plan.detail
    assert player.said("answer")[before:] == [plan.answer]
    return plan.answer


def test_the_whole_answer_is_one_event(server):
    player = Player(server)
    player.send_to(server.add_map("yard", "....>", {">": ["stair_down\nslaying /yard\nhp 1\nsp 1"]}))
    bob = player.meets("Bob")
    who = answer(player, "who")
    assert who.startswith("Total Players") and "\nAda " in who and "\nBob " in who
    for command in ("statistics", "help commands", "body"):
        assert answer(player, command).count("\n") >= len(bob.asks(command)) - 1
    assert len(answer(player, "statistics").splitlines()) > 7
    assert "not a valid command" in answer(player, "frobnicate", "failed")
    assert "without a word" in answer(player, "face north")
    assert "attack other players" in answer(player, "peaceful")
    for command in ("quit", "Delete", "passwd"):
        assert "never sent" in player.refusal(f'type "{command}"')
    assert "up to 250" in player.refusal(Order(commands=("say " + "é" * 150,)))


@pytest.mark.parametrize("command", ["fire 3", "run 3", "east r", "brace", "listen 0"])
def test_no_mode_outlasts_its_command(server, command):
    player = Player(server)
    player.send_to(server.add_map("yard", "." * 20, {}))
    for order in (f'type "{command}"', typed(command)):
        assert player.order(order).status == "done"
        player.wait(5)
        x, y = player.state.at
        assert player.order("go east 3 steps").status == "done"
        player.wait(5)
        assert player.state.at == (x + 3, y)
    assert "Total Players" in answer(player, "who")


def test_a_party_is_joined_only_with_its_password(server):
    player = Player(server)
    player.send_to(server.add_map("yard", "....", {}))
    bob = player.meets("Bob")
    bob.types("party form night watch", "party passwd owl")
    refusal = answer(player, "party join night watch", "failed")
    assert "What is the password?" in refusal and "NAME / PASSWORD" in refusal and "wrong password" in refusal
    assert "owl" not in answer(player, "party join night watch / owl")
    assert any(line.startswith("Ada ") for line in bob.asks("party who"))
    assert player.order("go east").status == "done"


def test_a_refusal_gives_the_servers_reason_and_the_journal_keeps_what_was_read(server):
    legend = {
        "?": ["sign\nmsg\nMind the step.\nendmsg"],
        "w": ["ruby\nweight 90000000"],
        ">": ["stair_down\nname cellar\nslaying /no/such/map"],
        "+": ["locked_door1\nslaying nokey\nmsg\nOnly the miller's key opens it.\nendmsg"],
    }
    player = Player(server)
    player.send_to(server.add_map("mill", ".?.w>.+..", legend))
    player.wait(5)
    assert "too heavy" in player.order("take the ruby").detail
    assert "The cellar is closed" in player.order("enter the cellar").detail
    player.order("go west 4 steps")
    assert "Only the miller's key opens it" in player.order("go east 8 steps").detail
    assert player.order("read the sign").status == "done"
    words = player.controller.snapshot(time.time()).journal["words"]
    assert {("A sign", "Mind the step.", "mill"), ("A locked door", "Only the miller's key opens it.", "mill")} <= {
        (it["subject"], it["text"], it["where"]) for it in words
    }


def test_a_quest_is_followed_in_the_journal():
    _, begun = play(SESSION)
    _, ended = play([*SESSION, frame("updquest", "IBH", 4, 1, 6, tail=b"Thanks"), "tick"])
    assert [(it["subject"], it["text"]) for it in begun.journal["quests"]] == [("Rat", "Go")]
    assert [(it["subject"], it["text"]) for it in ended.journal["quests"]] == [("Rat", "Done. Thanks")]
    assert [(it["subject"], it["text"], it["where"]) for it in ended.journal["words"]] == [
        ("Sage", "Try east.", "cellar")
    ]
