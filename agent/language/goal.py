"""Finds the standing rules and the simple orders in a piece of prose, and what is left to a model."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, replace

from agent.core.text import one_line
from agent.language.budgets import speaks_of_budget
from agent.language.clauses import Clause, clauses
from agent.language.doubts import MAX_CHARACTERS, MAX_STEPS, Doubt, Question, Unclear
from agent.language.parser import Parser
from agent.language.prose import is_hedged, may_be_a_rule
from agent.language.reading import Reading
from agent.language.results import Understood, joined
from agent.language.slices import Work, cost
from agent.language.standing_rules import StandingRule
from agent.language.words import Words, listed, texts


@dataclass(frozen=True)
class Sentence:
    text: str
    meaning: Understood
    doubt: str = ""  # why it, or the rest of it, was not read

    @property
    def is_cut_short(self) -> bool:
        """It is too long to be searched to its end, where there may be a rule."""
        return bool(self.doubt) and len(self.text) > MAX_CHARACTERS and may_be_a_rule(self.text[MAX_CHARACTERS - 40 :])


class GoalParser:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser
        self._found: dict[tuple[str, str], Sentence] = {}  # by its text, and that of the sentence before

    def read(self, text: str, before: str = "") -> Generator[int, None, Sentence]:
        """Yields the cost of each piece of the work."""
        before = before if "empty" in text.lower() else ""  # it matters to nothing else
        if (text, before) not in self._found:
            self._found[text, before] = yield from self._read(text, before)
        yield 2
        return self._found[text, before]

    def _read(self, text: str, before: str) -> Generator[int, None, Sentence]:
        if is_hedged(text):
            return Sentence(text, Understood(), "it is a list under a heading that qualifies it")
        parsed = self.parser.parse(text, before)
        yield cost(text[:MAX_CHARACTERS])
        if not isinstance(parsed, Understood) and "\n" in text:
            parsed = (yield from self._by_lines(text, before)) or parsed
        if isinstance(parsed, Understood) and replace(parsed, control="", named_rule="") != Understood():
            return Sentence(text, parsed)
        rules: list[StandingRule] = []
        yield from self._rules_within(one_line(text, MAX_CHARACTERS), rules)
        return Sentence(text, Understood(standing_rules=tuple(rules)), _doubt(parsed))

    def _by_lines(self, text: str, before: str) -> Generator[int, None, Understood | None]:
        """Orders one below the other, with no full stops. In wrapped prose, some line would make no sense."""
        parsed = self.parser.parse(text.replace("\n", ";"), before)
        yield cost(text[:MAX_CHARACTERS])
        if isinstance(parsed, Understood):
            return parsed
        meanings = []
        for line in text.splitlines() if isinstance(parsed, Unclear) and parsed.final else ():
            parsed, before = self.parser.parse(line, before), line
            yield cost(line[:MAX_CHARACTERS])
            if not isinstance(parsed, Understood) or parsed.control:
                return None
            meanings.append(parsed)
        return joined(meanings) if meanings else None

    def _rules_within(self, sentence: str, rules: list[StandingRule]) -> Work:
        """Adds those in a sentence that is no order as a whole: "You are a miner who never fights"."""
        verbs, names = self.parser.verbs, self.parser.names
        try:
            parts = clauses(sentence, names.read(sentence), verbs)
        except Doubt:
            return
        yield len(sentence)
        if any(listed("conditions").leading(part.words) for part in parts):
            return
        parts = [replace(part, words=words) for part in parts if (words := _without_even(part.words))]
        for n, part in enumerate(parts):
            at = next((at for at in range(len(part.words)) if listed("negations").leading(part.words[at:])), 0)
            if speaks_of_budget(part.words):  # "spend no more than 80"
                at = 0
            if any(listed("conditions").whole([word]) for word in part.words[:at]):
                continue
            reading, following = Reading(sentence, verbs, names, lenient=True), parts[n + 1 : n + MAX_STEPS]
            with suppress(Doubt):
                rest = reading.read_next([Clause("stop", part.words[at:]), *following])
                while rest and reading.rules.ruling is not None:
                    rest = reading.read_next(rest)
            rules += reading.rules.laid_down
            yield 10 * (1 + len(following))


def _doubt(parsed: Understood | Question | Unclear) -> str:
    if isinstance(parsed, Question):
        return f"it could mean two things. {parsed.text}"
    return parsed.reason if isinstance(parsed, Unclear) else "it is neither a deed nor a rule"


def _without_even(words: Words) -> Words:
    """A rule loses nothing to "even if attacked"."""
    return words[: texts(words).index("even")] if "even" in texts(words) else words
