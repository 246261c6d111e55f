"""Getting in: the questions of real servers, in their own words, and what must never be sent to them."""

import pytest

from agent.core.errors import Problem
from agent.games.mud.profile_files import fitting_profile
from agent.games.mud.telnet.link import UNENDED
from tests.live.rig import questling
from tests.mud.diku import Diku, served
from tests.mud.rig import PASSWORD, Bench

URL = "telnet://bench"
MENU = (
    "0) Exit from the MUD.\n1) Enter the game.\n4) Change password.\n5) Delete this character.\n\n Make your choice: "
)
CIRCLE = [
    ("Your name: a legend!\nBy what name do you wish to be known? ", "Ada"),
    ("Did I get that right, Ada (Y/N)? ", "y"),
    ("New character.\nGive me a password for Ada: ", PASSWORD),
    ("Please retype password: ", PASSWORD),
    ("What is your sex (M/F)? ", "m"),
    ("Select a class:\n  [C]leric\n  [W]arrior\n  [M]agic-user\n\nClass: ", "W"),
    ("Welcome\n\n\nto\nour\nworld. Cheats will be told: you are banned.\n*** PRESS RETURN: ", ""),
    (MENU, "1"),
]
ROM = [
    ("Do you want ANSI? (Y/n) ", "y"),
    ("By what name do you wish to be known?\nName: ", "Ada"),
    *CIRCLE[1:4],
    ("The following races are available:\n  human elf dwarf\nWhat is your race (help for more information)? ", "human"),
    CIRCLE[4],
    ("Select a class [mage cleric thief warrior]: ", "warrior"),
    ("You may be good, neutral, or evil.\nWhich alignment (G/N/E)? ", "n"),
    ("Do you wish to customize this character?\nCustomize (Y/N)? ", "n"),
    ("Please pick a weapon from the following choices:\nmace sword\nYour choice? ", "sword"),
    ("* Use the delete command to erase unwanted characters\n[Hit Return to continue]\n", ""),
]
LP = [
    ("Lars says: Let's get a body for your character ...\nWhat is your name: What is your name: ", "Ada"),
    ("New character.\nPassword: ", PASSWORD),
    ("Password: (again) ", PASSWORD),
    ("Please enter your email address (or 'none'): ", "none"),
    ("Are you, male, female or other: ", "male"),
]
TAKEOVER = [
    ("Name: ", "Ada"),
    ("Password: ", PASSWORD),
    ("That character is already playing.\nDo you wish to connect anyway (Y/N)?", "y"),
]
UNHEARD_OF = [
    ("Enter your character's name, or type new: ", "Ada"),
    ("No such player exists.\nPlease check your spelling, or type new to start a new player.\n\nName: ", "new"),
    ("Please choose a name for your character: ", "Ada"),
    *CIRCLE[1:4],
    ("Would you like RIP, ANSI or no graphic/color support, (R/A/N)? ", "a"),
    ("Select a race [Human Elf]: ", "human"),
    ("Are you sure you want this race? ", "y"),
    ("Select a class [Mag Cle Thi War]: ", "war"),
    ("Where were you born?\n 1) Quit\n 2) The Coast\n 3) The Hills\nChoose: ", "2"),
    ("1) Play the game\n2) Delete\nChoice> ", "1"),
    ("<Press RETURN> ", ""),
    ("Str 12 Dex 9\nKeep these stats? (y/n) ", "y"),
]


class Doorman(Diku):
    """Asks its questions in turn, and then is the small Diku."""

    def __init__(self, questions):
        super().__init__()
        self.questions, self.answers = list(questions), []

    def greet(self):
        if not self.questions:
            self.stage = "playing"
            return self.look()
        *lines, last = self.questions[0][0].split("\n")
        self.out += [*lines, *([UNENDED + last] if last else [])]
        return None

    def hear(self, line):
        if not self.questions:
            return super().hear(line)
        self.answers.append(line)
        self.out.append(self.questions.pop(0)[0].rpartition("\n")[2])
        return self.greet()


def entered(questions, **settings):
    return Bench(Doorman(questions), URL, **{"model": ["none"], **settings}).run(40)


@pytest.mark.parametrize("questions", [CIRCLE, ROM, LP, UNHEARD_OF], ids=["circle", "rom", "lp", "other"])
def test_a_character_is_made(questions):
    bench = entered(questions, create=True)
    assert bench.server.answers == [answer for _, answer in questions] and bench.game.present


@pytest.mark.parametrize(
    ("questions", "wishes", "answers"),
    [(CIRCLE, "Female Mage", {"f", "M"}), (ROM, "elf, cleric, evil mace", {"elf", "cleric", "e", "mace"})],
)
def test_its_race_and_class_can_be_wished_for(questions, wishes, answers):
    assert answers <= set(entered(questions, create=True, character=wishes).server.answers)


@pytest.mark.parametrize("questions", [CIRCLE, LP], ids=["circle", "lp"])
def test_without_create_an_unknown_name_gets_no_password(questions):
    doorman = Doorman(questions)
    with pytest.raises(Problem, match=r"does not know Ada\. Add --create"):
        Bench(doorman, URL).run(40)
    assert doorman.answers == ["Ada"]


def test_a_body_that_is_still_in_the_world_is_taken_over():
    assert entered(TAKEOVER).game.present


def test_a_question_without_an_answer_gets_no_game_command_and_the_line_to_add_works(tmp_path):
    doorman = Doorman(questions := [*TAKEOVER[:2], ("What is the watchword? ", "oak")])
    with pytest.raises(Problem, match=r'stopped at "What is the watchword\?"') as stopped:
        Bench(doorman, URL).run(40)
    assert doorman.answers == ["Ada", PASSWORD]
    line = str(stopped.value).partition("[login]: ")[2].replace("YOUR ANSWER", "oak")
    (tmp_path / "mine.toml").write_text(f"[login]\n{line}")
    assert entered(questions, profile=str(tmp_path / "mine.toml")).server.answers[-1] == "oak"


def test_a_password_that_is_asked_for_again_is_not_sent_again():
    doorman = Doorman([*TAKEOVER[:2], ("Nay.\nPassword: ", "")])
    with pytest.raises(Problem, match="asked for the password again"):
        Bench(doorman, URL).run(40)
    assert doorman.answers == ["Ada", PASSWORD]


def test_the_menu_after_a_death_gets_only_its_answer():
    bench = entered(CIRCLE, create=True)
    doorman = bench.server
    doorman.questions, doorman.answers = [(f"You are dead!  Sorry...\n{MENU}", "1")], []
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
