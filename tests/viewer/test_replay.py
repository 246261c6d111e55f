"""The marks of a replay, on a recording whose moments are known, and a recording of the first release."""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from agent.core.board import Board
from agent.core.clock import VirtualClock
from agent.core.state import Decision
from agent.recording.reader import Recording
from agent.recording.writer import Recorder
from agent.viewer.replay import replay_routes
from agent.viewer.server import Viewer
from tests.viewer.browsing import drawn, expect, press, turn_to
from tests.viewer.runs import running

MOMENTS = [(100, "milestone", "axe"), (300, "milestone", "bow"), (301, "milestone", "cart"), (302, "death", "Drowned")]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """As in a live run, each event is written down just before the picture that shows it."""
    path, board, clock = tmp_path_factory.mktemp("marks") / "run", Board("Ada"), VirtualClock()
    began, recorder = clock.now, Recorder(path, board, clock, {"game": "realm", "decided_by": "a test"}, [], [])
    recorder.take()
    for at, kind, text in MOMENTS:
        clock.now = began + at
        board.feed.add({"kind": kind, "text": text, "who": "", "data": {}, "tick": at, "at": clock.now})
        recorder.take()
        clock.now += 0.1
        board.state = replace(board.state, status="playing", goal=text)
        recorder.take()
    clock.now = began + 700
    answer = {"action": "own_plan", "then": ["chop 2 wood", "rest"]}
    board.decisions.add(
        Decision("plan", "", 700, clock.now, "", False, {}, "", "", None, (), False, "", answer, "", 0, 0, 0)
    )
    recorder.take()
    clock.now = began + 1000
    recorder.close()
    viewer = Viewer(replay_routes(Recording(path), 1), "127.0.0.1", 0, "")
    viewer.start()
    yield viewer.url
    viewer.stop()


def test_a_mark_leads_to_its_moment_and_space_then_plays_on(page, url):
    page.goto(url)
    press(page, "1:40 milestone: axe")
    expect(page.locator(".goal")).to_have_text("Axe")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")


def test_a_plan_is_listed_by_its_steps_and_a_reload_keeps_the_place(page, url):
    page.goto(url)
    press(page, "11:40 decision: chop 2 wood, then rest")
    expect(page.locator("#moment")).to_contain_text("11:40 /")
    page.reload()
    expect(page.locator("#moment")).to_contain_text("11:40 /")
    turn_to(page, "Decisions")
    expect(page.locator(".call")).to_contain_text("Chop 2 wood, then rest")


def test_close_marks_neither_cover_each_other_nor_get_lost(page, url):
    page.goto(url)
    marks = page.locator("#marks button:not(.decision)")
    expect(marks).to_have_count(3)
    for one, other in combinations([mark.bounding_box() for mark in marks.all()], 2):
        assert abs(one["x"] - other["x"]) >= one["width"] or abs(one["y"] - other["y"]) >= one["height"]
    press(page, "2 milestones, up to 5:01")
    page.locator("#bunch").get_by_role("button", name="Bow").click()
    expect(page.locator(".goal")).to_have_text("Bow")
    press(page, "The next mark")
    expect(page.locator(".goal")).to_have_text("Cart")
    press(page, "The mark before")
    expect(page.locator(".goal")).to_have_text("Bow")


def test_a_recording_of_the_first_release_shows_in_every_tab(page, tmp_path):
    path = next((Path(__file__).parents[1] / "released/home/recordings").iterdir())
    with running(tmp_path, "replay", path, "--at", Recording(path).length) as run:
        page.goto(run.url)
        drawn(page)
        for tab, heading in {"Mind": "Standing rules", "Menu": "Withheld", "Memory": "Scarcity"}.items():
            turn_to(page, tab)
            expect(page.get_by_role("heading", name=heading)).to_be_visible()
        page.goto("about:blank")
