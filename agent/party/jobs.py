"""A member's jobs, as plans for its own executor."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from agent.control.arbiter import Arbiter
from agent.control.coming_back import leads_nowhere
from agent.control.progress import verb_of
from agent.core.plan import Plan
from agent.core.relations import Place
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.plan import ComeBack, Loop, Node, leaves, rewritten
from agent.language.standing_rules import kept
from agent.language.step import Step
from agent.party.notices import Job, Progress
from agent.rpg.capabilities import Parcel
from agent.rpg.charts import Terms
from agent.rpg.game import RpgGame

NEAR = 24  # steps, within which it is quicker to be brought a thing than to fetch it
TAKES_ITS_NOUN = (Effect.REFITS, Effect.CONSUMES)


def _in_own_terms(terms: Terms | None, node: Node) -> Node:
    """A walk to a place that the hero does not know leads nowhere."""
    if terms and isinstance(node, ComeBack) and node.way:
        way = _in_own_terms(terms, node.way)
        return replace(node, way=way) if isinstance(way, Intent) else way
    if not (terms and isinstance(node, Intent)):
        return node
    place = node.place and terms.place(node.place)
    if node.place and not place:
        return ComeBack(here=True)
    return replace(node, noun=terms.area(node.noun) or node.noun, place=place)


class Jobs:
    def __init__(self, arbiter: Arbiter, game: RpgGame) -> None:
        self._arbiter = arbiter
        self._queue = arbiter.queues["party"]
        self._game = game
        self._plans: dict[int, tuple[Job, Plan]] = {}
        self._waiting: dict[int, Progress] = {}
        self._kills_before: dict[int, int] = {}  # by the id of each job as an escort
        self._ended: set[int] = set()

    def collect(self, parcel: Parcel) -> None:
        """Its place is empty if the hero does not know it, and then it goes by sight."""
        walk = [Intent("go", place=parcel.place)] if parcel.place.cell else []
        takings = [Intent("take", goods, {"count": str(count)}) for goods, count in parcel.goods.items()]
        steps = [Step(intent) for intent in (*walk, *takings)]
        self._queue.add(Plan("order", "pick up what was laid down", steps, first=True, is_job=True))

    def follow(self, jobs: Sequence[Job], mates: Mapping[str, Place], terms: Terms | None, may_begin: bool) -> bool:
        """Take up the new ones, and drop those that are gone. Tells whether one has just ended.

        `terms` are the party's, unless they are the hero's own.
        """
        for gone in self._plans.keys() - {job.id for job in jobs}:
            self._drop(self._plans.pop(gone)[1])
        self._waiting = {}
        self._kills_before = {job.id: self._kills_before.get(job.id, self._kills(job)) for job in jobs if job.is_escort}
        for given in jobs:
            job = replace(given, node=rewritten([given.node], partial(_in_own_terms, terms))[0])
            if job.id in self._plans:
                self._recount(job)
            elif job.is_escort:
                self._waiting[job.id] = Progress("running", done=self._kills(job) - self._kills_before[job.id])
            elif not may_begin:
                self._waiting[job.id] = Progress("waiting")
            elif leads_nowhere([job.node]):
                self._waiting[job.id] = Progress("failed", detail="it does not know where that is")
            elif not job.is_supplied and (lacks := self._lacks(job.node)):
                self._waiting[job.id] = Progress("waiting", lacks=lacks, near=self._near(mates))
            else:
                self._begin(job)
        ended = {number for number, (_, plan) in self._plans.items() if not self._is_queued(plan)}
        is_news, self._ended = not ended <= self._ended, ended
        return is_news

    def _kills(self, job: Job) -> int:
        """Those that the one in front does not count."""
        hero = self._game.hero
        is_counted = isinstance(job.node, Intent) and not hero.sharing.counts_shared_kills
        return hero.combat.kills(Step(job.node).given.noun) if is_counted else 0

    def _is_queued(self, plan: Plan) -> bool:
        return any(it is plan for it in self._queue.waiting)

    def _drop(self, plan: Plan) -> None:
        if self._queue.current is plan:
            self._arbiter.executors["party"].interrupt()
        self._queue.stop(lambda it: it is plan)

    def _begin(self, job: Job) -> None:
        step = Step(job.node, from_routine=job.from_routine)
        plan = Plan(job.author, step.text, [step], first=job.is_errand, is_job=True)
        self._plans[job.id] = job, self._queue.add(plan)

    def _recount(self, job: Job) -> None:
        """Another member has taken over some of it."""
        before, plan = self._plans[job.id]
        self._plans[job.id] = job, plan
        if job.node == before.node or not self._is_queued(plan):
            return
        step = plan.steps[0]
        if isinstance(job.node, Loop):
            step.node = replace(job.node, body=(), times=max(job.node.times, step.done + 1))
        elif isinstance(job.node, Intent):
            step.node, step.text = job.node, job.node.order
            step.pinned = step.pinned and step.pinned.having(job.node.args)
            if self._queue.current is plan:
                self._arbiter.executors["party"].interrupt()

    def _lacks(self, node: Node) -> Mapping[str, int]:
        intent, hero = next(leaves([node])), self._game.hero
        if not isinstance(intent, Intent) or intent.wants_all or not intent.noun:
            return {}
        effect = verb_of(self._game, intent).effect
        if not (effect.loses_goods or effect in TAKES_ITS_NOUN):
            return hero.sharing.lacks(intent)
        short = intent.number("count", 1) - hero.count(intent.noun)
        return {intent.noun: short} if short > 0 else {}

    def _near(self, mates: Mapping[str, Place]) -> list[str]:
        navigator = self._game.hero.navigator
        return [name for name, place in mates.items() if navigator.steps_to(place) <= NEAR]

    def spare(self, pack: Mapping[str, int]) -> dict[str, int]:
        """What another member may be brought: not gear in use, nor what a rule or the member's own job holds."""
        game, spare = self._game, {}
        planned = [step.intent for plan in self._queue.waiting for step in plan.ahead if not plan.first]
        makings = game.hero.sharing.makings()
        in_hand = {name for intent in planned for name in (intent.noun, *makings.get(intent.noun, ()))}
        for item, carried in pack.items():
            count = carried - kept(game.standing_rules, item, carried)
            if game.is_essential(item, count):
                count -= 1
            if count > 0 and item not in in_hand and not game.is_essential(item, count):
                spare[item] = count
        return spare

    def progress(self) -> dict[int, Progress]:
        return self._waiting | {number: self._progress(plan) for number, (_, plan) in self._plans.items()}

    def _progress(self, plan: Plan) -> Progress:
        progress = Progress("running", turns=plan.turns, is_fruitful=plan.fruitful)
        if len(plan.steps) == 1:  # a routine becomes several
            step = plan.steps[0]
            progress = replace(progress, done=max(0, step.done), site=self._site(step))
        if self._is_queued(plan):
            return progress
        if plan.status == "stopped":
            return replace(progress, status="failed", detail="it was told to stop")
        is_moot = plan.status == "done" and all(step.status == "skipped" for step in plan.steps)
        return replace(progress, status="skipped" if is_moot else plan.status, detail=plan.detail)

    def _site(self, step: Step) -> Intent | None:
        """Building that is pinned to a spot and not counted, such as a house, goes on until it is whole."""
        is_building = verb_of(self._game, step.intent).effect is Effect.SETS_UP
        is_common_ground = step.intent.place and not step.intent.place.area
        return step.pinned if is_building and is_common_ground and not step.total else None
