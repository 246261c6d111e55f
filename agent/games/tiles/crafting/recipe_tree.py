"""The recipe tree of something wanted, set against what the hero has: tools and stations included."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from agent.games.tiles.crafting.making import in_the_fire, lacking
from agent.games.tiles.crafting.stations import absent, station
from agent.games.tiles.learning.guessing import untried_grounds
from agent.games.tiles.state import WorldState
from agent.language.standing_rules import KEEP

SEVERAL = "all_of_these"  # the root of a tree of several things


@dataclass
class Need:
    name: str
    count: int
    have: int
    parts: list["Need"] = field(default_factory=list)


def _awaited(state: WorldState, kind: str) -> bool:
    """A station with a `walk` of its own is built wherever it is needed, so its makings are carried along."""
    return bool(state.find(kind)) and not state.rules.structures[kind].walk


class RecipeTree:
    """`short` is what must still be got, each thing after its parts. `uses` is all that the work will use."""

    def __init__(self, state: WorldState, name: str, count: int) -> None:
        self.state = state
        self.short: dict[str, int] = {}
        self.uses: Counter[str] = Counter()
        self.blocked: set[str] = set()  # what cannot be begun, for lack of its makings
        self.holes: list[str] = []  # what the hero knows no way to get
        self._stock = Counter(state.pack)
        for rule in state.standing_rules:
            if rule.verb == KEEP and rule.noun != name:  # what is to be kept must be got over and above
                self._stock[rule.noun] -= rule.count
        self._provided: set[str] = set()  # tools, moulds and stations that the work will make
        self._within: list[str] = []
        self.tree = self._need(name, count)

    def also(self, name: str, count: int) -> None:
        """Add something else that is wanted, to be got from what the rest leaves over."""
        if self.tree.name != SEVERAL:
            self.tree = Need(SEVERAL, 1, 0, [self.tree])
        self.tree.parts.append(self._need(name, count))

    @property
    def fullest(self) -> int:
        """The most things that the work adds to the pack at any time, if each part is made as soon as it can be."""
        state, load, most = self.state, 0, 0
        for name, count in self.short.items():
            if name not in state.rules.structures:
                load += count
            if name not in state.sources and (recipe := state.recipe(name)):
                load -= sum(recipe.needs.values()) * -(-count // recipe.makes)
            most = max(most, load)
        return most

    def _need(self, name: str, count: int) -> Need:
        have = min(count, self._stock[name])
        self._stock[name] -= have
        self.uses[name] += count
        need = Need(name, count, max(0, have))
        # A recipe that the server has corrected may go round in a circle.
        if have < count and name not in self._within:
            self._within.append(name)
            need.parts = self._parts(name, count - have)
            self._within.pop()
            left_over = self._stock[name]  # from the last batch
            self.short[name] = self.short.get(name, 0) + count - have + left_over
        return need

    def _parts(self, name: str, count: int) -> list[Need]:
        state = self.state
        if name in state.sources:
            tools = state.rules.terrain[state.sources[name]].tools
            return [self._provide(next(filter(state.has, tools), tools[0]))] if tools else []
        recipe = state.recipe(name)
        if not recipe:
            return self._for_a_hole(name)
        batches = -(-count // recipe.makes)
        self._stock[name] += batches * recipe.makes - count
        if (cast := in_the_fire(state, name, recipe)) and name not in self.short:
            batches -= 1
        if not batches:
            return []
        # A far station is not replaced until there is something to make at it: the errand may lead back there.
        if (waiting := lacking(state, recipe)) and not cast:
            self.blocked.add(name)
        unbuilt, alone = absent(state, recipe.at), len(recipe.at) == 1
        parts = [
            Need(kind, 1, 1)
            if waiting and alone and _awaited(state, kind)
            else self._provide(kind, kind not in unbuilt)
            for kind in recipe.at
        ]
        smelter = station(state, recipe.at[0]) if state.rules.is_cast(recipe) else None
        inside = dict(smelter.items or {}) if smelter else {}
        if smelter and smelter.kind not in self._provided:  # what is loaded already need not be fetched again
            self._provided.add(smelter.kind)
            self._stock.update({item: min(count, inside.get(item, 0)) for item, count in recipe.needs.items()})
        if recipe.mould:
            parts.append(Need(recipe.mould, 1, 1) if recipe.mould in inside else self._provide(recipe.mould))
        return parts + [self._need(item, each * batches) for item, each in recipe.needs.items()]

    def _for_a_hole(self, name: str) -> list[Need]:
        """Nothing is known to give it. It may lie in ground that has refused the hero's tools."""
        state = self.state
        if name in state.rules.obtainable or not state.beliefs.doubted:
            return []
        self.holes.append(name)
        tools = [
            ground.tools for kind, ground in untried_grounds(state) if state.beliefs.proven("terrain", kind, "tools")
        ]
        asked = state.beliefs.denied("recipes", name)
        return [self._provide(each[0]) for each in tools if asked and each and not any(map(state.has, each))]

    def _provide(self, name: str, stands: bool = False) -> Need:
        """Something that is used and not used up."""
        at_hand = stands or self.state.has(name)
        if at_hand or name in self._provided:
            self.uses[name] = max(1, self.uses[name])
            return Need(name, 1, 1 if at_hand else 0)
        self._provided.add(name)
        return self._need(name, 1)


def tree_of(state: WorldState, goods: Mapping[str, int]) -> RecipeTree | None:
    if not goods:
        return None
    first, *rest = goods.items()
    tree = RecipeTree(state, *first)
    for name, count in rest:
        tree.also(name, count)
    return tree
