"""Orders in plain words, read without a model. A word that cannot be accounted for is never guessed at."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from agent.core.intent import Intent, Noun, Verb
from agent.core.plan import Reaction
from agent.core.standing_rules import StandingRule
from agent.core.text import one_line
from agent.orders.clauses import Clause, Verbs, clauses
from agent.orders.flow import read_flow
from agent.orders.names import Names
from agent.orders.reading import NAMING, Reading
from agent.orders.results import MAX_CHARACTERS, MAX_STEPS, Doubt, Parsed, Unclear, Understood
from agent.orders.words import Words, english, listed, texts

BULLET = re.compile(r"^[ \t]*(?:[-*\u2022]|\d+[.)])[ \t]+", re.M)
# A line break ends a sentence only before a capital and not after a negation, since prose may be wrapped.
SENTENCE_END = re.compile(r"(?<=[.!?])\s|(?<![Nn]ever)(?<!not)(?<!n['\u2019]t)\n(?=[A-Z])")
LIFTING = re.compile(
    r"(?:please )?(?:remove|lift|drop|cancel|delete|forget) (?:(?:the|that|this|my) )?(?:standing )?rule\b"
    r"(?: about| against)?[\s:\"\u201c]*(?P<rule>.*?)[\s.!\"\u201d]*",
    re.IGNORECASE,
)


def parse(text: str, verbs: Sequence[Verb], nouns: Sequence[Noun]) -> Parsed:
    return _parse(text, *_known(verbs, [*nouns, *named_places(text[:MAX_CHARACTERS])]))


def named_places(text: str) -> list[Noun]:
    """Those that the text itself names, so that its later steps can go there."""
    return [Noun(naming["name"].lower(), frozenset({"place"})) for naming in NAMING.finditer(text)]


def _known(verbs: Sequence[Verb], nouns: Sequence[Noun]) -> tuple[Verbs, Names]:
    offered = Verbs(verbs)
    return offered, Names(nouns, offered.first_words)


def _parse(text: str, verbs: Verbs, names: Names) -> Parsed:
    if len(text) > MAX_CHARACTERS:
        return Unclear(f"it is over {MAX_CHARACTERS} characters long", final=True)
    text = one_line(text, MAX_CHARACTERS)
    if lifting := LIFTING.fullmatch(text):
        return Understood(control="lift", named_rule=lifting["rule"])
    reading = Reading(text, verbs, names)
    try:
        read_flow(reading, clauses(text, names.read(text), verbs))
        return reading.result()
    except Doubt as doubt:
        return doubt.result


def parse_goal(text: str, verbs: Sequence[Verb], nouns: Sequence[Noun]) -> tuple[Understood, list[str]]:
    """The simple orders and the standing rules in a piece of prose, and the sentences that are left to a model."""
    known = _known(verbs, [*nouns, *named_places(text)])
    intents: list[Intent] = []
    standing_rules: list[StandingRule] = []
    reactions: list[Reaction] = []
    unread = []
    for sentence in _sentences(text):
        parsed = _parse(sentence, *known)
        if not isinstance(parsed, Understood) and "\n" in sentence:
            parsed = _parse(sentence.replace("\n", ";"), *known)
        if isinstance(parsed, Understood) and (parsed.intents or parsed.standing_rules or parsed.reactions):
            intents += parsed.intents
            standing_rules += parsed.standing_rules
            reactions += parsed.reactions
        elif rules := _rules_within(one_line(sentence, MAX_CHARACTERS), *known):
            standing_rules += rules
        else:
            unread.append(sentence)
    distinct = {(rule.verb, rule.noun): rule for rule in standing_rules}
    return Understood(tuple(intents[:MAX_STEPS]), tuple(distinct.values()), reactions=tuple(reactions)), unread


def _sentences(text: str) -> list[str]:
    """Leaves out comments, and lists under a heading such as "Things to avoid:" or "If hurt:"."""
    paragraphs = [""]
    hedged = False
    for line in map(str.strip, text.splitlines()):
        if BULLET.match(line):
            paragraphs.append("" if hedged else BULLET.sub("", line))
        elif not line or line.startswith("#"):
            paragraphs.append("")
        else:
            words = english().split(line[-MAX_CHARACTERS:]) if line.endswith(":") else []
            hedges = ("negations", "conditions")
            hedged = any(listed(name).leading(words[at:]) for at in range(len(words)) for name in hedges)
            paragraphs[-1] += f"\n{line}"
    return [sentence.strip() for part in paragraphs for sentence in SENTENCE_END.split(part) if sentence.strip()]


def _rules_within(sentence: str, verbs: Verbs, names: Names) -> list[StandingRule]:
    """The rules in a sentence that is no order as a whole: "You are a miner who never fights"."""
    try:
        parts = clauses(sentence, names.read(sentence), verbs)
    except Doubt:
        return []
    if any(listed("conditions").leading(part.words) for part in parts):
        return []
    parts = [replace(part, words=words) for part in parts if (words := _without_even(part.words))]
    standing_rules = []
    for n, part in enumerate(parts):
        at = next((at for at in range(len(part.words)) if listed("negations").leading(part.words[at:])), 0)
        if any(listed("conditions").whole([word]) for word in part.words[:at]):
            continue
        reading = Reading(sentence, verbs, names, lenient=True)
        with suppress(Doubt):
            rest = reading.read_next([Clause("stop", part.words[at:]), *parts[n + 1 : n + MAX_STEPS]])
            while rest and reading.ruling is not None:
                rest = reading.read_next(rest)
        standing_rules += reading.standing_rules
    return standing_rules


def _without_even(words: Words) -> Words:
    """A rule loses nothing to "even if attacked"."""
    return words[: texts(words).index("even")] if "even" in texts(words) else words
