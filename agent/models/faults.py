"""What a service's refusal means, and what to do about it. Only the words tell most of them apart."""

import json
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from agent.core.text import one_line
from agent.models.base import Fault, FaultKind

ADVICE = {
    FaultKind.BAD_KEY: "{spec} refused the key or its project. Give another on the page, or check {key_name} in .env.",
    FaultKind.REGION: "{host} does not serve your region or network{said}. Choose another --model, or a local one.",
    FaultKind.UNKNOWN_MODEL: "{host} does not serve {spec}{said}. Name another --model (for Ollama, pull it first).",
    FaultKind.NO_CREDIT: "{spec} has no credit, or is at its spending limit. Top it up, or choose another --model.",
    FaultKind.NO_QUOTA: "{spec} has no free quota for this key. Choose another --model, or turn on billing.",
    FaultKind.MINUTE_LIMIT: "{spec} is over its rate limit. If this recurs, raise --interval or lower limits.toml.",
    FaultKind.DAY_LIMIT: "{spec} has spent its quota for the day. Add another --model, or spread it with --hours.",
    FaultKind.BUSY: "{spec} is busy{said}. Wait, or add another --model to fall back on.",
    FaultKind.BLOCKED: "{spec} declined to answer{said}. If this recurs, reword goal.txt or persona.txt.",
    FaultKind.TOO_LONG: "The prompt is too long for {spec}. Use --compact, or give the server a larger context.",
    FaultKind.UNREACHABLE: "Cannot reach {host} for {spec}. Check the network, that the server runs, and {url_name}.",
    FaultKind.TIMED_OUT: "{spec} did not answer in time. Choose a faster --model, or raise QUESTLING_MODEL_TIMEOUT.",
    FaultKind.NO_TOOLS: "{spec} refused function tools{said}. Orders go to it as a plain choice instead.",
    FaultKind.REJECTED: "{spec} rejected the request{said}. Check {url_name} and the id in --model.",
    FaultKind.BAD_REPLY: "{spec} gave no usable answer{said}. If this recurs, choose another --model.",
    FaultKind.LONG_THOUGHT: "{spec} spent its whole reply on thinking. The next call gives it more room.",
    FaultKind.ENDLESS_THOUGHT: "{spec} thinks through the longest reply it can have{said}. Choose another --model.",
    FaultKind.BROKEN_CHAIN: "{spec} would not continue the chain, so a new one starts. If this recurs, use --no-chain.",
    FaultKind.ADJUSTED: "{spec} refused a setting{said}. The next call goes without it.",
}

# Patterns for the HTTP status and for the words of the error. The first row that fits decides.
PATTERNS = (
    # Groq refuses a reply that it has already made. These come first, since they quote the model.
    ("400", r'"failed_generation": "max completion tokens', FaultKind.LONG_THOUGHT),
    ("400", r'^(?=.*json_validate_failed).*"failed_generation": ""', FaultKind.LONG_THOUGHT),
    ("400", r"json_validate_failed|tool_use_failed|output_parse_failed", FaultKind.BAD_REPLY),
    ("400", r"max_tokens or model output limit was reached", FaultKind.LONG_THOUGHT),
    ("40[03]", r"unsupported_(country|region)|(location|country|region|territory) (is )?not supported",
     FaultKind.REGION),
    ("40[03]", r"(in|from) your (current )?(region|country|location)|unsupported countries", FaultKind.REGION),
    ("403", r"request not allowed|network settings|<html|error code: 10\d\d", FaultKind.REGION),  # or a firewall
    ("451", r"", FaultKind.REGION),
    ("4..", r"api.key.(not.valid|invalid|expired)|(invalid|incorrect).api.key", FaultKind.BAD_KEY),
    ("...", r"insufficient.(quota|credit|balance|funds)|credits are depleted|balance is too low", FaultKind.NO_CREDIT),
    ("4..", r"(any|available|out of) credits|billing.(hard.limit|not.active)", FaultKind.NO_CREDIT),
    ("4..", r"spend(ing)?.(limit|cap|alert)|specified.{0,20}usage limits|key limit exceeded", FaultKind.NO_CREDIT),
    ("402", r"", FaultKind.NO_CREDIT),
    ("429", r"limit: 0\b", FaultKind.NO_QUOTA),
    ("429", r"request too large", FaultKind.TOO_LONG),  # larger than a whole minute allows, so waiting is no use
    ("429", r"per.?day|daily", FaultKind.DAY_LIMIT),
    ("429", r"per.?min", FaultKind.MINUTE_LIMIT),
    ("429", r'"quota_exceeded"|requests, limit: \d{3}', FaultKind.DAY_LIMIT),  # hundreds can only be a day's
    ("429", r"(retry|again) (in|after) \d", FaultKind.MINUTE_LIMIT),
    ("[45]..", r"exceed_context|context.(size|length|window)|token count.{0,40}exceeds", FaultKind.TOO_LONG),
    ("413", r"", FaultKind.TOO_LONG),
    ("40[03]", r'content_(blocked|filter|policy)|prohibited_content|flagged|"(safety|blocklist|recitation|spii)"',
     FaultKind.BLOCKED),
    ("403", r"model_not_found|access to (the )?model|model_permission", FaultKind.UNKNOWN_MODEL),
    ("40[13]", r"", FaultKind.BAD_KEY),
    ("4..", r"not support tools|support tool use|function calling is not", FaultKind.NO_TOOLS),
    ("400", r"malformed_", FaultKind.BAD_REPLY),
    ("40[04]", r"model_not_found|model.{0,120}(not found|not exist)|not a valid model", FaultKind.UNKNOWN_MODEL),
    ("40[04]", r"model.{0,120}(no longer (available|supported)|decommissioned|retired)", FaultKind.UNKNOWN_MODEL),
    ("404", r"deprecated|discontinued|deploymentnotfound|no endpoints found for", FaultKind.UNKNOWN_MODEL),
    ("410", r"", FaultKind.UNKNOWN_MODEL),
    ("408|409|429|499|5..", r"", FaultKind.BUSY),
)  # fmt: skip

SPAN = r"(\d{1,9}(?:\.\d+)?) ?(ms|millisecond|d|day|h|hour|m|min|minute|s|sec|second)s?(?![a-z])"
DELAY = re.compile(rf"(?:retry|again|wait) (?:in |after )?((?:{SPAN},? ?(?:and )?)+)")
SECONDS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
LONGEST_WAIT = 86_400.0


class Failure(Exception):
    """A fault before it is put into words. `said` comes from the service and may hold anything."""

    def __init__(self, kind: FaultKind, said: str = "", wait: float | None = None) -> None:
        self.kind, self.said, self.wait = kind, said, wait
        self.complaint = ""  # the whole error in lower case, where it may name a part of the request
        self.billed: tuple[int, int] | None = None
        self.remedied = False  # the next request will be made differently

    def to_fault(self, key: str, **names: str) -> Fault:
        said = one_line(self.said.replace(key, "[key]") if key else self.said, 160).rstrip(".")
        fault = Fault(self.kind, ADVICE[self.kind].format(said=said and f" ({said})", **names), self.wait)
        fault.billed = self.billed
        fault.retry_now = fault.retry_now or self.remedied
        return fault


def refusal(status: int, body: Any, retry_after: str = "") -> Failure:
    """Make sense of an error body: an object, a list of one, or plain text."""
    error = body[0] if isinstance(body, list) and body else body
    if isinstance(error, dict):
        error = error.get("error", error)
    words = json.dumps(error)[:4000].lower()
    kinds = (kind for code, sign, kind in PATTERNS if re.fullmatch(code, str(status)) and re.search(sign, words))
    said = error.get("message") if isinstance(error, dict) else error
    kind = next(kinds, FaultKind.REJECTED)
    failure = Failure(kind, f"HTTP {status}: {said or 'no reason'}", delay(words, retry_after))
    if kind is FaultKind.DAY_LIMIT and "please retry in" in words and (failure.wait or 0) < 60:
        failure.wait = None  # Gemini names the end of the minute, even for a day that is spent
    if kind is FaultKind.REJECTED or status in (500, 501):  # local servers refuse with those too
        failure.complaint = words
    return failure


def delay(words: str, retry_after: str = "") -> float | None:
    """The wait that an error names, such as `59m51s`, in seconds."""
    if found := DELAY.search(words):
        spans = re.findall(SPAN, found[1])
        return min(sum(float(number) * _seconds_in(unit) for number, unit in spans), LONGEST_WAIT)
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return min(float(retry_after), LONGEST_WAIT)
    with suppress(ValueError, OverflowError):
        return min(max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time()), LONGEST_WAIT)
    return None


def _seconds_in(unit: str) -> float:
    return 0.001 if unit in ("ms", "millisecond") else SECONDS[unit[0]]
