"""The server's frames, decoded. Nothing gets past here unchecked, and a frame that is cut short changes nothing."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from agent.core.errors import Garbled
from agent.core.relations import Cell
from agent.core.text import one_line

LONGEST_TEXT = 1200
LARGEST_PICTURE = 512  # pixels a side
PNG = b"\x89PNG\r\n\x1a\n"
MAP_OFFSET = 15
FIRST_LAYER, LAYERS = 16, 10
ANIMATED = 0x8000
LONG_STATS = (17, 19, 26, 29, 30, 31, 55, 57)
TEXT_STATS = (20, 21, 56)
EXPERIENCE, FIRST_SKILL = 28, 140
MARKUP = re.compile(r"\[/?(b|i|ul|color(=#?\w+)?|fixed|arcane|hand|strange|print)\]")


class Bytes:
    """Reads a frame's body from the front."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def __bool__(self) -> bool:
        return self._at < len(self._data)

    def take(self, count: int) -> bytes:
        if self._at + count > len(self._data):
            raise Garbled
        self._at += count
        return self._data[self._at - count : self._at]

    def rest(self) -> bytes:
        return self.take(len(self._data) - self._at)

    def number(self, size: int, signed: bool = False) -> int:
        return int.from_bytes(self.take(size), signed=signed)

    def byte(self) -> int:
        """As `number(1)`, but quick enough for a map."""
        if self._at >= len(self._data):
            raise Garbled
        self._at += 1
        return self._data[self._at - 1]

    def counted(self, size: int = 1) -> bytes:
        return self.take(self.number(size))


def prose(data: bytes, limit: int = LONGEST_TEXT) -> str:
    return one_line(MARKUP.sub("", data.decode(errors="replace")), limit)


class Signal(NamedTuple):
    """A frame that is only its word, or one that the client has no use for."""

    word: str


class Failure(NamedTuple):
    command: str
    reason: str


class Characters(NamedTuple):
    names: tuple[str, ...]


class Info(NamedTuple):
    topic: str
    data: bytes


class Done(NamedTuple):
    number: int


class Text(NamedTuple):
    kind: int
    subkind: int
    words: str
    verbatim: str = ""  # uncut, with its line breaks and columns


class Query(NamedTuple):
    is_secret: bool  # it asks for a password
    words: str


class Face(NamedTuple):
    number: int
    checksum: int
    name: str


class Animation(NamedTuple):
    number: int
    faces: tuple[int, ...]


class Image(NamedTuple):
    face: int
    size: Cell  # in pixels
    png: bytes


class Scroll(NamedTuple):
    by: Cell


class CellChange(NamedTuple):
    at: Cell
    cleared: bool
    light: int | None
    layers: dict[int, int]  # a face's number, an animation's negated, or 0 for nothing


class MapChanges(NamedTuple):
    changes: list[Scroll | CellChange]


class Stats(NamedTuple):
    values: dict[int, int]  # a skill's value is its experience
    texts: dict[int, str]
    levels: dict[int, int]  # of skills


class Player(NamedTuple):
    tag: int
    weight: int
    face: int


class Item(NamedTuple):
    tag: int
    location: int = 0  # the tag of what holds it; 0 is underfoot
    flags: int = 0
    weight: int = 0  # of one, in grams; negative if it cannot be picked up
    face: int = 0
    name: str = ""
    amount: int = 1
    type: int = 0
    plural: str = ""


class Items(NamedTuple):
    items: list[Item]


class ItemChange(NamedTuple):
    tag: int
    fields: dict[str, Any]


class ItemsGone(NamedTuple):
    tags: list[int]


class Emptied(NamedTuple):
    location: int


class Quest(NamedTuple):
    code: int
    title: str  # empty in an update
    done: bool
    step: str


class Quests(NamedTuple):
    quests: list[Quest]


class Spell(NamedTuple):
    tag: int
    level: int
    casting_time: int
    mana: int
    grace: int
    damage: int
    skill: int  # the number of its stat
    path: int
    face: int
    name: str
    description: str


class Spells(NamedTuple):
    spells: list[Spell]


class SpellChange(NamedTuple):
    tag: int
    fields: dict[str, int]


class SpellGone(NamedTuple):
    tag: int


Frame = (Signal | Failure | Characters | Info | Done | Text | Query | Face | Animation | Image | MapChanges) | (
    Stats | Player | Items | ItemChange | ItemsGone | Emptied | Quests | Spells | SpellChange | SpellGone
)


def _repeated(body: Bytes, size: int) -> Iterator[int]:
    while body:
        yield body.number(size)


def _decimal(digits: bytes) -> int:
    if not digits.isdigit() or len(digits) > 10:
        raise Garbled
    return int(digits)


def _failure(body: Bytes) -> Failure:
    command, _, reason = prose(body.rest(), 200).partition(" ")
    return Failure(command, reason)


def _characters(body: Bytes) -> Characters:
    body.take(1)
    names = []
    while body:
        field = body.counted()
        if field[:1] == b"\1":
            names.append(prose(field[1:], 60))
    return Characters(tuple(names))


def _info(body: Bytes) -> Info:
    topic, data, *_ = *re.split(rb"[ \n]", body.rest(), maxsplit=1), b""
    return Info(prose(topic, 40), data)


def _text(body: Bytes) -> Text:
    _, kind, subkind, words, *_ = *body.rest().split(b" ", 3), b"", b"", b""
    return Text(_decimal(kind), _decimal(subkind), prose(words), MARKUP.sub("", words.decode(errors="replace")))


def _query(body: Bytes) -> Query:
    flags, _, words = body.rest().partition(b" ")
    return Query(flags == b"4", prose(words))  # it must be answered, however odd it is


def _face(body: Bytes) -> Face:
    number, _, checksum = body.number(2), body.take(1), body.number(4)
    return Face(number, checksum, re.sub(r"[^\w.-]", "_", body.rest()[:60].decode("ascii", "ignore")))


def _animation(body: Bytes) -> Animation:
    number, _, faces = body.number(2), body.take(2), tuple(_repeated(body, 2))
    if not faces:
        raise Garbled
    return Animation(number, faces[:64])


def _image(body: Bytes) -> Image:
    face, _, png = body.number(4), body.take(1), body.counted(4)
    size = int.from_bytes(png[16:20]), int.from_bytes(png[20:24])
    if not png.startswith(PNG) or not 0 < min(size) <= max(size) <= LARGEST_PICTURE:
        raise Garbled
    return Image(face, size, png)


def _map(body: Bytes) -> MapChanges:
    changes: list[Scroll | CellChange] = []
    for place in _repeated(body, 2):
        at = (place >> 10) - MAP_OFFSET, (place >> 4 & 63) - MAP_OFFSET
        changes.append(Scroll(at) if place & 15 == 1 else _cell(at, body))
    return MapChanges(changes)


def _cell(at: Cell, body: Bytes) -> CellChange:
    cleared, light = False, None
    layers: dict[int, int] = {}
    while (lead := body.byte()) != 255:
        size, kind = lead >> 5, lead & 31
        data = body.take(size + body.number(1) if size == 7 else size)
        if kind == 0:
            cleared, light, layers = True, None, {}
        elif kind == 1 and data:
            light = data[0]
        elif 0 <= kind - FIRST_LAYER < LAYERS:
            face = int.from_bytes(data[:2])
            layers[kind - FIRST_LAYER] = -(face & 0x1FFF) if face & ANIMATED else face
    return CellChange(at, cleared, light, layers)


def _stats(body: Bytes) -> Stats:
    values, texts, levels = {}, {}, {}
    for stat in _repeated(body, 1):
        if stat in TEXT_STATS:
            texts[stat] = prose(body.counted())
        elif stat >= FIRST_SKILL:
            levels[stat], values[stat] = body.number(1), body.number(8)
        else:
            values[stat] = body.number(8 if stat == EXPERIENCE else 4 if stat in LONG_STATS else 2, signed=True)
    return Stats(values, texts, levels)


def _player(body: Bytes) -> Player:
    return Player(body.number(4), body.number(4, signed=True), body.number(4))


# In the order in which they come, which is also that of the bits in an update's mask.
ITEM_FIELDS: dict[str, Callable[[Bytes], Any]] = {
    "location": lambda body: body.number(4),
    "flags": lambda body: body.number(4),
    "weight": lambda body: body.number(4, signed=True),
    "face": lambda body: body.number(4),
    "name": lambda body: [prose(name, 80) for name in body.counted().split(b"\0")],
    "animation": lambda body: body.number(2),
    "speed": lambda body: body.number(1),
    "amount": lambda body: body.number(4) or 1,
}


def _item_fields(body: Bytes, mask: int) -> dict[str, Any]:
    fields = {name: read(body) for bit, (name, read) in enumerate(ITEM_FIELDS.items()) if mask >> bit & 1}
    if names := fields.get("name"):
        fields["name"], fields["plural"] = names[0], names[:2][-1]
    return {name: value for name, value in fields.items() if name in Item._fields}


def _items(body: Bytes) -> Items:
    location = body.number(4)
    return Items([Item(tag, location, **_item_fields(body, 0xFE), type=body.number(2)) for tag in _repeated(body, 4)])


def _item_change(body: Bytes) -> ItemChange:
    mask = body.number(1)
    return ItemChange(body.number(4), _item_fields(body, mask))


def _quests(body: Bytes) -> Quests:
    quests = []
    for code in _repeated(body, 4):
        title, _ = prose(body.counted(2), 80), body.take(9)
        quests.append(Quest(code, title, bool(body.number(1)), prose(body.counted(2))))
    return Quests(quests)


def _spell(tag: int, body: Bytes) -> Spell:
    level, time, mana, grace, damage, skill, path, face = (body.number(size) for size in (2, 2, 2, 2, 2, 1, 4, 4))
    name, description = prose(body.counted(), 80), prose(body.counted(2))
    _usage, _ingredients = body.take(1), body.counted()
    return Spell(tag, level, time, mana, grace, damage, skill, path, face, name, description)


def _spell_change(body: Bytes) -> SpellChange:
    mask, tag = body.number(1), body.number(4)
    fields = (name for bit, name in enumerate(("mana", "grace", "damage")) if mask >> bit & 1)
    return SpellChange(tag, {name: body.number(2) for name in fields})


DECODERS: dict[str, Callable[[Bytes], Frame]] = {
    "failure": _failure,
    "accountplayers": _characters,
    "replyinfo": _info,
    "comc": lambda body: Done(body.number(2)),
    "drawextinfo": _text,
    "query": _query,
    "face2": _face,
    "anim": _animation,
    "image2": _image,
    "map2": _map,
    "stats": _stats,
    "player": _player,
    "item2": _items,
    "upditem": _item_change,
    "delitem": lambda body: ItemsGone(list(_repeated(body, 4))),
    "delinv": lambda body: Emptied(_decimal(body.rest())),
    "addspell": lambda body: Spells([_spell(tag, body) for tag in _repeated(body, 4)]),
    "updspell": _spell_change,
    "delspell": lambda body: SpellGone(body.number(4)),
    "addquest": _quests,
    "updquest": lambda body: Quests([Quest(body.number(4), "", bool(body.number(1)), prose(body.counted(2)))]),
}


def decode(line: str) -> Frame:
    word, _, body = line.partition(" ")
    if word in DECODERS:
        return DECODERS[word](Bytes(body.encode("latin-1", "replace")))
    if not re.fullmatch(r"\w{1,30}", word, re.ASCII):
        raise Garbled
    return Signal(word)
