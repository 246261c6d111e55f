"""The control API and its clients, against one hero that does only what it is told."""

import asyncio
import json
import socket
import stat
import subprocess
import sys
import tempfile
from http.client import HTTPConnection
from pathlib import Path

import pytest

from agent.core.delta import patch
from agent.core.errors import Problem
from agent.viewer.client import Client
from tests.live.rig import QUESTLING, until
from tests.needs import module
from tests.viewer.runs import TICK, environment, questling, quiet_realm, running

UNIX = sys.platform != "win32"


@pytest.fixture(scope="module")
def run():
    with tempfile.TemporaryDirectory() as folder:  # short, as the path of a socket must be
        home = Path(folder)
        door = ["--socket", home / "api.sock"] if UNIX else []
        with running(home, "play", "--model", "none", *quiet_realm(home), *door) as run:
            until(lambda: run.state()["status"] == "playing")
            yield run
            run.hero().post("quit")
            assert run.process.wait(30) == 0
            assert not (home / "api.sock").exists()


def ask(run, method, path, body=None, **headers):
    link = HTTPConnection("127.0.0.1", run.port, timeout=30)
    link.request(method, path, body, headers)
    response = link.getresponse()
    text = response.read()
    link.close()
    return response.status, json.loads(text)


def wood(run):
    return run.state()["inventory"].get("wood", 0)


def test_the_state_has_the_fixed_fields(run):
    state = run.state()
    assert state["tick"] > 0
    assert isinstance(state["inventory"], dict)
    assert state["menu"] and all(option["id"] for option in state["menu"])
    assert state["withheld"] and all(option["id"] and option["reason"] for option in state["withheld"])


def test_an_order_is_queued_and_its_events_follow_the_cursor(run):
    cursor, had = run.hero().get("events")["cursor"], wood(run)
    status, receipt = ask(run, "POST", "/api/order", '{"text": "get 2 wood"}')
    assert (status, receipt["status"]) == (202, "queued")
    assert run.hero().follow(receipt["order"], 60)["status"] == "done"
    assert wood(run) == had + 2
    found = run.hero().get("events", since=cursor)
    assert [event["number"] for event in found["events"]] == list(range(cursor + 1, found["cursor"] + 1))
    assert any(event["kind"] == "order" and event["data"]["status"] == "done" for event in found["events"])


def test_an_ambiguous_order_gets_a_question_with_choices(run):
    status, answer = ask(run, "POST", "/api/order", '{"text": "make a pickaxe"}')
    assert (status, answer["status"]) == (409, "question")
    assert len(answer["choices"]) > 1


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ('{"text": "eat the bread"}', 422, "bread"),
        ('{"option": "fly"}', 422, "not on the menu"),
        ("", 400, "JSON"),
        ("[]", 400, "object"),
        (b'{"text": "\xff"}', 400, "JSON"),
        ('{"text": 5}', 400, "text"),
        ('{"text": "  "}', 400, "exactly one"),
        ('{"txet": "north"}', 400, "txet"),
        ('{"text": "north", "commands": ["north"]}', 400, "exactly one"),
        pytest.param(json.dumps({"commands": ["wait"] * 201}), 400, "200", id="long plan"),
        pytest.param("[" * 20_000, 400, "recursion", id="deep"),
        pytest.param(json.dumps({"text": "a" * 1_000_000}), 413, "32 kB", id="huge"),
    ],
)
def test_a_bad_order_gets_the_reason(run, body, status, reason):
    got, answer = ask(run, "POST", "/api/order", body)
    assert got == status
    assert reason in answer["error"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/api/events?since=-1", 400),
        ("/api/state?hero=Nobody", 404),
        ("/api/decisions/7", 404),
        ("/api/order", 405),
        ("/static/../pyproject.toml", 404),
    ],
)
def test_a_bad_address_gets_the_reason(run, path, status):
    got, answer = ask(run, "GET", path)
    assert got == status
    assert answer["error"]


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1"}],
)
def test_a_foreign_host_or_origin_is_refused(run, headers):
    assert ask(run, "POST", "/api/pause", **headers)[0] == 403
    assert ask(run, "GET", "/api/state", **headers)[0] == 403
    assert ask(run, "GET", "/api/state", Origin=run.url)[1]["status"] == "playing"


def test_pause_holds_an_order_and_stop_drops_it(run):
    hero = run.hero()
    hero.post("pause")
    number = hero.post("order", text="get 3 wood")["order"]
    tick = run.state()["tick"]
    until(lambda: run.state()["tick"] > tick + 5)
    assert (run.state()["status"], hero.follow(number, 0)["status"]) == ("paused", "queued")
    hero.post("stop")
    hero.post("resume")
    assert hero.follow(number, 30)["status"] == "stopped"
    until(lambda: run.state()["status"] == "playing")


def test_changes_add_up_to_the_picture_and_another_run_starts_afresh(run):
    hero = run.hero()
    first = hero.get("news")
    until(lambda: run.state()["tick"] > first["picture"]["tick"] + 3)
    hero.post("host", paused=True)

    def caught_up():
        steps = hero.get("news", run=first["run"], version=first["version"])["changes"]
        return steps and patch(first["picture"], [change for step in steps for change in step]) == run.state()

    until(caught_up)
    assert "picture" in hero.get("news", run="older", version=first["version"])
    assert hero.post("host", paused=False) == {"paused": False, "tick": TICK}


def test_stalled_tabs_block_nothing(run):
    tabs = [socket.create_connection(("127.0.0.1", run.port)) for _ in range(30)]
    for tab in tabs[:15]:  # these ask and never read; the others never finish asking
        tab.sendall(b"GET /api/news HTTP/1.1\r\nHost: localhost\r\n\r\n" * 20)
    for tab in tabs[15:]:
        tab.sendall(b"POST /api/order HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{")
    run.do("get 1 wood")
    for tab in tabs:
        tab.close()


@pytest.mark.skipif(not UNIX, reason="Windows has no Unix sockets")
def test_a_plan_queued_over_the_socket_is_sent_one_step_a_tick(run):
    path = run.home / "api.sock"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    run.do("get 3 wood")
    planner = Client(socket=path)
    cursor = planner.get("events")["cursor"]
    receipt = planner.post("order", commands=["craft plank", "craft plank", "craft plank", "face west"])
    assert planner.follow(receipt["order"], 60)["status"] == "done"
    ticks = [event["tick"] for event in planner.get("events", since=cursor)["events"] if event["kind"] == "gain"]
    assert len(set(ticks)) == 3
    assert planner.get("state")["view"]["you"]["facing"] == "west"


def test_the_order_command_waits_and_reports(run):
    had = wood(run)
    done = questling("order", "get", "1", "wood", "--wait", "--port", run.port)
    assert (done.returncode, wood(run)) == (0, had + 1)
    assert done.stdout.startswith("Queued")
    refused = questling("order", "eat the bread", "--port", run.port)
    assert refused.returncode == 1
    assert refused.stderr.count("\n") == 1 and "bread" in refused.stderr


def test_a_client_says_when_nothing_is_running():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(Problem, match=r"No Questling answers.*--port"):
            Client(port=unused.getsockname()[1]).get("state")


@pytest.mark.skipif(not UNIX, reason="Windows has no Unix sockets")
def test_a_client_of_a_missing_socket_names_that_flag(tmp_path):
    with pytest.raises(Problem, match=r"No Questling answers.*--socket"):
        Client(socket=tmp_path / "api.sock").get("state")


def test_an_mcp_client_drives_the_hero(run):
    mcp = module("mcp")
    words = [*QUESTLING[1:], "mcp", "--port", str(run.port)]

    async def drive():
        async with mcp.Client(mcp.StdioServerParameters(command=QUESTLING[0], args=words, env=environment())) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result
                return result.structured_content

            assert len((await client.list_tools()).tools) == 9
            had = (await call("state"))["inventory"].get("wood", 0)
            assert (await call("order", text="get 2 wood", wait=60))["status"] == "done"
            assert (await call("state"))["inventory"]["wood"] == had + 2
            assert (await call("send_commands", commands=["craft plank"], wait=60))["status"] == "done"
            assert any("plank" in event["text"] for event in (await call("events"))["events"][-2:])
            assert "plank" in (await call("order", text="report", wait=60))["answer"]
            assert (await call("reports"))["reports"] == (await call("state"))["reports"] != []
            assert (await call("journal"))["shops"] == {}
            await call("choose", option=(await call("state"))["menu"][0]["id"])
            await call("control", action="stop")
            await call("say", text="Driven from afar.")
            refusal = await client.call_tool("order", {"text": "eat the bread"})
            assert refusal.is_error and "bread" in refusal.content[0].text

    asyncio.run(drive())
    until(lambda: any(event["text"] == "Driven from afar." for event in run.hero().get("events")["events"]))


def test_an_mcp_wait_tells_of_progress_and_ends_when_cancelled_or_hung_up_on(run):
    module("mcp")
    command = [*QUESTLING, "mcp", "--port", str(run.port)]
    run.hero().post("pause")  # so that no order ends
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment())

    def send(method, params, **number):
        print(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **number}), file=server.stdin)
        server.stdin.flush()

    def wait_for_wood(token):
        arguments = {"text": "get 5 wood", "wait": 300}
        send("tools/call", {"name": "order", "arguments": arguments, "_meta": {"progressToken": token}}, id=token)

    def progress():
        message = json.loads(server.stdout.readline())
        assert message.get("method") == "notifications/progress", message
        return message["params"]

    try:
        about = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
        send("initialize", about, id=0)
        server.stdout.readline()
        send("notifications/initialized", {})
        wait_for_wood("first")
        earlier, later = progress(), progress()
        assert earlier["progress"] < later["progress"] < later["total"] == 300 and "Order" in later["message"]
        send("notifications/cancelled", {"requestId": "first"})
        wait_for_wood("second")
        while progress()["progressToken"] == "first":
            pass
        assert [progress()["progressToken"] for _ in range(2)] == ["second"] * 2
        server.stdin.close()
        assert server.wait(60) == 0
    finally:
        server.kill()
        server.stdout.close()
        run.hero().post("stop")
        run.hero().post("resume")
