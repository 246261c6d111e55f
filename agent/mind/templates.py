"""The prompt files: where each is found, how it is rendered, and what happens when an edit breaks it."""

import json
import re
import traceback
from collections.abc import Container, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from jinja2 import ChainableUndefined, StrictUndefined, Template, TemplateSyntaxError, meta, nodes
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from agent.core.errors import Problem
from agent.core.files import PROMPTS
from agent.core.text import one_line, read_text

PROSE = ("goal.txt", "persona.txt", "routines.txt")  # never templates: braces in them stay braces
NAMES = (
    *PROSE,
    "master.txt",
    "turn.txt",
    "chat.txt",
    "order.txt",
    "game.txt",
    "party.txt",
    "decline.txt",
    "doctor.txt",
    "steps.txt",
    "choose.txt",
    "answer.txt",
)
NEEDED = ("turn.txt", "chat.txt", "order.txt", "choose.txt", "answer.txt")  # a service refuses an empty prompt
MAY_BE_UNDEFINED = ("defined", "undefined", "default", "d")  # the tests and filters that allow for it
MAX_CHARACTERS = 60_000
BLOCKS = ("if", "for", "macro", "call", "filter", "with", "block")
IS_UNCLOSED = re.compile(rf"Unexpected end of template|Encountered unknown tag 'end({'|'.join(BLOCKS)})'")


class Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(side, int | float) for side in (left, right)):
            raise SecurityError("a prompt may only multiply numbers")
        return left * right

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Most lists are empty when a game starts, so `events[-1].text` is then blank and no error."""
        if isinstance(obj, list) and isinstance(argument, int) and not -len(obj) <= argument < len(obj):
            return ChainableUndefined()
        return super().getitem(obj, argument)


@lru_cache(maxsize=64)
def _compiled(source: str) -> Template:
    sandbox = Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    sandbox.globals.clear()
    # So that no speaker can close the quotation.
    sandbox.filters["quoted"] = partial(json.dumps, ensure_ascii=False, default=str)
    sandbox.filters["first"] = lambda items: sandbox.getitem(list(items), 0)
    sandbox.filters["last"] = lambda items: sandbox.getitem(list(items), -1)
    return sandbox.from_string(source)


def render(name: str, source: str, facts: Mapping[str, Any]) -> str:
    """Raises a Problem that names the file, the line and the cause."""
    if Path(name).name.lower() in PROSE:
        return source.rstrip() if name.lower().endswith("routines.txt") else source.strip()  # its errors name lines
    try:
        parts, size = [], 0
        for part in _compiled(source).generate(facts):
            parts.append(part)
            if (size := size + len(part)) > MAX_CHARACTERS:
                raise SecurityError(f"it renders to over {MAX_CHARACTERS} characters")
    except TemplateSyntaxError as error:
        unclosed = _unclosed(source) if IS_UNCLOSED.match(error.message or "") else None
        line, cause = unclosed or (error.lineno, one_line(error.message or ""))
        raise Problem(f"{name}, line {line}: {cause}") from None
    except Exception as error:  # a template is the user's program, and can fail as any program can
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
        raise Problem(f"{name}, line {lines[-1] if lines else 1}: {one_line(str(error))}") from None
    text = "".join(parts).strip()
    if not text and Path(name).name.lower() in NEEDED:
        raise Problem(f"{name}, line 1: it renders to nothing")
    return text


def _unclosed(source: str) -> tuple[int, str] | None:
    """Jinja names the line at which it gave up, and not the one at which the block began."""
    opened: list[tuple[int, str]] = []
    tokens = (token for token in Sandbox().lex(source) if token[1] != "whitespace")
    with suppress(TemplateSyntaxError):
        for (_, kind, _), (line, _, tag) in pairwise(tokens):
            if kind == "block_begin" and tag in BLOCKS:
                opened.append((line, tag))
            elif kind == "block_begin" and tag.removeprefix("end") in BLOCKS:
                if all(tag != f"end{block}" for _, block in opened):
                    return None  # it closes nothing, so its own line is the one to name
                if tag != f"end{opened[-1][1]}":
                    break
                opened.pop()
    if not opened:
        return None
    line, tag = opened[-1]
    return line, f"this {{% {tag} %}} is never closed. Add {{% end{tag} %}}"


def check_variables(name: str, source: str, known: Container[str]) -> None:
    """Rendering finds a mistyped variable only once its branch is taken, which may be hours later."""
    if Path(name).name.lower() in PROSE:
        return
    tree = _compiled(source).environment.parse(source)
    optional = [use.node for use in tree.find_all((nodes.Test, nodes.Filter)) if use.name in MAY_BE_UNDEFINED]
    unknown = meta.find_undeclared_variables(tree) - {use.name for use in optional if isinstance(use, nodes.Name)}
    unknown -= {use.name for use in tree.find_all(nodes.Name) if use.ctx == "store"}
    for use in tree.find_all(nodes.Name):
        if use.name in unknown and use.name not in known:
            raise Problem(f"{name}, line {use.lineno}: '{use.name}' is undefined")


class Templates:
    """A user's folder need hold only the files that it changes. The rest come from the shipped set."""

    def __init__(self, folder: Path | None, game: str) -> None:
        self.folder = folder or PROMPTS
        self.game = game
        self.broken: dict[Path, str] = {}
        self._good: dict[Path, list[str]] = {}
        self._instead: dict[Path, str] = {}  # what stands in for each broken file

    def copy(self) -> "Templates":
        """For another thread, with the same last good texts."""
        twin = Templates(self.folder, self.game)
        twin._good = {path: list(texts) for path, texts in self._good.copy().items()}
        return twin

    def name_of(self, path: Path) -> str:
        """Its path within the user's folder, or within the shipped set."""
        return path.relative_to(self.folder if path.is_relative_to(self.folder) else PROMPTS).as_posix()

    def candidates(self, name: str, compact: bool = False) -> list[Path]:
        """Where a file is looked for, in order. Its name may be in any letter case, as Windows allows."""
        sets = [f"{self.game}/compact", "compact", self.game, ""] if compact else [self.game, ""]
        folders = [root / each for root in dict.fromkeys((self.folder, PROMPTS)) for each in sets]
        if compact:  # the user's full-size prompt is no stand-in for a compact one
            folders.sort(key=lambda folder: folder.name != "compact")
        in_any_case = "".join(f"[{letter}{letter.upper()}]" for letter in name)
        return [path for folder in folders for path in sorted(folder.glob(in_any_case))]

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
            key = self.name_of(path)
            if drafts and key in drafts:
                return render(key, drafts[key], facts)
            good = self._good.setdefault(path, [])
            try:
                source = read_text(path)
                rendered = render(str(path), source, facts)
            except Problem as problem:
                self.broken[path], self._instead[path] = str(problem), "The last good text is in use."
                for source in reversed(good):  # a text that was good once may still trip over today's facts
                    with suppress(Problem):
                        return render(key, source, facts)
                if path.is_relative_to(PROMPTS):
                    self._instead[path] = "No model can be asked with it until it is mended."
                    raise
                self._instead[path] = "The shipped file is in use."
            else:
                self.broken.pop(path, None)
                if source not in good[-1:]:
                    good.append(source)
                    del good[1:-3]  # the first and the latest are kept
                return rendered
        if name in NEEDED:
            raise Problem(f"{PROMPTS / name} is missing. Put it back.")
        return ""

    def notices(self) -> list[str]:
        return [f"{cause.rstrip('.')}. {self._instead[path]}" for path, cause in self.broken.items()]

    def require_prose(self) -> None:
        """For the start of a run: with the shipped goal in place of the user's, it would play for something else."""
        for path, cause in self.broken.items():
            if path.name.lower() in PROSE:
                raise Problem(cause)

    def strays(self) -> list[str]:
        """Complaints about files that look meant for us, such as goal.txt.txt, but are never read."""
        strays = [path for path in self.folder.glob("*.[tT][xX][tT]") if path.name.lower() not in NAMES]
        return [f"{path} is never read: the prompt files are {', '.join(NAMES[:7])}." for path in strays]
