"""A server's own account of the hero, in the same terms for every game.

Things, creatures and places are told by labels, such as "a dagger id:3020 kind:weapon is:worn".
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple


class Thing(NamedTuple):
    label: str
    count: int = 1
    inside: str = ""  # the label of its container


class Deed(NamedTuple):
    verb: str
    what: str = ""
    count: int = 1
    price: int = 0  # of them all, in the smallest coin
    whom: str = ""


@dataclass
class Account:
    coins: dict[str, int]  # the worth of each, in the smallest
    seconds: float = 0  # of the game's time, by the server's own ticks
    now: int = 0  # such seconds since the goal began
    place: str = ""
    cell: tuple[int, int] | None = None
    things: list[Thing] = field(default_factory=list)
    figures: dict[str, int] = field(default_factory=dict)
    first_figures: dict[str, int] = field(default_factory=dict)
    deeds: list[Deed] = field(default_factory=list)
    prices: list[tuple[str, int]] = field(default_factory=list)  # of wares, by label
    reports: list[str] = field(default_factory=list)  # the only part that the hero has written
    figures_when_told: dict[str, set[int]] = field(default_factory=dict)  # as they stood at each report

    def note_reports(self, texts):
        if texts != self.reports:
            self.reports = texts
            for name, value in self.figures.items():
                self.figures_when_told.setdefault(name, set()).add(value)


def fits(label, name):
    """Whether the label has the name as whole words. It must have every part of "skin & is:full"."""
    parts = (re.escape(part.strip()) for part in name.split("&"))
    return all(re.search(rf"(?<![\w:]){part}(?![\w:])", label, re.IGNORECASE) for part in parts)


def fits_any(label, names):
    return any(fits(label, name) for name in names)


def numbers_in(text):
    return {int(digits.replace(",", "")) for digits in re.findall(r"\d+(?:,\d{3})*", text)}


def sums_in(text, coins):
    """The sums of money that a text names: a bare number, "4 gold", or "2 platinum coins, 1 gold and 3 silver"."""
    term = rf"(\d+(?:,\d{{3}})*|\ban?|\bone) ({'|'.join(coins)})(?: coins?| pieces?)?"
    sums = numbers_in(re.sub(term, "", text, flags=re.IGNORECASE))
    for phrase in re.finditer(rf"(?:{term}(?:,? and |, | )?)+", text.lower()):
        last_worth, total = 0, 0
        for number, coin in re.findall(term, phrase[0]):
            if coins[coin] >= last_worth > 0:  # coins fall in worth, so another sum begins
                sums.add(total)
                total = 0
            total += coins[coin] * min(numbers_in(number), default=1)
            last_worth = coins[coin]
        sums.add(total)
    return sums
