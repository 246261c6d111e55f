"""Where a word could mean two things, the question that settles it. Each choice is the whole order again."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agent.core.text import one_line, spoken
from agent.language.doubts import Question, unclear
from agent.language.names import label
from agent.language.nouns import Noun
from agent.language.words import Words, texts

MAX_CHOICES = 9
ALL_OF_THOSE = "all of those"
# One goes back to a chest, or goes there with a full pack, to fill it.
UNLOADING = re.compile(r"\b(?:pack|backpack|bags?|inventory|pockets|full|carry|back|return)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Ambiguity:
    """Some words, and the things that they fit."""

    words: Words
    nouns: Sequence[Noun]

    def question(self, text: str) -> Question:
        start, end = self.words[0].start, self.words[-1].end
        if len(self.nouns) > MAX_CHOICES:
            raise unclear(f'"{text[start:end]}" fits {len(self.nouns)} things')
        names = [one_line(spoken(noun.name)) for noun in self.nouns]
        bare = [name[label(noun, name).start :] for noun, name in zip(self.nouns, names, strict=True)]
        if texts(self.words) == ("them",):
            names, bare = [*names, ALL_OF_THOSE], [*bare, " and ".join(bare)]
        choices = tuple(text[:start] + name + text[end:] for name in bare)
        return Question(f"Which do you mean: {', '.join(names[:-1])} or {names[-1]}?", choices, tuple(names))


@dataclass(frozen=True)
class Emptying:
    """The words "empty it", after a container: that, or the hero's pack?"""

    words: Words
    container: Noun

    def question(self, text: str) -> Question:
        name = one_line(spoken(self.container.name))
        name = name[label(self.container, name).start :]
        deeds = (f"empty the {name}", f"put everything in the {name}")
        choices = tuple(text[: self.words[0].start] + deed + text[self.words[-1].end :] for deed in deeds)
        asked = f"Which is to be emptied: the {name}, or the hero's pack into it?"
        return Question(asked, choices, (name, "hero pack bag backpack inventory"))
