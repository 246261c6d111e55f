"""`play`: a bot in a live game."""

from agent.cli.app import BUDGET, GAME, MIND, VIEWER, command
from agent.settings import Settings


@command(
    "play",
    "url",
    *GAME,
    *MIND,
    "owner",
    "explain",
    "generous",
    *BUDGET,
    *VIEWER,
    "home",
    "record",
    "seconds",
    "json_file",
)
def play(settings: Settings) -> None:
    """Play a game, and show it in a browser. With no URL, host one and join it."""
    from agent.cli.runner import run

    run([settings])
