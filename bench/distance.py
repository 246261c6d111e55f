"""Crossfire over a distance: the autopilot's rates of walking and earning through a relay that delays every byte."""

import argparse
import json
import os
from collections import Counter
from contextlib import closing, contextmanager
from random import Random

from run import provide

provide()

from agent.core.messages import Order  # noqa: E402
from bench.lockstep import TICK_SECONDS, ClockedServer, SteppedPlayer  # noqa: E402
from tests.crossfire.rig import Player  # noqa: E402
from tests.crossfire.server import Server  # noqa: E402
from tests.crossfire.tap import Score  # noqa: E402
from tests.faults.wire import Wire  # noqa: E402

TICKS_A_MINUTE = 500
STEPS = 20
ROOMS, ROOM = (3, 2), 9  # of a dungeon, and the cells from wall to wall
FOES_A_ROOM = 6
FOES = {"k": "kobold", "o": "orc", "g": "goblin", "n": "gnoll", "z": "zombie"}
LEGEND = {"#": ["wall_0"], "$": ["goldcoin\nnrof 5"], **{mark: [foe] for mark, foe in FOES.items()}}
LONGEST = 3000  # ticks
CLEARED = 0.9  # of the foes


def dungeon(seed):
    """Rooms with a doorway in each wall. All but the first have foes and some gold."""
    rng, (across, down) = Random(seed), ROOMS
    width, height = across * ROOM - 1, down * ROOM - 1
    cells = {(x, y): "#" for x in range(width) for y in range(height) if ROOM - 1 in (x % ROOM, y % ROOM)}
    for left, top in ((x * ROOM, y * ROOM) for x in range(across) for y in range(down)):
        cells[left + ROOM - 1, top + rng.randrange(ROOM - 1)] = "."
        cells[left + rng.randrange(ROOM - 1), top + ROOM - 1] = "."
        floor = [(left + x, top + y) for x in range(ROOM - 1) for y in range(ROOM - 1)]
        if left or top:
            cells |= zip(rng.sample(floor, FOES_A_ROOM + 1), ["$", *rng.choices([*FOES], k=FOES_A_ROOM)], strict=True)
    return "\n".join("".join(cells.get((x, y), ".") for x in range(width)) for y in range(height))


def walk(player, server):
    """The ticks from the order to the server's word that the hero is there."""
    player.send_to(server.add_map("road", "\n".join(["." * (STEPS + 4)] * 3), {}, entrance=(2, 2)))
    player.wait(20)
    ticks = []
    for way in ("east", "west") * 2:
        began = player.frames("tick")
        assert player.order(Order(f"go {way} {STEPS} steps")).status == "done"
        ticks.append(player.frames("tick") - began)
    return sum(ticks) / len(ticks)


def turns(player):
    return sum(player.controller.tally.ticks_by.values())


def earn(player, is_over):
    """On the autopilot, and scored from the server's frames. Ticks without a turn were spent waiting for the server."""
    score = Score()
    began, earlier = player.frames("tick"), turns(player)
    player.resume()
    while not is_over(score, score.ticks - began):
        player.wait(1)
        for line in player.lines:
            score.received(line)
        player.lines.clear()
    ticks = score.ticks - began
    return {"experience": score.fighting, "ticks": ticks, "turns": turns(player) - earlier, "deaths": score.deaths}


def hunt(player, server, seed):
    """Until most foes are dead, since the search for the last is luck."""
    foes = (ROOMS[0] * ROOMS[1] - 1) * FOES_A_ROOM
    player.send_to(server.add_map(f"dungeon{seed}", dungeon(seed), LEGEND))
    return earn(player, lambda score, ticks: score.texts["killed"] >= CLEARED * foes or ticks > LONGEST or score.deaths)


@contextmanager
def distant_player(server, round_trip, options):
    if options.lockstep:
        with SteppedPlayer(server, delay=int(round_trip / 1000 / TICK_SECONDS)) as player:
            yield player
        return
    server.hasten(options.speed)
    with closing(Wire(server.port)) as wire:
        wire.lag_up = wire.lag_down = lambda: round_trip / 2000 / options.speed
        with Player(server, url=f"crossfire://127.0.0.1:{wire.port}") as player:
            yield player


def run(package, seed, round_trip, options):
    server_class = ClockedServer if options.lockstep else Server
    with server_class(package) as server, distant_player(server, round_trip, options) as player:
        if options.town:
            earned = earn(player, lambda score, ticks: ticks >= options.town * TICKS_A_MINUTE)
            return {**earned, "missed": player.game.ticks_missed}
        return {"walk": walk(player, server), **hunt(player, server, seed), "missed": player.game.ticks_missed}


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.distance", description=__doc__)
    parser.add_argument("--runs", type=int, default=4, help="at each distance, each with a new hero")
    parser.add_argument("--town", type=int, metavar="MINUTES", help="play from the town, and not in staged maps")
    parser.add_argument("--round-trip", type=int, default=250, help="in milliseconds")
    pace = parser.add_mutually_exclusive_group()
    pace.add_argument("--speed", type=float, default=1, help="of the world; the delay shrinks to match")
    pace.add_argument("--lockstep", action="store_true", help="as fast as the hero plays, with a delay in whole ticks")
    options = parser.parse_args()
    package = os.environ.get("QUESTLING_TEST_CROSSFIRE") or parser.error("source .ci/crossfire.sh first")
    near, far = Counter(), Counter()
    for seed in range(1, options.runs + 1):
        for round_trip, total in ((0, near), (options.round_trip, far)):
            total.update(result := run(package, seed, round_trip, options))
            print(json.dumps({"run": seed, "round trip": round_trip, **result}), flush=True)
    if far["walk"]:
        print(f"It walks at {near['walk'] / far['walk']:.0%} of its rate on loopback.")
    if near["experience"]:
        for verb, count in (("takes turns", "turns"), ("earns", "experience")):
            share = (far[count] / far["ticks"]) / (near[count] / near["ticks"])
            print(f"It {verb} at {share:.0%} of its rate on loopback.")


if __name__ == "__main__":
    main()
