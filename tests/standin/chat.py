"""Chat completions: OpenAI's, with its strict mode, and those of servers that differ from it."""

import json
from contextlib import suppress

from agent.models.base import Tool
from tests.standin import schemas
from tests.standin.asked import Refused, only, require, tokens_in

THOUGHT_TOKENS = 600


class Completions:
    fields = "model messages max_tokens max_completion_tokens temperature seed response_format tools tool_choice"

    def check_key(self, asked, key):
        if asked.headers.get("authorization") != f"Bearer {key}":
            raise Refused(401, "invalid_api_key", "Incorrect API key provided.")

    def read(self, asked):
        body = asked.body
        asked.model = body["model"]
        for message in body["messages"]:
            only(message, "role content")
            content = message["content"]
            if message["role"] == "system":
                asked.system = content
                continue
            for part in [{"text": content}] if isinstance(content, str) else content:
                asked.prompt += part.get("text", "")
                if "image_url" in part:
                    asked.image = part["image_url"]["url"].removeprefix("data:image/png;base64,")
        only(body, self.fields)
        asked.max_output = body.get("max_tokens", body.get("max_completion_tokens", asked.max_output))
        if "response_format" in body:
            self.read_format(asked, body["response_format"])
        for tool in body.get("tools", []):
            asked.tools.append(Tool(**tool["function"]))
            schemas.check(asked.tools[-1].parameters)
        asked.tokens = tokens_in(asked.system + asked.prompt + json.dumps(asked.schema or body.get("tools", "")))

    def read_format(self, asked, wanted):
        require(wanted["type"] == "json_schema", "'response_format.type' must be 'json_schema'.")
        form = wanted["json_schema"]
        only(form, "name strict schema")
        asked.schema = form["schema"]
        require(form["name"] and asked.schema.get("type") == "object", "The root must be a named object.")
        schemas.check(asked.schema, strict=form.get("strict", False))

    def write(self, asked, answer, number):
        if isinstance(answer, list):
            functions = [{"name": call.name, "arguments": json.dumps(call.arguments)} for call in answer]
            calls = [{"id": f"call_{n}", "type": "function", "function": each} for n, each in enumerate(functions)]
            message, finish, output = {"content": None, "tool_calls": calls}, "tool_calls", json.dumps(functions)
        else:
            output = answer if isinstance(answer, str) else json.dumps(answer)
            message, finish = {"content": output}, "stop"
        return {
            "id": f"chatcmpl-{number}",
            "object": "chat.completion",
            "model": asked.model,
            "choices": [{"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}],
            "usage": {"prompt_tokens": asked.tokens, "completion_tokens": tokens_in(output)},
        }


class Ollama(Completions):
    """qwen3 thinks unless it is told not to, and gpt-oss always does."""

    fields = f"{Completions.fields} reasoning_effort"

    def check_key(self, asked, key):
        pass

    def write(self, asked, answer, number):
        reply = super().write(asked, answer, number)
        told_not_to = asked.body.get("reasoning_effort") == "none"
        if asked.model.startswith("gpt-oss") or (asked.model.startswith("qwen3") and not told_not_to):
            choice, usage = reply["choices"][0], reply["usage"]
            choice["message"]["reasoning"] = "Hmm " * min(THOUGHT_TOKENS, asked.max_output)
            usage["completion_tokens"] = min(usage["completion_tokens"] + THOUGHT_TOKENS, asked.max_output)
            if usage["completion_tokens"] == asked.max_output:
                choice["message"]["content"], choice["finish_reason"] = "", "length"
        return reply


class JsonModeOnly(Completions):
    """As DeepSeek is reported to be. Its model knows of a schema only if that is the prompt's last line."""

    def read(self, asked):
        super().read(asked)
        require(asked.body.get("tool_choice") != "required", "Thinking mode does not support this tool_choice")

    def read_format(self, asked, wanted):
        require(wanted == {"type": "json_object"}, "This response_format type is unavailable now")
        require("json" in (asked.system + asked.prompt).lower(), "Prompt must contain the word 'json'.")
        with suppress(ValueError):
            asked.schema = json.loads(asked.prompt.splitlines()[-1])


class Azure(Completions):
    def check_key(self, asked, key):
        if "?api-version=" not in asked.path:
            raise Refused(404, "404", "Resource not found")
        if asked.headers.get("api-key") != key:
            raise Refused(401, "401", "Access denied due to invalid subscription key or wrong API endpoint.")
