"""An order reaches a model even where function tools do not."""

import pytest

from agent.models.base import Call
from agent.servers.catalog import new_world
from tests.realm_client.rig import GEMINI, Rig
from tests.standin import StandIn, best_ranked

ORDER = "our camp could do with a little timber"


def mapper(asked):
    if asked.tools:
        return "I would chop some wood."
    if "verb" in asked.schema["properties"]:
        return dict.fromkeys(asked.schema["properties"], "none") | {"verb": "get", "noun": "wood", "count": "1"}
    return best_ranked(asked)


@pytest.mark.parametrize("spec", [GEMINI, "openai:example"], ids=["answers in prose", "refuses tools and schemas"])
def test_an_order_that_gets_no_call_of_a_tool_goes_again_as_a_choice(spec):
    with StandIn(mapper) as standin:
        standin.env["OPENAI_BASE_URL"] = f"{standin.url}/json-mode/v1"
        rig = Rig(new_world("realm", 1), standin, ladder=[spec])
        assert rig.obey(ORDER)["status"] == "done"
    assert sum(bool(asked.tools) for asked in standin.requests) == 1


@pytest.mark.parametrize("budget", [1200, 2500])
def test_an_order_is_held_to_the_budget_and_every_verb_is_still_on_offer(budget):
    def through_the_shared_tool(asked):
        return [Call("other", {"verb": "explore", "noun": "none"})] if asked.tools else best_ranked(asked)

    with StandIn(through_the_shared_tool) as standin:
        rig = Rig(new_world("realm", 1), standin, prompt_tokens=budget)
        assert rig.obey(ORDER, ticks=20)["steps"] == ["explore"]
    decision = next(it for _, it in rig.bot.board.decisions.since(0) if it.purpose == "order")
    assert len(decision.prompt + str(decision.tools)) / 4 <= budget
    *own, other, _ = decision.tools
    offered = {*(tool["name"] for tool in own), *other["parameters"]["properties"]["verb"]["enum"]}
    assert offered >= {verb.name for verb in rig.bot.game.verbs()} - {"decline"}


def test_the_compact_prompt_names_the_field_of_the_reply():
    with StandIn() as standin:
        Rig(new_world("realm", 1), standin, ladder=["ollama:qwen3:4b"]).run(30)
    assert '"action"' in standin.requests[0].system
