"""What every tile world answers alike behind the Game interface, whatever its wire."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from agent.core.game import Observation
from agent.core.option import Option
from agent.core.scene import Scene
from agent.core.text import spoken
from agent.games.tiles import describe
from agent.games.tiles.crafting import pack
from agent.games.tiles.crafting.goods import stashes
from agent.games.tiles.crafting.obtaining import tree_for
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.places import locate
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent
from agent.language.standing_rules import StandingRule
from agent.rpg.game import RpgGame
from agent.rpg.sheet import sheet


def _condition(thing: Thing) -> Hashable:
    return thing.id, thing.health, bool(thing.burning), thing.ripe, frozenset((thing.items or {}).items())


class TileGame(RpgGame):
    """A subclass calls `enter` with a state for each world, and gives that state a snapshot on every tick."""

    state: WorldState

    def enter(self, state: WorldState) -> None:
        self.state = state
        state.standing_rules = self.standing_rules
        state.work.reckon_needs = self._needs
        state.work.planned = lambda: self.planned

    def recipe_tree(self) -> RecipeTree | None:
        """What the aim takes, if it is something to be made or got."""
        return None

    def tree_for(self, work: Intent) -> RecipeTree | None:
        return tree_for(self.state, work) if work.verb in ("get", "gather", "make", "build") else None

    def _needs(self) -> Mapping[str, int]:
        tree = (self.state.work.step and self.tree_for(self.state.work.step)) or self.recipe_tree()
        return tree.uses if tree else {}

    def working_on(self, intent: Intent | None) -> None:
        self.state.work.engage(intent, self.for_stranger)

    def set_rules(self, rules: tuple[StandingRule, ...]) -> None:
        self.standing_rules = self.state.standing_rules = rules

    def count_in_sight(self, noun: str) -> int:
        """Land, structures and goods that lie about are seen too."""
        state = self.state
        cells = [it.at for it in state.find_all(noun) if state.being(it.id) or state.landmarks.again(it)]
        cells += [it.at for it in stashes(state) if noun in (it.items or ())]
        if not state.find(noun) and (place := locate(state, noun)):
            cells.append(place)
        return sum(map(state.map.in_sight, cells))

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
        state, beliefs = self.state, self.state.beliefs
        return {
            **state.pack,
            **{f"{item} worn": 1 for item in state.you.worn},
            **{f"{kind} built": state.counted(f"built {kind}") for kind in state.rules.structures},
            "cells seen": state.map.refreshed,
            "foes slain": state.counted("slain"),
            "things learnt": len(beliefs.held) + len(beliefs.tried) if beliefs.doubted else 0,
        }

    def scene(self) -> Scene:
        state, you = self.state, self.state.you
        (x, y), faced = state.at, state.faced
        near = [it for it in state.frame.things if -2 < it.at[0] - x < 2 and -2 < it.at[1] - y < 2]
        things = [_condition(it) for it in near if it.at == faced or it.kind in state.rules.structures]
        target = state.map.name_at(faced), *things
        is_calm = not (near or state.unsettled) and you.food > 0
        body, vitals = (you.asleep, you.worn), (you.food, you.drink)
        place, health = (state.at, you.facing), (you.health, you.max_health)
        return Scene(place, state.pack, target, body, vitals, *health, is_calm, place_matters=False)

    def works_by_chance(self, deed: Option) -> bool:
        """Slow work counts too, since nothing shows until the last blow."""
        state = self.state
        if deed.intent.verb == "gather" and (ground := state.map.terrain(state.faced)):
            return ground.chance < 1 or state.blows(ground) > 1
        return super().works_by_chance(deed) and state.occupied(state.faced)

    @abstractmethod
    def situation(self) -> str: ...

    def observe(self) -> Observation:
        state, tree = self.state, self.recipe_tree()
        sees, knows = describe.sights(state)
        short = tree.short if tree else {}
        return replace(
            sheet(self.hero, self.situation()),
            inventory=state.pack,
            sees=sees,
            knows=knows,
            needs=tuple(f"{count} {spoken(name)}" for name, count in short.items() if name != self.aim),
            tree=asdict(tree.tree) if tree else None,
            recipes=tuple(describe.recipe_lines(state)),
        )

    @cached_property
    def _viewing(self) -> describe.Viewing:
        return describe.Viewing()

    def view(self) -> Mapping[str, Any]:
        return self._viewing.view(self.state)
