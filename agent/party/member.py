"""A hero's side of a party. It runs on the hero's reader thread, between turns."""

from collections.abc import Mapping

from agent.control.controller import Controller
from agent.control.mandate import Mandate
from agent.core.errors import Problem
from agent.memory import Rows
from agent.party.grapevine import Grapevine
from agent.party.jobs import Jobs
from agent.party.notices import Bulletin, Card, Gauge, Lexicon, Party, Seat
from agent.rpg.capabilities import Being, Inventory
from agent.rpg.game import RpgGame
from agent.rpg.hero import Hero
from agent.rpg.people import meet

GAUGES = frozenset((name, "") for name in ("health", "mana", "food", "drink", "pack", "money", "night"))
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
        self._grapevine: Grapevine | None = None
        self._met: tuple[str, frozenset[str]] = "", frozenset()  # the world, and those who have been told all
        self._bulletin = Bulletin()
        self._stamp: object = None
        self._lexicon = Lexicon()
        self._listed_at = -WORDS_EVERY
        controller.arbiter.party_mode = party.bulletin.mode

    def step(self) -> None:
        controller, bulletin = self._controller, self._party.bulletin
        if not (controller.linked and self._game.present):
            self.seat.card = None
            return
        hero = self._game.hero
        mates = {name: card for name, card in self._party.cards().items() if name != self.name}
        self._listen(hero, mates)
        stamp = self._game.tick, controller.status, bulletin
        if stamp != self._stamp or not self.seat.card:
            self._stamp = stamp
            self._heed(bulletin)
            has_ended_one = self._jobs.follow(bulletin.jobs.get(self.name, ()), mates)
            self._list_words(hero, has_ended_one)
            self._tell(hero, frozenset(mates))
            self.seat.card = self._card(hero, bulletin.watched)

    def _listen(self, hero: Hero, mates: Mapping[str, Card]) -> None:
        memory, self._grapevine = hero.memory, self._grapevine or Grapevine(self._party, self.name)
        for finding in self._grapevine.news(memory.world):
            if isinstance(finding, Rows):
                memory.adopt(finding)
            else:
                hero.sharing.take_in(finding)
        in_sight = {being.name for being in hero.navigator.beings()}
        afar = [card.being for name, card in mates.items() if name not in in_sight and card.world == memory.world]
        meet(memory, map(hero.sharing.located, afar), self._controller.time)

    def _tell(self, hero: Hero, mates: frozenset[str]) -> None:
        """Whoever has just come is told all that is known, and from then on the news."""
        world, told = self._met
        in_full = world != hero.memory.world or not mates <= told
        self._met = hero.memory.world, mates
        for finding in (*hero.memory.rows(hero.sharing.ledgers, in_full), *hero.sharing.findings(self.name, in_full)):
            self.seat.findings.add(finding)

    def _heed(self, bulletin: Bulletin) -> None:
        controller, before, self._bulletin = self._controller, self._bulletin, bulletin
        controller.arbiter.party_mode = bulletin.mode
        if bulletin.rules != before.rules:
            controller.orders.standing.rules.of_party = list(bulletin.rules)
            controller.orders.standing.bind()
        if self._party.has_one_goal:
            controller.voice.mates = tuple(self._party.seats)
            if bulletin.goal != before.goal:
                controller.arbiter.authority.mandate = Mandate(bulletin.goal)

    def _list_words(self, hero: Hero, at_once: bool) -> None:
        if at_once or abs(self._controller.time - self._listed_at) >= WORDS_EVERY:
            self._listed_at = self._controller.time
            self._lexicon = Lexicon(self._game.verbs(), self._game.nouns(), hero.sharing.makings())

    def _card(self, hero: Hero, watched: frozenset[Gauge]) -> Card:
        game, arbiter = self._game, self._controller.arbiter
        pack = {item.name: item.count for item in hero.inventory.items()} if hero.has(Inventory) else {}
        is_own_master = arbiter.mode == "playing" and not (arbiter.staying or arbiter.queues["order"].waiting)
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
        )
