"""The private Crossfire server, for `serve` and for `play`."""

import threading
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from agent.cli.app import complain, say, stop_on_signals, until_stopped
from agent.core.errors import Problem
from agent.core.hosts import is_loopback
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.servers.crossfire.server import KeptServer


def is_wanted(settings: Settings) -> bool:
    return settings.game.lower() == "crossfire" and not settings.url


def started(settings: Settings, port: int) -> AbstractContextManager["KeptServer"]:
    from agent.servers.crossfire.server import kept_server

    if settings.model_fields_set & {"seed", "tick", "sync"}:
        complain("Crossfire has its own maps and clock, so --seed, --tick and --sync have no effect.")
    return kept_server(settings.home, port, complain)


def as_player_on(server: "KeptServer", hero: Settings) -> Settings:
    """QUESTLING_PASSWORD is for other people's servers, and may change."""
    env = {**hero.env, "QUESTLING_PASSWORD": server.password}
    return hero.model_copy(update={"url": server.url, "create": True, "env": env})


def check_running(server: "KeptServer") -> None:
    if not server.alive:
        raise Problem(f"Crossfire's server has ended. See {server.log}, and start it again.")


def serve_crossfire(settings: Settings) -> None:
    from agent.servers.crossfire.server import DEFAULT_PORT

    if not is_loopback(settings.host):
        raise Problem("Crossfire is served to this machine alone. Leave out --host; others can use an SSH tunnel.")
    with started(settings, DEFAULT_PORT if settings.port is None else settings.port) as server:
        stopping = threading.Event()
        stop_on_signals(stopping)
        say(f"Serving Crossfire to this machine alone, at {server.url}")
        say(f"Its world is kept in {server.folder}. Stop it with Ctrl-C.")
        for _ in until_stopped(stopping, None):
            check_running(server)
