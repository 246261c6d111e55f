"""Crafter's few, broad aims, and the next steps toward each."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from agent.core.game import Aim
from agent.core.option import WAIT, Option, best_first
from agent.games.crafter import garden
from agent.games.crafter.fighting import hunt, trail
from agent.games.crafter.prospecting import CAVES, explore, search_for
from agent.games.crafter.shelter import doze, sleep
from agent.games.crafter.state import AWAKE_WITHIN, DUSK, EVENING, CrafterState
from agent.games.crafter.upkeep import HANDY, PRESSING, SPARE_STONE, Upkeep
from agent.games.tiles.crafting.gathering import can_gather, gather
from agent.games.tiles.crafting.making import lacking
from agent.games.tiles.crafting.obtaining import SEARCH, STEP, next_steps
from agent.games.tiles.crafting.recipe_tree import RecipeTree, tree_of
from agent.games.tiles.journeys import go
from agent.games.tiles.learning import trials
from agent.language.intent import Intent

LABELS = {
    "tools": "make pickaxes and swords of wood and stone",
    "garden": "plant a sapling and wall it in",
    "iron": "make an iron pickaxe and sword",
    "diamond": "find and mine a diamond",
    "harvest": "stay near the plant until it is ripe, and eat it",
    "monsters": "defeat a zombie and a skeleton",
    "survival": "stay alive and roam",
}
# Each tier is made at one sitting.
TIERS = {
    "tools": (("wood_pickaxe", "wood_sword"), ("stone_pickaxe", "stone_sword")),
    "iron": (("iron_pickaxe", "iron_sword"),),
}
ALL_TIERS = [tier for tiers in TIERS.values() for tier in tiers]
GARDENING = ("garden", "harvest")
FIRST_LOAD = 6  # of wood
FIRST_TABLE_BY = 65  # ticks
FIT = 7  # the health with which to pick a fight
SPARED = 3  # the least of any vital that slaying something may leave
NEAR_THE_PLANT = 24
IN_PASSING = 8  # steps that an untried ground is worth
HANDIEST = HANDY + 2  # the best score of any step but a need
PROSPECTING, NAPPING, ROAMING, IDLING = SEARCH - 1, SEARCH - 5, SEARCH - 10, SEARCH - 12
ASIDE = SEARCH + 7  # the best score of a step toward something other than the aim
DETOURS = {"tree": 6, "coal": 5, "iron": 9, "diamond": 40}  # steps that something needed later is worth now


def leads(state: CrafterState, tree: RecipeTree) -> Iterator[Option]:
    for item in tree.short:
        terrain = state.sources.get(item, "")
        if terrain and not (state.curfew and terrain in ("tree", "grass")) and not state.ways.nearest(terrain):
            probe = trials.uncovering(state, terrain) if state.beliefs.doubted and can_gather(state, item) else None
            yield probe.but(score=ASIDE) if probe else search_for(state, item).but(score=SEARCH + 1)


class Pursuit:
    def __init__(self, state: CrafterState) -> None:
        self.state = state
        self.upkeep = Upkeep(state)

    def achieved(self, aim: str) -> bool:
        state = self.state
        match aim:
            case "tools" | "iron":
                return not any(map(self._unmade, TIERS[aim]))
            case "garden":
                return not state.lacks("eat_plant") or bool(state.plant and not (state.growing and garden.gaps(state)))
            case "diamond":
                return not self._leftovers() or self._barren()
            case "harvest":
                return not state.lacks("eat_plant")
            case "monsters":
                return not self._quarry()
        return False

    def _quarry(self) -> list[str]:
        """The creatures yet to be slain, the rarest first. Hunger sees to those that are food."""
        creatures, unslain = self.state.rules.creatures, self.state.undone("slay")[::-1]
        return [kind for kind in unslain if self.state.beliefs.doubted or not creatures[kind].restores]

    def _unmade(self, tier: tuple[str, ...]) -> list[str]:
        """Less those of which every recipe that the hero can try so far has failed."""
        state = self.state
        return [item for item in tier if not state.has(item) and state.recipe(item) and not self._put_off(item)]

    def _put_off(self, item: str) -> bool:
        """A sword that seems to take something scarce must not hold up the pickaxes, or the garden."""
        state, recipe = self.state, self.state.recipe(item)
        if not recipe or state.has(item) or item in state.rules.tools or not state.beliefs.differs("recipes", item):
            return False
        return any(state.sources.get(part) not in ("tree", "stone") for part in lacking(state, recipe))

    def _leftovers(self) -> list[str]:
        """What has never been gathered, and what was put off."""
        return [*self.state.uncollected, *filter(self._put_off, chain(*ALL_TIERS))]

    def _barren(self) -> bool:
        """Some worlds hold no diamond."""
        tiles = self.state.map
        return not self.state.knows_of("diamond") and tiles.counts.total() == tiles.glyphs.size

    def aims(self) -> list[Aim]:
        state = self.state
        scores = {aim: 70.0 - 10 * place for place, aim in enumerate(LABELS)}
        if state.plant and state.distance(state.plant) <= NEAR_THE_PLANT:
            scores["harvest"] = scores["diamond"] + 1
        if state.night:
            scores["garden"] = scores["diamond"] - 1
        if not state.plant:
            scores["harvest"] = scores["garden"] - 1
        return [Aim(aim, LABELS[aim], score) for aim, score in scores.items() if not self.achieved(aim)]

    def recipe_tree(self, aim: str) -> RecipeTree | None:
        state = self.state
        if aim in GARDENING and state.has_tool:
            return garden.makings(state) if state.growing or not state.plant else None
        if aim == "survival" and state.has_tool:
            return None
        # Whatever the aim, the humbler tools come first.
        for tier in ALL_TIERS if aim in ("iron", "diamond") else TIERS["tools"]:
            if wanted := dict.fromkeys(self._unmade(tier), 1):
                if tier != ALL_TIERS[0]:
                    wanted |= state.masonry(1)  # to close a shelter
                elif not state.find("table") and state.frame.tick < FIRST_TABLE_BY - 20:
                    wanted[self._timber] = 2  # for the stone tools, at the same table
                return tree_of(state, wanted)
        return tree_of(state, dict.fromkeys(self._leftovers(), 1)) if aim == "diamond" else None

    @property
    def _timber(self) -> str:
        return self.state.rules.terrain["tree"].gives or "wood"

    def steps(self, aim: str) -> Iterator[Option]:
        """Best first. Most of the time a need comes before all else, and the rest is never worked out."""
        state = self.state
        needs = list(self.upkeep.steps())
        if state.you.asleep:
            yield from needs
            return
        hiding = state.night and not state.curfew and state.can_dig_in
        needs += self._gardening(aim)
        yield from best_first(need for need in needs if need.score > HANDIEST)
        rest = [need for need in needs if need.score <= HANDIEST]
        rest += [*(() if hiding else self._in_passing()), *self._toward(aim)]
        yield from best_first(step for step in rest if step.score > ASIDE)
        yield from best_first([*(step for step in rest if step.score <= ASIDE), *self._aside()])

    def _toward(self, aim: str) -> Iterator[Option]:
        state = self.state
        if tree := self.recipe_tree(aim):
            yield from self._work(tree)
        if state.beliefs.doubted:
            yield from self._trials(tree)
        loaded = not state.has_tool and state.has("wood") >= FIRST_LOAD and state.frame.tick < FIRST_TABLE_BY
        if loaded and aim not in GARDENING:
            yield from self._toward_stone()
        elif aim == "monsters" and state.you.health >= FIT:
            yield from (hunt(state, kind).but(score=STEP) for kind in self._quarry())
        if aim != "survival" and self._worth_prospecting():
            yield search_for(state, CAVES if state.knows_of("diamond") else "diamond").but(score=PROSPECTING)
        if state.night or aim != "survival":
            yield sleep(state, Intent("rest")).but(why="to pass the time", score=NAPPING)
        roam = explore(state, Intent("explore"))
        yield WAIT.but(score=IDLING) if state.curfew else roam.but(score=ROAMING)

    def _trials(self, tree: RecipeTree | None) -> Iterator[Option]:
        state = self.state
        if all(state.distance(foe) > 2 for foe in state.foes):
            wanted = [*(tree.short if tree else ()), *(["wall"] if state.walls_serve else ())]  # before the night
            tries = *trials.on_recipes(state, wanted), *trials.on_sites(state, state.undone("build"))
            yield from (option.but(score=HANDY + 1) for option in tries)
            for probe in trials.on_grounds(state):
                walk = -probe.score
                yield probe.but(score=HANDY + 1 - walk if walk <= IN_PASSING else ASIDE - 3 - walk / 10)
        if state.lacks("wake_up") and not state.can_dig_in:  # else the night is the time for it
            yield doze(state).but(score=HANDY - 9)

    def _aside(self) -> Iterator[Option]:
        """Under strange rules the aim may be out of reach. Any other achievement is then worth more than a search."""
        state, rules = self.state, self.state.rules
        if not state.beliefs.doubted:
            return
        for name in chain(*map(state.undone, ("gather", "build", "make"))):
            for step in self._work(RecipeTree(state, name, state.has(name) + 1)) if name in rules.obtainable else ():
                is_search = step.intent.verb == "search"
                yield step.but(score=PROSPECTING + 0.5 if is_search else min(ASIDE, SEARCH + step.score / 10))
        yield from (probe.but(score=SEARCH + 2) for probe in trials.first_drink(state))
        is_stuck = not rules.obtainable >= state.beliefs.guess.obtainable
        for probe in trials.on_grounds(state, thoroughly=True):
            yield probe.but(score=(SEARCH + 3 if is_stuck else PROSPECTING - 1) + probe.score / 10)

    def _worth_prospecting(self) -> bool:
        state = self.state
        return bool(state.uncollected and not state.knows_of("diamond")) or state.lacks("defeat_skeleton")

    def _work(self, tree: RecipeTree) -> Iterator[Option]:
        """Stations are cheap and the hero roams, so none is built before all the makings are in the pack."""
        state = self.state
        gathering = any(can_gather(state, item) for item in tree.short)
        for step in next_steps(state, tree, leads):
            if gathering and step.intent.verb in ("build", "make"):
                yield step.withhold("the makings are not all gathered", "they are")
            elif step.intent.noun == "furnace" and "table" in tree.short:
                yield step.withhold("it goes beside a table", "one is built")
            elif step.intent.verb in ("build", "make") and not gathering:
                yield step.but(score=HANDY + step.score / 100)
            elif step.intent.verb != "search" or step.score > SEARCH:
                yield step

    def _toward_stone(self) -> Iterator[Option]:
        """A table beside the rock serves for both tiers of tools."""
        state = self.state
        if not (found := state.ways.nearest("stone")):
            yield search_for(state, "stone").but(score=HANDIEST)
        elif found[1] > 1 and not state.find("table"):
            yield go(state, Intent("go", "stone")).but(score=HANDIEST)

    def _gardening(self, aim: str) -> Iterator[Option]:
        state, plant = self.state, self.state.growing
        if state.plant and state.lacks("eat_plant") and not state.night and state.distance(state.plant) <= 12:
            yield from (step.but(score=PRESSING + 1) for step in garden.tend(state))
        if aim not in GARDENING:
            return
        if not state.curfew or not garden.gaps(state):
            # Sown before evening, it grows through the night.
            hurry = PRESSING + 1 if not state.plant and state.hour < EVENING - 10 else STEP + 10
            yield from (step.but(score=hurry) for step in garden.tend(state))
        if plant and state.distance(plant) > AWAKE_WITHIN:
            yield garden.revisit(state, plant).but(score=SEARCH + 5)

    def _stock(self) -> Counter[str]:
        """What the rest of the game will take."""
        state, tiers = self.state, [self._unmade(tier) for tier in ALL_TIERS]
        tables = ["table"] if tiers[-1] else []  # by the ore, for the last tools
        if not state.has_tool:
            tables.append("table")  # by the trees, for the first
        stock: Counter[str] = Counter()
        for recipe in filter(None, map(state.recipe, chain(tables, self._leftovers(), *tiers))):
            stock.update(recipe.needs)
        if state.beliefs.doubted and any(tiers):  # trees are far from the ore, and there is no telling what is needed
            stock[self._timber] = state.rules.hero.stack
        if state.beliefs.doubted:  # nor may a den yield the makings of its wall
            stock |= Counter(state.masonry(SPARE_STONE))
        return stock | Counter(state.uncollected)

    def _in_passing(self) -> Iterator[Option]:
        state = self.state
        for item, count in self._stock().items():
            terrain = state.sources.get(item, "")
            wanted = terrain in DETOURS and state.has(item) < count and can_gather(state, item)
            if wanted and (found := state.ways.nearest(terrain)) and found[1] <= DETOURS[terrain]:
                option = gather(state, Intent("gather", item, {"count": "1"}))
                yield option.but(why="it is close, and will be needed", score=HANDY - 10 - found[1] / 10)
        is_ready = state.has("stone_sword") and (state.plant or state.frame.tick > DUSK)
        is_fit = state.you.health >= FIT and len(state.chasers) < 2
        for kind in self._quarry() if is_fit and (is_ready or state.beliefs.doubted) else ():
            costs = state.rules.creatures[kind].restores.items()
            is_affordable = all(getattr(state.you, vital) + change >= SPARED for vital, change in costs)
            if is_affordable and (found := trail(state, kind)) and found[1] <= 12:
                yield hunt(state, kind).but(score=HANDY - 8)
