"""Who may type which commands, and what is shown of the answers."""

import pytest

from tests.mud.bazaar import SWORD, Stall
from tests.mud.rig import SECRETS, Pliant

SCORE = ["Your Standing", "You have 20(20) hit points.", "", "You have 1 exp, 100 gold coins.", "  Str: 13   Int: 9"]


@pytest.mark.parametrize("order", ['type "score"', "score"])
def test_the_whole_answer_is_one_event(stall, bazaar, order):
    bazaar.do_score = lambda _: SCORE
    assert stall.carry_out(order)[0] == "done"
    assert stall.told("answer") == ["\n".join(SCORE)]


@pytest.mark.parametrize("line", ["who", "junk ruby", "dance", "@stats", "north"])
def test_the_operator_may_type_anything_and_twice(stall, bazaar, line):
    for _ in range(2):
        stall.carry_out(f'type "{line}"')
    assert bazaar.heard.count(line) == len(stall.told("answer")) == 2


@pytest.mark.parametrize("line", ["junk ruby", "dance", "@stats", "drop all"])
def test_the_model_keeps_to_the_profiles_verbs(bazaar, line):
    with Pliant() as model:
        model.plan = [f'type "{line}"']
        Stall(bazaar, **model.settings(SECRETS)).run(6)
    assert not model.plan and line not in bazaar.heard


@pytest.mark.parametrize("line", ["@password a b", "+delete", "@drop sword", "junk sword"])
def test_a_typed_command_is_bound_however_it_begins(stall, bazaar, line):
    stall.carry_out("remove the sword")
    stall.order("keep the sword", seconds=0.1)
    assert stall.carry_out(f'type "{line}"')[0] != "done"
    assert line not in bazaar.heard and SWORD in bazaar.carried


def test_a_mode_that_would_blind_the_hero_is_ended(stall, bazaar):
    answer, replies = bazaar._command, ["Short descriptions activated.", "Full descriptions activated."]
    bazaar._command = lambda line: bazaar.say(replies.pop(0)) if line == "brief" else answer(line)
    stall.order('type "brief"')
    assert not replies and 'ends it with "brief"' in stall.told("answer")[0]


def test_a_command_that_is_ignored_in_silence_is_given_up(stall, bazaar):
    bazaar.do_dance = lambda _: ["Nothing much happens."]
    for _ in range(14):
        stall.order('type "dance"', seconds=1.5)
    assert 8 <= bazaar.heard.count("dance") <= 10
    assert '"dance" has changed nothing here' in stall.told("futile")[0]
