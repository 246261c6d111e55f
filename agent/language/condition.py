"""What `until` and `when` wait for: a gauge that has reached a limit."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from agent.core.text import spoken

ReadGauge = Callable[[str, str], tuple[float, float] | None]  # a gauge's level and its most, by its name and a noun
NOTATION = re.compile(r"(?P<gauge>\w+) (?:(?P<nouns>.+) )?(?P<sign>[<>])= (?P<amount>-?\d{1,9})(?P<percent>%?)")


@dataclass(frozen=True)
class Condition:
    gauge: (
        str  # a vital, `pack`, `money` or `night`; or of the nouns: `carried`, `seen`, `health`, `fighting`, `resting`
    )
    amount: int
    at_least: bool = True  # else at most
    percent: bool = False  # of the gauge's most
    nouns: tuple[str, ...] = ()  # they are added up

    @staticmethod
    def from_notation(text: str) -> "Condition":
        """Such as "pack >= 100%" or "carried tin_ore+coal >= 3", as words.toml and the API have it."""
        if not (form := NOTATION.fullmatch(text)):
            raise ValueError('a condition is written like "health <= 50%" or "carried wood >= 3"')
        nouns = tuple(re.split(r"\+(?!\d)", form["nouns"])) if form["nouns"] else ()
        return Condition(form["gauge"], int(form["amount"]), form["sign"] == ">", bool(form["percent"]), nouns)

    def margin(self, read_gauge: ReadGauge) -> float | None:
        """How far the gauge is past the limit. None if the game has no such gauge."""
        level = most = 0.0
        for noun in self.nouns or ("",):
            if not (reading := read_gauge(self.gauge, noun)):
                return None
            level, most = level + reading[0], most + reading[1]
        limit = self.amount * most / 100 if self.percent else self.amount
        return level - limit if self.at_least else limit - level

    def holds(self, read_gauge: ReadGauge) -> bool:
        margin = self.margin(read_gauge)
        return margin is not None and margin >= 0

    def unknowable(self, read_gauge: ReadGauge) -> str:
        return f"this game does not show whether {self}" if self.margin(read_gauge) is None else ""

    def __str__(self) -> str:
        """In words that the parser reads back."""
        if self in PHRASES:
            return PHRASES[self]
        nouns = " or ".join(map(spoken, self.nouns))
        if self.gauge == "seen":
            return f"{nouns} is in sight" if self.at_least else f"no {nouns} is in sight"
        if self.gauge in ("fighting", "resting"):
            return f"{nouns} is {'' if self.at_least else 'not '}{self.gauge}"
        amount = f"at {'least' if self.at_least else 'most'} {self.amount}{'%' if self.percent else ''}"
        if self.gauge == "money":
            return f"you have {amount} in money"
        if self.gauge == "carried":
            return f"you have {amount} {nouns}"
        return f"the {self.gauge} of {nouns} is {amount}" if nouns else f"{self.gauge} is {amount}"


PHRASES = {
    Condition("pack", 100, percent=True): "the pack is full",
    Condition("night", 1): "it is night",
    Condition("night", 0, at_least=False): "it is day",
}
