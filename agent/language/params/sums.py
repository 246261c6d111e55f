"""Parameters that are sums of money."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.language.money import checked_sum, sum_in, worth_of
from agent.language.nouns import COIN, Noun
from agent.language.numbers import count_in
from agent.language.params.base import Param
from agent.language.words import Words, listed, tail_at

if TYPE_CHECKING:
    from agent.language.intent import Intent
    from agent.language.phrase import Phrase

USUAL_SUMS = ("10", "50", "100", "500", "1000")


@dataclass(frozen=True, kw_only=True)
class Money(Param):
    def check(self, intent: "Intent") -> None:
        checked_sum(intent.args.get(self.names[0], "1"))

    def values(self, name: str, nouns: Sequence[Noun], numbers: Sequence[str]) -> list[str]:
        worths = [noun.worth for noun in nouns if COIN in noun.sorts]
        said = [str(int(number) * worth) for number in numbers for worth in sorted(worths)]
        return list(dict.fromkeys([*said, *USUAL_SUMS]))


@dataclass(frozen=True, kw_only=True)
class Sum(Money):
    """All that follows the verb: "150 gold", or just "some money"."""

    names = ("sum",)

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        coins, rest = phrase.names.of_sort(COIN), listed("least").strip(listed("determiners").strip(words))
        if count_in(rest)[0] or not worth_of(rest, coins):
            phrase.set("sum", sum_in(rest, coins))
        return []

    def show(self, intent: "Intent") -> str:
        return f"{intent.args['sum']} in money"


@dataclass(frozen=True, kw_only=True)
class Limit(Money):
    """The most to pay for one."""

    names = ("limit",)

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        for at in range(len(words)):
            for name in ("price_below", "price_at_most"):
                found, rest = listed(name).take(words[at:])
                if found and count_in(rest)[0]:
                    end = next((n for n in range(1, len(rest)) if listed("apiece").leading(rest[n:])), tail_at(rest))
                    limit = int(sum_in(rest[:end], phrase.names.of_sort(COIN)))
                    phrase.set("limit", str(limit - 1 if name == "price_below" else limit))
                    return [*words[:at], *listed("apiece").take(rest[end:])[1]]
        return words

    def show(self, intent: "Intent") -> str:
        return f"for at most {intent.args['limit']}"
