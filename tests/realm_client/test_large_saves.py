"""However large a save, the reader parses only a little of it between two commands."""

import pytest

from agent.core.messages import Goal
from agent.language.names import Names
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at

MOST_A_STEP = 6000  # characters
MOST_VOCABULARIES = 3
ROUTINES = "".join(
    f"chore {n}:\n" + "".join(f"  chop {line + 1} wood, then put {n + 1} wood in the chest\n" for line in range(40))
    for n in range(30)
)
RULES = (
    "".join(f"Never drop more wood than {n}. " for n in range(600))
    + "Now and for ever after, do not attack the dwarves."
)


@pytest.fixture
def work(monkeypatch):
    """The characters parsed, and the vocabularies made, since it was last cleared."""
    counts, read, make = {"characters": 0, "vocabularies": 0}, Names.read, Names.__init__

    def reading(self, text):
        counts["characters"] += len(text)
        return read(self, text)

    def making(self, nouns, verbs=()):
        counts["vocabularies"] += len(nouns) > 1
        make(self, nouns, verbs)

    monkeypatch.setattr(Names, "read", reading)
    monkeypatch.setattr(Names, "__init__", making)
    return counts


def play_on(rig, work, until):
    for _ in range(400):
        rig.step()
        assert work["characters"] <= MOST_A_STEP and work["vocabularies"] <= MOST_VOCABULARIES
        work.update(characters=0, vocabularies=0)
        if until():
            return
    raise AssertionError("the save was never read to its end")


def test_the_most_routines_are_named_at_once_and_checked_while_the_hero_walks(work):
    stage = Stage()
    rig = Rig(stage.realm)
    rig.order("go east 9 steps")
    work.update(characters=0, vocabularies=0)
    rig.post(Goal("", routines=ROUTINES.replace("40 wood, then put 30", "40 wool, then put 30")))
    assert len(rig.look().routines["names"]) == 30
    play_on(rig, work, until=lambda: rig.events("notice"))
    assert "line 1230: " in rig.events("notice")[0]["text"] and stage.hero().at == at(9, 0)


def test_a_goal_full_of_rules_is_read_in_slices_and_the_old_rules_hold_meanwhile(work):
    rig = Rig(Stage().realm)
    rig.post(Goal("Never eat."))
    rig.post(Goal(RULES))
    assert rig.look().rules == ("Never eat",)
    play_on(rig, work, until=lambda: rig.look().rules == ("do not attack the dwarves",))
