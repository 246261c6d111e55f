"""A party in a MUD, whose members number its rooms each in their own order."""

import cProfile
from random import Random

import pytest

from agent.core.clock import VirtualClock
from agent.core.messages import Order
from agent.core.relations import Place
from agent.games.mud.words import OPPOSITE
from agent.games.mud.world.map import Room
from agent.lab.episode import call_inline
from agent.memory import Memory
from agent.memory.journal import Ware
from agent.party.notices import Party
from agent.session.bot import Bot, settings_of_party
from tests.mud.diku import Diku
from tests.mud.rig import Bench

URL = "telnet://127.0.0.1:1"


class Band:
    """Each has a copy of the world to itself, so they learn of each other only through the party."""

    def __init__(self, rooms=None, starts=("hall", "hall"), is_sharing=True):
        self.is_sharing = is_sharing
        self.party, self.clock, self.members = Party(has_one_goal=True), VirtualClock(), []
        for name, start in zip(("Ada", "Bo"), starts, strict=True):
            server = Diku()
            server.rooms, server.room, server.lines = rooms or server.rooms, start, {}
            self.members.append(Bench(server, URL, name=name, model=["none"], party=self.party))
        settings = settings_of_party(self.members[0].bot.settings)
        self.bot = Bot(settings, Memory(), self.clock, call_inline, party=self.party)
        self.bot.controller.connected(self.clock())
        self.run(8)

    def run(self, seconds):
        for _ in range(int(seconds / 0.05)):
            self.clock.now += 0.05
            for member in self.members:
                member.step()
                if self.is_sharing:
                    member.bot.party_side.step()
            self.bot.controller.step([], self.clock())
            self.bot.controller.answer_inbox(self.clock())
            self.bot.party_side.step()

    def order(self, text, member=None, seconds=12):
        bot = member.bot if member else self.bot
        receipt = bot.board.post(Order(text))
        self.run(seconds)
        assert receipt.result(0).accepted, receipt.result(0).text
        return bot.controller.orders.queue.finished[-1]


def test_a_named_place_a_shop_and_a_danger_are_put_in_the_right_one_of_three_twins():
    band = Band(starts=("hall", "chute"), is_sharing=False)
    ada, bo = band.members
    band.order("west, then west, then west", bo, 6)
    band.order("east, then name this place camp", ada, 4)
    assert ada.server.room == bo.server.room and ada.state.here != bo.state.here
    ada.state.memory.journal.note_ware(Ware("bread", 3, "a long corridor", Place(ada.state.here), 0))
    ada.state.sites.note(ada.state.here, shunned_below=1, danger="killed by a rat")
    band.order("east, then east, then east, then down", ada, 8)
    band.order("west", bo, 3)
    band.is_sharing = True
    band.run(3)
    assert bo.state.places[bo.state.memory.events.people["Ada"].at.area].name == "The Yard"
    assert band.order("go to the camp", bo, 4).status == "done"
    assert bo.server.room == "a"
    assert [ware.name for ware in bo.state.memory.journal.stock(bo.state.here)] == ["bread"]
    assert bo.state.sites.get(bo.state.here).danger == "killed by a rat"


def test_the_party_comes_back_to_where_its_first_member_stood():
    band = Band(is_sharing=False)
    ada, bo = band.members
    band.order("east, then east", ada, 5)
    band.is_sharing = True
    band.order("north", bo, 4)
    assert band.order("wait 1 second, then come back here").status == "done"
    assert ada.server.room == bo.server.room == "b"


def test_a_place_that_cannot_be_recognised_is_left_out():
    band = Band(starts=("cave", "hall"))
    ada, bo = band.members
    assert band.order("name this place camp", ada, 3).status == "done"
    assert "camp" not in bo.state.memory.cells.names and "Ada" not in bo.state.memory.events.people
    assert "Bo: it does not know where that is" in band.order("wait 1 second, then come back here", seconds=4).detail


def wander(member, rng, at, steps, truth):
    """Over five rooms by five, of which a third are alike."""
    moves = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

    def exits():
        return [way for way, (dx, dy) in moves.items() if 0 <= at[0] + dx < 5 and 0 <= at[1] + dy < 5]

    for _ in range(steps):
        way = rng.choice(exits())
        at = at[0] + moves[way][0], at[1] + moves[way][1]
        text = "Trees stand all round." if sum(at) % 3 == 1 else f"Stone {at} lies here."
        member.state.location.head(way)
        member.game.reader.see(Room("A Wood", text, exits()))
        member.game.tick += 1
        truth.setdefault(member.state.here, set()).add(at)
        yield at


@pytest.mark.parametrize("seed", range(4))
def test_two_who_wander_among_twins_agree_on_where_the_other_is(seed):
    rooms = {"start": ("A Wood", "Stone (0, 0) lies here.", dict.fromkeys(["east", "south"], "start"))}
    band, rng, truths = Band(rooms, ("start", "start")), Random(seed), ({}, {})
    ada, bo = band.members
    walks = [wander(member, rng, (0, 0), 150, truth) for member, truth in zip(band.members, truths, strict=True)]
    told = []
    for at, _ in zip(*walks, strict=True):
        for member in (ada, bo, ada, bo):
            member.bot.party_side.step()
        told.append((bo.state.memory.events.people["Ada"].at.area, at))
    checked = [truths[1][key] == {at} for key, at in told if key in truths[1]]
    assert len(checked) > 75 and all(checked)


def test_a_large_map_comes_in_little_by_little():
    band = Band()
    ada, bo = band.members
    for number in range(2000):
        ada.state.location.head("south" if number % 40 == 0 else "east")
        ada.game.reader.see(Room(f"Field {number}", "Grass.", [*OPPOSITE][:4]))
    ada.game.tick += 1
    ada.bot.party_side.step()
    bo.bot.party_side.step()
    assert len(bo.state.places) < 100
    with cProfile.Profile() as profile:
        bo.bot.party_side.step()
    assert sum(entry.callcount for entry in profile.getstats()) < 20_000
    for _ in range(250):
        bo.bot.party_side.step()
    assert len(bo.state.ways.routes()) == len(ada.state.places)
