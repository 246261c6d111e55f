"""The prompt editor's back end: the files in use, previews of unsaved edits, saving, and asking again."""

import hashlib
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path

from agent.core.errors import Problem
from agent.core.files import PROMPTS
from agent.core.state import Decision, Json
from agent.core.text import read_text
from agent.mind.loop import Mind
from agent.mind.prompt_context import prompt_context
from agent.mind.prompts import FILES, Prompts
from agent.mind.templates import render
from agent.models.base import Request

# Each file, in the order shown, and the kind of call whose request previews it.
PURPOSES = {
    "goal.txt": "plan",
    "persona.txt": "plan",
    "master.txt": "plan",
    "turn.txt": "plan",
    "game.txt": "plan",
    "chat.txt": "chat",
    "order.txt": "order",
    "decline.txt": "",
}
EXAMPLE = {"speaker": "Somebody", "words": "(their words)"}


class PromptEditor:
    """Called from the viewer's threads, so it shares no Prompts with the mind."""

    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._folder = mind.prompts.templates.folder
        self._saving = threading.Lock()

    def _prompts(self) -> Prompts:
        return Prompts(self._folder, self._mind.prompts.templates.game, self._mind.prompts.budget)

    def _paths(self) -> dict[str, Path]:
        """The files in use, by their names within the folder. No other name can be read or written."""
        templates = self._prompts().templates
        paths = (
            path for compact in (False, True) for name in PURPOSES for path in templates.candidates(name, compact)[:1]
        )
        return {
            path.relative_to(self._folder if path.is_relative_to(self._folder) else PROMPTS).as_posix(): path
            for path in paths
        }

    def _path(self, name: str) -> Path:
        paths = self._paths()
        if name not in paths:
            raise Problem(f"That is no prompt file. Choose one of {', '.join(paths)}.")
        return paths[name]

    def _card(self, name: str, path: Path) -> Json:
        try:
            text, problem = read_text(path), ""
        except Problem as unreadable:
            text, problem = "", str(unreadable)
        version = hashlib.sha256(f"{path}{problem}{text}".encode()).hexdigest()[:16]
        return {"name": name, "text": text, "version": version, "problem": problem}

    def files(self) -> list[Json]:
        return [self._card(name, path) for name, path in self._paths().items()]

    def _request(self, name: str, drafts: Mapping[str, str]) -> Json:
        path, prompts = self._path(name), self._prompts()
        facts = prompt_context(self._mind.board.state, "a preview") | EXAMPLE
        if purpose := PURPOSES[path.name.lower()]:
            request = prompts.request(purpose, facts, Request("", ""), path.parent.name == "compact", drafts)
        else:
            request = Request("", render(name, drafts[name] if name in drafts else read_text(path), {}))
        return {
            "system": request.system,
            "prompt": request.prompt,
            "tokens": request.tokens,
            "notes": prompts.notices(),
        }

    def preview(self, name: str, drafts: Mapping[str, str]) -> Json:
        """The request that `name` is part of, as it would go now. Half-typed templates are usual, so no error."""
        self._path(name)
        try:
            return self._request(name, drafts)
        except Problem as problem:
            return {"problem": str(problem)}

    def save(self, name: str, text: str, version: str) -> Json | None:
        with self._saving:
            if self._card(name, self._path(name))["version"] != version:
                return None
            self._request(name, {name: text})  # a broken template is not saved
            target = self._folder / name
            if not target.resolve().is_relative_to(self._folder.resolve()):
                raise Problem(f"{name} is a link to a file outside the prompt folder. Edit it where it is.")
            partial = target.with_name(f".{target.name}.saving")
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                partial.unlink(missing_ok=True)
                partial.write_text(text, encoding="utf-8", newline="")
                partial.replace(target.resolve())
            except OSError as error:
                raise Problem(f"Cannot write {target}: {error.strerror}. Choose a folder with --prompts.") from None
            return self._card(name, target)

    def ask_again(self, decision: Decision, drafts: Mapping[str, str]) -> Future[Json]:
        if decision.purpose not in FILES:
            raise Problem("That call was itself a repeat. Open the decision that it repeated.")
        return self._mind.ask_again(decision, drafts)
