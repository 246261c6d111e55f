"""What every tile world answers alike behind the Game interface, whatever its wire."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

from agent.core.game import Game, Observation
from agent.core.relations import Place
from agent.core.text import spoken
from agent.games.tiles import describe, pack
from agent.games.tiles.goods import stashes
from agent.games.tiles.obtaining import tree_for
from agent.games.tiles.people import people_in_words
from agent.games.tiles.places import locate
from agent.games.tiles.recipe_tree import RecipeTree
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent
from agent.language.standing_rules import StandingRule

DARK = 0.4  # daylight


class TileGame(Game):
    """A subclass calls `enter` with a state for each world, and gives that state a snapshot on every tick."""

    state: WorldState

    def enter(self, state: WorldState) -> None:
        self.state, state.standing_rules, state.needs = state, self.standing_rules, self._needs
        state.steps_ahead = lambda: self.planned

    def recipe_tree(self) -> RecipeTree | None:
        """What the aim takes, if it is something to be made or got."""
        return None

    def tree_for(self, work: Intent) -> RecipeTree | None:
        return tree_for(self.state, work) if work.verb in ("get", "gather", "make", "build") else None

    def _needs(self) -> Mapping[str, int]:
        tree = (self.state.work and self.tree_for(self.state.work)) or self.recipe_tree()
        return tree.uses if tree else {}

    def working_on(self, intent: Intent | None) -> None:
        if (intent, self.for_stranger) != (self.state.work, self.state.for_stranger):
            self.state.for_stranger = self.for_stranger
            self.state.engage(intent)

    def set_rules(self, rules: tuple[StandingRule, ...]) -> None:
        self.standing_rules = self.state.standing_rules = rules

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        state = self.state
        if name == "carried":
            return state.has(noun), 0
        if name == "seen":
            place = None if state.find(noun) else locate(state, noun)
            lying = [it.at for it in stashes(state) if noun in (it.items or ())]
            things = [it.at for it in state.find_all(noun) if state.being(it.id) or state.landmarks.again(it)]
            return sum(map(state.map.in_sight, [*things, *lying, *([place] if place else [])])), 0
        if name == "night":
            daylight = state.frame.daylight
            return None if daylight is None else (daylight < DARK, 1)
        return self.vitals().get(name)

    def way_back(self) -> Intent:
        return Intent("go", place=Place(cell=self.state.at))

    def is_essential(self, item: str, count: int) -> bool:
        return pack.is_essential(self.state, item, count)

    def spare(self, item: str, plan: Sequence[Intent]) -> int:
        state = self.state
        if not pack.is_plain(state, item) or any(intent.noun == item for intent in plan):
            return 0
        trees = [self.recipe_tree(), *(self.tree_for(intent) for intent in plan if intent.noun)]
        needed = max((tree.uses[item] for tree in trees if tree), default=0)
        return max(0, state.has(item) - max(needed + pack.rations(state, item), state.must_keep(item)))

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        return {
            **state.pack,
            **{f"{item} worn": 1 for item in state.you.worn},
            **{f"{kind} built": state.counted(f"built {kind}") for kind in state.rules.structures},
            "cells seen": state.map.refreshed,
            "foes slain": state.counted("slain"),
            "things learnt": (len(state.beliefs.held) + len(state.beliefs.tried)) * state.beliefs.doubted,
        }

    @abstractmethod
    def situation(self) -> str: ...

    def vitals(self) -> dict[str, tuple[int, int]]:
        you = self.state.you
        return {"health": (you.health, you.max_health), "food": (you.food, you.max_food)}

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
            places=tuple(describe.places_in_words(state)),
            people=people_in_words(state),
        )

    @cached_property
    def _viewing(self) -> describe.Viewing:
        return describe.Viewing()

    def view(self) -> Mapping[str, Any]:
        return self._viewing.view(self.state)
