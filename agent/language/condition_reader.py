"""Reads the words after "until" or "when"."""

from dataclasses import replace

from agent.language.condition import Condition
from agent.language.doubts import Doubt, unclear
from agent.language.money import worth_of
from agent.language.names import Names
from agent.language.nouns import COIN, Noun
from agent.language.numbers import count_in
from agent.language.words import Words, english, listed, texts

LONGEST_CONDITION = 16  # words; a long name counts as one
LONGEST_NAME = 2  # words
VITALS = ("health", "food", "drink", "energy", "moves", "mana", "grace", "level", "pack")
VISIBLE = ("creature", "person", "structure", "container", "place", "item")
# How a comparison is put: whether it means "at least", and what is added to the number.
COMPARISONS = {"above": (True, 1), "least": (True, 0), "below": (False, -1), "most": (False, 0), "": (True, 0)}
SOME, NONE = Condition("", 1), Condition("", 0, at_least=False)


def condition_in(words: Words, names: Names, subject: Noun | None = None) -> tuple[Condition, list[Noun]]:
    """The condition, and what it is about. `subject` is meant where goods are counted but not named."""
    words = listed("subjects").strip(words)
    if state := english().states.whole(words):
        return Condition.from_notation(state), []
    if of_another := _of_another(words, names):
        return of_another
    if texts(words[:1]) and words[0].text in VITALS:
        limit, rest = _limit(listed("copulas").strip(words[1:]), words)
        if texts(rest) in ((), ("%",), ("percent",)):
            if rest and limit.at_least and limit.amount > 100:
                raise unclear(f"{words[0].text} is never above 100%", final=True)
            return replace(limit, gauge=words[0].text, percent=bool(rest)), []
    for name, read in (("lacking", _none_of), ("having", _some_of)):
        if listed(name).leading(words):
            limit, goods = read(listed(name).take(words)[1], words)
            goods = listed("determiners").strip(goods[:-1] if texts(goods[-1:]) == ("left",) else goods)
            unnamed = subject and (not goods or listed("pronouns").whole(goods))
            found = [subject] if subject and unnamed else names.find(goods, ["item"])
            if goods and subject not in found and (worth := worth_of(goods, names.of_sort(COIN))):
                return _in_money(limit, worth), []
            return _about("carried", found, limit, words)
    return _sighting(words, names)


def _of_another(words: Words, names: Names) -> tuple[Condition, list[Noun]] | None:
    """As in "Bob is hurt", "Bob is fighting", "Bob's health is below 30%" and "the health of Bob is low"."""
    if texts(words[:2]) == ("health", "of") and words[2:]:
        words = [words[2], words[0], *words[3:]]
    for at in range(1, min(len(words), LONGEST_NAME + 1)):
        rest = listed("copulas").strip(words[at:])
        state = english().plights.whole(rest) or english().states.whole(rest)
        is_of_health = state.startswith("health") or texts(rest[:1]) == ("health",)
        if (is_of_health or english().plights.whole(rest)) and (found := names.find(words[:at], ["person"])):
            condition = Condition.from_notation(state) if state else condition_in(rest, names)[0]
            return replace(condition, nouns=(found[0].name,)), found[:1]
    return None


def _in_money(limit: Condition, worth: int) -> Condition:
    """To have at most 4 gold is to have less than 5."""
    amount = limit.amount * worth if limit.at_least else (limit.amount + 1) * worth - 1
    return replace(limit, gauge="money", amount=amount)


def _limit(words: Words, whole: Words) -> tuple[Condition, Words]:
    comparison, rest = english().comparisons.take(words)
    count, rest = count_in(rest)
    if not count.isdecimal() or len(count) > 9:
        raise _unknown(whole)
    at_least, offset = COMPARISONS[comparison]
    if int(count) + offset < 0:
        raise unclear("nothing is ever below 0", final=True)
    return Condition("", int(count) + offset, at_least), rest


def _none_of(words: Words, whole: Words) -> tuple[Condition, Words]:
    return NONE, words


def _some_of(words: Words, whole: Words) -> tuple[Condition, Words]:
    numbered = english().comparisons.leading(words) or count_in(words)[0]
    return _limit(words, whole) if numbered else (SOME, words)


def _sighting(words: Words, names: Names) -> tuple[Condition, list[Noun]]:
    """As in "you see a goblin", "a goblin is near" and "no goblins are left"."""
    seen, rest = listed("seeing").take(words)
    absent, rest = listed("nones").take(rest)
    for at in range(1, min(len(rest), LONGEST_CONDITION) + 1):
        state = english().presences.whole(rest[at:]) or english().presences.whole(listed("copulas").strip(rest[at:]))
        found = names.find(listed("determiners").strip(rest[:at]), VISIBLE) if state or at == len(rest) else []
        if found and (state or seen or absent or found[0].sorts & {"creature", "person"}):
            return _about("seen", found, NONE if absent or state == "gone" else SOME, words)
    raise _unknown(words)


def _about(gauge: str, nouns: list[Noun], limit: Condition, words: Words) -> tuple[Condition, list[Noun]]:
    if not nouns:
        raise _unknown(words)
    return replace(limit, gauge=gauge, nouns=tuple(noun.name for noun in nouns)), nouns


def _unknown(words: Words) -> Doubt:
    known = '"the pack is full", "you have 10 wood", "health is below 8", "a goblin is near"'
    return unclear(f'the hero cannot tell whether "{" ".join(texts(words))}"; it can tell such things as {known}')
