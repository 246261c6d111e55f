"""A login's question on the page."""

from tests.mud.diku import served
from tests.mud.logins import Doorman
from tests.mud.rig import SECRETS
from tests.viewer.browsing import expect, press
from tests.viewer.runs import running

SCREENS = [("<b>Be kind.</b>\nDo you accept our terms? (y/n)\n", "y"), ("How old are you?\n", "30")]


def test_the_user_answers_by_a_button_or_in_words(page, tmp_path):
    with (
        served(doorman := Doorman(SCREENS)) as port,
        running(tmp_path, "play", f"telnet://127.0.0.1:{port}", "--model", "none", **SECRETS) as run,
    ):
        page.goto(run.url)
        card = page.get_by_role("form", name="The server's question")
        expect(card).to_contain_text("<b>Be kind.</b>")
        expect(page.locator("#panel .why")).to_contain_text("the login waits for your answer")
        press(page, "Yes")
        expect(card).to_contain_text("It asks for your age.")
        page.get_by_label("Your answer").fill("30")
        press(page, "Answer")
        expect(page.get_by_role("log", name="The game's text")).to_contain_text("Banners hang here")
        expect(card).to_be_hidden()
        page.goto("about:blank")
    assert doorman.answers == ["y", "30"]
