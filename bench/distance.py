"""Crossfire over a distance: the autopilot's rates of walking and earning through a relay that delays every byte."""

import argparse
import json
import os
from contextlib import closing
from random import Random

from run import provide

provide()

from agent.core.messages import Order  # noqa: E402
from tests.crossfire.rig import Player, Stage  # noqa: E402
from tests.crossfire.server import Server  # noqa: E402
from tests.crossfire.tap import Score  # noqa: E402
from tests.faults.wire import Wire  # noqa: E402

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


def scored(lines):
    score = Score()
    for line in lines:
        score.received(line)
    return score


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


def hunt(player, server, seed):
    """Until most foes are dead, since the search for the last is luck. It is scored from the server's frames."""
    player.send_to(server.add_map(f"dungeon{seed}", dungeon(seed), LEGEND))
    score, read = scored(player.lines), len(player.lines)
    began, foes = score.ticks, (ROOMS[0] * ROOMS[1] - 1) * FOES_A_ROOM
    player.resume()
    while score.texts["killed"] < CLEARED * foes and score.ticks - began < LONGEST and not score.deaths:
        player.wait(1)
        for line in player.lines[read:]:
            score.received(line)
        read = len(player.lines)
    return {"experience": score.fighting, "ticks": score.ticks - began, "deaths": score.deaths}


def run(stage, seed, round_trip, speed):
    server = stage.server
    with closing(Wire(server.port)) as wire:
        wire.lag_up = wire.lag_down = lambda: round_trip / 2000 / speed
        with Player(server, url=f"crossfire://127.0.0.1:{wire.port}") as player:
            result = {"walk": walk(player, server), **hunt(player, server, seed), "missed": player.game.ticks_missed}
    stage.clear()
    return result


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.distance", description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=range(1, 7), help="one dungeon each")
    parser.add_argument("--round-trip", type=int, default=250, help="in milliseconds")
    parser.add_argument("--speed", type=float, default=1, help="of the world; the delay shrinks to match")
    options = parser.parse_args()
    package = os.environ.get("QUESTLING_TEST_CROSSFIRE") or parser.error("source .ci/crossfire.sh first")
    results = {0: [], options.round_trip: []}
    with Server(package) as server:
        server.hasten(options.speed)
        stage = Stage(server)
        for seed in options.seeds:
            for round_trip, runs in results.items():
                runs.append(run(stage, seed, round_trip, options.speed))
                print(json.dumps({"seed": seed, "round trip": round_trip, **runs[-1]}), flush=True)
    near, far = ({name: sum(run[name] for run in runs) for name in runs[0]} for runs in results.values())
    earning = (far["experience"] / far["ticks"]) / (near["experience"] / near["ticks"])
    print(f"Of its rate on loopback, it walks at {near['walk'] / far['walk']:.0%} and earns at {earning:.0%}.")


if __name__ == "__main__":
    main()
