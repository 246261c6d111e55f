"""The shape that a model's answer must have, and the check that it has it."""

from collections.abc import Iterable

from agent.core.messages import Answer
from agent.core.state import Json, State
from agent.core.text import one_line
from agent.models.base import Fault, FaultKind, Schema

UNSET = "any"  # an argument that the model leaves to the code
WORDS = ("goal", "plans", "thoughts", "say")
MOST_QUEUED = 4
TEXT = {"type": "string"}


def _choice(values: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(dict.fromkeys(values))}


def _record(fields: Json) -> Schema:
    """Strict services want every field required, and write them in this order."""
    return {"type": "object", "properties": dict(fields), "required": list(fields), "additionalProperties": False}


CHAT_SCHEMA = _record({"say": TEXT})


def plan_schema(state: State, compact: bool, direct: bool) -> Schema:
    offered = state.menu.offered
    ids = _choice(option.id for option in offered)
    fields = {"action": ids}
    for name in dict.fromkeys(name for option in offered for name in option.params):
        if not (compact and state.aims):
            values = [value for option in offered for value in option.params.get(name, ())]
            fields[name] = _choice([UNSET, *values]) if values else TEXT
    if compact:
        return _record(fields)
    if state.aims:
        if not direct:
            fields["then"] = {"type": "array", "items": ids}
        fields["aim"] = _choice(aim.id for aim in state.aims)
    return _record(fields | dict.fromkeys(WORDS, TEXT))


def read_plan(answer: Json, schema: Schema, epoch: int) -> Answer:
    """An action that is off the menu spoils the whole answer. Anything else that is off is left out."""
    fields = schema["properties"]
    chosen = {name: answer[name] for name, field in fields.items() if answer.get(name) in field.get("enum", ())}
    chosen |= {name: words(answer, name) for name, field in fields.items() if field == TEXT and name not in WORDS}
    if "action" not in chosen:
        named = one_line(str(answer.get("action", "nothing")), 40)
        raise Fault(
            FaultKind.BAD_REPLY, f"The model chose '{named}', which is not on the menu. It was not carried out."
        )
    then = answer["then"] if "then" in fields and isinstance(answer.get("then"), list) else []
    goal, plans, thoughts, say = (words(answer, name) for name in WORDS)
    return Answer(
        action=chosen["action"],
        args={
            name: value for name, value in chosen.items() if name not in ("action", "aim") and value not in (UNSET, "")
        },
        then=tuple(step for step in then[:MOST_QUEUED] if step in fields["action"]["enum"]),
        aim=chosen.get("aim", ""),
        goal=goal,
        plans=plans,
        thoughts=thoughts,
        say=say,
        epoch=epoch,
    )


def words(answer: Json, name: str) -> str:
    value = answer.get(name)
    return one_line(value, 240) if isinstance(value, str) else ""
