"""The goal's box and the choice of a model, in the browser."""

import pytest

from agent.core.errors import Problem
from tests.live.rig import until
from tests.standin import KEY, StandIn
from tests.viewer.browsing import expect, press
from tests.viewer.runs import quiet_realm, running


def test_an_example_needs_no_model_and_a_listed_model_takes_over_and_hands_back(page, tmp_path):
    (tmp_path / "prompts").mkdir()
    flags = ["--prompts", tmp_path / "prompts", *quiet_realm(tmp_path)]
    with StandIn() as standin, running(tmp_path, "play", *flags, OLLAMA_HOST=standin.env["OLLAMA_HOST"]) as run:
        page.goto(run.url)
        example = "Build a workbench, then make 4 planks."
        press(page, example)
        page.reload()
        expect(page.locator("#goal-text")).to_have_value(example)
        press(page, "Set")
        expect(page.locator("#goal-note")).to_contain_text("With no model")
        expect(page.locator("#feed")).to_contain_text("The orders in goal.txt are done")
        (tmp_path / "prompts/goal.txt").write_text("Written on disk.")
        expect(page.locator("#goal-text")).to_have_value("Written on disk.")

        press(page, "Choose a model")
        page.fill("#model-key", "meant for Gemini")
        press(page, "Ollama")
        press(page, "qwen3:4b")
        press(page, "Test and use")
        expect(page.locator("#model-result")).to_contain_text("ollama:qwen3:4b answered")
        expect(page.locator("#status")).to_contain_text("qwen3:4b")
        assert (tmp_path / ".env").read_text() == "QUESTLING_MODEL=ollama:qwen3:4b\n"

        press(page, "Use no model")
        expect(page.locator("#model-result")).to_contain_text("played by the autopilot")
        expect(page.locator("#status")).to_contain_text("Autopilot, no model")
        expect(page.locator("#drop-model")).to_be_hidden()
        assert (tmp_path / ".env").read_text() == "QUESTLING_MODEL=autopilot\n"
        page.goto("about:blank")


def test_a_partys_bots_all_take_the_model_and_each_keeps_its_goal(tmp_path):
    words = "party", "Bo=smith", "Cy=builder", "--me", "Ada", "--interval", 0, *quiet_realm(tmp_path)
    with StandIn() as standin, running(tmp_path, *words) as run:
        run.hero().post("models", service="openai", model="big", address=standin.url, key=KEY)
        until(lambda: all(run.hero(name).get("decisions")["decisions"] for name in ("Bo", "Cy")))
        assert run.state("Ada")["mind"]["status"] == "off"
        run.hero("Bo").post("goal", text="Chop wood.")
        until(lambda: run.state("Bo")["goal_text"] == "Chop wood.")
        assert run.hero("Cy").get("goal")["text"] != "Chop wood."
        with pytest.raises(Problem, match="goal of its own"):
            run.hero("all").post("goal", text="Chop wood.")
