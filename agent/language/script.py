"""Several lines as one plan: a model's steps or a routine. A `repeat` or a `when` owns what is indented below."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from agent.language.clauses import Verbs, clause_end
from agent.language.condition import Condition
from agent.language.doubts import MAX_CHARACTERS, Question, Unclear
from agent.language.flow import with_body
from agent.language.help import nearest_examples
from agent.language.nouns import Noun
from agent.language.parser import Parser, named_places
from agent.language.plan import Choice, Loop, Node, Reaction, Stay, Unread, conditions_in
from agent.language.results import Parsed, Understood
from agent.language.rules import unkeepable
from agent.language.slices import Work, cost
from agent.language.standing_rules import StandingRule
from agent.language.step import Step
from agent.language.verbs import Verb
from agent.language.words import english, listed

HEADLESS = 'its steps go on the same line, as in "repeat 3 times: chop 5 wood, then rest", or are indented below it'
HINT_COST = 200  # of finding examples


@dataclass
class Script:
    steps: list[Step] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    rules: list[StandingRule] = field(default_factory=list)
    removals: list[str] = field(default_factory=list)  # words of the reactions and rules to be lifted
    errors: dict[int, str] = field(default_factory=dict)  # by the line's index
    awaited: list[str] = field(default_factory=list)  # lines that forbid something as yet unheard of


def read_script(
    lines: Sequence[str],
    verbs: Sequence[Verb],
    nouns: Sequence[Noun],
    ids: Collection[str] = (),
    may_rule: bool = False,
    before: str = "",
) -> Script:
    parser, script = Parser(Verbs(verbs), [*nouns, *named_places("; ".join(lines))]), Script()
    reader = ScriptReader(parser, lines, ids, may_rule, before)
    deque(reader.read(range(len(lines)), script), maxlen=0)
    return script


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


@dataclass
class ScriptReader:
    """A line that cannot be read is kept as words, since what it names may be known when its turn comes."""

    parser: Parser
    lines: Sequence[str]
    choices: Collection[str] = ()  # ids of the menu
    may_rule: bool = False
    before: str = ""  # what was said before the first line
    unknowable: Callable[[Condition], str] = lambda condition: ""

    def read(self, block: range, script: Script) -> Work:
        at = block.start
        while at < block.stop:
            line = self.lines[at].strip()
            below, before = self._indented_below(at, block.stop), self._before(at)
            parsed = self.parser.parse(line, before)
            yield cost(line)
            loop, condition = self._opening(line, parsed) if below else (None, None)
            if below:
                yield 2 * cost(line)
            if line in self.choices:
                script.steps.append(Step(Choice(line)))
            elif loop:
                yield from self._read_loop(at, loop, below, script)
            elif condition:
                yield from self._read_reaction(at, condition, below, script)
            elif self.may_rule and _forbids_the_unknown(line, parsed):
                script.awaited.append(line)
            elif error := self._error(line, parsed, script):
                self._keep_as_words(at, error, script)
                yield HINT_COST
            elif isinstance(parsed, Understood):
                self._check_conditions(at, parsed.nodes, parsed.reactions, script)
                _add(script, line, parsed, self.parser.verbs)
            at = below.stop if loop or condition else at + 1

    def _before(self, at: int) -> str:
        return " ".join([self.before, *self.lines[:at]][-2:])

    def _indented_below(self, at: int, end: int) -> range:
        deeper = takewhile(lambda line: indent(line) > indent(self.lines[at]), self.lines[at + 1 : end])
        return range(at + 1, at + 1 + len(list(deeper)))

    def _opening(self, line: str, parsed: Parsed) -> tuple[Loop | None, Condition | None]:
        """The loop that the line opens, with any steps of its own, or else the condition of its `when`."""
        if ":" not in line:
            parsed = self.parser.parse(f"{line.rstrip(',.')}:")
        if isinstance(parsed, Understood) and (loop := parsed.only_loop):
            has_steps = line.partition(":")[2] and parsed == Understood(parsed.nodes)
            if has_steps or not loop.body:
                return loop, None
        return None, self.parser.condition(line)

    def _read_loop(self, at: int, loop: Loop, below: range, script: Script) -> Work:
        inner = Script([], script.reactions, script.rules, script.removals, script.errors, script.awaited)
        yield from self.read(below, inner)
        self._check_conditions(at, [loop], (), script)
        script.steps.append(_looped(loop, [*map(Step, loop.body), *inner.steps], self.parser.verbs))

    def _read_reaction(self, at: int, condition: Condition, below: range, script: Script) -> Work:
        inner = Script(errors=script.errors)
        yield from self.read(below, inner)
        if inner.reactions or inner.rules or inner.removals or inner.awaited:
            self._keep_as_words(at, 'only deeds can follow "when"', script)
            return
        head, steps = self.lines[at].strip(" :,"), ", then ".join(self.lines[n].strip(" :") for n in below)
        reaction = Reaction(f"{head}, {steps}"[: MAX_CHARACTERS // 2], condition, [step.tree for step in inner.steps])
        reaction.once = head.lower().startswith("once ")
        self._check_conditions(at, (), [reaction], script)
        script.reactions.append(reaction)

    def _keep_as_words(self, at: int, error: str, script: Script) -> None:
        script.errors[at] = error
        script.steps.append(Step(Unread(self.lines[at].strip(), self._before(at))))

    def _check_conditions(self, at: int, nodes: Sequence[Node], reactions: Sequence[Reaction], script: Script) -> None:
        for reason in filter(None, map(self.unknowable, conditions_of(nodes, reactions))):
            script.errors[at] = reason

    def _error(self, line: str, parsed: Parsed, script: Script) -> str:
        if _only_leads_in(line, parsed, script):
            return HEADLESS
        if isinstance(parsed, Unclear):
            return f"{parsed.reason}. {nearest_examples(line, self.parser.verbs, can_help=False)}".strip()
        if isinstance(parsed, Question):
            return parsed.text
        verbs = list(self.parser.verbs.offered.values())
        if reasons := [reason for rule in parsed.standing_rules if (reason := unkeepable(rule, verbs))]:
            return reasons[0]
        if parsed.lifted or any(rule.passing or not self.may_rule for rule in parsed.standing_rules):
            return "a standing rule is no step: it is typed as an order, or written in goal.txt"
        return "" if parsed.control in ("", "stop", "lift", "replace") else "that is no step"


def conditions_of(nodes: Iterable[Node], reactions: Sequence[Reaction] = ()) -> list[Condition]:
    """All that the steps and the reactions would wait for."""
    nodes = [*nodes, *(node for reaction in reactions for node in reaction.body)]
    return [*(reaction.condition for reaction in reactions), *conditions_in(nodes)]


def _forbids_the_unknown(line: str, parsed: Parsed) -> bool:
    words = english().split(line[:MAX_CHARACTERS])
    is_unknown = isinstance(parsed, Unclear) and parsed.reason.startswith("the hero knows of no")
    is_one_clause = clause_end(words) >= len(words) - 1
    return is_unknown and is_one_clause and any(listed(mark).leading(words) for mark in ("negations", "avoids"))


def _only_leads_in(line: str, parsed: Parsed, script: Script) -> bool:
    """A bare "repeat" is about the lines before it. With a colon, or with none before it, those after were meant."""
    bare = isinstance(parsed, Understood) and parsed.is_bare_repeat
    return line.endswith(":") or (bare and not script.steps)


def _looped(loop: Loop, steps: list[Step], verbs: Verbs) -> Step:
    whole = with_body(loop, [step.tree for step in steps], verbs)
    return Step(replace(whole, body=()), steps=steps)


def _add(script: Script, line: str, parsed: Understood, verbs: Verbs) -> None:
    nodes = [Stay()] if parsed.control == "stop" else parsed.nodes
    if parsed.only_loop and parsed.is_bare_repeat:
        script.steps[:] = [_looped(parsed.only_loop, list(script.steps), verbs)]
    elif len(nodes) == 1 and not parsed.only_loop:
        script.steps.append(Step(nodes[0], line))
    else:
        script.steps += map(Step, nodes)
    script.reactions += parsed.reactions
    script.rules += parsed.standing_rules
    if parsed.control == "lift":
        script.removals.append(parsed.named_rule)
