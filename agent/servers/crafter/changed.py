"""The game played by another rulebook."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import crafter
from crafter import objects

from agent.core.relations import STEPS
from agent.core.rulebook import Rulebook, Vitals

_TABLES_IN_USE = threading.Lock()
A_COW = 6  # the food that the game itself gives for one


class ChangedPlayer(objects.Player):  # type: ignore[misc]
    """What the game has in code and not in its tables: footing, drinking, meals, and who bites."""

    rules: Rulebook
    ticks = 0

    @property
    def walkable(self) -> list[str]:
        return [name for name, ground in self.rules.terrain.items() if ground.walk]

    def update(self) -> None:
        self.ticks += 1
        for step in STEPS.values():
            creature = self.world[self.pos + step][1]
            row = self.rules.creatures.get(type(creature).__name__.lower())
            if row and isinstance(creature, objects.Cow) and self.ticks % row.strikes == 0:
                self.health -= row.damage
        super().update()
        if not self.rules.creatures["zombie"].hostile:
            for creature in self.world.objects:
                creature.cooldown = 1

    def _move(self, direction: str) -> None:
        origin = tuple(self.pos)
        super()._move(direction)
        ground = self.rules.terrain[self.world[self.pos][0]]
        if tuple(self.pos) != origin:
            self.health -= self.health if ground.deadly else ground.hurts

    def _do_material(self, target: Any, material: str) -> None:
        ground = self.rules.terrain.get(material)
        if not ground or (ground.tools and not self.inventory[ground.tools[0]]):
            return
        self.world[target] = ground.leaves or material
        self._feel(ground.restores)
        if "drink" in ground.restores:
            self._thirst = 0
            self.achievements["collect_drink"] += 1
        if ground.gives and self.random.uniform() <= ground.chance:
            item = ground.yields[self.random.randint(len(ground.yields)) if ground.also else 0]
            self.inventory[item] += 1
            self.achievements[f"collect_{item}"] += 1

    def _do_object(self, creature: Any) -> None:
        super()._do_object(creature)
        row = self.rules.creatures.get(type(creature).__name__.lower())
        if row and creature.health <= 0:
            if isinstance(creature, objects.Cow):
                self.inventory["food"] -= A_COW
            self._feel(row.restores)

    def _feel(self, changes: Vitals) -> None:
        for vital, change in changes.items():
            self.inventory[vital] += change


def change_player(player: Any, rules: Rulebook) -> None:
    """In place, since every monster has hold of it."""
    player.__class__, player.rules = ChangedPlayer, rules


def tables_of(rules: Rulebook) -> dict[str, Any]:
    """The game's own tables, with the book's recipes in them, and the ground on which its creatures walk."""
    place, make = deepcopy(crafter.constants.place), deepcopy(crafter.constants.make)
    for name, recipe in rules.recipes.items():
        if name in make:
            make[name] |= {"uses": recipe.needs, "nearby": recipe.at}
        else:
            place[rules.structures[name].becomes or name]["uses"] = recipe.needs
    walkable = [name for name, ground in rules.terrain.items() if ground.walk and not ground.deadly]
    return {"place": place, "make": make, "walkable": walkable}


@contextmanager
def played_by(tables: dict[str, Any]) -> Iterator[None]:
    """The game keeps its tables in a module, so they are lent to it for one step at a time."""
    with _TABLES_IN_USE:
        stock = {name: getattr(crafter.constants, name) for name in tables}
        vars(crafter.constants).update(tables)
        try:
            yield
        finally:
            vars(crafter.constants).update(stock)
