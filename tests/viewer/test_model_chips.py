"""What the page says of the models and their quota."""

import re
import time

from tests.standin import StandIn
from tests.viewer.browsing import expect, turn_to
from tests.viewer.runs import quiet_realm, running


def test_with_two_models_the_page_says_which_answers_and_why_the_other_does_not(page, tmp_path):
    at_noon = f"Etc/GMT{time.gmtime().tm_hour - 12:+}"  # near midnight the chip counts down, and the quota comes back
    limits = f'[models."openai:best"]\nrequests_per_day = 1\nday_zone = "{at_noon}"\n'
    limits += '[models."openai:second"]\nrequests_per_day = 400\n'
    (tmp_path / "limits.toml").write_text(limits)
    models = ["--model", "openai:best", "--model", "openai:second", "--model", "openai:third", "--interval", 0.2]
    with StandIn() as standin, running(tmp_path, "play", *models, *quiet_realm(tmp_path), **standin.env) as run:
        page.goto(run.url)
        chips = ["Playing", r"best: out of quota until \d\d:\d\d", "second: (ready|thinking|throttled)"]
        chips += [r"\d+ of 400 today", "third: standing by"]
        expect(page.locator("#status .chip")).to_have_text([re.compile(text) for text in chips])
        expect(page.locator("#panel .notice", has_text="openai:best")).to_contain_text("quota")
        page.goto("about:blank")


def test_an_answer_that_ignores_its_schema_is_still_listed(page, tmp_path):
    answer = {"message": {"content": '{"calls": "the guard"}'}, "finish_reason": "stop"}
    with StandIn() as standin:
        standin.script({"body": {"choices": [answer]}})
        with running(tmp_path, "play", "--model", "openai:odd", "--max-calls", 1, **standin.env) as run:
            page.goto(run.url)
            turn_to(page, "Decisions")
            expect(page.locator(".call")).to_contain_text("does not keep to the schema")
            expect(page.locator(".quota")).to_have_text("1 call")
            page.goto("about:blank")


def test_a_model_that_is_ruled_out_has_no_gauge(page, tmp_path):
    (tmp_path / "limits.toml").write_text('[models."openai:*"]\nrequests_per_day = 0\n')
    with StandIn() as standin, running(tmp_path, "play", "--model", "openai:barred", **standin.env) as run:
        page.goto(run.url)
        expect(page.locator("#status")).to_contain_text("barred: unavailable")
        expect(page.locator(".quota")).to_have_text("0 calls")
        page.goto("about:blank")
