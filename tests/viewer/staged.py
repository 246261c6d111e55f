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
    """Gives `url`, `posted` (what the page sent), and `picture`, `heroes` and `feed`, which may be changed."""
    api, cache, board = Blueprint("api", __name__), StateCache(), Board("Ada")
    stage = SimpleNamespace(picture={**board.picture(), "status": "playing", **fields}, posted=[])
    stage.heroes, stage.feed = [], board.feed

    @api.get("/news")
    def poll():
        about = {"run": "staged", "now": time.time(), "heroes": stage.heroes}
        return news(about, cache, lambda: stage.picture, stage.feed.since, lambda _: ())

    @api.get("/goal")
    def goal():
        return answer({"text": "", "examples": []})

    @api.post("/<route>")
    def post(route):
        stage.posted.append(request.json)
        return answer({"status": "done", "text": "", "order": len(stage.posted)})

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
