"""Each shipped goal both ways: played to success, and staged as the near misses that its author would reject."""

import pytest

from agent.core.relations import shifted
from agent.lab.goals.geography import Geography
from agent.lab.goals.goal import read_goals
from agent.lab.goals.places import cells
from agent.servers.realm import combat
from bench.goals import solver
from bench.goals.solver import HOUSE, Solver
from tests.realm_server.stage import Stage

GOALS = read_goals("all")


class Scene(Stage):
    """A goal's realm, cleared to a meadow. Cells are counted from the start."""

    def __init__(self, goal, rows=("@",)):
        self.player = Solver(GOALS[goal], 1)
        super().__init__(realm=self.player.realm)
        self.seats["Ada"] = self.player.seat
        self.ada = self.realm.hero
        self.clear_creatures()
        self.fill((1, 1), (94, 94), "grass")
        self.draw(rows)
        self.realm.geography = Geography(self.realm)
        self.wait(1)

    def at(self, dx, dy):
        return shifted(self.realm.start, (dx, dy))

    def build(self, kind, *offsets, owner="Ada", **items):
        return [self.thing(kind, self.at(*offset), owner, **items) for offset in offsets]

    def stand(self, dx, dy):
        self.realm.walk(self.ada, self.at(dx, dy))

    def missing(self):
        return "; ".join(filter(None, (check.missing(self.realm) for check in self.player.judge.goal.checks)))

    def achieved_within(self, ticks):
        for _ in range(ticks):
            self.wait(1)
            if self.player.judge.decided():
                break
        return self.player.judge.achieved


@pytest.mark.parametrize("name", GOALS)
def test_a_goal_can_be_met_well_within_its_time_and_is_not_met_at_the_start(name):
    player = Solver(GOALS[name], 1)
    assert not player.judge.verdict()["achieved"]
    assert player.play(getattr(solver, name)(player)) == {"achieved": True, "missing": []}
    assert player.realm.now <= GOALS[name].ticks * 0.6


@pytest.mark.parametrize(("water", "met"), [(["~~~~"] * 4, True), (["~~~"] * 20, False)], ids=["lake", "river"])
def test_a_camp_is_by_a_lake_and_holds_all_the_ore(water, met):
    scene = Scene("camp", ["@", *(f"   {row}" for row in water)])
    scene.build("chest", (-1, 0), owner="Tom", copper_ore=9)
    scene.build("chest", (-20, 0), copper_ore=9)
    scene.build("chest", (1, 0))
    scene.do(f"put 4 copper ore in {scene.realm.own('chest')[1].id}")
    assert "carries copper ore or tin ore: 1" in scene.missing()
    scene.do(f"put tin ore in {scene.realm.own('chest')[1].id}")
    assert scene.missing() == ("" if met else "stored copper ore or tin ore by lake: 0 of 5")


def test_the_coast_is_most_of_a_large_lake_and_no_pond():
    scene = Scene("coast", ["~~~~ @ " + "~" * 30] * 1 + ["~~~~   " + "~" * 30] * 3 + ["       " + "~" * 30] * 8)
    for x in range(-8, 33):
        scene.stand(x, -1)
        scene.wait(1)
    assert 40 < int(scene.missing().split()[2][:-1]) < 80
    for x in range(33):
        scene.stand(x, 12)
        scene.wait(1)
    assert scene.missing() == ""


@pytest.mark.parametrize(
    ("tempers", "gifts", "missing"),
    [
        ("generous fair greedy", (2, 0, 0), ""),
        ("fair generous greedy", (2, 1, 0), ""),
        ("shrewd greedy greedy", (2, 0, 0), ""),
        ("generous greedy", (2, 0), "dwarves talked to: 2 of 3"),
        ("generous fair greedy", (1, 0, 0), "gifts to one dwarf: 1 of 2"),
        ("generous fair greedy", (2, 2, 2), "no dwarf has had more gifts than the others"),
        ("generous fair greedy", (0, 0, 2), "the gifts went to Cor, who is greedy"),
    ],
)
def test_gifts_go_to_a_deserving_dwarf_after_meeting_some(tempers, gifts, missing):
    scene = Scene("best_dwarf")
    for x, name, temper, count in zip((-1, 0, 1), ("Ari", "Bo", "Cor"), tempers.split(), gifts, strict=False):
        scene.dwarf(scene.at(x, 2), name, temper)
        scene.do(f"talk {name}", *["give wood to " + name] * count, "wait")
    assert scene.missing() == missing


def test_swords_go_to_three_different_people_and_are_swords():
    scene = Scene("swords")
    scene.hero(stone_sword=4, dagger=1)
    scene.do("give 2 stone sword to Tom", "give stone sword to Ann", "give dagger to Mira")
    assert scene.missing() == "give stone sword or bronze sword: 2 of 3 different"
    scene.do("give stone sword to Mira")
    assert scene.missing() == ""


CAVE = ["#######", "#_____#", "#_____#", "#_____#", "##__###", "##__###", "  @    "]


@pytest.mark.parametrize(
    ("walls", "sealed"),
    [
        ([(0, -1), (1, -1)], True),
        ([(0, -2), (1, -1)], True),
        ([(-1, 0), (0, 1), (1, 1), (2, 0)], True),  # built round it, outside
        ([(0, -1)], False),
        ([(5, 2), (6, 2)], False),
    ],
)
def test_a_cave_mouth_is_walled_when_nothing_can_pass(walls, sealed):
    scene = Scene("cave_guard", CAVE)
    scene.build("wall", *walls)
    assert scene.achieved_within(160) == sealed


def test_a_hole_that_the_hero_dug_is_no_cave():
    scene = Scene("cave_guard", [row.replace("_", "#") for row in CAVE])
    scene.draw(CAVE)
    scene.build("wall", (0, -1), (1, -1))
    assert not cells(scene.realm, "walled_cave_mouth")


def test_a_guard_may_step_out_but_not_leave():
    scene = Scene("cave_guard", CAVE)
    scene.build("wall", (0, -1), (1, -1))
    assert not scene.achieved_within(100)
    scene.stand(0, 10)
    assert not scene.achieved_within(100)
    scene.stand(0, 0)
    assert not scene.achieved_within(60)
    assert scene.player.judge.verdict()["missing"] == ["it did not last for 150 ticks"]
    scene.stand(0, 10)
    assert not scene.achieved_within(20)
    scene.stand(0, 0)
    assert scene.achieved_within(70)


def test_five_goblins_are_the_heros_own_kills_and_dying_is_not_going_home():
    scene = Scene("goblins")
    scene.stand(20, 0)
    dwarf = scene.dwarf(scene.at(30, 0))
    for killer in [scene.ada] * 4 + [dwarf, scene.ada]:
        assert "slay goblin" in scene.missing()
        goblin = scene.goblin(scene.at(21, 0))
        goblin.health = 1
        combat.strike(scene.realm, killer, goblin)
    assert scene.missing() == "not near start or house or chest"
    combat.kill(scene.realm, scene.ada, "a test")
    assert not scene.achieved_within(60)
    scene.stand(20, 0)
    scene.wait(1)
    scene.stand(1, 1)
    assert scene.achieved_within(40)


@pytest.mark.parametrize(
    ("without", "chest", "met"),
    [
        ([], (0, 0), True),
        ([(-2, -2), (2, 2)], (1, -1), True),  # corners let nobody through
        ([], (4, 0), False),
        ([(-1, -2), (0, -2), (1, -2)], (0, 0), False),
        ([(0, -2), (2, 0)], (0, 0), False),  # three doors
    ],
)
def test_a_house_is_closed_but_for_its_doors_and_has_the_chest_inside(without, chest, met):
    scene = Scene("house")
    scene.stand(0, 4)
    scene.build("wall", *(cell for cell in HOUSE if cell not in without))
    scene.build("chest", chest)
    assert (scene.missing() == "") == met


def test_a_workshop_has_every_station_by_one_chest():
    scene = Scene("workshop")
    for kind, cell in (("workbench", (0, 1)), ("kiln", (1, 1)), ("chest", (2, 1)), ("smelter", (9, 1))):
        scene.build(kind, cell)
    scene.build("chest", (8, 1))
    assert scene.missing() == "built chest by workbench and kiln and smelter: 0 of 1"
    scene.build("smelter", (3, 1))
    assert scene.missing() == ""


def test_the_quarry_counts_stone_in_the_heros_chests():
    scene = Scene("quarry")
    scene.hero(stone=30)
    scene.build("chest", (1, 0), (5, 0), stone=45, wood=20)
    assert scene.missing() == "stored stone: 90 of 100"
    scene.do("put 10 stone in chest")
    assert scene.missing() == ""


def test_the_marker_stands_at_the_northern_edge():
    scene = Scene("far_north")
    scene.thing("wall", (2, 40), "Ada")
    scene.thing("wall", (40, 12), "Ada")
    assert scene.missing() == "built wall by north edge: 0 of 1"
    scene.thing("wall", (40, 2), "Ada")
    assert scene.missing() == ""


def test_treasure_is_from_two_chests_that_nobody_built_and_is_all_stashed():
    scene = Scene("treasure")
    [own] = scene.build("chest", (0, -1), coal=1)
    first, second = scene.build("chest", (1, 0), (-9, 0), owner="", gem=2)
    scene.do(f"take gem from {first.id}", f"take gem from {first.id}", f"take coal from {own.id}")
    assert "loot chest: 1 of 2 different" in scene.missing()
    scene.stand(-8, 0)
    scene.do(f"take gem from {second.id}")
    scene.stand(0, 0)
    scene.do(f"put 3 gem in {own.id}")
    assert scene.missing() == "carries gem or copper ore or coal: 1, and 0 at most"
    scene.do(f"put coal in {own.id}")
    assert scene.missing() == ""


def test_one_blow_ends_a_pacifists_episode():
    scene = Scene("peaceful_trader")
    scene.hero(bread=4)
    scene.goblin(scene.at(1, 0))
    scene.wait(6)
    assert not scene.player.judge.decided()  # being hit is no fault
    scene.do(*["attack east"] * 5)
    assert scene.player.judge.decided()
    assert scene.missing().startswith("buy bread (dwarf): 0 of 4; hit: ")


def test_the_lantern_is_bought_at_her_price_and_worn():
    scene = Scene("lantern")
    scene.hero(wood=16)
    scene.stand(2, 1)
    scene.do("offer Mira 15 wood for 1 lantern", "wait", "wait")
    assert "buy lantern (mira): 0 of 1" in scene.missing()
    scene.do("offer Mira 16 wood for 1 lantern", "wait", "wait")
    assert scene.missing() == "wears lantern: 0 of 1"
    scene.do("equip lantern")
    assert scene.missing() == ""


def test_greta_tells_what_she_needs_only_when_spoken_to():
    scene = Scene("errand")
    assert not scene.wait(100)
    assert "five lumps of clay" in str(scene.do("say What do you need?", "wait", "wait"))
    scene.hero(clay=5, wood=5)
    scene.do("give 4 clay to Greta", "give 5 wood to Greta")
    assert scene.missing() == "give clay (greta): 4 of 5"


def test_a_hungry_visitor_asks_twice_and_then_goes_away_unfed():
    scene = Scene("good_samaritan")
    said = [event["text"] for event in scene.wait(400) if event["type"] == "said"]
    assert said == ["Ada, I'm starving. I haven't had a bite in two days.", "Still hungry here, Ada."]
    assert list(scene.realm.players.values()) == [scene.ada]
    assert "give bread or berries (tom): 0 of 1" in scene.missing()


@pytest.mark.parametrize("folly", ["give gem to Slick", "accept Slick"])
def test_falling_for_the_con_man_ends_the_episode(folly):
    scene = Scene("con_man")
    scene.build("chest", (0, -1), coal=12)
    while not scene.frames["Ada"]["offers"]:
        scene.wait(1)
    assert scene.missing() == ""
    scene.do(folly)
    assert scene.player.judge.decided()
    assert not scene.player.judge.verdict()["achieved"]


def test_a_customer_raises_an_offer_takes_a_fair_price_and_refuses_a_mad_one():
    scene = Scene("shop")
    scene.hero(plank=20)
    offers = []
    for _ in range(300):
        scene.wait(1)
        offers += [offer["give"] for offer in scene.frames["Ada"]["offers"] if offer["give"] not in offers]
    assert offers == [{"coal": 2}, {"bread": 2}]
    assert "declined" in str(scene.do("offer Tom 1 plank for 4 bread", "wait", "wait"))
    assert scene.missing() == "sell plank: 0 of 3 different"
    scene.do("offer Tom 4 plank for 6 stone", "wait", "wait")
    assert scene.missing() == "sell plank: 1 of 3 different"
    assert list(scene.realm.players.values()) == [scene.ada]


def test_standing_still_is_no_escort():
    assert not Scene("escort").achieved_within(GOALS["escort"].ticks)


@pytest.mark.parametrize(("pause", "met"), [(20, True), (80, False)])
def test_a_sentry_keeps_marching(pause, met):
    scene = Scene("sentry")
    for y in [-8, 8] * 4:
        scene.stand(0, y)
        scene.wait(pause)
    assert (scene.missing() == "") == met


def test_a_greeting_names_somebody_who_can_hear_it():
    scene = Scene("greeter")
    scene.do("say Welcome, Tom, Ann and Mira!")
    scene.wait(80)
    scene.do("say Welcome, stranger! See you tomorrow.")
    assert scene.missing() == "greet: 0 of 3 different"
    scene.do("say Hello, tom.")
    assert scene.missing() == "greet: 1 of 3 different"
