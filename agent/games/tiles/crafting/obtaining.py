"""Getting a thing by whatever means: the next steps of its recipe tree."""

from collections.abc import Callable, Iterator
from typing import Any

from agent.core.option import Option, impossible
from agent.core.relations import Place
from agent.core.text import spoken
from agent.games.tiles.crafting.gathering import HANDFUL, gather, to_fetch
from agent.games.tiles.crafting.goods import stashes, take
from agent.games.tiles.crafting.making import craft, erect
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.crafting.room import with_room
from agent.games.tiles.crafting.stations import unless_another_does
from agent.games.tiles.geography import SMALLEST
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.placing import no_spot, spots, unknown_landmark
from agent.games.tiles.searching import FETCH_WITHIN, search_for, spoils
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent, Pins
from agent.language.standing_rules import bound

STEP = 60.0  # the score of a step that needs no walk
SEARCH = 20.0  # and of looking for something, which waits until the known things are done
LAST_RESORT = 3  # lost by a search for loot, while experiments may find a better way
WALK = 0.25  # lost for each step of the way
AT_ONCE = 6  # of a big order, so that the parts fit in the pack
ELBOW_ROOM = 8  # of the pack, for food and gear
# Added to a step's score, so that what is nearer the end comes first.
READY_MADE, GEAR, BUILDING, CRAFTING, LYING_ABOUT = 15, 10, 5, 2, 1

Leads = Callable[[Any, RecipeTree], Iterator[Option]]  # a game's own ways to what a tree lacks, such as hints and trade


def _ranked(option: Option, bonus: float = 0) -> Option:
    """An option's own score is minus the length of its walk."""
    return option.but(score=STEP + bonus + max(-30, option.score * WALK))


def _ways_to(state: WorldState, name: str, count: int) -> Iterator[Option]:
    if name in state.rules.structures:
        yield _ranked(unless_another_does(state, erect(state, Intent("build", name))), BUILDING)
    elif name in state.sources:
        option = gather(state, Intent("gather", name, {"count": str(count)}))
        yield _ranked(option)
        if option.withheld and state.blows(state.rules.terrain[state.sources[name]]):
            yield search_for(state, name).but(score=SEARCH)
    elif name in state.rules.recipes:
        option = craft(state, Intent("make", name, {"count": str(count)} if count > 1 else {}))
        yield _ranked(option, GEAR if name in state.rules.gear else CRAFTING)
    else:
        yield from map(_ranked, spoils(state, name))
        yield search_for(state, name).but(score=SEARCH - LAST_RESORT if state.beliefs.doubted else SEARCH)


def next_steps(
    state: WorldState, tree: RecipeTree, leads: Leads, fetch: bool = True, brief: bool = False
) -> list[Option]:
    """Every step that the tree calls for. One that cannot be taken yet is withheld, or if `brief` may be left out."""
    lying = [stash for stash in stashes(state) if stash.items and state.distance(stash) < FETCH_WITHIN] if fetch else []
    steps = list(leads(state, tree))
    for name, count in tree.short.items():
        if not (brief and name in tree.blocked):
            steps += _ways_to(state, name, count)
        stash = next((stash for stash in lying if name in (stash.items or ())), None)
        if stash and not (name == tree.tree.name and state.owns(stash) and stash.kind == "chest"):  # that is no gain
            option = take(state, Intent("take", name, {"count": str(count), "from": stash.kind}))
            steps.append(_ranked(option, READY_MADE if name in state.rules.recipes else LYING_ABOUT))
    return steps


def in_stages(state: WorldState, tree: RecipeTree) -> RecipeTree:
    """If the pack cannot hold all that the work takes, the tree of the first thing to be made on the way."""
    raw = sum(count for item, count in tree.uses.items() if item in state.sources)
    carried = sum(min(state.has(item), count) for item, count in tree.uses.items() if item not in state.sources)
    first = next((name for name in tree.short if name not in state.sources and state.recipe(name)), None)
    if not first or raw + carried + ELBOW_ROOM <= state.you.capacity:
        return tree
    return RecipeTree(state, first, state.has(first) + tree.short[first])


def tree_for(state: WorldState, intent: Intent) -> RecipeTree:
    """The next load of a step that gets, makes or builds."""
    count = min(AT_ONCE, intent.number("count", 1))
    tree = RecipeTree(state, intent.noun, state.has(intent.noun) + count)
    return in_stages(state, tree) if count == 1 else tree


def owned(state: WorldState, intent: Intent) -> int:
    return state.counted(f"built {intent.noun}") if intent.noun in state.rules.structures else state.has(intent.noun)


def _by_parts(state: WorldState, intent: Intent, leads: Leads) -> Option:
    """It is withheld at once if the work would break a standing rule."""
    tree = tree_for(state, intent)
    option = Option(
        f"{intent.verb}_{intent.noun}",
        intent.order,
        intent,
        parts=lambda: next_steps(state, tree, leads, fetch=intent.verb != "gather"),
    )
    for name in tree.short:
        recipe = state.recipe(name)
        verb = "build" if name in state.rules.structures else "make" if recipe else "gather"
        verb = verb if recipe or name in state.sources else "take"
        part = Option("", "", Intent(verb, name), spends=recipe.needs if recipe else ())
        if reason := bound(part, state.standing_rules, dict.fromkeys(part.spends, FAR)).withheld:
            return option.withhold(reason, "the rule is lifted")
    return option


def obtain(state: WorldState, intent: Intent, leads: Leads) -> Option:
    """Get, make or gather so many more of an item: at once if that can be done, else by its parts."""
    item = intent.noun
    if item in state.rules.structures:
        return construct(state, intent, leads)
    if intent.verb == "get" and (not item or "from" in intent.args):
        return take(state, intent)
    dropped = any(item in creature.drops for creature in state.rules.creatures.values())
    in_question = state.beliefs.doubted and item in state.rules.items and not state.beliefs.denied("recipes", item)
    if not (item in state.sources or item in state.rules.recipes or dropped or in_question):
        option = take(state, intent)
        reason = f"{spoken(item)} cannot be made or gathered, and you know of none lying about"
        return impossible(intent, reason) if option.withheld else option
    count = to_fetch(state, intent, HANDFUL if intent.verb == "gather" else 1)
    if state.has(item) + count > state.you.capacity:
        return impossible(intent, f"the pack holds only {state.you.capacity} things")
    if state.has(item) >= state.rules.hero.stack:
        return impossible(intent, f"you can carry only {state.rules.hero.stack} {spoken(item)}")
    if state.room > 0 and not intent.number("count", 0):  # with no number named, what fits will do
        count = min(count, state.room)
    work = intent.having({"count": str(count)})
    option = gather(state, work) if intent.verb == "gather" else craft(state, intent)
    if option.withheld or intent.verb == "get":
        option = _by_parts(state, work, leads)
    return _if_it_fits(state, option.but(pins=Pins(count=count)), work)


def _if_it_fits(state: WorldState, option: Option, work: Intent) -> Option:
    """Room for the whole step is reckoned first, so that nothing is dropped for one that would fail."""
    if work.is_bounded:  # it may end at any point
        work = work.having({"count": "1"})
    count = work.number("count", 1)
    uses = RecipeTree(state, work.noun, state.has(work.noun) + count).uses
    growth = tree_for(state, work.without("count")).fullest  # on the way to the first one
    if work.noun not in state.rules.structures:
        makings = uses.keys() - {work.noun} - state.rules.gear
        growth = max(growth, count - sum(min(state.has(item), uses[item]) for item in makings))
    return with_room(state, option, work, growth, uses)


def construct(state: WorldState, intent: Intent, leads: Leads) -> Option:
    """Build a structure in a place: at once if that can be done, else by its parts."""
    kind, args = intent.noun, intent.args
    in_question = state.beliefs.doubted and not state.beliefs.denied("recipes", kind)
    if kind not in state.rules.structures or not (kind in state.rules.recipes or in_question):
        return impossible(intent, f"{spoken(kind)} cannot be built")
    if (land := unknown_landmark(state, intent)) in (*SMALLEST, "water"):
        return Option(f"build_{kind}", intent.order, intent, parts=lambda: [search_for(state, land)])
    # The landmark may be a station that the work itself will build.
    awaited = unknown_landmark(state, intent) in RecipeTree(state, kind, 1).short.keys() - {kind}
    if "relation" in args and not awaited and not next(spots(state, intent, building=True), None):
        return impossible(intent, no_spot(state, intent))
    option = erect(state, intent)
    if option.withheld:
        option = _by_parts(state, intent, leads)
    beside_me = "me" in (args.get("reference"), args.get("other"))
    pins = Pins(Place(cell=state.at)) if beside_me else None
    return _if_it_fits(state, option.but(pins=pins), intent)
