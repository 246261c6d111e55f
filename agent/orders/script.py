"""Several lines as one plan: a model's steps, or one of the named routines in routines.txt."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from agent.core.intent import Intent, Noun, Verb
from agent.core.plan import LOOP, REPEAT, ROUTINE, STAY, WORDS, Reaction, Step
from agent.core.standing_rules import StandingRule
from agent.core.text import one_line
from agent.orders.help import nearest_examples
from agent.orders.parser import BULLET, named_places, parse
from agent.orders.results import Parsed, Question, Unclear, Understood
from agent.orders.rules import unkeepable

MAX_ROUTINES, MAX_LINES = 30, 40
COMMENT = re.compile(r'(["\u201c][^"\u201d]*["\u201d])|#.*')  # what is in quotes is kept
HEADING = re.compile(r"(?!(?:repeat|when|whenever|if|say)\b)(?P<name>[^\W\d_][\w -]{0,39}?)\s*:(?P<rest>.*)", re.I)


@dataclass
class Script:
    steps: list[Step] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    rules: list[StandingRule] = field(default_factory=list)
    removals: list[str] = field(default_factory=list)  # words of the reactions and rules to be lifted
    errors: dict[int, str] = field(default_factory=dict)  # by the line's index


def read_script(
    lines: Sequence[str], verbs: Sequence[Verb], nouns: Sequence[Noun], ids: Iterable[Step] = (), may_rule: bool = False
) -> Script:
    """A line that cannot be read is kept as words, since what it names may be known when its turn comes."""
    script, choices = Script(), {step.text: step for step in ids}
    nouns = [*nouns, *named_places("; ".join(lines))]
    for index, line in enumerate(lines):
        if line in choices:
            script.steps.append(Step(choices[line].intent))
            continue
        parsed = parse(line, verbs, nouns)
        if _only_leads_in(line, parsed, script):
            error = 'its steps go on the same line, as in "repeat 3 times: chop 5 wood, then rest"'
        elif isinstance(parsed, Understood) and not (error := _unfit(parsed, verbs, may_rule)):
            _add(script, line, parsed)
            continue
        elif isinstance(parsed, Unclear):
            error = f"{parsed.reason}. {nearest_examples(line, verbs, '')}"
        elif isinstance(parsed, Question):
            error = parsed.text
        script.errors[index] = error.strip()
        script.steps.append(Step(Intent(WORDS, line)))
    return script


def _only_leads_in(line: str, parsed: Parsed, script: Script) -> bool:
    """A bare "repeat" is about the lines before it. With a colon, or with none before it, those after were meant."""
    bare = isinstance(parsed, Understood) and [intent.verb for intent in parsed.intents] == [REPEAT]
    return line.endswith(":") or (bare and not script.steps)


def _unfit(parsed: Understood, verbs: Sequence[Verb], may_rule: bool) -> str:
    if reasons := [reason for rule in parsed.standing_rules if (reason := unkeepable(rule, verbs))]:
        return reasons[0]
    if parsed.lifted or any(rule.passing or not may_rule for rule in parsed.standing_rules):
        return "a standing rule is no step: it is typed as an order, or written in goal.txt"
    return "" if parsed.control in ("", "stop", "lift", "replace") else "that is no step"


def _add(script: Script, line: str, parsed: Understood) -> None:
    intents = [Intent(STAY)] if parsed.control == "stop" else parsed.intents
    if [intent.verb for intent in intents] == [REPEAT]:
        script.steps.insert(0, Step(Intent(LOOP)))
    script.steps += [Step(intent, text=line if len(intents) == 1 else "") for intent in intents]
    script.reactions += parsed.reactions
    script.rules += parsed.standing_rules
    script.removals += [parsed.named_rule] * (parsed.control == "lift")


@dataclass
class Routines:
    lines: dict[str, dict[int, str]] = field(default_factory=dict)  # by name, then by their number in the file
    errors: list[str] = field(default_factory=list)

    def nouns(self) -> list[Noun]:
        return [Noun(name, frozenset({"routine"})) for name in self.lines]


def _is_free(name: str, verbs: Sequence[Verb]) -> bool:
    """It must call the routine when it is typed, and must not take the place of a word of control such as "stop"."""
    before, after = (parse(name, verbs, nouns) for nouns in ([], Routines({name: {}}).nouns()))
    controls = isinstance(before, Understood) and before.control
    return not controls and after == Understood((Intent(ROUTINE, name),))


def read_routines(text: str, verbs: Sequence[Verb], nouns: Sequence[Noun]) -> Routines:
    """A name and a colon, then a step on each line."""
    routines, errors = Routines(), {}
    steps: dict[int, str] | None = None
    for number, typed in enumerate(text.splitlines(), 1):
        line = one_line(BULLET.sub("", COMMENT.sub(r"\1", typed)), 600)
        if heading := HEADING.fullmatch(line):
            name, line, steps = " ".join(re.split(r"[\s_-]+", heading["name"].lower())), heading["rest"].strip(), {}
            if name in routines.lines or len(routines.lines) >= MAX_ROUTINES:
                errors[number] = f'"{name}" is left out: there are at most {MAX_ROUTINES}, each with a name of its own'
            elif not _is_free(name, verbs):
                errors[number] = f'"{name}" is left out: those words mean something else. Choose another name'
            else:
                routines.lines[name] = steps
        if line and steps is None:
            errors[number] = 'a routine begins with its name and a colon, as in "restock:"'
        elif line and steps is not None and len(steps) >= MAX_LINES:
            errors[number] = f"a routine has at most {MAX_LINES} lines"
        elif line and steps is not None:
            steps[number] = line
    nouns = [*nouns, *routines.nouns(), *named_places(text.replace("\n", "; "))]
    for lines in routines.lines.values():
        unread = read_script(list(lines.values()), verbs, nouns).errors
        errors |= {list(lines)[index]: error for index, error in unread.items()}
    routines.errors = [f"routines.txt, line {number}: {errors[number]}" for number in sorted(errors)[:MAX_ROUTINES]]
    return routines
