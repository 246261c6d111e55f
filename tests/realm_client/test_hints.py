import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.core.relations import STEPS, bearing
from agent.games.realm.hints import read_hint
from agent.servers.realm import dialogue
from tests.realm_client.rig import Rig
from tests.realm_server.stage import MIDDLE, Stage, at


@pytest.fixture(scope="module")
def rig():
    stage = Stage()
    stage.hero(facing="north")
    return Rig(stage.realm)


@given(st.integers(-20, 20), st.integers(-20, 20), st.sampled_from(list(STEPS)), st.integers(0, 999))
def test_every_hint_that_a_dwarf_gives_is_read_rightly(rig, dx, dy, facing, seed):
    vein, realm = at(dx, dy or 1), rig.world
    hero = realm.characters["ada"]
    hero.facing = facing
    realm.paint(vein, "tin_vein")
    realm.random.seed(seed)
    rig.step()
    rumour = read_hint(rig.state, "Borin", dialogue.hint(realm, hero, vein))
    realm.paint(vein, "grass")
    assert (rumour.subject, rumour.heading) == ("tin_ore", bearing(MIDDLE, vein))


@pytest.mark.parametrize(
    "text", [*dialogue.REMARKS["small_talk"], "There is no tin to the north.", "Tin? Right you are."]
)
def test_small_talk_sends_the_hero_nowhere(rig, text):
    assert not read_hint(rig.state, "Borin", text).heading


def test_somebody_elses_left_is_not_ours(rig):
    assert read_hint(rig.state, "Borin", "Listen, Bob. I saw tin on your left.") is None
