"""The games that can be played, and how a URL picks one."""

import importlib
import inspect
import runpy
import traceback
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from agent.core.errors import Problem
from agent.core.game import Game, Login
from agent.memory import Memory

GameClass = Callable[[Login, Memory], Game]

BY_NAME = {"realm": "realm.game:RealmGame", "crafter": "crafter.game:CrafterGame"}
BY_SCHEME = {
    "ws": "mud.darkpawns:DarkPawnsGame",
    "wss": "mud.darkpawns:DarkPawnsGame",
    "telnet": "mud.telnet:TelnetGame",
    "telnets": "mud.telnet:TelnetGame",
    "crossfire": "crossfire.game:CrossfireGame",
    "tangram": "tangram.game:TangramGame",
}


def open_game(game: str, login: Login, memory: Memory) -> Game:
    try:
        url = urlsplit(login.url)
        url.port  # noqa: B018  (reading it is what checks it)
    except ValueError:
        raise Problem("The URL cannot be read. Write it as tcp://HOST:PORT, with a port up to 65535.") from None
    if url.username or url.password:
        raise Problem("A login in the URL would show in logs. Use --name and QUESTLING_PASSWORD.")
    if game.lower().endswith(".py"):
        try:
            return _from_file(Path(game))(login, memory)
        except Problem:
            raise
        except Exception as error:
            raise blame(error, game) or Problem(f"{game} does not load: {error}. See docs/adding-a-game.md.") from None
    if url.scheme not in ("tcp", *BY_SCHEME) or not url.hostname:
        schemes = ", ".join(f"{scheme}://" for scheme in ("tcp", *BY_SCHEME))
        raise Problem(f"'{login.url}' is no game's URL. Give a host after one of {schemes}")
    return shipped_game(game, url.scheme)(login, memory)


def shipped_game(game: str, scheme: str = "tcp") -> GameClass:
    place = BY_SCHEME.get(scheme) or BY_NAME.get(game.lower())
    if not place:
        raise Problem(f"There is no game '{game}'. Give --game one of {', '.join(BY_NAME)}, or a .py file.")
    module, name = place.split(":")
    shipped: GameClass = getattr(importlib.import_module(f"agent.games.{module}"), name)
    return shipped


def blame(error: Exception, game: str) -> Problem | None:
    """The error as one line, if it arose in the file of a user's own game."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename) == Path(game)]
    return Problem(f"{game}, line {lines[-1]}: {type(error).__name__}: {error}. Mend that line.") if lines else None


def _from_file(path: Path) -> GameClass:
    if not path.is_file():
        raise Problem(f"There is no file {path}. Check --game.")
    defined = runpy.run_path(str(path), run_name=path.stem).values()
    games = [
        kind for kind in defined if inspect.isclass(kind) and issubclass(kind, Game) and kind.__module__ == path.stem
    ]
    if len(games) != 1:
        raise Problem(f"{path} must define exactly one subclass of Game. See docs/adding-a-game.md.")
    if inspect.isabstract(games[0]):
        raise Problem(
            f"{games[0].__name__} lacks {', '.join(sorted(games[0].__abstractmethods__))}. Add that to {path}."
        )
    own: Callable[..., Game] = games[0]
    return own
