"""What every tile world answers alike behind the Game interface: the common deeds, and the scene told and shown."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

from agent.core.game import Login, Observation
from agent.core.intent import Intent
from agent.core.option import WAIT, Option, impossible
from agent.core.text import spoken
from agent.games.grid import combat, exploring, moves, obtaining, telling
from agent.games.grid.bill import Bill
from agent.games.grid.client import GridClient
from agent.memory import Memory

Deed = Callable[[Any, Intent], Option]  # it is given the game's own kind of scene


class GridGame(GridClient):
    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self._viewing = telling.Viewing()

    @abstractmethod
    def bill(self) -> Bill | None:
        """What the aim takes, if it is something to be made or got."""

    @abstractmethod
    def leads(self, bill: Bill) -> Iterator[Option]:
        """This game's own ways to what a bill lacks."""

    @abstractmethod
    def situation(self) -> str: ...

    def vitals(self) -> dict[str, tuple[int, int]]:
        you = self.scene.you
        return {"health": (you.health, you.max_health), "food": (you.food, you.max_food)}

    def deeds(self) -> dict[str, Deed]:
        """By verb."""
        return {
            "go": moves.go,
            "follow": moves.follow,
            "explore": exploring.explore,
            "find": exploring.find,
            **dict.fromkeys(("get", "gather", "make"), partial(obtaining.obtain, leads=self.leads)),
            "build": partial(obtaining.construct, leads=self.leads),
            "fight": combat.fight,
            "flee": combat.flee,
            "wait": lambda scene, intent: WAIT,
        }

    def option(self, intent: Intent) -> Option:
        deed = self.deeds().get(intent.verb)
        option = deed(self.scene, intent) if deed else impossible(intent, "there is no such deed in this world")
        kind = intent.args.get("to", intent.noun)
        if option.until == moves.UNTIL_SEEN and kind in self.rules.creatures:
            return option.but(withheld=f'{option.withheld}; "find a {spoken(kind)}" searches for one')
        return option

    def holdings(self) -> Mapping[str, int]:
        scene = self.scene
        return {
            **scene.pack,
            **{f"{item} worn": 1 for item in scene.you.worn},
            **{f"{kind} built": count for kind, count in scene.built.items()},
            "cells seen": scene.atlas.refreshed,
            "foes slain": scene.slain,
        }

    def observe(self) -> Observation:
        scene, bill = self.scene, self.bill()
        sees, knows = telling.sights(scene)
        short = bill.short if bill else {}
        return Observation(
            inventory=scene.pack,
            vitals=self.vitals(),
            situation=self.situation(),
            sees=sees,
            knows=knows,
            needs=tuple(f"{count} {spoken(name)}" for name, count in short.items() if name != self.aim),
            tree=asdict(bill.tree) if bill else None,
            recipes=tuple(telling.recipe_lines(scene)),
        )

    def view(self) -> Mapping[str, Any]:
        return self._viewing.view(self.scene)
