"""`init`: an editable copy of the prompts, and a .env."""

from pathlib import Path
from typing import Annotated

import typer

from agent.cli.app import app, say
from agent.cli.printing import counted
from agent.core.errors import Problem
from agent.core.files import PROMPTS, SHIPPED


@app.command()
def init(folder: Annotated[Path, typer.Argument(help="Where to write them.")] = Path()) -> None:
    """Write an editable copy of the prompts, and a .env. Files that exist are left as they are."""
    folder = folder.expanduser()
    texts = {folder / "prompts" / path.relative_to(PROMPTS): path.read_bytes() for path in PROMPTS.rglob("*.txt")}
    example = (SHIPPED / ".env.example").read_bytes()
    texts[folder / ".env"] = example.replace(b"# QUESTLING_PROMPTS=", b"QUESTLING_PROMPTS=")
    new = [path for path in texts if not path.exists()]
    try:
        for path in new:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600 if path.name == ".env" else 0o666)
            path.write_bytes(texts[path])
    except OSError as error:
        raise Problem(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from None
    say(f"Wrote {counted(len(new), 'file')}, and left {len(texts) - len(new)} untouched.")
    if folder / ".env" not in new:
        say("Your .env was kept: see that it has QUESTLING_PROMPTS=prompts.")
    say(f"Put your key in {folder / '.env'}, edit {folder / 'prompts' / 'goal.txt'}, and play from that folder.")
