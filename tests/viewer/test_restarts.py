"""A page that stays open while runs end, crash and start."""

import re
import socket

from agent.core.files import RULES
from agent.core.rulebook import load_rulebook
from agent.recording.reader import Recording, latest_recording
from tests.live.rig import until
from tests.needs import module
from tests.standin import StandIn
from tests.viewer.browsing import expect, press, send, turn_to
from tests.viewer.runs import quiet_realm, running

OFFLINE = "net::ERR_"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def test_nothing_of_one_run_is_left_in_the_next(page, tmp_path):
    page.meant = f"{OFFLINE}|status of (401|422)"
    port, status = free_port(), page.locator("#status")
    first = ["play", "--name", "First", "--model", "openai:any", *quiet_realm(tmp_path)]
    with StandIn() as standin, running(tmp_path, *first, port=port, **standin.env) as run:
        page.goto(run.url)
        expect(page.locator("#feed")).to_contain_text("First wood")
        send(page, "eat the bread")
        expect(page.locator("#receipt .bad")).to_be_visible()
        turn_to(page, "Decisions")
        page.locator(".call button").last.click()
        expect(page.locator("#decision")).to_be_visible()
        until(lambda: "milestone" in [mark["kind"] for mark in Recording(latest_recording(tmp_path)).marks])
        run.process.kill()
        expect(status).to_contain_text("Offline")

    with running(tmp_path, "replay", port=port):
        expect(status).to_contain_text("Replay")
        expect(page.locator("#decision")).to_be_hidden()
        expect(page.locator("#marks .milestone").first).to_be_visible()
    expect(status).to_contain_text("Offline")

    with running(tmp_path, "play", "--name", "Second", "--model", "none", port=port, QUESTLING_TOKEN="sesame"):
        page.fill("#token", "sesame")
        press(page, "Open")
        expect(page.locator("#card")).to_contain_text("Second")
        expect(status).to_contain_text("Playing")
        expect(page.locator("#feed")).not_to_contain_text("First wood")
        expect(page.locator("#receipt")).to_be_empty()
        expect(page.locator("#player")).to_be_hidden()
    expect(status).to_have_text("Ended")
    expect(page.locator("#ending")).to_contain_text("The run has ended")


def test_a_crafter_episode_lists_its_achievements_and_ends_with_them(page, tmp_path):
    module("crafter")
    page.meant = OFFLINE
    names = {name.replace("_", " ").capitalize() for name in load_rulebook(RULES / "crafter.toml").milestones}
    with running(tmp_path, "play", "--game", "crafter", "--seed", 1, "--model", "none", "--no-reflexes") as run:
        page.goto(run.url)
        expect(page.locator("#panel")).to_contain_text("Achievements · 0 of 22")
        assert set(page.locator("#panel .achievements li").all_text_contents()) == names
        expect(page.get_by_role("tab")).to_have_text(["Mind", "Menu", "Memory", "Journal", "Guide", "Decisions"])
        expect(page.locator("#voice")).to_be_hidden()
        run.hero().post("order", text="get 1 wood")
        expect(page.locator("#panel .achievements .won")).to_have_text(["Collect wood"])
        run.hero().post("host", tick=0.005)  # left to itself, the hero soon dies
        assert run.process.wait(120) == 0
    expect(page.locator("#ending")).to_contain_text(re.compile(r"The game is over.* died .*1 of 22"))
    expect(page.locator("#status")).to_have_text("Ended")
    expect(page.locator("#banner")).to_be_empty()
