"""`serve`: host a game."""

import secrets
import threading
from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import command, complain, say, stop_on_signals
from agent.cli.printing import counted
from agent.core.errors import Problem
from agent.settings import Settings

DEFAULT_PORT = 7777


@command("serve", "host", "port", "seed", "tick", "sync", "rules", "home")
def serve(
    settings: Settings,
    game: Annotated[str, typer.Argument(help="realm or crafter.")] = "realm",
    save: Annotated[Path | None, typer.Option(help="Keep the realm in this file, and go on from it.")] = None,
    steered: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Host a game for bots and people. It stores nothing in --home: only --save keeps a world."""
    from agent.servers import server
    from agent.servers.catalog import new_world, rulebook_of
    from agent.servers.realm import Realm, saving
    from agent.servers.world import World

    stop = threading.Event()
    stop_on_signals(stop)
    seed = secrets.randbelow(10_000) if settings.seed is None else settings.seed
    save = save and save.expanduser()
    world: World
    if save and save.exists() and game.lower() == "realm":
        world = saving.load(save, rulebook_of(game, settings.rules))
        seed = world.seed
    else:
        world = new_world(game, seed, settings.rules, secrets.token_hex(8))

    unsaved = ""  # why the last save failed

    def keep() -> None:
        nonlocal unsaved
        try:
            if save and isinstance(world, Realm):
                saving.save(world, save)
        except Problem as problem:
            if str(problem) != unsaved:
                complain(str(problem))
            unsaved = str(problem)
        else:
            if unsaved:
                complain("The realm is being saved again.")
            unsaved = ""

    def announce(port: int) -> None:
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        say(f"Serving {game}, seed {seed}, at tcp://{host}:{port}")  # session/hosting.py reads this line
        if not steered and not (save and isinstance(world, Realm)):
            say("This world ends with the server. Only a realm can be kept, with --save FILE.")
        keep()  # a path that cannot be written is told now, not after an evening's play

    stats = server.serve(
        world,
        settings.host,
        DEFAULT_PORT if settings.port is None else settings.port,
        settings.tick,
        settings.sync,
        stop=stop,
        on_ready=announce,
        on_idle=keep,
        idle_seconds=20,
        steered=steered,
    )
    if not steered:
        say(f"Stopped after {counted(stats.ticks, 'tick')}. Lines skipped: {stats.skipped}.")
    if unsaved:
        raise Problem(f"The realm was not saved to {save}, so it has lost what happened since its last save.")
