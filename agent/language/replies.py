"""Reads a short reply to a question."""

from collections.abc import Sequence
from itertools import takewhile

from agent.language.doubts import MAX_CHARACTERS, Question
from agent.language.meanings import ALL_OF_THOSE
from agent.language.names import Names, stems
from agent.language.numbers import count_in, ordinal_in
from agent.language.words import Words, english, listed, texts


def _bare(text: str) -> Words:
    return [word for word in english().split(text[:MAX_CHARACTERS]) if word.text not in (".", ",", "!")]


def ends_in_anyway(text: str) -> bool:
    return bool(listed("anyway").whole(_bare(text)[-1:]))


def yes_or_no(text: str) -> str:
    """Empty if the reply is neither, or says more than that."""
    words = _bare(text)
    for verdict in ("yes", "no"):
        if listed(verdict).leading(words) and not listed("filler").strip(listed(verdict).strip(words)):
            return verdict
    return ""


def answer(question: Question, text: str) -> str | None:
    """The choice that a short reply means, such as "the bronze one" or "2"."""
    typed = [word for word in Names(()).read(text[:MAX_CHARACTERS]) if word.text not in (".", ",", "!")]
    words = listed("determiners").strip(typed)
    if len(words) > 1 and words[-1].text in ("one", "ones"):
        words = words[:-1]
    if texts(words) == ("last",) or (texts(words) in (("both",), ("all",)) and ALL_OF_THOSE in question.answers):
        return question.choices[-1]
    for number, rest in (ordinal_in(words), count_in(words)):
        if number.isdecimal() and not rest and words[0].text not in ("nearest", "closest"):
            return question.choices[int(number) - 1] if 0 < int(number) <= len(question.choices) else None
    said = stems(words)
    named = [at for at, names in enumerate(question.answers) if said and set(said) <= set(stems(_bare(names)))]
    if len(named) == 1:
        return question.choices[named[0]]
    choices = [stems(english().split(choice)) for choice in question.choices]
    before, after = _alike(choices), _alike([choice[::-1] for choice in choices])
    fits = []
    for choice, parts in zip(question.choices, choices, strict=True):
        # The reply must touch the words in which the choices differ: "get stone" is a new order.
        end = len(parts) - after
        runs = [parts[at : at + len(said)] for at in range(max(before - len(said) + 1, 0), end)]
        if said and (said in runs or set(said) <= set(parts[before:end])):
            fits.append(choice)
    return fits[0] if len(fits) == 1 else None


def _alike(rows: Sequence[tuple[str, ...]]) -> int:
    """For how many words the rows begin the same."""
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))))
