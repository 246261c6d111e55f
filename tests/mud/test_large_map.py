"""What a new room costs, counted in function calls."""

import cProfile

import pytest

from agent.games.mud.world.map import Room
from tests.mud.bazaar import Bazaar, Stall

WIDTH = 25


def calls_for_new_rooms(stall, title, known):
    """The hero winds through open country, and after each room decides and shows the page."""

    def enter():
        number = len(stall.state.places)
        row, column = divmod(number, WIDTH)
        stall.state.location.head("south" if not column else "west" if row % 2 else "east")
        room = Room(title.format(number), f"Stone {number} lies here.", ["north", "east", "south", "west"])
        stall.game.reader.see(room)
        return number

    while enter() < known:
        pass
    stall.look()
    with cProfile.Profile() as profile:
        for _ in range(3):
            enter()
            stall.controller.menus.best_step()
            stall.look()
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("aim", ["levelling", "exploring"])
def test_a_new_room_costs_no_more_on_a_large_map(aim):
    stall = Stall(Bazaar())
    stall.game.pursue(aim)
    assert calls_for_new_rooms(stall, "Field {}", 500) * 1.2 > calls_for_new_rooms(stall, "Field {}", 4990)


def test_nor_where_all_rooms_have_one_name():
    stall = Stall(Bazaar())
    assert calls_for_new_rooms(stall, "A Field", 450) * 1.2 > calls_for_new_rooms(stall, "A Field", 900)


def test_a_full_map_forgets_its_oldest_rooms():
    stall = Stall(Bazaar())
    stall.state.places.limit = 40
    for number in range(60):
        stall.state.location.head("east")
        stall.game.reader.see(Room(f"Field {number}", "Grass.", ["east", "west"]))
        assert stall.look().view["rooms"].keys() == stall.state.places.keys()
    assert len(stall.state.ways.routes()) == 40
