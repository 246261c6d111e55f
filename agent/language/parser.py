"""Orders in plain words, read without a model. A word that cannot be accounted for is never guessed at."""

import re
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import islice

from agent.core.text import one_line
from agent.language.assigning import EVERYONE, MEMBER, assigned, assignments
from agent.language.clauses import Verbs, clauses
from agent.language.condition import Condition
from agent.language.doubts import MAX_CHARACTERS, MAX_STEPS, Doubt, Question, Unclear
from agent.language.flow import read_flow, when_condition
from agent.language.intent import Intent
from agent.language.names import Names
from agent.language.nouns import Noun
from agent.language.params.reports import dictated
from agent.language.params.spots import NAMING
from agent.language.reading import Reading
from agent.language.results import Parsed, Understood, joined
from agent.language.verbs import Verb

MAX_NAMED = 200  # places that one text names
LIFTING = re.compile(
    r"(?:please )?(?:remove|lift|drop|cancel|delete|forget) (?:(?:the|that|this|my) )?(?:standing )?rule\b"
    r"(?: about| against)?[\s:\"\u201c]*(?P<rule>.*?)[\s.!\"\u201d]*",
    re.IGNORECASE,
)


class Parser:
    """Making one costs more than reading a line, so one serves for all the lines of a file."""

    def __init__(self, verbs: Verbs, nouns: Sequence[Noun], most_steps: int = MAX_STEPS) -> None:
        self.most_steps = most_steps
        self.verbs = verbs
        self.names = Names(nouns, verbs.first_words)
        self._members = [noun.name for noun in nouns if MEMBER in noun.sorts]

    def parse(self, text: str, before: str = "") -> Parsed:
        """`before` is what was said last, which an "it" may be about."""
        if (words := dictated(text)) and "report" in self.verbs.offered:
            return Understood((Intent("report", args={"text": words}),))
        if len(text) > MAX_CHARACTERS:
            return Unclear(f"it is over {MAX_CHARACTERS} characters long", final=True)
        text = one_line(text, MAX_CHARACTERS)
        parts = assignments(text, self._members) if self._members else []
        return self._parse_each(parts, before) if any(by for by, _ in parts) else self._parse(text, before)

    def _parse_each(self, parts: Sequence[tuple[tuple[str, ...], str]], before: str) -> Parsed:
        meanings = []
        for by, words in parts:
            parsed, before = self._parse(words, before), words
            if isinstance(parsed, Question):  # its choices would be for this part alone
                return Unclear(f'"{words}" could mean two things. {parsed.text}')
            if isinstance(parsed, Unclear):
                return parsed
            if parsed.control or (by not in ((), (EVERYONE,)) and parsed != Understood(parsed.nodes)):
                return Unclear(f'"{words}" is no deed; give it to the whole party, or to one hero', final=True)
            meanings.append(replace(parsed, nodes=tuple(assigned(node, by) for node in parsed.nodes)))
        return joined(meanings)

    def _parse(self, text: str, before: str) -> Parsed:
        if lifting := LIFTING.fullmatch(text):
            return Understood(control="lift", named_rule=lifting["rule"])
        reading = Reading(text, self.verbs, self.names, before=before, most_steps=self.most_steps)
        try:
            read_flow(reading, clauses(text, self.names.read(text), self.verbs))
            return reading.result()
        except Doubt as doubt:
            return doubt.result

    def condition(self, text: str) -> Condition | None:
        """That of a bare "when the pack is full"."""
        return when_condition(self.names.read(text[:MAX_CHARACTERS]), self.names)


def parse(text: str, verbs: Sequence[Verb], nouns: Sequence[Noun], before: str = "") -> Parsed:
    return Parser(Verbs(verbs), [*nouns, *named_places(text[:MAX_CHARACTERS])]).parse(text, before)


def places_named_in(lines: Sequence[str]) -> Generator[int, None, list[Noun]]:
    """The same as `named_places`, a slice at a time."""
    places: list[Noun] = []
    for line in lines:
        places += named_places(line[: 20 * MAX_CHARACTERS].replace("\n", "; "))
        yield 1 + len(line) // 50
    return places[:MAX_NAMED]


def named_places(text: str) -> list[Noun]:
    """Those that the text itself names, so that its later steps can go there."""
    return [Noun(naming["name"].lower(), frozenset({"place"})) for naming in islice(NAMING.finditer(text), MAX_NAMED)]
