"""The prompt editor in Chromium, with a small model that gets the compact prompts."""

import re

import pytest

from tests.viewer.browsing import expect, press
from tests.viewer.runs import quiet_realm, running


@pytest.fixture(scope="module")
def run(tmp_path_factory, standin):
    home = tmp_path_factory.mktemp("editor")
    (home / "prompts").mkdir()
    flags = ["--model", "ollama:small", "--interval", 5, "--prompts", home / "prompts", *quiet_realm(home)]
    with running(home, "play", *flags, **standin.env) as run:
        yield run


def edit(page, run, name):
    page.goto(run.url)
    press(page, "Prompts")
    page.locator("#files").get_by_text(name, exact=True).click()


def test_it_says_which_files_the_model_gets(page, run):
    edit(page, run, "turn.txt")
    expect(page.locator("#file-notice")).to_contain_text("ollama:small gets compact/turn.txt")
    page.fill("#source", "Hello.")
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("Saved. No model of this run is sent this file.")
    press(page, "compact/turn.txt")
    expect(page.locator("#file-notice")).to_be_hidden()
    for name, words in {"steps": "### User", "choose": "Wish: ", "answer": "Somebody says"}.items():
        press(page, f"compact/{name}.txt")
        expect(page.locator("#preview pre").first).to_contain_text(words)
        notice = "" if name == "answer" else re.compile("plans with compact/master.txt and compact/turn.txt")
        expect(page.locator("#file-notice")).to_have_text(notice)
    press(page, "Try it on the last decision")
    expect(page.locator("#saved")).to_contain_text("no chat decision")
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("Saved. ollama:small gets it")


def test_a_double_click_saves_without_a_conflict(page, run):
    edit(page, run, "persona.txt")
    page.fill("#source", "You hum.")
    answers = []
    page.on("response", lambda response: "prompts/save" in response.url and answers.append(response.status))
    page.dblclick("#save")
    while len(answers) < 2:
        page.wait_for_timeout(20)
    assert answers == [200, 200]
    expect(page.locator("#saved")).to_contain_text("Saved")


def test_typed_text_survives_both_reloads(page, run):
    page.meant, path = "409", run.home / "prompts/goal.txt"
    page.on("dialog", lambda question: question.accept())
    edit(page, run, "goal.txt")
    page.fill("#source", "Mine.")
    path.write_text("Theirs.")
    page.reload()
    press(page, "Prompts")
    expect(page.locator("#source")).to_have_value("Mine.")
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("changed on disk")
    press(page, "Reload from disk")
    expect(page.locator("#source")).to_have_value("Theirs.")
    press(page, "Bring my text back")
    page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_contain_text(re.compile("^Saved"))
    assert path.read_text() == "Mine."


@pytest.mark.parametrize("width", [1100, 390])
def test_the_line_that_an_error_names_is_numbered_and_marked(page, run, width):
    page.set_viewport_size({"width": width, "height": 700})
    edit(page, run, "compact/turn.txt")
    page.fill("#source", f"{'A long line that wraps. ' * 30}\n\n" * 4 + "{{ nmae }}")
    expect(page.locator("#preview")).to_contain_text("line 9")
    expect(page.locator("#lines > :nth-child(9).wrong")).to_have_text("{{ nmae }}")
    assert page.evaluate("source.scrollHeight") == page.evaluate("lines.scrollHeight")


def test_a_file_that_is_not_utf8_cannot_be_saved_over(page, run):
    (run.home / "prompts/chat.txt").write_text("Hello.", encoding="utf-16")
    edit(page, run, "chat.txt")
    expect(page.locator("#file-notice")).to_contain_text("not UTF-8")
    expect(page.locator("#save")).to_be_disabled()
    expect(page.locator("#source")).not_to_be_editable()


def test_routines_are_listed_and_their_errors_marked_once_saved(page, run):
    edit(page, run, "routines.txt")
    page.fill("#source", "timber:\n  get 2 wood\n  frobnicate the moon\n")
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("The hero reads it")
    expect(page.locator("#preview pre")).to_have_text(["timber"])
    expect(page.locator("#lines .wrong")).to_contain_text("frobnicate")
    expect(page.locator("#file-notice")).to_be_hidden()
