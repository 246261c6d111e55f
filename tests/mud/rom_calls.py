"""Runs the ROM port, under its own Python, and answers calls on the standard input. It is copied in beside the port."""

import asyncio
import json
import sys

from mud.game_loop import async_game_loop
from mud.net.telnet_server import create_server


def serve(prepare):
    """Prints the port's number. `prepare` is called once the world is loaded, and gives whoever answers."""
    answers, sys.stdout = sys.stdout, sys.stderr
    asyncio.run(_serve(prepare, answers))


async def _serve(prepare, answers):
    server = await create_server("127.0.0.1", 0)
    answerer, game = prepare(), asyncio.create_task(async_game_loop())
    print(server.sockets[0].getsockname()[1], file=answers, flush=True)
    while line := await asyncio.to_thread(sys.stdin.readline):
        call, *args = json.loads(line)
        answer = getattr(answerer, call)(*args)
        print(json.dumps(await answer if asyncio.iscoroutine(answer) else answer), file=answers, flush=True)
    game.cancel()
