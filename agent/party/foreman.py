"""Deals the steps of the party's plan to its members. Each goes through them in order, and takes what is its to do."""

from collections.abc import Sequence
from itertools import count, takewhile

from agent.core.plan import Plan
from agent.language.condition import Condition
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.plan import Loop
from agent.language.step import Step
from agent.party.dividing import Way, divide, is_for_members
from agent.party.foray import Foray, is_foray
from agent.party.game import PartyGame
from agent.party.notices import Card, Job
from agent.party.supplies import Supplies
from agent.party.work import Work

GRACE = 15.0  # seconds for which a member that is out of action keeps the steps that name it
POOLED = ("carried", "seen", "money")  # the gauges that are the party's, and not each member's own


class Foreman:
    def __init__(self, game: PartyGame) -> None:
        self.plan: Plan | None = None
        self.front = ""  # the strongest
        self._game = game
        self._numbers = count(1)
        self._works: list[Work] = []
        self._supplies = Supplies(self._numbers)
        self._last_ready: dict[str, float] = {}
        self._stand_ins: dict[str, str] = {}

    def jobs(self) -> dict[str, list[Job]]:
        jobs = {name: [errand.job] for name, errand in self._supplies.errands.items()}
        for work in self._works:
            for name, share in work.shares.items():
                jobs.setdefault(name, []).append(share.job)
        return jobs

    def escorts(self) -> tuple[str, ...]:
        """Those who are to be at the side of the one in front."""
        forays = [work for work in self._open if isinstance(work, Foray)]
        return tuple(name for work in forays for name, share in work.shares.items() if share.job.is_escort)

    def dismiss(self) -> None:
        """What is done stays done."""
        for work in self._works:
            if work.step.status == "running":
                work.step.status = "interrupted"
        self.plan, self._works, self._supplies = None, [], Supplies(self._numbers)

    def run(self, plan: Plan, now: float) -> None:
        if plan is not self.plan or not any(work.step is plan.step for work in self._works):
            self.dismiss()
            self.plan, self._works = plan, [self._work(plan, step) for step in self._window(plan)]
        cards = self._game.cards
        self._find_stand_ins(now)
        for work in self._open:
            if isinstance(work, Foray):
                work.front = self.front
            work.hear(cards)
            self._judge(work)
        self._end_watches(plan)
        self._deal(now)
        self._bring_supplies(now)
        for work in self._works:
            work.show()
            plan.fruitful |= work.is_fruitful

    def _window(self, plan: Plan) -> list[Step]:
        """The steps that can be under way together."""
        steps = plan.block.steps[plan.block.at :]
        return list(takewhile(lambda step: is_for_members(step.tree, self._game), steps))

    def _work(self, plan: Plan, step: Step) -> Work:
        division = divide(step.tree, self._game, self._game.makings)
        job = Job(0, division.node, plan.author, step.from_routine)
        packs = [card.pack for name, card in self._game.cards.items() if name in (division.named or (name,))]
        kind = Foray if is_foray(division, self._game.cards.values()) else Work
        return kind(step, division, job, self._numbers, sum(pack.get(step.given.noun, 0) for pack in packs))

    @property
    def _open(self) -> list[Work]:
        return [work for work in self._works if not work.is_over]

    @property
    def _ready(self) -> list[str]:
        return [name for name, card in self._game.cards.items() if card.is_ready]

    def _find_stand_ins(self, now: float) -> None:
        ready = self._ready
        self._last_ready = dict.fromkeys(self._game.members, now) | self._last_ready | dict.fromkeys(ready, now)
        self._stand_ins = {
            name: other for name, other in self._stand_ins.items() if name not in ready and other in ready
        }
        for name, last in self._last_ready.items():
            if ready and abs(now - last) > GRACE and name not in self._stand_ins:
                self._stand_ins[name] = min(ready, key=self._load)

    def _load(self, name: str) -> int:
        return sum(1 for work in self._open if work.division.named and name in self._crew(work))

    def _crew(self, work: Work) -> list[str]:
        if named := work.division.named:
            return list(dict.fromkeys(self._stand_ins.get(name, name) for name in named))
        sought = work.step.given.noun if work.division.verb.effect is Effect.MOVES else ""
        return [name for name in self._ready if name != sought] or self._ready  # nobody goes after itself

    def _is_blocked(self, work: Work) -> bool:
        earlier = list(takewhile(lambda other: other is not work, self._works))
        named = work.division.named
        own = [other.division for other in earlier if named and other.division.named == named]
        unfinished = [other for other in earlier if not (other.is_over or other.division.is_endless)]
        has_failed = any(other.step.status == "failed" for other in earlier)
        return has_failed or any(work.division.waits_for(other.division, own) for other in unfinished)

    def _judge(self, work: Work) -> None:
        if work.shares and (end := _pooled_end(work)) and end.holds(self._game.read_gauge):
            work.end("done")
            return
        crew = self._crew(work)
        is_due = not self._is_blocked(work) and set(crew) <= set(self._ready) and not self._busy_before(work, crew)
        work.judge(crew, self._game.cards, is_due)

    def _busy_before(self, work: Work, crew: Sequence[str]) -> bool:
        earlier = takewhile(lambda other: other is not work, self._open)
        return any(other.shares.keys() & crew or not other.shares for other in earlier)

    def _end_watches(self, plan: Plan) -> None:
        """A step with no end of its own, such as guarding, lasts while the others work."""
        is_last = self._works[-1].step is plan.steps[-1]
        for at, work in enumerate(self._works):
            later = [other for other in self._works[at + 1 :] if not other.division.is_endless]
            has_failed = any(other.step.status == "failed" for other in later)
            others_are_through = has_failed or all(other.is_over for other in later)
            if work.division.is_endless and work.shares and others_are_through and (later or not is_last):
                work.end("done", "the other steps have ended")

    def _deal(self, now: float) -> None:
        cards = self._game.cards
        busy = {name for work in self._works for name in work.shares}
        free = [name for name in self._ready if name not in busy]
        for work in self._open if free else ():
            crew, is_blocked = self._crew(work), self._is_blocked(work)
            hands = [name for name in free if name in crew and work.wants(name)]
            for name in sorted(hands, key=lambda name: -_fitness(work, cards[name])):
                if is_blocked or work.offer(name, crew, cards) or self._must_stay_for(work):
                    free.remove(name)
            if work.shares and work.step.is_deed and work.step.began is None:
                work.step.began = now  # not for a loop, which the party would then run round by round

    def _must_stay_for(self, work: Work) -> bool:
        """Those who are named for a step do not run ahead of it."""
        return bool(work.division.named) and work.division.way is not Way.EACH

    def _bring_supplies(self, now: float) -> None:
        cards, fetched = self._game.cards, set[str]()
        self._supplies.hear(cards, [share for work in self._works for share in work.shares.values()], now)
        for work in self._works:
            for name, share in work.shares.items():
                self._supplies.supply(name, share, fetched | work.division.uses - self._makings(work), cards, now)
            fetched |= work.division.provides

    def _makings(self, work: Work) -> frozenset[str]:
        return self._game.makings.get(work.step.given.noun, frozenset())


def _pooled_end(work: Work) -> Condition | None:
    """In "chop until you have 30 wood", "you" are all of them, unless the step names some."""
    node = work.division.node
    until = node.until if isinstance(node, Intent | Loop) and not work.division.named else None
    return until if until and until.gauge in POOLED and until.at_least else None


def _fitness(work: Work, card: Card) -> int:
    """How much of what the step takes the member has."""
    return sum(card.pack.get(name, 0) for name in work.division.uses)
