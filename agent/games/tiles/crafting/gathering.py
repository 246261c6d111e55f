"""Chopping, digging, picking and mining."""

from agent.core.option import Option, impossible
from agent.core.relations import Cell, steps_between
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.tiles.crafting.room import make_room
from agent.games.tiles.exploring import short
from agent.games.tiles.learning.guessing import open_minded
from agent.games.tiles.moves import toward, travel
from agent.games.tiles.state import WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins

HANDFUL = 4
COUNTS = ("1", "3", "5", "10")
MOST_BLOWS = 40  # at one cell
RETHINK = 12  # ticks


def to_fetch(state: WorldState, intent: Intent, default: int) -> int:
    """ "All" of what never runs out is half a pack."""
    fits = max(1, min(state.rules.hero.stack, state.you.capacity) - state.has(intent.noun))
    return intent.number("count", min(fits, state.you.capacity // 2 if intent.args.get("count") == "all" else default))


def can_gather(state: WorldState, item: str) -> bool:
    able = item in state.sources and state.blows(state.rules.terrain[state.sources[item]])
    return bool(able) and state.has(item) < state.rules.hero.stack


def harvest(state: WorldState, item: str, total: int) -> Skill:
    terrain = state.sources.get(item, "")
    had, began = state.has(item), state.frame.tick
    while state.has(item) < total:
        if state.sources.get(item) != terrain:
            return Outcome(End.REPLACED, f"the {spoken(terrain)} gives something else")
        if not state.is_equipped_for(state.rules.terrain[terrain]):
            return Outcome(End.REPLACED, f"the {spoken(terrain)} takes another tool")
        if not (found := state.ways.nearest(terrain)):
            if state.company.mates and state.frame.tick > began:
                return Outcome(End.DONE, "the rest is left to another")
            if state.has(item) <= had:
                return Outcome(End.NO_PATH, f"no more {spoken(item)} is known")
            return Outcome(End.REPLACED, f"got only {state.has(item) - had}: no more {spoken(item)} is known")
        with state.claiming(found[0], count=total - state.has(item), walk=found[1]):
            if not (outcome := (yield from _clear(state, found[0], item, total))):
                return outcome
    return DONE


def _clear(state: WorldState, cell: Cell, item: str, total: int) -> Skill:
    terrain, began = state.sources[item], state.frame.tick

    def gone() -> bool:
        return state.map.name_at(cell) != terrain or state.company.is_taken(cell)

    def in_doubt() -> bool:
        """In a party, others may have got there first, or found some nearer."""
        return gone() or (bool(state.company.mates) and state.frame.tick - began >= RETHINK)

    if not (outcome := (yield from travel(state, cell, True, in_doubt))):
        return outcome
    for _ in range(MOST_BLOWS):
        mistaken = state.sources.get(item) != terrain or not state.is_equipped_for(state.rules.terrain[terrain])
        if gone() or mistaken or steps_between(state.at, cell) != 1 or state.has(item) >= total:
            return DONE
        state.target = cell
        blow = toward(state, "gather", cell) if state.room > 0 else make_room(state, total - state.has(item), item)
        if not (outcome := (yield from blow)):
            return DONE if gone() else outcome  # another player may have been quicker
    return Outcome(End.TIMED_OUT, f"the {spoken(terrain)} gives nothing")


def gather(state: WorldState, intent: Intent) -> Option:
    item = intent.noun
    if item not in state.sources:
        return impossible(intent, f"{spoken(item)} is not to be gathered")
    terrain = state.sources[item]
    ground = state.rules.terrain[terrain]
    count = to_fetch(state, intent, HANDFUL)
    total = min(state.has(item) + count, state.rules.hero.stack)
    found = state.ways.nearest(terrain)
    option = Option(
        f"{ground.deed}_{short(item)}",
        f"{ground.deed} {count} {spoken(item)}",
        intent.having({"count": str(count)}),
        lambda: open_minded(state, harvest(state, item, total)),
        state.where(found[0]) if found else "",
        score=-found[1] if found else 0,
        params={"count": COUNTS},
        pins=Pins(count=count),
        effect=Effect.GAINS,
    )
    if not state.is_equipped_for(ground):
        return option.withhold(f"it takes a {spoken(ground.tools[0])}", "you have one")
    if state.has(item) >= state.rules.hero.stack:
        return option.withhold("you can carry no more of it", "some is used")
    if found:
        return option
    if spent := state.memory.scarcity.find(f"spent:{item}", state.now):
        return option.withhold(spent.reason, spent.until)
    if state.knows_of(terrain):
        return option.withhold(f"no way is known to the {spoken(terrain)}", "a way is found")
    return option.withhold(f"you know of no {spoken(terrain)}", "one is seen")
