"""What a report is to say: its very words, or a topic for code to write about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.language.nouns import Noun
from agent.language.params.base import NOUN, Param
from agent.language.params.wordings import Text
from agent.language.words import Words, texts

if TYPE_CHECKING:
    from agent.language.intent import Intent
    from agent.language.phrase import Phrase

DICTATION = re.compile(r'\s*report[\s:]*["\u201c](?P<words>.*)["\u201d][\s.]*', re.IGNORECASE | re.DOTALL)
# Between two quotations, this begins another step: report "a", then say "b".
NEXT_STEP = re.compile(r'["\u201d]\s*(?:;|[,.]?\s*(?:and )?then\b)[^\n]*\b(?:report|say|tell|type)\b', re.IGNORECASE)


def dictated(line: str) -> str:
    """The words of a line that is nothing but a report. They may hold quotes and line breaks of their own."""
    found = DICTATION.fullmatch(line)
    return found["words"].strip() if found and not NEXT_STEP.search(found["words"]) else ""


@dataclass(frozen=True, kw_only=True)
class Dictation(Text):
    required: bool = False

    def check(self, intent: "Intent") -> None:
        """With none, code writes the report."""


@dataclass(frozen=True, kw_only=True)
class Topic(Param):
    """Any words at all. After "that", they are the report itself."""

    names = (NOUN,)

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        if texts(words[:1]) == ("that",) and words[1:] and "text" not in phrase.args:
            phrase.set("text", phrase.typed[words[1].start : words[-1].end])
        else:
            phrase.noun = "_".join(texts(words))
        return []

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> None:
        return None
