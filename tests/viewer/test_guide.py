"""The field guide: on the page, as a download, and through `questling guide`."""

from agent.core.rulebook import load_rulebook
from tests.live.rig import until
from tests.viewer.browsing import expect, press, turn_to
from tests.viewer.runs import questling, quiet_realm, running


def test_what_a_hero_with_no_first_guess_learns_is_shown_and_exported(page, tmp_path):
    with running(tmp_path, "play", "--guess", "none", "--model", "autopilot", *quiet_realm(tmp_path)) as run:
        until(lambda: "plank" in run.state()["inventory"] or "workbench" in run.state()["tally"].get("milestones", ()))
        page.goto(run.url)
        turn_to(page, "Guide")
        expect(page.locator("li.belief", has_text="Tree: gives wood").locator(".tag")).to_have_text("seen")
        expect(page.locator("#panel")).to_contain_text("Trying to find out")
        with page.expect_download() as download:
            press(page, "Export as a rulebook")
        assert load_rulebook(download.value.path()).terrain["tree"].gives == "wood"

        assert questling("guide", tmp_path / "guide.toml", "--port", run.port).returncode == 0
        assert load_rulebook(tmp_path / "guide.toml").recipes["plank"].needs == {"wood": 1}
        assert "Name a new file" in questling("guide", tmp_path / "guide.toml", "--port", run.port).stderr
        page.goto("about:blank")
