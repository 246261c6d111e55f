"""The Flask app: the page, errors as JSON, and what the live routes and the replay's have in common."""

import mimetypes
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from flask import Blueprint, Flask, Response, abort, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException

from agent.core.errors import Problem
from agent.core.files import STATIC
from agent.core.state import Json
from agent.core.text import first_complaint
from agent.viewer.guard import HEADERS, Guard
from agent.viewer.state_cache import StateCache, encode

Shape = TypeVar("Shape", bound=BaseModel)
Numbered = Iterable[tuple[int, Json]]

MAX_BODY = 32_000
MOST_EVENTS = 200  # in one answer to the page
BULKY = ("facts", "system", "prompt", "schema", "tools", "reply")  # of a decision: fetched when it is opened


def make_app(routes: Blueprint, guard: Guard | None) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it down as plain text, which no browser runs
    app = Flask(__name__, static_folder=STATIC, static_url_path="/static")
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_blueprint(routes, url_prefix="/api")
    if guard:
        app.before_request(guard.check)

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        return answer({"error": error.description}, error.code or 500)

    @app.errorhandler(Problem)
    def explain(problem: Problem) -> Response:
        return answer({"error": str(problem)}, 422)

    return app


def answer(value: Any, status: int = 200) -> Response:
    return encoded(encode(value), status)


def encoded(text: str, status: int = 200) -> Response:
    return Response(text, status, mimetype="application/json")


def body(shape: type[Shape], limit: int = MAX_BODY) -> Shape:
    if (request.content_length or 0) > limit:
        abort(413, f"The body is over {limit // 1000} kB. Send less at a time.")
    try:
        return shape.model_validate_json(request.get_data())
    except ValidationError as error:
        abort(400, f"Bad request body, {first_complaint(error)}. See docs/api.md for its form.")


def whole_number(name: str) -> int:
    text = request.args.get(name, "0")
    if not text.isdecimal() or len(text) > 15:
        abort(400, f"`{name}` must be a whole number, 0 or more.")
    return int(text)


def numbered(entries: Numbered) -> list[Json]:
    return [{**entry, "number": number} for number, entry in entries]


def summaries(decisions: Numbered) -> list[Json]:
    return [{name: value for name, value in each.items() if name not in BULKY} for each in numbered(decisions)]


def news(
    about: Json,
    cache: StateCache,
    picture: Callable[[], Json],
    events: Callable[[int], Numbered],
    decisions: Callable[[int], Numbered],
) -> Response:
    """All that is new to a page. The cursors of another run mean nothing, so its page starts afresh."""
    version, event, decision = map(whole_number, ("version", "events", "decisions"))
    if request.args.get("run") != about["run"]:
        version = event = decision = 0
    rest = {
        **about,
        "events": numbered(list(events(event))[-MOST_EVENTS:]),
        "decisions": summaries(decisions(decision)),
    }
    return encoded(f"{{{cache.since(version, picture)},{encode(rest)[1:]}")
