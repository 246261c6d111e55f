"""Puts a request together from the prompt files, within a budget of tokens."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from agent.core.state import Json
from agent.mind.prompt_context import LATER_FACTS, forget_oldest
from agent.mind.templates import Templates
from agent.models.base import Request

# The system text and the prompt of each kind of call.
FILES = {"plan": ("master.txt", "turn.txt"), "chat": ("", "chat.txt"), "order": ("", "order.txt")}
# And those of one whose steps are chosen from a shortlist. They share a system text, so that it stays cached.
SHORT_FILES = {purpose: ("steps.txt", "answer.txt" if purpose == "chat" else "choose.txt") for purpose in FILES}
COMPACT_OUTPUT = 200  # small models can pad a finished answer with blanks for ever


class Prompts:
    def __init__(self, folder: Path | None, game: str, budget: int = 2500) -> None:
        self.templates = Templates(folder, game)
        self.budget = budget
        self.strays: list[str] = []
        self.trimmed = ""  # what the last request lost to the budget

    def request(
        self, purpose: str, facts: Json, blank: Request, compact: bool = False, drafts: Mapping[str, str] | None = None
    ) -> Request:
        """`blank`, which has the schema or the tools, with its texts filled in."""
        known = {**LATER_FACTS, "examples": facts.get("usage", ()), **facts}

        def text(name: str) -> str:
            return self.templates.text(name, known, compact, drafts) if name else ""

        known |= {"goal_text": text("goal.txt"), "persona": text("persona.txt")}
        known["game_text"] = text("game.txt")
        if known["party"]:  # so that a master.txt from before there were parties serves one too
            known["game_text"] += f"\n\n{text('party.txt')}"
        is_short = compact and bool(known["shortlist"])
        system, prompt = (SHORT_FILES if is_short else FILES)[purpose]
        request = replace(blank, system=text(system), prompt=text(prompt), has_examples=is_short)
        if compact:
            request = replace(request, max_output=COMPACT_OUTPUT)
        dropped = 0
        while request.tokens > self.budget and forget_oldest(known):
            request = replace(request, prompt=text(prompt))
            dropped += 1
        if purpose == "plan":
            self.trimmed = f"Left out the {dropped} oldest memories, to fit {self.budget} tokens." if dropped else ""
            if request.tokens > self.budget:
                self.trimmed = f"The prompt is over {self.budget} tokens with no memories in it. Raise --prompt-tokens."
        return request

    def check(self, facts: Json) -> None:
        """Render every file, so that a broken edit is reported when it is saved and not when it is first needed."""
        self.templates.broken.clear()
        self.strays = self.templates.strays()
        for purpose in FILES:
            for compact in (False, True):
                self.request(purpose, facts, Request("", ""), compact)
            self.request(purpose, {**facts, "shortlist": [["rest"]]}, Request("", ""), compact=True)

    def notices(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.templates.notices(), *self.strays, self.trimmed)))
