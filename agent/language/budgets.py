"""Reads a limit on all spending, such as "don't spend more than 80 silver" or "spend 3 gold at most"."""

from collections.abc import Sequence

from agent.language.doubts import unclear
from agent.language.money import sum_in, worth_of
from agent.language.nouns import Noun
from agent.language.numbers import count_in
from agent.language.words import Words, listed


def speaks_of_budget(words: Words) -> bool:
    return _limited(words) is not None


def budget_in(words: Words, coins: Sequence[Noun]) -> int | None:
    """In the smallest coin. None if the words set no budget."""
    if not coins or (limited := _limited(words)) is None:
        return None
    amount, is_below = limited
    if not amount:
        return 0
    end = next((at for at in range(len(amount)) if not listed("in_sum").strip(amount[at:])), len(amount))
    if not worth_of(count_in(amount[:end])[1], coins):
        raise unclear('a budget is one sum for all spending; for one thing, say "buy ITEM for at most 50"')
    most = int(sum_in(amount[:end], coins))
    return most - 1 if is_below else most


def _limited(words: Words) -> tuple[Words, bool] | None:
    """The words of the sum, and whether the spending is to stay below it."""
    is_negated, deed = listed("negations").take(words)
    if listed("no_spending").whole(words) or (is_negated and listed("any_spending").whole(deed)):
        return (), False
    for name in ("spending_over",) if is_negated else ("spending_below", "spending_at_most"):
        found, amount = listed(name).take(deed)
        if found and count_in(amount)[0]:
            return amount, name == "spending_below"
    found, amount = listed("spending").take(words)
    if found and count_in(amount)[0] and amount[-1].text in ("most", "max", "maximum"):
        return amount, False
    return None
