"""Other ways to what is needed, where the server explains nothing: grounds, tools and packs not yet tried."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.rulebook import Terrain
from agent.core.skill import DONE, Skill
from agent.core.text import spoken
from agent.games.tiles.crafting.making import lacking
from agent.games.tiles.learning import elimination
from agent.games.tiles.learning.beliefs import Sample
from agent.games.tiles.moves import toward, travel
from agent.games.tiles.state import WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent

LEAST_HEALTH = 4  # with which to try what may hurt
MOST_BLOWS = 40
AT_HAND = 15  # steps
FAIR_SAMPLE, FULL_SAMPLE = 5, 25  # blows that have worked, in which a second yield would have shown


def may_be_tools(state: WorldState, name: str) -> list[str]:
    """The likeliest first. Where the first guess has goods to be won, it is a tool or, failing all, something else."""
    guess, in_vain = state.beliefs.guess, state.beliefs.samples.get(name, Sample()).in_vain or ()
    tools = sorted(guess.tools, key=lambda tool: (state.value(tool), tool))
    goods = sorted(guess.raw_materials, key=lambda item: (state.value(item), item))
    if name in guess.terrain and guess.terrain[name].gives:
        return tools + goods if set(tools) <= set(in_vain) else tools
    return goods + tools


def choose_sources(state: WorldState) -> dict[str, str]:
    """For each raw material: a ground that can be worked now, before one that is sure or rich."""

    def merit(item: str, name: str) -> tuple[object, ...]:
        ground, sample = state.rules.terrain[name], state.beliefs.samples.get(name, Sample())
        is_open = state.is_equipped_for(ground)
        can_be_opened = is_open or not state.rules.without(item).isdisjoint(ground.tools)
        share = sample.yields.get(item, 0) / max(1, sample.blows)
        return is_open and state.knows_of(name), can_be_opened, share > 0, is_open, round(share, 1)

    grounds: dict[str, list[str]] = {}
    for name, ground in state.rules.terrain.items():
        for item in ground.yields:
            grounds.setdefault(item, []).append(name)
    return {item: max(names, key=partial(merit, item)) if names[1:] else names[0] for item, names in grounds.items()}


def _is_untried(state: WorldState, name: str, ground: Terrain, enough: int) -> bool:
    """With what is carried now."""
    sample = state.beliefs.samples.get(name, Sample())
    if sample.worked and state.is_equipped_for(ground):
        return sample.worked < enough and not ground.restores
    if sample.in_vain is None:
        return True
    return not sample.worked and any(state.has(it) and it not in sample.in_vain for it in may_be_tools(state, name))


def _probe(state: WorldState, name: str, cell: Cell) -> Skill:
    """Until the blows have taught something."""

    def lessons() -> object:
        return state.map.name_at(cell), state.beliefs.samples.get(name), len(state.you.milestones)

    known = lessons()
    outcome = yield from travel(state, cell, beside=True)
    for _ in range(MOST_BLOWS):
        if not outcome or lessons() != known:
            break
        outcome = yield from toward(state, "gather", cell)
    return outcome


def _probes(state: WorldState, names: Iterable[str]) -> Iterator[Option]:
    """Each is scored by its walk and its blows."""
    for name in names if state.you.health >= LEAST_HEALTH else ():
        if found := state.ways.nearest(name):
            intent, skill = Intent("probe", name), partial(_probe, state, name, found[0])
            effort = found[1] + round(1 / state.rules.terrain[name].chance) - 1
            yield Option(f"probe_{name}", intent.order, intent, skill, "to learn what it gives", -effort)


def uncovering(state: WorldState, name: str) -> Option | None:
    """Work on a ground that has been seen to leave this one."""
    terrain, proven = state.rules.terrain, state.beliefs.proven
    covers = [it for it in terrain if it != name == terrain[it].leaves and proven("terrain", it, "leaves")]
    workable = _probes(state, (it for it in covers if state.is_equipped_for(terrain[it])))
    nearest = max(workable, key=lambda probe: probe.score, default=None)
    return nearest and nearest.but(why=f"it leaves {spoken(name)}")


def on_grounds(state: WorldState, thoroughly: bool = False) -> Iterator[Option]:
    """One that has given something unexpected may still give what was expected too, so it is sampled longer."""

    def is_due(name: str, ground: Terrain) -> bool:
        if thoroughly:
            return _is_untried(state, name, ground, FULL_SAMPLE)
        expected = state.beliefs.guess.terrain.get(name, ground).gives
        enough = FAIR_SAMPLE if expected and expected not in ground.yields else 1
        return _is_untried(state, name, ground, enough) and not _seems_barren(state, name)

    return _probes(state, (name for name, ground in state.rules.terrain.items() if is_due(name, ground)))


def _seems_barren(state: WorldState, name: str) -> bool:
    """It has been tried once, and was never thought to be good for anything."""
    ground, sample = state.rules.terrain[name], state.beliefs.samples.get(name, Sample())
    return sample.in_vain is not None and not (ground.gives or ground.restores)


def for_vital(state: WorldState, vital: str, thoroughly: bool) -> Iterator[Option]:
    """The grounds that may yet prove to restore it."""

    def may_restore(name: str, ground: Terrain) -> bool:
        sample = state.beliefs.samples.get(name, Sample())
        is_untasted = sample.worked and state.is_equipped_for(ground) and vital not in sample.tasted
        is_likely = thoroughly or not _seems_barren(state, name)
        return bool(is_untasted) or (is_likely and _is_untried(state, name, ground, 1))

    untasted = _probes(state, (name for name, ground in state.rules.terrain.items() if may_restore(name, ground)))
    return (probe.but(why=f"it may restore your {vital}") for probe in untasted)


def first_drink(state: WorldState) -> Iterator[Option]:
    """For its achievement, from where the first guess has it, though that may not quench thirst here."""
    springs = [name for name, ground in state.beliefs.guess.terrain.items() if "drink" in ground.restores]
    workable = [name for name in springs if state.is_equipped_for(state.rules.terrain[name])]
    return _probes(state, workable if state.undone("drink") else ())


def _press(command: str) -> Skill:
    """A refusal is a result too."""
    yield command
    return DONE


def _is_worth_a_try(state: WorldState, name: str, is_wanted: bool) -> bool:
    """A structure that stays is not built on speculation while its first guess stands."""
    is_supposed = elimination.is_supposed(state, name)
    if structure := state.rules.structures.get(name):
        return is_wanted if structure.becomes else is_supposed
    is_likely = is_supposed or not lacking(state, state.beliefs.guess.recipes[name])
    return not state.has(name) and (is_likely or is_wanted)


def on_recipes(state: WorldState, wanted: Collection[str]) -> Iterator[Option]:
    """A try costs one tick, so it is made on the spot with any pack that has not failed, and at its first station."""
    means, beliefs = elimination.means_in(state, state.frame), state.beliefs
    is_clear = not (state.occupied(state.faced) or state.landmarks.at(state.faced))
    for name, guess in beliefs.guess.recipes.items():
        is_settled = beliefs.proven("recipes", name, "needs") or elimination.ruled_out(state, name, means)
        if is_settled or not _is_worth_a_try(state, name, name in wanted):
            continue
        if name in state.rules.structures:
            verb, is_able = "build", is_clear and state.takes(name, state.map.name_at(state.faced))
        else:
            verb, is_able = "craft", means.keys() >= set(guess.at[:1]) and 0 not in state.at
        if is_able and state.pack:
            intent = Intent("test", name)
            option = Option(f"test_{name}", intent.order, intent, partial(_press, f"{verb} {name}"))
            yield option.but(why="to learn what it takes", effect=Effect.SETS_UP if verb == "build" else None)


def on_sites(state: WorldState, kinds: Iterable[str]) -> Iterator[Option]:
    """What is ready to be built, and has no ground at hand that is known to take it, is tried once on each other."""
    ground, tried = state.map.name_at(state.faced), state.beliefs.tried

    def skill(kind: str) -> Skill:
        tried.put(f"build {kind} on {ground}", "")
        return _press(f"build {kind}")

    for kind in kinds if ground and not (state.occupied(state.faced) or state.landmarks.at(state.faced)) else ():
        recipe, walks = state.recipe(kind), filter(None, map(state.ways.nearest, state.rules.structures[kind].on))
        is_due = recipe and f"build {kind} on {ground}" not in tried and not lacking(state, recipe)
        if is_due and all(walk > AT_HAND for _, walk in walks):
            intent = Intent("test", kind)
            option = Option(f"site_{kind}", intent.order, intent, partial(skill, kind), effect=Effect.SETS_UP)
            yield option.but(why=f"it may stand on {spoken(ground)}")
