"""The page over a state that a test writes, for what would take a real game hours to reach."""

import time
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

from flask import Blueprint, request

from agent.core.board import Board
from agent.viewer.app import answer, news
from agent.viewer.server import Viewer
from agent.viewer.state_cache import StateCache

WAYS = {"north": (0, -1, "south"), "east": (1, 0, "west"), "south": (0, 1, "north"), "west": (-1, 0, "east")}
KINDS = ("Street", "Alley", "Hall", "Cellar", "Market", "Garden", "Bridge", "Gate", "Tower", "Shrine")
WHOSE = ("Old", "Narrow", "King's", "Fishmongers'", "Sunken", "Windy", "Lamplit", "Crooked")


@contextmanager
def staged(**fields):
    """Gives `url`, `picture` (assign another to change the state) and `posted`, the bodies that the page sent."""
    api, cache = Blueprint("api", __name__), StateCache()
    stage = SimpleNamespace(picture={**Board("Ada").picture(), "status": "playing", **fields}, posted=[])

    @api.get("/news")
    def poll():
        about = {"run": "staged", "now": time.time(), "heroes": []}
        return news(about, cache, lambda: stage.picture, lambda _: (), lambda _: ())

    @api.post("/<route>")
    def post(route):
        stage.posted.append(request.json)
        return answer({"status": "done", "text": ""})

    viewer = Viewer(api, "127.0.0.1", 0, "")
    stage.url = viewer.url
    viewer.start()
    try:
        yield stage
    finally:
        viewer.stop()


def town(size, seed=1):
    """A rooms view's `rooms`: winding streets from room "0", at the origin."""
    rng, keys, rooms = Random(seed), {(0, 0): "0"}, {}

    def add(key, at):
        name = f"The {rng.choice(WHOSE)} {rng.choice(KINDS)}"
        holds = ["creature"] if key.endswith("7") else []
        rooms[key] = {"name": name, "at": list(at), "floor": 0, "exits": {}, "holds": holds}

    add("0", (0, 0))
    while len(rooms) < size:
        near, way = rng.choice(list(rooms)[-25:] if rng.random() < 0.9 else list(rooms)), rng.choice(list(WAYS))
        dx, dy, back = WAYS[way]
        at = rooms[near]["at"][0] + dx, rooms[near]["at"][1] + dy
        if at not in keys:
            keys[at] = far = str(len(rooms))
            add(far, at)
            rooms[near]["exits"][way], rooms[far]["exits"][back] = far, near
    return rooms
