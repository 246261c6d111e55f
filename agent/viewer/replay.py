"""The routes that show a recording in the page. Nothing here changes anything."""

import math
import secrets

from flask import Blueprint, Response, abort, request

from agent.core.clock import VirtualClock
from agent.recording.reader import Recording
from agent.viewer.app import Numbered, answer, news
from agent.viewer.state_cache import StateCache


def _after(cursor: int, entries: Numbered) -> Numbered:
    return [(number, entry) for number, entry in entries if number > cursor]


def replay_routes(recording: Recording, start: float) -> Blueprint:
    """Each page keeps its own place, and sends it as `at`. Without one, it is `start`."""
    api = Blueprint("api", __name__)
    run, cache = secrets.token_hex(4), StateCache()
    started = recording.header.started or VirtualClock().now  # an episode has no wall clock

    def moment() -> float:
        at = request.args.get("at", math.nan, float) if "at" in request.args else start
        if not math.isfinite(at):
            abort(400, "`at` must be a number of seconds.")
        return max(0.0, min(at, recording.length))

    @api.get("/state")
    def state() -> Response:
        return answer(recording.picture(moment()))

    @api.get("/news")
    def page_news() -> Response:
        at = moment()
        place = {"at": at, "length": recording.length}
        return news(
            {"run": run, "now": started + at, "heroes": [], "replay": place},
            cache,
            lambda: recording.picture(at),
            lambda cursor: _after(cursor, recording.events(at)),
            lambda cursor: _after(cursor, recording.decisions(at)),
        )

    @api.get("/marks")
    def marks() -> Response:
        return answer({"marks": recording.marks})

    @api.get("/decisions/<int:number>")
    def decision(number: int) -> Response:
        found = dict(recording.decisions(moment())).get(number)
        return answer({**(found or abort(404, f"Decision {number} is not near that moment.")), "number": number})

    @api.post("/<path:_route>")
    def refuse(_route: str) -> Response:
        abort(409, "This is a recording, which takes no orders. Run `questling play` for a live hero.")

    return api
