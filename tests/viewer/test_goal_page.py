"""The goal's box and the choice of a model, in the browser."""

from tests.standin import StandIn
from tests.viewer.browsing import expect, press
from tests.viewer.runs import quiet_realm, running


def test_an_example_needs_no_model_and_a_listed_model_takes_over(page, tmp_path):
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
        page.goto("about:blank")
