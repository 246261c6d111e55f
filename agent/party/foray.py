"""A fight that the party goes to together: the one in front takes on a foe at a time, with the rest beside it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from agent.language.effect import Effect
from agent.party.dividing import Division, Way
from agent.party.notices import Card
from agent.party.work import Work

HEALERS_MIGHT = 0.7  # it is of more use behind
OUTGROWN = 1.3  # times as strong as the one in front, to take its place


def strongest(cards: Mapping[str, Card], front: str) -> str:
    """Of those who are ready. A change of places costs time, so the one in `front` stays until it is outgrown."""

    def might(name: str) -> float:
        _, most_health = cards[name].gauges.get(("health", ""), (0, 0))
        might = most_health * HEALERS_MIGHT if cards[name].standing.is_healer else most_health
        return might * OUTGROWN if name == front else might

    return max((name for name, card in cards.items() if card.is_ready), key=might, default="")


def is_foray(division: Division, cards: Iterable[Card]) -> bool:
    """Where the server shares no experience, several foes are sooner slain apart."""
    is_for_anybody = division.verb.effect is Effect.ATTACKS and division.verb.counter and not division.named
    is_shared = division.way is Way.SPLIT and all(card.shares_experience for card in cards)
    return bool(is_for_anybody and (division.way is Way.ONCE or is_shared))


class Foray(Work):
    front = ""

    def hear(self, cards: Mapping[str, Card]) -> None:
        for name, share in list(self.shares.items()):
            if share.job.is_escort == (name == self.front):  # another has come to the front
                self._credit[name] += self.shares.pop(name).progress.done
        super().hear(cards)

    def wants(self, name: str) -> bool:
        return not self.is_over

    def offer(self, name: str, crew: Sequence[str], cards: Mapping[str, Card]) -> bool:
        self._give(name, self.division.counting(1), 1)
        share = self.shares[name]
        share.job = replace(share.job, is_escort=name != self.front)
        return True

    def judge(self, crew: Sequence[str], cards: Mapping[str, Card], can_begin: bool) -> None:
        self.step.done, self.step.total = min(self.done, self.division.count), self.division.count
        if self.done >= self.division.count:
            self.end("done")
        elif self._failures:
            self.end("failed")
        elif any(not progress.done for progress in self._ended.values()):  # there was nothing to be done
            self.end("done")
