"""`play`: a bot in a live game."""

from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import BUDGET, GAME, KEEPING, MIND, VIEWER, command
from agent.settings import Settings

Save = Annotated[
    Path | None,
    typer.Option(help="Keep the hosted realm in this file, and go on from it.", rich_help_panel=KEEPING),
]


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
def play(settings: Settings, save: Save = None) -> None:
    """Play a game, and show it in a browser. With no URL, host one and join it."""
    from agent.cli.runner import run

    run([settings], save)
