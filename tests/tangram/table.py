"""A stand-in for the tangram game. It has its own measurements and collision check, and uses none of the client's."""

import cmath
import json
import math

from websockets.sync.client import connect

from tests.live.rig import until

PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGNgYGD4DwABBAEAX+XDSwAAAABJRU5ErkJggg=="
# In pixels, as x + yj: the collision outline, the centre that is reported, and the rotation in the drawer.
SHAPES = {
    "Red": ([25.6j, -51.2 - 25.6j, 51.2 - 25.6j], -0.25 - 4j, 180),
    "Cream": ([0.08 + 25.68j, -51.12 - 25.52j, 51.28 - 25.52j], -3.25j, 90),
    "Blue": ([-18.1, 18.1 + 36.2j, 18.1 - 36.2j], 3.01 - 1.24j, 225),
    "Green": ([12.8j, -25.6 - 12.8j, 25.6 - 12.8j], 0, 0),
    "Yellow": ([16j, -25.6 - 9.6j, 25.6 - 9.6j], 0, -90),
    "Purple": ([-17.85 + 18.92j, 18.92 + 18.92j, 18.07 - 16.78j, -18.28 - 17.16j], 0, 45),
    "Brown": ([-12.8 + 12.8j, 38.4 + 12.8j, 12.8 - 12.8j, -38.4 - 12.8j], 0, 0),
}


def edges(corners):
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def gap(one, other):
    """Between two convex outlines. It is 0 unless some edge's normal parts them."""
    for a, b in edges(one) + edges(other):
        first, second = ([(corner / (b - a)).imag for corner in corners] for corners in (one, other))
        if max(first) < min(second) or max(second) < min(first):
            return min(
                abs(corner - a - (b - a) * min(1, max(0, ((corner - a) / (b - a)).real)))
                for corners, sides in ((one, other), (other, one))
                for corner in corners
                for a, b in edges(sides)
            )
    return 0


class Table:
    def __init__(self, **poses):
        self.poses = poses  # name to (origin as x + yj, rotation)
        self.fussy = lambda name, origin: False  # collisions that no outline explains
        self.point = "({0.real:.7g}, {0.imag:.7g})"

    @classmethod
    def dealt(cls, rng):
        """Up to seven pieces: scattered, or huddled as in a figure, which may be against an edge."""
        table, spread = cls(), rng.choice([12, 20, 50])
        middle = complex(rng.uniform(20, 80), rng.uniform(20, 80))
        for name in rng.sample(list(SHAPES), rng.randint(0, 7)):
            while name not in table.poses or table.collisions(name):
                origin = middle + complex(rng.gauss(0, spread), rng.gauss(0, spread))
                table.poses[name] = origin, 45 * rng.randint(-8, 16)
        table.point = rng.choice([table.point, "({0.real:.5f}, {0.imag:.5f})"])
        return table

    def at(self, name, pixels):
        origin, rotation = self.poses[name]
        offset = pixels * cmath.exp(-1j * math.radians(rotation))
        return origin + complex(offset.real / 3.37, offset.imag / 3.22)

    def corners(self, name):
        return [self.at(name, pixels) for pixels in SHAPES[name][0]]

    def gap(self, name, other):
        return gap(self.corners(name), self.corners(other))

    def collisions(self, name):
        hits = [other for other in self.poses if other != name and not self.gap(name, other)]
        inside = all(0 < corner.real < 100 and 0 < corner.imag < 100 for corner in self.corners(name))
        return hits + ["BOUNDARY"] * (not inside or self.fussy(name, self.poses[name][0]))

    def between(self, name, reference):
        """Whether a third piece is in the way of a straight slide from `name` to `reference`."""
        step = self.poses[reference][0] - self.poses[name][0]
        slid = [[corner + step * n / 100 for corner in self.corners(name)] for n in range(101)]
        way = [corners for corners in slid if gap(corners, self.corners(reference))]
        thirds = [self.corners(third) for third in self.poses if third not in (name, reference)]
        return any(not gap(corners, third) for corners in way for third in thirds)

    def legal(self):
        return not any(map(self.collisions, self.poses))

    def frame(self, kind, **more):
        on_board = {
            name: {
                "collisions": self.collisions(name),
                "position": {
                    "position": self.point.format(self.at(name, SHAPES[name][1])),
                    "vertices": [self.point.format(corner) for corner in self.corners(name)],
                },
                "rotation": rotation,
            }
            for name, (_, rotation) in sorted(self.poses.items())
        }
        off_board = {name: {"rotation": shape[2]} for name, shape in SHAPES.items() if name not in self.poses}
        state = {"off_board": off_board, "on_board": on_board}
        pictures = {"board_img": PNG, "drawer_img": PNG}
        return json.dumps({"type": kind, "objective": "A house", "state": state, "timestamp": 9, **pictures, **more})

    def play(self, frame, before):
        """One piece moves in a turn, so each `play` starts from the board as it was."""
        x, y = frame["position"]
        assert frame["shape"] in SHAPES
        self.poses = {**before, frame["shape"]: (complex(x, y), frame["rotation"] + 0)}


class Caller:
    """The game's end of the socket."""

    def __init__(self, port):
        def dial():
            try:
                return connect(f"ws://127.0.0.1:{port}", proxy=None).__enter__()
            except ConnectionRefusedError:
                return None

        self.socket = until(dial)
        self.send = self.socket.send
        self.close = self.socket.close

    def hear(self):
        return json.loads(self.socket.recv(60))

    def turn(self, table):
        """Hand the agent a turn. Gives its plays."""
        self.send(table.frame("playRequest"))
        return self.see_out(table)

    def see_out(self, table):
        before, plays = table.poses, []
        while (frame := self.hear())["type"] != "finish":
            if frame["type"] == "play":
                plays.append(frame)
                table.play(frame, before)
                self.send(table.frame("playFeedback"))
        return plays
