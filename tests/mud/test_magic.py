"""A caster in the village. The real ROM has its turn in the conformance suite."""

import random

import pytest

from agent.games.mud.wire import lore
from tests.mud.rig import Bench
from tests.mud.village import RAT, Village

URL = "telnet://mud.test:4000"
COSTS = {"magic missile": 20, "earthquake": 20, "cure light": 10, "armor": 10, "gloom": 10}
EVE = "Eve the Brave is standing here."


class College(Village):
    trainings = 0

    def __init__(self):
        super().__init__()
        self.mana, self.slips, self.went_off, self.trained = 100, 0, [], []
        self.grades = dict.fromkeys(COSTS, 80) | {"dagger": 40}
        self.lines["square"] = [RAT]

    def say(self, *lines):
        self.out += [*lines, "", f"<{self.health}hp {self.mana}m 80mv> "]

    def do_score(self, _):
        vitals = f"You have {self.health}/20 hit, {self.mana}/100 mana, 80/80 movement."
        sessions = f"You have {self.practices} practices and {self.trainings} training sessions."
        told = ["You are Ada, level 3, 17 years old.", "Race: elf  Sex: female  Class: mage", vitals]
        return [*told, sessions] if self.trainings or self.trained else told

    def do_train(self, name):
        if self.room != "guild":
            return ["You can't do that here."]
        self.trained, self.trainings = [*self.trained, name], self.trainings - 1
        return ["You feel better."]

    def do_practice(self, name):
        if not name:
            row = "".join(f"{name:<18} {grade:3d}%  " for name, grade in self.grades.items())
            return [row, f"You have {self.practices} practice sessions left."]
        if self.room != "guild":
            return ["You can't do that here."]
        self.grades[name], self.practices = self.grades[name] + 30, self.practices - 1
        return [f"You practice {name}."]

    def do_spells(self, _):
        return [f"Level  1: {name:<18}  {cost:3d} mana" for name, cost in COSTS.items()]

    def do_cast(self, words):
        name = words.split("'")[1]
        if self.room == "den":
            return ["A hush smothers the words."]
        if self.slips:
            self.slips, self.mana = self.slips - 1, self.mana - COSTS[name] // 2
            return ["You lost your concentration."]
        self.mana -= COSTS[name]
        self.went_off.append(words)
        if name == "cure light":
            self.health = 20
        return ["Sparks fly."]

    def do_sleep(self, _):
        self.mana = 100
        return ["Okay."]

    def do_quaff(self, word):
        self.health = 20
        return [f"You quaff {self._take_out(word)}."]

    do_rest = do_sleep


@pytest.fixture
def college():
    return College()


def obedient(college):
    return Bench(college, URL, model=["none"], reflexes=False).run(15)


def card(bench, order, seconds=40):
    receipt, _ = bench.order(order, seconds=seconds)
    return next(card for card in bench.look().orders if card["id"] == receipt.order)


def test_the_sheet_has_class_spells_and_mana_unasked(college):
    seen = obedient(college).look().observation
    assert "level 3 elf mage" in seen.situation and "magic missile (harms, 20 mana)" in seen.situation
    assert "dagger 40%" in seen.situation and "dagger (" not in seen.situation
    assert seen.vitals["mana"] == (100, 100)


def test_a_lost_spell_is_tried_again_after_a_rest_for_mana(college):
    college.mana, college.slips = 20, 4
    assert card(obedient(college), "cast armor", 60)["status"] == "done"
    assert college.went_off == ["'armor'"] and "rest" in college.heard


def test_a_spell_that_was_not_paid_for_is_not_done(college):
    college.room, college.lines["den"] = "den", []
    failed = card(obedient(college), "cast armor")
    assert failed["status"] == "failed" and "hush" in failed["detail"]


@pytest.mark.parametrize(
    "order",
    [
        "cast magic missile at Eve",
        "cast gloom on Eve",
        "cast gloom",
        "cast earthquake",
        "cast earthquake at the rat",
        "use the wand on Eve",
        "recite the scroll on Eve",
        "brandish the staff",
    ],
)
def test_nothing_that_may_harm_goes_near_a_player(college, order):
    college.lines["square"].append(EVE)
    college.carried = ["a black wand", "a grey scroll", "an oak staff"]
    receipt, sent = obedient(college).order(order)
    assert "player" in receipt.text and not sent


def test_a_player_may_be_healed(college):
    college.lines["square"].append(EVE)
    assert card(obedient(college), "cast cure light on Eve", 10)["status"] == "done"
    assert college.went_off == ["'cure light' eve"]


def test_it_finds_a_trainer_and_learns_until_the_spell_is_reliable(college):
    college.grades["armor"], college.practices = 1, 5
    college.lines["square"] = college.lines["den"] = []
    bench = obedient(college)
    assert "learn armor" in bench.order("cast armor", seconds=1)[0].text
    assert card(bench, "learn armor", 90)["status"] == "done"
    assert (college.grades["armor"], college.practices) == (61, 3)


def test_it_finds_a_trainer_to_train_or_practise_what_is_named(college):
    college.trainings = college.practices = 1
    college.lines["square"] = college.lines["den"] = []
    bench = obedient(college)
    assert card(bench, "train your dexterity once, then practise dagger", 90)["status"] == "done"
    assert (college.trained, college.grades["dagger"]) == (["dex"], 70)


def test_a_lesson_too_many_does_not_end_the_plan(college):
    college.trainings, college.practices, college.grades["dagger"] = 1, 3, 50
    college.lines["square"] = college.lines["den"] = []
    practise = college.do_practice
    college.do_practice = lambda name: (
        ["You are already learned."] if college.grades.get(name) == 80 else practise(name)
    )
    assert card(obedient(college), "practise dagger, then practise dagger, then train con", 120)["status"] == "done"
    assert (college.trained, college.practices) == (["con"], 2)


def test_a_hunt_by_spell_passes_over_what_a_rule_spares(college):
    college.lines["square"] = ["A brown mouse scurries about here."]
    bench = obedient(college)
    assert bench.order("never kill the mouse", seconds=0.1)[0].accepted
    bench.order("kill 1 monster with magic missile", seconds=0.1)
    bench.run(200, until=lambda: college.went_off)
    assert college.went_off == ["'magic missile' rat"]


def test_the_autopilot_heals_wards_and_fights_by_spells(college):
    college.lines["square"], college.health, college.heals = [], 10, False
    Bench(college, URL).run(200, until=lambda: college.kills)
    assert college.went_off[:3] == ["'cure light'", "'armor'", "'magic missile'"]


def test_a_rule_against_casting_holds_in_a_fight(college):
    college.lines["square"] = []
    bench = Bench(college, URL).run(60, until=lambda: "score" in college.heard)
    assert bench.order("never cast", seconds=0.1)[0].accepted
    bench.run(200, until=lambda: college.kills)
    assert college.kills and not college.went_off


def test_a_potion_is_quaffed_and_not_drunk(college):
    college.carried = ["a potion of cure light wounds"]
    assert card(obedient(college), "drink the potion", 10)["status"] == "done"
    assert "quaff potion" in college.heard and not college.carried


def test_a_glowing_thing_does_not_end_the_list_of_the_pack(college):
    college.carried = ["a jar ..It has a soft glowing aura!", "a black wand"]
    assert obedient(college).state.pack.carried == ["a jar", "a black wand"]


def test_any_list_of_skills_is_read_as_it_was_written(college):
    state, rng = obedient(college).state, random.Random(7)
    words = "acid blast cure light second attack stone skin axe".split()  # noqa: SIM905
    for _ in range(50):
        grades = {" ".join(rng.sample(words, rng.randint(1, 3))): rng.randint(1, 100) for _ in range(rng.randint(1, 9))}
        cells, columns = [f"{name:<18} {grade:3d}%  " for name, grade in grades.items()], rng.randint(1, 3)
        lore.read_reply(state, "practice", ["".join(cells[at : at + columns]) for at in range(0, len(cells), columns)])
        assert state.body.skills == grades
