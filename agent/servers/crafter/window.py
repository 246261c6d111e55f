"""What the game's picture shows, as symbols. This is all that a player is ever told of the world."""

from itertools import count
from typing import Any

from agent.core.relations import STEPS, Cell
from agent.core.rulebook import Rulebook
from agent.servers.world import Frame

REACH = 4, 3  # the window is 9 wide and 7 high
VITALS = ("health", "food", "drink", "energy")
FACINGS = {step: point for point, step in STEPS.items()}
STATIONS = ("table", "furnace")  # ground to the game, things to the protocol


class Window:
    def __init__(self, env: Any, rules: Rulebook) -> None:
        self._world, self._player = env._world, env._player
        self._stack = rules.hero.stack
        self._capacity = rules.hero.pack
        glyphs = {name: ground.glyph for name, ground in rules.terrain.items()}
        glyphs |= dict.fromkeys(STATIONS, glyphs["path"])
        self._glyphs = {code: glyphs[name] for code, name in self._world._mat_names.items() if name}
        self._stations = {self._world._mat_ids[name]: name for name in STATIONS}
        # A creature is numbered as it comes into view, so that its number tells nothing of the world outside.
        self._numbers = count(self._world.area[0] * self._world.area[1] + 1)
        self._in_view: dict[Any, int] = {}

    def look(self) -> Frame:
        """The `view` and `things` of a frame."""
        world, (x, y) = self._world, self._player.pos.tolist()
        left, top = max(0, x - REACH[0]), max(0, y - REACH[1])
        area = slice(left, x + REACH[0] + 1), slice(top, y + REACH[1] + 1)
        ground, standing = world._mat_map[area].T.tolist(), world._obj_map[area].T.tolist()
        known, self._in_view = self._in_view, {}
        things = []
        for row, (codes, indices) in enumerate(zip(ground, standing, strict=True), top):
            for column, (code, index) in enumerate(zip(codes, indices, strict=True), left):
                if code in self._stations:
                    things.append(self._fixture(self._stations[code], (column, row)))
                elif index and (column, row) != (x, y):
                    things.append(self._thing(world._objects[index], (column, row), known))
        rows = ["".join([self._glyphs[code] for code in codes]) for codes in ground]
        return {"view": {"at": [left, top], "rows": rows}, "things": things}

    def _fixture(self, kind: str, cell: Cell) -> Frame:
        return {"id": 1 + cell[0] + cell[1] * self._world.area[0], "kind": kind, "at": list(cell)}

    def _thing(self, thing: Any, cell: Cell, known: dict[Any, int]) -> Frame:
        kind = type(thing).__name__.lower()
        if kind == "plant":
            return self._fixture(kind, cell) | {"ripe": thing.ripe}
        number = self._in_view[thing] = known.get(thing) or next(self._numbers)
        facing = {"facing": FACINGS[tuple(thing.facing)]} if kind == "arrow" else {}
        return {"id": number, "kind": kind, "at": list(cell), **facing}

    def hero(self) -> Frame:
        player = self._player
        return {
            "at": player.pos.tolist(),
            "facing": FACINGS[player.facing],
            **{vital: player.inventory[vital] for vital in VITALS},
            "max_health": self._stack,
            "max_food": self._stack,
            "asleep": player.sleeping,
            "pack": {item: held for item, held in player.inventory.items() if held and item not in VITALS},
            "capacity": self._capacity,
        }
