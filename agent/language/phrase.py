"""Reads what follows one verb, by handing the words to each of its parameters in turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from agent.core.text import spoken
from agent.language.condition_reader import condition_in
from agent.language.doubts import Doubt, unclear
from agent.language.intent import Intent
from agent.language.meanings import Ambiguity
from agent.language.names import Names, fits, label, stems
from agent.language.nouns import ME, Noun
from agent.language.numbers import duration_in, numbers_in
from agent.language.params import NOUN, Count, Linked, Named, Param, Spot
from agent.language.params.spots import LANDMARKS
from agent.language.verbs import Verb
from agent.language.words import Words, english, listed, tail_at, texts

ARGUMENTS = {
    "count": "a number",
    "ordinal": "a first or a second",
    "relation": "a place",
    "with": "a tool",
    "to": "a recipient",
    "from": "a container",
    "limit": "a price",
}
EVERY_SORT = LANDMARKS | {"direction"}
LONGEST_SOUGHT = 3  # words, less "the" and "of"


def checked(verb: Verb, intent: Intent) -> Intent:
    """The intent, if it is whole and the verb takes all its arguments."""
    for name in intent.args:
        if not verb.takes(name):
            raise unclear(f'"{verb.name}" cannot be given {ARGUMENTS.get(name, name)}')
    for param in verb.params:
        param.check(intent)
    noun = verb.param(NOUN)
    if noun and noun.required and not (intent.noun or any(param.replaces_noun(intent) for param in verb.params)):
        raise unclear(f'it does not say what "{verb.name}" is meant for')
    return intent


@dataclass
class Phrase:
    """One attempt to read some words as the rest of an order to `verb`."""

    verb: Verb
    names: Names
    it: Noun | None = None  # the noun of the step before; afterwards, of this one
    rivals: Sequence[Noun] = ()  # what else an "it" may be
    said: str = ""  # the verb's first word, as typed
    typed: str = ""  # the whole order
    is_linked: bool = False  # a particle leads to the noun, as in "go to"
    noun: str = ""
    args: dict[str, str] = field(default_factory=dict)
    goods: Words = ()  # the noun's words, with its numbers and articles
    ending: Words = ()  # the condition after "until"
    kinds: list[Noun] = field(default_factory=list)  # all that the noun's words fit: "ore" is copper and tin
    found: dict[str, Noun] = field(default_factory=dict)  # by the argument's name
    doubts: list[Ambiguity] = field(default_factory=list)

    def read(self, words: Words) -> Intent:
        seconds, words = duration_in(words)
        words = self._without_ending(words)
        for param in self.verb.params:
            words = param.prepare(self, words)
        words = self._without_needless(self.without_particles(words))
        head, tail = words[: tail_at(words)], words[tail_at(words) :]
        while tail:
            tail = self._read_argument(tail)
        for param in self.verb.params:
            head = param.read_head(self, head)
        self._read_noun(head)
        for param in self.verb.params:
            param.settle(self)
        intent = Intent(self.verb.name, self.noun, self.args, seconds=int(seconds) if seconds else None)
        return checked(self.verb, self._until(intent) if self.ending else intent)

    def without_particles(self, words: Words) -> Words:
        particles = english().particles.get(self.verb.name)
        while particles and particles.leading(words) and not english().relations.leading(words):
            words, self.is_linked = particles.take(words)[1], True
        return words

    def _without_ending(self, words: Words) -> Words:
        at = texts(words).index("until") if "until" in texts(words) else len(words)
        if at + 1 == len(words):
            raise unclear('it does not say "until" when')
        self.ending = words[at + 1 :]
        return words[:at]

    def _without_needless(self, words: Words) -> Words:
        for at in range(len(words)):
            for use, rest in english().needless.leading(words[at:]):
                verb, sort = use.split()
                if verb == self.verb.name and self.names.find(listed("determiners").strip(rest), [sort]):
                    return words[:at]
        return words

    def _read_argument(self, words: Words) -> Words:
        """Reads one phrase such as "with the sword", and gives what follows it."""
        link, rest = english().relations.take(words)
        param: Param | None = self.verb.typed(Spot) or Spot()
        if not link:
            roles = ((self.verb.param(role), rest) for role, rest in english().prepositions.leading(words))
            link, (param, rest) = words[0].text, next((pair for pair in roles if pair[0]), (None, words))
        if not param:
            raise self.cannot(words)
        param.read_after(self, link, rest[: tail_at(rest)])
        return rest[tail_at(rest) :]

    def _read_noun(self, words: Words) -> None:
        self.goods = words
        numbers, words = numbers_in(words)
        if numbers.get("ordinal") == "1" and not self.verb.takes("ordinal"):
            del numbers["ordinal"]  # the nearest is meant anyway
        for name, value in numbers.items():
            self.set(name, value)
        if words and not listed("anything").whole(words):
            self.noun = self.name(words, self.verb.typed(Named) or Named(""), NOUN)

    def _until(self, intent: Intent) -> Intent:
        """The words "until you have 10" may be a number to end up with, or one to come down to."""
        condition, about = condition_in(self.ending, self.names, self.it if self.noun else None)
        count = self.verb.typed(Count)
        if condition.gauge != "carried" or not condition.at_least or len(about) > 1:
            return replace(intent, until=condition)
        if count and count.in_all and self.noun in ("", about[0].name) and "count" not in self.args:
            self.it = about[0]
            return replace(intent.having({"count": str(condition.amount)}), noun=self.it.name, in_all=True)
        counts_down = self.noun == about[0].name and self.verb.effect.loses_goods
        return replace(intent, until=replace(condition, at_least=not counts_down))

    # For the parameters

    def set(self, name: str, value: str) -> None:
        if name in self.args:
            raise unclear(f"it gives {ARGUMENTS.get(name, 'the same thing')} twice")
        self.args[name] = value

    def cannot(self, words: Words) -> Doubt:
        return unclear(f'the hero cannot {spoken(self.verb.name)} "{" ".join(texts(words))}"')

    def name(self, words: Words, param: Param, role: str) -> str:
        bare, sorts = listed("determiners").strip(words), param.sorts_of(role)
        may_be_new = self.is_linked or len(bare) < len(words) or "direction" not in sorts  # not so in "go fishing"
        words = bare
        if texts(words[:1]) in (("nearest",), ("closest",)):  # which is meant anyway
            words = words[1:]
        if listed("speaker").whole(words) and param.takes_me:
            return ME
        is_proper = len(words) == 1 and self.typed[words[0].start : words[0].end].istitle()
        seeks = isinstance(param, Named) and (param.seeks or (param.meets and is_proper))
        if seeks and may_be_new and self._is_new(words, sorts):
            is_person = "person" in sorts and self.typed
            return self.typed[words[0].start : words[-1].end] if is_person else "_".join(texts(words))
        found = self.find(words, sorts)
        if role == NOUN:
            self.kinds = list(found)
        if isinstance(param, Linked) or (isinstance(param, Named) and param.at_hand):
            found = [noun for noun in found if noun.at_hand] or found
        if listed("pronouns").whole(words):
            found += [noun for noun in self.rivals if noun.sorts & sorts and noun not in found]
        if len({label(noun, noun.name).words for noun in found}) > 1:  # no answer could part two names spelt alike
            self.doubts.append(Ambiguity(words, found))
        self.found[role] = found[0]
        self.it = self.found.get(NOUN, self.it)
        return found[0].name

    def _is_new(self, words: Words, sorts: frozenset[str]) -> bool:
        is_numbered = "place" in sorts and len(words) > 1 and words[-1].text.isdecimal()  # "Pier 3"
        spelt = words[:-1] if is_numbered else words
        is_name = 0 < len(stems(spelt)) <= LONGEST_SOUGHT and all(map(str.isalpha, texts(spelt)))
        if not is_name or listed("pronouns").whole(words):
            return False
        known = self.names.find(words, EVERY_SORT | sorts | {"ware"})
        return all(self._only_mentions(noun, words, sorts) for noun in known)

    def _only_mentions(self, noun: Noun, words: Words, sorts: frozenset[str]) -> bool:
        """The corpse of a rabbit is no reason not to hunt a rabbit."""
        is_part = label(noun, noun.name).fit(stems(words)) == 1
        return is_part and "creature" in sorts and noun.sorts.isdisjoint(sorts | {"place"})

    def _just_got(self, words: Words, sorts: frozenset[str]) -> list[Noun]:
        """As in "buy a sword, then wield the sword"."""
        it = self.it
        return [it] if it and it.sorts & sorts and fits(" ".join(texts(words)), it.name) else []

    def find(self, words: Words, sorts: frozenset[str]) -> list[Noun]:
        if not words:
            raise unclear("a name is missing")
        if not listed("pronouns").whole(words):
            found = self.names.find(words, sorts) or self._just_got(words, sorts)
        else:
            found = [self.it] if self.it and self.it.sorts & sorts else []
        if found:
            return found
        if self.names.find(words, EVERY_SORT):
            raise self.cannot(words)
        raise unclear(f'the hero knows of no "{" ".join(texts(words))}"')
