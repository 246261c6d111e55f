"""The Interactions API: requests, chains and replies."""

import json
from typing import ClassVar

from agent.models.base import Tool
from tests.standin import schemas
from tests.standin.asked import Refused, only, require, schema_in_prompt, thought_tokens, tokens_in

FIELDS = "model input system_instruction previous_interaction_id store response_format generation_config tools"
RETIRED = ("gemini-1.", "gemini-2.")


class Interactions:
    bars: ClassVar = {
        "region": (400, "failed_precondition", "User location is not supported for the API use."),
        "credit": (429, "too_many_requests", "Your prepayment credits are depleted."),
    }

    def __init__(self, max_depth):
        self.max_depth = max_depth
        self.budget = schemas.GEMINI_ENUM  # how complex a schema may be. The service keeps its figure secret
        self.stored = {}  # id -> depth, tokens of history, whether a function call is unanswered

    def check_key(self, asked, keys):
        asked.key = asked.headers.get("x-goog-api-key")
        if asked.key not in keys:
            raise Refused(401, 401, "API key not valid. Please pass a valid API key.")

    def read(self, asked):
        body, config = asked.body, asked.body.get("generation_config", {})
        asked.model, asked.system = body["model"], body.get("system_instruction", "")
        asked.previous = body.get("previous_interaction_id", "")
        self._read_input(asked, body["input"])
        asked.max_output = config.get("max_output_tokens", asked.max_output)
        only(body, FIELDS)
        only(config, "thinking_level max_output_tokens seed tool_choice")
        require(config.get("thinking_level", "low") in ("minimal", "low", "medium", "high"), "Unknown thinking level.")
        require(config.get("tool_choice", "any") in ("auto", "any", "none", "validated"), "Unknown tool_choice.")
        if not asked.model.startswith(("gemini-", "gemma-")):
            raise Refused(404, "not_found", f"Model '{asked.model}' not found.")
        if asked.model.startswith(RETIRED):
            raise Refused(404, "not_found", f"This model models/{asked.model} is no longer available to new users.")
        level = config.get("thinking_level")
        asked.effort = level or ""
        require(not (level and "gemma" in asked.model), "Thinking level is not supported for this model.")
        require(level != "minimal" or "lite" in asked.model, "'minimal' is not a supported thinking level.")
        if "response_format" in body:
            form = body["response_format"]
            only(form, "type mime_type schema")
            require((form["type"], form["mime_type"]) == ("text", "application/json"), "Invalid response_format.")
            asked.schema = form["schema"]
            schemas.check(asked.schema)
        for tool in body.get("tools", []):
            only(tool, "type name description parameters")
            schemas.check(tool["parameters"])
            asked.tools.append(Tool(tool["name"], tool["description"], tool["parameters"]))
        require(not (asked.schema and asked.tools), "A schema cannot be combined with functions.")
        forced = body.get("tools", []) if config.get("tool_choice") in ("any", "validated") else []
        complexity = schemas.enum_values([asked.schema, forced]) + schemas.bounded_choices(asked.schema or {})
        require(complexity <= self.budget, "Request contains an invalid argument.")
        asked.tokens = tokens_in(asked.system + asked.prompt + json.dumps(asked.schema or body.get("tools", "")))
        asked.schema = schema_in_prompt(asked) or asked.schema
        if "previous_interaction_id" in body:
            self._continue(asked)

    def _read_input(self, asked, given):
        if isinstance(given, str):
            asked.prompt = given
        else:
            for part in (part for step in given for part in step["content"]):
                only(part, "type text data mime_type")
                asked.prompt += part.get("text", "")
                asked.image = part.get("data", asked.image)
        require(asked.prompt, "Missing input.")

    def _continue(self, asked):
        require(asked.previous.startswith("v1_"), "Invalid previous_interaction_id.")
        if asked.previous not in self.stored:
            raise Refused(404, "not_found", "Requested entity was not found.")
        depth, history, unanswered = self.stored[asked.previous]
        asked.depth, asked.tokens = depth + 1, asked.tokens + history
        require(not unanswered and (not self.max_depth or asked.depth <= self.max_depth), "Invalid input received.")

    def write(self, asked, answer, number):
        called = isinstance(answer, list)
        if called:
            steps = [{"type": "function_call", "id": f"call_{n}", **vars(call)} for n, call in enumerate(answer)]
            output = tokens_in(json.dumps(steps))
        else:
            text = answer if isinstance(answer, str) else json.dumps(answer)
            steps, output = [{"type": "model_output", "content": [{"type": "text", "text": text}]}], tokens_in(text)
        thought = min(thought_tokens(asked), asked.max_output)
        if thought and thought + output > asked.max_output:
            usage = {"total_input_tokens": asked.tokens, "total_output_tokens": 0, "total_thought_tokens": thought}
            return {"object": "interaction", "model": asked.model, "status": "incomplete", "usage": usage}
        if asked.body.get("store", True):
            history = self.stored[asked.previous][1] if asked.previous else 0
            self.stored[f"v1_{number}"] = asked.depth, history + tokens_in(asked.prompt) + output, called
        return {
            "id": f"v1_{number}",
            "object": "interaction",
            "model": asked.model,
            "status": "requires_action" if called else "completed",
            "steps": [{"type": "thought", "signature": "c3RhbmQtaW4="}, *steps],
            "usage": {
                "total_input_tokens": asked.tokens,
                "total_output_tokens": output,
                "total_thought_tokens": thought,
                "total_tokens": asked.tokens + output + thought,
            },
        }
