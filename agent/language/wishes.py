"""What is left of some prose once it has been skimmed: verbs, and the things that are named after each."""

from dataclasses import dataclass, field

from agent.language.verbs import Verb
from agent.language.words import Words

PERSON = frozenset({"person"})


@dataclass(frozen=True)
class Mention:
    name: str  # as it was said
    sorts: frozenset[str]
    singular: str = ""
    amount: str = ""  # a number, "all", or an article
    link: str = ""  # the preposition before it
    is_known: bool = True

    @property
    def count(self) -> int:
        return int(self.amount) if self.amount.isdecimal() else 0

    @property
    def is_proper(self) -> bool:
        return self.name[:1].isupper()

    @property
    def key(self) -> str:
        return self.singular or self.name

    @property
    def one(self) -> str:
        return self.name if self.is_proper else f"a {self.key}"

    def __str__(self) -> str:
        return self.name if self.is_proper else f"{self.amount} {self.name}".strip()


@dataclass(frozen=True)
class Lead:
    """A verb, and the words with which an order for it begins."""

    words: str
    verb: Verb
    is_hinted: bool = False  # the prose has only something like them


@dataclass
class Wish:
    """From one verb to the next. What comes before a sentence's first verb is a wish with none."""

    leads: list[Lead] = field(default_factory=list)
    opening: Words = ()  # the first words of its clause
    typed: str = ""  # from its verb to the end of the clause
    forbids: bool = False
    is_aside: bool = False  # it names things, but asks for nothing to be done with them
    condition: str = ""  # the words of the "whenever" or "if" that it stands under
    mentions: list[Mention] = field(default_factory=list)
    points_back: bool = False  # it has an "it", a "them" or a "there"
    points_to_several: bool = False
    link_back: str = ""  # the preposition before that word
    number: str = ""  # one that counts nothing named, as in "buy four"
    comes_back: bool = False
    is_for_somebody: bool = False
