"""A loopback stand-in for Gemini's Interactions API and for chat completions, as strict as the real services.

with StandIn(choose=lambda asked: {**best_ranked(asked), "action": "rest"}) as standin:
    model = open_model("gemini:gemini-3.5-flash-lite", standin.env)
"""

from tests.standin.asked import Asked, best_ranked, fill
from tests.standin.server import KEY, OTHER_KEY, StandIn

__all__ = ["KEY", "OTHER_KEY", "Asked", "StandIn", "best_ranked", "fill"]
