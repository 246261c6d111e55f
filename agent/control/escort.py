"""Whose company the hero keeps just now, and which of a companion's duties is due."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from agent.control.friend_news import FriendNews
from agent.control.menu import MenuBuilder
from agent.core.option import Option
from agent.core.plan import Plan
from agent.core.skill import End, Event, Outcome, Skill
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.memory.friends import Company
from agent.rpg.duties import SAVING, TENDING, Duties
from agent.rpg.fellowship import Fellowship
from agent.rpg.game import RpgGame
from agent.rpg.hero import Hero

OWNER = "your owner"
# A sentence of goal.txt that stands, as a rule does, whether or not a model reads the rest.
KEEP_COMPANY = re.compile(
    rf"(?:^|(?<=[.!?]\s))[ \t]*keep company with (?:my owner|the owner|(?P<name>{OWNER}|[\w-]+))(?:[.!]|[ \t\r]*$)",
    re.IGNORECASE | re.MULTILINE,
)
NO_OWNER = "goal.txt says to keep company with an owner, but none is named. Add --owner NAME."
HOLDING = ("wait", "guard", "patrol")  # verbs whose steps the hero must not be led away from
# Seconds for which a duty is left alone after it has failed, by its verb.
RESPITES, USUAL_RESPITE = {"follow": 0.3, "wait": 0.3, "heal": 1.0, "assist": 2.0, "group": 20.0}, 30.0
MEMBERS_RESPITE = 3.0  # one of the party does its part of grouping at once
GIVE_UP_AFTER, LOOK_AGAIN = 180.0, 60.0  # seconds without the leader; and from then on, between two short searches
SHORT_SEARCH = 20.0
ASK_AGAIN = 4.0  # seconds, after the game has had no clue to offer


class Escort:
    def __init__(self, menus: MenuBuilder, owners: Sequence[str], tell: Callable[[Event], None]) -> None:
        self.news = FriendNews(tell)
        self._menus = menus
        self._game = menus.game
        self._friends = menus.memory.friends
        self._owners = owners
        self._tell = tell
        self._written = ""  # the leader that goal.txt names
        self._is_following = False
        self._duties = Duties()
        self._resting: dict[str, float] = {}  # by a duty's id, until when
        self._hero: Hero | None = None  # while it has friends

    @property
    def leader(self) -> str:
        return self._friends.company.leader

    def read_goal(self, text: str) -> str:
        """Gives the rest of it."""
        found = KEEP_COMPANY.search(text) if self._game.verb("befriend") else None
        self._written = (found["name"] or OWNER) if found else ""
        if self._written.lower() == OWNER:
            self._written = next(iter(self._owners), "")
            if not self._written:
                self._tell(Event("notice", NO_OWNER))
        return KEEP_COMPANY.sub("", text) if found else text

    def takes_over(self, step: Intent) -> bool:
        """To follow an owner, with no end named, is to keep them company."""
        is_friend = step.noun in (self.leader, *self._friends.owners)
        if step.verb != "follow" or step.is_bounded or not is_friend:
            return False
        if not (self._game.verb("befriend") and self._may("befriend", step.noun)):
            return False
        if step.noun != self.leader:
            self._friends.ordered.put("leader", step.noun)
        return True

    def dismiss(self) -> None:
        """End what orders have set up."""
        self._friends.ordered.drop("leader")
        self._friends.grouped_with = ""

    def muster(self, order: Plan | None, is_free: bool) -> None:
        """Settle who the friends are. `is_free`: the hero is not held back."""
        friends, game = self._friends, self._game
        if not isinstance(game, RpgGame):
            return
        assigned = friends.assigned
        leader = friends.ordered.get("leader", "") or (assigned.leader if assigned.names else self._written)
        friends.owners = tuple(map(self._spelled, self._owners))
        leader = self._spelled(leader)
        friends.company = Company(leader if self._may("befriend", leader) else "", assigned.others)
        friends.guide = self._guide(order, is_free)
        self._is_following = is_free and not order and friends.guide == self.leader
        friends.is_guide_for_good = order is not None and len(order.ahead) == 1
        hero = game.hero if friends.names else None
        self._hero = hero if hero and hero.has(Fellowship) else None

    def _spelled(self, name: str) -> str:
        people = self._menus.memory.events.people
        if not name or name in people:
            return name
        return next((known for known in people if self._game.same_name(known, name)), name)

    def _guide(self, order: Plan | None, is_free: bool) -> str:
        step = order.step.intent if order and order.step.is_deed else Intent("")
        if step.verb in ("follow", "group") and step.noun != ME:
            name = step.noun
        else:
            name = (self.leader or self._friends.grouped_with) if is_free and step.verb not in HOLDING else ""
        return name if self._may("follow", name) else ""

    def _may(self, verb: str, name: str) -> bool:
        return not any(rule.speaks_of(verb, {name, name.lower()}) for rule in self._game.standing_rules)

    def watch(self) -> None:
        if self._hero:
            self.news.watch(self._hero, self._menus.now, self._is_following)

    def emergency(self) -> Option | None:
        """A duty that vies with the reflexes."""
        hero = self._hero
        return self._first(self._duties.aid(hero, self._menus.now), SAVING - 1) if hero and self._has_company else None

    def duty(self, above: float) -> Option | None:
        """The most pressing, if its score is so high."""
        hero, now, game, duties = self._hero, self._menus.now, self._game, self._duties
        if not (hero and self._has_company and isinstance(game, RpgGame)):
            return None
        keeping_up = duties.keeping_up(hero) if self._is_searching(now) else ()
        at_leisure = chain(duties.tending(hero, now, game.upkeep), duties.idling(hero)) if above < TENDING else ()
        return self._first(chain(duties.aid(hero, now), keeping_up, at_leisure), above)

    @property
    def _has_company(self) -> bool:
        return bool(self._friends.company.names)

    def _is_searching(self, now: float) -> bool:
        lost = self.news.lost_for(now)
        return lost < GIVE_UP_AFTER or lost % LOOK_AGAIN < SHORT_SEARCH

    def _first(self, duties: Iterator[Option], above: float) -> Option | None:
        for option in duties:
            if option.score <= above:
                break
            is_resting = 0 < self._resting.get(option.id, 0) - self._menus.now <= USUAL_RESPITE
            is_sound = option.effect is not Effect.ATTACKS_PLAYER and not (option.parts or option.advice)
            if is_sound and not is_resting and not self._menus.possible(option).withheld:
                return self._watched(option)
        return None

    def _watched(self, option: Option) -> Option:
        def skill() -> Skill:
            began, outcome = self._game.tick, (yield from option.skill())
            self._note(option, outcome, took_a_turn=self._game.tick != began)
            return outcome

        return option.but(skill=skill)

    def _note(self, option: Option, outcome: Outcome, took_a_turn: bool) -> None:
        intent, now = option.intent, self._menus.now
        if not (outcome and took_a_turn) or intent.verb == "group":
            self._resting = {name: end for name, end in self._resting.items() if end > now}
            self._resting[option.id] = now + RESPITES.get(intent.verb, USUAL_RESPITE)
            if intent.verb == "group" and intent.noun in self._friends.tidings:
                self._resting[option.id] = now + MEMBERS_RESPITE
        if outcome.end is End.REFUSED and intent.verb == "group" and intent.noun not in self._friends.tidings:
            self.news.ask(outcome.detail, now)
        elif outcome.end is End.REFUSED and option.id == "rejoin":
            self._resting[option.id] = now + ASK_AGAIN
