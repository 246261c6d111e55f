"""What `until` and `when` wait for, written as "pack >= 100%", "carried tin_ore >= 3" or "seen goblin <= 0"."""

import re
from collections.abc import Callable

from agent.core.text import spoken

FORM = re.compile(r"(?P<gauge>\w+) (?:(?P<nouns>.+) )?(?P<sign>[<>])= (?P<amount>-?\d{1,9})(?P<share>%?)")
PHRASES = {"pack >= 100%": "the pack is full", "night >= 1": "it is night", "night <= 0": "it is day"}

Gauge = Callable[[str, str], tuple[float, float] | None]  # a gauge's level and its most, by its name and a noun


def holds(condition: str, read_gauge: Gauge) -> bool | None:
    """None if the game has no such gauge."""
    past = margin(condition, read_gauge)
    return None if past is None else past >= 0


def margin(condition: str, read_gauge: Gauge) -> float | None:
    """How far the gauge is past the condition's limit. Several nouns, joined by "+", are added up."""
    if not (form := FORM.fullmatch(condition)):
        return None
    readings = [read_gauge(form["gauge"], noun) for noun in (form["nouns"] or "").split("+")]
    if not all(readings):
        return None
    level, most = map(sum, zip(*filter(None, readings), strict=True))
    amount = int(form["amount"]) * (most / 100 if form["share"] else 1)
    return float(level - amount if form["sign"] == ">" else amount - level)


def phrase(condition: str) -> str:
    if condition in PHRASES or not (form := FORM.fullmatch(condition)):
        return PHRASES.get(condition, condition)
    nouns, enough = spoken(form["nouns"] or "").replace("+", " or "), form["sign"] == ">"
    amount = f"at {'least' if enough else 'most'} {form['amount']}{form['share']}"
    if form["gauge"] == "seen":
        return f"{'' if enough else 'no '}{nouns} is in sight"
    return f"you have {amount} {nouns}" if form["gauge"] == "carried" else f"{form['gauge']} is {amount}"
