"""The page in Chromium, on one party: the user's hero Ada, and Marlo, for whom the stand-in decides."""

import re
import socket
from itertools import pairwise

from agent.recording.reader import Recording
from tests.live.rig import until
from tests.mud.pawns import Pawns, served
from tests.mud.rig import SECRETS
from tests.needs import module
from tests.standin import StandIn
from tests.viewer.browsing import drawn, expect, press, send, together, turn_to
from tests.viewer.runs import MARKUP, TICK, quiet_realm, running

MILESTONES = "[...document.querySelectorAll('#marks .milestone')].map((mark) => mark.getBoundingClientRect().x)"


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
    expect(page.locator("#panel li", has_text="go there").locator(".tag")).to_have_text("done")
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
    party.hero("Marlo").post("order", commands=["offer Ada 2 berries for 1 wood"])
    page.locator(".offer", has_text="Marlo offers").get_by_role("button", name="Accept").click()
    expect(page.locator("#pack").get_by_title("2 berries")).to_be_visible()

    deal = {"Whom": "Marlo", "How many to give": "2", "What to give": "berries", "What to ask": "wood"}
    for label, value in deal.items():
        page.get_by_label(label, exact=True).fill(value)
    press(page, "Make the offer")
    until(lambda: party.state("Marlo")["view"]["offers"])
    party.hero("Marlo").post("resume")  # this time the choice is the bot's own
    expect(page.locator("#feed")).to_contain_text("Gave Marlo 2 berries for 1 wood")
    party.hero("Marlo").post("manual")
    party.hero().post("host", tick=TICK)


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


def test_nothing_overflows_at_phone_width(page, party):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{party.url}/?hero=Marlo")
    for name in ("Mind", "Menu", "Memory", "Decisions", "Barter"):
        turn_to(page, name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Prompts")
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport(ratio=1)


def test_a_replay_plays_scrubs_and_opens_decisions(page, party):
    party.do("get 1 wood", "Marlo")
    path = next((party.home / "recordings").glob("*marlo*"))
    until(lambda: {"milestone", "decision"} <= {mark["kind"] for mark in Recording(path).marks})
    with running(party.home, "replay", path, "--at", 0.01) as replay:
        page.goto(replay.url)
        expect(page.locator("#marks .decision").first).to_be_attached()
        expect(page.locator("#order")).to_be_hidden()
        page.get_by_role("button", name="milestone: first wood").press("Enter")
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
        until(lambda: all(right - left > 13 for left, right in pairwise(page.evaluate(MILESTONES))))
        page.goto("about:blank")


def test_crafter_offers_neither_speech_nor_barter(page, tmp_path):
    module("crafter")
    with running(tmp_path, "play", "--game", "crafter", "--model", "none") as run:
        page.goto(run.url)
        expect(page.get_by_role("tab")).to_have_text(["Mind", "Menu", "Memory", "Decisions"])
        expect(page.locator("#voice")).to_be_hidden()
        expect(page.locator("#words")).to_be_visible()
        page.goto("about:blank")


def test_an_answer_that_ignores_its_schema_is_still_listed(page, tmp_path):
    answer = {"message": {"content": '{"calls": "the guard"}'}, "finish_reason": "stop"}
    with StandIn() as standin:
        standin.script({"body": {"choices": [answer]}})
        with running(tmp_path, "play", "--model", "openai:odd", "--max-calls", 1, **standin.env) as run:
            page.goto(run.url)
            turn_to(page, "Decisions")
            expect(page.locator(".call")).to_contain_text("not on the menu")
            expect(page.locator(".quota")).to_have_text("1 call")
            page.goto("about:blank")


def test_a_model_that_is_ruled_out_has_no_gauge(page, tmp_path):
    (tmp_path / "limits.toml").write_text('[models."openai:*"]\nrequests_per_day = 0\n')
    with StandIn() as standin, running(tmp_path, "play", "--model", "openai:barred", **standin.env) as run:
        page.goto(run.url)
        expect(page.locator("#status")).to_contain_text("barred: unavailable")
        expect(page.locator(".quota")).to_have_text("0 calls")
        page.goto("about:blank")


def test_a_muds_text_lies_beside_its_map_or_under_it(page, tmp_path):
    with served(Pawns()) as url, running(tmp_path, "play", url, "--model", "none", **SECRETS) as run:
        page.goto(run.url)
        text = page.get_by_role("log", name="The game's text")
        expect(text).to_contain_text("Cobbles and rain.")
        stage, pad = page.locator("#stage"), page.locator("#pad")
        assert text.bounding_box()["x"] > stage.bounding_box()["width"] / 2 > pad.bounding_box()["x"]
        page.set_viewport_size({"width": 360, "height": 740})
        assert text.bounding_box()["width"] > 300 and text.bounding_box()["height"] < stage.bounding_box()["height"] / 2
        assert pad.bounding_box()["y"] + pad.bounding_box()["height"] < text.bounding_box()["y"]
        page.goto("about:blank")


def test_heroes_whose_names_give_the_same_looks_differ_in_a_party(page, tmp_path):
    with running(tmp_path, "party", "Brenna", "--me", "Ada", "--model", "none") as run:
        page.goto(run.url)
        faces = page.locator("#party img")
        expect(faces).to_have_count(2)
        assert faces.first.get_attribute("src") != faces.last.get_attribute("src")
        page.goto("about:blank")


def test_the_page_recovers_when_the_bot_restarts_and_asks_for_its_token(page, tmp_path):
    page.meant = "net::ERR_|status of 401"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with running(tmp_path, "play", "--name", "First", *quiet_realm(tmp_path), port=port) as run:
        page.goto(run.url)
        expect(page.locator("#feed")).to_contain_text("New aim")
        expect(page.locator(".tree")).to_contain_text("Workbench")
    expect(page.locator("#status")).to_contain_text("Offline")
    with running(tmp_path, "play", "--name", "Second", "--model", "none", port=port, QUESTLING_TOKEN="sesame"):
        page.fill("#token", "sesame")
        press(page, "Open")
        expect(page.locator("#card")).to_contain_text("Second")
        expect(page.locator("#status")).to_contain_text("Playing")
        expect(page.locator("#feed")).not_to_contain_text("New aim")
