"""A question that no rule knows goes to the model or the user, and its answer is remembered."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.messages import UserAnswer
from agent.games.mud.login.lessons import lesson_from
from agent.games.mud.login.rules import Rules
from agent.games.mud.login.screen import Screen
from agent.games.mud.overlay import INHERITED, overlaid
from agent.games.mud.profile_files import load_profile
from agent.session import bot
from tests.mud.diku import served
from tests.mud.logins import CIRCLE, HANGS_UP, KNOWN, Doorman
from tests.mud.rig import PASSWORD, SECRETS
from tests.mud.test_login import entered
from tests.standin import StandIn

WATCHWORD = ("The guard frowns.\nWhat is the watchword? ", "oak")
MAKING = CIRCLE[:4]
ENTRY = load_profile("generic", "generic").login


@pytest.fixture(autouse=True)
def saved(tmp_path, monkeypatch):
    """The server's profile."""
    login_of = bot.login_of
    monkeypatch.setattr(
        bot, "login_of", lambda settings, claims: replace(login_of(settings, claims), profiles=tmp_path)
    )
    return tmp_path / "bench-telnet.toml"


def answered(bench, *texts):
    for text in texts:
        assert bench.game.question
        bench.bot.board.post(UserAnswer(text))
        bench.run(0.1).run(30, until=lambda: bench.game.present or bench.game.question)
    return bench


class Picker(StandIn):
    def __init__(self, *kinds):
        super().__init__(self._pick)
        self.kinds, self.asked = list(kinds), []

    def _pick(self, asked):
        self.asked.append(asked)
        return {"answer": self.kinds.pop(0)}

    def entered(self, screens, **settings):
        return entered(screens, model=["gemini:gemini-3.5-flash-lite"], env=SECRETS | self.env, **settings)

    def offered(self, call):
        return self.asked[call].schema["properties"]["answer"]["enum"]


def test_the_user_is_waited_for_and_the_next_login_needs_nobody(saved):
    bench = entered([*KNOWN, WATCHWORD]).run(120)
    assert bench.server.answers == ["Ada", PASSWORD]
    assert bench.look().question["lines"] == ("The guard frowns.", "What is the watchword?")
    assert answered(bench, "oak").game.present and not bench.look().question
    assert entered([*KNOWN, WATCHWORD]).server.answers[-1] == "oak"
    assert entered([*KNOWN, WATCHWORD], profile=str(saved)).game.present


def test_only_the_answer_that_worked_is_saved(saved):
    bench = answered(entered([*KNOWN, WATCHWORD, ("Nay.\nWhat is the watchword? ", "oak")]), "elm", "oak")
    assert bench.game.present and "oak" in saved.read_text() and "elm" not in saved.read_text()


def test_an_answer_outlasts_a_server_that_hangs_up_on_a_slow_user():
    bench = entered([*KNOWN, (WATCHWORD[0], HANGS_UP), *KNOWN, WATCHWORD])
    bench.game.answer("oak")
    bench.drop()
    assert bench.run(20).game.present and bench.server.answers == ["Ada", PASSWORD] * 2 + ["oak"]


def test_the_password_is_saved_as_a_blank_and_another_secret_or_a_deletion_not_at_all(saved):
    screens = [KNOWN[0], ("Say the word, friend: ", ""), ("Your PIN: ", ""), ("Erase your old notes? (y/n) ", "")]
    bench = answered(entered(screens), PASSWORD, "8642", "y")
    assert bench.game.present and bench.server.answers == ["Ada", PASSWORD, "8642", "y"]
    text = saved.read_text()
    assert "{password}" in text and not any(word in text for word in (PASSWORD, "8642", "Erase"))
    assert PASSWORD not in json.dumps([bench.events, bench.commands])


def test_a_server_that_is_starting_again_is_dialled_again_and_nobody_is_asked():
    bench = entered(KNOWN).run(15)
    bench.server.screens = [("The server has restarted.\n", "")]
    bench.drop()
    bench.server.screens = []
    assert bench.run(60).game.present


def test_a_stale_answer_is_refused():
    bench = entered([*KNOWN, WATCHWORD])
    receipt = bench.bot.board.post(UserAnswer("oak", bench.game.question.number + 1))
    assert bench.run(3).game.question and not receipt.result(0).accepted


def test_the_model_picks_a_kind_of_answer_and_is_not_asked_again():
    screens = [
        ("Wie heisst du? ", "Ada"),
        ("Losung: ", PASSWORD),
        (f"Gut, {PASSWORD}.\n1) Spielen\n2) Delete\nWahl: ", "1"),
    ]
    with Picker("name", "password", "type 1") as model:
        assert model.entered(screens).game.present
        assert "password" not in model.offered(0) and "type 2" not in model.offered(2)
        assert all(PASSWORD not in asked.prompt for asked in model.asked) and "Spielen" in model.asked[2].prompt
    assert entered(screens).server.answers == ["Ada", PASSWORD, "1"]


@pytest.mark.parametrize("kinds", [["ask_user"], ["name", "press_enter"]])
def test_what_the_model_cannot_answer_goes_to_the_user(kinds):
    with Picker(*kinds) as model:
        bench = model.entered([*KNOWN, *[WATCHWORD] * len(kinds), ("Nay.\n" + WATCHWORD[0], "")])
        assert bench.game.question and len(model.asked) == len(kinds)


@pytest.mark.parametrize(
    "screen",
    [
        "Do you accept the terms of use? (y/n) ",
        "Have you read the rules? ",
        "Type AGREE to go on: ",
        "These are our terms.\nBe good.\nIs that OK? [Y/n] ",
        "Our rules follow.\n1) I accept\n2) I decline\n> ",
        "By pressing return you accept all of the above.\n[Press return] ",
        "Are you 13 years or older? [y/n] ",
        "This game is for adults.\nDo you wish to continue? (y/n) ",
        "How old are you? ",
        "Year of birth: ",
        "A valid address is required.\nE-mail: ",
        "An old character has that name. Overwrite it? (y/n) ",
        "This will delete your other character.\nAre you sure? (y/n) ",
    ],
)
def test_what_only_the_user_may_answer(screen):
    with Picker() as model:
        bench = model.entered([*MAKING, (screen, "")], create=True)
        assert bench.game.question and len(bench.server.answers) == len(MAKING) and not model.asked


def test_the_user_is_shown_the_pages_before_the_question():
    bench = entered([*MAKING, ("Be good.\n[MORE]", ""), ("Do you agree? ", "")], create=True)
    assert bench.game.question.lines == ("Be good.", "[MORE]", "Do you agree?")


def test_an_address_is_never_made_up():
    bench = entered([*MAKING, *[("E-mail: ", "")] * 3], create=True)
    assert bench.server.answers[len(MAKING) :] == ["", "none"] and "e-mail" in bench.game.question.why


ROWS = st.lists(st.text("ab1 .:?)([]/|-'…*\\y", min_size=1, max_size=25).filter(str.strip), min_size=1, max_size=5)


@given(ROWS, st.booleans())
def test_any_screen_is_read_and_its_lesson_fits_it_as_a_profiles_entry(rows, is_open):
    screen, rules = Screen(tuple(row.rstrip() for row in rows), is_open), Rules(ENTRY, "Ada", ())
    list(rules.answers(ENTRY.questions, screen, is_new=True))
    lesson = lesson_from(screen, "1", ("Ada",), is_kept=True)
    assert [answer.words for answer in rules.answers([lesson.rule], screen, is_new=False)] == ["1"]
    assert overlaid([], [lesson.entry, INHERITED], lambda entry: None) == [lesson.entry]


def test_play_asks_in_the_terminal(tmp_path):
    with served(doorman := Doorman([("What is the watchword? \n", "oak")])) as port:
        flags = f"play telnet://127.0.0.1:{port} --no-browser --port 0 --model none --seconds 60 --home {tmp_path}"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": os.environ | SECRETS, "text": True}
        with subprocess.Popen([sys.executable, "-m", "agent", *flags.split()], **pipes) as run:
            assert any("watchword" in line for line in run.stdout)
            print("oak", file=run.stdin, flush=True)
            assert any("answers are saved" in line for line in run.stdout)
            run.terminate()
    assert doorman.answers == ["oak"]
