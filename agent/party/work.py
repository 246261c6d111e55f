"""One step of the party's plan, while its members are at it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.plan import Node
from agent.language.step import ENDED, Step, flattened
from agent.party.dividing import Division, Way
from agent.party.notices import Card, Job, Progress

UNHEARD_OF = Progress("waiting")
AT_ONCE = 2  # turns. A failure as quick as this may be the member's own, so another is tried
STALLED = 15  # ticks with no unit done, after which a member who is free races for a share's last
RACED_FOR = (Effect.GAINS, Effect.ATTACKS)  # where one too many does no harm


@dataclass
class Share:
    job: Job
    count: int = 0
    progress: Progress = UNHEARD_OF
    is_stalled: bool = False
    last_unit: int | None = None  # the member's tick when it was done, or when the share was taken up

    def hear(self, card: Card) -> None:
        progress = card.progress.get(self.job.id, self.progress)
        if self.last_unit is None or progress.done > self.progress.done:
            self.last_unit = card.tick
        self.progress, self.is_stalled = progress, card.tick - self.last_unit > STALLED

    @property
    def left(self) -> int:
        return self.count - self.progress.done


class Work:
    def __init__(self, step: Step, division: Division, job: Job, numbers: Iterator[int], carried: int) -> None:
        """`job` is the pattern of its members' jobs, and `carried` how many of its noun they have."""
        self.step = step
        self.division = division
        self.shares: dict[str, Share] = {}
        self.is_fruitful = False
        self._job = job
        self._numbers = numbers
        is_in_all = isinstance(division.node, Intent) and division.node.in_all
        self._earlier = carried if is_in_all else step.done  # units from before a restart or an order
        self._credit: Counter[str] = Counter()
        self._ended: dict[str, Progress] = {}

    @property
    def is_over(self) -> bool:
        return self.step.status in ENDED

    @property
    def done(self) -> int:
        return self._earlier + self._credit.total() + sum(share.progress.done for share in self.shares.values())

    @property
    def _failures(self) -> dict[str, str]:
        return {name: progress.detail for name, progress in self._ended.items() if progress.status == "failed"}

    def hear(self, cards: Mapping[str, Card]) -> None:
        """Take in how each share goes. That of a member who cannot go on is given out again."""
        for name, share in list(self.shares.items()):
            card = cards.get(name)
            if card and card.is_ready:
                share.hear(card)
                self.is_fruitful |= share.progress.is_fruitful
                if share.progress.status not in ENDED:
                    continue
                self._ended[name] = share.progress
            self._credit[name] += self.shares.pop(name).progress.done
        for name, card in cards.items():
            if not card.is_alive and self.division.verb.effect.gains_goods:
                del self._credit[name]  # the goods lie in its corpse

    def wants(self, name: str) -> bool:
        """Whether the member may yet have a part in it."""
        if self.is_over or name in self._failures:
            return False
        return self.division.way is Way.SPLIT or name not in self._ended

    def offer(self, name: str, crew: Sequence[str], cards: Mapping[str, Card]) -> bool:
        """Give a free member a share, if there is one for it."""
        way, node = self.division.way, self.division.node
        site = next((share.progress.site for share in self.shares.values() if share.progress.site), None)
        if way is Way.SPLIT:
            count = self._portion(name, crew, cards) or self._take_over(name)
            return count > 0 and self._give(name, self.division.counting(count), count)
        if way is Way.ONCE and self.shares:
            return site is not None and self._give(name, site)
        return self._give(name, node)

    def _give(self, name: str, node: Node, count: int = 0) -> bool:
        self.shares[name] = Share(replace(self._job, id=next(self._numbers), node=node), count)
        return True

    def _portion(self, name: str, crew: Sequence[str], cards: Mapping[str, Card]) -> int:
        left = self.division.count - self.done - sum(max(0, share.left) for share in self.shares.values())
        if self._is_by_carriers:
            return max(0, min(left, cards[name].pack.get(self.division.goods, 0)))
        hands = [other for other in crew if other not in self.shares and self.wants(other)]
        return max(0, -(-left // len(hands)))

    @property
    def _is_by_carriers(self) -> bool:
        return bool(self.division.goods) and len(self.division.named) != 1

    def _take_over(self, name: str) -> int:
        """Half of the largest share that is left."""
        if not self.shares or self._is_by_carriers:
            return 0
        share = max(self.shares.values(), key=lambda share: share.left)
        if half := max(0, share.left) // 2:
            share.count -= half
            share.job = replace(share.job, node=self.division.counting(share.count))
            return half
        coming = sum(it.left for it in self.shares.values() if not it.is_stalled)
        return 1 if self.done + coming < self.division.count and self.division.verb.effect in RACED_FOR else 0

    def judge(self, crew: Sequence[str], cards: Mapping[str, Card], can_begin: bool) -> None:
        """End the step, if it is done or cannot be."""
        way, failures = self.division.way, self._failures
        is_hopeless = not self.shares and bool(crew) and not any(map(self.wants, crew))
        if way is Way.SPLIT:
            self.step.done, self.step.total = min(self.done, self.division.count), self.division.count
            if self.done >= self.division.count:
                self.end("done")
            elif is_hopeless:
                self.end("failed")
            elif can_begin and not self.shares and (lack := self._lack(crew, cards)):
                self.end("failed", lack)
        elif way is Way.EACH:
            if is_hopeless:
                self.end("failed" if failures else "done")
        elif len(self._ended) > len(failures):
            self.end("done")
        elif is_hopeless or (not self.shares and any(it.turns > AT_ONCE for it in self._ended.values())):
            self.end("failed")

    def _lack(self, crew: Sequence[str], cards: Mapping[str, Card]) -> str:
        goods, left = self.division.goods, self.division.count - self.done
        carried = sum(cards[name].pack.get(goods, 0) for name in crew if self.wants(name))
        if not self._is_by_carriers or carried >= left:
            return ""
        return self._account(failed=True) or f"the party carries {carried} {spoken(goods)}"

    def end(self, status: str, detail: str = "") -> None:
        self.shares.clear()
        self.step.note(detail or self._account(failed=status == "failed"))
        for step in flattened([self.step]):
            step.status = status

    def _account(self, failed: bool) -> str:
        """What the members said of it, each remark once."""
        by_remark: dict[str, list[str]] = {}
        for name, progress in self._ended.items():
            if progress.detail and failed == (progress.status == "failed"):
                by_remark.setdefault(progress.detail, []).append(name)
        return "; ".join(f"{', '.join(names)}: {remark}" for remark, names in by_remark.items())

    def show(self) -> None:
        if self.is_over:
            self.step.doers = tuple({**self._credit, **self._ended}) or self.step.doers
            return
        self.step.doers = tuple(self.shares)
        for step in flattened([self.step]) if self.shares else ():
            step.status = "running"
