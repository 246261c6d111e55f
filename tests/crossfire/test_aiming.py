"""What spells and bows are taken for, and whom they could reach."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent.core.relations import COMPASS, shifted
from agent.games.crossfire.ranged import lines
from agent.games.crossfire.ranged.spells import BLAST, CONE, SEEKING, STRAIGHT, WILD, nature_of, spell_in
from agent.games.crossfire.world.shots import Shots
from agent.rpg.capabilities import Purpose

ways = st.sampled_from(sorted(COMPASS.values()))


@pytest.mark.parametrize(
    ("name", "purpose", "shape"),
    [
        ("magic bullet", Purpose.HARMS, STRAIGHT),
        ("cause light wounds", Purpose.HARMS, STRAIGHT),
        ("cause many wounds", Purpose.OTHER, WILD),
        ("create missile", Purpose.OTHER, None),
        ("protection from poison", Purpose.HELPS, None),
        ("minor healing", Purpose.HEALS, None),
        ("small lightning", Purpose.HARMS, WILD),
        ("rune of fire", Purpose.OTHER, WILD),
        (spell_in("wand of small fireball (lvl 3)"), Purpose.HARMS, BLAST),
        (spell_in("wand"), Purpose.OTHER, WILD),
        ("a spell of some other server", Purpose.OTHER, WILD),
    ],
)
def test_a_spell_is_harmless_only_if_it_is_known_to_be(name, purpose, shape):
    assert nature_of(name)[:2] == (purpose, shape)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([STRAIGHT, SEEKING, CONE, BLAST, WILD]), ways, st.integers(2, 11), ways)
def test_whoever_could_step_into_the_line_is_exposed(shape, way, steps, aside):
    on_line = shifted((0, 0), way, steps)
    assert lines.way_to((0, 0), on_line) == way
    assert lines.is_exposed(shape, (0, 0), way, on_line)
    assert lines.is_exposed(shape, (0, 0), way, shifted(on_line, aside))


def test_one_interrupted_shot_does_not_make_a_quick_bow_seem_slow():
    shots = Shots()
    for ticks in (5, 5, 1, 5):
        shots.note_nocking("hunters_bow", ticks)
    for ticks in (16, 2, 2, 2):
        shots.note_nocking("bow", ticks)
        assert shots.nocking("bow") < shots.nocking("hunters_bow")
