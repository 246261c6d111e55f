"""What the tests of this folder share."""

from dataclasses import dataclass

from agent.models.base import Fault, Reply, Request
from agent.models.budget import Wait

LITE, OLDER = "gemini:gemini-3.5-flash-lite", "gemini:gemini-3.1-flash-lite"
SCHEMA = {
    "type": "object",
    "properties": {"action": {"type": "string", "enum": ["rest", "fight"]}, "reason": {"type": "string"}},
    "required": ["action"],
}
REQUEST = Request("You are a hero.", "You are hurt. What now?", SCHEMA)
FULL_SIZE = Request("rule " * 500, "sight " * 500, SCHEMA)  # about 1,400 tokens


@dataclass
class Fake:
    """For tests of the budget alone."""

    spec: str = LITE
    local: bool = False
    chains: bool = False
    key_id: str = ""
    least_output: int = 0

    def ask(self, request):
        return Reply("{}", {}, input_tokens=request.tokens, output_tokens=50)


def outcome(model, request=REQUEST):
    try:
        return model.ask(request)
    except Fault as fault:
        return fault


def call(router, clock, request=REQUEST, purpose="plan", urgent=False, result=None):
    """Wait out any throttle, then make one call. Gives its Reply or Fault, or the Wait that stopped it."""
    while isinstance(booking := router.book(request, purpose, urgent), Wait):
        if booking.status != "throttled":
            return booking
        assert booking.until > clock.now
        clock.now = booking.until
    result = result or outcome(booking.model, booking.request)
    router.settle(booking, result)
    return result


def error(status, message, code="invalid_request"):
    return {"status": status, "body": {"error": {"message": message, "code": code}}}
