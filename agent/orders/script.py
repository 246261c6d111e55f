"""Several lines as one plan: a model's steps or a routine. A `repeat` or a `when` owns what is indented below."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from agent.core.intent import Intent, Noun, Verb
from agent.core.plan import LOOP, REPEAT, STAY, WORDS, Reaction, Step
from agent.core.standing_rules import StandingRule
from agent.orders.clauses import Verbs
from agent.orders.help import nearest_examples
from agent.orders.parser import Parser, named_places
from agent.orders.readings import step_of
from agent.orders.results import MAX_CHARACTERS, Parsed, Question, Unclear, Understood
from agent.orders.rules import unkeepable
from agent.orders.slices import Work, cost

HEADLESS = 'its steps go on the same line, as in "repeat 3 times: chop 5 wood, then rest", or are indented below it'
HINT_COST = 200  # of finding examples


@dataclass
class Script:
    steps: list[Step] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list)
    rules: list[StandingRule] = field(default_factory=list)
    removals: list[str] = field(default_factory=list)  # words of the reactions and rules to be lifted
    errors: dict[int, str] = field(default_factory=dict)  # by the line's index


def read_script(
    lines: Sequence[str],
    verbs: Sequence[Verb],
    nouns: Sequence[Noun],
    ids: Iterable[Step] = (),
    may_rule: bool = False,
    before: str = "",
) -> Script:
    parser, script = Parser(Verbs(verbs), [*nouns, *named_places("; ".join(lines))]), Script()
    reader = ScriptReader(parser, lines, {step.text: step for step in ids}, may_rule, before)
    deque(reader.read(range(len(lines)), script), maxlen=0)
    return script


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


@dataclass
class ScriptReader:
    """A line that cannot be read is kept as words, since what it names may be known when its turn comes."""

    parser: Parser
    lines: Sequence[str]
    choices: Mapping[str, Step] = field(default_factory=dict)  # off the menu, by their ids
    may_rule: bool = False
    before: str = ""  # what was said before the first line
    unknowable: Callable[[str], str] = lambda condition: ""

    def read(self, block: range, script: Script) -> Work:
        at = block.start
        while at < block.stop:
            line = self.lines[at].strip()
            below, before = self._indented_below(at, block.stop), self._before(at)
            parsed = self.parser.parse(line, before)
            yield cost(line)
            loop, condition = self._opening(line, parsed) if below else ([], "")
            if below:
                yield 2 * cost(line)
            if line in self.choices:
                script.steps.append(Step(self.choices[line].intent))
            elif loop:
                yield from self._read_loop(at, loop, below, script)
            elif condition:
                yield from self._read_reaction(at, condition, below, script)
            elif error := self._error(line, parsed, script):
                self._keep_as_words(at, error, script)
                yield HINT_COST
            elif isinstance(parsed, Understood):
                self._check_conditions(at, parsed.intents, parsed.reactions, script)
                _add(script, line, parsed)
            at = below.stop if loop or condition else at + 1

    def _before(self, at: int) -> str:
        return " ".join([self.before, *self.lines[:at]][-2:])

    def _indented_below(self, at: int, end: int) -> range:
        deeper = takewhile(lambda line: indent(line) > indent(self.lines[at]), self.lines[at + 1 : end])
        return range(at + 1, at + 1 + len(list(deeper)))

    def _opening(self, line: str, parsed: Parsed) -> tuple[list[Intent], str]:
        """The loop that the line opens, with any steps of its own, or else the condition of its `when`."""
        if ":" not in line:
            parsed = self.parser.parse(f"{line.rstrip(',.')}:")
        verbs = [intent.verb for intent in parsed.intents] if isinstance(parsed, Understood) else []
        if isinstance(parsed, Understood) and verbs == [REPEAT]:
            return [Intent(LOOP), *parsed.intents], ""
        has_steps = line.partition(":")[2] and verbs[:1] == [LOOP] and verbs[-1] == REPEAT
        if isinstance(parsed, Understood) and has_steps and parsed == Understood(parsed.intents):
            return list(parsed.intents), ""
        return [], self.parser.condition(line)

    def _read_loop(self, at: int, loop: Sequence[Intent], below: range, script: Script) -> Work:
        inner = Script([], script.reactions, script.rules, script.removals, script.errors)
        yield from self.read(below, inner)
        self._check_conditions(at, loop, (), script)
        script.steps += [*map(step_of, loop[:-1]), *inner.steps, Step(loop[-1])]

    def _read_reaction(self, at: int, condition: str, below: range, script: Script) -> Work:
        inner = Script(errors=script.errors)
        yield from self.read(below, inner)
        if inner.reactions or inner.rules or inner.removals:
            self._keep_as_words(at, 'only deeds can follow "when"', script)
            return
        head, steps = self.lines[at].strip(" :,"), ", then ".join(self.lines[n].strip(" :") for n in below)
        reaction = Reaction(f"{head}, {steps}"[: MAX_CHARACTERS // 2], condition, [step.intent for step in inner.steps])
        self._check_conditions(at, (), [reaction], script)
        script.reactions.append(reaction)

    def _keep_as_words(self, at: int, error: str, script: Script) -> None:
        script.errors[at] = error
        script.steps.append(Step(Intent(WORDS, self.lines[at].strip(), {"before": self._before(at)})))

    def _check_conditions(
        self, at: int, intents: Sequence[Intent], reactions: Sequence[Reaction], script: Script
    ) -> None:
        for reason in filter(None, map(self.unknowable, conditions_of(intents, reactions))):
            script.errors[at] = reason

    def _error(self, line: str, parsed: Parsed, script: Script) -> str:
        if _only_leads_in(line, parsed, script):
            return HEADLESS
        if isinstance(parsed, Unclear):
            return f"{parsed.reason}. {nearest_examples(line, self.parser.verbs, '')}".strip()
        if isinstance(parsed, Question):
            return parsed.text
        verbs = list(self.parser.verbs.offered.values())
        if reasons := [reason for rule in parsed.standing_rules if (reason := unkeepable(rule, verbs))]:
            return reasons[0]
        if parsed.lifted or any(rule.passing or not self.may_rule for rule in parsed.standing_rules):
            return "a standing rule is no step: it is typed as an order, or written in goal.txt"
        return "" if parsed.control in ("", "stop", "lift", "replace") else "that is no step"


def conditions_of(intents: Iterable[Intent], reactions: Sequence[Reaction] = ()) -> list[str]:
    """All that the steps and the reactions would wait for."""
    intents = [*intents, *(intent for reaction in reactions for intent in reaction.body)]
    untils = [intent.args["until"] for intent in intents if "until" in intent.args]
    return [*(reaction.condition for reaction in reactions), *untils]


def _only_leads_in(line: str, parsed: Parsed, script: Script) -> bool:
    """A bare "repeat" is about the lines before it. With a colon, or with none before it, those after were meant."""
    bare = isinstance(parsed, Understood) and [intent.verb for intent in parsed.intents] == [REPEAT]
    return line.endswith(":") or (bare and not script.steps)


def _add(script: Script, line: str, parsed: Understood) -> None:
    intents = [Intent(STAY)] if parsed.control == "stop" else parsed.intents
    if [intent.verb for intent in intents] == [REPEAT]:
        script.steps.insert(0, Step(Intent(LOOP)))
    script.steps += [Step(intents[0], text=line)] if len(intents) == 1 else map(step_of, intents)
    script.reactions += parsed.reactions
    script.rules += parsed.standing_rules
    if parsed.control == "lift":
        script.removals.append(parsed.named_rule)
