"""Gemini, through the Interactions API of google-genai."""

import threading
from dataclasses import replace
from typing import Any

from agent.models.answers import count, cut_short, reply_to, with_usage
from agent.models.base import Call, FaultKind, Reply, Request
from agent.models.faults import Failure, refusal
from agent.models.features import Feature
from agent.models.http_model import Endpoint, HttpModel
from agent.models.reasoning import Reasoning


class Gemini(HttpModel):
    chains = True

    def __init__(self, spec: str, endpoint: Endpoint) -> None:
        super().__init__(spec, endpoint, Reasoning(_efforts(spec)), unsupported=[Feature.MAX_TOKENS, Feature.JSON_MODE])
        self._client: Any = None
        self._warming = threading.Lock()

    def _prepare(self) -> None:
        with self._warming:
            self._client = self._client or self._connect()

    def _connect(self) -> Any:
        from google import genai

        from agent.models.connection import client_options

        client_args = client_options(self)
        tls = client_args["verify"]
        options = genai.types.HttpOptions(
            base_url=self.endpoint.url,
            api_version="v1beta",  # the only one with the -latest aliases
            retry_options=genai.types.HttpRetryOptions(attempts=1),  # every request must pass through the budget
            headers={"Accept-Encoding": "identity"},
            client_args=client_args,
            # We use no other client, but the SDK makes them, and would read certificates and proxies for each.
            async_client_args={"verify": tls, "ssl": tls, "trust_env": False},
        )
        client = genai.Client(api_key=self.endpoint.key, vertexai=False, http_options=options)
        _ = client.interactions  # loads the other half of the SDK
        return client

    def _exchange(self, request: Request, features: set[Feature], effort: str) -> Reply:
        self._prepare()
        interaction = self._send(self._body(request, effort))
        usage = interaction.get("usage") or {}
        tokens_in = count(usage.get("total_input_tokens"))
        tokens_out = count(usage.get("total_output_tokens"), usage.get("total_thought_tokens"))
        reply = with_usage(lambda: _read(request, interaction), tokens_in, tokens_out)
        link = str(interaction.get("id") or "") if request.store and not reply.calls else ""
        return replace(reply, id=link)

    def _body(self, request: Request, effort: str) -> dict[str, Any]:
        config: dict[str, Any] = {"max_output_tokens": request.max_output}
        body: dict[str, Any] = {
            "model": self.id,
            "input": request.prompt,
            "system_instruction": request.system or None,
            "previous_interaction_id": request.previous or None,
            "store": request.store,
            "generation_config": config,
        }
        if effort:
            config["thinking_level"] = effort
        if request.image:
            image = {"type": "image", "mime_type": "image/png", "data": request.image}
            body["input"] = [{"type": "user_input", "content": [{"type": "text", "text": request.prompt}, image]}]
        if request.tools:
            config["tool_choice"] = "auto"  # a forced call is refused from about 240 enum values over all the tools
            body["tools"] = [{"type": "function", **vars(tool)} for tool in request.tools]
        elif request.schema:
            body["response_format"] = {"type": "text", "mime_type": "application/json", "schema": request.schema}
        return body

    def _send(self, body: dict[str, Any]) -> dict[str, Any]:
        # These do not derive from google.genai.errors.APIError, and have no public home.
        from google.genai._interactions import APIConnectionError, APIError, APIStatusError, APITimeoutError

        try:
            interaction = self._client.interactions.create(**body, timeout=self.deadline, automatic_continuation=False)
        except APITimeoutError:
            raise Failure(FaultKind.TIMED_OUT) from None
        except APIConnectionError:
            raise Failure(FaultKind.UNREACHABLE) from None
        except APIStatusError as error:
            raise refusal(
                error.response.status_code, error.body, error.response.headers.get("retry-after", "")
            ) from None
        except APIError:
            raise Failure(FaultKind.BAD_REPLY, f"not an interaction; check {self.endpoint.url_name}") from None
        return dict(interaction.model_dump(mode="json", warnings=False))


def _efforts(spec: str) -> list[str]:
    """The least that each family takes."""
    if spec.startswith("gemini:gemma"):
        return []
    return ["minimal", "low"] if "lite" in spec else ["low"]


def _read(request: Request, interaction: dict[str, Any]) -> Reply:
    status = interaction.get("status")
    if status == "incomplete":
        thought = (interaction.get("usage") or {}).get("total_thought_tokens")
        raise cut_short(interaction.get("output_text") or "", thought=bool(thought))
    if status not in ("completed", "requires_action"):
        errors = interaction.get("errors") or [{}]
        blocked = refusal(400, errors).kind is FaultKind.BLOCKED
        said = errors[0].get("message") or f"status {status}"
        raise Failure(FaultKind.BLOCKED if blocked else FaultKind.BAD_REPLY, str(said))
    steps = interaction.get("steps") or []
    calls = [Call(step["name"], step.get("arguments") or {}) for step in steps if step["type"] == "function_call"]
    return reply_to(request, interaction.get("output_text") or "", calls)
