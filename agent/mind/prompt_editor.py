"""The prompt editor's back end: the files in use, previews of unsaved edits, saving, and asking again."""

import hashlib
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Any

from agent.core.errors import Problem
from agent.core.files import why_unwritten, write_whole
from agent.core.state import Decision, Json, State
from agent.core.text import read_text
from agent.mind.loop import Mind
from agent.mind.prompt_context import prompt_context
from agent.mind.prompts import FILES, SHORT_FILES, Prompts
from agent.mind.reply import CHAT_SCHEMA, SAY_SCHEMA, plan_schema, short_plan_schema
from agent.mind.templates import check_variables, render
from agent.models.base import Request

# Each file, in the order shown, and the kind of call whose request previews it.
PURPOSES = {
    "goal.txt": "plan",
    "persona.txt": "plan",
    "routines.txt": "",
    "master.txt": "plan",
    "turn.txt": "plan",
    "game.txt": "plan",
    "party.txt": "plan",
    "chat.txt": "chat",
    "order.txt": "order",
    "decline.txt": "",
    "steps.txt": "plan",
    "choose.txt": "plan",
    "answer.txt": "chat",
}
EXAMPLE = {"speaker": "Somebody", "words": "(their words)"}
FILE_VARIABLES = ("goal_text", "persona", "game_text")
MARKER = "\U0010fffd"  # in no file and no fact, and left alone by `quoted`, so it shows where a file's text ends up


class PromptEditor:
    """Called from the viewer's threads, so it shares no Prompts with the mind."""

    def __init__(self, mind: Mind, direct: bool = False) -> None:
        self._mind = mind
        self._direct = direct
        self._folder = mind.prompts.templates.folder
        self._saving = threading.Lock()

    def _prompts(self) -> Prompts:
        in_play = self._mind.prompts
        prompts = Prompts(self._folder, in_play.templates.game, in_play.budget)
        prompts.templates = in_play.templates.copy()
        return prompts

    def _paths(self) -> dict[str, Path]:
        """The files of both sets, by their names within the folder. No other name can be read or written."""
        templates = self._mind.prompts.templates
        names = [name for name in PURPOSES if name != "party.txt" or self._mind.board.state.observation.party]
        found = (templates.candidates(name, compact) for compact in (False, True) for name in names)
        return {templates.name_of(paths[0]): paths[0] for paths in found if paths}

    def _path(self, name: str) -> Path:
        paths = self._paths()
        if name not in paths:
            raise Problem(f"That is no prompt file. Choose one of {', '.join(paths)}.")
        return paths[name]

    def files(self) -> list[Json]:
        return [self._card(name, path) | self._use(name) for name, path in self._paths().items()]

    def _card(self, name: str, path: Path) -> dict[str, Any]:
        try:
            text, problem = read_text(path), ""
        except Problem as unreadable:
            text, problem = "", str(unreadable)
        version = hashlib.sha256(f"{path}{problem}{text}".encode()).hexdigest()[:16]
        return {"name": name, "text": text, "version": version, "problem": problem}

    def _models(self) -> dict[str, bool]:
        """Of each, best first, whether it gets the compact prompts."""
        return {model.spec: self._mind.calls.compact(model) for model in self._mind.calls.models}

    def _use(self, name: str) -> dict[str, Any]:
        users, purpose = self._users(name), PURPOSES[Path(name).name.lower()]
        is_small = all(self._models().get(spec) for spec in users)
        passed_over = self._passed_over(name) if users and is_small and purpose == "plan" else ""
        return {"used_by": users, "purpose": purpose or "plan", "passed_over": passed_over}

    def _passed_over(self, name: str) -> str:
        """A small model has two pairs of files for its plans, and the goal decides between them."""
        facts = self._facts(self._mind.board.state, "goal.txt")
        with suppress(Problem):
            request = self._prompts().request("plan", facts, Request("", ""), True, {name: MARKER})
            if MARKER not in request.system + request.prompt:
                pair = " and ".join(f"compact/{it}" for it in (SHORT_FILES if facts["shortlist"] else FILES)["plan"])
                return f"For the present goal a small model plans with {pair}, and without this file."
        return ""

    def _users(self, name: str) -> list[str]:
        """The models that are sent this file's text."""
        models = self._models()
        reached = {compact: bool(self._purposes(name, compact)) for compact in set(models.values())}
        return [spec for spec, compact in models.items() if reached[compact]]

    def _purposes(self, name: str, compact: bool) -> list[str]:
        """The calls that a file is part of. Only rendering can tell, since a template may leave `persona` out."""
        if Path(name).name.lower() == "decline.txt":
            return [] if compact else ["order"]  # it describes a tool, and small models get none
        found, prompts, facts = [], self._prompts(), self._facts(self._mind.board.state, name)
        for purpose in FILES:
            with suppress(Problem):
                request = prompts.request(purpose, facts, Request("", ""), compact, {name: MARKER})
                if MARKER in request.system + request.prompt:
                    found.append(purpose)
        return found

    def _facts(self, state: State, name: str) -> Json:
        """With a shortlist if the file is sent with one."""
        file = Path(name).name.lower()
        offered = self._mind.planner.shortlist(state)
        facts = prompt_context(state, "a preview", offered=offered) | EXAMPLE
        if any(file in files for files in SHORT_FILES.values()):
            facts["shortlist"] = facts["shortlist"] or [["rest"]]
        elif file not in ("goal.txt", "persona.txt"):
            facts["shortlist"] = []
        return facts

    def preview(self, name: str, drafts: Mapping[str, str]) -> Json:
        """The request that `name` is part of, as it would go now. Half-typed templates are usual, so no error."""
        path, prompts, state = self._path(name), self._prompts(), self._mind.board.state
        purpose, compact = PURPOSES[path.name.lower()], path.parent.name == "compact"
        if path.name.lower() == "routines.txt":  # only the reader can check it, and so only once it is saved
            notes = (*state.routines["errors"], *prompts.notices())
            return {"system": "", "prompt": "", "tokens": 0, "notes": notes, "routines": state.routines["names"]}
        try:
            if not purpose:
                request = Request("", render(name, drafts[name] if name in drafts else read_text(path), {}))
            else:
                for each in dict.fromkeys(self._models().values()):
                    if purposes := self._purposes(name, each):
                        purpose, compact = purposes[0], each
                        break
                facts = self._facts(state, name)
                request = prompts.request(purpose, facts, self._blank(purpose, state, facts, compact), compact, drafts)
                if name in drafts:
                    self._check(name, drafts[name])
        except Problem as problem:
            return {"problem": str(problem)}
        notes = prompts.notices()
        if purpose == "order":
            notes += ("The count leaves out the tools, which differ by order.",)
        return {"system": request.system, "prompt": request.prompt, "tokens": request.tokens, "notes": notes}

    def _blank(self, purpose: str, state: State, facts: Json, compact: bool) -> Request:
        """The schema counts toward a request's tokens, and so toward what is trimmed."""
        if purpose == "plan" and compact and facts["shortlist"]:
            return Request("", "", short_plan_schema(state, [order for alike in facts["shortlist"] for order in alike]))
        if purpose == "plan":
            return Request("", "", plan_schema(state, compact, self._direct))
        return Request("", "", (SAY_SCHEMA if compact else CHAT_SCHEMA) if purpose == "chat" else None)

    def save(self, name: str, text: str, version: str) -> Json | None:
        """None if the file has changed since `version`."""
        with self._saving:
            card = self._card(name, self._path(name))
            if card["problem"]:
                raise Problem(f"Saving would wipe a text that the page cannot show. {card['problem']}")
            if card["text"] != text:  # else it is saved already, as by the first click of two
                if card["version"] != version:
                    return None
                self._check(name, text)
                self._write(name, text)
            return self._card(name, self._path(name)) | self._use(name)

    def goal(self) -> str:
        return self._prompts().templates.text("goal.txt", {})

    def set_goal(self, text: str) -> None:
        if text == self.goal():
            return
        templates = self._mind.prompts.templates
        path = templates.candidates("goal.txt")[0]
        name = templates.name_of(path)
        if not self.save(name, f"{text}\n", self._card(name, path)["version"]):
            raise Problem(f"{name} was changed on disk at the same moment. Try again.")

    def _check(self, name: str, text: str) -> None:
        """It must render now and at the next start. What is wrong with any other file is no reason to refuse it."""
        if "\0" in text:
            raise Problem(f"{name} holds a NUL character, which is no text. Type that part again.")
        path, drafts = self._path(name), dict.fromkeys(self._paths(), "(text)") | {name: text}
        purpose, compact = PURPOSES[path.name.lower()], path.parent.name == "compact"
        if not purpose:
            render(name, text, {})
            return
        facts = self._facts(self._mind.board.state, name)
        self._prompts().request(purpose, facts, Request("", ""), compact, drafts)
        check_variables(name, text, {*facts, *FILE_VARIABLES})
        try:
            self._prompts().request(purpose, prompt_context(State()), Request("", ""), compact, drafts)
        except Problem as problem:
            raise Problem(f"{problem}. That happens when a game starts, and every list is still empty.") from None

    def _write(self, name: str, text: str) -> None:
        target = self._folder / name
        if not target.resolve().is_relative_to(self._folder.resolve()):
            raise Problem(f"{name} is a link to a file outside the prompt folder. Edit it where it is.")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_whole(target, text)
        except OSError as error:
            remedy = why_unwritten(error, "Choose a folder with --prompts.")
            raise Problem(f"Cannot write {target}: {remedy}") from None

    def ask_again(self, decision: Decision, drafts: Mapping[str, str]) -> Future[Json]:
        if decision.purpose == "side":
            raise Problem("That call was a question about the server. Only a plan, a chat or an order can be repeated.")
        if decision.purpose not in FILES:
            raise Problem("That call was itself a repeat. Open the decision that it repeated.")
        return self._mind.ask_again(decision, drafts)
