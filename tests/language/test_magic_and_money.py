"""Spells, targets and sums of money in orders."""

from random import Random

import pytest

from agent.language.condition import Condition
from agent.language.doubts import Unclear
from agent.language.intent import Intent
from agent.language.money import coin_noun
from agent.language.parser import parse
from agent.rpg.game import seeking
from agent.rpg.verbs import SHARED
from tests.language.worlds import nouns

VERBS = seeking(SHARED)
NOUNS = [
    *nouns("direction", "north, south"),
    *nouns("spell", "magic missile, cure light, identify"),
    *nouns("item", "wand of frost, scroll, long sword, gold/gold coins", at_hand=True),
    *nouns("item ware", "hooded lantern, bread"),
    *nouns("creature", "giant rat", at_hand=True),
    *nouns("person", "Eve"),
    *nouns("place", "shop, bakery"),
    coin_noun("silver", 1),
    coin_noun("gold", 100),
]
AT_THE_RAT = Intent("cast", "magic missile", {"to": "giant rat"})


def read(text):
    result = parse(text, VERBS, NOUNS)
    return result.nodes[0] if getattr(result, "nodes", None) else result


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("cast magic missile at the rat", AT_THE_RAT),
        ('cast "magic missile at rat"', AT_THE_RAT),
        ("cast 'magic missile' on the giant rat", AT_THE_RAT),
        ("cast cure light on yourself", Intent("cast", "cure light")),
        ("cast cure light on Eve", Intent("cast", "cure light", {"to": "Eve"})),
        ("cast identify on the sword", Intent("cast", "identify", {"to": "long sword"})),
        ("kill the rat with magic missile", Intent("fight", "giant rat", {"with": "magic missile"})),
        ("zap the wand at the rat", Intent("use", "wand of frost", {"to": "giant rat"})),
        ("shoot at 2 rats", Intent("shoot", "giant rat", {"count": "2"})),
        ("learn a spell", Intent("learn")),
        ("buy a lantern for at most 2 gold", Intent("buy", "hooded lantern", {"limit": "200"})),
        ("buy 2 bread for under 20 silver each", Intent("buy", "bread", {"count": "2", "limit": "19"})),
        ("get bread for no more than 15", Intent("get", "bread", {"limit": "15"})),
        ("earn 150 gold", Intent("earn", args={"sum": "15000"})),
        ("make 1500 coins", Intent("earn", args={"sum": "1500"})),
        ("earn some money until you have 3 gold", Intent("earn", until=Condition("money", 300))),
        ("buy bread until you have less than 2 gold", Intent("buy", "bread", until=Condition("money", 199, False))),
        (
            "drop gold until you have at most 5",
            Intent("drop", "gold", until=Condition("carried", 5, False, False, ("gold",))),
        ),
        ("ask the price of a lantern", Intent("browse", "hooded lantern")),
        ("browse 3 shops", Intent("browse", "shop", {"count": "3"})),
        ("go to the temple", Intent("go", "temple")),
        ("find the mayor", Intent("find", "mayor")),
    ],
)
def test_it_is_read_and_reads_back(text, meant):
    assert read(text) == meant
    assert read(meant.order) == meant


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("earn 5 rubies", "silver or gold"),
        ("earn 0 gold", "from 1"),
        ("earn 99999999999 gold", "at most"),
        ("buy bread for at most 3 rats", "silver or gold"),
        ("cast magic missile at the dragon", "dragon"),
        ("go fishing", "fishing"),
    ],
)
def test_a_refusal_names_the_cause(text, reason):
    result = read(text)
    assert isinstance(result, Unclear)
    assert reason in result.reason


def test_a_limit_is_never_read_as_more_than_was_said():
    random = Random(5)
    for _ in range(100):
        amount, (coin, worth) = random.randint(2, 5000), random.choice([("", 1), ("silver", 1), ("gold pieces", 100)])
        link = random.choice(["for", "for at most", "for up to", "for less than", "paying no more than"])
        limit = read(f"buy 2 bread {link} {amount} {coin}").number("limit", 0)
        assert amount * worth - 1 <= limit <= amount * worth


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("buy bread at the bakery", ["go to bakery", "buy bread"]),
        ("buy 2 bread in the food shop for at most 9", ["go to food shop", "buy 2 bread for at most 9"]),
        ("sell the scroll at the shop", ["go to shop", "sell scroll"]),
        ("buy an axe, then wield the axe", ["buy axe", "equip axe"]),
        ("buy a war hammer from the shop and wield it", ["go to shop", "buy war hammer", "equip war hammer"]),
    ],
)
def test_a_purchase_may_name_its_shop_and_be_used_at_once(text, orders):
    assert [node.order for node in parse(text, VERBS, NOUNS).nodes] == orders


@pytest.mark.parametrize("name", ["Miners' Inn", "Pier 3"])
def test_a_place_that_is_sought_may_have_an_apostrophe_or_a_number(name):
    assert read(f"go to the {name}") == Intent("go", name)
