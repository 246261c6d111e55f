"""The shape that a model's answer must have, and the check that it has it."""

from collections.abc import Sequence

from agent.core.messages import OWN_PLAN, RESTS, Answer
from agent.core.schemas import TEXT, one_of, record
from agent.core.state import Json, State
from agent.core.text import one_line
from agent.language.params.reports import dictated
from agent.models.base import Fault, FaultKind, Schema

UNSET = "any"  # an argument that the model leaves to the code
WORDS = ("goal", "plans", "thoughts", "say")
MOST_STEPS, MOST_NOTES = 12, 4
MOST_ACTIONS = 4  # of the menu, beside a shortlist
CARRY_ON = "carry_on"  # the aim, in a game that has none
LINES = {"type": "array", "items": TEXT}


def _texts(most: int) -> Schema:
    return {"type": "array", "items": TEXT, "maxItems": most}


CHAT_SCHEMA = record({"say": TEXT, "then": _texts(MOST_STEPS)})
SAY_SCHEMA = record({"say": TEXT})  # for small models, and for a partner, whose turn it is


def steps_schema(orders: Sequence[str], least: int = 0, **more: Schema) -> Schema:
    """For a small model: steps that can only be chosen from a list."""
    then = {"type": "array", "items": one_of(orders), "minItems": least, "maxItems": min(MOST_STEPS, len(orders))}
    return record({"then": then, **more})


def short_plan_schema(state: State, orders: Sequence[str]) -> Schema:
    action = one_of([OWN_PLAN, *(option.id for option in state.menu.offered[:MOST_ACTIONS])])
    return record({"action": action, **steps_schema(orders, least=1)["properties"]})


def plan_schema(state: State, compact: bool, direct: bool) -> Schema:
    offered = state.menu.offered
    ids = [option.id for option in offered]
    fields = {"action": one_of(ids if compact or direct else [*ids, OWN_PLAN])}
    for name in dict.fromkeys(name for option in offered for name in option.params):
        values = [value for option in offered for value in option.params.get(name, ())]
        if not (compact and state.aims and values):
            fields[name] = one_of([UNSET, *values]) if values else TEXT
    if compact:
        return record(fields)
    aims = [aim.id for aim in state.aims]
    if direct:
        return record(fields | ({"aim": one_of(aims)} if aims else {}) | dict.fromkeys(WORDS, TEXT))
    fields |= {"then": _texts(MOST_STEPS), "aim": one_of([*(aims or [CARRY_ON]), *RESTS])}
    return record(fields | dict.fromkeys(WORDS, TEXT) | {"notes": _texts(MOST_NOTES), "report": LINES})


def read_plan(answer: Json, schema: Schema, state: State) -> Answer:
    """An action that is off the menu spoils the whole answer. Anything else that is off or missing is left out."""
    fields = schema["properties"]
    chosen = {
        name: value for name, field in fields.items() if (value := str(answer.get(name))) in field.get("enum", ())
    }
    chosen |= {name: words(answer, name) for name, field in fields.items() if field == TEXT and name not in WORDS}
    if "action" not in chosen:
        named = one_line(str(answer.get("action", "nothing")), 40)
        raise Fault(
            FaultKind.BAD_REPLY, f"The model chose '{named}', which is not on the menu. It was not carried out."
        )
    goal, plans, thoughts, say = (words(answer, name) for name in WORDS)
    then = lines(answer, "then", 2 * MOST_STEPS) if "then" in fields else ()
    option = state.menu.find(chosen["action"])
    return Answer(
        action=chosen["action"],
        args={
            name: value for name, value in chosen.items() if name not in ("action", "aim") and value not in (UNSET, "")
        },
        then=then[:MOST_STEPS],
        surplus=then[MOST_STEPS:],
        aim=chosen.get("aim", ""),
        goal=goal,
        plans=plans,
        thoughts=thoughts,
        say=say,
        epoch=state.epoch,
        notes=lines(answer, "notes", MOST_NOTES) if "notes" in fields else (),
        menu=tuple(option.id for option in state.menu.offered),
        report=_report(answer) if "report" in fields else "",
        outcomes=state.outcomes[-1][0] if state.outcomes else 0,
        last_plan=state.cues.last_plan,
        news=state.cues.news[0],
        way_back=state.way_back,
        chosen=option.intent if option else None,
    )


def words(answer: Json, name: str) -> str:
    value = answer.get(name)
    return one_line(value, 240) if isinstance(value, str) else ""


def lines(answer: Json, name: str, most: int) -> tuple[str, ...]:
    """A report among them keeps its length and its line breaks."""
    texts = (text.strip() if dictated(text) else one_line(text, 500) for text in _strings(answer.get(name))[:most])
    return tuple(text for text in texts if text and text != OWN_PLAN)


def _report(answer: Json) -> str:
    text = "\n".join(_strings(answer.get("report")))
    return text if one_line(text) else ""


def _strings(value: object) -> list[str]:
    """A model that is not held to the schema may give one string for a list of them."""
    return [it for it in (value if isinstance(value, list) else [value]) if isinstance(it, str)]
