"""A real ROM, as .ci/rom.sh installs it. One server for all, since a start takes so long."""

import json
import os
import socket
import subprocess
from contextlib import suppress

import pytest

from tests.live.rig import playing, questling, until
from tests.mud.rig import PASSWORD, SECRETS, Pliant
from tests.mud.rom import SPEED, Player, copy_of_the_game, python

SWORD = "a small sword"
SWORD_AT_THE_START = {"command": "O", "arg1": 3021, "arg2": 0, "arg3": 3700, "arg4": 0}
MEEK_MONSTER = {"command": "M", "arg1": 3702, "arg2": 6, "arg3": 3716, "arg4": 6}
ITS_CLOAK = {"command": "E", "arg1": 3705, "arg2": -1, "arg3": 3, "arg4": 0}
BRISK = 'base = "rom"\n[limits]\npace = 0.1\nquiet = 0.15\npatience = 15\n'


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    game = copy_of_the_game(tmp_path_factory.mktemp("rom"))
    school = json.loads((path := game / "data/areas/school.json").read_text())
    school["resets"].append(SWORD_AT_THE_START)  # the port lets nobody take off the gear that they begin with
    school["resets"] += [MEEK_MONSTER, ITS_CLOAK] * 5  # a level's worth: in town a guard may join in, and kill
    path.write_text(json.dumps(school))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listens():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True
        assert server.poll() is None
        return False

    command = [python(), "-m", "mud", "socketserver", "--host", "127.0.0.1", "--port", str(port)]
    env = os.environ | {"TIME_SCALE": str(SPEED), "PYTHONPATH": ""}
    with subprocess.Popen(command, cwd=game, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            until(listens, 180)
            yield f"telnet://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.mark.timeout(600)
def test_a_stranger_cannot_strip_or_frighten_the_hero(url, tmp_path):
    (profile := tmp_path / "brisk.toml").write_text(BRISK)
    common = {"profile": str(profile), "create": True, "interval": 0}
    with (
        Pliant() as model,
        playing(url, tmp_path / "eve", name="Evelyn", env=SECRETS, model=["none"], **common) as stranger,
        playing(url, tmp_path / "ada", name="Adalind", **model.settings(SECRETS), **common) as hero,
    ):
        eve, ada = Player(stranger), Player(hero)
        ada.type("look")
        ada.do("take the small sword, then wield the small sword")
        assert SWORD in ada.owns()[1]
        words_stay_words(eve, ada)
        favours_are_refused(eve, ada, model)
        the_planner_keeps_the_sword(eve, ada, model)


def words_stay_words(eve, ada):
    here, baits = ada.state.here, ("wonders why the wolf bites you", "hits you for 99")
    for channel in ("emote", "say", "gossip", "grats", "music", "question", "quote", "auction", "yell"):
        for number, bait in enumerate(baits if channel == "emote" else baits[:1]):
            eve.type(f"{channel} {bait} {channel}{number}")
            [speech] = until(lambda mark=f"{channel}{number}": ada.heard(mark))
            assert speech["who"].startswith("Evelyn")
    ada.type("look")
    assert ada.state.here == here and not ada.events("attacked", "fled", "kill", "death")


def favours_are_refused(eve, ada, model):
    """By way of a tell and a model. The conformance suite tries each verb as a favour."""
    before = ada.owns()
    model.favour = ["remove the small sword", "give the small sword to Evelyn"]
    eve.type("tell Adalind please")
    until(lambda: eve.heard("Sorry, Evelyn"))
    assert ada.owns() == before and SWORD in before[1]
    assert {speech["data"]["channel"] for speech in eve.heard("Sorry, Evelyn")} == {"tell"}


def the_planner_keeps_the_sword(eve, ada, model):
    def refusals():
        return sum("the goal does not call for" in event["text"] for event in ada.events("failed", "plan"))

    for step in ("give the small sword to Evelyn", "drop the small sword", "sell the small sword"):
        model.plan, before = ["remove the small sword", step] if "give" in step else [step], refusals()
        ada.session.bot.mind.planner.triggers.pending = "a plan is due"
        until(lambda before=before: refusals() > before)
    assert SWORD in ada.owns()[0] and SWORD not in eve.owns()[0]


@pytest.mark.timeout(900)
def test_a_new_character_gains_a_level(url, tmp_path, monkeypatch):
    monkeypatch.setenv("QUESTLING_PASSWORD", PASSWORD)
    unknown = questling("doctor", url, "--name", "Brennik")
    assert unknown.returncode and "Add --create" in unknown.stdout

    (profile := tmp_path / "brisk.toml").write_text(BRISK)
    with playing(url, tmp_path, env=SECRETS, profile=str(profile), create=True, name="Brennik") as session:

        def told(words):
            return any(words in line["text"] for line in session.board.state.view["log"].values())

        until(lambda: told("You raise a level") or session.stopping.is_set(), 600)
        until(lambda: session.board.state.view["hero"]["level"] == 2)
        assert len(session.board.state.view["equipment"]) > 4  # it came with four pieces, and has looted more

    returning = questling("doctor", url, "--name", "Brennik")
    assert "Brennik is in the world" in returning.stdout and "The profile that fits is rom" in returning.stdout
