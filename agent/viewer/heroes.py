"""The heroes that a viewer shows, and which of them a request is about."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Protocol

from flask import abort, request

from agent.core.board import Board
from agent.core.state import Decision, Json
from agent.viewer.state_cache import StateCache


class PromptEditor(Protocol):
    """The prompt editor's back end. Any method may raise a Problem."""

    def files(self) -> list[Json]: ...

    def preview(self, name: str, drafts: Mapping[str, str]) -> Json: ...

    def save(self, name: str, text: str, version: str) -> Json | None:
        """The file as saved; None if it is no longer at `version`."""

    def goal(self) -> str: ...

    def set_goal(self, text: str) -> None: ...

    def ask_again(self, decision: Decision, drafts: Mapping[str, str]) -> Future[Json]: ...


@dataclass(frozen=True)
class Hero:
    board: Board
    editor: PromptEditor
    cache: StateCache = field(default_factory=StateCache)

    @property
    def name(self) -> str:
        return self.board.state.name

    def decision(self, number: int) -> Decision:
        found = dict(self.board.decisions.since(number - 1)).get(number)
        return found or abort(404, f"Decision {number} is not among the latest. Older ones are in the recording.")


def chosen(heroes: Sequence[Hero]) -> Hero:
    name = request.args.get("hero") or heroes[0].name
    if name.lower() == "all" and "all" not in (hero.name.lower() for hero in heroes):
        return heroes[-1]  # the party, or the only hero
    for hero in heroes:
        if hero.name.lower() == name.lower():
            return hero
    return abort(404, f"No hero has that name. Choose one of {', '.join(hero.name for hero in heroes)}.")
