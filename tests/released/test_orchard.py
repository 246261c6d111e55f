"""The example game of release 5e4b59f, unchanged. Its basket and coins are what its server last said."""

from contextlib import contextmanager

import pytest

from tests.released.rig import RELEASED, running


class Orchard:
    def __init__(self, api):
        self.api = api

    def order(self, text):
        """The order's card, once it has ended."""
        number = self.api.post("order", text=text)["order"]

        def ended(state):
            return [card for card in state["orders"] if card["id"] == number and card["status"] in ("done", "failed")]

        return ended(self.api.state_when(ended))[0]

    def do(self, *orders):
        for text in orders:
            card = self.order(text)
            assert card["status"] == "done", card

    def inventory(self):
        return self.api.get("state")["inventory"]


@contextmanager
def playing(url, model):
    with running("play", url, "--game", RELEASED / "orchard_5e4b59f.py", "--model", model) as api:
        api.state_when(lambda state: state["status"] == "playing" and state["inventory"])
        yield api


@pytest.fixture
def orchard(orchard_url):
    """The hero has seen every place, and stands on the hill."""
    with playing(orchard_url, "none") as api:
        orchard = Orchard(api)
        orchard.do("Walk to the meadow", "please go to the hill")
        yield orchard


def test_the_autopilot_earns(orchard_url):
    with playing(orchard_url, "autopilot") as api:
        assert api.state_when(lambda state: state["inventory"]["coins"])


def test_a_count_is_met_exactly(orchard):
    orchard.do("pick 2 pears")
    assert orchard.inventory() == {"pear": 2, "coins": 0}
    orchard.do("sell, then pick an apple")
    assert orchard.inventory() == {"apple": 1, "coins": 6}


def test_loops(orchard):
    orchard.do("repeat 2 times: pick 2 apples, then sell")
    assert orchard.inventory() == {"coins": 4}
    orchard.do("repeat until you have 3 pears: pick a pear")
    assert orchard.inventory() == {"pear": 3, "coins": 4}


def test_rules_hold(orchard):
    orchard.do("pick an apple")
    orchard.api.post("order", text="keep your apples")
    orchard.api.post("order", text="never pick pears")
    assert "keep" in orchard.api.refusal("order", text="sell")
    assert "never pick" in orchard.api.refusal("order", text="pick a pear")
    orchard.do("pick an apple")
    assert orchard.inventory() == {"apple": 2, "coins": 0}


def test_a_refusal_of_the_server_is_passed_on(orchard):
    card = orchard.order("pick a quince")
    assert card["status"] == "failed" and "not ripe" in card["detail"]
