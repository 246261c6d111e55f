"""The short form. `python -m bench.faults` is the long one."""

from random import Random

import pytest

from bench.faults.kill import kill
from bench.faults.suite import GROUNDS, inflict
from tests.needs import module


@pytest.mark.parametrize("name", GROUNDS)
def test_every_fault_is_survived(name, tmp_path):
    if name == "tangram":
        module("shapely")
    assert set(inflict(name, tmp_path, seed=1)) == set(GROUNDS[name].faults())


def test_a_killed_bot_leaves_a_sound_store(tmp_path):
    assert kill(tmp_path, Random(1)) >= 0
