"""A grid game's terrain, items, recipes and creatures, as read from one TOML file."""

from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Literal, Self

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, StringConstraints, model_validator

from agent.core.files import RULES
from agent.core.text import read_toml

BLANK = RULES / "blank.toml"

Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\s*[A-Za-z]\w{0,39}\s*$")]
Amount = Annotated[int, Field(gt=0, le=100_000)]
Goods = dict[Name, Amount]
Vital = Annotated[str, StringConstraints(pattern=r"^(health|food|drink)$")]
Vitals = dict[Vital, Annotated[int, Field(ge=-100_000, le=100_000)]]


class Row(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Hero(Row):
    health: Amount
    food: Amount
    pack: Amount  # things carried, all kinds together
    sight: Annotated[int, Field(gt=0, le=20)]
    hearing: Amount
    damage: Amount  # bare-handed
    hunger_ticks: Amount  # to lose a point of food
    heal_ticks: Amount  # to regain a point of health while fed; resting is three times as fast
    # The rest describe other games to the client. The realm's server does not read them.
    stack: Amount = 100_000  # things carried of one kind
    turns: bool = True  # without a turn action, the only way to face open ground is to step toward it
    diagonal: bool = False  # it steps and strikes in eight directions
    digging: Amount = 3  # steps that a way through a cleared cell counts for, beyond its blows


class Terrain(Row):
    glyph: Annotated[str, StringConstraints(pattern=r"^[!-~]$")]
    walk: bool = False
    opaque: bool = False
    deadly: bool = False
    gives: Name | None = None
    deed: Name = "mine"  # what gathering it is called
    tools: tuple[Name, ...] = ()  # any one of them will do; the humblest comes first
    work: Amount = 1  # blows to win one item
    leaves: Name | None = None  # what the cell becomes
    renews: NonNegativeInt = 0  # ticks until it is back; 0 is never
    within: Name | None = None  # the terrain to search for it
    bridge: Name | None = None  # the structure that fills it in, to be dug through
    # The rest describe other games to the client. The realm's server does not read them.
    also: tuple[Name, ...] = ()  # what it gives at other times
    chance: Annotated[float, Field(gt=0, le=1)] = 1  # that a blow gives anything
    restores: Vitals = {}  # with each blow; less than 0 is a cost
    hurts: NonNegativeInt = 0  # health lost by a step on it

    @property
    def yields(self) -> tuple[str, ...]:
        return (self.gives, *self.also) if self.gives else ()


class Item(Row):
    value: Amount = 1  # by rarity and labour
    food: NonNegativeInt = 0
    speed: Amount = 1  # blows that one swing of this tool counts for
    slot: Literal["hand", "body", "belt"] | None = None
    damage: NonNegativeInt = 0
    armour: NonNegativeInt = 0
    light: NonNegativeInt = 0  # added to sight


class Structure(Row):
    container: bool = False
    walk: NonNegativeInt = 0  # steps beyond which a station is built anew; 0 leaves that to its cost
    on: tuple[Name, ...] = ()  # the only terrain that takes it
    becomes: Name | None = None  # once built, it is this terrain and no landmark
    restores: Vitals = {}  # when it is ripe and is eaten


class Recipe(Row):
    """Makes the item or structure of its own name. At a container, the needs go inside and are lit."""

    needs: Goods
    makes: Amount = 1
    at: tuple[Name, ...] = ()  # stations that must all be within reach
    mould: Name | None = None  # goes into the container too, and comes out again
    ticks: Amount = 1  # for which the container burns


class Creature(Row):
    health: Amount
    damage: NonNegativeInt = 0
    hostile: bool = False
    trades: bool = False
    sight: Amount = 5
    strikes: Amount = 2  # ticks between blows
    count: Annotated[int, Field(ge=0, le=500)] = 0  # kept alive in the world
    renews: Amount = 300  # ticks until a dead one is replaced
    drops: Goods = {}
    # The realm's server does not read the rest.
    restores: Vitals = {}  # to its slayer
    shoots: bool = False
    within: Name | None = None  # the terrain to search for it


class Rulebook(Row):
    version: Literal[1]
    summit: tuple[Name, ...]  # what an ambitious hero makes, in order
    hero: Hero
    terrain: dict[Name, Terrain]
    items: dict[Name, Item]
    structures: dict[Name, Structure]
    recipes: dict[Name, Recipe]
    creatures: dict[Name, Creature]
    milestones: dict[Name, str] = {}  # name = "deed noun"

    @model_validator(mode="after")
    def _names_only_what_exists(self) -> Self:
        made = self.items.keys() | self.structures.keys()
        checks = [("summit", self.summit, made, "items"), ("recipes", tuple(self.recipes), made, "items")]
        for name, recipe in self.recipes.items():
            checks.append((f"recipes.{name}", (*recipe.needs, recipe.mould or ""), set(self.items), "items"))
            checks.append((f"recipes.{name}", recipe.at, set(self.structures), "structures"))
        for name, ground in self.terrain.items():
            checks.append((f"terrain.{name}", (*ground.tools, *ground.yields), set(self.items), "items"))
            checks.append((f"terrain.{name}", (ground.leaves or "", ground.within or ""), set(self.terrain), "terrain"))
            checks.append((f"terrain.{name}", (ground.bridge or "",), set(self.structures), "structures"))
        for name, built in self.structures.items():
            checks.append((f"structures.{name}", (*built.on, built.becomes or ""), set(self.terrain), "terrain"))
        for name, creature in self.creatures.items():
            checks.append((f"creatures.{name}", tuple(creature.drops), set(self.items), "items"))
            checks.append((f"creatures.{name}", (creature.within or "",), set(self.terrain), "terrain"))
        for where, names, known, table in checks:
            for name in names:
                if name and name not in known:
                    raise ValueError(f"{where} names '{name}', which is not under [{table}]")
        if len({ground.glyph for ground in self.terrain.values()}) < len(self.terrain):
            raise ValueError("two kinds of terrain share a glyph")
        try:
            TopologicalSorter({name: [*r.needs, *r.at, r.mould] for name, r in self.recipes.items()}).prepare()
        except CycleError as cycle:
            raise ValueError(f"recipes go round in a circle: {' > '.join(cycle.args[1])}") from None
        return self

    @cached_property
    def raw_materials(self) -> frozenset[str]:
        return frozenset(item for ground in self.terrain.values() for item in ground.yields)

    @cached_property
    def tools(self) -> frozenset[str]:
        """A raw material is none, even if some ground yields only to whoever carries it."""
        return frozenset(tool for ground in self.terrain.values() for tool in ground.tools) - self.raw_materials

    @cached_property
    def containers(self) -> tuple[str, ...]:
        return tuple(kind for kind, structure in self.structures.items() if structure.container)

    @cached_property
    def gear(self) -> frozenset[str]:
        """Items of which one is enough: they are worn, or used and not used up."""
        worn = (name for name, item in self.items.items() if item.slot)
        return frozenset((*worn, *self.tools, *(recipe.mould for recipe in self.recipes.values() if recipe.mould)))

    @cached_property
    def obtainable(self) -> frozenset[str]:
        """All that can be gathered, made, built or won from a creature, starting with nothing."""
        return self.without("")

    @cached_property
    def makings(self) -> dict[str, frozenset[str]]:
        """For a raw material its tools. For the rest, all the goods that go into it, and their stations and moulds."""
        tools = {ground.gives: frozenset(ground.tools) for ground in self.terrain.values() if ground.gives}
        return tools | {name: self._makings_of(name) for name in self.recipes}

    def _makings_of(self, name: str) -> frozenset[str]:
        found, unread = set[str](), [name]
        while unread:
            if recipe := self.recipes.get(unread.pop()):
                unread += recipe.needs.keys() - found
                found |= {*recipe.needs, *recipe.at, recipe.mould or name}
        return frozenset(found - {name})

    def without(self, lacking: str) -> frozenset[str]:
        """All that is obtainable before that is."""
        if lacking not in self._without:
            self._without[lacking] = self._find_without(lacking)
        return self._without[lacking]

    @cached_property
    def _without(self) -> dict[str, frozenset[str]]:
        return {}

    def _find_without(self, lacking: str) -> frozenset[str]:
        found: set[str | None] = {None, *(item for creature in self.creatures.values() for item in creature.drops)}
        while True:
            workable = (it for it in self.terrain.values() if not it.tools or found.intersection(it.tools))
            more = {item for ground in workable for item in ground.yields}
            more |= {name for name, it in self.recipes.items() if found.issuperset((*it.needs, *it.at, it.mould))}
            more.discard(lacking)
            if more <= found:
                return frozenset(filter(None, found))
            found |= more

    def is_cast(self, recipe: Recipe) -> bool:
        """Whether it is made inside a container and not by hand."""
        return any(station in self.containers for station in recipe.at)


def load_rulebook(path: Path) -> Rulebook:
    return read_toml(path, Rulebook)


def as_toml(rules: Rulebook) -> str:
    return tomli_w.dumps(rules.model_dump(mode="json", exclude_defaults=True, exclude_none=True))
