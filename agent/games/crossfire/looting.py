"""Which things are worth their weight, and picking them up."""

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import gear, pack
from agent.games.crossfire.exits import staying, step_onto
from agent.games.crossfire.frames import Item
from agent.games.crossfire.hero import slug
from agent.games.crossfire.items import (
    CURSED,
    KEYS,
    MONEY,
    UNPAID,
    VALUABLES,
    is_food,
    is_gear,
    noun_of,
    slot_of,
    weight,
)
from agent.games.crossfire.pictures import stem
from agent.games.crossfire.state import CrossfireState
from agent.language.intent import Intent

HEAVIEST_VALUABLE = 5000  # grams
LARDER = 60_000  # grams of food
MOST_SPARE = 60_000  # grams of what is carried only to be sold
LOOT_REACH = 10  # steps
MOST_CANDIDATES = 2  # for one slot, that wait to be checked for curses


def could_be_wanted(item: Item) -> bool:
    is_valuable = any(item.type in types for types in VALUABLES) and item.weight <= HEAVIEST_VALUABLE
    return item.weight >= 0 and (is_valuable or item.type in KEYS or is_food(item) or is_gear(item))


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


def pick_up(state: CrossfireState, item: Item, amount: int = 0) -> str:
    return f"move {state.hero.tag} {item.tag} {amount}"


def loot_in_reach(state: CrossfireState, reach: int = LOOT_REACH) -> Cell | None:
    if state.area.is_shop:
        return None
    near = (cell for cell in state.survey.noted["item"] if state.steps(cell, state.at) <= reach)
    fresh = (cell for cell in near if ("loot", cell) not in state.handled and state.map.walkable(cell))
    return state.nearest_of(fresh, reach)


def loot(state: CrossfireState, cell: Cell, noun: str = "") -> Skill:
    state.handled.add(("loot", cell))
    state.lessons += 1
    if not (outcome := (yield from step_onto(state, cell))):
        return outcome if noun else Outcome(End.DONE, "it was out of reach")
    taken, failure = False, Outcome(End.REFUSED, f"no {spoken(noun)} lies there")
    for item in state.hero.underfoot[:20]:
        picture = state.pictures.name(item.face)
        is_named = bool(noun) and noun in (noun_of(item), slug(stem(picture)))
        if is_named and item.flags & UNPAID:
            return Outcome(End.REFUSED, "it is for sale, so it has to be bought")
        if item.tag in state.hero.items and (is_named if noun else is_wanted(state, item)):
            result = yield from state.send(pick_up(state, item))
            taken, failure = taken or result.gained[noun_of(item)] > 0, result.refusal
            if item.type in KEYS:
                _unlock_doors(state)
        elif is_junk(state, item) and picture in state.survey.items_at(cell):
            state.lore.learn(picture, role="junk")
    if taken:
        return DONE
    return failure if noun else Outcome(End.DONE, "nothing was taken")


def _unlock_doors(state: CrossfireState) -> None:
    """With a new key, the doors that would not open are worth another try."""
    state.survey.forget_tests(state.survey.noted["door"])
    state.paint(state.survey.noted["door"])


def lying_about(state: CrossfireState) -> dict[str, list[Cell]]:
    """By their pictures' names, and underfoot by their own."""
    cells: dict[str, list[Cell]] = {noun_of(item): [state.at] for item in state.hero.underfoot if item.weight >= 0}
    for cell in state.screen.cells:
        for picture in state.survey.items_at(cell):
            cells.setdefault(slug(stem(picture)), []).append(cell)
    return cells


def take(state: CrossfireState, intent: Intent) -> Option:
    noun = intent.noun
    cells = lying_about(state).get(noun, ()) if noun else ()
    cell = state.nearest_of(cells) if noun else loot_in_reach(state)
    if cells and not cell:
        return impossible(intent, f"no way to the {spoken(noun)} is known")
    if not cell:
        return impossible(intent, f"no {spoken(noun)} lies in sight" if noun else "nothing of use lies near")
    why = f"what is worth its weight, {state.where(cell)}" if not noun else state.where(cell)
    return staying(
        state, Option(f"take_{noun}".strip("_"), intent.order, intent, lambda: loot(state, cell, noun), why), take
    )
