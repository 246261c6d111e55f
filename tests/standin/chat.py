"""Chat completions: OpenAI's, with its strict mode, and those of servers that differ from it."""

import json
import re
from typing import ClassVar

from agent.models.base import Tool
from tests.standin import schemas
from tests.standin.asked import Refused, only, require, schema_in_prompt, thought_tokens, tokens_in

THOUGHT_TOKENS = 600


class Completions:
    fields = (
        "model messages max_tokens max_completion_tokens temperature seed response_format tools tool_choice "
        "reasoning_effort"
    )
    bars: ClassVar = {
        "region": (403, "unsupported_country_region_territory", "Country, region, or territory not supported"),
        "credit": (429, "insufficient_quota", "You exceeded your current quota, please check your plan."),
    }

    def check_key(self, asked, keys):
        asked.key = asked.headers.get("authorization", "").removeprefix("Bearer ")
        if asked.key not in keys:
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
        asked.effort = body.get("reasoning_effort", "")
        if asked.effort:
            self.check_effort(asked)
        if "response_format" in body:
            self.read_format(asked, body["response_format"])
        for tool in body.get("tools", []):
            asked.tools.append(Tool(**tool["function"]))
            schemas.check(asked.tools[-1].parameters)
        asked.tokens = tokens_in(asked.system + asked.prompt + json.dumps(asked.schema or body.get("tools", "")))
        asked.schema = schema_in_prompt(asked) or asked.schema

    def check_effort(self, asked):
        require(not asked.model.startswith("gpt-4"), "Unrecognized request argument supplied: reasoning_effort")
        offer = "Supported values are: 'low', 'medium', and 'high'."
        require(asked.effort in ("low", "medium", "high"), f"Unsupported value: 'reasoning_effort'. {offer}")

    def thought(self, asked):
        return thought_tokens(asked)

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
        thought = self.thought(asked)
        spent = thought + tokens_in(output)
        if thought and spent > asked.max_output:
            message, finish, spent = {"content": ""}, "length", asked.max_output
        return {
            "id": f"chatcmpl-{number}",
            "object": "chat.completion",
            "model": asked.model,
            "choices": [{"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}],
            "usage": {"prompt_tokens": asked.tokens, "completion_tokens": spent},
        }


class Ollama(Completions):
    """qwen3 thinks unless it is told not to. gpt-oss always does, and says nothing if it is told not to."""

    def check_key(self, asked, keys):
        pass

    def check_effort(self, asked):
        thinks = re.search("qwen3|gpt-oss|harmony|thinks-", asked.model)
        require(thinks or asked.effort == "none", f'"{asked.model}" does not support thinking')

    def thought(self, asked):
        if asked.model.startswith(("gpt-oss", "harmony", "qwen3")) and asked.effort != "none":
            return THOUGHT_TOKENS
        return super().thought(asked)

    def write(self, asked, answer, number):
        is_silenced = (
            asked.model.startswith(("gpt-oss", "harmony")) and asked.effort == "none"
        )  # harmony: a renamed one
        reply = super().write(asked, "" if is_silenced else answer, number)
        if thought := min(self.thought(asked), asked.max_output):
            reply["choices"][0]["message"]["reasoning"] = "Hmm " * thought
        return reply


class JsonModeOnly(Completions):
    """As DeepSeek is reported to be."""

    def read(self, asked):
        super().read(asked)
        require(asked.body.get("tool_choice") != "required", "Thinking mode does not support this tool_choice")

    def read_format(self, asked, wanted):
        require(wanted == {"type": "json_object"}, "This response_format type is unavailable now")
        require("json" in (asked.system + asked.prompt).lower(), "Prompt must contain the word 'json'.")


class Azure(Completions):
    def check_key(self, asked, keys):
        if "?api-version=" not in asked.path:
            raise Refused(404, "404", "Resource not found")
        if asked.headers.get("api-key") not in keys:
            raise Refused(401, "401", "Access denied due to invalid subscription key or wrong API endpoint.")
