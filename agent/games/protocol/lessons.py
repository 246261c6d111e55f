"""What the protocol's events teach. A refusal is the server's word against the hero's beliefs, and it is right."""

import re
from collections.abc import Sequence

from agent.core.relations import STEPS, within
from agent.games.protocol.frames import Report
from agent.games.tiles.learning.effects import Result
from agent.games.tiles.learning.learner import Learner
from agent.games.tiles.snapshot import Snapshot, Thing
from agent.memory.scarcity import Lack

CELL_SHUNNED, RECIPE_SHUNNED = 60.0, 120.0  # seconds, after a refusal that teaches nothing
SHOWN_FOR = 600.0  # seconds for which scarcity memory tells what was missing
# The protocol has no field for these, so they are read out of the reason.
WANTED = re.compile(r"\b(?:needs?|takes?|requires?) an? ([\w ]+?)(?: or better| within reach| nearby|[.,!]|$)")
CAST_IN = re.compile(r"\bcast\b.*\bin the ([\w ]+?)[.,]")
BUILDABLE = re.compile(r"can build: ([\w, ]+)\.$")
TRAITS = re.compile(r"([\w ]+): (\w+ \w+(?:, \w+ \w+)*)\.")


def study(learner: Learner, before: Snapshot | None, reports: Sequence[Report]) -> None:
    state = learner.state
    learner.watch(before or state.frame)
    if not reports:
        return
    # Only then is all that has changed the work of one command.
    unbroken = bool(before and before.tick + 1 == state.frame.tick)
    pack_changes = [report for report in reports if report.type in ("got", "built", "traded", "died")]
    alone = unbroken and len(pack_changes) == 1
    if unbroken and (yields := [item for report in reports if report.how == "gather" for item in report.items]):
        learner.gathered(yields)
    for report in reports:
        match report.type:
            case "refused":
                _refused(learner, report)
            case "got" if report.how == "craft" and alone and len(report.items) == 1:
                learner.made(*next(iter(report.items.items())))
            case "built" if alone:
                learner.made(report.kind, 1)
            case "note" if (told := TRAITS.fullmatch(report.text)) and state.has(item := _name(told[1])):
                learner.examined(item, dict(map(_trait, told[2].split(", "))))
            case "hit" if report.target == state.you.name and (being := _called(learner, report.by)):
                learner.struck(being, report.damage)
            case "wares" if being := _called(learner, report.who):
                learner.trades(being)
                learner.met(report.items, f"{report.who} sells it")
            case "died":
                learner.killed_by(report.cause)


def result_of(reports: Sequence[Report]) -> Result:
    yields = [item for report in reports if report.how == "gather" for item in report.items]
    has_made = any(report.type == "built" or report.how == "craft" for report in reports)
    return Result(yields, has_made, next((report.kind for report in reports if report.type == "slain"), ""))


def _name(words: str) -> str:
    return words.strip().lower().replace(" ", "_")


def _named(pattern: re.Pattern[str], reason: str) -> str:
    found = pattern.search(reason)
    return _name(found[1]) if found else ""


def _trait(words: str) -> tuple[str, str | int]:
    trait, value = words.split()
    return trait, int(value) if value.isdecimal() else value


def _called(learner: Learner, name: str) -> Thing | None:
    return next((being for being in learner.state.beings if name == (being.name or being.kind)), None)


def _refused(learner: Learner, report: Report) -> None:
    verb, *rest = report.command.lower().split() or [""]
    match verb, report.code:
        case "gather", "needs_tool":
            learner.needs_tool(_named(WANTED, report.reason), report.reason)
        case "gather", "nothing_there":
            learner.barren(report.reason)
        case _, "blocked" if verb in STEPS:
            learner.blocked(report.reason)
        case "eat", "not_allowed":
            learner.inedible("_".join(rest), report.reason)
        case "craft" | "build", _ if rest:
            _not_made(learner, report, verb, "_".join(word for word in rest if word not in STEPS))
        case "light", _:
            _not_lit(learner, report, "_".join(rest))
    if report.code in ("missing", "needs_tool") and verb in ("craft", "build", "light", "gather"):
        lack = Lack(report.reason, "you have that", learner.state.now + SHOWN_FOR)
        learner.state.memory.scarcity.lacks.put(f"wanting:{report.recipe or learner.ground}", lack)


def _not_made(learner: Learner, report: Report, verb: str, name: str) -> None:
    state, reason = learner.state, report.reason
    lacks = state.memory.scarcity.lacks
    if report.code == "missing":
        learner.lacks(report.recipe or name, report.missing, reason)
    elif report.code == "needs_station" and (kind := _named(WANTED, reason)):
        learner.needs_station(name, kind, reason)
    elif report.code == "needs_station":
        lacks.put(f"make:{name}", Lack(reason, "some time has passed", state.now + RECIPE_SHUNNED))
    elif report.code == "unknown" and (listed := BUILDABLE.search(reason)):
        learner.builds_only(map(_name, listed[1].split(",")), reason)
    elif report.code == "unknown":
        learner.no_recipe(name, reason)
    elif verb == "build" and report.code in ("blocked", "not_allowed"):
        x, y = state.faced
        lacks.put(f"cell:{x},{y}", Lack(reason, "some time has passed", state.now + CELL_SHUNNED))
    elif report.code == "not_allowed" and (kind := _named(CAST_IN, reason)):
        learner.is_cast(name, kind, reason)
    elif report.code == "not_allowed" and f"build {name}" in reason:
        learner.is_built(name, reason)


def _not_lit(learner: Learner, report: Report, which: str) -> None:
    state = learner.state
    near = (thing for thing in state.frame.things if thing.items is not None and within(thing.at, state.at, 1))
    if not (container := next((thing for thing in near if which in (str(thing.id), thing.kind)), None)):
        return
    if report.code == "missing":
        learner.lacks(report.recipe, report.missing, report.reason, container)
    elif report.code == "nothing_there":
        learner.no_mould(container)
    elif report.code == "needs_station" and (kind := _named(WANTED, report.reason)):
        for name in learner.castings(container.kind, container.items or {}):
            learner.needs_station(name, kind, report.reason, cast=True)
