"""A hero's side of a party. It runs on the hero's reader thread, between turns."""

from collections.abc import Mapping
from dataclasses import replace

from agent.control.controller import Controller
from agent.control.mandate import Mandate
from agent.core.errors import Problem
from agent.core.relations import Place
from agent.party.grapevine import Listener
from agent.party.jobs import Jobs
from agent.party.notices import Bulletin, Card, Charts, Gauge, Lexicon, Party, Retold, Seat
from agent.party.ranks import Ranks
from agent.rpg.capabilities import Being, Inventory
from agent.rpg.fellowship import Grouping
from agent.rpg.game import RpgGame
from agent.rpg.hero import Hero
from agent.rpg.people import meet

GAUGES = frozenset((name, "") for name in ("health", "mana", "food", "drink", "pack", "money", "night"))
STANDING = 0.7  # seconds, after which whoever is seen at a member's place must be that member
WORDS_EVERY = 5.0  # seconds; a large world's nouns are slow to list


class Member:
    def __init__(self, party: Party, controller: Controller) -> None:
        if not isinstance(controller.game, RpgGame):
            raise Problem(f"A party cannot play {controller.game.name}. It plays the realm, MUDs and Crossfire.")
        self.name = controller.board.state.name
        self.seat = party.seats[self.name] = Seat(controller.board, lambda: controller.board.state)
        party.game = controller.game.name
        self._party = party
        self._controller = controller
        self._game = controller.game
        self._jobs = Jobs(controller.arbiter, controller.game)
        self._ranks = Ranks(self.name, controller.arbiter)
        self._listener: Listener | None = None
        self._met: tuple[str, frozenset[str]] = "", frozenset()  # the world, and those who have been told all
        self._stands: dict[str, tuple[Place | None, float]] = {}  # where each of the others is, and since when
        self._bulletin = Bulletin()
        self._stamp: object = None
        self._lexicon = Lexicon()
        self._listed: object = None
        self._listed_at = -WORDS_EVERY
        controller.arbiter.party_mode = party.bulletin.mode

    def step(self) -> None:
        controller, bulletin = self._controller, self._party.bulletin
        if not (controller.linked and self._game.present):
            self.seat.card = None
            return
        hero = self._game.hero
        mates = {name: card for name, card in self._party.cards().items() if name != self.name}
        if not self._listener or self._listener.world != hero.memory.world:
            self._listener = Listener(self._party, self.name, hero)
        places = self._listen(hero, self._listener, mates)
        stamp = self._game.tick, controller.status, bulletin
        if stamp != self._stamp or not self.seat.card:
            self._stamp = stamp
            may_go_on = self._ranks.keep(hero, bulletin.formation, mates, places)
            self._heed(bulletin, may_go_on)
            while self._listener.parcels:
                self._jobs.collect(self._listener.parcels.pop(0))
            jobs, terms = bulletin.jobs.get(self.name, ()), self._listener.interpreters.get(self._party.first)
            has_ended_one = self._jobs.follow(jobs, places, terms, may_go_on and not self._ranks.has_chore)
            self._list_words(hero, has_ended_one)
            self._tell(hero, frozenset(mates))
            self.seat.card = self._card(hero, bulletin.watched)

    def _listen(self, hero: Hero, listener: Listener, mates: Mapping[str, Card]) -> dict[str, Place]:
        """Gives where the others are."""
        heard = listener.listen(hero, mates, self._controller.time)
        if self.name == self._party.first and hero.navigator.here().area:
            for rows in heard:
                self.seat.findings.add(Retold(rows))
        places, in_sight = listener.places(mates), {being.name for being in hero.navigator.beings()}
        afar = [replace(mates[name].being, place=place) for name, place in places.items() if name not in in_sight]
        meet(hero.memory, afar, self._controller.time)
        for name, place in places.items():
            if self._has_stood(mates[name], place):
                hero.sharing.point_out(name, place)
        return places

    def _has_stood(self, mate: Card, place: Place) -> bool:
        last, since = self._stands.get(mate.being.name, (None, 0.0))
        if place != last:
            self._stands[mate.being.name] = place, mate.time
        return place == last and mate.time - since >= STANDING

    def _tell(self, hero: Hero, mates: frozenset[str]) -> None:
        """Whoever has just come is told all that is known, and from then on the news."""
        world, told = self._met
        in_full = world != hero.memory.world or not mates <= told
        self._met = hero.memory.world, mates
        if charts := tuple(hero.sharing.charts(in_full)):  # before the rows that speak of their places
            self.seat.findings.add(Charts(charts))
        for finding in (*hero.memory.rows(hero.sharing.ledgers, in_full), *hero.sharing.findings(self.name, in_full)):
            self.seat.findings.add(finding)

    def _heed(self, bulletin: Bulletin, may_go_on: bool) -> None:
        controller, before, self._bulletin = self._controller, self._bulletin, bulletin
        is_waiting = bulletin.mode == "playing" and not may_go_on
        controller.arbiter.party_mode = "standing by" if is_waiting else bulletin.mode
        if bulletin.rules != before.rules:
            controller.orders.standing.rules.of_party = list(bulletin.rules)
            controller.orders.standing.bind()
        if self._party.has_one_goal:
            controller.voice.mates = tuple(self._party.seats)
            if bulletin.goal != before.goal:
                controller.arbiter.authority.mandate = Mandate(bulletin.goal)

    def _list_words(self, hero: Hero, at_once: bool) -> None:
        """An order may name what has only just been picked up, or named."""
        carried = hero.inventory.items() if hero.has(Inventory) else ()
        known = {item.name for item in carried}, hero.memory.cells.names.version
        if at_once or known != self._listed or abs(self._controller.time - self._listed_at) >= WORDS_EVERY:
            self._listed, self._listed_at = known, self._controller.time
            self._lexicon = Lexicon(self._game.verbs(), self._game.nouns(), hero.sharing.makings())

    def _card(self, hero: Hero, watched: frozenset[Gauge]) -> Card:
        game, arbiter = self._game, self._controller.arbiter
        pack = {item.name: item.count for item in hero.inventory.items()} if hero.has(Inventory) else {}
        is_own_master = arbiter.mode == "playing" and not (arbiter.staying or arbiter.queues["order"].waiting)
        shares_experience = hero.has(Grouping) and hero.grouping.has_groups
        return Card(
            being=Being(self.name, "player", hero.navigator.here(), is_person=True),
            world=hero.memory.world,
            tick=game.tick,
            time=self._controller.time,
            is_alive=game.alive,
            is_ready=game.alive and is_own_master,
            pack=pack,
            spare=self._jobs.spare(pack),
            gauges={gauge: reading for gauge in GAUGES | watched if (reading := game.read_gauge(*gauge))},
            progress=self._jobs.progress(),
            lexicon=self._lexicon,
            standing=self._ranks.standing,
            shares_experience=shares_experience,
            hunts_together=shares_experience and hero.sharing.hunts_together,
        )
