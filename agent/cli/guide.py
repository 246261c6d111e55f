"""`guide`: what a running hero believes of its world's rules, as a rulebook."""

from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import command, say, write_new
from agent.cli.order import ADDRESS, Hero, client_for
from agent.cli.printing import quoted
from agent.settings import Settings


@command("guide", *ADDRESS)
def export_guide(
    settings: Settings, file: Annotated[Path, typer.Argument(help="A new TOML file.")], hero: Hero = ""
) -> None:
    """Write a running hero's field guide as a rulebook, for another hero's --rules."""
    rulebook = client_for(settings, hero).get("guide")["rulebook"]
    write_new(file, rulebook)
    say(f"Give it to another hero with: questling play URL --rules {quoted(file)}")
