"""Text that comes from outside: users' files, and words of games, players and models."""

import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from agent.core.errors import Problem

MAX_FILE_BYTES = 256_000
HERO_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]{0,19}")  # safe in a command and in a file name
SAVE_AS_UTF8 = "Save it with the encoding UTF-8: in Windows PowerShell, > and >> write UTF-16."
CUT = "\n[The rest is cut.]"
Table = TypeVar("Table", bound=BaseModel)


def one_line(text: str, limit: int = 200) -> str:
    """Flatten untrusted text, so that it holds no second command and no terminal escape."""
    text = text[: limit * 4]
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(text.split())[:limit]


def paragraphs(text: str, limit: int) -> str:
    """As `one_line`, but its line breaks and columns are kept, and a cut is marked."""
    lines = ("".join(c if c.isprintable() else " " for c in line).rstrip() for line in text[: limit * 2].splitlines())
    kept = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
    return kept if len(kept) <= limit and len(text) <= limit * 2 else kept[: limit - len(CUT)] + CUT


def spoken(name: str) -> str:
    """`tin_ore` as a player says it."""
    return name.replace("_", " ")


def read_text(path: Path) -> str:
    """A file that a user edits, whatever its line ends and with or without a BOM."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Problem(f"{path} is over {MAX_FILE_BYTES // 1000} kB. Shorten it.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Problem(f"{path} is not UTF-8 text. {SAVE_AS_UTF8}") from None
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Problem(f"{path} is not UTF-8 text from line {line} on. Type that part again. {SAVE_AS_UTF8}")
    return text


@lru_cache(4)  # every episode of an eval reads the same rules, three times
def _tables(text: str) -> Mapping[str, Any]:
    return tomllib.loads(text)


def read_toml(path: Path, shape: type[Table]) -> Table:
    """A TOML file, checked against the shape that it should have."""
    try:
        return shape.model_validate(_tables(read_text(path)))
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"{path} is not valid TOML: {error}. Retype it there, with plain quotes and spaces.") from None
    except RecursionError:
        raise Problem(f"{path} is nested too deeply. Flatten it.") from None
    except ValidationError as error:
        raise Problem(f"{path}: {first_complaint(error)}. Mend that entry.") from None


def first_complaint(error: ValidationError) -> str:
    """Pydantic's report as one line, without the value, which may be a secret."""
    first = error.errors()[0]
    where = ".".join(map(str, first["loc"]))
    what = first["msg"].removeprefix("Value error, ")
    return one_line(f"{where}: {what}" if where else what, 300)
