"""Whom the hero keeps company with, and what it remembers of its times with people."""

from dataclasses import dataclass, replace

from agent.core.text import one_line
from agent.memory.ledger import Ledger

MOST_NOTES = 6  # and promises, for one person
LONGEST_NOTE = 160


@dataclass(frozen=True)
class Plight:
    """How a friend is, as far as can be told."""

    health: tuple[float, float] | None = None  # now, and at most
    is_fighting: bool = False
    is_resting: bool = False
    is_fleeing: bool = False
    is_elsewhere: bool = False  # in another room or area, as a party has it

    @property
    def share(self) -> float:
        """Of their health. What is not known counts as full."""
        return self.health[0] / self.health[1] if self.health and self.health[1] > 0 else 1


@dataclass(frozen=True)
class Company:
    leader: str = ""  # who is followed; nobody, if the hero leads
    others: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.leader, *self.others))))


@dataclass(frozen=True)
class Bond:
    seconds: int = 0  # spent together
    fights: int = 0  # side by side
    heals: int = 0  # by the hero
    notes: tuple[str, ...] = ()  # the model's, from their talks
    promises: tuple[str, ...] = ()  # steps that it has agreed to, and has not done


class Friends:
    def __init__(self) -> None:
        self.bonds = Ledger(Bond, 100)
        self.ordered = Ledger(str, 1)  # under "leader", whom an order has said to keep company with
        self.assigned = Company()  # by a party
        self.tidings: dict[str, Plight] = {}  # from a party, which knows more than the wire shows
        self.applicants: tuple[str, ...] = ()  # those of the party who follow this hero, and are not in its group
        self.grouped_with = ""  # by an order
        # Set before each turn, with each name as the server spells it.
        self.owners: tuple[str, ...] = ()
        self.company = Company()
        self.guide = ""  # who may lead the hero about, by the server's own means
        self.is_guide_for_good = False  # until the next order

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.company.names, *self.owners, *filter(None, [self.guide]))))

    def bond(self, name: str) -> Bond:
        return self.bonds.get(name, Bond())

    def count(self, name: str, **more: int) -> None:
        bond = self.bond(name)
        self.bonds.put(name, replace(bond, **{count: getattr(bond, count) + by for count, by in more.items()}))

    def note(self, name: str, words: str) -> None:
        self.bonds.put(name, replace(self.bond(name), notes=_with(self.bond(name).notes, words)))

    def promise(self, name: str, step: str) -> None:
        self.bonds.put(name, replace(self.bond(name), promises=_with(self.bond(name).promises, step)))

    def keep_promise(self, name: str, step: str) -> None:
        bond, kept = self.bond(name), one_line(step, LONGEST_NOTE)
        if kept in bond.promises:
            self.bonds.put(name, replace(bond, promises=tuple(it for it in bond.promises if it != kept)))


def _with(lines: tuple[str, ...], new: str) -> tuple[str, ...]:
    new = one_line(new, LONGEST_NOTE)
    return (*(line for line in lines if line != new), new)[-MOST_NOTES:]
