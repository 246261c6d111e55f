"""The page in Chromium, on one party: the user's hero Ada, and Marlo, for whom the stand-in decides."""

import re

import pytest

from agent.recording.reader import Recording
from tests.live.rig import until
from tests.viewer.browsing import drawn, expect, press, send, together, turn_to
from tests.viewer.runs import MARKUP, TICK, running

TOO_SMALL = """[...document.querySelectorAll("button, input, select, summary")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map((each) => each.outerHTML)"""


def test_a_late_page_shows_the_world_and_the_mind(page, party):
    party.do("get 1 wood", "Marlo")
    page.goto(party.url)
    expect(page.locator("#card")).to_contain_text("Ada")
    press(page, "Marlo")
    expect(page.locator("#status")).to_contain_text(re.compile(r"gemini-3.5-flash-lite: .* of 500 today"))
    expect(page.locator("#feed")).to_contain_text("First wood")
    expect(page.locator("#pack").get_by_title(re.compile(r"\d wood"))).to_be_visible()
    expect(page.locator("#progress circle").first).to_be_attached()
    expect(page.locator("#panel")).to_contain_text("Keep Ada company")
    drawn(page)
    page.locator("canvas.surface").hover()
    expect(page.locator(".tip")).to_contain_text("In sight")
    turn_to(page, "Menu")
    expect(page.locator(".withheld").first).to_contain_text(
        re.compile(party.state("Marlo")["withheld"][0]["reason"], re.I)
    )
    page.keyboard.press("ArrowRight")
    expect(page.locator(".fold h3")).to_have_text(["Cells", "Events", "Actions", "Scarcity"])
    press(page, "Pause")
    expect(page.locator("#banner")).to_have_text("The world is paused")
    expect(page.locator("#status .chip.warn").first).to_have_text("World paused")
    press(page, "8×")  # noqa: RUF001
    press(page, "Pause")
    until(lambda: party.state()["host"] == {"paused": False, "tick": 0.45 / 8})


def test_orders_by_word_click_and_key(page, party):
    page.meant = "status of (409|422)"
    page.goto(party.url)
    send(page, "eat the bread")
    expect(page.locator("#receipt .bad")).to_contain_text("bread")
    send(page, "make a pickaxe")
    page.locator("#receipt").get_by_role("button", name="wooden").click()
    expect(page.locator("#pack").get_by_title("1 wooden pickaxe")).to_be_visible()
    expect(page.locator("#panel .tag").last).to_have_text("done")

    view = party.state()["view"]
    (x, y), (left, top) = view["you"]["at"], view["sight"]["at"]
    taken = [*view["places"], *("{},{}".format(*being["at"]) for being in view["beings"].values())]
    dx, dy, back = next(
        (dx, dy, back)
        for dx, dy, back in [(1, 0, "ArrowLeft"), (-1, 0, "d"), (0, 1, "w"), (0, -1, "ArrowDown")]
        if view["sight"]["rows"][y + dy - top][x + dx - left] == "." and f"{x + dx},{y + dy}" not in taken
    )
    page.reload()  # the camera starts on the hero, where it would otherwise still be catching up
    canvas = page.locator("canvas.surface")
    drawn(page)
    box = canvas.bounding_box()
    canvas.click(position={"x": box["width"] / 2 + 48 * dx, "y": box["height"] / 2 + 48 * dy})
    expect(page.locator("#panel li", has_text="go to that spot").locator(".tag")).to_have_text("done")
    assert party.state()["view"]["you"]["at"] == [x + dx, y + dy]
    page.keyboard.press(back)
    until(lambda: party.state()["view"]["you"]["at"] == [x, y])

    press(page, "Marlo")
    press(page, "Hand back")
    expect(page.locator("#pad")).to_be_hidden()
    press(page, "Take the controls")
    expect(page.locator("#pad")).to_be_visible()
    assert party.state("Marlo")["status"] == "manual"


def test_a_prompt_is_previewed_and_saved_but_never_over_a_newer_edit(page, party):
    page.meant = "status of 409"
    path = party.home / "marlo/persona.txt"
    page.goto(f"{party.url}/?hero=Marlo")
    press(page, "Prompts")
    press(page, "turn.txt")
    page.fill("#source", "Tick {{ tick }} for {{ name }}")
    expect(page.locator("#preview")).to_contain_text(re.compile(r"Tick \d+ for Marlo"))
    page.fill("#source", "{{ nonsense }}")
    expect(page.locator("#preview")).to_contain_text("turn.txt, line 1")
    press(page, "Reload from disk")
    expect(page.locator("#source")).not_to_have_value("{{ nonsense }}")

    press(page, "persona.txt")
    page.fill("#source", "You hum.")
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("Saved")
    assert path.read_text() == "You hum."
    path.write_text("You whistle.")
    page.fill("#source", "You sing.")
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("changed on disk")
    assert path.read_text() == "You whistle."
    press(page, "Reload from disk")
    expect(page.locator("#source")).to_have_value("You whistle.")


def test_leaving_is_questioned_while_any_hero_has_an_unsaved_edit(page, party):
    questioned = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    page.goto(f"{party.url}/?hero=Marlo")
    press(page, "Prompts")
    assert not page.evaluate(questioned)
    page.fill("#source", "Half a thought")
    press(page, "Close")
    press(page, "Ada")
    assert page.evaluate(questioned)


def test_an_answer_that_comes_after_turning_to_another_hero_does_no_harm(page, party):
    held = []
    page.route(re.compile("prompts/(preview|save)"), lambda route: held.append(route))
    page.goto(f"{party.url}/?hero=Marlo")
    press(page, "Prompts")
    page.fill("#source", "Half a thought")
    press(page, "Save")
    until(lambda: page.title() and len({route.request.url for route in held}) == 2)
    press(page, "Close")
    press(page, "Ada")
    for route in held:
        route.fulfill(json={"error": "goal.txt, line 1: too late"})
    press(page, "Marlo")
    press(page, "Prompts")
    expect(page.locator("#source")).to_have_value("Half a thought")


def test_a_decision_opens_and_is_asked_again_with_an_unsaved_edit(page, party, standin):
    page.goto(f"{party.url}/?hero=Marlo")
    turn_to(page, "Decisions")
    page.locator(".call button").last.click()
    dialog, first = page.locator("#decision"), standin.requests[0]
    expect(dialog).to_contain_text(re.compile(r"\d tokens in"))
    assert dialog.locator("pre").all_text_contents()[:2] == [first.prompt, first.system]
    expect(dialog).to_contain_text('"enum"')
    press(page, "Edit the prompts")
    page.fill("#source", "Count the stars.")
    press(page, "Try it on decision 1")
    expect(dialog.locator("tr.differs > *")).to_have_text(["thoughts", "All is well.", "Look up."])
    expect(dialog.locator("ins", has_text="Count the stars.")).to_be_visible()
    assert not (party.home / "marlo/goal.txt").exists()
    assert party.state("Marlo")["thoughts"] != "Look up."


def test_the_user_barters_with_a_bot(page, party):
    party.do("get 2 berries", "Marlo")
    party.do("get 1 wood")
    together(party)
    party.hero().post("host", tick=0.45)  # an offer lapses after 30 ticks
    page.goto(party.url)
    turn_to(page, "Barter")
    expect(page.locator("#panel")).to_contain_text("Marlo player, near enough")
    expect(page.locator(".action", has_text="Marlo player").locator(".stock")).to_contain_text("berries")
    party.hero("Marlo").post("order", commands=["offer Ada 2 berries for 1 wood"])
    page.locator(".action", has_text="Marlo offers").get_by_role("button", name="Accept").click()
    expect(page.locator("#pack").get_by_title("2 berries")).to_be_visible()

    deal = {"Whom": "Marlo", "How many to give": "2", "What to give": "berries", "What to ask": "wood"}
    for label, value in deal.items():
        page.get_by_label(label, exact=True).fill(value)
    press(page, "Make the offer")
    until(lambda: party.state("Marlo")["view"]["offers"])
    party.hero("Marlo").post("resume")  # this time the choice is the bot's own
    expect(page.locator("#feed")).to_contain_text("Gave Marlo 2 berries for 1 wood")
    expect(page.locator("#panel .tag")).to_have_text("accepted")
    party.hero("Marlo").post("manual")
    party.hero().post("host", tick=TICK)


def test_an_offer_that_gets_no_answer_is_shown_to_lapse(page, party):
    party.do("get 1 wood")
    together(party)
    page.goto(party.url)
    turn_to(page, "Barter")
    page.get_by_label("What to give").fill("wood")
    page.get_by_label("What to ask").fill("gem")
    page.get_by_label("Whom").fill("Nobody")
    press(page, "Make the offer")
    expect(page.locator("#panel .tag")).to_have_text("not made")
    page.get_by_label("Whom").fill("Marlo")  # who is under the user's control, and so says nothing
    press(page, "Make the offer")
    expect(page.locator("#panel li", has_text="lapsed")).to_contain_text("Marlo gave no answer")


def test_markup_from_a_player_or_a_model_stays_text(page, party):
    together(party)
    page.goto(party.url)
    send(page, f"Marlo, {MARKUP}", "say")
    expect(page.locator("#feed q").filter(has_text=MARKUP)).to_have_count(2)
    press(page, "Marlo")
    turn_to(page, "Memory")
    expect(page.locator("#panel")).to_contain_text(MARKUP)
    assert page.locator("#planted, img[src=x]").count() == 0
    turn_to(page, "Decisions")
    page.locator(".call button", has_text=MARKUP).first.click()
    expect(page.locator("#decision")).to_contain_text(MARKUP)
    assert page.locator("#planted, img[src=x]").count() == 0
    assert page.title() == "Marlo · Questling"


def test_an_order_that_the_parser_cannot_read_goes_to_the_model(page, party):
    had = party.state("Marlo")["inventory"].get("wood", 0)
    page.goto(f"{party.url}/?hero=Marlo")
    press(page, "Hold")
    send(page, "we could do with something to burn")
    expect(page.locator("#receipt")).to_contain_text(re.compile("The model read that as: get.*wood"))
    expect(page.locator("#receipt")).to_contain_text("It waits while the hero is on hold.")
    expect(page.locator("#status")).to_contain_text("On hold")
    press(page, "Take the controls")
    expect(page.locator("#panel li", has_text="something to burn").locator(".tag")).to_have_text("done")
    assert party.state("Marlo")["inventory"]["wood"] > had
    turn_to(page, "Decisions")
    expect(page.locator(".call .tag", has_text="order")).to_have_count(1)


def test_help_is_a_list_that_stays_until_it_is_dismissed(page, party):
    page.goto(party.url)
    send(page, "help")
    expect(page.locator("#receipt li", has_text=re.compile("^go to")).first).to_be_in_viewport()
    press(page, "Dismiss")
    expect(page.locator("#receipt")).to_be_empty()


def test_a_rule_is_lifted_with_its_button(page, party):
    page.goto(party.url)
    send(page, "never fight")
    press(page, "Lift the rule: never fight")
    expect(page.locator("#receipt")).to_contain_text("Lifted")
    until(lambda: not party.state()["rules"])


def test_a_hero_that_stays_says_so_until_it_is_resumed(page, party):
    page.goto(party.url)
    send(page, "stay here")
    expect(page.locator("#status")).to_contain_text("Staying")
    page.locator("#halt", has_text="Staying here").get_by_role("button", name="Resume").click()
    expect(page.locator("#status")).to_contain_text("Playing")
    expect(page.locator("#halt")).to_be_hidden()


def test_a_key_and_a_click_keep_the_orders_that_wait(page, party):
    page.meant = "status of 422"
    page.goto(party.url)
    drawn(page)
    party.hero().post("pause")
    number = party.hero().post("order", text="get 1 wood")["order"]
    with page.expect_response("**/api/order*"):
        page.locator("canvas.surface").click(position={"x": 300, "y": 250})
    party.hero().post("resume")
    with page.expect_response("**/api/order*"):
        page.keyboard.press("w")
    assert party.hero().follow(number, 60)["status"] == "done"


def test_a_question_and_a_half_filled_form_stay_with_their_hero(page, party):
    page.meant = "status of 409"
    page.goto(party.url)
    send(page, "make a sword")
    expect(page.locator("#receipt").get_by_role("button", name="stone")).to_be_visible()
    page.fill("#words", "get 3 cl")
    turn_to(page, "Barter")
    page.get_by_label("What to ask").fill("gem")
    press(page, "Marlo")
    expect(page.locator("#card")).to_contain_text("Marlo")
    expect(page.locator("#receipt")).to_be_empty()
    expect(page.locator("#words")).to_have_value("")
    expect(page.get_by_label("What to ask")).to_have_value("")
    press(page, "Ada")
    expect(page.locator("#words")).to_have_value("get 3 cl")


def test_one_of_the_party_who_is_off_the_screen_can_be_found(page, party):
    page.goto(party.url)
    drawn(page)
    for _ in range(3):
        press(page, "Zoom in")
    page.mouse.move(600, 250)
    page.mouse.down()
    page.mouse.move(-1500, 250)
    page.mouse.up()
    pin = page.get_by_role("button", name=re.compile(r"Find Marlo, \d+ steps away"))
    pin.click()
    expect(page.locator(".pin i")).to_have_count(0)  # no arrow points off the screen any more


@pytest.mark.parametrize("size", [(360, 740), (844, 390)], ids=["upright", "sideways"])
def test_on_a_phone_all_fits_and_can_be_touched(page, party, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.goto(f"{party.url}/?hero=Marlo")
    drawn(page)
    stage, card = page.locator("#stage").bounding_box(), page.locator("#card").bounding_box()
    assert stage["height"] >= 340
    assert card["width"] * card["height"] < stage["width"] * stage["height"] / 10
    for name in ("Mind", "Menu", "Memory", "Decisions", "Barter"):
        turn_to(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        assert page.evaluate(TOO_SMALL) == []
    turn_to(page, "Decisions")
    page.locator(".call button").last.click()
    page.locator("#decision pre").first.hover()
    press(page, "Ask again")
    expect(page.locator(".answers tr").first).to_be_in_viewport(ratio=0.9)
    press(page, "Close")
    press(page, "Prompts")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_in_viewport(ratio=1)


def test_a_replay_plays_scrubs_and_opens_decisions(page, party):
    party.do("get 1 wood", "Marlo")
    path = next((party.home / "recordings").glob("*marlo*"))
    until(lambda: "first wood" in [mark["text"] for mark in Recording(path).marks])
    with running(party.home, "replay", path, "--at", 0.01) as replay:
        page.goto(replay.url)
        expect(page.locator("#marks .decision").first).to_be_attached()
        expect(page.locator("#order")).to_be_hidden()
        page.locator("#marks .milestone").last.click()
        expect(page.locator("#feed")).to_contain_text("First wood")
        expect(page.locator("#status")).not_to_contain_text(re.compile("Playing|s more"))
        page.locator("#scrub").press("Home")
        expect(page.locator("#feed")).not_to_contain_text("First wood")
        page.select_option("#speed", "64")
        press(page, "Play")
        expect(page.locator("#moment")).to_have_text(re.compile(r"^(\S+) / \1$"))
        expect(page.locator("#feed")).to_contain_text("First wood")
        drawn(page)
        turn_to(page, "Decisions")
        page.locator(".call button").last.click()
        expect(page.locator("#decision")).to_contain_text("All is well.")
        expect(page.get_by_role("button", name="Ask again")).to_have_count(0)
        page.set_viewport_size({"width": 360, "height": 740})
        assert page.locator("#scrub").bounding_box()["width"] > 300
        page.goto("about:blank")


def test_heroes_whose_names_give_the_same_looks_differ_in_a_party(page, tmp_path):
    with running(tmp_path, "party", "Brenna", "--me", "Ada", "--model", "none") as run:
        page.goto(run.url)
        faces = page.locator("#party img")
        expect(faces).to_have_count(2)
        assert faces.first.get_attribute("src") != faces.last.get_attribute("src")
        page.goto("about:blank")
