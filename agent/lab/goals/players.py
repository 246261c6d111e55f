"""The other players of a goal. They follow a script, and act through the line protocol as anybody does."""

from random import Random
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, StringConstraints

from agent.core.relations import Cell, shifted, steps_between, within
from agent.core.rulebook import Amount, Goods, Name, Row
from agent.core.text import HERO_NAME
from agent.servers.realm import Realm, heroes
from agent.servers.realm.inventory import lacking
from agent.servers.realm.paths import FACINGS, beside, flood, nearest_free, route
from agent.servers.realm.things import TALKING_DISTANCE, Hero
from agent.servers.world import Frame

APPROACH_EVERY = 80  # ticks between one line or offer and the next
ANSWER_EVERY, MOST_ANSWERS = 40, 3  # so that a talkative hero is not kept talking
ARRIVES_FROM = 8  # steps from the hero, for a visitor
STROLL = 18  # cells from the start

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]


class Deal(Row):
    give: Annotated[dict[Name, Amount], Field(min_length=1, max_length=1)]
    want: Annotated[dict[Name, Amount], Field(min_length=1, max_length=1)]


class Script(Row):
    name: Annotated[str, StringConstraints(strip_whitespace=True, pattern=rf"^\s*{HERO_NAME.pattern}\s*$")]
    moves: Literal["stands", "visits", "strolls"] = "stands"
    at: Cell = (2, 2)  # from the start; a visitor appears near the hero instead
    arrives: NonNegativeInt = 0
    stays: Amount = 100_000  # ticks after meeting the hero
    pack: Goods = Field({})
    says: tuple[Line, ...] = ()  # one on each approach
    offers: tuple[Deal, ...] = ()  # likewise, round and round
    answers: Line | None = None  # when the hero speaks


class ScriptedPlayer:
    """It never hungers or dies. Once it has had a gift or a trade it asks no more, and a visitor leaves."""

    def __init__(self, script: Script, realm: Realm, hero: Hero) -> None:
        self.script, self.realm, self.hero = script, realm, hero
        self.body = heroes.create(realm, script.name)
        self.body.items = dict(script.pack)
        self._random = Random(f"{realm.seed} {script.name}")
        self._seat = 0
        self._met: int | None = None
        self._satisfied = False
        self._approaches = self._next_approach = self._answers = self._next_answer = 0
        self._destination = realm.start
        if not script.arrives:  # so that the hero's first frame, and so its first plan, has them in it
            self._join()
            self._send("wait")

    def play(self, frames: dict[int, Frame]) -> None:
        """Answer this tick's frame."""
        if not self._seat and self.realm.now >= self.script.arrives:
            self._join()
        if self._seat not in self.realm.seats:
            return
        frame = frames.get(self._seat, {"events": [], "offers": []})
        self.body.health, self.body.food = self.body.max_health, self.realm.rules.hero.food
        for event in frame["events"]:
            self._notice(event)
        if self._leaving():
            self.realm.disconnect(self._seat)
        else:
            self._send(self._answer_offer(frame["offers"]) or self._approach() or self._move())

    def _send(self, line: str) -> None:
        self.realm.hear(self._seat, line)

    def _say(self, text: str) -> None:
        self._send(f"say {text.replace('{hero}', self.hero.name)}")

    def _join(self) -> None:
        realm = self.realm
        if self.script.moves == "visits":
            reachable = flood(self.hero.at, realm.passable)
            out_of_sight = (cell for cell in reachable if steps_between(cell, self.hero.at) >= ARRIVES_FROM)
            self.body.at = next(out_of_sight, realm.start)
        else:
            x, y = (min(max(along, 1), realm.size - 2) for along in shifted(realm.start, self.script.at))
            self.body.at = nearest_free(realm, (x, y))
        realm.characters[self.script.name.lower()] = self.body
        self._seat = realm.connect()
        self._send(f"join {self.script.name}")

    def _notice(self, event: Frame) -> None:
        self._satisfied |= event["type"] in ("got", "traded")
        spoken_to = event["type"] == "said" and event["from"] == self.hero.name
        has_breath = self._answers < MOST_ANSWERS and self.realm.now >= self._next_answer
        if spoken_to and has_breath and self.script.answers:
            self._answers, self._next_answer = self._answers + 1, self.realm.now + ANSWER_EVERY
            self._say(self.script.answers)

    def _leaving(self) -> bool:
        if self._satisfied and self.script.moves == "visits":
            return True
        return self._met is not None and self.realm.now - self._met >= self.script.stays

    def _answer_offer(self, offers: list[Frame]) -> str:
        """It takes what it is after, at any price that is no worse than the worst of its own offers."""
        for offer in offers:
            deal = Deal(give=offer["want"], want=offer["give"])
            alike = [own for own in self.script.offers if own.want.keys() == deal.want.keys()]
            good = any(self._return_on(deal) >= self._return_on(own) for own in alike)
            if not good or lacking(self.body.items, deal.give):
                return f"decline {offer['from']}"
            if self._near_hero():
                return f"accept {offer['from']}"
        return ""

    def _return_on(self, deal: Deal) -> float:
        items = self.realm.rules.items
        got, paid = (sum(items[item].value * n for item, n in goods.items()) for goods in (deal.want, deal.give))
        return got / paid

    def _near_hero(self) -> bool:
        return bool(self.hero.health) and within(self.body.at, self.hero.at, TALKING_DISTANCE)

    def _approach(self) -> str:
        """Say the next line and make the next offer, if the hero is near and it is time."""
        script, now = self.script, self.realm.now
        if not self._near_hero() or now < self._next_approach or self._satisfied:
            return ""
        turn = self._approaches
        self._approaches, self._next_approach = turn + 1, now + APPROACH_EVERY
        if self._met is None:
            self._met = now
        if turn < len(script.says):
            self._say(script.says[turn])
        if not script.offers:
            return ""
        deal = script.offers[turn % len(script.offers)]
        give, want = (f"{count} {item}" for item, count in (*deal.give.items(), *deal.want.items()))
        return f"offer {self.hero.name} {give} for {want}"

    def _move(self) -> str:
        realm, here = self.realm, self.body.at
        if self.script.moves == "visits" and steps_between(here, self.hero.at) == 1:  # never block the hero's way
            return self._step_to(beside(here))
        if self.script.moves == "visits" and not within(here, self.hero.at, TALKING_DISTANCE - 1):
            return self._step_to(route(realm, here, self.hero.at)[-1:] + self._any_side())
        if self.script.moves == "strolls" and realm.now % 2:  # at half speed
            if not within(here, self._destination, 1) and (way := route(realm, here, self._destination)):
                return self._step_to(way[-1:] + self._any_side())
            self._destination = self._far_meadow()
        return "wait"

    def _far_meadow(self) -> Cell:
        offset = self._random.randint(-STROLL, STROLL), self._random.randint(-STROLL, STROLL)
        cell = shifted(self.realm.start, offset)
        suits = self.realm.terrain_at(cell) == "grass" and not within(cell, self.body.at, STROLL // 2)
        return cell if suits else self.body.at

    def _any_side(self) -> list[Cell]:
        return self._random.sample(beside(self.body.at), 4)

    def _step_to(self, choices: list[Cell]) -> str:
        x, y = self.body.at
        cell = next(filter(self.realm.free, choices), None)
        return FACINGS[cell[0] - x, cell[1] - y] if cell else "wait"
