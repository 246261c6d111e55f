"""Getting a thing by whatever means: the next steps of its recipe tree, and the skill that takes them to the end."""

from collections.abc import Callable, Iterator

from agent.core.intent import Intent
from agent.core.option import Option, best_first, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.standing_rules import bound
from agent.core.text import spoken
from agent.games.tiles.combat import fight_with, winnable
from agent.games.tiles.exploring import search
from agent.games.tiles.gathering import counted, gather
from agent.games.tiles.goods import loot_of, stashes, take, take_from
from agent.games.tiles.making import craft, erect
from agent.games.tiles.placing import no_spot, spots, unknown_landmark
from agent.games.tiles.recipe_tree import RecipeTree
from agent.games.tiles.state import WorldState

STEP = 60.0  # the score of a step that needs no walk
SEARCH = 20.0  # and of looking for something, which waits until the known things are done
WALK = 0.25  # lost for each step of the way
AT_ONCE = 6  # of a big order, so that the parts fit in the pack
FETCH_WITHIN = 60
SETBACKS = 6
LONGEST_JOB = 8000  # ticks

Leads = Callable[[RecipeTree], Iterator[Option]]  # more ways to what a bill lacks, such as hints and trade


def _ranked(option: Option, bonus: float = 0) -> Option:
    """An option's own score is minus the length of its walk."""
    return option.but(score=STEP + bonus + max(-30, option.score * WALK))


def _hunt(state: WorldState, item: str) -> Iterator[Option]:
    kinds = [
        kind for kind, creature in state.rules.creatures.items() if item in creature.drops and state.may("fight", kind)
    ]

    def prey() -> list[Option]:
        return [fight_with(state, being) for being in state.beings if being.kind in kinds and winnable(state, being)]

    def unopened() -> list[Option]:
        closed = (stash for stash in stashes(state) if stash.items is None and state.distance(stash) < FETCH_WITHIN)
        return [loot_of(state, stash, Intent("loot", stash.kind)) for stash in closed]

    yield from map(_ranked, prey()[:1] + unopened()[:1])
    yield search(state, item, "floor", lambda: prey() or unopened()).but(score=SEARCH)


def _ways_to(state: WorldState, name: str, count: int, place: Intent | None) -> Iterator[Option]:
    if name in state.rules.structures:
        yield _ranked(erect(state, place if place and place.noun == name else Intent("build", name)), 5)
    elif name in state.sources:
        terrain = state.sources[name]
        ground = state.rules.terrain[terrain]
        option = gather(state, Intent("gather", name, {"count": str(count)}))
        yield _ranked(option)
        if option.withheld and state.blows(ground):
            yield search(state, name, ground.within or "", lambda: state.nearest(terrain)).but(score=SEARCH)
    elif name in state.rules.recipes:
        yield _ranked(craft(state, Intent("make", name, {"count": str(count)})), 10 if name in state.rules.gear else 2)
    else:
        yield from _hunt(state, name)


def next_steps(
    state: WorldState,
    tree: RecipeTree,
    leads: Leads,
    place: Intent | None = None,
    fetch: bool = True,
    brief: bool = False,
) -> list[Option]:
    """Every step that the bill calls for. One that cannot be taken yet is withheld, or if `brief` may be left out."""
    state.keep = tree.uses
    lying = [stash for stash in stashes(state) if stash.items and state.distance(stash) < FETCH_WITHIN] if fetch else []
    steps = list(leads(tree))
    for name, count in tree.short.items():
        if not (brief and name in tree.blocked):
            steps += _ways_to(state, name, count, place)
        if stash := next((stash for stash in lying if name in (stash.items or ())), None):
            ready_made = 15 if name in state.rules.recipes else 1
            steps.append(_ranked(take_from(state, stash, Intent("take", name, {"count": str(count)})), ready_made))
    return [bound(step, state.standing_rules) for step in steps]


def work_through(state: WorldState, steps_now: Callable[[], list[Option]], decisive: str = "") -> Skill:
    """Take the best step again and again until none is left.

    A step that fails is left alone for a while, but if the `decisive` one is refused, all has failed.
    """
    failed: dict[str, int] = {}
    setbacks, outcome, end = 0, DONE, state.frame.tick + LONGEST_JOB
    while steps := best_first(steps_now()):
        tick = state.frame.tick
        step = next((step for step in steps if not step.withheld and failed.get(step.id, 0) <= tick), None)
        if tick > end:
            return Outcome(End.TIMED_OUT, f"could not {(step or steps[0]).label}")
        if step is None or setbacks > SETBACKS:
            blocked = next((step for step in steps if step.withheld), None)
            return (
                Outcome(End.NO_PATH, f"cannot {blocked.label}: {blocked.withheld}") if outcome and blocked else outcome
            )
        before = dict(state.pack), state.map.refreshed
        outcome = yield from step.skill()
        if step.id == decisive and not outcome and not any(each.withheld for each in steps_now()):
            return outcome
        if before != (state.pack, state.map.refreshed):
            setbacks = 0
        elif not outcome or state.frame.tick == tick:
            setbacks += 1
            failed[step.id] = state.frame.tick + 30
    return DONE


def _forbidden(state: WorldState, tree: RecipeTree) -> str:
    """A standing rule that the work would have to break."""
    for name in tree.short:
        recipe = state.recipe(name)
        verb = "build" if name in state.rules.structures else "make" if recipe else "gather"
        step = Option("", "", Intent(verb, name), spends=tuple(recipe.needs) if recipe else ())
        if reason := bound(step, state.standing_rules).withheld:
            return reason
    return ""


def obtain(state: WorldState, intent: Intent, leads: Leads) -> Option:
    """Get, make or gather so many more of an item, with all that this takes."""
    item = intent.noun
    if item in state.rules.structures:
        return construct(state, Intent("build", item, intent.args), leads)
    made = item in state.sources or item in state.rules.recipes
    picking_up = take(state, Intent("take", item, intent.args))
    at_one_go = not made and not picking_up.withheld and intent.number("count", 1) == 1
    if intent.verb == "get" and (not item or "from" in intent.args or at_one_go):
        return picking_up
    if (
        not made
        and picking_up.withheld
        and not any(item in creature.drops for creature in state.rules.creatures.values())
    ):
        return impossible(intent, f"{spoken(item)} cannot be made or gathered, and you know of none lying about")
    intent, total = counted(state, intent, 4 if intent.verb == "gather" else 1)
    if total > state.you.capacity:
        return impossible(intent, f"the pack holds only {state.you.capacity} things")

    def steps() -> list[Option]:
        tree = RecipeTree(state, item, min(total, state.has(item) + AT_ONCE))
        return next_steps(state, tree, leads, fetch=intent.verb != "gather") if tree.short else []

    label = f"{intent.verb} {total - intent.number('had', 0)} {spoken(item)}"
    reason = _forbidden(state, RecipeTree(state, item, total))
    return Option(f"get_{item}", label, intent, lambda: work_through(state, steps), withheld=reason)


def construct(state: WorldState, intent: Intent, leads: Leads) -> Option:
    """Build so many of a structure in a place, with all that this takes."""
    kind = intent.noun
    if kind not in state.rules.structures or kind not in state.rules.recipes:
        return impossible(intent, f"{spoken(kind)} cannot be built")
    if "me" in (intent.args.get("reference"), intent.args.get("other")) and "x" not in intent.args:
        intent = intent.having({"x": str(state.at[0]), "y": str(state.at[1])})  # where "me" stood when it was said
    # The landmark may be a station that the work itself will build.
    placed = "relation" in intent.args and unknown_landmark(state, intent) not in {
        *RecipeTree(state, kind, 1).short
    } - {kind}
    if placed and not next(spots(state, intent, building=True), None):
        return impossible(intent, no_spot(state, intent))
    total = state.built[kind] + intent.number("count", 1)

    def steps() -> list[Option]:
        left = total - state.built[kind]
        return next_steps(state, RecipeTree(state, kind, min(left, AT_ONCE)), leads, intent) if left > 0 else []

    reason = _forbidden(state, RecipeTree(state, kind, 1))
    return Option(
        f"build_{kind}", str(intent), intent, lambda: work_through(state, steps, f"build_{kind}"), withheld=reason
    )
