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
    def is_a_holder(self) -> bool:
        return "container" in self.sorts and self.link in ("in", "into", "inside")

    @property
    def is_telling(self) -> bool:
        """Something may be wanted with it. "The gem" and "bread" are only spoken of, and dwarves at large too."""
        if "item" in self.sorts and self.is_known:
            return self.amount not in ("the", "")
        return self.is_proper or (self.is_known and "person" not in self.sorts)

    @property
    def key(self) -> str:
        return self.singular or self.name

    @property
    def one(self) -> str:
        return self.name if self.is_proper else f"a {self.key}"

    def __str__(self) -> str:
        return self.name if self.is_proper else f"{self.amount} {self.name}".strip()


EVERYTHING = Mention("everything", frozenset({"item"}))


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
    clause: Words = ()  # from its verb on
    typed: str = ""  # from its verb to the end of the clause
    forbids: bool = False
    is_aside: bool = False  # it names things, but asks for nothing to be done with them
    condition: str = ""  # the words of the "whenever" or "if" that it stands under
    mentions: list[Mention] = field(default_factory=list)
    points_back: bool = False  # it has an "it", a "them" or a "there"
    points_to_several: bool = False
    link_back: str = ""  # the preposition before that word
    number: str = ""  # one that counts nothing named, as in "buy four"
    turn: int = 0  # -1 after an "after", and 1 after a "before", where those turn the order round
    comes_back: bool = False
    is_for_somebody: bool = False
