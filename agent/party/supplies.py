"""Has goods brought to the member whose job lacks them."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from agent.language.intent import Intent
from agent.language.step import ENDED
from agent.party.notices import Card, Job
from agent.party.work import Share

LONGEST_WAIT = 90.0  # seconds, after which the member fends for itself


@dataclass(frozen=True)
class Errand:
    job: Job
    share: Share  # that waits for it
    began: float


class Supplies:
    def __init__(self, numbers: Iterator[int]) -> None:
        self.errands: dict[str, Errand] = {}  # by who runs it
        self._numbers = numbers
        self._tried: set[tuple[int, str, str]] = set()  # the waiting job, the bringer and the goods

    def hear(self, cards: Mapping[str, Card], shares: Collection[Share], now: float) -> None:
        for name, errand in list(self.errands.items()):
            card = cards.get(name)
            progress = card and card.progress.get(errand.job.id)
            is_over = not (card and card.is_ready) or (progress and progress.status in ENDED)
            if is_over or now - errand.began > LONGEST_WAIT or not any(it is errand.share for it in shares):
                del self.errands[name]
        waiting = {share.job.id for share in shares}
        self._tried = {tried for tried in self._tried if tried[0] in waiting}

    def supply(self, name: str, share: Share, fetched: Collection[str], cards: Mapping[str, Card], now: float) -> None:
        """`fetched` is what the plan has had fetched for such a use, and so is brought from any distance."""
        progress = share.progress
        if not progress.lacks or share.job.is_supplied or any(it.share is share for it in self.errands.values()):
            return
        offers = [
            (bringer, goods, min(count, card.spare[goods]))
            for goods, count in progress.lacks.items()
            for bringer, card in cards.items()
            if bringer != name and card.is_ready and goods in card.spare
            if (goods in fetched or bringer in progress.near) and (share.job.id, bringer, goods) not in self._tried
        ]
        if not offers:
            share.job = replace(share.job, is_supplied=True)
        sent = set()
        for bringer, goods, count in sorted(offers, key=lambda offer: -offer[2]):
            if bringer not in self.errands and goods not in sent:
                sent.add(goods)
                self._tried.add((share.job.id, bringer, goods))
                giving = Intent("give", goods, {"count": str(count), "to": name})
                job = replace(share.job, id=next(self._numbers), node=giving, is_errand=True, is_supplied=True)
                self.errands[bringer] = Errand(job, share, now)
