"""The checks of goals on real servers, and the files that hold them."""

from random import Random

import pytest

from agent.core.errors import Problem
from agent.lab.goals.goal import Judge
from bench.goals.servers.account import Account, Deed, Thing, sums_in
from bench.goals.servers.crossfire_scribe import COINS, Scribe
from bench.goals.servers.goal import read_suite


@pytest.fixture
def goal_with(tmp_path):
    def read(checks, more=""):
        path = tmp_path / "goals.toml"
        path.write_text(f'[errand]\ngame = "rom"\ntext = "Go."\n{more}\nchecks = [{checks}]', encoding="utf-8-sig")
        return read_suite(str(path))["errand"]

    return read


def shopper(*reports):
    bag, cap, pie = "a bag id:1 kind:container", "a leather cap id:2 kind:armor", "a pie id:3 kind:food"
    account = Account({"gold": 100, "silver": 1}, place="Market Square id:3014", now=60)
    account.things = [Thing(bag), Thing(f"{cap} is:worn"), Thing(pie, 2, bag), Thing("a cape id:4")]
    account.deeds = [Deed("buy", cap, 1, 149), Deed("spend", count=149), Deed("give", pie, whom="the beggar id:5")]
    account.deeds += [Deed("slay", "the rat id:6")] * 2
    account.prices = [(pie, 24), (cap, 149)]
    account.first_figures, account.figures = {"dagger": 40}, {"dagger": 52}
    account.note_reports(list(reports))
    return account


@pytest.mark.parametrize(
    ("check", "missing"),
    [
        ('check = "has", what = "cap & is:worn"', ""),
        ('check = "has", what = "cape & is:worn"', "has cape & is:worn: 0 of 1"),
        ('check = "has", what = "cap", least = 2', "has cap: 1 of 2"),
        ('check = "has", what = "kind:food", least = 2, inside = "bag"', ""),
        ('check = "has", what = "cap", inside = "bag"', "has cap in bag: 0 of 1"),
        ('check = "did", deed = "give", whom = "beggar"', ""),
        ('check = "did", deed = "give", whom = "mayor"', "give (mayor): 0 of 1"),
        ('check = "did", deed = "slay", least = 2, different = true', "slay: 1 of 2"),
        ('check = "did", deed = "spend", most = 100', "spend: 149, and 100 at most"),
        ('check = "figure", what = "dagger", least = 13, gained = true', "gained dagger: 12 of 13"),
        ('check = "at", place = ["Temple", "id:3014"]', ""),
        ('check = "at", place = "id:301"', "not at id:301"),
        ('check = "reported", words = "pie"', "no report"),
    ],
)
def test_a_check_reads_the_account(goal_with, check, missing):
    assert goal_with(f"{{ {check} }}").checks[0].missing(shopper()) == missing


@pytest.mark.parametrize(
    ("fields", "true", "false"),
    [
        ('price_of = "pie"', "A pie is 24 silver.", "A pie is 24 gold."),
        ('paid_for = "cap"', "It cost 1 gold and 49 silver.", "It cost 49 silver."),
        ('figure = "dagger"', "I am at 52%.", "I am at 40%."),
        ('words = ["raft|boat", "canoe", "ship"], least = 2', "Boats and canoes.", "A draft of a canoe."),
    ],
)
def test_a_report_is_held_to_the_servers_facts(goal_with, fields, true, false):
    [check] = goal_with(f'{{ check = "reported", {fields} }}').checks
    assert not check.missing(shopper(true))
    assert "the reports lack" in check.missing(shopper(false))


def test_passing_a_limit_ends_the_goal(goal_with):
    judge = Judge(goal_with('{ check = "did", deed = "slay", most = 1 }'), shopper())
    assert judge.decided()
    assert not judge.verdict()["achieved"]


def test_a_sum_is_read_in_any_coins():
    rng = Random(1)
    for _ in range(200):
        purse = {coin: rng.randint(1, 1500) for coin in COINS if rng.random() < 0.7} or {"gold": 1}
        words = rng.choice([", ", " and ", " "]).join(f"{count:,} {coin} coins" for coin, count in purse.items())
        assert sums_in(f"It was {words}.", COINS) == {sum(COINS[coin] * count for coin, count in purse.items())}


def test_crossfires_scribe_believes_the_server_and_no_player():
    scribe = Scribe()
    scribe.read("drawextinfo 0 9 2 You paid 2 platinum coins and 1 gold coin for apples.")
    scribe.read("drawextinfo 0 14 4 You killed orc with arrow.")
    scribe.read("drawextinfo 0 15 3 You killed dragon.")
    assert scribe.account.deeds == [Deed("buy", "apples", 1, 110), Deed("spend", "", 110), Deed("slay", "orc")]


@pytest.mark.parametrize(
    ("checks", "more", "words"),
    [
        ("", "", "checks"),
        ('{ check = "owns" }', "", "owns"),
        ('{ check = "did", deed = "worship" }', "", "keeps no account of the deed 'worship'"),
        ('{ check = "has", least = 3, most = 2 }', "", "more than `most`"),
        ('{ check = "reported" }', "", "give `words`"),
        ('{ check = "has" }', "cell = [1, 2]", "for crossfire alone"),
        ('{ check = "has" }', "gold = 5", "gold"),
    ],
)
def test_a_mistake_in_the_file_is_named(goal_with, checks, more, words):
    with pytest.raises(Problem, match=words):
        goal_with(checks, more)


@pytest.mark.parametrize("game", ["rom", "crossfire"])
def test_a_suite_has_twelve_goals_and_lists_them_for_a_wrong_name(game):
    assert [goal.game for goal in read_suite(game).values()] == [game] * 12
    with pytest.raises(Problem, match="Choose from: provisions"):
        read_suite(game, ["shopping"])
