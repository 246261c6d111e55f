"""Parameters that are words of the order's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.language.doubts import unclear
from agent.language.nouns import Noun
from agent.language.params.base import Param
from agent.language.words import Word, Words, texts

if TYPE_CHECKING:
    from agent.language.intent import Intent
    from agent.language.phrase import Phrase


@dataclass(frozen=True, kw_only=True)
class Text(Param):
    """Words to say or to send, kept as they were typed."""

    required: bool = True

    names = ("text",)

    def check(self, intent: "Intent") -> None:
        if not intent.args.get("text"):
            raise unclear(f"it does not say what to {intent.verb}; put the words in quotes")

    def show(self, intent: "Intent") -> str:
        return f'"{intent.args["text"]}"'

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> None:
        return None


@dataclass(frozen=True, kw_only=True)
class Awaited(Param):
    """To wait for somebody is to wait until they are in sight."""

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        if texts(words[:1]) != ("for",) or phrase.ending:
            return words
        phrase.ending = [Word("see"), *words[1:]]
        return []


@dataclass(frozen=True)
class Free(Param):
    """An argument of a game's own, which only a model or the API can fill."""

    name: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> None:
        return None
