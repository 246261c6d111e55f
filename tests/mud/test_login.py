"""Getting in: the questions of real servers, in their own words, and what must never be sent to them."""

import pytest

from agent.core.errors import Problem
from agent.games.mud.profile_files import fitting_profile
from tests.live.rig import questling
from tests.mud.diku import Diku, served
from tests.mud.logins import (
    ACCOUNTS,
    CIRCLE,
    HANGS_UP,
    KNOWN,
    MENU,
    NEW,
    RETURNING,
    ROM,
    USER_OR_NEW,
    WAITING_ROOM,
    Doorman,
)
from tests.mud.rig import PASSWORD, Bench

URL = "telnet://bench"


class Lobby(Bench):
    def drop(self, reason="cut"):
        self.server.hang_up()
        super().drop(reason)


def entered(screens, **settings):
    bench = Lobby(Doorman(screens), URL, **{"model": ["none"], **settings})
    return bench.run(60, until=lambda: bench.game.present or bench.game.question)


def expected(screens):
    return [answer for _, answer in screens if answer is not HANGS_UP]


@pytest.mark.parametrize("lineage", NEW)
def test_a_character_is_made(lineage):
    bench = entered(NEW[lineage], create=True)
    assert bench.server.answers == expected(NEW[lineage])
    assert bench.game.present and list(bench.state.places) == ["The Great Hall 1"]


@pytest.mark.parametrize("create", [False, True])
@pytest.mark.parametrize("kind", RETURNING)
def test_a_character_that_exists_gets_in(kind, create):
    bench = entered(RETURNING[kind], create=create)
    assert bench.server.answers == expected(RETURNING[kind]) and bench.game.present


@pytest.mark.parametrize(
    ("screens", "wishes", "answers"),
    [(CIRCLE, "Female Mage", {"f", "M"}), (ROM, "elf, cleric, evil mace", {"elf", "cleric", "e", "mace"})],
)
def test_its_race_and_class_can_be_wished_for(screens, wishes, answers):
    assert answers <= set(entered(screens, create=True, character=wishes).server.answers)


@pytest.mark.parametrize("lineage", NEW)
def test_without_create_nothing_is_made(lineage):
    doorman = Doorman(NEW[lineage])
    with pytest.raises(Problem, match=r"--create"):
        Lobby(doorman, URL).run(40)
    was_asked_blindly = lineage in ("tiny", "waiting room", "wrapped")
    assert len(doorman.answers) <= 2 and was_asked_blindly == (PASSWORD in " ".join(doorman.answers))


def test_the_account_may_differ_from_the_character():
    assert entered(RETURNING["account"], account="smith").server.answers == ["smith", PASSWORD, "4"]


def test_a_name_that_is_taken_is_tried_as_a_login_once():
    taken = [*WAITING_ROOM[:5], ("That name is in use.\nChoose your username: ", HANGS_UP)]
    known = [(USER_OR_NEW, "Adaacct"), ("password: ", PASSWORD)]
    assert entered([*taken, *known], create=True).game.present
    doorman = Doorman([*taken, *known, WAITING_ROOM[2], *taken[3:]])
    with pytest.raises(Problem, match="refused: That name is in use"):
        Lobby(doorman, URL, create=True).run(90)


@pytest.mark.parametrize(
    ("screens", "complaint"),
    [
        ([*KNOWN, ("Nay.\nPassword: ", "")], "asked for the password again"),
        ([*ACCOUNTS[:3], ("Your password is not long enough.\n" + ACCOUNTS[2][0], "")], "not long enough"),
        ([*WAITING_ROOM[:2], ("You are banned.\n", "")], "banned"),
    ],
)
def test_a_refusal_ends_the_run(screens, complaint):
    doorman = Doorman(screens)
    with pytest.raises(Problem, match=complaint):
        Lobby(doorman, URL, create=True).run(40)
    assert doorman.answers == expected(screens[:-1])


def test_a_room_that_answers_look_is_evidence_of_the_world_and_a_bare_prompt_is_not():
    lobby = entered([*KNOWN, ("> ", "look"), ("Invalid option.\n> ", "look"), ("Invalid option.\n> ", "")])
    assert lobby.game.question and not lobby.game.present and not lobby.state.places
    field = ("You stand in a field.\nThe grass is wet.\n> ", "")
    assert entered([*KNOWN, ("> ", "look"), *[field] * 9]).game.present


def test_a_room_that_cannot_be_read_is_known_by_answering_look_alike():
    doorman = Doorman(KNOWN)
    doorman.look = lambda: doorman.out.append("Limbo")
    bench = Bench(doorman, URL, model=["none"]).run(40)
    assert bench.game.present and bench.state.room.name == "Limbo"


def test_a_question_on_the_heels_of_the_first_room_is_answered():
    bench = entered(CIRCLE, create=True)
    bench.server.screens, bench.server.answers = [("Would you like a tour? (y/n) ", "y")], []
    bench.server.greet()
    assert bench.run(10).server.answers == ["y"] and bench.game.present


def test_a_character_that_is_only_half_made_is_finished():
    bench = entered(KNOWN, create=True).run(8)
    bench.server.screens, bench.server.answers = WAITING_ROOM[-3:], []
    bench.server.greet()
    assert bench.run(10).server.answers == ["2", "Ada", "yes"] and bench.game.present


def test_the_menu_after_a_death_gets_only_its_answer():
    bench = entered(CIRCLE, create=True).run(10)
    doorman = bench.server
    doorman.screens, doorman.answers = [(f"You are dead!  Sorry...\n{MENU}", "1")], []
    doorman.greet()
    bench.run(15)
    assert doorman.answers == ["1"] and bench.game.present and len(bench.told("death")) == 1


@pytest.mark.parametrize("was_on", [False, True])
def test_exits_are_switched_on_before_the_first_room_is_kept(was_on):
    """A room without exits may show no such line although they are on, and then the toggle must be undone."""
    diku = Diku()
    answer, look, diku.toggles = diku._command, diku.look, 0

    def command(line):
        if line != "autoexit":
            return answer(line)
        diku.toggles += 1
        is_on = (diku.toggles + was_on) % 2
        diku.look = look if is_on else diku.look
        return diku.say("Exits will now be displayed." if is_on else "Exits will no longer be displayed.")

    diku._command, diku.look = command, lambda: diku.say("The Great Hall", "Banners hang here.")
    bench = Bench(diku, URL, model=["none"]).run(20)
    assert (
        diku.toggles == 1 + was_on
        and bench.state.location.exits() == ["east", "north"]
        and len(bench.state.places) == 1
    )


def test_exits_are_asked_for_where_they_cannot_be_switched_on():
    diku = Diku()
    answer = diku._command
    diku.look = lambda: diku.say("The Great Hall", "Banners hang here.")
    diku._command = lambda line: diku.say("Obvious exits:", "Up   - A Loft") if line == "exits" else answer(line)
    assert Bench(diku, URL, model=["none"]).run(25).state.location.exits() == ["up"]


def test_doctor_fails_in_a_menu(monkeypatch):
    monkeypatch.setenv("QUESTLING_PASSWORD", PASSWORD)
    diku = Diku()
    diku.look = lambda: diku.out.extend(["The Lobby", "a) Lore", "b) News", "Pick one: "])
    with served(diku) as port:
        result = questling("doctor", f"telnet://127.0.0.1:{port}", "--name", "Ada")
    assert result.returncode and 'FAILED server: The login stopped at "Pick one:"' in result.stdout and not diku.heard


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (["[ Exits: n e ]", "26H 100M 84V (news) >"], "circle"),
        (["[Exits: north]", "<20hp 100m 100mv>"], "rom"),
        (["    There are two obvious exits: west and east", ">"], "lp"),
        (["Exits: north", ">"], "generic"),
    ],
)
def test_a_profile_is_known_by_its_marks(lines, name):
    assert fitting_profile(lines) == name
