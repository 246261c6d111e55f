"""Parameters that only a MUD's verbs have."""

from dataclasses import dataclass

from agent.language.params import Container
from agent.language.phrase import Phrase
from agent.language.words import Words, listed


@dataclass(frozen=True)
class Spring(Container):
    """ "At the fountain". One that the hero has yet to see is searched for, as any water would be."""

    name: str = "from"

    def prepare(self, phrase: Phrase, words: Words) -> Words:
        at = next((at for at, word in enumerate(words) if word.text in ("at", "from", "in", "with")), len(words))
        source = listed("determiners").strip(words[at + 1 :])
        if known := phrase.names.find(source, self.sorts_of(self.name)):
            phrase.set(self.name, known[0].name)
        return words[:at] if known or (source and source[-1].text in ("fountain", "spring", "well", "water")) else words
