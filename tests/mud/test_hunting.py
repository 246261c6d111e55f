"""What the hero learns of where prey is, of what it costs, and of what to fight it with."""

import pytest

from agent.games.mud import policy
from agent.games.mud.skills import fights, hunting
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


def test_one_bad_fight_is_forgiven_as_its_peers_are_beaten():
    bestiary = Bestiary(Ledger(Creature, 10))
    for name in ("guard", "porter"):
        bestiary.note(name, level=10)
    bestiary.record("guard", "won", 100, hero_level=8)
    for _ in range(30):
        bestiary.record("porter", "won", 20, hero_level=8)
    assert 20 <= bestiary.cost("guard", 8, 100) < 25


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
    bestiary.note("cook", timed_at=8)
    bestiary.note_reward("cook", 1470)  # so the first was for another's death
    assert bestiary.get("cook").level == 7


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


def test_the_old_weapon_is_taken_up_again_when_the_new_one_will_not_be_held():
    armoury = Armoury()
    armoury.worn, armoury.carried = ["a dagger"], ["a fine sword", "a rusty knife"]
    wield = armoury.do_wield
    armoury.do_wield = lambda word: ["You are zapped."] if word == "sword" and not armoury.worn else wield(word)
    Bench(armoury, "telnet://bench").run(40)
    assert "remove dagger" in armoury.heard and armoury.worn[0] == "a dagger"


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


def test_a_worn_hero_naps_just_before_a_tick_once_the_beat_is_known():
    state = hunter()
    state.body.note_reports()

    def naps_after(seconds):
        state.now += seconds
        return bool(list(policy.napping(state)))

    state.note({"moves": 10, "max_moves": 100})
    for moves in (20, 30, 40):
        assert not naps_after(70)
        state.now += 5
        state.note({"moves": moves})
    assert [naps_after(seconds) for seconds in (40, 30, 10, 65)] == [False, True, False, True]


def test_a_pack_that_has_been_full_is_cramped_before_it_is_full_again():
    pack = hunter().pack
    pack.note_full()
    pack.carry(["a bone"] * 10)
    for held, is_cramped in ((9, True), (8, False), (12, True), (10, False)):
        pack.carry(["a bone"] * held)
        assert pack.is_cramped == is_cramped


def trade_blows(state, health, foe_health):
    state.fight.choose(Thing("a troll", "creature"))
    state.fight.attacked_by("a troll")
    state.note({"health": 100, "max_health": 100})
    state.fight.note_foe_health(1)
    for left in range(95, health - 1, -5):
        state.note({"health": left})
    state.fight.note_foe_health(foe_health)


@pytest.mark.parametrize(("foe_health", "leaves"), [(0.8, True), (0.3, False)])
def test_a_fight_that_is_being_lost_is_left_early(foe_health, leaves):
    state = hunter()
    trade_blows(state, 50, foe_health)
    assert fights.in_danger(state) == leaves


def test_the_hero_stays_awake_near_what_it_has_run_from():
    state = hunter()
    trade_blows(state, 25, 0.8)
    state.sites.set_role(state.here, "home", holds=False)
    state.fight.escape()
    assert list(policy.resting(state))[-1].intent.verb == "rest"
    state.now += 600
    assert list(policy.resting(state))[-1].intent.verb == "sleep"


def test_a_death_by_a_grudge_does_not_bar_the_way_to_the_corpse():
    state = hunter()
    room = state.here
    trade_blows(state, 25, 0.8)
    state.fight.escape()
    state.fight.attacked_by("a troll")
    state.die()
    assert not state.sites.is_dangerous(room, state.body.level, state.now + 600)


def test_a_room_that_the_hero_has_fled_from_can_be_passed_again_later():
    state = hunter()
    state.fight.attacked_by("a troll")
    state.fight.escape()
    assert [state.sites.is_dangerous(state.here, 4, state.now + later) for later in (600, 1800)] == [True, False]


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
