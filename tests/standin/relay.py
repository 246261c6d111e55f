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
import shlex
import sys
import threading
import time
from pathlib import Path

from agent.models.base import Call
from tests.standin.asked import tokens_in
from tests.standin.schemas import violations

POLL = 0.05
NEWS_VARIABLE = "QUESTLING_RELAY_NEWS"  # names that file
ROOT = Path(__file__).parents[2]
FOR_SCHEMA = "ANSWER WITH ONE JSON OBJECT THAT FITS THIS SCHEMA"
FOR_TOOLS = 'ANSWER WITH A JSON LIST OF CALLS OF THESE TOOLS: [{"name": ..., "arguments": {...}}]'


def file_of(folder, number, suffix):
    return folder / f"{number:04}.{suffix}"


def write_whole(path, text):
    """So that no reader sees half of it."""
    draft = path.with_name(f".{path.name}")
    draft.write_text(text, encoding="utf-8")
    draft.replace(path)


class Relay:
    """A `choose` for the stand-in."""

    def __init__(self, folder):
        self.folder = folder.resolve()
        if any(self.folder.glob("*.request.txt")):
            sys.exit(f"{folder} holds the requests of an earlier run. Name a new folder.")
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "finished").unlink(missing_ok=True)
        self.news = self.folder / "news.txt"
        self.news.write_text("")
        self._count = 0
        self._lock = threading.Lock()
        command = shlex.join([sys.executable, "-m", "tests.standin.answer", str(self.folder)])
        launcher = self.folder / "relay"
        launcher.write_text(f'#!/bin/sh\ncd {shlex.quote(str(ROOT))} && exec {command} "$@"\n')
        launcher.chmod(0o755)

    def __call__(self, asked):
        with self._lock:
            number = self._count = self._count + 1
            if asked.image:
                file_of(self.folder, number, "png").write_bytes(base64.b64decode(asked.image))
            write_whole(file_of(self.folder, number, "request.txt"), self._describe(asked, number))
        path = file_of(self.folder, number, "answer.json")
        while errors := _errors(asked, text := _wait_for(path)):
            write_whole(file_of(self.folder, number, "error.txt"), "".join(f"{error}\n" for error in errors))
            path.replace(file_of(self.folder, number, "rejected.json"))
        path.replace(file_of(self.folder, number, "accepted.json"))
        answer = json.loads(text)
        return [Call(**call) for call in answer] if asked.tools else answer

    def finish(self):
        (self.folder / "finished").touch()

    def _describe(self, asked, number):
        news = self.news.read_text("utf-8")
        self.news.write_text("")
        sections = {
            "NEWS FOR WHOEVER ANSWERS": news.strip(),
            "SYSTEM": asked.system,
            "PROMPT": asked.prompt,
            "IMAGE": asked.image and str(file_of(self.folder, number, "png")),
            FOR_SCHEMA: asked.schema and json.dumps(asked.schema, ensure_ascii=False),
            FOR_TOOLS: "\n".join(json.dumps(vars(tool), ensure_ascii=False) for tool in asked.tools),
        }
        return "".join(f"===== {title} =====\n{text}\n" for title, text in sections.items() if text)


def announce(text):
    """From a program that runs under a relay. Under none, it does nothing."""
    if path := os.environ.get(NEWS_VARIABLE):
        with Path(path).open("a", encoding="utf-8") as news:
            print(text, file=news)


def _wait_for(path):
    """Its text, once that has stopped changing: a shell's `>` makes the file before it fills it."""
    earlier = None
    while True:
        text = path.read_text("utf-8-sig", "replace") if path.exists() else None
        if text and text == earlier:
            return text
        earlier = text
        time.sleep(POLL)


def _errors(asked, text):
    try:
        answer = json.loads(text)
    except ValueError as error:
        return [f"It is not JSON: {error}."]
    if tokens_in(json.dumps(answer)) > asked.max_output:
        return [f"It is over the limit of {asked.max_output} tokens."]
    if not asked.tools:
        return list(violations(answer, asked.schema or {"type": "object"}))
    tools = {tool.name: tool.parameters for tool in asked.tools}
    fields = {"name": {"type": "string", "enum": list(tools)}, "arguments": {"type": "object"}}
    call = {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
    return list(violations(answer, {"type": "array", "items": call, "minItems": 1})) or [
        error for each in answer for error in violations(each["arguments"], tools[each["name"]], each["name"])
    ]
