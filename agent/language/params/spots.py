"""Parameters that tell a spot by its relation to something, or give it a name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from agent.core.relations import RELATIONS
from agent.core.text import spoken
from agent.language.doubts import unclear
from agent.language.nouns import ME, Noun
from agent.language.params.base import NOUN, Param
from agent.language.words import Word, Words, texts

if TYPE_CHECKING:
    from agent.language.intent import Intent
    from agent.language.phrase import Phrase

LANDMARKS = frozenset({"structure", "container", "place", "person", "creature", "item"})
NAMING = re.compile(
    r"\b(?:name|call|mark|remember) (?:this|here|it|the)(?: (?:place|spot|location|site|position))? (?:as )?"
    r"(?!a day\b)(?:the |my |our )?\"?(?P<name>[^\W\d_][\w '\u2019-]{0,29}?)\"?(?= *(?:$|[,.;!]|\b(?:and|then)\b))",
    re.IGNORECASE,
)


@dataclass(frozen=True, kw_only=True)
class Spot(Param):
    """Such as "east of the kiln", or "between the kiln and the wall"."""

    takes_me: bool = True
    loose: bool = False  # "at the lake", "here" and "to the north" will do

    names = ("relation", "reference", "other")

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        if not self.loose:
            return words
        if texts(words[:1]) == ("from",) and "to" in texts(words):
            return [Word("between"), *(Word("and") if word.text == "to" else word for word in words[1:])]
        if "between" in texts(words):
            return words
        words = [Word("near") if word.text in ("at", "in", "inside", "on") else word for word in words]
        if texts(words[-1:]) == ("here",):
            return [*words[:-1], Word("near"), words[-1]]
        return [*words, Word("of"), Word(ME)] if phrase.names.find(words[-1:], ["direction"]) else words

    def read_after(self, phrase: "Phrase", link: str, words: Words) -> None:
        phrase.set("relation", link)
        if link == "between" and "and" in texts(words):
            middle = texts(words).index("and")
            phrase.set("other", phrase.name(words[middle + 1 :], self, "other"))
            words = words[:middle]
        phrase.set("reference", phrase.name(words, self, "reference"))

    def check(self, intent: "Intent") -> None:
        relation, args = intent.args.get("relation", ""), intent.args
        if relation and relation not in RELATIONS:
            raise unclear(f'"{relation}" is no relation')
        if bool(relation) != ("reference" in args) or (relation == "between") != ("other" in args):
            raise unclear("the place is only half given")

    def replaces_noun(self, intent: "Intent") -> bool:
        return self.alone and "relation" in intent.args

    def show(self, intent: "Intent") -> str:
        args = intent.args
        words = f"{args['relation']} {args.get('reference', '')}".strip()
        return spoken(f"{words} and {args['other']}" if "other" in args else words)

    def sorts_of(self, name: str) -> frozenset[str]:
        return frozenset() if name == "relation" else LANDMARKS

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str] | None:
        return list(RELATIONS) if name == "relation" else super().values(name, nouns, numbers)


@dataclass(frozen=True, kw_only=True)
class NewName(Param):
    """A noun that is not known yet, so it is read from the order as it was typed."""

    required: bool = field(default=True)

    names = (NOUN,)

    def in_text(self, typed: str) -> str:
        naming = NAMING.fullmatch(typed.rstrip('"'))
        return naming["name"].lower() if naming else ""

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> None:
        return None
