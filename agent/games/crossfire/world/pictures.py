"""The server's pictures: which number is which, and the cache that keeps them from run to run."""

import math
import re
from base64 import b64encode
from dataclasses import dataclass
from functools import lru_cache

from agent.core.relations import Cell
from agent.games.crossfire.naming import slug
from agent.games.crossfire.wire.frames import Animation, Face, Image
from agent.memory import Memory

TILE = 32  # pixels a side
PICTURES_KEPT = 8000


@dataclass(frozen=True)
class Picture:
    checksum: int
    size: Cell  # in cells
    png: str  # in base64


@lru_cache(PICTURES_KEPT)
def stem(picture: str) -> str:
    """What the frames and the joints of one thing share: `wall_A.111` and `wall_5.111` are both "wall"."""
    return re.sub(r"(_[0-9A-F]{1,2})+$", "", picture.partition(".")[0])


def noun_for(picture: str) -> str:
    """The key of all that is known of things with this picture. It is no word to be shown."""
    return slug(stem(picture))


class Pictures:
    def __init__(self, memory: Memory) -> None:
        self.cache = memory.add_ledger("pictures", Picture, PICTURES_KEPT)
        self.animations: dict[str, tuple[str, ...]] = {}  # by their first picture
        self.big_ones = 0  # how many have come that cover several cells, which changes what scenery means
        self._faces: dict[int, Face] = {}
        self._first_faces: dict[int, int] = {}

    def name(self, number: int) -> str:
        """Of a face, or of the first face of an animation, whose number is negated."""
        face = self._faces.get(self._first_faces.get(-number, number))
        return face.name if face else ""

    def size(self, name: str) -> Cell:
        return self.cache[name].size if name in self.cache else (1, 1)

    def is_big(self, name: str) -> bool:
        return self.size(name) != (1, 1)

    def announce(self, face: Face) -> bool:
        """Tells whether the picture has to be asked for."""
        self._faces[face.number] = face
        return face.name not in self.cache or self.cache[face.name].checksum != face.checksum

    def animate(self, animation: Animation) -> None:
        self._first_faces[animation.number] = animation.faces[0]
        if first := self.name(animation.faces[0]):
            self.animations[first] = tuple(map(self.name, animation.faces))

    def keep(self, image: Image) -> None:
        if face := self._faces.get(image.face):
            width, height = (math.ceil(pixels / TILE) for pixels in image.size)
            self.cache.put(face.name, Picture(face.checksum, (width, height), b64encode(image.png).decode()))
            if self.is_big(face.name):
                self.big_ones += 1
