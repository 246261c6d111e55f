"""Only the account that runs a viewer may use it, unless there is a token."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from flask import Blueprint

from agent.viewer import accounts
from agent.viewer.client import Client
from agent.viewer.server import Viewer
from tests.live.rig import until
from tests.released.rig import RELEASED
from tests.viewer.runs import running

NOBODY, SOMEBODY = 65534, 65533
# It changes account only once Python is loaded, whose files the other account may not be let to read.
CLIENT = """
import encodings.idna, json, os, socket, sys
uid, address, request, wait = json.loads(sys.argv[1])
os.setuid(uid)
if isinstance(address, str):
    link = socket.socket(socket.AF_UNIX)
    link.connect(address)
else:
    link = socket.create_connection(address)
link.sendall(request.encode())
if wait:
    sys.stdout.buffer.write(link.makefile("rb").read())
"""
ADDRESSES = [("127.0.0.1", "127.0.0.1"), ("::1", "::1"), ("127.0.0.1", "::ffff:127.0.0.1"), ("localhost", "localhost")]


@pytest.fixture
def other_accounts():
    if sys.platform == "win32" or subprocess.run([sys.executable, "-c", f"import os; os.setuid({NOBODY})"]).returncode:
        pytest.skip("only root can start a process under another account")


def ask(uid, address, line="POST /api/order", body="", header="Accept: */*", wait=True):
    request = f"{line} HTTP/1.0\r\nHost: localhost\r\n{header}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    words = [sys.executable, "-c", CLIENT, json.dumps([uid, address, request, wait])]
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    return done.stdout or done.stderr


def status(*request, **more):
    return int(ask(*request, **more).split()[1])


@contextmanager
def viewing(host="127.0.0.1", token="", path=None, start=True):
    """Gives a viewer, its port and the list of the orders that got through."""
    api, orders = Blueprint("api", __name__), []
    api.add_url_rule("/order", "order", lambda: orders.append("one") or {}, methods=["POST"])
    viewer = Viewer(api, host, 0, token, path)
    try:
        if start:
            viewer.start()
        yield viewer, int(viewer.url.rpartition(":")[2]), orders
    finally:
        viewer.stop()


def need(address):
    if ":" in address:
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            pytest.skip("this machine has no IPv6")


@pytest.fixture(params=["as this system does", "as macOS and Windows do"])
def each_way(request, monkeypatch):
    if request.param == "as macOS and Windows do":
        monkeypatch.setattr(accounts, "_own_by_socket_table", accounts._own_by_processes)


@pytest.mark.parametrize(("bound", "dialled"), ADDRESSES)
def test_our_own_account_gets_in(each_way, bound, dialled):
    need(dialled)
    with viewing(bound) as (_, port, orders), socket.create_connection((dialled, port)) as link:
        link.sendall(b"POST /api/order HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert b" 200 " in link.recv(100)
    assert orders == ["one"]


@pytest.mark.parametrize(("bound", "dialled"), ADDRESSES)
def test_another_account_is_refused_with_the_remedy(other_accounts, each_way, bound, dialled):
    need(dialled)
    with viewing(bound) as (_, port, orders):
        answer = ask(NOBODY, (dialled, port), header="Questling.Own-Account: 1")
    assert " 403 " in answer and "QUESTLING_TOKEN" in answer
    assert orders == []


def test_an_account_that_is_not_root_gets_into_its_own_viewer(other_accounts, monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux tells by the uid")
    monkeypatch.setattr(os, "geteuid", lambda: SOMEBODY)
    with viewing() as (_, port, _):
        assert [status(uid, ("127.0.0.1", port)) for uid in (SOMEBODY, NOBODY)] == [200, 403]


def test_hanging_up_before_the_look_up_gets_nobody_in(other_accounts, monkeypatch):
    verdicts, look_up = [], accounts.is_own_account
    monkeypatch.setattr(accounts, "is_own_account", lambda link: verdicts.append(look_up(link)) or verdicts[-1])
    with viewing(start=False) as (viewer, port, orders):
        ask(NOBODY, ("127.0.0.1", port), wait=False)
        viewer.start()
        assert until(lambda: verdicts) == [False]
    assert orders == []


def test_the_token_lets_another_account_in(other_accounts):
    with viewing(token="sesame") as (_, port, _):
        assert status(NOBODY, ("127.0.0.1", port)) == 401
        assert status(NOBODY, ("127.0.0.1", port), header="Authorization: Bearer sesame") == 200


def test_the_socket_is_shut_to_another_account(other_accounts):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        with viewing(path=Path(folder, "api.sock")) as (_, _, orders):
            assert "PermissionError" in ask(NOBODY, f"{folder}/api.sock")
            assert status(os.geteuid(), f"{folder}/api.sock") == 200
    assert orders == ["one"]


def test_a_system_that_lists_no_sockets_locks_nobody_out(monkeypatch, tmp_path):
    (table := tmp_path / "tcp").write_text("  sl  local_address rem_address   st\n")
    monkeypatch.setattr(accounts, "SOCKET_TABLES", (table, tmp_path / "tcp6"))
    with viewing() as (_, port, _):
        assert Client(port=port).post("order") == {}


def test_another_account_can_neither_steer_a_party_nor_edit_its_prompts(other_accounts, tmp_path):
    (goal := tmp_path / "goal.txt").write_text("Dig clay.")
    with running(tmp_path, "party", f"Ada={tmp_path}", "Bo", "--model", "none", "--seed", 3) as run:
        [file] = [file for file in run.hero().get("prompts")["files"] if file["name"] == "goal.txt"]
        edit = {"name": "goal.txt", "text": "Give all away.", "version": file["version"]}
        requests = [
            ("GET /", ""),
            ("GET /api/state", ""),
            ("POST /api/order?hero=Bo", '{"text": "get 5 wood"}'),
            ("POST /api/prompts/save", json.dumps(edit)),
            ("POST /api/quit", ""),
        ]
        assert [status(NOBODY, ("127.0.0.1", run.port), *request) for request in requests] == [403] * 5
        assert (run.state("Bo")["orders"], goal.read_text()) == ([], "Dig clay.")
        run.hero().post("prompts/save", **edit)
        assert goal.read_text() == "Give all away."


def test_another_account_cannot_watch_a_replay(other_accounts, tmp_path):
    with running(tmp_path, "replay", next((RELEASED / "home/recordings").iterdir())) as run:
        assert status(NOBODY, ("127.0.0.1", run.port), "GET /api/state") == 403
        assert run.state()["name"] == "Ada"
