"""Shopping, searching and daily life, in a town of which the hero knows nothing at first."""

import pytest

from agent.games.mud import policy
from agent.games.mud.skills import gear
from agent.games.mud.words import lying_each_way, ungrouped
from agent.memory.journal import Topic
from tests.mud.bazaar import BREAD, SWORD, Bazaar, Stall

ROOMS = {
    "shop": ("The Square", "The road leads west. To the east is the market.", {"west": "road", "east": "market"}),
    "road": ("A Road", "Dust.", {"east": "shop", "west": "wood"}),
    "wood": ("A Wood", "Trees.", {"east": "road"}),
    "market": (
        "Market Street",
        "The bakery is to the north, and south is the weapon shop.",
        {"west": "shop", "east": "gate", "north": "bakery", "south": "smithy"},
    ),
    "bakery": ("The Bakery", "Flour.", {"south": "market"}),
    "smithy": ("The Weapon Shop", "Soot.", {"north": "market"}),
    "gate": ("Entrance to the Guild", "An arch.", {"west": "market", "east": "yard"}),
    "yard": ("A Yard", "Sand.", {"west": "gate"}),
}
PEOPLE = {
    "bakery": ["The baker stands here."],
    "smithy": ["The weaponsmith stands here."],
    "gate": ["A guard stands here."],
    "yard": ["A sailor stands here, waiting to train you."],
    "wood": ["A grey wolf stands here."],
}


class Town(Bazaar):
    def __init__(self):
        super().__init__()
        self.rooms, self.people, self.floor = ROOMS, dict(PEOPLE), {key: [] for key in ROOMS}
        self.carried, self.gold, self.lid = [], 100, "locked"
        self.stock = {
            "bakery": {BREAD: (0, 9)},
            "smithy": {
                "a long dagger": (9, 20),
                "a dagger": (0, 30),
                "a steel axe": (1, 200),
                "a steel dagger": (0, 60),
            },
        }

    def _command(self, line):
        return self.say(*self.answers[line]) if line in getattr(self, "answers", ()) else super()._command(line)

    def do_list(self, _):
        rows = [f"[{level:2} {price:5} -- ] {name}" for name, (level, price) in self.stock.get(self.room, {}).items()]
        return rows or ["You can't do that here."]

    def do_buy(self, word):
        stock = self.stock[self.room]
        before = len(self.carried)
        answer = self.move(word, list(stock), self.carried)
        self.gold -= sum(stock[name][1] for name in self.carried[before:])
        return answer

    def do_sell(self, words):
        if self.room == "smithy":
            return super().do_sell(words)
        return ["The baker tells you, 'I have no use for that.'" if self.room == "bakery" else "You can't do that."]

    def do_get(self, words):
        if not words.endswith(" chest"):
            return super().do_get(words)
        return ["The chest is closed."] if self.lid else self.move(words, self.bag, self.carried)

    def do_open(self, _):
        self.lid = "locked" if self.lid == "locked" else ""
        return ["It's locked."] if self.lid else ["You open the chest."]

    def do_unlock(self, _):
        self.lid = "shut"
        return ["*Click*"]


@pytest.fixture
def town():
    return Town()


@pytest.mark.parametrize(
    ("order", "room"),
    [
        ("find a shop", "bakery"),
        ("find the baker", "bakery"),
        ("go to the blacksmith", "smithy"),
        ("find a weapon store", "smithy"),
        ("find the trainer", "yard"),
        ("talk to the trainer", "yard"),
        ("find a monster", "wood"),
        ("go to the wolf", "wood"),
    ],
)
def test_a_search_goes_by_kind_and_by_the_signs(town, order, room):
    assert Stall(town).carry_out(order, 90)[0] == "done" and town.room == room
    assert room == "wood" or "road" not in town.visited


def test_a_search_for_what_is_nowhere_ends_and_says_so(town):
    status, why = Stall(town).carry_out("find the mayor", 120)
    assert status == "failed" and "no mayor" in why and town.visited == set(ROOMS)


@pytest.mark.parametrize(
    ("order", "bought", "unseen"),
    [
        ("buy a dagger", ["a dagger"], "bakery"),
        ("buy a weapon for at most 30", ["a dagger"], "bakery"),
        ("get a steel dagger", ["a steel dagger"], "bakery"),
        ("buy 3 loaves of bread", [BREAD] * 3, "smithy"),
        ("browse the bakery, then buy 2 loaves of bread", [BREAD] * 2, "smithy"),
        ("get some food", [BREAD], "smithy"),
    ],
)
def test_it_buys_at_the_likely_shop(town, order, bought, unseen):
    assert Stall(town).carry_out(order, 90)[0] == "done"
    assert town.carried == bought and unseen not in town.visited


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("buy a dagger for at most 29", "costs 30 gold at weapon shop, which is over the limit"),
        ("get a dagger for at most 29", "costs 30 gold"),
        ("buy a long dagger", "from level 9"),
        ("buy an axe", "you have 100 gold"),
        ("buy a canoe", "no shop"),
    ],
)
def test_what_is_not_bought_has_its_reason(town, order, reason):
    status, why = Stall(town).carry_out(order, 120)
    assert status == "failed" and reason in why and town.gold == 100


def test_the_limit_holds_when_the_price_has_risen(town):
    stall = Stall(town)
    assert stall.carry_out("ask the price of bread") == ("done", "bread costs 9 gold at bakery")
    town.stock["bakery"][BREAD] = 0, 11
    assert stall.carry_out("buy a bread for at most 10")[0] == "failed" and town.gold == 100
    assert [ware.price for ware in stall.state.memory.journal.offers("bread")] == [11]


def test_a_round_of_the_shops_ends_when_none_is_left(town):
    stall = Stall(town)
    assert stall.carry_out("browse 5 shops", 120)[0] == "done"
    assert {ware.shop for ware in stall.state.memory.journal.wares.values()} == {"bakery", "weapon shop"}


def test_a_sale_goes_on_to_a_shop_that_deals_in_the_thing(town):
    town.room, town.carried = "bakery", ["a mace"]
    assert Stall(town).carry_out("sell the mace") == ("done", "for 1 gold") and town.room == "smithy"


def test_the_autopilot_buys_a_better_weapon_once(town):
    town.room, town.gold, town.worn = "smithy", 600, ["a rusty knife"]
    town.do_wield = lambda word: [
        *town.move("knife", town.worn, town.carried),
        *town.move(word, town.carried, town.worn),
    ]
    Stall(town, model=[], profile="generic").run(40)
    assert town.worn == ["a steel axe"] and [line for line in town.heard if line.startswith("buy")][:1] == ["buy axe"]
    assert not any("dagger" in name for name in town.carried)


def test_a_refusal_shows_that_the_pack_is_full_and_junk_goes(town):
    town.floor["shop"], town.people = ["a pebble", "a rock"], {}
    stall = Stall(town)
    stall.carry_out("take the pebble")
    town.answers = {"get rock": ["A rock: you can't carry that many items."]}
    assert "can't carry" in stall.carry_out("take the rock")[1]
    assert stall.carry_out("wait until the pack is full", 3)[0] == "done"
    assert next(policy.steps(stall.state)).label == "drop pebble"


@pytest.mark.parametrize("order", ["loot the chest", "take all from the chest"])
def test_a_chest_is_unlocked_and_opened_to_get_at_it(town, order):
    town.floor["shop"], town.bag, town.carried = ["a chest"], ["a pearl"], ["a brass key"]
    assert Stall(town).carry_out(order)[0] == "done" and "a pearl" in town.carried


def test_what_a_container_holds_can_be_named(town):
    town.floor["shop"], town.bag, town.lid = ["a chest"], ["a pearl"] * 2, ""
    town.answers = {"look chest": ["It is of oak."], "look in chest": ["A chest holds:", "( 2) a pearl"]}
    stall = Stall(town)
    stall.carry_out("look in the chest")
    assert stall.carry_out("take 2 pearls from the chest")[0] == "done" and town.carried == ["a pearl"] * 2


def test_what_was_seen_lying_elsewhere_is_fetched_and_not_bought(town):
    town.floor["shop"] = [BREAD]
    assert Stall(town).carry_out("go east, then get a bread")[0] == "done"
    assert (town.carried, town.gold) == ([BREAD], 100)


def test_gear_is_identified_by_a_scroll_and_judged_by_its_figures(town):
    town.carried, town.worn = ["a scroll of identify", "a rusty sword", "a fine sword"], []
    town.answers = {"recite scroll sword": ["You recite a scroll.", "Damage is 2d8 (average 9)."]}
    town.answers |= {"recite scroll 2.sword": ["You recite a scroll.", "Damage is 1d4 (average 2)."]}
    stall = Stall(town)
    assert gear.is_better(stall.state, "fine sword", "rusty sword")
    for name in ("rusty sword", "fine sword"):
        stall.carry_out(f"identify the {name}")
    assert gear.is_better(stall.state, "rusty sword", "fine sword")


@pytest.mark.parametrize(("order", "command"), [("wear the boots", "wear boots"), ("drop the bread", "drop loaf")])
def test_a_word_for_wares_does_not_hide_what_is_carried(town, order, command):
    town.carried = ["a pair of leather boots", "a loaf of bread"]
    assert Stall(town).order(order, seconds=1)[1][0] == command


def test_a_flask_is_filled_at_the_nearest_spring(town):
    town.floor["shop"], town.carried = ["a fountain"], ["a water skin"]
    town.answers = {"fill skin": ["You fill a water skin with water from a fountain."]}
    assert Stall(town).carry_out("go west, then fill the water skin")[0] == "done" and "fill skin" in town.heard


def test_the_journal_has_signs_words_quests_trainers_and_figures(town):
    town.room, town.floor["yard"] = "yard", ["a sign"]
    town.answers = {"look sign": ["Keep off the sand."], "recite scroll sword": ["Damage is 1d6 (average 3)."]}
    stall = Stall(town)
    town.say("The sailor says 'Bring me a pearl.'")
    stall.carry_out('look at the sign, then type "recite scroll sword"')
    assert {(it.topic, it.subject, it.where) for it in stall.state.memory.journal.entries.values()} == {
        *((topic, "sailor", "yard") for topic in (Topic.TRAINER, Topic.WORDS, Topic.QUEST)),
        (Topic.WORDS, "sign", "yard"),
        (Topic.FIGURES, SWORD.removeprefix("a "), "yard"),
    }
    assert "short sword (damage 3)" in stall.game.observe().situation


def test_the_model_is_told_where_exits_lead(town):
    town.answers = {"exits": ["Obvious exits:", "West  - A Road", "East  - Market Street"]}
    stall = Stall(town)
    stall.carry_out("find the bakery, then go to the square")
    assert "west (to A Road), east (to Market Street)" in stall.game.observe().situation
    assert stall.carry_out("go to A Road")[0] == "done" and town.room == "road"


def test_a_description_says_what_lies_each_way():
    told = lying_each_way("The guild is to the west, and the old inn, is to the east. South is the square, a market.")
    assert "guild" in told["west"] - told["east"] and "inn" in told["east"] and "market" in told["south"]


@pytest.mark.parametrize(
    ("listed", "things"),
    [
        ("3 loaves of bread", ["a loaf of bread"] * 3),
        ("two knives", ["a knife"] * 2),
        ("10 foot pole", ["10 foot pole"]),
    ],
)
def test_a_number_before_a_name_counts_things(listed, things):
    assert ungrouped(listed) == things


def test_a_list_where_there_is_no_shop_is_not_done(town):
    town.do_list = lambda _: ["You can't do that here."]
    assert Stall(town).carry_out("list", 20)[0] == "failed"


def test_the_west_gate_is_not_just_any_room_to_the_west(town):
    town.rooms = ROOMS | {"wood": ("Inside the West Gate", "Towers.", {"east": "road"})}
    assert Stall(town).carry_out("go to the west gate", 90)[0] == "done" and town.room == "wood"
