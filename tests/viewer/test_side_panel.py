"""The plan, the notes, the routines and the menu, over states that the tests write."""

from tests.live.rig import until
from tests.viewer.browsing import expect, press, turn_to
from tests.viewer.runs import MARKUP
from tests.viewer.staged import staged


def step(text, status, detail="", progress=""):
    return {"text": text, "author": "model", "status": status, "detail": detail, "progress": progress}


def test_the_plan_is_a_checklist_with_progress_and_failures(page):
    steps = [step("buy a lamp", "failed", MARKUP), step("kill 5 goblins", "running", progress="3 of 5")]
    with staged(checklist=[*steps, step("go home", "waiting")]) as stage:
        page.goto(stage.url)
        expect(page.locator(".step")).to_have_text([f"✕Buy a lamp{MARKUP}", "▸Kill 5 goblins3 of 5", "○Go home"])
        expect(page.locator(".step .gauge i")).to_have_attribute("style", "width: 60%;")
        page.goto("about:blank")


def test_a_note_that_the_model_adds_during_an_edit_is_kept(page):
    with staged(notes=["Ore lies east.", "Falk cheats."]) as stage:
        page.goto(stage.url)
        turn_to(page, "Memory")
        press(page, "Edit the notes")
        page.get_by_label("The notes").fill(" Ore lies west. \n\nFalk cheats.")
        stage.picture = {**stage.picture, "name": "Ada the Wise", "notes": [*stage.picture["notes"], "Camp is safe."]}
        expect(page.locator("#card")).to_contain_text("Wise")
        press(page, "Save the notes")
        assert until(lambda: stage.posted) == [{"notes": ["Ore lies west.", "Falk cheats.", "Camp is safe."]}]
        expect(page.get_by_label("The notes")).to_have_count(0)
        page.goto("about:blank")


def test_a_click_orders_the_option_that_it_began_on(page):
    options = [{"id": name, "label": name, "why": ""} for name in ("rest", "fight")]
    with staged(menu=options) as stage:
        page.goto(stage.url)
        turn_to(page, "Menu")
        page.get_by_role("button", name="Rest").hover()
        page.mouse.down()
        stage.picture = {**stage.picture, "name": "Ada the Quick", "menu": options[::-1]}
        expect(page.locator("#card")).to_contain_text("Quick")
        page.mouse.up()
        assert until(lambda: stage.posted) == [{"option": "rest"}]
        page.goto("about:blank")
