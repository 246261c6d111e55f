"""Against Debian's server, through a link that holds frames back: each outcome belongs to its own deed."""

from contextlib import closing
from random import Random

import pytest

from agent.core.messages import Order
from agent.games.crossfire import client
from agent.games.crossfire.wire.pace import Pace
from tests.crossfire.rig import Player, frame, see_off
from tests.crossfire.test_frames import SESSION, play
from tests.crossfire.test_town import FITTINGS
from tests.faults.wire import Wire, no_lag

HOLD = 0.5  # seconds: 25 ticks
FAR = 0.07  # seconds there and back: over three ticks
LEGEND = {
    "r": ["ruby\nnrof 4"],
    "p": ["pearl"],
    "k": ["kobold\nwc 100"],
    "a": ["sage\nname Old Ned\nmonster 0"],
    "b": ["man\nname Young Tom\nmonster 0"],
    ">": ["stair_down\nname trapdoor\nslaying /pit\nhp 1\nsp 1"],
    "<": ["stair_up\nname ladder\nslaying /yard\nhp 8\nsp 1"],
}


@pytest.fixture
def wire(server):
    with closing(Wire(server.port)) as wire:
        yield wire


def once(seconds):
    holds = [seconds]
    return lambda: holds.pop() if holds else 0


@pytest.mark.parametrize("fault", ["command held", "answer held", "jitter", "distance"])
def test_it_plays_as_well_under_lag(server, wire, monkeypatch, fault):
    monkeypatch.setattr(client, "ANSWER_TICKS", 10)
    if fault == "distance":
        wire.lag_up = wire.lag_down = lambda: FAR / 2
    player, rng = Player(server, url=f"crossfire://127.0.0.1:{wire.port}"), Random(1)
    server.add_map("pit", "<..k.k.b", LEGEND)
    yard = server.add_map("yard", "..r.p..>..a", LEGEND)
    if fault == "jitter":
        wire.lag_up = wire.lag_down = lambda: rng.choice([0, 0, 0.03, 0.12])
    player.send_to(yard)
    player.until(lambda: any(exit.name for exit in player.state.area.exits.values()))
    orders = ["take the ruby", "drop 1 ruby", "take the pearl", "enter the trapdoor", "kill 2 kobolds", "leave"]
    for order in orders:
        if fault.endswith("held"):
            setattr(wire, "lag_up" if fault == "command held" else "lag_down", once(HOLD))
        plan = player.order(order)
        assert plan.status == "done", plan.detail
    wire.lag_up = wire.lag_down = no_lag
    at = player.state.at
    assert player.order("go west 5 steps").status == "done"
    assert player.state.at == (at[0] - 5, at[1])

    state, pack = player.state, player.saved()
    assert (pack["ruby"], pack["pearl"]) == (3, 1)
    assert state.bestiary["kobold"].kills == player.texts("You killed kobold") == 2
    assert [text.split()[-1] for text in player.said("place")[1:]] == ["yard", "pit", "yard"]
    for area, way, to in (("yard", "trapdoor", "pit"), ("pit", "ladder", "yard")):
        assert not state.atlas.areas[area].tested, "no open ground was taken for a wall"
        assert [(it.name, it.to) for it in state.atlas.areas[area].exits.values() if it.picture] == [(way, to)]
    assert {"yard/old_ned": "sage", "pit/young_tom": "man"}.items() >= {
        key: kind for key, kind in state.journal.folk.items() if key.startswith(("yard", "pit"))
    }.items()


def far_player(server, wire, **settings):
    wire.lag_up = wire.lag_down = lambda: FAR / 2
    return Player(server, url=f"crossfire://127.0.0.1:{wire.port}", **settings)


def turns_in_flight(player, order):
    """Has it obey, and gives the most that there were at once."""
    counts = []
    assert player.post(Order(order)).accepted
    plan = player.controller.orders.queue.waiting[-1]
    player.until(lambda: counts.append(len(player.game._turns.in_flight)) or plan.status in ("done", "failed"))
    assert plan.status == "done", plan.detail
    return max(counts)


def test_a_far_walk_keeps_steps_in_flight_and_ends_on_the_spot(server, wire):
    player = far_player(server, wire)
    player.send_to(server.add_map("road", "." * 15 + "p...", LEGEND))
    x, y = player.state.at
    assert turns_in_flight(player, "go east 14 steps") >= 3
    assert player.state.screen.at == (x + 14, y)
    player.wait(10)
    assert "pearl" in [item.name for item in player.state.goods.underfoot]
    assert not player.state.area.tested


def test_no_blow_in_flight_carries_the_hero_onto_what_lies_behind_its_foe(server, wire):
    legend = {
        "k": ["kobold\nwc 100\nstand_still 1\nrun_away 0\nhp 40\nmaxhp 40\nac 20"],  # or it flees into the lava
        "!": ["lava"],
        "t": ["teleporter\nslaying /pit\nhp 1\nsp 1"],
    }
    player = far_player(server, wire, reflexes=False)
    server.add_map("pit", "....", {})
    for name, behind in (("kiln", "!"), ("porch", "t")):
        player.send_to(server.add_map(name, f".....k{behind}.", legend))
        x, _ = player.state.at
        assert turns_in_flight(player, "kill 1 kobold") > 1
        player.wait(15)
        assert player.state.area.name == name and player.state.at[0] <= x + 4
    assert player.state.bestiary["kobold"].kills == player.texts("You killed kobold") == 2


def test_the_rubble_of_weak_walls_is_ground_and_no_foe(server, wire):
    player = far_player(server, wire)
    player.send_to(server.add_map("ruin", "..w.w.w.w.w...", {"w": ["weak_wall_1\nhp 2\nmaxhp 2"]}))
    player.resume()
    end = player.state.at[0] + 10
    player.until(lambda: player.state.beings or player.state.screen.at[0] >= end, steps=1500)
    assert not player.state.beings
    assert "barrier" not in player.state.survey.terrain.values()


def test_far_shelves_have_the_prices_of_near_ones(server, wire):
    shelves = server.add_map("shop", ".m#m-D-dDsS-Dhd\n..#---sDdS--D-h", FITTINGS)
    stocks = []
    for lag in (0, FAR / 2):
        wire.lag_up = wire.lag_down = lambda lag=lag: lag
        with Player(server, url=f"crossfire://127.0.0.1:{wire.port}") as player:
            player.send_to(shelves)
            assert player.order("browse").status == "done"
            offers = player.state.trade.offers(player.state.tick)
            stocks.append(sorted((it.item.name, it.item.weight, it.each) for it in offers))
        with server.keeper() as keeper:
            see_off(keeper)
    assert stocks[0] == stocks[1]
    assert len(stocks[0]) == 23


def test_a_server_that_stalls_seems_no_nearer():
    pace = Pace()
    pace.note_answer(ticks=2, seconds=0.26)
    pace.note_answer(ticks=0, seconds=0.9)
    assert pace.window == 3


def test_steps_in_flight_over_a_hidden_exit_do_not_shift_the_map(server, wire):
    player = far_player(server, wire)
    server.add_map("pit", "p" + "." * 9, LEGEND)
    player.send_to(server.add_map("yard", "......x......", {"x": ["invis_exit\nslaying /pit\nhp 1\nsp 1"]}))
    x, y = player.state.at
    player.post(Order("go east 12 steps"))
    player.until(lambda: player.state.area.name == "pit")
    state = player.state
    assert [(it.at, it.by) for it in state.atlas.areas["yard"].exits.values() if it.to == "pit"] == [
        ((x + 5, y), "step")
    ]
    assert state.at != state.area.entrance
    assert state.survey.items_at(state.area.entrance)


def test_a_step_that_is_still_on_its_way_is_not_taken_for_an_exit(server, wire):
    player = Player(server, url=f"crossfire://127.0.0.1:{wire.port}")
    server.add_map("pit", "....", {})
    player.send_to(server.add_map("yard", "......", {}))
    wire.lag_up, passed = once(3), wire.passed_up
    player.post(Order("go east 3 steps"))
    player.wait(2)
    server.as_keeper("goto /pit", "summon Ada")
    is_overtaken = wire.passed_up == passed
    player.until(lambda: player.state.area.name == "pit")
    stepped = [exit for exit in player.state.atlas.areas["yard"].exits.values() if exit.by == "step"]
    assert not (is_overtaken and stepped)


def test_a_command_that_the_server_dropped_is_told_from_one_that_is_late():
    bot, _ = play(SESSION)
    sent = [line for _ in range(3 * client.ANSWER_TICKS) for line in bot.controller.step(["tick"], 1)]
    assert set(sent) == {"\1run_stop"}, "no second command goes while the first may be on its way"
    answers = [line for _ in range(5) for line in bot.controller.step([frame("comc", "HI", 0, 0), "tick"], 1)]
    assert [line for line in answers if line[0] > " "]


def test_what_others_do_to_the_hero_and_the_map_is_seen(server):
    player = Player(server)
    legend = {
        ">": ["stair_down\nname trapdoor\nslaying /start/Nexus"],
        "s": ["sword\nname sword\nidentified 1\ndam 40\nweight 17000"],
    }
    player.send_to(server.add_map("yard", ".s.>.", legend))
    for order in ("take the sword", "try on the sword", "go east 2 steps"):
        assert player.order(order).status == "done"
    stair = next(item.tag for item in player.state.goods.underfoot if item.name == "trapdoor")
    assert player.order("go west 2 steps").status == "done"
    player.game.outbox.append("\1apply -u sword")  # as a disarming does, outside any deed
    player.until(lambda: player.said("gear"))
    assert "sword" not in player.game.view()["you"]["worn"]
    server.as_keeper("goto /yard", f"remove {stair}")
    player.until(lambda: not any(exit.picture for exit in player.state.area.exits.values()))
    player.resume()
    player.until(lambda: "sword" in player.game.view()["you"]["worn"])
