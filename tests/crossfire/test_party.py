"""A party on Debian's server. Its members share what they have seen, though each has its own ids and origins."""

import time

from agent.core.messages import Order
from agent.lab.episode import call_inline
from agent.memory import Memory
from agent.party.notices import Party
from agent.session.bot import Bot, settings_of_party
from tests.crossfire.rig import Player, see_off

HALL = """\
..........
.#..#...#.
....#$....
.##.......
......#..E"""
# It is worth more than most: the server does not share a mere 5.
ORC = "orc\nstand_still 1\nsleep 0\nrun_away 0\nrandomitems none\nhp 20\nmaxhp 20\ndam 0\nexp 200"
LEGEND = {"o": [ORC], "#": ["wall_0"], "$": ["ruby"]}


class Band:
    def __init__(self, server, *names):
        self.server, party = server, Party(has_one_goal=True)
        self.members = [Player(server, name=name, model=["none"], party=party) for name in names]
        settings = settings_of_party(self.members[0].bot.settings)
        self.bot = Bot(settings, Memory(), time.time, call_inline, party=party)
        self.bot.controller.connected(time.time())
        for member in self.members:
            member.resume()

    def until(self, condition, steps=1500):
        for _ in range(steps):
            if condition():
                return
            for member in self.members:
                member.step(0.01)
                member.bot.party_side.step()
            self.bot.controller.step([], time.time())
            self.bot.controller.answer_inbox(time.time())
            self.bot.party_side.step()
        raise AssertionError([member.said()[-8:] for member in self.members])

    def order(self, text, member=None):
        bot = (member or self).bot
        self.until(lambda: bot.game.present)
        receipt = bot.board.post(Order(text))
        bot.controller.answer_inbox(time.time())
        assert receipt.result(0).accepted, receipt.result(0).text
        plan = bot.controller.orders.queue.waiting[-1]
        self.until(lambda: plan.status in ("done", "failed"))
        assert plan.status == "done", plan.detail

    def disband(self):
        for member in self.members[1:]:
            member.leave()
            with self.server.keeper() as keeper:
                see_off(keeper, member.state.name)

    def send(self, member, path):
        arrivals = member.state.location.arrivals
        self.server.as_keeper(f"goto {path}", f"summon {member.state.name}")
        self.until(lambda: member.state.location.arrivals > arrivals)


def test_a_party_shares_places_and_hands_goods_over(server):
    cellar = server.add_map("cellar", "....\n.#..\n....", LEGEND)
    stairs = [f"stair_down\nslaying {cellar}\nhp 1\nsp 1"]
    hall = server.add_map("hall", HALL, LEGEND | {"E": stairs})
    band = Band(server, "Ada", "Bo")
    ada, bo = band.members
    band.send(ada, hall)
    band.order("go 5 steps east, then go 2 steps south, then name this place camp", ada)
    band.order("take the ruby", ada)
    band.send(bo, hall)
    band.order("Bo: go to the camp")
    band.order("Ada: give the ruby to Bo")
    band.until(lambda: bo.game.hero.count("ruby") == 1 and not ada.game.hero.count("ruby"))
    band.order("enter the stairs, then name this place den", ada)
    band.until(lambda: "den" in bo.state.memory.cells.names)
    band.order("go to the den", bo)
    band.until(lambda: bo.state.area.path == cellar and bo.game.hero.beings("Ada"))
    assert [area.path for area in bo.state.atlas.areas.values()].count(cellar) == 1
    band.disband()


def test_an_ordered_fight_is_fought_together_and_the_experience_is_shared(server):
    yard = server.add_map("yard", "............\n..........o.\n............\n.......o....", LEGEND, entrance=(2, 2))
    band = Band(server, "Ada", "Cy")
    for member in band.members:
        band.send(member, yard)
    band.until(lambda: all(member.game.hero.beings("orc") for member in band.members))
    before = [member.state.body["experience"] for member in band.members]
    band.order("kill 2 orcs")
    assert sum(member.game.hero.combat.kills("orc") for member in band.members) == 2
    gains = list(zip(band.members, before, strict=True))
    band.until(lambda: all(member.state.body["experience"] > had for member, had in gains), steps=100)
    band.disband()
