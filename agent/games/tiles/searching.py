"""Exploring until something in particular turns up, and hunting."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.tiles.combat import fight, fight_with, fit, rest, winnable
from agent.games.tiles.crafting.goods import scavenge, stashes
from agent.games.tiles.exploring import roam, short
from agent.games.tiles.geography import SMALLEST
from agent.games.tiles.moves import approach, hindrance, travel
from agent.games.tiles.places import EDGES, locate
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import NEW, WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.verbs.seeking import LONGEST_SEARCH

FETCH_WITHIN = 60  # steps
LAIRS = "floor"  # the terrain on which to look for foes and their hoards
LIKELY_BY = {"lake": "water", "pond": "water", "river": "water", "forest": "tree", "cave": "rock"}
HAUNT = 20  # steps from where somebody was last seen
LATELY = 200  # ticks
COMBINGS = 30  # walks


@dataclass(frozen=True)
class Quarry:
    found: Callable[[], object]
    near: str = ""  # the terrain by which it is likely


def _is_spoil(state: WorldState, noun: str) -> bool:
    return noun in state.rules.items and state.sources.get(noun, noun) not in state.rules.terrain


def _unopened(state: WorldState) -> list[Thing]:
    return [stash for stash in stashes(state) if stash.items is None and state.distance(stash) < FETCH_WITHIN]


def spoils(state: WorldState, item: str) -> list[Option]:
    """The ways to what can be neither gathered nor made: a foe that drops it, and a chest not yet opened."""
    kinds = [kind for kind, it in state.rules.creatures.items() if item in it.drops and state.may("fight", kind)]
    prey = [being for being in state.beings if being.kind in kinds and winnable(state, being)]
    return [*(fight_with(state, foe) for foe in prey[:1]), *(scavenge(state, stash) for stash in _unopened(state)[:1])]


def _in_sight(state: WorldState, noun: str) -> bool:
    cell = locate(state, noun)
    return cell is not None and state.map.in_sight(cell)


def quarry_of(state: WorldState, noun: str) -> Quarry:
    rules, terrain = state.rules, state.sources.get(noun, noun)
    if terrain in rules.terrain:
        return Quarry(lambda: state.ways.nearest(terrain), rules.terrain[terrain].within or "")
    if noun in rules.items:
        return Quarry(lambda: spoils(state, noun), LAIRS)
    if any(kind in noun for kind in SMALLEST):
        near = next((ground for kind, ground in LIKELY_BY.items() if kind in noun), "")
        return Quarry(lambda: state.geography.of(noun, state.at), near)
    if noun in state.memory.cells.names or noun in EDGES:
        return Quarry(lambda: _in_sight(state, noun))
    if noun.removeprefix(NEW) in rules.structures:
        return Quarry(lambda: _in_sight(state, noun), LAIRS if noun.startswith(NEW) else "")
    hostile = noun in rules.creatures and rules.creatures[noun].hostile
    return Quarry(lambda: any(noun in state.names_of(being) for being in state.beings), LAIRS if hostile else "")


def _comb(state: WorldState, centre: Cell, found: Callable[[], object]) -> Skill:
    """People keep to their haunts, so the ground round where one was last seen comes before the unknown."""
    for _ in range(COMBINGS):
        *_, distances = state.ways.distance_maps()
        xs, ys = distances.offsets(centre)
        stale = state.frame.tick - state.map.seen[distances.area] > LATELY
        spots = stale & (abs(xs) + abs(ys) <= HAUNT) & state.map.walks[state.map.glyphs[distances.area]]
        if found() or not (spot := distances.least(spots, distances.distance)):
            break
        yield from travel(state, spot[0], until=partial(_glimpsed, state, spot[0], found))
    return DONE


def _glimpsed(state: WorldState, cell: Cell, found: Callable[[], object]) -> object:
    return found() or state.map.in_sight(cell)


def outing(state: WorldState, noun: str, found: Callable[[], object], near: str) -> Skill:
    if (noun in state.memory.cells.names or noun in EDGES) and (cell := locate(state, noun)):
        return Outcome(End.NO_PATH, f"{hindrance(state, cell)}; it lies {state.where(cell)}")
    if _is_spoil(state, noun) and (closed := _unopened(state)) and (yield from approach(state, closed[0])):
        return DONE
    if person := state.memory.events.people.get(noun):
        yield from _comb(state, person.at.cell or state.at, found)
    return (yield from roam(state, "", near, found))


def search(state: WorldState, intent: Intent, quarry: Quarry | None = None) -> Option:
    """One outing, for a raw material or whatever else has no place where it was last seen."""
    sought = quarry or quarry_of(state, intent.noun)
    skill = partial(outing, state, intent.noun, sought.found, sought.near)
    return Option(f"find_{short(intent.noun).lower()}", intent.order, intent, skill, patience=LONGEST_SEARCH)


def search_for(state: WorldState, noun: str) -> Option:
    return search(state, Intent("search", noun)).but(why="none is known", effect=Effect.MOVES)


def is_found(state: WorldState, noun: str) -> bool:
    if not _is_spoil(state, noun):
        return bool(quarry_of(state, noun).found())
    kinds = [kind for kind, creature in state.rules.creatures.items() if noun in creature.drops]
    lying = any(noun in (stash.items or ()) for stash in stashes(state))  # a closed chest is only a hope
    return lying or any(being.kind in kinds for being in state.beings)


def found(state: WorldState, intent: Intent) -> int:
    return 1 if is_found(state, intent.noun) else 0


def hunt(state: WorldState, intent: Intent) -> Option:
    """A fight; or, if so many are wanted and none is in sight, the search for one."""
    kind = intent.noun
    lasting = intent.is_bounded
    those_in_sight = "ordinal" in intent.args or (intent.args.get("count", "all") == "all" and not lasting)
    if kind not in state.rules.creatures or those_in_sight or is_found(state, kind):
        return fight(state, intent)
    can_heal = not fit(state) and state.you.food and not state.foes
    parts = [rest(state, Intent("rest")) if can_heal else search_for(state, kind)]
    return Option(f"hunt_{kind}", intent.order, intent, parts=lambda: parts, patience=2 * LONGEST_SEARCH)
