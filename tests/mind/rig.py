"""A stand-in model whose replies a test writes, asked through the real SDK."""

import os
from contextlib import contextmanager

from tests.realm_client.rig import Rig
from tests.standin import StandIn, best_ranked


def plan(*steps, aim="stay", **more):
    return {"action": "own_plan", "then": list(steps), "aim": aim, **more}


@contextmanager
def told(stage, *replies, last=None, **settings):
    """The replies are given in turn, and then `last` for ever."""
    waiting = list(replies)

    def choose(asked):
        reply = waiting.pop(0) if waiting else last or plan()
        return best_ranked(asked) | {name: value for name, value in reply.items() if name in asked.schema["properties"]}

    with StandIn(choose) as standin:
        yield Rig(stage.realm, standin, **{"chain": False, **settings}), standin.requests


def edit(rig, path, text):
    """Save a prompt file, and have the mind notice."""
    path.write_text(text, encoding="utf-8")
    os.utime(path, ns=(rig.ticks, rig.ticks))
    rig.bot.mind.check_prompts()
