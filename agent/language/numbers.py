"""Counts, ordinals and lengths of time, in digits or in words."""

import math
import re

from agent.language.doubts import MAX_SECONDS, unclear
from agent.language.words import Word, Words, english, listed, texts

MODEST = "3"  # a reserve for which no number is given


def count_in(words: Words) -> tuple[str, Words]:
    if words and (digits := re.fullmatch(r"x?0*([0-9]+)x?", words[0].text)):
        return digits[1], words[1:]
    count, rest = english().counts.take(words)
    if "pair" in texts(words[: len(words) - len(rest)]) and any(listed("paired").whole([word]) for word in rest):
        return "1", rest
    ones, after = english().counts.take(rest)
    if len(count) == 2 and count >= "20" and count[1] == "0" and len(ones) == 1:
        return count[0] + ones, after
    return count, rest


def ordinal_in(words: Words) -> tuple[str, Words]:
    if words and (digits := re.fullmatch(r"([0-9]+)(?:st|nd|rd|th|\.)", words[0].text)):
        return digits[1], words[1:]
    return english().ordinals.take(words)


def numbers_in(words: Words) -> tuple[dict[str, str], Words]:
    """The count and ordinal of a phrase, and the name that is left."""
    args: dict[str, str] = {}
    while words:
        count, after_count = count_in(words)
        ordinal, after_ordinal = ordinal_in(words)
        determiner, after_determiner = listed("determiners").take(words)
        if count and "count" not in args:
            args["count"], words = count, after_count
        elif ordinal and "ordinal" not in args:
            args["ordinal"], words = ordinal, after_ordinal
        elif determiner:
            words = after_determiner
        else:
            break
    if words and "count" not in args and re.fullmatch(r"x[0-9]+|[0-9]+x", words[-1].text):
        args["count"], words = count_in(words[-1:])[0], words[:-1]
    return args, words


def reserve_in(words: Words) -> Words:
    """Puts a number to the amount in "some food" and "bread for later", and drops "with you"."""
    amount, rest = english().reserves.take(words)
    if count_in(words)[0] or not rest:
        amount, rest = "", words
    for at in reversed(range(1, len(rest))):
        if listed("in_reserve").whole(rest[at:]):
            amount, rest = amount or ("" if count_in(words)[0] else MODEST), rest[:at]
        elif listed("on_you").whole(rest[at:]):
            rest = rest[:at]
    return [Word(amount), *rest] if amount else rest


def duration_in(words: Words) -> tuple[str, Words]:
    """Takes "for 2 minutes" out, wherever it stands. Any step can be given a time."""
    for at in range(len(words)):
        after = words[at + 1 :] if words[at].text == "for" else words[at:]
        count, rest = ("1", after[1:]) if texts(after[:1]) in (("a",), ("an",)) else count_in(after)
        unit, rest = english().durations.take(rest)
        if unit and count.isdecimal() and (words[at].text == "for" or not rest):  # not "a second wall"
            if len(count) > 9 or int(count) * float(unit) > MAX_SECONDS:
                raise unclear(f"a step may last {MAX_SECONDS // 3600} hours at most", final=True)
            return str(math.ceil(int(count) * float(unit))), [*words[:at], *rest]
    return "", words
