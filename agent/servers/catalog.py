"""The games that we can host, by name."""

from pathlib import Path

from agent.core.errors import Problem
from agent.core.files import RULES
from agent.core.rulebook import Rulebook, load_rulebook
from agent.servers.world import World

EPISODE_TICKS = {"realm": 4000, "crafter": 10_000}


def check_hosted(game: str) -> str:
    if game.lower() == "crossfire":
        raise Problem("Crossfire runs only in real time, under `play` and `serve`. Choose realm or crafter.")
    if game.lower() not in EPISODE_TICKS:
        raise Problem(f"We host no game called '{game}'. Choose realm, crafter or crossfire, or give a server's URL.")
    return game.lower()


def rules_file(game: str, rules: Path | None = None) -> Path:
    return rules or RULES / f"{check_hosted(game)}.toml"


def rulebook_of(game: str, rules: Path | None = None) -> Rulebook:
    """Crafter's world is fixed: its rulebook only describes it, and so must name all of its terrain."""
    rulebook = load_rulebook(rules_file(game, rules))
    if rules and check_hosted(game) == "crafter" and rulebook_of(game).terrain.keys() - rulebook.terrain.keys():
        raise Problem(f"{rules} is no rulebook for Crafter: it lacks some of its terrain. Leave out --rules.")
    return rulebook


def new_world(game: str, seed: int, rules: Path | None = None, world_id: str = "") -> World:
    rulebook = rulebook_of(check_hosted(game), rules)
    if game.lower() == "crafter":
        from agent.servers.crafter import Crafter

        return Crafter(seed, world_id)
    from agent.servers.realm import Realm

    return Realm(rulebook, seed, world_id=world_id)
