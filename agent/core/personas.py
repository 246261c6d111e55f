"""The shipped examples of prompts, for use from any folder."""

from pathlib import Path

from agent.core.errors import Problem
from agent.core.files import PERSONAS, why_unwritten, write_whole


def persona_names() -> list[str]:
    return sorted(path.name for path in PERSONAS.iterdir())


def persona_at(path: Path) -> str:
    """The example that `prompts/examples/NAME` stands for where there is no such folder; else nothing."""
    name = path.name.lower()
    is_shipped = path.parent == Path("prompts/examples") and name in persona_names()
    return name if is_shipped and not path.is_dir() else ""


def own_copy(persona: str, folder: Path) -> Path:
    """The page saves edits into a hero's folder, and the shipped examples must stay as they are."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in (PERSONAS / persona).iterdir():
            if not (folder / path.name).exists():
                write_whole(folder / path.name, path.read_bytes())
    except OSError as error:
        raise Problem(f"Cannot write to {folder}: {why_unwritten(error, 'Choose another --home.')}") from None
    return folder
