"""The relay, served as a person or an agent serves it: from a shell."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent.core.errors import Problem
from agent.lab.relay.folder import Relay, launcher_of
from agent.lab.relay.server import serving
from agent.models.base import Call, Fault, Request, Tool
from agent.models.catalog import open_model
from tests.live.rig import QUESTLING, until
from tests.models.calls import LITE, SCHEMA
from tests.standin import StandIn, fill

STEPS = {"type": "array", "items": {"type": "string"}, "maxItems": 2}
PLAN = {**SCHEMA, "properties": {"action": SCHEMA["properties"]["action"], "then": STEPS}}


def serve(folder, *words, answer=""):
    command = [until(lambda: launcher_of(folder).exists() and launcher_of(folder)), *map(str, words)]
    return subprocess.run(command, input=answer, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


@pytest.mark.parametrize("spec", [LITE, "openai:relay"])
def test_an_answer_that_does_not_fit_is_rejected_and_the_call_stays_open(tmp_path, spec):
    with StandIn(Relay(tmp_path)) as standin, ThreadPoolExecutor() as pool:
        reply = pool.submit(open_model(spec, standin.env).ask, Request("Be a hero.", "What now?", PLAN))
        assert re.search(r'REQUEST 1\n.*Be a hero.*What now.*"maxItems": 2', serve(tmp_path), re.DOTALL)
        assert "not JSON" in serve(tmp_path, 1, answer="rest")
        said = serve(tmp_path, 1, answer='{"action": "fly", "then": ["a", 2, "c"], "why": ""}')
        assert re.search(r'REJECTED.*"fly".*has 3 items.*item 2 of.*may not have .why', said, re.DOTALL)
        assert "not open" in serve(tmp_path, 2, answer="{}")
        assert not reply.done()
        (tmp_path / "0001.answer.json").write_text('{"action": "rest", "then": []}', "utf-16")  # as PowerShell does
        assert reply.result().answer == {"action": "rest", "then": []}


def test_tools_are_answered_with_calls(tmp_path):
    with serving(Relay(tmp_path)) as env, ThreadPoolExecutor() as pool:
        request = Request("", "Rest, 世界.", tools=(Tool("act", "Do it.", SCHEMA),), image="UE5H")
        with pytest.raises(Fault, match="refused the key"):
            open_model("openai:relay", env | {"OPENAI_API_KEY": "another"}).ask(request)
        reply = pool.submit(open_model("openai:relay", env).ask, request)
        assert re.search("世界.*Do it", serve(tmp_path), re.DOTALL)
        assert (tmp_path / "0001.png").read_bytes() == b"PNG"
        assert "lacks 'action'" in serve(tmp_path, 1, answer='[{"name": "act", "arguments": {}}]')
        serve(tmp_path, 1, "--wait", 1, answer='[{"name": "act", "arguments": {"action": "rest"}}]')
        assert reply.result().calls == (Call("act", {"action": "rest"}),)


def test_an_episode_is_played_through_the_relay(tmp_path):
    folder, report = tmp_path / "talk", tmp_path / "report.json"
    episode = ["eval", "realm", "--seeds=1", "--ticks=30", f"--json={report}"]
    with subprocess.Popen([*QUESTLING, "relay", folder, "--", "questling", *episode]) as process:
        said, number = serve(folder), 0
        while "FINISHED" not in said:
            number += 1
            schema = json.loads((folder / f"{number:04}.request.txt").read_text().splitlines()[-1])
            said = serve(folder, number, "--brief", answer=json.dumps(fill(schema)))
            assert "FINISHED" in said or f"(as in request {number})" in said
    assert process.returncode == 0
    assert json.loads(report.read_text())["episodes"][0]["model_calls"] == number > 0


def test_the_time_for_a_call_can_be_set():
    assert open_model("ollama:slow", {"QUESTLING_MODEL_TIMEOUT": " 900 "}).deadline == 900
    with pytest.raises(Problem, match="whole number of seconds"):
        open_model("ollama:slow", {"QUESTLING_MODEL_TIMEOUT": "10m"})
