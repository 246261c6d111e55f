"""What the hero learns of where prey is, of what it costs, and of what to fight it with."""

from agent.games.mud.skills import hunting
from agent.games.mud.world.bestiary import Bestiary, Creature
from agent.games.mud.world.map import Thing
from agent.games.mud.world.sites import Site, Sites
from agent.memory.ledger import Ledger
from agent.rpg.verbs import shops
from tests.mud.rig import Bench
from tests.mud.village import Village

WAIT = 600


def test_a_room_is_known_by_who_is_usually_found_there():
    sites = Sites(Ledger(Site, 10))
    for visit, found in enumerate((["troll", "fox"], ["troll"], ["troll"], ["troll"])):
        now = visit * WAIT
        sites.visited("cave", found, True, now, WAIT)
        sites.visited("cave", [], False, now, WAIT)
        sites.visited("road", [], False, now, WAIT)
    cave = sites.get("cave")
    assert cave.expected["troll"] > 0.8 and cave.expected["fox"] < 0.1
    assert [cave.due(now + share * WAIT) for share in (0.1, 0.5, 2)] == [0, 0.5, 1]


def test_one_flight_does_not_undo_many_wins():
    bestiary = Bestiary(Ledger(Creature, 10))
    bestiary.note("guard", level=10)
    for _ in range(3):
        bestiary.record("guard", "won", 20, hero_level=8)
    bestiary.record("guard", "lost", 80, hero_level=8)
    assert bestiary.cost("guard", 8, 100) == 50
    bestiary.record("guard", "lost", 80, hero_level=8)
    assert bestiary.cost("guard", 8, 100) > 100


def test_a_hero_who_has_lost_its_gear_does_not_count_on_old_wins():
    bestiary = Bestiary(Ledger(Creature, 10))
    bestiary.note("guard", level=10)
    bestiary.note("rat", level=2)
    for _ in range(3):
        bestiary.record("guard", "won", 20, hero_level=9)
    bestiary.forget_wins()
    assert bestiary.cost("guard", 9, 100) > 50 > 10 > bestiary.cost("rat", 9, 100)


def test_an_old_verdict_is_worth_asking_for_again():
    bestiary = Bestiary(Ledger(Creature, 10))
    bestiary.note("bear", level=12, sized_at=3)
    bestiary.note("dragon", level=23, sized_at=3)
    assert [bestiary.may_be_outgrown("bear", level) for level in (4, 7)] == [False, True]
    assert not bestiary.may_be_outgrown("dragon", 7)


def test_a_small_reward_corrects_a_coarse_verdict():
    bestiary = Bestiary(Ledger(Creature, 10))
    for name, level, points in (("rat", 1, 30), ("imp", 3, 270), ("wolf", 5, 750), ("cook", 7, 480)):
        bestiary.note(name, level=level)
        bestiary.note_reward(name, points)
    assert [bestiary.get(name).level for name in ("wolf", "cook")] == [5, 4]


class Armoury(Village):
    """As on a Diku, what comes off goes to the top of the pack."""

    def do_remove(self, _):
        self.carried.insert(0, self.worn.pop())
        return ["Okay."]

    def do_wield(self, word):
        if self.worn:
            return ["You're already wielding a weapon."]
        nth, _, word = word.rpartition(".")
        self.worn.append([name for name in self.carried if word in name][int(nth or 1) - 1])
        self.carried.remove(self.worn[0])
        return ["Okay."]


def test_a_better_sword_replaces_one_that_answers_to_the_same_word():
    armoury = Armoury()
    armoury.worn, armoury.carried = ["a rusty sword"], ["a fine sword"]
    Bench(armoury, "telnet://bench").run(30, until=lambda: "a fine sword" in armoury.worn)
    assert armoury.worn == ["a fine sword"]


def slay(state, key, seconds):
    state.fight.choose(Thing(key, "creature"))
    state.fight.clash(key)
    state.now += seconds
    state.fight.win(key)


def hunter():
    state = Bench(Village(), "telnet://bench", model=["none"], profile="circle").run(8).state
    state.body.stats["level"] = 4
    for key, reward in (("orc", 900), ("snail", 100)):
        state.bestiary.note(key, level=4, sized_at=4, reward=reward)
    return state


def test_prey_that_pays_far_less_than_the_rest_is_left_until_times_are_lean():
    state = hunter()
    for key in ("snail", *["orc"] * 25):
        slay(state, key, 30)
    assert hunting.worth(state, "orc") and not hunting.worth(state, "snail")
    state.now += 2 * 3600
    assert hunting.worth(state, "snail")


def test_what_has_poisoned_the_hero_is_no_prey():
    bench = Bench(Village(), "telnet://bench", model=["none"], profile="circle").run(8)
    bench.state.bestiary.note("snake", level=1, sized_at=1)
    bench.state.fight.choose(Thing("a snake", "creature"))
    assert hunting.worth(bench.state, "snake")
    bench.server.say("You feel very sick.")
    assert not hunting.worth(bench.run(1).state, "snake")


def test_for_money_a_foe_is_worth_what_it_carries():
    state = hunter()
    state.wants_money = True
    state.bestiary.note_loot("orc", 0)
    state.bestiary.note_loot("snail", 60)
    assert hunting.worth(state, "snail") > 10 * hunting.worth(state, "orc") > 0


def test_a_long_earning_goes_on_for_as_long_as_money_comes_in(monkeypatch):
    monkeypatch.setattr(shops, "LONGEST_EARNING", 100)
    village = Village()

    def find_coins(_):
        village.gold += 10
        return ["You get 10 gold coins."]

    village.do_get = find_coins
    bench = Bench(village, "telnet://bench", model=["none"], profile="circle").run(8)
    bench.order("earn 40 gold", seconds=0.1)
    bench.run(600, until=lambda: not bench.controller.orders.queue.waiting)
    assert bench.look().orders[-1]["status"] == "done" and village.now - bench.sent[0][0] > 150
