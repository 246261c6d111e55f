"""A script written against the released API, and a prompt that uses every released variable, keep working."""

import os
import shutil

from tests.live.rig import until
from tests.released.rig import GEMINI, RELEASED, missing_fields, released_json, restore_home, running
from tests.standin import StandIn

VARIABLES = """goal_text persona game_text name game tick cause situation vitals inventory sees knows recipes milestones
aim aim_is_suggested needs aims goal plans doing rules orders menu withheld events speech summary regard speaker words
aims[0].id aims[0].label menu[0].id menu[0].label menu[0].why menu[0].params withheld[0].id withheld[0].reason"""
DECISION = """purpose cause tick at model compact facts system prompt schema tools chained reply answer fault latency
input_tokens output_tokens number"""


def test_every_state_field_route_and_prompt_variable_is_there(tmp_path):
    prompts = shutil.copytree(RELEASED / "prompts", tmp_path / "prompts")
    words = "play", "--name", "Ada", "--home", restore_home(tmp_path), "--prompts", prompts, "--tick", 0.1
    with StandIn() as standin, running(*words, "--model", GEMINI, "--interval", 0, env=os.environ | standin.env) as api:
        state = api.state_when(lambda state: state["status"] == "playing")
        assert state["orders"]
        api.post("stop")
        until(lambda: api.get("decisions?since=0")["decisions"])
        released = released_json("state.json")
        released["inventory"] = released["tally"]["milestones"] = {}  # their keys are data
        assert missing_fields(released, api.state_when(lambda state: state["mind"]["usage"].get("calls"))) == []

        assert set(DECISION.split()) <= api.get("decisions/1").keys()
        assert {"system", "prompt", "answer"} <= api.post("decisions/1/again", drafts={}).keys()
        events = api.get("events?since=0")
        assert {"events", "cursor", "run"} <= events.keys()
        assert {"number", "kind", "text", "who", "data", "tick", "at"} <= events["events"][0].keys()

        draft = "".join(f"{{{{ {name} }}}}\n" for name in VARIABLES.split())
        draft += "{% for event in events %}{{ event.text }} {{ event.who }} {{ event.ago }}{% endfor %}"
        preview = api.post("prompts/preview", name="turn.txt", drafts={"turn.txt": draft})
        assert not preview.get("problem")
        assert {"system", "prompt", "tokens", "notes"} <= preview.keys()
        [goal] = [file for file in api.get("prompts")["files"] if file["name"] == "goal.txt"]
        api.post("prompts/save", name="goal.txt", text="Dig clay.", version=goal["version"])
        assert (prompts / "goal.txt").read_text().strip() == "Dig clay."

        for control, status in (("pause", "paused"), ("manual", "manual"), ("resume", "playing")):
            api.post(control)
            api.state_when(lambda state, status=status: state["status"] == status)
        orders = {
            "text": "get 1 wood",
            "option": "rest",
            "intents": [{"verb": "get", "noun": "wood", "args": {"count": 1}}],
            "commands": ["wait"],
        }
        for form, order in orders.items():
            receipt = api.post("order", **{form: order}, replace=True)
            assert receipt["status"] == "queued"
            assert {"text", "order", "choices"} <= receipt.keys()
        api.post("say", text="Good day.")
        assert api.post("host", paused=True, tick=0.5) == {"paused": True, "tick": 0.5}
        api.post("quit")
