"""Whom the autopilot takes on and where it goes back to, on frames written by hand."""

from itertools import product

import pytest

from agent.games.crossfire import fighting, policy
from agent.games.crossfire.adapters.combat import CrossfireCombat
from agent.games.crossfire.senses.arrivals import Arrivals
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import Exit
from agent.language.intent import Intent
from tests.crossfire.rig import cell, frame
from tests.crossfire.test_frames import play

FACES = {"floor": 1, "ant": 2, "smalltroll": 3, "beholder": 4}
MINUTE = 60


def health(now, full):
    return frame("stats", "BhBhBhBh", 1, now, 2, full, 12, 1, 18, 900)


def hall(full_health, creatures, *later):
    """Open ground, with creatures at their offsets from the hero."""
    ground = b"".join(cell(x, y, {0: FACES["floor"]}) for x, y in product(range(2, 23), repeat=2))
    living = b"".join(cell(12 + dx, 12 + dy, {6: FACES[kind]}) for (dx, dy), kind in creatures.items())
    lines = [
        "addme_success",
        frame("player", "III", 1, 0, 1),
        health(full_health, full_health),
        *(frame("face2", "HBI", number, 0, 9, tail=f"{name}.111".encode()) for name, number in FACES.items()),
        "newmap",
        "drawextinfo 0 10 0 Hall (/town/hall) in Town",
        frame("map2", tail=ground + living),
        "tick",
        *later,
    ]
    return play(lines)[0].game.state


def test_it_steps_away_from_a_foe_that_is_too_strong():
    state = hall(50, {(1, 0): "smalltroll"})
    assert next(fighting.flee(state).skill()).endswith("west")


@pytest.mark.parametrize(
    ("full_health", "trolls", "is_hunted"), [(50, 1, False), (110, 1, True), (110, 2, False), (200, 2, True)]
)
def test_it_hunts_trolls_once_it_is_a_match_for_all_that_stand_together(full_health, trolls, is_hunted):
    state = hall(full_health, {(6, row): "smalltroll" for row in range(trolls)})
    assert bool(fighting.best_prey(state)) == is_hunted


def test_among_ants_a_troll_gets_the_blame_and_the_blows():
    state = hall(110, {(1, 0): "smalltroll", (0, 1): "ant", (-1, 0): "ant"}, health(90, 110), "tick")
    assert (state.bestiary["smalltroll"].harm, state.bestiary["ant"].harm) == (20, 0)
    assert fighting.attacker(state).kind == "smalltroll"


@pytest.mark.parametrize(("steps", "verb"), [(4, "flee"), (9, "fight")])
def test_it_leaves_a_house_before_a_caster_that_is_near_has_struck(steps, verb):
    state = hall(110, {(steps, 0): "beholder", (-2, 0): "ant"})
    state.atlas.change(state.area.id, depth=1)
    assert next(policy.adventuring(state)).intent.verb == verb


@pytest.mark.parametrize(("health_left", "verb"), [(20, "rest"), (45, "find")])
def test_an_ordered_hunt_heals_before_it_searches_on(health_left, verb):
    state = hall(50, {}, health(health_left, 50), "tick")
    hunt = CrossfireCombat(state).attack(Intent("fight", "gnoll", {"count": "2"}))
    assert [part.intent.verb for part in hunt.parts()] == [verb]


@pytest.mark.parametrize(("minutes_away", "chosen"), [(60, "hut"), (130, "den")])
def test_ground_that_has_paid_is_left_alone_until_it_has_refilled(minutes_away, chosen):
    state = hall(50, {})
    atlas, (x, y) = state.atlas, state.at
    atlas.change(state.area.id, returns=9)
    for name, earned, steps in (("den", 2000, 2), ("hut", 0, 5)):
        atlas.change(atlas.add(name, f"/{name}", depth=1), earned=earned, unexplored=False, left=0)
        atlas.put_exit(state.area.id, Exit((x + steps, y), "stair_down.111", to=name))
    assert routes.best_trip(state, minutes_away * MINUTE, unexplored_here=False).area.id == chosen


@pytest.mark.parametrize(("picture", "is_taken"), [("stair_down.111", True), ("stair_up.111", False)])
def test_it_does_not_climb_out_at_the_far_side_of_a_dungeon(picture, is_taken):
    state = hall(50, {})
    atlas, (x, y) = state.atlas, state.at
    atlas.change(state.area.id, depth=1, earned=2000, entrance=(x - 70, y))
    atlas.put_exit(state.area.id, Exit((x - 8, y), "ladder_up.111", to=atlas.add("Town", "/town", depth=0)))
    atlas.put_exit(state.area.id, Exit((x + 1, y), picture))
    assert bool(routes.best_trip(state, 0, unexplored_here=False).exit) == is_taken


def test_with_every_other_step_barred_it_rests_in_silence():
    last = list(policy.adventuring(hall(50, {})))[-1]
    assert (last.withheld, next(last.skill())) == ("", "rest")


def test_a_teleporter_that_works_during_a_push_at_a_wall_is_the_exit_and_the_wall_is_none():
    state = hall(50, {})
    (x, y), arrivals = state.at, Arrivals(state)
    state.atlas.put_exit("hall", Exit((x, y), "teleporter.111"))
    state.survey.test((x + 1, y), is_open=False)
    arrivals.is_leaving = True
    arrivals.depart(0, stepping_to=(x + 1, y))
    arrivals.hear("Vault (/town/vault) in Town")
    arrivals.settle(0)
    assert [(exit.at, exit.to) for exit in state.atlas.areas["hall"].exits.values()] == [((x, y), "vault")]
