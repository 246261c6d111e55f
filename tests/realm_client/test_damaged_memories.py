"""One bad row in what is remembered of a world does not end the run."""

from contextlib import closing

import pytest

from agent.games.tiles.learning.beliefs import Belief
from agent.memory import Memory
from agent.memory.cells import PlaceRecord
from agent.memory.store import Store
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at

DAMAGE = {
    "belief": lambda state: state.beliefs.held.put("recipes.plank.needs", Belief("junk", "seen", "")),
    "new name": lambda state: state.beliefs.held.put("names.plank.now", Belief([3], "seen", "")),
    "place": lambda state: state.memory.cells.places.put("a room", PlaceRecord("chest", 0)),
    "dates": lambda state: state.memory.cells.seen.put("1,1", (1, 2, 3)),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_the_hero_plays_on_with_the_rest(damage, tmp_path):
    stage, path = Stage(), tmp_path / "ada.sqlite"
    stage.hero(wood=1)
    with closing(Store(path)) as store:
        rig = Rig(stage.realm, memory=Memory(store))
        rig.obey("name this place camp, then go east 3 steps")
        damage(rig.state)
        rig.bot.controller.save()
    stage.realm.disconnect(rig.seat)
    with closing(Store(path)) as store:
        card = Rig(stage.realm, memory=Memory(store)).obey("make 2 planks, then go to camp")
    assert card["status"] == "done" and stage.hero().at == at(0, 0)
