"""`party` as a process, with its API and its page."""

from tests.live.rig import until
from tests.viewer.browsing import expect, press, send
from tests.viewer.conftest import browser, page  # noqa: F401
from tests.viewer.runs import quiet_realm, running


def wood(run):
    return {name: run.state(name)["inventory"].get("wood", 0) for name in ("Ada", "Bo", "Cy")}


def test_an_order_typed_for_the_party_is_shared_out_and_outlasts_a_restart(page, tmp_path):  # noqa: F811
    words = ["party", "Ada", "Bo", "Cy", "--model", "none"]
    with running(tmp_path, *words, *quiet_realm(tmp_path)) as run:
        until(lambda: run.state("all")["status"] == "playing")
        page.goto(run.url)
        press(page, "Party")
        expect(page.get_by_text("Who is doing what")).to_be_visible()
        run.hero("all").post("pause")
        send(page, "Ada: chop 3 wood; Bo and Cy: chop 8 wood")
        expect(page.locator("li.step")).to_have_count(2)
        page.goto("about:blank")
    with running(tmp_path, *words, "--tick", 0.02) as run:
        until(lambda: run.state("all")["orders"])
        run.hero("all").post("resume")
        until(lambda: run.state("all")["orders"][-1]["status"] == "done")
        until(lambda: wood(run)["Ada"] == 3 and sum(wood(run).values()) in (11, 12))


def test_personas_take_an_order_as_one(tmp_path):
    with running(tmp_path, "party", "Ada=smith", "Bo=merchant", "--model", "none", *quiet_realm(tmp_path)) as run:
        until(lambda: run.state("all")["status"] == "playing")
        run.do("build a chest, then name this place depot", "all")
        until(lambda: all(any("depot" in place for place in run.state(name)["places"]) for name in ("Ada", "Bo")))
