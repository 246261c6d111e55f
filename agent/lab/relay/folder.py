"""Hands each request to whoever answers files in a folder. The call stays open until the answer fits its schema.

0007.request.txt    the request, with 0007.png if it has an image
0007.answer.json    written by the answerer, and then renamed:
0007.accepted.json  it fits, and has been sent
0007.rejected.json  it does not fit; 0007.error.txt says why, and the request is still open
news.txt            what the asking program appends here is shown above the next request
finished            there will be no more requests
"""

import base64
import json
import os
import platform
import shlex
import sys
import threading
import time
from codecs import BOM_UTF16_LE
from pathlib import Path
from typing import Any

from agent.core.errors import Problem
from agent.core.files import ROOT, why_unwritten, write_whole
from agent.core.schemas import one_of, record
from agent.lab.relay.violations import violations
from agent.models.base import Call, Request, estimate_tokens

Answer = dict[str, Any] | list[Call]

POLL = 0.05
A_WEEK = 7 * 86_400
NEWS_VARIABLE = "QUESTLING_RELAY_NEWS"  # names that file
ANSWERING = "-P -X utf8 -m agent.lab.relay.answering"
FOR_SCHEMA = "ANSWER WITH ONE JSON OBJECT THAT FITS THIS SCHEMA"
FOR_TOOLS = 'ANSWER WITH A JSON LIST OF CALLS OF THESE TOOLS: [{"name": ..., "arguments": {...}}]'


def file_of(folder: Path, number: int, suffix: str) -> Path:
    return folder / f"{number:04}.{suffix}"


def launcher_of(folder: Path) -> Path:
    return folder / ("relay.cmd" if platform.system() == "Windows" else "relay")


def _script(launcher: Path) -> str:
    python, folder = sys.executable, str(launcher.parent)
    if launcher.suffix == ".cmd":  # read in the console's code page, until that is set to UTF-8
        lines = "@echo off", "chcp 65001 >nul", "setlocal", f'set "PYTHONPATH={ROOT}"'
        return "\r\n".join((*lines, f'"{python}" {ANSWERING} "%~dp0." %*', ""))
    python, root, folder = map(shlex.quote, (python, str(ROOT), folder))
    return f'#!/bin/sh\nPYTHONPATH={root} exec {python} {ANSWERING} {folder} "$@"\n'


class Relay:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.launcher = launcher_of(self.folder)
        self.news = self.folder / "news.txt"
        self.env = {"QUESTLING_MODEL_TIMEOUT": str(A_WEEK), NEWS_VARIABLE: str(self.news)}
        self._count = 0
        self._lock = threading.Lock()
        if any(self.folder.glob("*.request.txt")):
            raise Problem(f"{folder} holds the requests of an earlier run. Name a new folder.")
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            (self.folder / "finished").unlink(missing_ok=True)
            self.news.write_text("")
            write_whole(self.launcher, _script(self.launcher), mode=0o755)
        except OSError as error:
            raise Problem(f"Cannot write to {folder}: {why_unwritten(error, 'Name another folder.')}") from None

    def __call__(self, asked: Request) -> Answer:
        with self._lock:
            number = self._count = self._count + 1
            if asked.image:
                file_of(self.folder, number, "png").write_bytes(base64.b64decode(asked.image))
            write_whole(
                file_of(self.folder, number, "request.txt"), self._describe(asked, number).encode(errors="replace")
            )
        path = file_of(self.folder, number, "answer.json")
        while errors := _errors(asked, text := _wait_for(path)):
            write_whole(file_of(self.folder, number, "error.txt"), "".join(f"{error}\n" for error in errors))
            path.replace(file_of(self.folder, number, "rejected.json"))
        path.replace(file_of(self.folder, number, "accepted.json"))
        answer = json.loads(text)
        return [Call(**call) for call in answer] if asked.tools else answer

    def close(self) -> None:
        (self.folder / "finished").touch()

    def _describe(self, asked: Request, number: int) -> str:
        news = self.news.read_text("utf-8")
        self.news.write_text("")
        sections = {
            "NEWS FOR WHOEVER ANSWERS": news.strip(),
            "SYSTEM": asked.system,
            "PROMPT": asked.prompt,
            "IMAGE": str(file_of(self.folder, number, "png")) if asked.image else "",
            FOR_SCHEMA: json.dumps(asked.schema, ensure_ascii=False) if asked.schema else "",
            FOR_TOOLS: "\n".join(json.dumps(vars(tool), ensure_ascii=False) for tool in asked.tools),
        }
        return "".join(f"===== {title} =====\n{text}\n" for title, text in sections.items() if text)


def announce(text: str) -> None:
    """From a program that runs under a relay. Under none, it does nothing."""
    if path := os.environ.get(NEWS_VARIABLE):
        with Path(path).open("a", encoding="utf-8") as news:
            print(text, file=news)


def decoded(data: bytes) -> str:
    """In Windows PowerShell, `>` writes UTF-16."""
    return data.decode("utf-16" if data.startswith(BOM_UTF16_LE) else "utf-8-sig", "replace")


def _wait_for(path: Path) -> str:
    """Its text, once that has stopped changing: a shell's `>` makes the file before it fills it."""
    earlier = None
    while True:
        text = decoded(path.read_bytes()) if path.exists() else None
        if text and text == earlier:
            return text
        earlier = text
        time.sleep(POLL)


def _errors(asked: Request, text: str) -> list[str]:
    try:
        answer = json.loads(text)
    except ValueError as error:
        return [f"It is not JSON: {error}."]
    if estimate_tokens(json.dumps(answer)) > asked.max_output:
        return [f"It is over the limit of {asked.max_output} tokens."]
    if not asked.tools:
        return list(violations(answer, asked.schema or {"type": "object"}))
    tools = {tool.name: tool.parameters for tool in asked.tools}
    call = record({"name": one_of(tools), "arguments": {"type": "object"}})
    return list(violations(answer, {"type": "array", "items": call, "minItems": 1})) or [
        error for each in answer for error in violations(each["arguments"], tools[each["name"]], each["name"])
    ]
