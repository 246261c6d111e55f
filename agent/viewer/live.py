"""The API of a live run. docs/api.md describes each route."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import Annotated, Literal, Self

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from agent.core.board import Board
from agent.core.messages import Control, Message, Notes, Order, Say, UserAnswer
from agent.core.public import fields
from agent.core.state import Json, State
from agent.language.intent import Intent
from agent.viewer.app import Numbered, answer, body, encoded, news, numbered, summaries, whole_number
from agent.viewer.editor import add_editor
from agent.viewer.ending import Ending
from agent.viewer.heroes import Hero, chosen

READER_TIMEOUT = 5.0  # seconds for the reader to answer; it does so between any two ticks, unless it is dialling
Word = Annotated[str, StringConstraints(max_length=200)]
Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class IntentBody(Strict):
    verb: Line
    noun: Word = ""
    args: dict[Word, Word | int] = Field({}, max_length=12)

    @model_validator(mode="after")
    def _reads(self) -> "IntentBody":
        self.intent()
        return self

    def intent(self) -> Intent:
        return Intent.from_flat(self.verb, self.noun, {name: str(value) for name, value in self.args.items()})


class OrderBody(Strict):
    text: Annotated[str, StringConstraints(strip_whitespace=True, max_length=500)] = ""
    option: Word = ""
    intents: list[IntentBody] = Field([], max_length=50)
    commands: list[Line] = Field([], max_length=200)
    replace: bool = False
    first: bool = False

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        given = [form for form in (self.text, self.option, self.intents, self.commands) if form]
        if len(given) != 1:
            raise ValueError("give exactly one of text, option, intents and commands")
        return self

    def order(self) -> Order:
        intents = tuple(each.intent() for each in self.intents)
        return Order(self.text, intents, self.option, tuple(self.commands), self.replace, first=self.first)


class SayBody(Strict):
    text: Line


class AnswerBody(Strict):
    text: Word
    question: int | None = None


class NotesBody(Strict):
    notes: list[str]  # the reader knows their limits


class HostBody(Strict):
    paused: bool | None = None
    tick: float | None = Field(None, ge=0.005, le=60)


def _post(board: Board, message: Message) -> Response:
    try:
        receipt = board.post(message).result(READER_TIMEOUT)
    except TimeoutError:
        abort(503, "The hero is busy reaching its server, and will see this when it has. Check /api/state.")
    if not receipt.accepted:
        return answer({**vars(receipt), "error": receipt.text}, 409 if receipt.status == "question" else 422)
    return answer(vars(receipt), 200 if receipt.status == "done" else 202)


def _wait_until_connected(board: Board) -> None:
    """A script may send its first order the moment that the port opens."""
    end = time.monotonic() + READER_TIMEOUT
    while board.state.status == "connecting" and time.monotonic() < end:
        time.sleep(0.05)


def _decisions(board: Board, cursor: int) -> Numbered:
    return [(number, vars(decision)) for number, decision in board.decisions.since(cursor)]


def _member(state: State) -> Json:
    is_party = bool(state.observation.party)
    at = None if is_party else state.view.get("you", {}).get("at")
    shown = fields(state, "name", "status", "doing", "warning")
    return {**shown, "at": at, "is_party": is_party, "inventory": state.observation.inventory}


def live_routes(heroes: Sequence[Hero], quit_run: Callable[[], None], ending: Ending) -> Blueprint:
    api = Blueprint("api", __name__)
    run = secrets.token_hex(4)
    add_editor(api, heroes)

    @api.get("/state")
    def state() -> Response:
        hero = chosen(heroes)
        return encoded(hero.cache.whole(hero.board.picture))

    @api.get("/guide")
    def guide() -> Response:
        written = chosen(heroes).board.state.view.get("guide")
        if not written:
            abort(409, "There is no field guide: only a hero who is in the realm or in Crafter keeps one.")
        return answer(written)

    @api.get("/news")
    def page_news() -> Response:
        hero = chosen(heroes)
        board, party = hero.board, [_member(each.board.state) for each in heroes]
        about: dict[str, object] = {"run": f"{run}-{hero.name}", "now": time.time(), "heroes": party}
        about["ended"] = ending.poll()
        if request.args.get("run") != about["run"] or whole_number("earlier") != len(board.earlier):
            about["earlier"] = board.earlier
        return news(about, hero.cache, board.picture, board.feed.since, lambda cursor: _decisions(board, cursor))

    @api.get("/events")
    def events() -> Response:
        feed = chosen(heroes).board.feed
        since = min(whole_number("since"), feed.cursor)
        found = feed.since(since)
        return answer({"run": run, "cursor": found[-1][0] if found else since, "events": numbered(found)})

    @api.get("/decisions")
    def decisions() -> Response:
        return answer({"run": run, "decisions": summaries(_decisions(chosen(heroes).board, whole_number("since")))})

    @api.get("/decisions/<int:number>")
    def decision(number: int) -> Response:
        return answer({**vars(chosen(heroes).decision(number)), "number": number})

    @api.post("/order")
    def order() -> Response:
        board, wanted = chosen(heroes).board, body(OrderBody)
        _wait_until_connected(board)
        return _post(board, wanted.order())

    @api.post("/say")
    def say() -> Response:
        return _post(chosen(heroes).board, Say(body(SayBody).text))

    @api.post("/answer")
    def answer_login() -> Response:
        given = body(AnswerBody)
        return _post(chosen(heroes).board, UserAnswer(given.text, given.question))

    @api.post("/notes")
    def notes() -> Response:
        return _post(chosen(heroes).board, Notes(tuple(body(NotesBody).notes)))

    @api.post("/<any(pause, manual, resume, stop):action>")
    def control(action: Literal["pause", "manual", "resume", "stop"]) -> Response:
        return _post(chosen(heroes).board, Control(action))

    @api.post("/host")
    def steer() -> Response:
        host, wanted = heroes[0].board.host, body(HostBody)
        if host is None:
            abort(409, "The game is not ours to pause or speed up. Run `play` with no URL to host one.")
        host.steer(host.paused if wanted.paused is None else wanted.paused, wanted.tick or host.tick)
        return answer({"paused": host.paused, "tick": host.tick})

    @api.post("/quit")
    def end() -> Response:
        quit_run()
        return answer({"status": "done", "text": "The run is ending."})

    return api
