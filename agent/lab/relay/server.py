"""Chat completions on loopback, as much of them as our own client sends."""

import hmac
import json
import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask, request
from werkzeug.serving import make_server

from agent.lab.relay.folder import Answer, Relay
from agent.models.base import Request, Tool, estimate_tokens

MODEL = "openai:relay"


@contextmanager
def serving(relay: Relay) -> Iterator[dict[str, str]]:
    """Gives the variables that point Questling at it. Its key is its own, so that no real one is sent here."""
    app, key = Flask(__name__), secrets.token_hex(16)

    @app.post("/v1/chat/completions")
    def complete() -> tuple[dict[str, Any], int]:
        if not hmac.compare_digest(request.headers.get("Authorization", "").encode(), f"Bearer {key}".encode()):
            return {"error": {"message": "Incorrect API key."}}, 401
        asked = _read(request.get_json())
        message = _message(relay(asked))
        usage = {"prompt_tokens": asked.tokens, "completion_tokens": estimate_tokens(json.dumps(message))}
        return {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}, 200

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, name="relay", daemon=True).start()
    try:
        url = f"http://127.0.0.1:{server.server_port}/v1"
        yield {"QUESTLING_MODEL": MODEL, "OPENAI_BASE_URL": url, "OPENAI_API_KEY": key, **relay.env}
    finally:
        server.shutdown()


def _read(body: dict[str, Any]) -> Request:
    *opening, last = body["messages"]
    prompt, image = last["content"], ""
    if isinstance(prompt, list):
        prompt, image = prompt[0]["text"], prompt[1]["image_url"]["url"].partition(",")[2]
    return Request(
        system="\n\n".join(turn["content"] for turn in opening),
        prompt=prompt,
        schema=body.get("response_format", {}).get("json_schema", {}).get("schema"),
        tools=tuple(Tool(**tool["function"]) for tool in body.get("tools", ())),
        image=image,
        max_output=body["max_tokens"],
    )


def _message(answer: Answer) -> dict[str, Any]:
    if isinstance(answer, list):
        functions = [{"name": call.name, "arguments": json.dumps(call.arguments)} for call in answer]
        return {"tool_calls": [{"type": "function", "function": function} for function in functions]}
    return {"content": json.dumps(answer)}
