"""Chromium, and a party to show in it: the user's hero Ada, and Marlo, for whom the stand-in decides."""

import re
import shutil

import pytest

from agent.models.base import Call
from tests.live.rig import until
from tests.needs import missing, module
from tests.standin import StandIn, best_ranked
from tests.viewer.runs import MARKUP, quiet_realm, running


def choose(asked):
    """Keeps the user company and takes any deal, unless its instructions speak of stars."""
    if asked.tools:
        return [Call("get", {"noun": "wood", "count": 1})]
    answer = best_ranked(asked)
    if "action" not in answer:
        return {**answer, "say": MARKUP} if "say" in answer else answer
    ids = asked.schema["properties"]["action"]["enum"]
    action = next((each for each in ids if each.startswith("accept_")), "rest" if "rest" in ids else ids[0])
    thoughts = "Look up." if "stars" in asked.system else "All is well."
    return {**answer, "action": action, "aim": "company", "goal": "keep Ada company", "thoughts": thoughts}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or missing("chromium is not on the PATH")
    with module("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def standin():
    with StandIn(choose) as standin:
        yield standin


@pytest.fixture(scope="module")
def party(tmp_path_factory, standin):
    home = tmp_path_factory.mktemp("party")
    (home / "marlo").mkdir()
    flags = ["--me", "Ada", "--model", "gemini:gemini-3.5-flash-lite", "--interval", 0.2, *quiet_realm(home)]
    with running(home, "party", f"Marlo={home / 'marlo'}", *flags, **standin.env) as run:
        until(lambda: run.hero("Marlo").get("decisions")["decisions"])
        run.hero("Marlo").post("manual")  # so that it stays where a test wants it
        yield run


@pytest.fixture
def page(browser):
    """Any error in the console fails the test. Chromium logs each 4xx as one, so a test names those it means."""
    context = browser.new_context(viewport={"width": 1100, "height": 660}, reduced_motion="reduce")
    page, errors = context.new_page(), []
    page.meant = "$^"
    page.on("console", lambda message: message.type in ("error", "warning") and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(f"{error} {error.stack}"))
    yield page
    context.close()
    assert [error for error in errors if not re.search(f"{page.meant}|willReadFrequently", error)] == []
