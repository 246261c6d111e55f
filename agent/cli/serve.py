"""`serve`: host a game."""

import json
import secrets
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent.cli.app import command, complain, say, stop_on_signals
from agent.cli.printing import counted
from agent.cli.private_crossfire import serve_crossfire
from agent.core.errors import Problem
from agent.settings import Settings

if TYPE_CHECKING:
    from agent.servers.realm import Realm
    from agent.servers.realm.keeper import Keeper
    from agent.servers.world import World

DEFAULT_PORT = 7777


@command("serve", "host", "port", "seed", "tick", "sync", "rules", "home")
def serve(
    settings: Settings,
    game: Annotated[str, typer.Argument(help="realm, crafter or crossfire.")] = "realm",
    save: Annotated[Path | None, typer.Option(help="Keep the realm in this file, and go on from it.")] = None,
    release: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Free a name in the --save file whose secret is lost, and exit."),
    ] = None,
    steered: Annotated[bool, typer.Option(hidden=True)] = False,
    renew: Annotated[bool, typer.Option(hidden=True)] = False,  # a seed, or other rules, call for a new world
) -> None:
    """Host a game for bots and people. A realm is kept with --save, and Crossfire's world in --home."""
    from agent.core.rulebook import as_toml
    from agent.servers import server
    from agent.servers.realm import saving
    from agent.servers.realm.keeper import reserve

    save = save.expanduser() if save and game.lower() == "realm" else None
    if release:
        _release(settings, save, release)
        return
    if game.lower() == "crossfire":
        serve_crossfire(settings)
        return
    stop = threading.Event()
    stop_on_signals(stop)
    with reserve(save) if save else ExitStack():
        world, keeper = _kept_realm(settings, save, renew) if save else (_new_world(settings, game), None)

        def announce(port: int) -> None:
            host = f"[{settings.host}]" if ":" in settings.host else settings.host
            # session/hosting.py reads these two lines.
            if steered and keeper and (rules := saving.own_rulebook(keeper.realm)):
                print(f"Rulebook: {json.dumps(as_toml(rules))}")
            say(f"Serving {game}, seed {world.seed}, at tcp://{host}:{port}")
            if keeper:
                if settings.seed not in (None, world.seed):
                    complain(f"{save} holds a world already, so --seed has no effect. For a new one, name a new file.")
                keeper.tend()  # a path that cannot be written is told now, not after an evening's play
            elif not steered:
                say("This world ends with the server. A realm can be kept, with --save FILE.")

        stats = server.serve(
            world,
            settings.host,
            DEFAULT_PORT if settings.port is None else settings.port,
            settings.tick,
            settings.sync,
            stop=stop,
            on_ready=announce,
            on_idle=keeper.tend if keeper else lambda: None,
            idle_seconds=1,
            steered=steered,
        )
        if keeper:
            keeper.close()
    if not steered:
        say(f"Stopped after {counted(stats.ticks, 'tick')}. Lines skipped: {stats.skipped}.")


def _new_world(settings: Settings, game: str) -> "World":
    from agent.servers.catalog import new_world

    seed = secrets.randbelow(10_000) if settings.seed is None else settings.seed
    return new_world(game, seed, settings.rules, secrets.token_hex(8))


def _kept_realm(settings: Settings, path: Path, renew: bool) -> tuple["Realm", "Keeper"]:
    from agent.core.rulebook import load_rulebook
    from agent.servers.realm import Realm, saving
    from agent.servers.realm.keeper import Keeper

    rules = load_rulebook(settings.rules) if settings.rules else None
    exists = path.exists()
    replaces = exists and renew and (settings.seed is not None or bool(rules and not saving.is_played_by(path, rules)))
    realm = saving.load(path, rules) if exists and not replaces else _new_world(settings, "realm")
    assert isinstance(realm, Realm)
    return realm, Keeper(realm, path, complain, replaces=replaces, only_if_played=renew)


def _release(settings: Settings, path: Path | None, names: list[str]) -> None:
    from agent.servers.realm import saving
    from agent.servers.realm.keeper import reserve

    if not path or not path.is_file():
        raise Problem("--release works on a saved realm. Name its file with --save.")
    with reserve(path):
        realm, _ = _kept_realm(settings, path, renew=False)
        for name in names:
            if name not in realm.claims:
                raise Problem(f"Nobody has claimed {name} in {path}. Check the name and the file.")
            realm.claims.release(name)
        saving.save(realm, path)
    say(f"Released {', '.join(names)}. Whoever next joins with a secret has the name, and its character.")
