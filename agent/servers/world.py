"""What a hosted game offers to whoever drives it: the TCP server, or `eval` in its own process."""

from typing import TYPE_CHECKING, Any, Protocol

from agent.core.rulebook import Rulebook

if TYPE_CHECKING:
    from agent.servers.claims import Claims

Frame = dict[str, Any]  # one line of docs/protocol.md, ready for json.dumps

PROTOCOL = 1
JOIN_FIRST = "First send: join NAME. To keep the name for yourself: join NAME SECRET"
MAX_QUEUED = 8
MAX_COMMAND = 240  # characters


class World(Protocol):
    """A game with no sockets and no clock. It moves only when `tick` is called."""

    seed: int
    claims: "Claims"

    def hello(self) -> Frame:
        """The greeting. The server adds `tick_seconds` and `sync`."""

    def connect(self) -> int:
        """A seat for a newcomer, who has yet to join."""

    def hear(self, seat: int, line: str) -> list[Frame]:
        """Take one command, and return the frames that answer it at once."""

    def disconnect(self, seat: int) -> None: ...

    def tick(self) -> dict[int, Frame]:
        """Move on one tick, and return a frame for each seat that has joined."""

    def waiting(self) -> bool:
        """Whether some seat that has joined has no action queued."""


def hello_frame(game: str, world: str, size: int, rules: Rulebook, commands: str) -> Frame:
    legend = {ground.glyph: name for name, ground in rules.terrain.items()}
    about = {"game": game, "world": world, "size": [size, size], "legend": legend, "claims": True, "help": commands}
    return {"type": "hello", "protocol": PROTOCOL, **about}


def error(code: str, reason: str) -> Frame:
    return {"type": "error", "code": code, "reason": reason}
