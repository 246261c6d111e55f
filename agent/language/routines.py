"""routines.txt: a name and a colon, then a step on each line. What is indented like a step is a step."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from agent.core.text import one_line
from agent.language.clauses import Verbs
from agent.language.condition import Condition
from agent.language.nouns import Noun
from agent.language.parser import Parser, places_named_in
from agent.language.plan import Routine
from agent.language.prose import BULLET
from agent.language.results import Understood
from agent.language.script import Script, ScriptReader, indent
from agent.language.slices import Work

MAX_ROUTINES, MAX_LINES = 30, 40
MAX_ERRORS = 30
MAX_FILE_LINES = 2000  # that are neither blank nor a comment
LONGEST_LINE = 600  # more than an order may have, so that the parser refuses it
COMMENT = re.compile(r'("[^"\u201d]*["\u201d]|\u201c[^"\u201c\u201d]*["\u201d])|#.*')  # what is in quotes is kept
HEADING = re.compile(r"(?!(?:repeat|when|whenever|if|say)\b)(?P<name>[^\W\d_][\w -]{0,39}?)\s*:(?P<rest>.*)", re.I)
FOR_THE_GOAL = "# For the goal:"  # above a heading
LEADS_IN = re.compile(r".*:|(?:repeat|loop)\b[^:]*", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    number: int
    margin: str  # the white space before it
    text: str
    is_bulleted: bool

    @property
    def depth(self) -> int:
        return len(self.margin.expandtabs(4))


@dataclass
class Routines:
    lines: dict[str, dict[int, str]] = field(default_factory=dict)  # by name, then by number; with their indents
    faults: dict[int, str] = field(default_factory=dict)  # by the line's number
    goals: dict[str, str] = field(default_factory=dict)  # the routine's name, by the goal that it meets

    def for_goal(self, goal: str) -> str:
        return self.goals.get(_plainly(goal), "")

    @property
    def errors(self) -> list[str]:
        return [f"routines.txt, line {number}: {self.faults[number]}" for number in sorted(self.faults)]

    def nouns(self) -> list[Noun]:
        return [Noun(name, frozenset({"routine"})) for name in self.lines]

    def check(self, verbs: Verbs, nouns: Sequence[Noun], unknowable: Callable[[Condition], str]) -> Work:
        """Find the lines that cannot be read."""
        places = yield from places_named_in([line for lines in self.lines.values() for line in lines.values()])
        parser = Parser(verbs, [*nouns, *self.nouns(), *places])
        for lines in self.lines.values():
            script, numbers = Script(), list(lines)
            reader = ScriptReader(parser, list(lines.values()), unknowable=unknowable)
            yield from reader.read(range(len(lines)), script)
            for index, error in sorted(script.errors.items())[: max(0, MAX_ERRORS - len(self.faults))]:
                self.faults.setdefault(numbers[index], error)


def read_routines(text: str, verbs: Verbs) -> Routines:
    """Only their names and their lines, which is quick. `Routines.check` reads the lines."""
    routines, lines, typed = Routines(), list(_lines(text)), text.splitlines()
    for heading, steps in _sections(lines[:MAX_FILE_LINES], verbs):
        if len(routines.faults) >= MAX_ERRORS:
            routines.faults[(heading or steps[0]).number] = "the rest is left out, until the errors above are mended"
            break
        if heading:
            _add(routines, heading, steps, verbs, "".join(typed[heading.number - 2 : heading.number - 1]))
        else:
            routines.faults[steps[0].number] = 'a routine begins with its name and a colon, as in "restock:"'
    if lines[MAX_FILE_LINES:]:
        routines.faults[lines[-1].number] = f"the rest is left out: the file has at most {MAX_FILE_LINES} lines"
    return routines


def _lines(text: str) -> Iterator[Line]:
    numbered = (pair for pair in enumerate(text.splitlines(), 1) if pair[1] and pair[1].lstrip()[:1] not in "#")
    for number, typed in islice(numbered, MAX_FILE_LINES + 1):
        margin = typed[: indent(typed)]
        line = typed[len(margin) :][: 4 * LONGEST_LINE]
        bare = BULLET.sub("", COMMENT.sub(r"\1", line) if "#" in line else line, count=1)
        if words := " ".join(bare.split())[:LONGEST_LINE] if bare.isprintable() else one_line(bare, LONGEST_LINE):
            yield Line(number, margin, words, bool(BULLET.match(line)))


def _sections(lines: Sequence[Line], verbs: Verbs) -> Iterator[tuple[Line | None, list[Line]]]:
    heading: Line | None = None
    steps: list[Line] = []
    for line in lines:
        named = HEADING.fullmatch(line.text)
        if named and not (heading and _is_step(line, named["name"], heading, steps, verbs)):
            if heading or steps:
                yield heading, steps
            heading, steps = line, []
        else:
            steps.append(line)
    if heading or steps:
        yield heading, steps


def _is_step(line: Line, name: str, heading: Line, steps: Sequence[Line], verbs: Verbs) -> bool:
    """Of a line that looks like a heading. One that is a little off, as after taking out a "#", still is one."""
    if (line.depth, line.is_bulleted) <= (heading.depth, heading.is_bulleted):
        return False
    if steps and steps[0].depth > heading.depth:
        return line.depth >= steps[0].depth
    if not steps and heading.text.endswith(":") and line.depth > heading.depth:
        return True
    loop = Parser(verbs, []).parse(f"{name}:")
    return isinstance(loop, Understood) and loop.is_bare_repeat


def _add(routines: Routines, heading: Line, steps: Sequence[Line], verbs: Verbs, above: str) -> None:
    typed, _, first = heading.text.partition(":")
    name, first = " ".join(re.split(r"[\s_-]+", typed.strip().lower())), first.strip()
    if name in routines.lines or len(routines.lines) >= MAX_ROUTINES:
        fault = f"there are at most {MAX_ROUTINES}, each with a name of its own"
    elif not _is_free(name, verbs):
        fault = "those words mean something else. Choose another name"
    else:
        fault = _mixed_indents(steps)
    if fault:
        routines.faults[heading.number] = f'"{name}" is left out: {fault}'
        return
    left = heading.depth if LEADS_IN.fullmatch(first) else min((step.depth for step in steps), default=0)
    lines = [(heading.number, first)] if first else []
    lines += [(step.number, " " * (step.depth - left) + step.text) for step in steps[: MAX_LINES + 1]]
    routines.lines[name] = dict(lines[:MAX_LINES])
    if _plainly(above).startswith(_plainly(FOR_THE_GOAL)):
        routines.goals[_plainly(above.partition(":")[2])] = name
    for number, _ in lines[MAX_LINES:][:1]:
        routines.faults[number] = f'a routine has at most {MAX_LINES} lines, so the rest of "{name}" is left out'


def _plainly(text: str) -> str:
    return " ".join(text.lower().split())


def _mixed_indents(steps: Sequence[Line]) -> str:
    """How wide a tab is would decide what is repeated."""
    for line, after in pairwise(steps):
        comparable = after.margin.startswith(line.margin) or line.margin.startswith(after.margin)
        if not comparable and LEADS_IN.fullmatch(line.text):
            return f"lines {line.number} and {after.number} mix tabs and spaces. Indent both with the same"
    return ""


def _is_free(name: str, verbs: Verbs) -> bool:
    """It must call the routine when it is typed, and must not take the place of a word of control such as "stop"."""
    before, after = (Parser(verbs, nouns).parse(name) for nouns in ([], Routines({name: {}}).nouns()))
    controls = isinstance(before, Understood) and before.control
    return not controls and after == Understood((Routine(name),))
