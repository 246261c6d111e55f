"""Chat completions, with OpenAI's strict mode."""

import json

from agent.models.base import Tool
from tests.standin import schemas
from tests.standin.asked import Refused, only, require, tokens_in

FIELDS = "model messages max_tokens max_completion_tokens temperature seed response_format tools tool_choice"


class Completions:
    def check_key(self, asked, key):
        if not asked.path.startswith("/ollama/") and asked.headers.get("authorization") != f"Bearer {key}":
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
        only(body, FIELDS)
        asked.max_output = body.get("max_tokens", body.get("max_completion_tokens", asked.max_output))
        if "response_format" in body:
            require(body["response_format"]["type"] == "json_schema", "'response_format.type' must be 'json_schema'.")
            form = body["response_format"]["json_schema"]
            only(form, "name strict schema")
            asked.schema = form["schema"]
            require(form["name"] and asked.schema.get("type") == "object", "The root must be a named object.")
            schemas.check(asked.schema, strict=form.get("strict", False))
        for tool in body.get("tools", []):
            asked.tools.append(Tool(**tool["function"]))
            schemas.check(asked.tools[-1].parameters)
        asked.tokens = tokens_in(asked.system + asked.prompt + json.dumps(asked.schema or body.get("tools", "")))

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
