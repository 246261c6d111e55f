"""The `serve` command."""

import json
import socket
from urllib.parse import urlsplit

import pytest

from tests.live.rig import questling, read_until, started


def greeting(process):
    url = urlsplit(read_until(process, "Serving").split()[-1])
    with socket.create_connection((url.hostname, url.port), 30) as link, link.makefile() as lines:
        return json.loads(lines.readline())


def test_it_takes_home_like_play_and_says_that_it_keeps_nothing(tmp_path):
    with started("serve", "--port", 0, "--home", tmp_path) as serving:
        assert greeting(serving)["game"] == "realm"
        assert "--save FILE" in serving.stdout.readline()


def test_the_url_of_an_ipv6_host_can_be_dialled():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    with started("serve", "--host", "::1", "--port", 0) as serving:
        assert greeting(serving)["game"] == "realm"


def test_a_tilde_that_the_shell_left_is_the_users_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert questling("serve", "--port", 0, "--save", "~/world.json", "--steered", input="").returncode == 0
    assert questling("init", "~/mine").returncode == 0
    assert {"world.json", "mine"} <= {path.name for path in tmp_path.iterdir()}
    assert "not a Questling recording" in questling("replay", "~/world.json", "--no-browser", "--port", 0).stderr
