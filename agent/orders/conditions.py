"""Reads the words after "until" or "when"."""

from agent.core.intent import Noun
from agent.orders.names import Names
from agent.orders.numbers import count_in
from agent.orders.results import MAX_COUNT, Doubt, unclear
from agent.orders.words import Words, english, listed, texts

LONGEST_CONDITION = 16  # words; a long name counts as one
VITALS = ("health", "food", "drink", "energy", "moves", "mana", "pack")
VISIBLE = ("creature", "person", "structure", "container", "place", "item")
# How a comparison is put: its sign, and what is added to the number.
COMPARISONS = {"above": (">=", 1), "least": (">=", 0), "below": ("<=", -1), "most": ("<=", 0), "": (">=", 0)}


def condition_in(words: Words, names: Names, subject: Noun | None = None) -> tuple[str, list[Noun]]:
    """The condition, and what it is about. `subject` is meant where goods are counted but not named."""
    words = listed("subjects").strip(words)
    if state := english().states.whole(words):
        return state, []
    if texts(words[:1]) and words[0].text in VITALS:
        limit, rest = _limit(listed("copulas").strip(words[1:]), words)
        if texts(rest) in ((), ("%",), ("percent",)):
            if rest and limit.startswith(">") and int(limit.split()[1]) > 100:
                raise unclear(f"{words[0].text} is never above 100%", final=True)
            return f"{words[0].text} {limit}{'%' if rest else ''}", []
    for name, read in (("lacking", _none_of), ("having", _some_of)):
        if listed(name).leading(words):
            limit, goods = read(listed(name).take(words)[1], words)
            goods = listed("determiners").strip(goods[:-1] if texts(goods[-1:]) == ("left",) else goods)
            unnamed = subject and (not goods or listed("pronouns").whole(goods))
            return _about("carried", [subject] if subject and unnamed else names.find(goods, ["item"]), limit, words)
    return _sighting(words, names)


def _limit(words: Words, whole: Words) -> tuple[str, Words]:
    comparison, rest = english().comparisons.take(words)
    count, rest = count_in(rest)
    if not count.isdecimal() or len(count) > 9 or int(count) > 100 * MAX_COUNT:
        raise _unknown(whole)
    sign, offset = COMPARISONS[comparison]
    if int(count) + offset < 0:
        raise unclear("nothing is ever below 0", final=True)
    return f"{sign} {int(count) + offset}", rest


def _none_of(words: Words, whole: Words) -> tuple[str, Words]:
    return "<= 0", words


def _some_of(words: Words, whole: Words) -> tuple[str, Words]:
    numbered = english().comparisons.leading(words) or count_in(words)[0]
    return _limit(words, whole) if numbered else (">= 1", words)


def _sighting(words: Words, names: Names) -> tuple[str, list[Noun]]:
    """As in "you see a goblin", "a goblin is near" and "no goblins are left"."""
    seen, rest = listed("seeing").take(words)
    absent, rest = listed("nones").take(rest)
    for at in range(1, min(len(rest), LONGEST_CONDITION) + 1):
        state = english().presences.whole(rest[at:]) or english().presences.whole(listed("copulas").strip(rest[at:]))
        found = names.find(listed("determiners").strip(rest[:at]), VISIBLE) if state or at == len(rest) else []
        if found and (state or seen or absent or found[0].sorts & {"creature", "person"}):
            return _about("seen", found, "<= 0" if absent or state == "gone" else ">= 1", words)
    raise _unknown(words)


def _about(gauge: str, nouns: list[Noun], limit: str, words: Words) -> tuple[str, list[Noun]]:
    if not nouns:
        raise _unknown(words)
    return f"{gauge} {'+'.join(noun.name for noun in nouns)} {limit}", nouns


def _unknown(words: Words) -> Doubt:
    known = '"the pack is full", "you have 10 wood", "health is below 8", "a goblin is near"'
    return unclear(f'the hero cannot tell whether "{" ".join(texts(words))}"; it can tell such things as {known}')
