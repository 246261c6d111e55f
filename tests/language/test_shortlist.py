"""The orders that prose is taken to mean, for a small model to choose among."""

import random

import pytest

from agent.games.mud.verbs import VERBS as MUD_VERBS
from agent.lab.goals.goal import read_goals
from agent.language.nouns import Noun
from agent.language.parser import parse
from agent.language.results import Understood
from agent.language.shortlist import MOST_ORDERS, shortlist
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at

TOWN = [Noun("temple", frozenset({"place"})), Noun("sword", frozenset({"item"}), at_hand=True)]


@pytest.fixture(scope="module")
def realm():
    stage = Stage()
    stage.hero(bread=3)
    stage.dwarf(at(2, 0), "Borin")
    rig = Rig(stage.realm)
    rig.run(2)
    return rig.bot.game.verbs(), rig.bot.game.nouns()


def orders(text, words, speaker=""):
    return [it.order for it in shortlist(text, *words, speaker)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Would you mind cutting nine logs, and handing them to Borin?", ["cut 9 logs", "hand 9 logs to Borin"]),
        ("I could do with a kiln down by the lake.", ["build a kiln by the lake"]),
        ("Borin lost his way. Stay close to him for a bit.", ["follow Borin"]),
        ("Stock a chest with 20 clay, there's a good fellow.", ["store 20 clay", "build a chest"]),
        ("Dig 4 clay, my friend, but leave the goblins alone.", ["dig 4 clay", "never fight the goblins"]),
        ("Whenever a goblin is near, just hit it hard.", ["when a goblin is near, hit a goblin"]),
        ("Could you give Borin and Zelda a loaf each, dear?", ["give a loaf to Borin", "give a loaf to Zelda"]),
        ("Borin has hides. Get me two off him.", ["get 2 hides", "buy 2 hides from Borin"]),
        ("What a lovely day.", []),
    ],
)
def test_prose_gives_whole_orders(realm, text, expected):
    assert sorted(orders(text, realm)) == sorted(expected)


def test_a_word_that_fits_several_things_gives_alternatives(realm):
    stone, bronze = shortlist("Knock up a sword, if you would.", *realm)
    assert (stone.order, bronze.order) == ("make a stone sword", "make a bronze sword")
    assert stone.matter == bronze.matter


def test_what_is_forbidden_is_never_offered_as_a_deed(realm):
    found = shortlist("Chop 3 wood. Whatever happens, do not give the bread to Borin.", *realm)
    assert [deed.verb for it in found for deed in it.deeds] == ["gather"]


def test_somebody_not_yet_met_is_looked_for_first(realm):
    [gift] = shortlist("Please bring Zelda two loaves of bread", *realm)[-1:]
    assert "Zelda" in gift.order and gift.presupposes == ("find Zelda",)


def test_a_speaker_who_needs_something_is_to_be_given_it(realm):
    assert orders("Bless you. I need five lumps of clay.", realm, "Borin") == ["give 5 clay to Borin"]


def test_wares_that_the_hero_has_never_heard_of_are_named():
    text = "Buy a small lamp and two fish cakes, and bring them to the temple. Don't sell the sword."
    expected = ["buy a small lamp", "buy 2 fish cakes", "go to the temple", "never sell the sword"]
    assert orders(text, (MUD_VERBS, TOWN)) == expected


def test_any_jumble_gives_a_short_list_of_orders_that_read_back(realm):
    words = " ".join(goal.text for goal in read_goals("all").values()).split()
    rng, offered = random.Random(5), 0
    for _ in range(50):
        text = " ".join(rng.choices(words, k=rng.randint(1, 40)))
        found = shortlist(text, *realm)
        assert len(found) <= MOST_ORDERS
        for it in (it for it in found if not it.presupposes):
            assert parse(it.order, *realm) == it.meaning != Understood(), text
            offered += 1
        shortlist(text, MUD_VERBS, TOWN, speaker="Ann")
    assert offered > 40
