"""The plan, the notes, the routines, the menu and offers."""

from tests.live.rig import until
from tests.standin import StandIn, best_ranked
from tests.viewer.browsing import drawn, expect, press, together, turn_to
from tests.viewer.runs import MARKUP, quiet_realm, running
from tests.viewer.staged import staged


def step(text, status, detail="", progress=""):
    return {"text": text, "author": "model", "status": status, "detail": detail, "progress": progress}


def test_a_models_plan_place_and_notes_and_the_users_routines(page, tmp_path):
    page.meant = "status of 422"
    replies = [{"then": ["name this place camp", "drop 2 bread", "rest"], "notes": ["The camp is dry."]}]

    def choose(asked):
        return best_ranked(asked) | {"action": "own_plan", "aim": "stay"} | (replies.pop() if replies else {})

    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/routines.txt").write_text("firewood:\n  chop 2 wood\nbroken:\n  frobnicate\n")
    flags = ["--model", "openai:any", "--max-calls", 1, "--prompts", tmp_path / "mine", *quiet_realm(tmp_path)]
    with StandIn(choose) as standin, running(tmp_path, "play", *flags, **standin.env) as run:
        page.goto(run.url)
        expect(page.locator(".step.done")).to_contain_text("Name this place camp")
        expect(page.locator(".step.failed .detail")).to_contain_text("bread")
        expect(page.locator("#panel .notice.bad")).to_contain_text("routines.txt, line 4")
        run.hero().post("manual")
        run.do("go to the camp")
        page.reload()  # the camera starts on the hero
        drawn(page)
        page.locator("canvas.surface").hover()
        expect(page.locator(".tip")).to_contain_text("Named “camp”")
        press(page, "firewood")
        expect(page.locator("#receipt")).to_have_text("Done: firewood")

        turn_to(page, "Memory")
        press(page, "Edit the notes")
        expect(page.get_by_label("The notes")).to_have_value("The camp is dry.")
        page.get_by_label("The notes").fill("x" * 201)
        press(page, "Save the notes")
        expect(page.locator("#receipt .bad")).to_contain_text("200 characters")
        page.get_by_label("The notes").fill("The camp floods.")
        press(page, "Save the notes")
        expect(page.locator("#panel li", has_text="The camp floods.")).to_be_visible()
        assert run.state()["notes"] == ["The camp floods."]
        page.goto("about:blank")


def test_each_rule_is_shown_with_how_it_was_read(page, tmp_path):
    replies = [{"then": ["avoid goblins", "when you are hurt, flee"]}]

    def choose(asked):
        return best_ranked(asked) | {"action": "own_plan", "aim": "stay"} | (replies.pop() if replies else {})

    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/goal.txt").write_text(f"Never sell swords. Never tickle {MARKUP}")
    flags = ["--model", "openai:any", "--max-calls", 1, "--prompts", tmp_path / "mine", *quiet_realm(tmp_path)]
    with StandIn(choose) as standin, running(tmp_path, "play", *flags, **standin.env) as run:
        page.goto(run.url)
        expect(page.locator(".step .reading")).to_have_text("Read as: whenever health is at most 50%: flee")
        page.locator("#words").fill("always keep some wood")
        page.keyboard.press("Enter")
        expect(page.locator("#receipt")).to_contain_text("Read as: keep at least 3 wood.")
        expect(page.locator(".action .reading")).to_contain_text(
            ["From goal.txt, read as: never trade", "Read as: keep away from goblin", "Read as: keep at least 3 wood"]
        )
        expect(page.locator("#panel > section", has_text="but not enforced")).to_contain_text("tickle")
        page.goto("about:blank")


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
        stage.picture = {
            **stage.picture,
            "vitals": {"wisdom": [1, 1]},
            "notes": [*stage.picture["notes"], "Camp is safe."],
        }
        expect(page.locator("#card")).to_contain_text("Wisdom")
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
        stage.picture = {**stage.picture, "vitals": {"speed": [1, 1]}, "menu": options[::-1]}
        expect(page.locator("#card")).to_contain_text("Speed")
        page.mouse.up()
        assert until(lambda: stage.posted) == [{"option": "rest"}]
        page.goto("about:blank")


def test_a_bot_at_work_answers_every_offer(page, tmp_path):
    with running(tmp_path, "party", "Bo", "--me", "Ada", "--model", "autopilot", *quiet_realm(tmp_path)) as run:
        until(lambda: run.state("Bo")["status"] == run.state()["status"] == "playing")
        run.hero("Bo").post("manual")
        run.do("get 4 wood")
        page.goto(run.url)
        turn_to(page, "Barter")
        for give, want in ((1, "gem"), (1, "bronze pickaxe"), (3, "clay"), (1, "stone")):
            page.get_by_label("Whom").fill("Bo")
            page.get_by_label("How many to give").fill(str(give))
            page.get_by_label("What to give").fill("wood")
            page.get_by_label("What to ask").fill(want)
            together(run, "Bo")
            run.hero().post("host", paused=True)  # so that Bo is still near when the offer is made
            run.hero("Bo").post("resume")
            press(page, "Make the offer")
            expect(page.locator("#receipt")).to_contain_text("It waits while the world is paused")
            run.hero().post("host", paused=False)
            expect(page.locator("#panel li", has_text=f"{want}, to Bo")).to_contain_text("declined")
            expect(page.locator("#panel q")).to_be_visible()  # with a word why
            run.hero("Bo").post("manual")
        page.goto("about:blank")
