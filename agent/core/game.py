"""What a game supplies. Nothing outside `games/` knows which one is being played."""

from dataclasses import dataclass, field
from pathlib import Path

from agent.core.parts import Aim, Connection, Link, Observation, Vocabulary, key

__all__ = ["Aim", "Game", "Link", "Login", "Observation", "key"]


@dataclass(frozen=True)
class Login:
    url: str
    name: str
    password: str = field(default="", repr=False)
    key: str = field(default="", repr=False)
    rules: Path | None = None  # the client's own rulebook
    profile: str = ""  # a MUD profile: its name or its file
    create: bool = False  # make the character if the server does not know the name
    character: str = ""  # wishes for it, such as a race and a class
    learning: bool = True  # the rulebook is only a first guess
    key_file: Path | None = None  # of the key by which names are claimed in our own protocol
    account: str = ""  # where it differs from the name
    fingerprint: str = ""  # of a certificate to trust
    profiles: Path | None = None  # the folder for what is learned of each MUD


class Game(Connection, Vocabulary):
    """Four methods are needed: `link`, `read`, `options` and `observe`. The rest have plain defaults."""

    name = "game"  # also its folder under prompts/
