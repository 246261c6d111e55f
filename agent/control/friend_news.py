"""What befalls the hero's friends, for the model; and what befalls a companion, for its leader."""

from collections.abc import Callable

from agent.core.messages import Say
from agent.core.skill import Event
from agent.memory.friends import Plight
from agent.rpg.duties import FRAIL, own_health
from agent.rpg.fellowship import Grouping
from agent.rpg.hero import Hero
from agent.rpg.people import plight_of
from agent.rpg.verbs.company import can_pay, healing_spells

WOUNDS = {0.35: "is badly hurt", 0.7: "is hurt"}  # below such a share of their health
RECOVERED = 0.1  # above a mark, before it can be passed again
LEFT_BEHIND, LOST = 10.0, 90.0  # seconds without a sight of the leader
FIGHT_GAP = 3.0  # seconds of peace that part two fights
ASK_EVERY = 600.0
COUNT_EVERY = 30  # seconds spent together


class FriendNews:
    def __init__(self, tell: Callable[[Event], None]) -> None:
        self.lines: list[Say] = []  # yet to be said
        self._tell = tell
        self._told: set[tuple[str, str]] = set()  # of whom, and what; until it no longer holds
        self._fought: dict[str, float] = {}
        self._met: dict[str, float] = {}  # since when their time together is uncounted
        self._leader = ""
        self._channel = ""  # that reaches the leader
        self._missed: float | None = None  # since when
        self._asked: dict[str, float] = {}

    def lost_for(self, now: float) -> float:
        return 0 if self._missed is None else abs(now - self._missed)

    def ask(self, words: str, now: float) -> None:
        if abs(now - self._asked.get(words, now - ASK_EVERY)) >= ASK_EVERY:
            self._asked = {words: now}
            self._say(words)

    def watch(self, hero: Hero, now: float, is_following: bool) -> None:
        """The members of a party know all this of each other."""
        friends = hero.memory.friends
        for name in friends.names:
            is_near = bool(hero.beings(name))
            if is_near and name not in friends.tidings:
                self._watch_friend(hero, name, plight_of(hero, name), now)
            self._count_time(hero, name, is_near, now)
        leader = friends.company.leader
        if leader != self._leader or not is_following:
            self._leader, self._missed = leader, None
        if hero.has(Grouping) and hero.grouping.is_grouped(leader):
            self._asked = {}  # so that it asks at once, should it drop out
        if leader and is_following and leader not in friends.tidings:
            self._watch_distance(hero, leader, now)
            self._watch_self(hero)

    def _is_new(self, who: str, what: str, holds: bool, is_over: bool) -> bool:
        if holds and (who, what) not in self._told:
            self._told.add((who, what))
            return True
        if is_over:
            self._told.discard((who, what))
        return False

    def _watch_friend(self, hero: Hero, name: str, plight: Plight, now: float) -> None:
        share = plight.share
        wounds = [it for mark, it in WOUNDS.items() if self._is_new(name, it, share < mark, share > mark + RECOVERED)]
        if wounds:
            self._wake(f"{name} {wounds[0]}", name)
        if plight.is_fighting:
            if abs(now - self._fought.get(name, now - 2 * FIGHT_GAP)) > FIGHT_GAP:
                self._tell(Event("friend", f"{name} is in a fight", name, important=True))
                if name in hero.memory.friends.company.names:
                    hero.memory.friends.count(name, fights=1)
            self._fought[name] = now

    def _count_time(self, hero: Hero, name: str, is_near: bool, now: float) -> None:
        if not is_near:
            self._met.pop(name, None)
        elif abs(now - self._met.setdefault(name, now)) >= COUNT_EVERY:
            self._met[name] = now
            hero.memory.friends.count(name, seconds=COUNT_EVERY)

    def _watch_distance(self, hero: Hero, leader: str, now: float) -> None:
        if hero.beings(leader):
            if (leader, "left") in self._told:
                self._tell(Event("friend", f"You are with {leader} again", leader))
            self._missed = None
        elif self._missed is None:
            self._missed = now
        self._channel = "" if self._missed is None else "tell"
        lost = self.lost_for(now)
        if self._is_new(leader, "left", lost >= LEFT_BEHIND, not lost):
            self._wake(f"You have lost sight of {leader}", leader)
            self._say("I have been left behind. I am looking for you.")
        if self._is_new(leader, "lost", lost >= LOST, not lost):
            self._wake(f"You cannot find {leader}", leader)
            whereabouts = hero.navigator.called(hero.navigator.here())
            self._say(f"I cannot find you. Please come for me{f': I am in {whereabouts}' if whereabouts else ''}.")

    def _watch_self(self, hero: Hero) -> None:
        health = own_health(hero)
        if self._is_new("", "hurt", health < FRAIL + RECOVERED, health > 2 * FRAIL):
            self._say("I am badly hurt.")
        for spell in healing_spells(hero)[:1] or hero.spells()[:1]:
            level, most = hero.body.gauge(spell.pool) or (1, 1)
            if self._is_new("", "drained", not can_pay(hero, spell), level > most / 2 and can_pay(hero, spell)):
                self._say(f"I am out of {spell.pool}.")

    def _wake(self, text: str, name: str) -> None:
        self._tell(Event("friend", text, name, important=True, data={"urgent": True}))

    def _say(self, text: str) -> None:
        self.lines.append(Say(text, self._leader, self._channel))
