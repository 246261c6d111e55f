"""`guide`: what a running hero believes of its world's rules, as a rulebook."""

from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import command, say
from agent.cli.order import ADDRESS, Hero, client_for
from agent.cli.printing import quoted
from agent.core.errors import Problem
from agent.settings import Settings


@command("guide", *ADDRESS)
def export_guide(
    settings: Settings, file: Annotated[Path, typer.Argument(help="A new TOML file.")], hero: Hero = ""
) -> None:
    """Write a running hero's field guide as a rulebook, for another hero's --rules."""
    rulebook = client_for(settings, hero).get("guide")["rulebook"]
    try:
        with file.expanduser().open("x", encoding="utf-8") as written:
            written.write(rulebook)
    except OSError as error:
        raise Problem(f"Cannot write {file}: {error.strerror}. Name a new file in a folder that exists.") from None
    say(f"Give it to another hero with: questling play URL --rules {quoted(file)}")
