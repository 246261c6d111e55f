"""Runs the ROM port, under its own Python, and prints its account of the players for each line that it is sent.

The game's rules are untouched. It prints its port first.
"""

import asyncio
import json
import sys
from collections import Counter

from mud import game_loop
from mud.advancement import exp_per_level
from mud.combat import engine
from mud.models.character import character_registry
from mud.net.telnet_server import create_server


async def main(answers):
    server = await create_server("127.0.0.1", 0)
    kills, deaths, handle_death = Counter(), Counter(), engine._handle_death

    def on_death(attacker, victim):
        kills[attacker.name] += 1
        deaths[victim.name] += 1
        return handle_death(attacker, victim)

    def account(one):
        earned = max(0, one.exp - exp_per_level(one))  # the first kill raises it from 0 to that much
        figures = {"experience": earned, "level": one.level, "coins": 100 * one.gold + one.silver}
        return figures | {"kills": kills[one.name], "deaths": deaths[one.name], "room": one.room.name}

    engine._handle_death = on_death
    game = asyncio.create_task(game_loop.async_game_loop())
    print(server.sockets[0].getsockname()[1], file=answers, flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        players = {one.name: account(one) for one in character_registry if not one.is_npc and one.room}
        print(json.dumps({"pulses": game_loop._pulse_counter, "players": players}), file=answers, flush=True)
    game.cancel()


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    asyncio.run(main(answers))
