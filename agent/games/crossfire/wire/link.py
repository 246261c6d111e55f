"""Crossfire's frames over TCP. Each travels as a line whose characters are its bytes."""

import re
from urllib.parse import urlsplit

from agent.games.lines import TcpLink

DEFAULT_PORT = 13327
RAW = "\0"  # begins a line that is a whole frame. Nothing that a person or a model writes can hold it.
ASIDE = "\1"  # begins a command that is no turn
TURN_NUMBER, ASIDE_NUMBER = 1, 0  # the server acknowledges a command with its number
ITEM_FRAME = re.compile(r"(apply|examine) \d+|move \d+ \d+ \d+", re.ASCII)
LOOK_FRAME = re.compile(r"lookat -?\d+ -?\d+|examine \d+")
STEP = re.compile(r"(?:attack )?(north|south)?_?(east|west)?")
LONGEST_COMMAND = 250  # bytes
NOTHING = "run_stop"  # takes no time, and is acknowledged


def world_of(url: str) -> str:
    """A path names a world, which is then the same on any port."""
    address = urlsplit(url)
    name = address.path.strip("/")
    return f"crossfire://{address.hostname}/{name}" if name else url


def framed(body: bytes) -> bytes:
    return len(body).to_bytes(2) + body


def encode(line: str) -> bytes:
    """The frames for a line. To attack is to walk into somebody, and to rest is to do nothing."""
    if line.startswith(RAW):
        return framed(line[1:].encode("latin-1"))
    if line.startswith(ASIDE):
        if LOOK_FRAME.fullmatch(line[1:]):
            return framed(line[1:].encode()) + _command(ASIDE_NUMBER, NOTHING)
        return _command(ASIDE_NUMBER, line[1:])
    if ITEM_FRAME.fullmatch(line):
        return framed(line.encode()) + _command(TURN_NUMBER, NOTHING)
    if (step := STEP.fullmatch(line)) and any(step.groups()):
        return _command(TURN_NUMBER, "".join(step.groups("")))
    return _command(TURN_NUMBER, NOTHING if line == "rest" else line)


def _command(number: int, text: str) -> bytes:
    return framed(b"ncom " + number.to_bytes(2) + bytes(4) + text.encode(errors="replace")[:LONGEST_COMMAND])


def split(stream: bytearray) -> list[str]:
    """Take the whole frames off the front of a stream."""
    lines, start = [], 0
    while (end := start + 2 + int.from_bytes(stream[start : start + 2])) <= len(stream):
        lines.append(stream[start + 2 : end].decode("latin-1"))
        start = end
    del stream[:start]
    return lines


class FrameLink(TcpLink):
    default_port = DEFAULT_PORT

    def receive(self, timeout: float) -> list[str]:
        self._partial += self._read(timeout)
        return split(self._partial)

    def send(self, line: str) -> None:
        self._write(encode(line))
