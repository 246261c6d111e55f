"""The routes that a new user needs: choosing a model, and setting the goal."""

import tomllib
from collections.abc import Container, Sequence
from typing import Annotated, Literal, Protocol

from flask import Blueprint, Response, abort
from pydantic import BaseModel, ConfigDict, StringConstraints

from agent.core.files import RULES
from agent.core.state import Json
from agent.core.text import MAX_FILE_BYTES, read_text
from agent.models.choice import Choice
from agent.viewer.app import answer, body
from agent.viewer.heroes import Hero, chosen

Word = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]


class ModelChooser(Protocol):
    """Any method may raise a Problem. None gives out a key."""

    def describe(self) -> Json: ...

    def installed(self, address: str) -> list[str]: ...

    def choose(self, choice: Choice) -> Json: ...

    def switch_off(self) -> Json: ...


class AddressBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    address: Word = ""


class ModelBody(AddressBody):
    service: Literal["gemini", "ollama", "openai"]
    model: Word = ""
    key: Word = ""


class GoalBody(BaseModel):
    text: Annotated[str, StringConstraints(strip_whitespace=True)]


def add_models(api: Blueprint, chooser: ModelChooser) -> None:
    @api.get("/models")
    def models() -> Response:
        return answer(chooser.describe())

    @api.post("/models")
    def choose_model() -> Response:
        return answer(chooser.choose(Choice(**body(ModelBody).model_dump())))

    @api.post("/models/off")
    def use_no_model() -> Response:
        return answer(chooser.switch_off())

    @api.post("/models/ollama")
    def installed_models() -> Response:
        return answer({"models": chooser.installed(body(AddressBody).address)})


def add_goal(api: Blueprint, heroes: Sequence[Hero], without_goal: Container[str]) -> None:
    """A party is `without_goal` if its members have their own."""
    examples = tomllib.loads(read_text(RULES / "example_goals.toml"))

    @api.get("/goal")
    def goal() -> Response:
        hero = chosen(heroes)
        if hero.name in without_goal:
            return answer({"text": None, "examples": []})
        return answer({"text": hero.editor.goal(), "examples": examples.get(hero.board.state.game, [])})

    @api.post("/goal")
    def set_goal() -> Response:
        hero, text = chosen(heroes), body(GoalBody, MAX_FILE_BYTES).text
        if hero.name in without_goal:
            abort(409, "Each member of this party has a goal of its own. Name one with ?hero=NAME.")
        hero.editor.set_goal(text)
        return answer({"text": text})
