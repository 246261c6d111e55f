"""Rewords a clause into the form that its verb is read in."""

from agent.language.numbers import count_in
from agent.language.words import Word, Words, english, listed, texts


def plain(words: Words) -> Words:
    if idiom := english().idioms.whole(words):
        return _words(idiom)
    for reword in (_leave_alone, _keep_safe, _use_to, _turn_into, _empty_the_pack, _this_place, _once):
        if reworded := reword(words):
            return reworded
    return words


def _words(text: str) -> list[Word]:
    return [Word(word.text) for word in english().split(text)]


def _leave_alone(words: Words) -> Words:
    fits = len(words) > 2 and (words[0].text, words[-1].text) == ("leave", "alone")
    return [*_words("never fight"), *words[1:-1]] if fits else []


def _keep_safe(words: Words) -> Words:
    return words[:-1] if len(words) > 2 and (words[0].text, words[-1].text) == ("keep", "safe") else []


def _use_to(words: Words) -> Words:
    """Such as "use the axe to chop wood"."""
    said = texts(words)
    if said[:1] != ("use",) or "to" not in said[2:-1]:
        return []
    return [*words[said.index("to") + 1 :], Word("with"), *words[1 : said.index("to")]]


def _turn_into(words: Words) -> Words:
    """With no number, all of it is turned."""
    found, rest = listed("turns").take(words)
    if not found or "into" not in texts(rest[1:-1]):
        return []
    at = texts(rest).index("into")
    count, makings = count_in(rest[:at])
    product = rest[at + 1 :]
    if count_in(product)[0]:
        return [Word("make"), *product]
    is_all = count == "all" or not count
    return [Word("make"), *product, *_words("until you have no"), *makings] if is_all else []


def _empty_the_pack(words: Words) -> Words:
    found, rest = listed("unloads").take(words)
    return [*_words("put everything"), *rest] if found and texts(rest[:1]) in (("in",), ("into",)) else []


def _this_place(words: Words) -> Words:
    at = next((at for at in range(1, len(words)) if listed("this_place").whole(words[at:])), 0)
    return [*words[:at], Word("here")] if at else []


def _once(words: Words) -> Words:
    return words[:-1] if texts(words[-1:]) == ("once",) else []
