"""A world that times itself and its players."""

import time


class Timed:
    def __init__(self, world):
        self.world = world
        self.seconds = 0.0  # spent on its own ticks
        self.delays_ms = []  # from the end of a tick to each player's first line after it
        self._ticked = {}

    def __getattr__(self, name):
        return getattr(self.world, name)

    def tick(self):
        began = time.perf_counter()
        frames = self.world.tick()
        ended = time.perf_counter()
        self.seconds += ended - began
        self._ticked = dict.fromkeys(frames, ended)
        return frames

    def hear(self, seat, line):
        if ticked := self._ticked.pop(seat, None):
            self.delays_ms.append((time.perf_counter() - ticked) * 1000)
        return self.world.hear(seat, line)
