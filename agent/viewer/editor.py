"""The routes of the prompt editor."""

from collections.abc import Sequence

from flask import Blueprint, Response, abort
from pydantic import BaseModel, Field

from agent.core.text import MAX_FILE_BYTES
from agent.viewer.app import answer, body
from agent.viewer.heroes import Hero, chosen

LONGEST_ANSWER = 300.0  # seconds; a small model on a slow machine may need most of them


class Drafts(BaseModel):
    drafts: dict[str, str] = Field({}, max_length=30)


class Preview(Drafts):
    name: str


class Edit(BaseModel):
    name: str
    text: str
    version: str


def add_editor(api: Blueprint, heroes: Sequence[Hero]) -> None:
    @api.get("/prompts")
    def files() -> Response:
        return answer({"files": chosen(heroes).editor.files()})

    @api.post("/prompts/preview")
    def preview() -> Response:
        wish = body(Preview, MAX_FILE_BYTES)
        return answer(chosen(heroes).editor.preview(wish.name, wish.drafts))

    @api.post("/prompts/save")
    def save() -> Response:
        edit = body(Edit, MAX_FILE_BYTES)
        saved = chosen(heroes).editor.save(edit.name, edit.text, edit.version)
        return answer(saved or abort(409, "The file has changed on disk since it was opened. Reload it to see how."))

    @api.post("/decisions/<int:number>/again")
    def ask_again(number: int) -> Response:
        hero = chosen(heroes)
        asked = hero.editor.ask_again(hero.decision(number), body(Drafts, MAX_FILE_BYTES).drafts)
        try:
            return answer(asked.result(LONGEST_ANSWER))
        except TimeoutError:
            abort(504, "The model has not answered. If it does, its answer will be among the decisions.")
