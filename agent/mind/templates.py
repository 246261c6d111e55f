"""The prompt files: where each is found, how it is rendered, and what happens when an edit breaks it."""

import json
import traceback
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from agent.core.errors import Problem
from agent.core.files import PROMPTS
from agent.core.text import one_line, read_text

PROSE = ("goal.txt", "persona.txt")  # never templates: braces in them stay braces
NAMES = (*PROSE, "master.txt", "turn.txt", "chat.txt", "order.txt", "game.txt", "decline.txt", "doctor.txt")
NEEDED = ("turn.txt", "chat.txt", "order.txt")  # a service refuses an empty prompt
MAX_CHARACTERS = 60_000


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(side, int | float) for side in (left, right)):
            raise SecurityError("a prompt may only multiply numbers")
        return left * right


@lru_cache(maxsize=64)
def _compiled(source: str) -> Template:
    sandbox = Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    sandbox.globals.clear()
    sandbox.filters["quoted"] = partial(json.dumps, ensure_ascii=False)  # so that no speaker can close the quotation
    return sandbox.from_string(source)


def render(name: str, source: str, facts: Mapping[str, Any]) -> str:
    """Raises a Problem that names the file, the line and the cause."""
    if Path(name).name.lower() in PROSE:
        return source.strip()
    try:
        parts, size = [], 0
        for part in _compiled(source).generate(facts):
            parts.append(part)
            if (size := size + len(part)) > MAX_CHARACTERS:
                raise SecurityError(f"it renders to over {MAX_CHARACTERS} characters")
    except TemplateSyntaxError as error:
        raise Problem(f"{name}, line {error.lineno}: {one_line(error.message or '')}") from None
    except Exception as error:  # a template is the user's program, and can fail as any program can
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        raise Problem(f"{name}, line {lines[-1] if lines else 1}: {one_line(str(error))}") from None
    text = "".join(parts).strip()
    if not text and Path(name).name.lower() in NEEDED:
        raise Problem(f"{name}, line 1: it renders to nothing")
    return text


class Templates:
    """A user's folder need hold only the files that it changes. The rest come from the shipped set."""

    def __init__(self, folder: Path | None, game: str) -> None:
        self.folder = folder or PROMPTS
        self.game = game
        self.broken: dict[Path, str] = {}
        self._good: dict[Path, list[str]] = {}

    def candidates(self, name: str, compact: bool = False) -> list[Path]:
        """Where a file is looked for, in order. Its name may be in any letter case, as Windows allows."""
        sets = [f"{self.game}/compact", "compact"] * compact + [self.game, ""]
        folders = [root / each for root in dict.fromkeys((self.folder, PROMPTS)) for each in sets]
        if compact:  # the user's full-size prompt is no stand-in for a compact one
            folders.sort(key=lambda folder: folder.name != "compact")
        return [path for folder in folders for path in sorted(folder.glob("*")) if path.name.lower() == name]

    def stamp(self) -> list[tuple[Path, int, int]]:
        """Differs after any edit."""
        sets = "", "compact", self.game, f"{self.game}/compact"
        files = (path for each in sets for path in (self.folder / each).glob("*.[tT][xX][tT]"))
        try:
            return sorted((path, path.stat().st_mtime_ns, path.stat().st_size) for path in files)
        except OSError:  # an editor is in the middle of saving
            return []

    def text(
        self, name: str, facts: Mapping[str, Any], compact: bool = False, drafts: Mapping[str, str] | None = None
    ) -> str:
        """A file, rendered. If it is broken, its last good text; failing that, the shipped file.

        `drafts` are unsaved texts by their path in the folder. A broken draft raises its Problem.
        """
        for path in self.candidates(name, compact):
            key = path.relative_to(self.folder if path.is_relative_to(self.folder) else PROMPTS).as_posix()
            if drafts and key in drafts:
                return render(key, drafts[key], facts)
            good = self._good.setdefault(path, [])
            try:
                source = read_text(path)
                rendered = render(str(path), source, facts)
            except Problem as problem:
                self.broken[path] = str(problem)
                for source in reversed(good):  # a text that was good once may still trip over today's facts
                    with suppress(Problem):
                        return render(key, source, facts)
                if path.is_relative_to(PROMPTS):
                    raise
            else:
                self.broken.pop(path, None)
                if source not in good[-1:]:
                    good.append(source)
                    del good[1:-3]  # the first and the latest are kept
                return rendered
        return ""

    def strays(self) -> list[str]:
        """Complaints about files that look meant for us, such as goal.txt.txt, but are never read."""
        strays = [path for path in self.folder.glob("*.[tT][xX][tT]") if path.name.lower() not in NAMES]
        return [f"{path} is never read: the prompt files are {', '.join(NAMES[:6])}." for path in strays]
