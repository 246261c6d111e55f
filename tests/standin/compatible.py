"""Hosted services that speak chat completions, each with departures of its own."""

import json
from math import ceil, inf
from typing import ClassVar

from tests.standin.asked import Refused, require
from tests.standin.chat import Completions, Ollama


class IgnoresFormat:
    """Takes `response_format` without a word, and does nothing with it. Its model likes to talk."""

    def read_format(self, asked, wanted):
        pass

    def write(self, asked, answer, number):
        if isinstance(answer, dict) and asked.schema:
            answer = f"Here is my choice:\n```json\n{json.dumps(answer, indent=2)}\n```\nGood luck!"
        elif isinstance(answer, dict):
            answer = "I would rest for a while, and then look round."
        return super().write(asked, answer, number)


class OllamaCloud(IgnoresFormat, Ollama):
    pass


class Anthropic(IgnoresFormat, Completions):
    bars: ClassVar = {
        "region": (403, "forbidden", "Request not allowed"),
        "credit": (400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."),
    }

    def check_effort(self, asked):
        asked.effort = ""


class Groq(Completions):
    """Its day rolls, it counts a request at its cap, and it refuses a reply that it has failed to finish."""

    bars: ClassVar = {
        "region": (403, None, "Access denied. Please check your network settings."),
        "credit": (400, "blocked_api_access", "Organization has blocked API access because a spend alert was met."),
    }

    def __init__(self):
        self.tokens_per_minute = inf
        self.day_spent_until = -inf

    def check_effort(self, asked):
        if "qwen" in asked.model:
            require(asked.effort in ("none", "default"), "`reasoning_effort` must be one of `none` or `default`")
        else:
            offer = "`reasoning_effort` must be one of `low`, `medium`, or `high`"
            require(asked.effort in ("low", "medium", "high"), offer)

    def read(self, asked):
        super().read(asked)
        size, wait = asked.tokens + asked.max_output, self.day_spent_until - asked.at
        if size > self.tokens_per_minute:
            limit = f"on tokens per minute (TPM): Limit {self.tokens_per_minute}, Requested {size}"
            raise Refused(413, "rate_limit_exceeded", f"Request too large for model `{asked.model}` {limit}.")
        if wait > 0:
            limit = f"on tokens per day (TPD): Limit 200000, Used 199383, Requested {size}"
            advice = f"Please try again in {wait // 60:.0f}m{wait % 60:g}s."
            message = f"Rate limit reached for model `{asked.model}` {limit}. {advice}"
            raise Refused(429, "rate_limit_exceeded", message, {"retry-after": ceil(wait)})

    def write(self, asked, answer, number):
        reply = super().write(asked, answer, number)
        if "response_format" not in asked.body:
            return reply
        if reply["choices"][0]["finish_reason"] == "length":
            answer = "max completion tokens reached before generating a valid document"
        if isinstance(answer, str):
            message = "Failed to generate JSON. Please adjust your prompt. See 'failed_generation' for more details."
            raise Refused(400, "json_validate_failed", message, failed_generation=answer)
        return reply
