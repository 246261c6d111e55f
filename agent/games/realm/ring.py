"""A closed ring of walls round a place. It is a house whose door is walled up last, from outside."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from agent.core.option import Option, impossible
from agent.core.relations import STEPS, Cell, Place, shifted, steps_between
from agent.core.skill import End, Outcome, Skill, linger
from agent.core.text import spoken
from agent.games.realm.house import AT_THE_SITE, DOOR, FROM_AFAR, HALF, LOAD, RING
from agent.games.realm.leads import leads
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting.goods import loot
from agent.games.tiles.crafting.making import lacking, raise_at
from agent.games.tiles.crafting.obtaining import next_steps
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.moves import travel
from agent.games.tiles.places import locate
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins
from agent.language.nouns import ME
from agent.language.params import Named
from agent.language.words import Words, texts

if TYPE_CHECKING:
    from agent.language.phrase import Phrase

SIDES = {  # each cell of the ring but the corners, with the cell outside it; the middle ones first
    (dx * HALF + dy * along, dy * HALF + dx * along): (dx, dy) for along in (0, -1, 1) for dx, dy in STEPS.values()
}


@dataclass(frozen=True)
class Surrounded(Named):
    """In "surround the chest with walls", the walls go without saying."""

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        said = texts(words)
        return words[: said.index("with")] if "with" in said and said[-1] in ("wall", "walls") else words


def _is_open(state: RealmState, cell: Cell) -> bool:
    return state.map.walkable(cell) and not state.landmarks.solid[cell]


def gaps(state: RealmState, centre: Cell) -> list[Cell]:
    """Rock, water and trees do as well as a wall."""
    return [cell for offset in (*RING, DOOR) if _is_open(state, cell := shifted(centre, offset))]


def _doors(state: RealmState, centre: Cell) -> Iterator[tuple[Cell, Cell]]:
    """Gaps by which the hero can leave, each with the cell outside it."""
    for offset, outward in SIDES.items():
        door = shifted(centre, offset)
        if _is_open(state, door) and _is_open(state, shifted(door, outward)):
            yield door, shifted(door, outward)


def _lay_one(state: RealmState, centre: Cell) -> Skill:
    door, outside = next(_doors(state, centre), (None, None))
    others = [cell for cell in gaps(state, centre) if cell != door]
    cell = min(others, key=lambda it: (state.occupied(it), abs(steps_between(state.at, it) - 1)), default=door)
    if not cell:
        return Outcome(End.REFUSED, "the ring is closed")
    if heap := next(iter(state.landmarks.at(cell)), None):
        return (yield from loot(state, Intent("loot", heap.kind, target=heap.id)).skill())
    if outside and cell == door and not (outcome := (yield from travel(state, outside))):
        return outcome
    if state.occupied(cell):
        return (yield from linger(5))
    return (yield from raise_at(state, "wall", cell))


def _parts(state: RealmState, centre: Cell) -> Iterator[Option]:
    cells, recipe = gaps(state, centre), state.recipe("wall")
    if not (cells and recipe):
        return
    tree = RecipeTree(state, "wall", min(LOAD, len(cells)))
    fetching = [step for step in next_steps(state, tree, leads) if step.id != "build_wall"]
    yield from fetching
    if not lacking(state, recipe):
        is_near = steps_between(state.at, centre) <= 2 * HALF + 2
        wall = Option("lay_ring", "lay a wall of the ring", Intent("build", "wall"), lambda: _lay_one(state, centre))
        score = AT_THE_SITE if is_near or not fetching else FROM_AFAR
        yield wall.but(score=score, spends=recipe.needs, effect=Effect.SETS_UP)


def enclose(state: RealmState, intent: Intent) -> Option:
    if centre := intent.cell:
        return Option("enclose", intent.order, intent, parts=lambda: _parts(state, centre))
    if not (found := state.at if intent.noun in ("", ME) else locate(state, intent.noun)):
        return impossible(intent, f"you know of no {spoken(intent.noun)}")
    if not state.map.known(found):
        return impossible(intent, "you have not seen that place; go there first")
    return Option("enclose", intent.order, intent, pins=Pins(Place(cell=found)))
