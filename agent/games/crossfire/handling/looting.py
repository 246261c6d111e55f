"""Which things are worth their weight, and picking them up."""

from collections.abc import Collection, Iterator

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import containers, gear
from agent.games.crossfire.moving import seeking
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.moving.journeys import staying
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.items import (
    CURSED,
    FOOD,
    KEYS,
    MONEY,
    UNPAID,
    is_food,
    is_gear,
    is_valuable,
    noun_from,
    noun_of,
    nouns_of,
    slot_of,
    weight,
)
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.exploring import unexplored
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.names import fits
from agent.rpg.deeds import as_option_for, by_parts, deed

HEAVIEST_VALUABLE = 5000  # grams
LARDER = 60_000  # grams of food
MOST_SPARE = 60_000  # grams of what is carried only to be sold
LOOT_REACH = 10  # steps
MOST_RUMMAGED = 20  # items of one cell
MOST_CANDIDATES = 2  # for one slot, that wait to be checked for curses
NOTHING_TAKEN = Outcome(End.DONE, "nothing was taken")


def could_be_wanted(item: Item) -> bool:
    is_treasure = is_valuable(item) and item.weight <= HEAVIEST_VALUABLE
    return item.weight >= 0 and (is_treasure or item.type in KEYS or is_food(item) or is_gear(item))


def is_junk(state: CrossfireState, item: Item) -> bool:
    """Not worth the walk to another with its picture."""
    return not could_be_wanted(item) or (is_gear(item) and not gear.is_promising(state, item))


def is_wanted(state: CrossfireState, item: Item) -> bool:
    if item.flags & (UNPAID | CURSED) or is_junk(state, item) or not state.may("take", noun_of(item)):
        return False
    if is_food(item):
        return weight(pack.food(state)) < LARDER
    if is_gear(item):
        rivals = [it.name for it in gear.candidates(state) if slot_of(it) == slot_of(item)]
        is_new = item.name not in rivals and len(rivals) < MOST_CANDIDATES
        return is_new and weight(pack.unneeded(state)) < 2 * MOST_SPARE
    return item.type == MONEY or item.type in KEYS or weight(pack.unneeded(state)) < MOST_SPARE


def loot_in_reach(state: CrossfireState, reach: int = LOOT_REACH) -> Cell | None:
    if state.area.is_shop:
        return None
    near = (cell for cell in state.survey.noted["item"] if state.steps(cell, state.at) <= reach)
    fresh = (cell for cell in near if ("loot", cell) not in state.visit.handled and state.map.walkable(cell))
    return state.ways.nearest_of(fresh, reach)


def is_called(state: CrossfireState, item: Item, noun: str) -> bool:
    """From afar it may have gone by its picture, or by its plural."""
    return noun in (*nouns_of(item), noun_from(item.plural), *state.names.nouns(state.pictures.name(item.face)))


def _snatch(state: CrossfireState, lot: Item) -> Skill:
    """Unless it was ordered, the hero does not wait for a far server to say how it went."""
    if state.work.step or lot.type in KEYS:
        return (yield from pick_up(state, lot))
    yield from containers.shut_all(state)
    yield state.goods.taking(lot)
    return DONE if state.is_ahead or lot.tag not in (it.tag for it in state.goods.underfoot) else NOTHING_TAKEN


def pick_up(state: CrossfireState, lot: Item) -> Skill:
    if not lot.location:
        yield from containers.shut_all(state)
    result = yield from state.send(state.goods.taking(lot))
    if lot.type in KEYS:
        _unlock_doors(state)
    return DONE if result.gained[noun_of(lot)] > 0 else result.refusal


def rummage(state: CrossfireState, cell: Cell) -> Skill:
    """Take what is wanted there, and learn which pictures are not worth a walk."""
    state.visit.mark("loot", cell)
    state.count_attempt()
    if not (yield from step_onto(state, cell)):
        return Outcome(End.DONE, "it was out of reach")
    outcome = NOTHING_TAKEN
    for item in state.goods.underfoot[:MOST_RUMMAGED]:
        picture = state.pictures.name(item.face)
        if item.tag in state.goods.items and is_wanted(state, item):
            outcome = (yield from _snatch(state, item)) or outcome
        elif is_junk(state, item) and picture in state.survey.items_at(cell):
            state.lore.learn(picture, role="junk")
    return outcome


def _unlock_doors(state: CrossfireState) -> None:
    """With a new key, the doors that would not open are worth another try."""
    state.survey.forget_tests(state.survey.noted["door"])
    state.paint(state.survey.noted["door"])


def _sightings(state: CrossfireState) -> Iterator[tuple[Cell, str, set[str]]]:
    """Each thing's name, and all that it answers to."""
    names, here = state.names, state.screen.at
    for item in state.goods.underfoot:
        if item.weight >= 0:
            by_look = names.nouns(state.pictures.name(item.face))
            yield here, noun_of(item), {*nouns_of(item), noun_from(item.plural), *by_look}
    meals = {noun_of(item) for item in (*state.goods.underfoot, *state.goods.carried) if is_food(item)}
    for cell in state.screen.cells:
        if cell != here and (pictures := state.survey.items_at(cell)):
            by_look = set().union(*map(names.nouns, pictures))
            for noun in map(noun_from, names.pile(cell, pictures)):
                yield cell, noun, {noun, *by_look, FOOD} if noun in meals else {noun, *by_look}


def names_in_sight(state: CrossfireState) -> list[str]:
    return list(dict.fromkeys(name for _, name, _ in _sightings(state)))


def lying_about(state: CrossfireState) -> dict[str, list[Cell]]:
    cells: dict[str, list[Cell]] = {}
    for cell, _, nouns in _sightings(state):
        for noun in sorted(nouns):
            if cell not in cells.setdefault(noun, []):
                cells[noun].append(cell)
    return cells


def _as_it_lies(noun: str, piles: Collection[str]) -> str:
    """A "key" may be a blue key."""
    return noun if noun in piles else next((name for name in piles if fits(noun, name)), noun)


def piles_of(state: CrossfireState, noun: str) -> list[Cell]:
    piles = lying_about(state)
    return piles.get(_as_it_lies(noun, piles), [])


def loot(state: CrossfireState, intent: Intent) -> Option:
    if rule := state.rule_against("take", ""):
        return impossible(intent, rule)
    if intent.noun:
        return as_option_for(intent, containers.take_from(state, intent.noun, "", 0))
    if not (cell := loot_in_reach(state)):
        return impossible(intent, "nothing of use lies near")
    why = f"what is worth its weight, {state.where(cell)}"
    return staying(state, Option("loot", intent.order, intent, lambda: rummage(state, cell), why), loot)


def _is_free(state: CrossfireState, item: Item, noun: str) -> bool:
    return item.weight >= 0 and not item.flags & UNPAID and (not noun or is_called(state, item, noun))


def _take_at(state: CrossfireState, cell: Cell, noun: str, count: int) -> Skill:
    """With nothing named, everything; with no count, all of it."""
    state.visit.mark("loot", cell)
    if not (outcome := (yield from step_onto(state, cell))):
        return Outcome(End.REFUSED, f"it cannot be reached: {outcome}")
    found = [it for it in state.goods.underfoot if it.weight >= 0 and (not noun or is_called(state, it, noun))]
    free = [item for item in found if not item.flags & UNPAID]
    if not free:
        absent = f"no {spoken(noun) or 'goods'} to be picked up there"
        return Outcome(End.REFUSED, "it is for sale, so it has to be bought" if found else absent)
    for lot in pack.first(free, count or pack.total(free)):
        if not (outcome := (yield from pick_up(state, lot))):
            return outcome
    return DONE


def _take_all(state: CrossfireState, cells: list[Cell], noun: str) -> Skill:
    left = set(cells)
    while cell := state.ways.nearest_of(left):
        left.remove(cell)
        if not (outcome := (yield from _take_at(state, cell, noun, 0))):
            return outcome
    return Outcome(End.DONE, "the rest cannot be reached") if left else DONE


def _seek(state: CrossfireState, noun: str) -> Skill:
    if (yield from seeking.look_through(state, lambda: piles_of(state, noun))) and piles_of(state, noun):
        return DONE
    return Outcome(End.REFUSED, f"no {spoken(noun)} was found in {state.area.title}")


def _after_search(state: CrossfireState, intent: Intent) -> Option:
    search = as_option_for(Intent("find", intent.noun), deed(lambda: _seek(state, intent.noun), effect=Effect.MOVES))
    return as_option_for(intent, by_parts(lambda: [search], amiss=f"no {spoken(intent.noun)} was found"))


def take(state: CrossfireState, intent: Intent) -> Option:
    """From the nearest pile. All of something is all that is in sight."""
    noun, piles = intent.noun, lying_about(state)
    if not noun and not intent.wants_all:
        return loot(state, intent)
    noun = _as_it_lies(noun, piles)
    cells = piles.get(noun, []) if noun else [cell for cells in piles.values() for cell in cells]
    is_worth_a_search = noun and state.area.depth and not state.area.is_shop and not state.has(noun)
    if not cells and is_worth_a_search and unexplored(state):
        return _after_search(state, intent)
    if not cells:
        return impossible(intent, f"no {spoken(noun)} lies in sight" if noun else "nothing lies in sight")
    if state.area.is_shop and not any(_is_free(state, item, noun) for item in state.goods.underfoot):
        return impossible(intent, f'what lies in a shop is for sale; "buy {spoken(noun) or "ITEM"}" buys it')
    if not (cell := state.ways.nearest_of(cells)):
        return impossible(intent, "no way there is known")

    def skill() -> Skill:
        if noun and intent.wants_all:
            return _take_all(state, cells, noun)
        return _take_at(state, cell, noun, intent.number("count", 0))

    return staying(state, as_option_for(intent, deed(skill, state.where(cell))), take)
