"""In Chromium: the page says what is so, loses and doubles nothing, and works under a finger."""

import re
import time

import pytest

from tests.live.rig import until
from tests.mind.rig import plan
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at
from tests.standin import StandIn, best_ranked
from tests.viewer.browsing import expect, press, turn_to
from tests.viewer.runs import quiet_realm, running
from tests.viewer.staged import staged, town

IS_DRAWN = """() => {
  const { width, height, clientWidth, clientHeight } = document.querySelector("canvas.surface");
  return width === clientWidth && height === clientHeight;
}"""
# Buttons and fields that the pad lies over, or that lie over it.
UNDER_THE_PAD = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)].map((it) => [it, it.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes("#world button:not(#pad *), #pack li, .minimap")
    .filter(([, box]) => boxes("#pad button").some(([, key]) => meet(box, key)))
    .map(([it]) => it.outerHTML);
}"""


@pytest.fixture(scope="module")
def grid():
    """The view of a hero with a tree three steps to the east."""
    stage = Stage()
    stage.fill(at(3, 0), at(3, 0), "tree")
    rig = Rig(stage.realm)
    rig.run(2)
    return rig.look().view


def rooms(first_line=1):
    known = town(12)
    known["11"]["floor"] = 1
    log = {str(number): {"kind": "listing", "text": f"Line {number}"} for number in range(first_line, first_line + 80)}
    return {"kind": "rooms", "here": "0", "rooms": known, "log": log, "path": []}


def change(stage, **fields):
    stage.picture = {**stage.picture, **fields}


def test_the_why_a_switched_off_when_a_failure_and_hunger_are_in_view(page):
    when = {"text": "when hurt, flee", "reading": "flee", "source": "typed", "enforced": True, "off": "by a stop"}
    failure = {"id": 1, "text": "eat a gem", "detail": "it is no food"}
    futile = {"id": "dig", "label": "dig", "reason": '"dig" has changed nothing here 8 times', "until": "it changes"}
    shown = {"rules": [when["text"]], "readings": [when], "failures": [failure], "withheld": [futile]}
    with staged(doing="flee", why="a reflex", thoughts="", **shown) as stage:
        stage.heroes = [{"name": "Ada"}, {"name": "Bo", "warning": "starving, and cannot eat"}]
        stage.feed.add({"kind": "futile", "text": f"Gave up for now: {futile['reason']}", "at": 0, "data": {}})
        page.goto(stage.url)
        expect(page.locator("#panel .why")).to_have_text("Why a reflex")
        expect(page.locator("#panel .off")).to_have_text("offBy a stop")
        expect(page.locator("#party button").last).to_have_text("Bostarving")
        expect(page).to_have_title(re.compile("^Bo is starving"))
        expect(page.locator("#feed .is-futile")).to_contain_text("8 times")
        turn_to(page, "Menu")
        expect(page.locator(".withheld")).to_contain_text("8 times · until it changes")
        page.reload()
        expect(page.locator("#alerts")).to_contain_text("“eat a gem” failed: it is no food")
        press(page, "Dismiss the failure")
        change(stage, warning="starving")
        page.reload()
        expect(page.locator("#alerts")).to_have_text("Ada is starving.")
        page.goto("about:blank")


def test_nothing_typed_is_lost_or_doubled_and_quick_taps_chop(page, grid):
    menu = [{"id": "rest", "label": "rest", "why": ""}]
    with staged(view=grid, status="manual", notes=["Ore lies east."], menu=menu) as stage:
        page.goto(stage.url)
        turn_to(page, "Memory")
        press(page, "Edit the notes")
        page.get_by_label("The notes").fill("Half a thought")
        turn_to(page, "Barter")
        page.get_by_label("What to ask").fill("gem")
        turn_to(page, "Menu")
        page.get_by_role("button", name="Rest").dblclick(delay=60)
        page.fill("#words", "chop 2 wood")
        page.evaluate("order.requestSubmit(), order.requestSubmit()")
        expect(page.locator("#words")).to_have_value("")
        turn_to(page, "Memory")
        expect(page.get_by_label("The notes")).to_have_value("Half a thought")
        turn_to(page, "Barter")
        expect(page.get_by_label("What to ask")).to_have_value("gem")
        page.get_by_role("button", name="east").click(click_count=4)
        until(lambda: page.title() and len(stage.posted) >= 6)
        keys = [{"commands": [line], "first": True} for line in ("east", "east", "gather east", "gather east")]
        assert stage.posted == [{"option": "rest"}, {"text": "chop 2 wood"}, *keys]
        page.goto("about:blank")


def test_a_transcript_holds_still_while_it_is_scrolled_back(page):
    with staged(view=rooms()) as stage:
        page.goto(stage.url)
        expect(page.get_by_text("Line 80", exact=True)).to_be_in_viewport()
        line = page.get_by_text("Line 5", exact=True)
        line.scroll_into_view_if_needed()
        before = line.bounding_box()
        change(stage, view=rooms(60), inventory={"sword": 1})  # the pack takes room from it too
        expect(page.get_by_text("Line 139")).to_be_attached()
        assert line.bounding_box() == before
        page.get_by_text("Line 139").scroll_into_view_if_needed()
        change(stage, view=rooms(120))
        expect(page.get_by_text("Line 199")).to_be_in_viewport()
        page.goto("about:blank")


def test_on_a_phone_the_why_is_on_the_first_screen_and_nothing_is_in_the_way(page, grid):
    x, y = grid["you"]["at"]
    around = [(-20, 12), (-20, 20), (-8, 20), (20, -9)]
    with staged(view=grid, status="manual", doing="chop wood", why="it is cold", inventory={"wood": 1}) as stage:
        stage.heroes = [{"name": f"Bo{dy}", "at": [x + dx, y + dy]} for dx, dy in around]
        page.goto(stage.url)
        for view, last_drawn in ((grid, ".pin"), (rooms(), ".floors button")):
            change(stage, view=view)
            expect(page.locator(last_drawn).first).to_be_visible()
            for width, height in ((1100, 660), (667, 375), (844, 390), (360, 640)):
                page.set_viewport_size({"width": width, "height": height})
                for words in ("chop wood", "it is cold"):
                    expect(page.locator("p:visible", has_text=words).first).to_be_in_viewport(ratio=1)
                until(lambda: page.evaluate(IS_DRAWN))
                assert page.evaluate(UNDER_THE_PAD) == [], (width, height)
        touch = page.context.new_cdp_session(page)
        touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
        top = page.locator("canvas.surface").bounding_box()["y"]
        for kind, down in (("touchStart", 150), *(("touchMove", down) for down in range(140, 0, -20))):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": top + down}]})
        until(lambda: page.evaluate("scrollY") > 50)
        expect(page.get_by_role("button", name="Follow the hero")).to_have_attribute("aria-pressed", "true")
        page.goto("about:blank")


def test_each_fault_of_a_model_has_its_own_words(page):
    def model(name, fault, **more):
        return {"model": name, "fault": fault, "last_error": f"{name} failed.", "reason": f"{name} failed.", **more}

    models = [
        model("a", "bad key", status="unavailable"),
        model("b", "timed out", reason=""),
        model("c", "day limit", status="out of quota", resting_until=time.time() + 3600),
        {"model": "d"},
    ]
    with staged() as stage:
        change(stage, mind={**stage.picture["mind"], "status": "ready", "model": "d", "usage": {"models": models}})
        page.goto(stage.url)
        chips = ["a: key refused", "b: not answering at its last call", "c: out of quota · next try at", "d: ready"]
        expect(page.locator("#status .chip")).to_contain_text(chips)
        page.goto("about:blank")


def test_a_routine_is_kept_and_it_and_the_feed_outlast_a_restart(page, tmp_path):
    page.meant = "ERR_CONNECTION|ERR_EMPTY"
    (folder := tmp_path / "mine").mkdir()
    (folder / "goal.txt").write_text("Lay in some firewood.")
    flags = ["play", "--model", "openai:any", "--max-calls", 1, "--prompts", folder]
    with StandIn(lambda asked: best_ranked(asked) | plan("chop 1 wood", aim="done")) as standin:
        with running(tmp_path, *flags, *quiet_realm(tmp_path), **standin.env) as run:
            page.goto(run.url)
            expect(page.locator(".offer pre")).to_contain_text("chop 1 wood")
            press(page, "Prompts")
            press(page, "Save")
            expect(page.locator("#saved")).to_contain_text("openai:any will not be asked again: Another call could")
            press(page, "Close")
            press(page, "Keep as a routine")
            expect(page.locator("#panel")).to_contain_text("The routine “goal lay firewood” meets this goal")
            expect(page.get_by_role("button", name="Keep as a routine")).to_be_hidden()
            assert (folder / "routines.txt").read_text().endswith("goal lay firewood:\n    chop 1 wood\n")
        with running(tmp_path, *flags, port=run.port, **standin.env) as run:
            lines = ["Got 1 wood", "The goal is met", "was started again"]
            expect(page.locator("#feed li")).to_contain_text(lines)
            assert "goal" not in [event["kind"] for event in run.hero().get("events")["events"]]  # it is no news
            page.goto("about:blank")
