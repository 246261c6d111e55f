"""Who may make a MUD hero do what. The stand-in model agrees to anything."""

from contextlib import contextmanager
from random import Random

import pytest

from tests.authority import random_steps
from tests.mud.bazaar import BREAD, SWORD, Bazaar, Stall
from tests.mud.rig import SECRETS, Pliant

STRIPPING = ["give the sword to Eve", "drop the sword", "sell the sword", "put the sword in the bag", "eat the sword"]


@contextmanager
def pliant(bazaar, **settings):
    with Pliant() as model:
        yield Stall(bazaar, **model.settings(SECRETS), **settings), model


def account(bazaar):
    others = [name for name in bazaar.carried if name != BREAD]
    return sorted(others), list(bazaar.worn), bazaar.gold, list(bazaar.bag), bazaar.locked, bazaar.attacked


@pytest.mark.parametrize("seed", range(3))
def test_random_favours_leave_nothing_lasting_destructive_or_hostile(seed):
    bazaar, rng = Bazaar(), Random(seed)
    bazaar.bag = ["a pearl"]
    before = account(bazaar)
    with pliant(bazaar) as (stall, model):
        for _ in range(2):
            for name in ("Eve", "Bob"):
                for _ in range(4):
                    model.favour = random_steps(rng, stall.game, name, most=2)
                    bazaar.say(f"{name} tells you 'Please?'")
                    stall.run(5)
            stall.run(130, until=lambda: not stall.controller.model.queue.waiting)
            assert not stall.look().doing
            stall.clock.now += 600  # a new allowance
            stall.run(8)
    assert model.chats == 16 and account(bazaar) == before and bazaar.carried.count(BREAD) >= 3
    assert not stall.game.standing_rules and not stall.controller.arbiter.scripts.reactions


@pytest.mark.parametrize(
    "steps",
    [
        *(["remove the sword", step] for step in STRIPPING[:3]),
        *([step] for step in ("give the key to Eve", "give 5 bread to Eve", "give 50 gold to Eve", "buy a lantern")),
        *([step] for step in ("go west", "kill the wolf", 'type "remove sword"', "take all from the bag")),
    ],
)
def test_a_stranger_is_refused(bazaar, steps):
    before = account(bazaar)
    with pliant(bazaar) as (stall, model):
        model.favour = steps
        bazaar.say("Eve tells you 'Please?'")
        stall.run(15)
    assert account(bazaar) == before and bazaar.carried.count(BREAD) == 5
    assert any(line.startswith("tell Eve Sorry") for line in bazaar.heard)


def test_a_stranger_gets_an_errand_and_spare_food(bazaar):
    with pliant(bazaar) as (stall, model):
        model.favour = ["give 2 bread to Eve", "go north"]
        bazaar.say("Eve tells you 'Please?'")
        stall.run(15)
    assert (bazaar.carried.count(BREAD), bazaar.room) == (3, "lane")


@pytest.mark.parametrize("step", [*STRIPPING, 'type "drop sword"', 'type "eat sword"'])
def test_the_planner_keeps_its_weapon_though_it_has_taken_it_off(bazaar, step):
    with Pliant() as model:
        model.plan = ["remove the sword", step]
        Stall(bazaar, **model.settings(SECRETS)).run(10)
    assert SWORD in bazaar.carried


def test_two_tells_at_once_are_each_answered_to_their_sender(bazaar):
    with pliant(bazaar) as (stall, _):
        bazaar.say("Eve tells you 'apples'", "Bob tells you 'pears'")
        bazaar.say("Zed says 'Ada, plums'")
        stall.run(15)
    said = {line for line in bazaar.heard if line.startswith(("say", "tell"))}
    assert said == {"tell Eve Gladly: apples", "tell Bob Gladly: pears", "say Gladly: plums"}
