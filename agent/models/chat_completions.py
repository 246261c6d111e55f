"""Any server that speaks OpenAI's chat completions: OpenAI, OpenRouter, Ollama, llama.cpp, vLLM, LM Studio."""

import json
import re
from typing import TYPE_CHECKING, Any

from agent.models.answers import Shapeless, as_object, count, cut_short, reply_to, with_usage
from agent.models.base import Call, FaultKind, Reply, Request, estimate_tokens
from agent.models.faults import Failure, refusal
from agent.models.features import Feature
from agent.models.http_model import LOCAL_DEADLINE, Endpoint, HttpModel, bounded
from agent.models.reasoning import Reasoning
from agent.models.schemas import strict

if TYPE_CHECKING:
    import httpx2

TURN = re.compile(r"^### (User|Model)[ \t]*$", re.MULTILINE)
ROLES = {"User": "user", "Model": "assistant"}
ALWAYS_THINKS = re.compile(r"gpt-oss|(^|/)(o[134]|gpt-5)(-|$)", re.IGNORECASE)


class ChatCompletions(HttpModel):
    def __init__(self, spec: str, endpoint: Endpoint, ollama: bool = False) -> None:
        super().__init__(spec, endpoint, _reasoning(spec.partition(":")[2], ollama))
        self.small = ollama
        self._client_options: dict[str, Any] = {}
        if ollama or self.local:
            self.deadline = LOCAL_DEADLINE

    def _prepare(self) -> None:
        from agent.models.connection import client_options

        self._client_options = self._client_options or client_options(self)

    def _exchange(self, request: Request, features: set[Feature], effort: str) -> Reply:
        self._prepare()
        completion = self._send(self._body(request, features, effort))
        usage = completion.get("usage") or {}
        tokens_in, tokens_out = count(usage.get("prompt_tokens")), count(usage.get("completion_tokens"))
        was_cut = self.small and _was_cut(request, tokens_in)
        return with_usage(lambda: _read(request, completion, was_cut), tokens_in, tokens_out)

    def _body(self, request: Request, features: set[Feature], effort: str) -> dict[str, Any]:
        content: Any = request.prompt
        if request.image:
            image = {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{request.image}"}}
            content = [{"type": "text", "text": request.prompt}, image]
        body: dict[str, Any] = {
            "model": self.id,
            "messages": [*_opening(request), {"role": "user", "content": content}],
            "max_tokens" if Feature.MAX_TOKENS in features else "max_completion_tokens": request.max_output,
        }
        if self.small:
            body["temperature"] = 0.2  # at Ollama's default of 1, a small model's choice is mostly chance
        if effort:
            body["reasoning_effort"] = effort
        if request.tools:
            body["tools"] = [{"type": "function", "function": vars(tool)} for tool in request.tools]
            body["tool_choice"] = "required"
        elif request.schema:
            schema = {"name": "reply", "strict": True, "schema": strict(request.schema)}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif Feature.JSON_MODE in features:
            body["response_format"] = {"type": "json_object"}
        return body

    def _sign(self, outgoing: "httpx2.Request") -> "httpx2.Request":
        outgoing.headers["Authorization"] = f"Bearer {self.endpoint.key}"
        if "api-version=" in self.endpoint.query:  # Azure
            outgoing.headers["api-key"] = self.endpoint.key
        return outgoing

    def _send(self, body: dict[str, Any]) -> dict[str, Any]:
        import httpx2

        url = f"{self.endpoint.url}/chat/completions"
        if self.endpoint.query:
            url += f"?{self.endpoint.query}"
        auth = self._sign if self.endpoint.key else None  # a plain header would lose to a password in the address
        content = json.dumps(body)  # escaped, since a game's text may hold what UTF-8 cannot
        try:
            with (
                httpx2.Client(**self._client_options, auth=auth, timeout=self.deadline) as client,
                client.stream("POST", url, content=content, headers={"Content-Type": "application/json"}) as response,
            ):
                raw = b"".join(bounded(response.iter_bytes(), self.deadline))  # the limit holds once unpacked, too
        except httpx2.ReadTimeout:
            raise Failure(FaultKind.TIMED_OUT) from None
        except (httpx2.HTTPError, httpx2.InvalidURL):
            raise Failure(FaultKind.UNREACHABLE) from None
        completion = as_object(raw)
        if response.status_code != 200:
            said = completion or raw.decode(errors="replace")
            failure = refusal(response.status_code, said, response.headers.get("retry-after", ""))
            raise Shapeless(failure.said) if failure.kind is FaultKind.BAD_REPLY else failure
        if completion and (error := completion.get("error")):  # OpenRouter reports some failures inside a 200
            code = error.get("code") if isinstance(error, dict) else None
            raise refusal(code if isinstance(code, int) else 400, completion)
        if not completion or not completion.get("choices"):
            raise Failure(FaultKind.BAD_REPLY, f"not a chat completion; check {self.endpoint.url_name}")
        return completion


def _opening(request: Request) -> list[dict[str, str]]:
    """A small model follows examples far better as turns of the chat than as a part of the system text."""
    system, *rest = TURN.split(request.system) if request.has_examples else [request.system]
    turns = [("system", system), *zip(map(ROLES.__getitem__, rest[::2]), rest[1::2], strict=True)]
    return [{"role": role, "content": text.strip() if rest else text} for role, text in turns if text]


def _reasoning(model_id: str, ollama: bool) -> Reasoning:
    if ALWAYS_THINKS.search(model_id):
        return Reasoning(["low"])
    if ollama:
        return Reasoning(["none", "low"])
    return Reasoning(["low", "none"], expected=False)


def _was_cut(request: Request, tokens_in: int) -> bool:
    """Ollama silently keeps about half a context of an overlong prompt. Only its count gives that away."""
    sent = estimate_tokens(request.system + request.prompt)
    return sent > 2000 and 0 < tokens_in < sent * 0.55


def _read(request: Request, completion: dict[str, Any], was_cut: bool) -> Reply:
    if was_cut:
        raise Failure(FaultKind.TOO_LONG)
    choice = completion["choices"][0]
    message, finish = choice["message"], choice.get("finish_reason")
    if message.get("refusal") or finish == "content_filter":
        raise Failure(FaultKind.BLOCKED, str(message.get("refusal") or ""))
    text = message.get("content") or ""
    if isinstance(text, list):
        text = "".join(part["text"] for part in text if part["type"] == "text")
    reasoning = message.get("reasoning_content") or message.get("reasoning") or ""
    if finish == "error":
        raise Failure(FaultKind.BAD_REPLY, "cut short")
    if finish == "length":
        details = (completion.get("usage") or {}).get("completion_tokens_details") or {}
        is_hidden = len(text) < request.max_output  # the tokens went somewhere, and not into the text
        raise cut_short(text, thought=bool(reasoning or details.get("reasoning_tokens") or is_hidden))
    if not text.strip() and finish == "stop" and as_object(message.get("reasoning_content") or ""):
        text = reasoning  # no thought at all: LM Studio can file the whole answer in that field
    return reply_to(request, text, [_call(call["function"]) for call in message.get("tool_calls") or []])


def _call(function: dict[str, Any]) -> Call:
    given = function.get("arguments") or {}
    arguments = as_object(given) if isinstance(given, str) else given
    if arguments is None:
        raise Failure(FaultKind.BAD_REPLY, "a function's arguments are not a JSON object")
    return Call(function["name"], arguments)
