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
from agent.games.protocol.client import ProtocolClient
from agent.games.tiles import combat, describe, exploring, moves, obtaining
from agent.games.tiles.recipe_tree import RecipeTree
from agent.memory import Memory

Deed = Callable[[Any, Intent], Option]  # it is given the game's own kind of scene


class TileGame(ProtocolClient):
    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self._viewing = describe.Viewing()

    @abstractmethod
    def recipe_tree(self) -> RecipeTree | None:
        """What the aim takes, if it is something to be made or got."""

    @abstractmethod
    def leads(self, tree: RecipeTree) -> Iterator[Option]:
        """This game's own ways to what a bill lacks."""

    @abstractmethod
    def situation(self) -> str: ...

    def vitals(self) -> dict[str, tuple[int, int]]:
        you = self.state.you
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
            "wait": lambda state, intent: WAIT,
        }

    def option(self, intent: Intent) -> Option:
        deed = self.deeds().get(intent.verb)
        option = deed(self.state, intent) if deed else impossible(intent, "there is no such deed in this world")
        kind = intent.args.get("to", intent.noun)
        if option.until == moves.UNTIL_SEEN and kind in self.rules.creatures:
            return option.but(withheld=f'{option.withheld}; "find a {spoken(kind)}" searches for one')
        return option

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        return {
            **state.pack,
            **{f"{item} worn": 1 for item in state.you.worn},
            **{f"{kind} built": count for kind, count in state.built.items()},
            "cells seen": state.map.refreshed,
            "foes slain": state.slain,
        }

    def observe(self) -> Observation:
        state, tree = self.state, self.recipe_tree()
        sees, knows = describe.sights(state)
        short = tree.short if tree else {}
        return Observation(
            inventory=state.pack,
            vitals=self.vitals(),
            situation=self.situation(),
            sees=sees,
            knows=knows,
            needs=tuple(f"{count} {spoken(name)}" for name, count in short.items() if name != self.aim),
            tree=asdict(tree.tree) if tree else None,
            recipes=tuple(describe.recipe_lines(state)),
        )

    def view(self) -> Mapping[str, Any]:
        return self._viewing.view(self.state)
