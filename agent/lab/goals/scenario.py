"""A realm set up for a goal. It runs the scripted players, and keeps the server's own record of the hero."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from agent.core.relations import Cell, within
from agent.core.rulebook import Rulebook
from agent.lab.goals.geography import Geography
from agent.lab.goals.players import Script, ScriptedPlayer
from agent.servers.realm import Realm, heroes
from agent.servers.realm.things import REACH, Event, Fixture, Goods, Hero, Thing
from agent.servers.world import Frame

Verb = Literal["gather", "make", "build", "eat", "slay", "hit", "die", "loot", "buy", "sell", "give", "talk", "greet"]
SIZE = 96  # cells a side
AWAY = 10  # cells from the start, past which a hero who has died has left it again


@dataclass(frozen=True)
class Deed:
    verb: str
    what: str = ""
    count: int = 1
    whom: str = ""  # a name in lower case, or the id of what was looted


class Scenario(Realm):
    """With `mates`, the deeds and buildings of all the party count as the hero's."""

    def __init__(
        self, rules: Rulebook, seed: int, name: str, pack: Goods, scripts: Sequence[Script], mates: Sequence[str] = ()
    ) -> None:
        super().__init__(rules, seed, SIZE)
        self.party = {each: heroes.create(self, each) for each in (name, *mates)}
        for member in self.party.values():
            self.characters[member.name.lower()], member.items = member, dict(pack)
        self.hero = self.party[name]
        self.geography = Geography(self)
        self.deeds: list[Deed] = []
        self.trail: list[Cell] = []  # where the hero stood on each tick
        self.seen: set[Cell] = set()
        self.tempers: dict[str, str] = {}  # of every dwarf there has been, by name
        self.respawned = False  # it is at the start because it died, and not because it walked there
        players = {script.name.lower() for script in scripts}
        for creature in self.creatures.values():
            while creature.name.lower() in players:  # the checks tell people apart by name
                creature.name += "son"
        self.others = [ScriptedPlayer(script, self, self.hero) for script in scripts]

    def tick(self) -> dict[int, Frame]:
        frames = super().tick()
        for member in self.party.values():
            if member is not self.hero or not self.trail or self.trail[-1] != member.at:
                self._look_around(member)
        self.trail.append(self.hero.at)
        self.tempers |= {each.name.lower(): each.temper for each in self.creatures.values() if each.temper}
        self.respawned = not self.hero.health or (self.respawned and within(self.hero.at, self.start, AWAY))
        for other in self.others:
            other.play(frames)
        return frames

    def own(self, kind: str) -> list[Fixture]:
        return [thing for thing in self.things.values() if thing.kind == kind and thing.owner in self.party]

    def kind_of(self, name: str) -> str:
        """The nameless, such as goblins, go by their kind already."""
        return "dwarf" if name in self.tempers else "player" if name in self.characters else name

    def grant_milestones(self, who: Thing, deed: str, noun: str) -> None:
        super().grant_milestones(who, deed, noun)
        if who.name not in self.party or deed == "trade":
            return
        if deed == "loot":
            near = (thing for thing in self.around(who.at, REACH) if isinstance(thing, Fixture))
            source = next(thing for thing in near if thing.kind == noun and not thing.owner)
            self.deeds.append(Deed(deed, noun, whom=str(source.id)))
        else:
            self.deeds.append(Deed(deed, noun, self.rules.recipes[noun].makes if deed == "make" else 1))

    def tell(self, who: Thing, event: Event) -> None:
        super().tell(who, event)
        if who.name in self.party:
            self._note_own(who, event)
        elif event.get("from") in self.party:
            self._note_received(who, event)

    def _note_own(self, who: Thing, event: Event) -> None:
        match event["type"]:
            case "traded":
                self._note_goods("buy", event["got"], event["with"])
                self._note_goods("sell", event["gave"], event["with"])
            case "hit" if event["by_id"] == who.id:
                self.deeds.append(Deed("hit", whom=event["target"].lower()))
            case "died":
                self.deeds.append(Deed("die"))
            case "wares":
                self.deeds.append(Deed("talk", whom=event["from"].lower()))

    def _note_received(self, who: Thing, event: Event) -> None:
        if event["type"] == "got":
            self._note_goods("give", event["items"], who.name)
        elif event["type"] == "said" and re.search(rf"\b{who.name}\b", event["text"], re.IGNORECASE):
            self.deeds.append(Deed("greet", whom=who.name.lower()))

    def _note_goods(self, verb: Verb, goods: Goods, whom: str) -> None:
        self.deeds += [Deed(verb, item, count, whom.lower()) for item, count in goods.items()]

    def _look_around(self, member: Hero) -> None:
        radius, (x, y) = self.sight(member), member.at
        glyphs = self.field_of_view(member.at, radius)[0]
        rows, columns = (glyphs != ord(" ")).nonzero()
        self.seen.update(zip((columns + x - radius).tolist(), (rows + y - radius).tolist(), strict=True))
