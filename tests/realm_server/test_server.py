import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from queue import Queue

import pytest

from agent.core.errors import Problem
from agent.servers import server
from tests.realm_server.stage import Stage, of, refusals

PATIENCE = 30


class Client:
    def __init__(self, port):
        self.link = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.lines = self.link.makefile("rb")
        self.hello = self.read()

    def read(self):
        return json.loads(self.lines.readline())

    def send(self, data):
        self.link.sendall(data)
        return self

    def until(self, condition):
        frames = [self.read()]
        while not condition(frames[-1]):
            frames.append(self.read())
        return frames

    def close(self):
        self.lines.close()
        self.link.close()


class Host:
    def __init__(self, stack, **options):
        self.stack, self.realm, self.stats = stack, Stage().realm, server.Stats()
        stop, ready = threading.Event(), Queue()
        options = {"tick_seconds": 0.005, "stop": stop, "on_ready": ready.put, "stats": self.stats} | options
        thread = threading.Thread(target=server.serve, args=(self.realm,), kwargs=options)
        thread.start()
        stack.callback(thread.join)
        stack.callback(stop.set)
        self.port = ready.get(timeout=PATIENCE)

    def client(self, name=""):
        client = Client(self.port)
        self.stack.callback(client.close)
        if name:
            client.joined = client.send(f"join {name}\r\n".encode()).read()
        return client


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_two_players_meet_and_the_clock_waits_for_neither(stack):
    host = Host(stack)
    ada, bob = host.client("Ada"), host.client("Bob")
    assert (ada.hello["protocol"], ada.hello["tick_seconds"], ada.hello["sync"]) == (1, 0.005, False)
    ticks = [bob.read()["tick"] for _ in range(20)]
    assert ticks == list(range(bob.joined["tick"] + 1, bob.joined["tick"] + 21))
    ada.send("say grüß dich\n".encode())
    frame = bob.until(lambda frame: frame["events"])[-1]
    assert (frame["events"][0]["text"], frame["things"][0]["name"]) == ("grüß dich", "Ada")


def test_bad_lines_are_answered_and_counted_and_a_split_line_is_whole(stack):
    host = Host(stack)
    ada = host.client("Ada")
    ada.send(b"\xff\xfe\n" + b"north" * 20_000 + b"\n\ndance\nfa")
    frames = ada.until(lambda frame: frame.get("ack") == 1)
    assert [frame["code"] for frame in of("error", frames)] == ["garbled", "garbled"]
    assert refusals(frames[-1]["events"]) == ["unknown"]
    assert ada.send(b"ce west\n").until(lambda frame: frame["ack"] == 2)[-1]["you"]["facing"] == "west"
    assert host.stats.skipped == 3


def test_sync_ticks_only_when_every_player_has_acted(stack):
    host = Host(stack, sync=True)
    ada, bob = host.client("Ada"), host.client("Bob")
    ada.send(b"wait\nwait\n")
    time.sleep(0.1)
    assert host.realm.now == 0
    assert bob.send(b"wait\n").read()["tick"] == ada.read()["tick"] == 1
    bob.close()
    assert ada.read()["tick"] == 2


def test_a_stalled_reader_is_dropped_and_the_others_play_on(stack, monkeypatch):
    monkeypatch.setattr(server, "MAX_UNSENT_BYTES", 1000)
    host = Host(stack)
    host.client("Stalled").send(b"help\n" * 5000)
    ada = host.client("Ada")
    ada.until(lambda frame: len(host.realm.players) == 1)
    ada.until(lambda frame: not frame["things"])
    assert host.client("Stalled").joined["type"] == "tick"


def test_connections_are_bounded_and_must_join(stack, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 2)
    host = Host(stack)
    ada, idler = host.client("Ada"), host.client()
    assert host.client().hello["code"] == "full"
    monkeypatch.setattr(server, "JOIN_SECONDS", 0)
    assert idler.lines.readline() == b""
    assert ada.send(b"wait\n").until(lambda frame: frame["ack"])


def test_lost_time_is_not_made_up(stack, monkeypatch):
    slept = []
    clock = time.perf_counter
    monkeypatch.setattr(server.time, "perf_counter", lambda: clock() + sum(slept))
    host = Host(stack, tick_seconds=600)
    slept.append(8 * 3600)
    eventually(lambda: host.stats.ticks)
    host.client("Ada")
    assert host.stats.ticks == 1


def test_the_idle_hook_runs_now_and_then_and_at_the_end():
    calls = []
    with ExitStack() as stack:
        Host(stack, on_idle=lambda: calls.append("often"), idle_seconds=0.01)
        Host(stack, on_idle=lambda: calls.append("last"), idle_seconds=3600)
        eventually(lambda: len(calls) > 2)
    assert calls.count("last") == 1


def test_a_taken_port_and_a_silly_tick_are_problems(stack):
    host = Host(stack)
    with pytest.raises(Problem, match=f"port {host.port}.*--port"):
        server.serve(host.realm, port=host.port)
    with pytest.raises(Problem, match="tick"):
        server.serve(host.realm, tick_seconds=0)


def test_a_steered_server_obeys_its_stdin_and_ends_with_it():
    code = (
        "from agent.servers.server import serve; from tests.realm_server.stage import Stage;"
        "serve(Stage().realm, tick_seconds=600, steered=True, on_ready=lambda port: print(port, flush=True))"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", code], cwd=Path(__file__).parents[2], **pipes) as child:
        port = int(child.stdout.readline())
        child.stdin.write(b"pause\nnonsense\ntick nan\ntick 0.005\n")

        def tick_seconds():
            (client := Client(port)).close()
            return client.hello["tick_seconds"]

        eventually(lambda: tick_seconds() == 0.005)
        time.sleep(0.1)
        ada = Client(port)
        assert ada.send(b"join Ada\n").read()["tick"] == 0
        child.stdin.write(b"resume\n")
        ada.until(lambda frame: frame["tick"] > 3)
        child.stdin.close()
        assert child.wait(PATIENCE) == 0
        ada.close()
