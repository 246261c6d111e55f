"""Plans as version 2 of the memories has them: a flat list with marks round each loop, and everything in strings."""

from collections.abc import Sequence
from typing import Any

from agent.language.condition import Condition
from agent.language.intent import Intent
from agent.language.plan import Choice, Command, Loop, Node, Routine, Stay, Unread
from agent.language.step import Step

Row = dict[str, Any]
KEPT = ("text", "status", "detail", "done", "total", "began")


def typed_agenda(agenda: Row) -> Row:
    plans = [{**plan, **_block(plan["steps"], plan.get("at", 0))} for plan in agenda.get("plans", ())]
    return {**agenda, "plans": plans, "reactions": list(map(_reaction, agenda.get("reactions", ())))}


def _reaction(reaction: Row) -> Row:
    steps = _block([{"intent": intent} for intent in reaction["body"]], 0)["steps"]
    condition = Condition.from_notation(reaction["condition"])
    return {**reaction, "condition": condition, "body": [step.tree for step in steps]}


def _block(rows: Sequence[Row], current: int) -> Row:
    """The `steps` and the `at` of a tree in which the row numbered `current` is under way."""
    blocks: list[Row] = [{"steps": [], "at": 0}]
    for number, row in enumerate(rows):
        if row["intent"]["verb"] == "@loop":
            blocks.append({"steps": [], "at": 0})
            continue
        step = _step(row)
        if isinstance(step.node, Loop):
            inner = blocks.pop()
            step.steps, step.at = inner["steps"], inner["at"]
        blocks[-1]["steps"].append(step)
        if number < current:
            blocks[-1]["at"] += 1
    return blocks[0]


def _step(row: Row) -> Step:
    step = Step(_node(row.get("given") or row["intent"]), **{name: row[name] for name in KEPT if name in row})
    pinned, had = _node(row["intent"]), row["intent"].get("args", {}).get("had", "")
    if isinstance(pinned, Intent) and not step.given.in_all:
        step.baseline = int(had) if had else None
        step.pinned = _node_without_count_so_far(row["intent"])
    return step


def _node_without_count_so_far(intent: Row) -> Intent:
    args = {name: value for name, value in intent.get("args", {}).items() if name != "had"}
    return Intent.from_flat(intent["verb"], intent.get("noun", ""), args)


def _node(intent: Row) -> Node:
    verb, noun, args = intent["verb"], intent.get("noun", ""), intent.get("args", {})
    deed = Intent.from_flat(verb, noun, args)
    marks: dict[str, Node] = {
        "send": Command(noun),
        "cast": Unread(f'cast "{args.get("text")}"'),  # the spell and its target were one text
        "@choose": Choice(noun, args),
        "@stay": Stay(),
        "@words": Unread(noun),
        "@routine": Routine(noun),
        "@repeat": Loop((), deed.number("count", 0), deed.until, deed.seconds),
    }
    return marks.get(verb, deed)
