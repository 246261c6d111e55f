"""Reading and changing a .env file."""

import re
from collections.abc import Container, Mapping
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from agent.core.errors import Problem
from agent.core.files import why_unwritten, write_whole
from agent.core.text import read_text

OURS = ("QUESTLING_", "GEMINI_", "GOOGLE_", "OPENAI_", "OLLAMA_")


def read_env(path: Path) -> dict[str, str]:
    if not path.exists():
        if (hidden := path.with_name(".env.txt")).exists():
            raise Problem(f"{hidden} is not read, because an editor added .txt to its name. Rename it to .env.")
        return {}
    found = {}
    for entry in parse_stream(StringIO(read_text(path))):
        text = entry.original.string
        where = f"{path}, line {entry.original.line + text[: len(text) - len(text.lstrip())].count(chr(10))}"
        if entry.error or (entry.key and (entry.value is None or not entry.key.isidentifier())):
            raise Problem(f"{where} is not of the form NAME=value. Mend it, or begin it with #.")
        if entry.key and entry.key.upper().startswith(OURS) and not (entry.value or "").isprintable():
            raise Problem(f"{where} holds an invisible character. Retype it; put a Windows path in single quotes.")
        if entry.key and entry.value:
            found[entry.key.upper()] = entry.value
    return found


def update_env(path: Path, values: Mapping[str, str], keep_old: Container[str] = ()) -> None:
    """A blank value unsets its name. The old lines of `keep_old` stay as comments, and all other lines as they are."""
    read_env(path)  # a file that cannot be understood is left alone
    text = ""
    for entry in parse_stream(StringIO(read_text(path) if path.exists() else "")):
        name, lines = (entry.key or "").upper(), entry.original.string
        blank_lines = lines.removesuffix(lines.lstrip())
        if name not in values:
            text += lines
        elif entry.value and entry.value != values[name] and name in keep_old:
            text += f"{blank_lines}# {lines.strip()}\n"
        else:
            text += blank_lines.rstrip(" \t")
    if text and not text.endswith("\n"):
        text += "\n"
    text += "".join(f"{name}={_quoted(value)}\n" for name, value in values.items() if value)
    try:
        write_whole(path, text, private=True)
    except OSError as error:
        raise Problem(f"Cannot write {path}: {why_unwritten(error, 'Run Questling in another folder.')}") from None


def _quoted(value: str) -> str:
    if re.fullmatch(r"[\w.:/,=?@+-]+", value):
        return value
    escaped = re.sub(r"[\\']", r"\\\g<0>", value)
    return f"'{escaped}'"
