"""`play --game crossfire` and `serve crossfire`."""

import os
import platform
import re

import psutil
import pytest

from agent.cli.private_crossfire import serve_crossfire
from agent.core.errors import Problem
from agent.servers.crossfire.package import provide
from agent.servers.crossfire.server import kept_server
from agent.settings import Settings
from tests.crossfire.server import Visitor, copy_package
from tests.live.rig import questling, read_until, started, until
from tests.needs import missing
from tests.viewer.runs import running


def listeners(process):
    """On this machine's own network: what listens inside a namespace is not listed."""
    family = {process.pid, *(child.pid for child in psutil.Process(process.pid).children(recursive=True))}
    return {it.laddr for it in psutil.net_connections() if it.pid in family and it.status == psutil.CONN_LISTEN}


class Elsewhere:
    """A server that another process runs, as a Visitor needs it."""

    def __init__(self, url):
        self.url, self.links = url, []


def test_one_command_gives_a_hero_whose_world_is_kept(tmp_path):
    package = os.environ.get("QUESTLING_TEST_CROSSFIRE") or missing("source .ci/crossfire.sh to unpack Crossfire")
    copy_package(package, tmp_path / "crossfire/package")
    play = ("play", "--game", "crossfire", "--name", "Ada", "--model", "none")
    with running(tmp_path, *play) as run:
        until(lambda: run.state()["status"] == "playing")
        run.do("name this place camp")
        assert {address.ip for address in listeners(run.process)} == {"127.0.0.1"}
        assert "running already" in questling("serve", "crossfire", "--port", 0, "--home", tmp_path).stderr
        children = psutil.Process(run.process.pid).children(recursive=True)
    assert not any(child.is_running() for child in children)

    (tmp_path / "crossfire/conf/dm_file").write_text("Keeper:keeper:*\n")
    with started("serve", "crossfire", "--port", 0, "--home", tmp_path) as serve:
        url, port = re.search(r"crossfire://127.0.0.1:(\d+)/\w+", read_until(serve, "Serving")).group(0, 1)
        assert listeners(serve) == {("127.0.0.1", int(port))}
        password = (tmp_path / "crossfire/password.txt").read_text().strip()
        with running(tmp_path, *play, url, "--create", QUESTLING_PASSWORD=password) as run:
            until(lambda: run.state()["status"] == "playing")
            with Visitor(Elsewhere(url), "Keeper", "keeper") as keeper:
                keeper.types("dmhide keeper", "addexp Ada 2500")
            until(lambda: run.state()["view"]["hero"]["level"] == 2)
            serve.terminate()
            assert serve.wait(30) == 0

    with running(tmp_path, *play, QUESTLING_PASSWORD="for another server") as run:
        until(lambda: run.state()["status"] == "playing")
        until(lambda: run.state()["view"]["hero"]["level"] == 2)
        assert "camp" in str(run.state()["places"])
    assert len(list(tmp_path.glob("memories/*.lock"))) == 1  # though the port is another each time


@pytest.mark.parametrize(("system", "instead"), [("Windows", "WSL 2"), ("Darwin", "virtual machine")])
def test_another_system_is_told_what_to_do_instead(monkeypatch, tmp_path, system, instead):
    monkeypatch.setattr(platform, "system", lambda: system)
    with pytest.raises(Problem, match=f"{instead}.*crossfire://HOST"), kept_server(tmp_path, 0, print):
        pass
    assert not any(tmp_path.iterdir())


@pytest.mark.skipif(platform.system() != "Linux", reason="it is refused earlier there")
def test_with_no_namespace_or_no_apt_nothing_is_started(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Problem, match=r"cannot be cut off.*not started"), kept_server(tmp_path, 0, print):
        pass
    with pytest.raises(Problem, match="Unpack Debian's"):
        provide(tmp_path / "package", print)
    assert not any(tmp_path.iterdir())


def test_it_is_served_to_no_other_machine():
    with pytest.raises(Problem, match="SSH tunnel"):
        serve_crossfire(Settings(host="0.0.0.0", port=0, home=os.devnull))
