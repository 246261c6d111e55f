"""The games that we can host, by name."""

from pathlib import Path

from agent.arena.world import World
from agent.core.errors import Problem
from agent.core.rulebook import RULES, load_rulebook

EPISODE_TICKS = {"realm": 4000, "crafter": 10_000}


def check_hosted(game: str) -> str:
    if game.lower() not in EPISODE_TICKS:
        raise Problem(f"We host no game called '{game}'. Choose {' or '.join(EPISODE_TICKS)}, or give a server's URL.")
    return game.lower()


def new_world(game: str, seed: int, rules: Path | None = None, world_id: str = "") -> World:
    if check_hosted(game) == "crafter":
        from agent.arena.crafter import Crafter

        return Crafter(seed, world_id)
    from agent.arena.realm import Realm

    return Realm(load_rulebook(rules or RULES / "realm.toml"), seed, world_id=world_id)
