"""Reads an order's sentences for `when` and `repeat`, and leaves the plain steps within them to `Reading`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from agent.language.clauses import Clause, Verbs
from agent.language.condition import Condition
from agent.language.condition_reader import LONGEST_CONDITION, condition_in
from agent.language.doubts import MAX_COUNT, Doubt, Question, unclear
from agent.language.names import Names
from agent.language.nouns import Noun
from agent.language.numbers import count_in, duration_in
from agent.language.params import Paces
from agent.language.plan import Loop, Node, Reaction, intents_in
from agent.language.reading import Reading
from agent.language.words import Words, listed, texts


def read_flow(reading: Reading, clauses: Sequence[Clause]) -> None:
    while clauses:
        sentence = [clauses[0], *takewhile(lambda clause: clause.joint != "stop", clauses[1:])]
        at = next((at for at, clause in enumerate(sentence) if _when_at(clause) >= 0 or _repeats(clause)), None)
        if at is None and len(sentence) == 1 and (tail := _times(reading, sentence[0])):
            _read_body(reading, _loop(reading, tail), [replace(sentence[0], words=sentence[0].words[: -len(tail)])])
        elif at is None:
            reading.read(sentence)
        elif _repeats(sentence[at]):
            reading.read(sentence[:at])
            sentence = sentence[: at + _read_loop(reading, sentence[at:])]
        else:
            _read_reaction(reading, sentence, at)
        clauses = clauses[len(sentence) :]


def _times(reading: Reading, clause: Clause) -> Words:
    """The end of "chop 3 wood twice" and "chop wood forever". In "go north 3 times" it is the verb's own."""
    words, openings = clause.words, reading.verbs.openings(clause.words)
    if not openings or openings[0][0].typed(Paces):
        return []
    counted = len(words) > 2 and words[-1].text == "times" and count_in(words[-2:-1])[0].isdecimal()
    if counted:
        return words[-2:]
    return words[-1:] if words[-1].text == "forever" else []


def _repeats(clause: Clause) -> bool:
    """It begins with "repeat", or with "twice:", "do this 3 times:", "forever:" or "until you are hurt:"."""
    head = texts(clause.words[: texts(clause.words).index(":")]) if ":" in texts(clause.words) else ()
    bounded = head[-1:] in (("times",), ("forever",)) or head[:1] == ("until",)
    return not clause.speech and (bool(listed("repeats").leading(clause.words)) or bounded)


def when_condition(words: Words, names: Names) -> Condition | None:
    found, rest = listed("whens").take(words)
    while texts(rest[-1:]) in ((":",), (",",), ("then",)):
        rest = rest[:-1]
    try:
        return condition_in(rest, names)[0] if found else None
    except Doubt:
        return None


def _when_at(clause: Clause) -> int:
    """A "once" at the very end is a number of times."""
    return next((at for at in range(len(clause.words) - 1) if listed("whens").leading(clause.words[at:])), -1)


def _read_loop(reading: Reading, clauses: Sequence[Clause]) -> int:
    """After a colon, the rest of the sentence is repeated; else all that came before. Gives the clauses used."""
    words = listed("repeats").take(clauses[0].words)[1]
    words = words[1:] if texts(words[:1]) == ("do",) else words
    colon = texts(words).index(":") if ":" in texts(words) else len(words)
    head, body = words[:colon], [replace(clauses[0], joint="stop", words=words[colon + 1 :])]
    if not body[0].words:
        body = []
    loop = _loop(reading, head)
    if body or (len(clauses) > 1 and (colon < len(words) or not reading.nodes)):
        _read_body(reading, loop, [*body, *clauses[1:]])
        return len(clauses)
    reading.nodes = [with_body(loop, reading.nodes, reading.verbs)]
    return 1


def with_body(loop: Loop, body: Sequence[Node], verbs: Verbs) -> Loop:
    """If its steps only ever part with the wood, "until you have 3 wood" counts down."""
    until = loop.until
    if until and until.gauge == "carried":
        effects = [verbs.offered[it.verb].effect for it in intents_in(body) if it.noun in until.nouns]
        gains = any(verbs.offered[it.verb].effect.gains_goods for it in intents_in(body))
        if effects and all(effect.loses_goods for effect in effects) and not gains:
            until = replace(until, at_least=False)
    return replace(loop, body=tuple(body), until=until)


def _read_body(reading: Reading, loop: Loop, clauses: Sequence[Clause]) -> None:
    earlier, reading.nodes = reading.nodes, []
    read_flow(reading, clauses)
    if not reading.nodes:
        raise unclear("it does not say what to repeat")
    reading.nodes = [*earlier, with_body(loop, reading.nodes, reading.verbs)]


def _loop(reading: Reading, words: Words) -> Loop:
    seconds, words = duration_in(words)
    count, words = count_in(listed("repeated").strip(words))
    words, until = listed("repeated").strip(words), None
    if texts(words[:1]) == ("until",):
        until = condition_in(words[1:], reading.names)[0]
    elif words:
        raise unclear('a loop is put as "repeat 3 times: STEPS" or "repeat until the pack is full: STEPS"')
    if count.isdecimal() and (len(count) > 9 or not 0 < int(count) <= MAX_COUNT):
        raise unclear(f"a loop runs from 1 to {MAX_COUNT} times", final=True)
    return Loop((), int(count) if count.isdecimal() else 0, until, int(seconds) if seconds else None)


def _read_reaction(reading: Reading, sentence: Sequence[Clause], at: int) -> None:
    """Either "when X, do Y" to the sentence's end, or "do Y when X"."""
    clause, split = sentence[at], _when_at(sentence[at])
    words = listed("whens").take(clause.words[split:])[1]
    if split and at + 1 < len(sentence):
        raise unclear('it is not plain how far "when" reaches; put it first')
    if split:
        (condition, about), body = (
            condition_in(words, reading.names),
            [*sentence[:at], replace(clause, words=clause.words[:split])],
        )
    else:
        reading.read(sentence[:at])
        condition, about, rest = _leading_condition(reading, words, has_comma=at + 1 < len(sentence))
        body = [*([replace(clause, joint="stop", words=rest)] if rest else []), *sentence[at + 1 :]]
    if not body:
        raise unclear("it does not say what to do then")
    inner = Reading(reading.text, reading.verbs, reading.names, before=reading.before)
    inner.it = inner.subject = about[0] if len(about) == 1 else None
    read_flow(inner, [replace(body[0], joint="stop"), *body[1:]])
    deeds = inner.result()
    if isinstance(deeds, Question):
        reading.doubts += inner.doubts
    elif deeds.standing_rules or deeds.lifted or deeds.reactions or not deeds.nodes:
        raise unclear('only deeds can follow "when", and a rule cannot have a condition')
    text = reading.text[sentence[0 if split else at].words[0].start :]
    text = text[: len(text) - len(reading.text) + sentence[-1].end]
    reading.reactions.append(Reaction(text, condition, list(inner.nodes), once=clause.words[split].text == "once"))


def _leading_condition(reading: Reading, words: Words, has_comma: bool) -> tuple[Condition, list[Noun], Words]:
    """With no comma after it, the condition ends where a verb begins."""
    if has_comma:
        with suppress(Doubt):  # "if a goblin comes, run": its last word only looks like a verb
            return *condition_in([word for word in words if word.text != ":"], reading.names), []
    for end in range(min(len(words) - 1, LONGEST_CONDITION), 0, -1):
        rest = words[end + 1 :] if words[end].text == ":" else words[end:]
        try:
            if reading.verbs.openings(rest):
                return *condition_in(words[:end], reading.names), rest
        except Doubt:
            continue
    return *condition_in(words, reading.names), []
