"""A slow server, refusals that pass, and changes that the hero did not cause."""

from random import Random

import pytest

from tests.mud.bazaar import BREAD, SWORD, Stall


def intercept(bazaar, command, reply, times=1):
    answer, left = bazaar._command, [reply] * times
    bazaar._command = lambda line: left.pop()() if line == command and left else answer(line)


@pytest.mark.parametrize(
    "words",
    [
        "...wait 2 seconds.",
        "You must wait 3.5 more seconds.",
        "You are still recovering from your last move.",
        "You can't do that yet.",
        "You are too busy.",
        "Not so fast!",
    ],
)
def test_a_passing_refusal_is_waited_out(stall, bazaar, words):
    intercept(bazaar, "north", lambda: bazaar.say(words), times=2)
    assert stall.carry_out("go north")[0] == "done" and bazaar.room == "lane"


def test_a_drop_that_was_only_put_off_is_not_done_twice(stall, bazaar):
    intercept(bazaar, "drop bread", lambda: bazaar.say("...wait 1 second.") or bazaar.carried.remove(BREAD))
    assert stall.carry_out("drop a bread")[0] == "done" and bazaar.carried.count(BREAD) == 4


def test_words_that_it_does_not_know_shut_an_exit_only_for_a_moment(bazaar):
    intercept(bazaar, "north", lambda: bazaar.say("A cart rumbles past, and holds everybody up."))
    Stall(bazaar, model=[]).run(120, until=lambda: bazaar.room == "lane")
    assert bazaar.room == "lane"


@pytest.mark.parametrize("order", [{"text": "go north"}, {"text": "go to the green"}, {"commands": ("north",)}])
def test_no_refusal_holds_against_the_operator(stall, bazaar, order):
    stall.carry_out("go north 2, then go south 2")
    intercept(bazaar, "north", lambda: bazaar.say("The guard blocks your way."))
    assert "blocks your way" in stall.carry_out("go north")[1]
    assert "go_north" not in [option.id for option in stall.look().menu.offered]
    assert stall.carry_out(**order)[0] == "done" and bazaar.room != "shop"


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        (["You start walking north."], 5),
        (["You begin the long climb."], 30),
        (["Off we go."], 9),
        ([], 5),
        (["Wait 2 seconds."], 2),
    ],
)
@pytest.mark.parametrize("alike", [False, True])
def test_a_step_may_end_long_after_it_is_acknowledged(stall, bazaar, words, seconds, alike):
    def arrive():
        bazaar.room = "lane"
        bazaar.look()

    if alike:
        bazaar.rooms["lane"] = (*bazaar.rooms["shop"][:2], bazaar.rooms["lane"][2])
    intercept(bazaar, "north", lambda: bazaar.say(*words))
    stall.order("go north", seconds=seconds + 0.3)
    arrive()
    stall.run(5)
    assert stall.look().orders[-1]["status"] == "done" and bazaar.heard.count("north") == 1
    assert stall.state.places["The General Store 1"].exits["north"] == stall.state.here != "The General Store 1"


@pytest.mark.parametrize("news", ["The day has begun.", "You are hungry.", "You feel less protected."])
def test_the_world_going_on_is_not_the_reply_to_a_command_that_is_held_back(stall, bazaar, news):
    def held_back():
        bazaar.lag = lambda: 0
        bazaar.say(news)
        return 3

    intercept(bazaar, "time", lambda: bazaar.say("It is noon."))
    bazaar.lag = held_back
    stall.order('type "time"')
    assert "It is noon." in stall.told("answer")[0]


ERRANDS = [
    ("go east", "failed"),
    ("go north", "done"),
    ("drop a bread", "done"),
    ("go west", "failed"),
    ('say "hello"', "done"),
    ("go north", "done"),
    ("go north", "failed"),
    ("go to the general store", "done"),
    ("sell the ruby", "done"),
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("lags", [[0, 0, 0, 7], [0, 0, 0, 0, 0, 20], [3], [6], [0.1, 0.8, 1.7, 2.5, 5]], ids=str)
def test_under_lag_each_outcome_is_its_own_deeds(stall, bazaar, lags, seed):
    rng, tick, before = Random(seed), bazaar.tick, bazaar.goods()

    def eventful(now):
        if rng.random() < 0.01:
            bazaar.say("The wind picks up.")
        tick(now)

    bazaar.lag, bazaar.tick = lambda: rng.choice(lags), eventful
    assert [(order, stall.carry_out(order, seconds=200)[0]) for order, _ in ERRANDS] == ERRANDS
    assert bazaar.refused == ["east", "west", "north"] and before - bazaar.goods() == {BREAD: 1, "a ruby": 1}
    assert len(stall.state.places) == 3 and not stall.told("link")


@pytest.mark.parametrize(
    "words", ["The wolf DISARMS you and sends your weapon flying!", "Eve disarms you!", "Your sword slips away."]
)
@pytest.mark.parametrize("into", ["floor", "pack"])
def test_a_weapon_that_is_knocked_off_is_taken_up_again(stall, bazaar, words, into):
    stall.carry_out("eat a bread")
    bazaar.worn.remove(SWORD)
    (bazaar.floor["shop"] if into == "floor" else bazaar.carried).append(SWORD)
    bazaar.say(words)
    assert stall.run(10).told("loss") == ["No longer uses short sword"] and SWORD in bazaar.worn


def test_having_nothing_to_compare_does_not_empty_the_pack(stall, bazaar):
    intercept(bazaar, "compare ruby", lambda: bazaar.say("You aren't wearing anything comparable."))
    stall.order('type "compare ruby"')
    assert "comparable" in stall.told("answer")[0] and not stall.told("loss")


def test_what_it_was_told_to_take_off_stays_off(stall, bazaar):
    stall.carry_out("remove the sword")
    assert not stall.run(120).told("loss") and SWORD in bazaar.carried


@pytest.mark.parametrize(
    ("words", "seconds"),
    [("Your vest crumbles to dust.", 4), ("A moth eats your vest and your ruby.", 4), ("", 100)],
)
def test_gear_that_is_lost_is_not_shown(stall, bazaar, words, seconds):
    bazaar.worn.remove("a leather vest")
    bazaar.carried.remove("a ruby")
    bazaar.say(words)
    assert stall.run(seconds).state.pack.worn == [SWORD] and "ruby" not in stall.game.holdings()


@pytest.mark.parametrize("words", ["Eve gives you Excalibur.", "The grocer hands you a rose.", "Eve stole from you!"])
def test_gifts_and_thefts_are_seen(stall, bazaar, words):
    bazaar.carried = ["a rose"]
    bazaar.say(words)
    assert stall.run(3).game.observe().inventory == {"rose": 1, "short sword": 1, "leather vest": 1, "gold": 100}


@pytest.mark.parametrize("pager", ["[Hit Return to continue] ", "--More--", "[ Return to continue, (q)uit (1/3) ]"])
@pytest.mark.parametrize("command", ["inventory", "list"])
def test_a_list_is_read_across_its_pages(stall, bazaar, pager, command):
    names, answer = ["apple", "bell", "cup", "drum", "egg"], bazaar._command
    rows = [f"an {name}" if command == "inventory" else f"  1)  Unlimited   An {name}    3" for name in names]
    pages = [["You are carrying:" if command == "inventory" else "For sale:", *rows[:2]], ["", *rows[2:4]], rows[4:]]

    def page(line):
        if line not in (command, "") or not pages:
            return answer(line)
        lines = pages.pop(0)
        return bazaar.out.extend([*lines, pager]) if pages else bazaar.say(*lines)

    bazaar._command = page
    stall.carry_out(command)
    state = stall.state
    assert list(state.pack.loose() if command == "inventory" else state.sites.get(state.here).wares) == names


def test_a_list_is_read_across_a_pause(stall, bazaar):
    intercept(bazaar, "inventory", lambda: bazaar.out.extend(["You are carrying:", "an apple"]))
    stall.order("inventory", seconds=2)
    bazaar.say("a bell")
    assert list(stall.run(1).state.pack.loose()) == ["apple", "bell"]


@pytest.mark.parametrize(
    ("words", "seconds"), [("A wall slides aside.", 3), ("Rocks fall to the north.", 3), ("", 100)]
)
def test_exits_that_change_are_seen(stall, bazaar, words, seconds):
    assert stall.carry_out("go east")[0] == "failed"
    bazaar.rooms["shop"][2]["east"] = bazaar.rooms["shop"][2].pop("north")
    bazaar.say(words)
    assert stall.run(seconds).state.location.exits() == ["west", "east"] and len(stall.state.places) == 1
    assert "go_east" in [option.id for option in stall.run(10).look().menu.offered]


def test_a_room_is_known_again_though_its_exits_have_changed(stall, bazaar):
    stall.carry_out("go north")
    bazaar.rooms["shop"][2]["up"] = "green"
    stall.carry_out("go south")
    assert len(stall.state.places) == 2 and "up" in stall.state.location.exits()
