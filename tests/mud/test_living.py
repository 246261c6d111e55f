"""The aim of levelling, in a small world that has each of a hero's needs."""

import pytest

from agent.games.mud.world.bestiary import Bestiary, Creature
from agent.language.intent import Intent
from agent.memory.ledger import Ledger
from tests.language.identity import assert_menu_is_pure, assert_one_identity
from tests.mud.diku import Diku
from tests.mud.pawns import Pawns
from tests.mud.rig import Bench
from tests.mud.village import OGRE, RAT, Village

URL = "telnet://bench"


@pytest.fixture
def village():
    return Village()


def test_it_hunts_loots_wears_and_returns_for_more(village):
    bench = Bench(village, URL).run(600, until=lambda: village.kills == 3)
    assert village.kills == 3 and bench.game.aim == "levelling" and "a leather cap" in village.worn
    assert "kill ogre" not in village.heard and village.heard.count("consider ogre") == 1
    hero = bench.run(5).game.view()["hero"]
    assert hero["experience"] == 301 and hero["experience_per_hour"] > 0


def test_it_opens_doors_practises_and_sells_what_is_spare(village):
    Bench(village, URL).run(900, until=lambda: "sell cap" in village.heard)
    assert {"open south", "practice kick", "kick", "sell cap"} <= set(village.heard) and not village.practices


def test_a_caster_seeks_its_guild_before_it_hunts_on(village):
    village.do_practice = lambda _: ["magic missile    1%", "You have 1 practice session left."]
    bench = Bench(village, URL)
    bench.run(60, until=lambda: bench.state.body.skills)
    assert "in search of a guild" in bench.game.option(Intent("prowl")).why
    bench.run(200, until=lambda: "practice magic missile" in village.heard)
    assert village.room == "guild"


def test_it_finds_food_and_water_when_in_want(village):
    bench = Bench(village, URL).run(200)
    village.say("You are hungry.", "You are thirsty.")
    since = len(village.heard)
    bench.run(120)
    assert {"eat bread", "drink fountain"} <= set(village.heard[since:]) and not bench.state.body.conditions


@pytest.mark.parametrize(
    ("refuge", "names", "way_back"),
    [("shop", {}, "west"), ("field", {"north": "A Field", "south": "The Guild"}, "south"), ("field", {}, None)],
)
def test_a_flight_into_a_new_room_is_mapped_if_only_one_exit_fits(village, refuge, names, way_back):
    def flee(_):
        village.room = refuge
        village.look()
        return ["You flee head over heels."]

    village.do_flee, village.heals = flee, False
    village.lines["square"].append(OGRE)
    bench = Bench(village, URL, model=["none"], profile="circle").run(8)
    square, village.health = bench.state.here, 3
    bench.state.sites.note(square, beyond=names)
    village.say("The ogre hits you hard.")
    bench.run(5, until=lambda: bench.state.here != square).run(1)
    routes = bench.state.ways.routes()
    assert village.room == refuge and not village.entered
    assert (routes.first_way(square) if square in routes else None) == way_back


def test_it_heeds_a_warning_and_a_name(village):
    bench = Bench(village, URL).run(900)
    assert village.entered.count("moor") == 1 and not {"crag", "chasm"} & set(village.entered)
    assert bench.game.view()["rooms"]["A Moor 1"]["danger"]


def test_it_goes_back_for_its_corpse(village):
    bench = Bench(village, URL).run(300, until=lambda: village.foe)
    village.die()
    bench.run(300, until=lambda: village.worn)
    assert bench.told("death") and "a short sword" in village.worn


def test_it_fetches_from_its_corpse_what_the_pack_could_not_hold_at_first(village):
    def get_one(_):
        village.carried.append(village.corpse.pop())
        return ["A thing: you can't carry that many items."] if village.corpse else ["Okay."]

    bench = Bench(village, URL).run(300, until=lambda: village.foe)
    village.worn.append("a steel helmet")
    village.do_get = lambda word: get_one(word) if village.corpse else ["It is empty."]
    village.die()
    bench.run(400, until=lambda: len(village.worn) == 2)
    assert sorted(village.worn) == ["a short sword", "a steel helmet"]


def test_a_ghost_tries_each_way_back_and_is_not_counted_dead_twice(village):
    bench, village.do_resurrect = Bench(village, URL).run(12), lambda _: ["You live."]
    village.die()
    village.say("You have died and are part of the spirit world!")
    bench.run(40)
    assert len(bench.told("death")) == 1 and {"pray", "resurrect"} <= set(village.heard)


def test_never_fight_ends_the_hunt(village):
    bench = Bench(village, URL).run(10)
    bench.order("never fight")
    assert not bench.run(300).told("kill")


def test_it_leaves_what_it_is_told_to_avoid(village):
    village.room = "den"
    bench = Bench(village, URL, model=["none"]).run(12)
    bench.order("avoid the ogre")
    assert village.room != "den"


def test_it_does_not_repeat_one_command_until_it_is_taken_for_spam(village):
    village.health, village.heals = 5, False
    Bench(village, URL).run(170)
    assert village.heard.count("score") > 20 and "score " * 15 not in " ".join(village.heard)


def test_a_key_is_tried_on_a_locked_door(village):
    village.locked, village.carried = True, ["a small key"]
    bench = Bench(village, URL, model=["none"]).run(12)
    bench.order("go south", seconds=12)
    assert village.room == "guild" and "unlock south" in village.heard


@pytest.mark.parametrize(
    ("order", "command"),
    [
        ("drink from the fountain", "drink fountain"),
        ("open the south door", "open south"),
        ("go to sleep", "sleep"),
        ("drop the sword", "remove sword"),
        ("practice kick", "practice kick"),
        ("look at the cobbles", "look cobbles"),
        ("check your inventory", "inventory"),
        ("show me your equipment", "equipment"),
        ("look around", "look"),
        ("i", "inventory"),
        ("drink water from the fountain", "drink fountain"),
        ("open the door to the south", "open south"),
        ('type "pull rope"', "pull rope"),
    ],
)
def test_an_everyday_order_becomes_its_command(village, order, command):
    assert Bench(village, URL, model=["none"]).run(12).order(order)[1][0] == command


@pytest.mark.parametrize("aim", ["levelling", "exploring", "hunting", "looting", "company"])
@pytest.mark.parametrize(("world", "url"), [(Village, URL), (Diku, URL), (Pawns, "ws://bench")])
def test_every_deed_on_the_menu_has_one_identity(world, url, aim):
    bench = Bench(world(), url).run(12)
    for _ in range(20 if aim == "levelling" else 6):
        bench.controller.arbiter.course.take(aim, "model", bench.state.now)
        assert_menu_is_pure(bench.controller)
        assert assert_one_identity(bench.controller)
        bench.run(7)


def test_a_ware_can_be_bought_before_the_list_is_read(village):
    village.room = "shop"
    Bench(village, URL, model=["none"]).run(12).order("buy some bread")
    assert village.carried == ["a bread"]


def test_a_ware_is_not_taken_for_the_heros_own_gear(village):
    village.room, village.do_list = "shop", lambda _: ["  1)  Unlimited   A long sword     90"]
    bench = Bench(village, URL, model=["none"]).run(12)
    bench.order("list")
    assert bench.order("remove the sword")[1][0] == "remove sword"


def test_it_loots_its_own_kill_among_other_corpses(village):
    bench = Bench(village, URL).run(300, until=lambda: village.foe)
    village.foe, village.lines["field"] = 0, [f"The corpse of the {it} is lying here." for it in ("ogre", "rat")]
    village.say("The rat is dead!  R.I.P.")
    assert [command for command in bench.run(9).commands if command.startswith("get")] == ["get all 2.corpse"]


def test_a_corpse_is_looted_by_name_where_all_is_not_understood(village, tmp_path):
    (tmp_path / "mine.toml").write_text('[commands]\nloot = ""\nloot_each = "get {thing} {container}"')
    village.do_look = lambda _: ["It is dead.", "  Corpse contains:", "leather cap."]
    Bench(village, URL, profile=str(tmp_path / "mine.toml")).run(300, until=lambda: village.carried)
    assert village.heard[-2:] == ["look corpse", "get cap corpse"]


def test_an_exit_is_not_given_up_because_the_server_lagged(village):
    bench, answer = Bench(village, URL, model=["none"]).run(12), village._command
    village._command = lambda line: None
    bench.order("go north", seconds=6)
    village._command = answer
    bench.order("go north")
    assert village.room == "field"


def test_stronger_foes_are_dared_only_as_wins_prove_cheap():
    bestiary = Bestiary(Ledger(Creature, 10))
    for level in range(1, 6):
        bestiary.note(f"foe {level}", level=level)
    assert [bestiary.cost(f"foe {level}", 1, 20) for level in (1, 2, 3)] == [8, 12, None]
    bestiary.record("foe 2", "won", 2, hero_level=1)
    assert [bestiary.cost(f"foe {level}", 1, 20) for level in (2, 4, 5)] == [2, 4.5, None]
    bestiary.record("foe 4", "lost", 14, hero_level=1)
    assert bestiary.cost("foe 4", 1, 20) is None and bestiary.cost("foe 3", 1, 20) > 8


def test_a_refusal_is_believed_only_until_the_room_changes(village):
    bench, pull = Bench(village, URL, model=["none"]).run(12), Intent("type", args={"text": "pull rope"})
    bench.order(intents=(pull,))
    village.lines["square"] += [RAT, OGRE]
    bench.order("look")
    assert "Huh" in bench.game.option(pull).operator_only
    village.lines["square"].append("A rope hangs here.")
    bench.order("look")
    assert not bench.game.option(pull).operator_only


def test_what_was_read_is_kept_for_the_model_and_wakes_it(village):
    bench, things = Bench(village, URL, model=["none"]).run(12), ["cobbles", "fountain", "door", "cobbles"]
    for thing in things:
        bench.order(f"look at the {thing}", seconds=3)
    assert [line.partition(" gave")[0] for line in bench.game.observe().knows[:3]] == [
        f"look {it}" for it in things[:0:-1]
    ]
    assert [event["data"]["urgent"] for event in bench.events if event["kind"] == "reply"] == [True, True, True, False]


def test_a_costly_way_out_is_offered_but_never_taken_unasked(tmp_path):
    (tmp_path / "mine.toml").write_text('[commands]\nrescue = []\nlast_resort = ["give up"]')
    diku = Diku()
    diku.rooms, diku.lines = {"hall": ("A Pit", "It is deep.", {})}, {}
    bench = Bench(diku, URL, profile=str(tmp_path / "mine.toml")).run(300)
    assert "give up" not in diku.heard and 'type "give up"' in [option.label for option in bench.look().menu.offered]


def test_a_foe_that_flees_into_a_known_room_is_followed(village):
    village.room, kill = "field", village.do_kill
    bench = Bench(village, URL, model=["none"]).run(12)
    bench.order("go south, then go north")

    def scare(_):
        village.lines["square"], village.lines["field"], village.do_kill = village.lines["field"], [], kill
        return ["You slash the rat.", "A grey rat leaves south."]

    village.do_kill = scare
    bench.order("kill the rat", seconds=30)
    assert village.kills == 1 and village.room == "square"
