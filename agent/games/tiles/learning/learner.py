"""From what the server shows and refuses to beliefs. A game's wire calls these; none of them reads a wire."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from agent.core.relations import COMPASS, Cell, shifted, within
from agent.core.rulebook import Item, Recipe
from agent.core.text import spoken
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.learning import guessing
from agent.games.tiles.learning.beliefs import ASSUMED, CARRIED, REFUSED, SEEN
from agent.games.tiles.snapshot import Snapshot, Thing
from agent.games.tiles.state import WorldState

Goods = Mapping[str, int]
UNKNOWN_RECIPE = Recipe(needs={})


class Learner:
    def __init__(self, state: WorldState) -> None:
        self.state = state
        self.beliefs = state.beliefs
        self.before = state.frame  # the frame on which the hero last acted
        self._fires: dict[int, tuple[Goods, Goods, int]] = {}  # by container: what was burnt, what was left, the ticks
        self._demanded: dict[str, list[str]] = {}  # by recipe, what the last refusal said was missing
        self._concluded = -1, -1
        self._trodden: set[int] = set()  # glyphs
        self._read_legend()
        self._take_over_lacks()

    def _read_legend(self) -> None:
        known, legend = self.state.rules.terrain, self.state.map.legend
        strange = {name: glyph for glyph, name in legend.items() if name not in known}
        for name, glyph in strange.items():
            self.beliefs.hold("terrain", name, SEEN, "the server lists it", glyph=glyph)
        for name, ground in known.items() if strange else ():
            if ground.gives and name not in legend.values():
                self.beliefs.hold("terrain", name, SEEN, "the server does not list it", gives=None)

    def _take_over_lacks(self) -> None:
        """Older memories keep their corrections in scarcity memory."""
        state, lacks = self.state, self.state.memory.scarcity.lacks
        for key, lack in list(lacks.items()):
            sort, _, name = key.partition(":")
            if sort == "recipe" and name in state.rules.recipes:
                self.beliefs.hold("recipes", name, REFUSED, lack.reason, needs=dict(lack.goods))
                lacks.drop(key)
            elif sort == "tool" and name in state.sources:
                self.beliefs.hold("terrain", state.sources[name], REFUSED, lack.reason, tools=list(lack.goods))
                lacks.drop(key)

    # Every frame

    def watch(self, before: Snapshot) -> None:
        state, self.before = self.state, before
        if state.you.health:
            self._walked(state.at, "you stood on it")
        for thing in state.frame.things:
            self._note_kind(thing)
            if thing.items is not None and thing.kind not in UNDERFOOT:
                self._watch_fire(thing)
            if thing.items:
                self.met(thing.items, "you saw some")
        if not state.rules.items.keys() >= state.pack.keys():
            self.met(state.pack, "you carried it")

    def met(self, items: Iterable[str], source: str) -> None:
        known = self.state.rules.items
        for item in items:
            if item not in known:
                self.beliefs.hold("items", item, SEEN, source, exists=True)

    def conclude(self) -> None:
        """Once all of a frame has been studied."""
        if self._concluded != (self.beliefs.held.version, self.beliefs.tried.version):
            self.state.revise()
            if self.beliefs.doubted:
                guessing.fill_holes(self.state)
                self.state.revise()
            self._concluded = self.beliefs.held.version, self.beliefs.tried.version

    def _walked(self, cell: Cell, source: str) -> None:
        if not self.state.map.holds(cell) or (glyph := self.state.map.glyphs.item(cell)) in self._trodden:
            return
        self._trodden.add(glyph)
        name = self.state.map.name_at(cell)
        if name and not self.beliefs.proven("terrain", name, "walk"):
            self.beliefs.hold("terrain", name, SEEN, source, walk=True, deadly=False)

    def _note_kind(self, thing: Thing) -> None:
        rules, hold = self.state.rules, self.beliefs.hold
        if thing.kind == "corpse" and thing.items and thing.name in rules.creatures:
            hold("creatures", thing.name, SEEN, "its corpse held that", drops=dict(thing.items))
        elif thing.max_health and thing.kind != "player":
            self._walked(thing.at, f"a {spoken(thing.kind)} stood on it")
            if not self.beliefs.proven("creatures", thing.kind, "health"):
                hold("creatures", thing.kind, SEEN, "you saw one", health=thing.max_health)
            if thing.name and thing.kind not in rules.creatures:
                hold("creatures", thing.kind, ASSUMED, "it has a name", trades=True)
        elif not (thing.facing or thing.max_health or thing.kind in ("player", *UNDERFOOT, *rules.creatures)):
            if thing.kind not in rules.structures:
                hold("structures", thing.kind, SEEN, "you saw one", exists=True)
            if thing.items is not None and thing.kind not in rules.containers:
                hold("structures", thing.kind, SEEN, "you looked into one", container=True)

    def _watch_fire(self, now: Thing) -> None:
        was = next((thing for thing in self.before.things if thing.id == now.id), None)
        inside = dict(now.items or {})
        if now.burning and was and was.items is not None and not was.burning:
            self._fires[now.id] = Counter(was.items) - Counter(inside), inside, now.burning
        elif not now.burning and now.id in self._fires:
            burnt, left, ticks = self._fires.pop(now.id)
            for name, count in (Counter(inside) - Counter(left)).items():
                self._casts(name, now.kind, left, SEEN, "you cast it")
                self.beliefs.hold("recipes", name, SEEN, "you cast it", needs=dict(burnt), makes=count, ticks=ticks)

    # Ground

    @property
    def ground(self) -> str:
        """What the hero faced as it acted."""
        (left, top), rows, (x, y) = self.before.view.at, self.before.view.rows, self.state.faced
        shown = 0 <= y - top < len(rows) and 0 <= x - left < len(rows[0])
        return self.state.map.legend.get(rows[y - top][x - left], "") if shown else ""

    @property
    def _still_there(self) -> bool:
        """Or else somebody has cleared the cell first, and a refusal says nothing of that ground."""
        return self.ground in self.state.rules.terrain and self.ground == self.state.map.name_at(self.state.faced)

    def gathered(self, yields: Sequence[str]) -> None:
        """A rulebook has room for one yield. Of several, the expected one stays."""
        state, name, hold = self.state, self.ground, self.beliefs.hold
        if not (ground := state.rules.terrain.get(name)):
            return
        item = ground.gives if ground.gives and set(ground.yields) & set(yields) else yields[0]
        if ground.gives != item:
            guessing.other_yield(state, name, item)
        hold("terrain", name, SEEN, "you gathered it", gives=item)
        self._note_tools(name)
        if (left := state.map.name_at(state.faced)) and left != name:
            hold("terrain", name, SEEN, "you gathered it", leaves=left)
            if left not in self.beliefs.guess.terrain:
                hold("terrain", left, ASSUMED, f"it is what the {spoken(name)} leaves", walk=True)
        self._note_surroundings(name)

    def _note_tools(self, name: str) -> None:
        """A tool that the server has named stays, when another proves to work too."""
        state, beliefs = self.state, self.beliefs
        ground, carried = state.rules.terrain[name], [it for it in state.pack if it in state.rules.tools]
        if not state.is_equipped_for(ground):
            named = ground.tools if carried and beliefs.proven("terrain", name, "tools") else ()
            beliefs.hold("terrain", name, SEEN, "you gathered it", tools=[*named, *carried])
        fewest = beliefs.get(CARRIED, name, "tools")
        if not fewest or len(carried) < len(fewest.value):
            beliefs.hold(CARRIED, name, SEEN, "you gathered it", tools=carried)

    def _note_surroundings(self, name: str) -> None:
        state = self.state
        if not state.rules.terrain[name].within and name not in self.beliefs.guess.terrain:
            around = Counter(state.map.name_at(shifted(state.faced, side)) for side in COMPASS.values())
            commonest = max(filter(None, around), key=around.__getitem__, default=None)
            self.beliefs.hold("terrain", name, ASSUMED, "the first that you saw lay so", within=commonest)

    def barren(self, reason: str) -> None:
        if self._still_there:
            self.beliefs.hold("terrain", self.ground, REFUSED, reason, gives=None)

    def blocked(self, reason: str) -> None:
        state = self.state
        someone = any(thing.at == state.faced for thing in (*state.frame.things, *self.before.things))
        if self._still_there and not someone and spoken(self.ground) in reason:
            self.beliefs.hold("terrain", self.ground, REFUSED, reason, walk=False)

    def needs_tool(self, tool: str, reason: str) -> None:
        """If the server names none, it is taken to be one of those not carried."""
        state = self.state
        if not self._still_there:
            return
        believed = state.rules.terrain[self.ground].tools
        if tool:
            guessing.stands_in(state, tool, believed)
            # Tools that are better than it for some other ground may be so here too.
            ladders = [believed, *(ground.tools for ground in state.rules.terrain.values())]
            better = next((tools[tools.index(tool) + 1 :] for tools in ladders if tool in tools), ())
            tools = [tool, *(it for it in better if not state.has(it))]
        else:
            every = dict.fromkeys(it for ground in self.beliefs.guess.terrain.values() for it in ground.tools)
            tools = [it for it in every if not state.has(it)]
        if tools:
            self.beliefs.hold("terrain", self.ground, REFUSED, reason, tools=tools)
            self._note_surroundings(self.ground)

    def killed_by(self, cause: str) -> None:
        if cause in self.state.rules.terrain:
            self.beliefs.hold("terrain", cause, SEEN, "it killed you", deadly=True)

    # Recipes

    def _recipe(self, name: str) -> Recipe:
        return self.state.rules.recipes.get(name, UNKNOWN_RECIPE)

    def _in_reach(self, kinds: Iterable[str]) -> list[str]:
        things = (*self.before.things, *self.state.frame.things)
        near = {thing.kind for thing in things if within(thing.at, self.state.at, 1)}
        return [kind for kind in kinds if kind in near]

    def _by_hand(self, name: str, kinds: Iterable[str]) -> list[str]:
        """An item that the server lets the hero try to craft is not cast, so it takes no container."""
        rules = self.state.rules
        return [kind for kind in kinds if name in rules.structures or kind not in rules.containers]

    def made(self, name: str, count: int) -> None:
        """Crafted or built. What has left the pack is what it takes."""
        recipe, had = self._recipe(name), self.before.you.pack
        used = dict(Counter(had) - Counter(self.state.pack))
        at = self._by_hand(name, self._in_reach(recipe.at))
        fields: dict[str, Any] = {"needs": used, "makes": count, "at": at, "exists": True}
        kept = [item for item in self._demanded.pop(name, ()) if item not in used]  # needed, but not used up
        if kept or (recipe.mould and recipe.mould not in had):
            fields["mould"] = next(iter(kept), None)
        self.beliefs.hold("recipes", name, SEEN, "you made it", **fields)

    def lacks(self, name: str, missing: Goods, reason: str, container: Thing | None = None) -> None:
        """Of what is missing, the amount is now exact. Of the rest, no more is needed than was there."""
        had = (container.items or {}) if container else self.state.pack
        if container:
            self._casts(name, container.kind, had, REFUSED, reason)
        recipe = self._recipe(name)
        needs = {item: min(count, had[item]) for item, count in recipe.needs.items() if had.get(item)}
        needs |= {item: had.get(item, 0) + count for item, count in missing.items() if item != recipe.mould}
        self._demanded[name] = list(missing)
        unasked = [item for item in recipe.needs if item not in needs]
        for item in missing:  # among several, the amount tells which is which
            alike = [old for old in unasked if len(missing) == 1 or recipe.needs[old] == needs.get(item)]
            guessing.stands_in(self.state, item, alike)
        at = self._in_reach(recipe.at)
        fields: dict[str, Any] = {"needs": needs, "at": at if container else self._by_hand(name, at), "exists": True}
        if recipe.mould and recipe.mould not in (*had, *missing):
            fields["mould"] = None
        self.beliefs.hold("recipes", name, REFUSED, reason, **fields)

    def needs_station(self, name: str, kind: str, reason: str, cast: bool = False) -> None:
        """A refusal names only the first that is missing, so those that were in reach may be needed too."""
        believed = list(self._recipe(name).at)
        at = believed if cast else self._by_hand(name, believed)
        guessing.stands_in(self.state, kind, self.beliefs.guess.recipes.get(name, UNKNOWN_RECIPE).at)
        self.beliefs.hold("structures", kind, REFUSED, reason, exists=True)
        if kind not in at or at != believed:
            others = at if self.beliefs.proven("recipes", name, "at") else self._in_reach(at)
            self.beliefs.hold("recipes", name, REFUSED, reason, at=list(dict.fromkeys([*others, kind])), exists=True)

    def no_recipe(self, name: str, reason: str) -> None:
        self.beliefs.hold("recipes", name, REFUSED, reason, exists=False)

    def is_built(self, name: str, reason: str) -> None:
        self.beliefs.hold("structures", name, REFUSED, reason, exists=True)
        self.beliefs.hold("items", name, REFUSED, reason, exists=False)

    def builds_only(self, kinds: Iterable[str], reason: str) -> None:
        known, listed = self.state.rules.structures.keys(), set(kinds)
        for kind in sorted(known | listed):
            self.beliefs.hold("structures", kind, REFUSED, reason, exists=kind in listed)

    def is_cast(self, name: str, kind: str, reason: str) -> None:
        recipe = self._recipe(name)
        guessing.stands_in(self.state, kind, self.beliefs.guess.recipes.get(name, UNKNOWN_RECIPE).at)
        self.beliefs.hold("structures", kind, REFUSED, reason, exists=True, container=True)
        self.beliefs.hold(
            "recipes", name, REFUSED, reason, at=list(recipe.at) if kind in recipe.at else [kind], exists=True
        )

    def castings(self, kind: str, inside: Goods) -> list[str]:
        """What the hero would expect of lighting this."""
        recipes = self.state.rules.recipes
        there = [name for name, it in recipes.items() if kind in it.at and name in self.state.rules.items]
        moulded = [name for name in there if recipes[name].mould in inside]
        return moulded or [name for name in there if not recipes[name].mould]

    def _casts(self, name: str, kind: str, inside: Goods, evidence: str, source: str) -> None:
        """The container has shown what it makes with the mould that is in it."""
        expected = self.castings(kind, inside)
        moulds = (self._recipe(other).mould for other in expected)
        mould = next(filter(None, moulds), None)
        unsure = [other for other in expected if other != name and not self.beliefs.proven("recipes", other, "mould")]
        if name in expected or not guessing.stands_in(self.state, name, unsure):
            guessing.rule_out(self.state, unsure)
        self.state.revise()
        at = dict.fromkeys([kind, *self._in_reach(self._recipe(name).at)])
        self.beliefs.hold("recipes", name, evidence, source, mould=mould, at=list(at), exists=True)
        self.state.revise()

    def no_mould(self, container: Thing) -> None:
        guessing.rule_out(self.state, self.castings(container.kind, container.items or {}))

    # Items and creatures

    def examined(self, item: str, traits: Mapping[str, Any]) -> None:
        """A trait that is not told is one that it lacks."""
        plain = dict(Item())
        told = {trait: traits.get(trait, default) for trait, default in plain.items()}
        self.beliefs.hold("items", item, SEEN, "you examined it", **told)

    def inedible(self, item: str, reason: str) -> None:
        self.beliefs.hold("items", item, REFUSED, reason, food=0)

    def struck(self, being: Thing, damage: int) -> None:
        """One that is hurt may only be hitting back."""
        state = self.state
        armour = sum(state.rules.items[item].armour for item in state.you.worn if item in state.rules.items)
        if being.kind in state.rules.creatures:
            fields = {} if armour else {"damage": damage}
            unprovoked = {"hostile": True} if being.health == being.max_health and not being.name else {}
            self.beliefs.hold("creatures", being.kind, SEEN, "it attacked you", **fields, **unprovoked)

    def trades(self, being: Thing) -> None:
        if being.kind in self.state.rules.creatures:
            self.beliefs.hold("creatures", being.kind, SEEN, "it showed you its wares", trades=True)
