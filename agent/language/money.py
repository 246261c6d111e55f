"""Sums of money. Each is held in the smallest coin, which is also what a bare number means."""

from collections.abc import Sequence

from agent.language.doubts import unclear
from agent.language.nouns import COIN, Noun
from agent.language.numbers import count_in
from agent.language.words import Word, Words, listed

MAX_SUM = 999_999_999


def coin_noun(name: str, worth: int) -> Noun:
    return Noun(f"{name}_coin", frozenset({COIN}), worth=worth)


def worth_of(words: Words, coins: Sequence[Noun]) -> int:
    """Of "gold", "gold pieces" or "coins". 0 if the words are no money."""
    said = [Word(part) for word in words for part in word.text.split()]
    for coin in coins:
        if said and coin.name == f"{said[0].text}_coin" and not listed("money").strip(said[1:]):
            return coin.worth
    return 1 if coins and not listed("money").strip(said) else 0


def smallest(coins: Sequence[Noun]) -> str:
    return min(coins, key=lambda coin: coin.worth).name.removesuffix("_coin")


def sum_in(words: Words, coins: Sequence[Noun]) -> str:
    count, rest = count_in(words)
    worth = worth_of(rest, coins)
    if not (count.isdecimal() and worth):
        names = " or ".join(coin.name.removesuffix("_coin") for coin in coins)
        raise unclear(f"a sum is a number of {names or 'coins'}")
    return checked_sum(count if len(count) > 9 else str(int(count) * worth))


def checked_sum(digits: str) -> str:
    if not (digits.isascii() and digits.isdecimal() and digits.strip("0")):
        raise unclear("a sum must be a whole number, from 1")
    if len(digits) > len(str(MAX_SUM)):
        raise unclear(f"a sum may be {MAX_SUM:,} at most", final=True)
    return digits
