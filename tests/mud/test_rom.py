"""A real ROM, as .ci/rom.sh installs it. One story, since a start takes so long."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.live.rig import playing, questling, until
from tests.mud.rig import PASSWORD, SECRETS
from tests.needs import missing

SPEED = 12  # a round of blows on each of the server's four pulses a second
BRISK = 'base = "rom"\n[limits]\npace = 0.1\nquiet = 0.15\npatience = 15\n'


@pytest.fixture
def url(tmp_path):
    if not (built := os.environ.get("QUESTLING_TEST_ROM")):
        missing("ROM is not set up: source .ci/rom.sh")
    game = shutil.copytree(Path(built) / "game", tmp_path / "game")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listens():
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
            return True
        assert server.poll() is None
        return False

    command = [Path(built) / "bin/python", "-m", "mud", "socketserver", "--host", "127.0.0.1", "--port", str(port)]
    env = os.environ | {"TIME_SCALE": str(SPEED), "PYTHONPATH": ""}
    with subprocess.Popen(command, cwd=game, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            until(listens, 180)
            yield f"telnet://127.0.0.1:{port}"
        finally:
            server.kill()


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
