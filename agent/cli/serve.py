"""`serve`: host a game."""

import secrets
import threading
from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import command, complain, say, stop_on_signals
from agent.core.errors import Problem
from agent.settings import Settings

DEFAULT_PORT = 7777


@command("serve", "host", "port", "seed", "tick", "sync", "rules")
def serve(
    settings: Settings,
    game: Annotated[str, typer.Argument(help="realm or crafter")] = "realm",
    save: Annotated[Path | None, typer.Option(help="Keep the realm in this file, and go on from it.")] = None,
    steered: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Host a game for bots and people."""
    from agent.arena import server
    from agent.arena.catalog import new_world
    from agent.arena.realm import Realm, saving
    from agent.arena.world import World
    from agent.core.rulebook import RULES, load_rulebook

    stop = threading.Event()
    stop_on_signals(stop)
    seed = secrets.randbelow(10_000) if settings.seed is None else settings.seed
    world: World
    if save and save.exists() and game.lower() == "realm":
        world = saving.load(save, load_rulebook(settings.rules or RULES / "realm.toml"))
        seed = world.seed
    else:
        world = new_world(game, seed, settings.rules, secrets.token_hex(8))

    complaints: set[str] = set()

    def keep() -> None:
        try:
            if save and isinstance(world, Realm):
                saving.save(world, save)
        except Problem as problem:
            if str(problem) not in complaints:
                complaints.add(str(problem))
                complain(str(problem))

    stats = server.serve(
        world,
        settings.host,
        DEFAULT_PORT if settings.port is None else settings.port,
        settings.tick,
        settings.sync,
        stop=stop,
        on_ready=lambda port: say(f"Serving {game}, seed {seed}, at tcp://{settings.host}:{port}"),
        on_idle=keep,
        idle_seconds=20,
        steered=steered,
    )
    if not steered:
        say(f"Stopped after {stats.ticks} ticks. Lines skipped: {stats.skipped}.")
