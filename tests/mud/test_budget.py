"""Standing rules about sums of money."""

import pytest

from agent.language.clauses import Verbs
from agent.language.doubts import Unclear
from agent.language.goal import GoalParser
from agent.language.parser import Parser, parse
from agent.language.standing_rules import BUDGET, SAVINGS
from agent.memory import Memory
from tests.language.test_magic_and_money import NOUNS, VERBS
from tests.mud.bazaar import Bazaar, Stall


@pytest.mark.parametrize(
    ("words", "verb", "count"),
    [
        ("don't spend more than 80", BUDGET, 80),
        ("Spend no more than 80 silver in all", BUDGET, 80),
        ("never spend over two gold coins", BUDGET, 200),
        ("buy bread, but spend 3 gold at the very most", BUDGET, 300),
        ("your budget is 5 gold", BUDGET, 500),
        ("spend less than 1 gold altogether", BUDGET, 99),
        ("don't spend any money", BUDGET, 0),
        ("keep 2 gold", SAVINGS, 200),
        ("keep at least 50 coins in reserve", SAVINGS, 50),
    ],
)
def test_a_sum_is_read_in_the_smallest_coin(words, verb, count):
    [rule] = parse(words, VERBS, NOUNS).standing_rules
    assert (rule.verb, rule.count) == (verb, count)


@pytest.mark.parametrize("words", ["don't spend more than 50 on a lantern", "spend at most 0", "spend 5 gold"])
def test_what_is_no_budget_is_not_taken_for_one(words):
    assert isinstance(parse(words, VERBS, NOUNS), Unclear)


def test_a_budget_runs_out_whatever_comes_in_and_outlasts_a_restart():
    bazaar, memory = Bazaar(), Memory()
    stall = Stall(bazaar, memory=memory)
    assert "spend at most 75 gold in all" in stall.carry_out("don't spend more than 75 gold")[1]
    assert stall.carry_out("buy a lantern, then sell the ruby, then buy a bread")[0] == "done"
    stall.run(1).controller.save()
    stall = Stall(bazaar, memory=memory)
    for deed in ("buy a bread", 'type "buy bread"', "give 6 gold to Eve"):
        assert "it leaves 5 gold" in stall.carry_out(deed)[1]
    assert bazaar.gold == 31
    stall.carry_out("don't spend more than 75 gold")
    assert stall.carry_out("buy a bread")[0] == "done"


def test_savings_are_kept_until_the_rule_is_lifted():
    bazaar = Bazaar()
    stall = Stall(bazaar)
    stall.carry_out("keep 35 gold")
    assert stall.carry_out("buy a lantern")[0] == "done"
    assert "keep 35 gold" in stall.carry_out("buy a bread")[1] and bazaar.gold == 40
    stall.carry_out("you may spend gold")
    assert stall.carry_out("buy a bread")[0] == "done"


def test_a_budget_is_found_in_the_midst_of_a_goal():
    parser = GoalParser(Parser(Verbs(VERBS), NOUNS))
    reading = parser.read("Pack a lunch, and spend no more than 80 silver in all, for we are poor.")
    with pytest.raises(StopIteration) as read:
        while True:
            next(reading)
    assert [(rule.verb, rule.count) for rule in read.value.value.meaning.standing_rules] == [(BUDGET, 80)]
