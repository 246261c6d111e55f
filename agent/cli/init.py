"""`init`: an editable copy of the prompts, and a .env."""

from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import app, say
from agent.cli.printing import counted
from agent.core.errors import Problem
from agent.core.files import EXAMPLES, PROMPTS, RULES, SHIPPED, why_unwritten, write_whole

MAY_BE_EMPTY = ("goal.txt", "persona.txt", "routines.txt")  # on purpose


def _is_wrongly_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size and path.name not in MAY_BE_EMPTY


def _copies(shipped: Path, pattern: str, folder: Path) -> dict[Path, bytes]:
    return {folder / path.relative_to(shipped.parent): path.read_bytes() for path in shipped.rglob(pattern)}


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(help="Where to write them.")] = Path(),
    everything: Annotated[bool, typer.Option("--all", help="Also the rule files, and the example of a game.")] = False,
) -> None:
    """Write an editable copy of the prompts, and a .env. Files that you have written are left as they are."""
    folder = folder.expanduser()
    texts = _copies(PROMPTS, "*.txt", folder)
    if everything:
        texts |= _copies(RULES, "*.toml", folder) | _copies(EXAMPLES, "*.py", folder)
    example = (SHIPPED / ".env.example").read_bytes()
    texts[folder / ".env"] = example.replace(b"# QUESTLING_PROMPTS=", b"QUESTLING_PROMPTS=")
    try:
        new = [path for path in texts if not path.exists() or _is_wrongly_empty(path)]
        for path in new:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, texts[path], private=path.name == ".env")
    except OSError as error:
        raise Problem(f"Cannot write to {folder}: {why_unwritten(error, 'Choose another folder.')}") from None
    say(f"Wrote {counted(len(new), 'file')}, and left {len(texts) - len(new)} untouched.")
    for path in texts:
        if path.is_file() and not path.stat().st_size:
            say(f"{path} is empty. To get the shipped text, delete it and run this again.")
    if folder / ".env" not in new:
        say("Your .env was kept: see that it has QUESTLING_PROMPTS=prompts.")
    say(f"Play from {folder.absolute()}, and its prompts and .env are used.")
