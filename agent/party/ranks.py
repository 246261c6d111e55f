"""A member's place in a fight, and in a party that hunts together. The duties themselves are a companion's."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from math import inf

from agent.control.arbiter import Arbiter
from agent.control.progress import verb_of
from agent.core.option import Option
from agent.core.relations import Place, within
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.memory.friends import Company, Plight
from agent.party.notices import Card, Formation, Standing
from agent.rpg.duties import FLEEING
from agent.rpg.fellowship import Grouping
from agent.rpg.hero import Hero
from agent.rpg.verbs.company import healing_spells

# Of the autopilot's steps, those that each must take for itself. The errands are not run under an order.
RESTS = ("rest", "sleep")
CHORES = (*RESTS, "loot", "take", "gather", "upgrade", "compare", "eat", "cast", "learn")
ERRANDS = ("drink", "fill", "buy", "pay", "sell", "drop", "list", "identify", "check", "practise", "train", "reclaim")
ROAMING = ("prowl", "explore", "enter", "stroll")  # whatever comes after these can wait
CLOSE = 7  # steps
# Seconds.
CHORES_EVERY = 2.0
FIRST_PICK = 1.5  # after a fight, in which only the poorest may loot
FLIGHT = 4.0  # for which one who has fled takes the others along
LAG, ASTRAY = 2.0, 12.0  # without the one in front, until it waits; and with no way to it, until the hero plays alone
GROUPING, LONGEST_HOLD, GOING_ON = 20.0, 200.0, 120.0


def _is_close(hero: Hero, place: Place | None) -> bool:
    here = hero.navigator.here()
    if not place or place.area != here.area:
        return False
    return not (place.cell and here.cell) or within(place.cell, here.cell, CLOSE)


class Ranks:
    def __init__(self, name: str, arbiter: Arbiter) -> None:
        self.standing = Standing()
        self._name = name
        self._arbiter = arbiter
        self._formation = Formation()
        self._times: dict[str, float] = {}  # when each thing last held
        self._seen: dict[str, float] = {}
        self._now = 0.0

    @property
    def has_chore(self) -> bool:
        return any(not plan.is_job for plan in self._arbiter.queues["party"].waiting)

    def _since(self, what: str, holds: object = False) -> float:
        if holds:
            self._times[what] = self._now
        return abs(self._now - self._times.get(what, -inf))

    def keep(self, hero: Hero, formation: Formation, mates: Mapping[str, Card], places: Mapping[str, Place]) -> bool:
        """Tells whether the hero may go about the party's business. The one in front waits for the rest."""
        self._now = self._arbiter.menus.now
        if formation != self._formation:
            if formation.is_ordered and not self._formation.is_ordered and self.has_chore:  # it may be an errand
                self._arbiter.executors["party"].interrupt()
                self._arbiter.queues["party"].stop(lambda plan: not plan.is_job)
            self._formation = formation
            self._times |= dict.fromkeys(("in reach", "formed", "going", "grouped or far"), self._now)
        comrades = {name: card for name, card in mates.items() if name in formation.comrades and card.is_alive}
        leader = self._leader(hero, places) if self._name in formation.followers else ""
        friends = hero.memory.friends
        friends.assigned = Company(leader, tuple(name for name in comrades if name != leader))
        friends.tidings = self._tidings(hero, comrades, places)
        friends.applicants = tuple(name for name in comrades if mates[name].standing.applies_to == self._name)
        self._arbiter.muster()
        is_beset = hero.fellowship.is_beset()
        gives_way = self._since("beset", is_beset) < FIRST_PICK and not self._is_poorest(hero, comrades)
        is_held = formation.front == self._name and (gives_way or any(map(self._is_awaited, mates.values())))
        is_ordered_ahead = formation.front == self._name and formation.is_ordered
        if (leader or is_held or is_ordered_ahead) and not (is_beset or gives_way or self._is_forming(mates)):
            self._see_to_itself()
        applies_to = leader if leader and hero.has(Grouping) and not hero.grouping.is_grouped(leader) else ""
        holds_up = self._holds_up(hero, leader, places, is_applying=bool(applies_to))
        self.standing = Standing(leader, holds_up, self._plight(hero, is_beset), bool(healing_spells(hero)), applies_to)
        return not leader and (is_beset or not is_held)

    def _leader(self, hero: Hero, places: Mapping[str, Place]) -> str:
        front = self._formation.front
        if self._since("in reach") > CHORES_EVERY:
            is_known = hero.beings(front) or (front in places and hero.navigator.steps_to(places[front]) < inf)
            self._since("in reach", is_known)
        return front if self._since("in reach") < ASTRAY else ""

    def _tidings(self, hero: Hero, comrades: Mapping[str, Card], places: Mapping[str, Place]) -> dict[str, Plight]:
        """Who flees from a fight elsewhere takes nobody along."""
        self._seen |= {being.name: self._now for being in hero.navigator.beings() if being.name in comrades}
        tidings = {}
        for name, card in comrades.items():
            plight, is_near = card.standing.plight, abs(self._now - self._seen.get(name, -inf)) < FLIGHT
            is_elsewhere = name in places and places[name].area != hero.navigator.here().area
            tidings[name] = replace(plight, is_fleeing=plight.is_fleeing and is_near, is_elsewhere=is_elsewhere)
        return tidings

    def _is_poorest(self, hero: Hero, comrades: Mapping[str, Card]) -> bool:
        purses = {name: card.gauges.get(("money", ""), (0, 0))[0] for name, card in comrades.items()}
        own = self._arbiter.game.read_gauge("money", "") or (0, 0)
        return all(own[0] <= purse for name, purse in purses.items() if hero.beings(name))

    def _is_forming(self, mates: Mapping[str, Card]) -> bool:
        """The one in front cannot take them into its group while it is busy, or asleep."""
        followers = [card.standing for name, card in mates.items() if name in self._formation.followers]
        is_short = any(it.leader != self._name or it.applies_to for it in followers)
        return self._formation.front == self._name and is_short and self._since("formed") < GROUPING

    def _is_awaited(self, mate: Card) -> bool:
        is_follower = mate.being.name in self._formation.followers
        has_yet_to_hear = mate.standing.leader != self._name and self._since("formed") < LAG
        return is_follower and (mate.standing.holds_up or has_yet_to_hear)

    def _holds_up(self, hero: Hero, leader: str, places: Mapping[str, Place], is_applying: bool) -> bool:
        """Not for ever: it may be that what the hero needs cannot be had."""
        seen = hero.beings(leader) if leader else []
        is_close = _is_close(hero, places.get(leader)) or (seen and _is_close(hero, seen[0].place))
        is_ungrouped = is_applying and self._since("grouped or far") < GROUPING
        self._since("grouped or far", not (is_applying and is_close))
        has_fought = self._since("beset") < FIRST_PICK + LAG / 2  # so it has yet to think of its needs
        is_busy = self._arbiter.queues["party"].waiting or has_fought
        holds_up = bool(leader and (self._since("close", is_close) > LAG or is_ungrouped or is_busy))
        if self._since("going", not holds_up) > LONGEST_HOLD:
            self._times["going"] = self._times["given up"] = self._now
        return holds_up and self._since("given up") > GOING_ON

    def _plight(self, hero: Hero, is_beset: bool) -> Plight:
        acting = self._arbiter.acting
        deed = acting.task.option if acting and acting.task else None
        verb = deed.intent.verb if deed else ""
        has_fled = deed and verb == "flee" and deed.score != FLEEING  # and is not just going along
        is_fleeing = self._since("fled", has_fled) < FLIGHT
        return Plight(hero.body.gauge("health"), is_beset, verb in RESTS, is_fleeing)

    def _see_to_itself(self) -> None:
        arbiter = self._arbiter
        is_free = not any(arbiter.queues[name].waiting for name in ("reflex", "order", "party"))
        is_due = self._since("no chore") >= min(CHORES_EVERY, self._since("beset"))
        if is_free and is_due and arbiter.mode == "playing" and arbiter.game.my_turn:
            if chore := self._chore():
                arbiter.executors["party"].start(chore, "autopilot")
            self._since("no chore", not chore)

    def _chore(self) -> Option | None:
        arbiter = self._arbiter
        arbiter.course.steer(self._now)
        steps = takewhile(lambda option: option.intent.verb not in ROAMING, arbiter.game.steps())
        chores = (arbiter.menus.advisable(option) for option in steps if self._is_for_now(option.intent))
        return next((chore for chore in chores if not chore.withheld), None)

    def _is_for_now(self, intent: Intent) -> bool:
        if not self._formation.is_ordered:
            return intent.verb in (*CHORES, *ERRANDS)
        return intent.verb in CHORES and verb_of(self._arbiter.game, intent).effect is not Effect.BUYS
