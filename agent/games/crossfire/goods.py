"""Items: which are worth their weight, picking them up, eating, and finding out which gear is better."""

import math
import re
from collections.abc import Callable

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.exits import staying, step_onto
from agent.games.crossfire.frames import Item
from agent.games.crossfire.hero import APPLIED, CURSED, FULL, LOCKED, MONEY, UNPAID, Hero, slug
from agent.games.crossfire.pictures import stem
from agent.games.crossfire.state import CrossfireState
from agent.language.intent import Intent

# The protocol's types of item.
MEALS, FLESH = range(601, 602), range(622, 628)
KEYS = range(800, 820)
GEAR = (range(100, 150), range(250, 322))  # weapons for the hand; armour of all kinds
SHIELDS = range(260, 270)
VALUABLES = (range(381, 392), range(651, 722), range(1001, 1030), range(2000, 2040))  # jewels, magic, coins and gems
TAINTED = re.compile(r"poison|zombie|ghoul|spider|scorpion|snake|centipede|slime|mushroom|fungus|blood|corpse")

HEAVIEST_VALUABLE = 5000  # grams
HEAVIEST_GEAR = 60_000
LARDER = 60_000  # grams of food
MOST_SPARE = 60_000  # grams of what is carried only to be sold
LOOT_REACH = 10  # steps
HUNGRY = 350


def is_food(item: Item) -> bool:
    return (item.type in MEALS or item.type in FLESH) and not item.flags & CURSED and not TAINTED.search(item.name)


def is_gear(item: Item) -> bool:
    return any(item.type in types for types in GEAR)


def weight(items: list[Item]) -> int:
    return sum(item.weight * item.amount for item in items)


def food(state: CrossfireState) -> list[Item]:
    """Flesh first, since it is heavy for what it gives."""
    paid = (item for item in state.hero.pack if not item.flags & UNPAID)
    edible = (item for item in paid if is_food(item) and item.name not in state.inedible)
    return sorted(
        (item for item in edible if not state.must_keep(slug(item.name))), key=lambda item: item.type in MEALS
    )


def spare(state: CrossfireState) -> list[Item]:
    """What the hero has no use for, the heaviest first. What it began with is locked, and would vanish if dropped."""

    def is_needed(item: Item) -> bool:
        kept = item.flags & (APPLIED | LOCKED | UNPAID) or state.must_keep(slug(item.name))
        return bool(kept) or item.type == MONEY or item.type in KEYS or is_food(item)

    return sorted((item for item in state.hero.pack if not is_needed(item)), key=lambda item: -item.weight)


def could_be_wanted(item: Item) -> bool:
    is_valuable = any(item.type in types for types in VALUABLES) and item.weight <= HEAVIEST_VALUABLE
    return item.weight >= 0 and (is_valuable or item.type in KEYS or is_food(item) or is_gear(item))


def _slot(item: Item) -> int:
    return 0 if item.type in GEAR[0] else item.type // 10


def is_promising(state: CrossfireState, gear: Item) -> bool:
    """Any gear may be cursed, and then cannot be taken off. Only what outweighs its rival is worth that risk."""
    rivals = (item for item in state.hero.pack if item.flags & APPLIED and is_gear(item) and _slot(item) == _slot(gear))
    return (
        max((item.weight for item in rivals), default=0) < gear.weight <= HEAVIEST_GEAR
        and gear.name not in state.tried_gear
    )


def is_junk(state: CrossfireState, item: Item) -> bool:
    """Not worth the walk to another with its picture."""
    return not could_be_wanted(item) or (is_gear(item) and not is_promising(state, item))


def is_wanted(state: CrossfireState, item: Item) -> bool:
    if item.flags & (UNPAID | CURSED) or not could_be_wanted(item) or not state.may("take", slug(item.name)):
        return False
    if is_food(item):
        return weight(food(state)) < LARDER
    if is_gear(item):
        return is_promising(state, item) and weight(spare(state)) < 2 * MOST_SPARE
    return item.type == MONEY or item.type in KEYS or weight(spare(state)) < MOST_SPARE


def pick_up(state: CrossfireState, item: Item, amount: int = 0) -> str:
    return f"move {state.hero.tag} {item.tag} {amount}"


def put_down(item: Item, amount: int = 0) -> str:
    return f"move 0 {item.tag} {amount}"


def apply(item: Item) -> str:
    return f"apply {item.tag}"


def carried(state: CrossfireState, noun: str) -> Item | None:
    return next((item for item in state.hero.pack if slug(item.name) == noun), None)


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
    had = dict(state.pack)
    for item in state.hero.underfoot[:20]:
        picture = state.pictures.name(item.face)
        is_named = noun in (slug(item.name), slug(stem(picture)))
        if is_named and item.flags & UNPAID:
            return Outcome(End.REFUSED, "it is for sale, so it has to be bought")
        if item.tag in state.hero.items and (is_named if noun else is_wanted(state, item)):
            yield pick_up(state, item)
            if item.type in KEYS:
                _unlock_doors(state)
        elif is_junk(state, item) and picture in state.survey.items_at(cell):
            state.lore.learn(picture, role="junk")
    return DONE if not noun or state.pack != had else Outcome(End.REFUSED, f"no {spoken(noun)} could be picked up")


def _unlock_doors(state: CrossfireState) -> None:
    """With a new key, the doors that would not open are worth another try."""
    state.survey.forget_tests(state.survey.noted["door"])
    state.paint(state.survey.noted["door"])


def lying_about(state: CrossfireState) -> dict[str, list[Cell]]:
    """By their pictures' names, and underfoot by their own."""
    cells: dict[str, list[Cell]] = {slug(item.name): [state.at] for item in state.hero.underfoot if item.weight >= 0}
    for cell in state.screen.cells:
        for picture in state.survey.items_at(cell):
            cells.setdefault(slug(stem(picture)), []).append(cell)
    return cells


def take(state: CrossfireState, intent: Intent) -> Option:
    noun = intent.noun
    cell = state.nearest_of(lying_about(state).get(noun, ())) if noun else loot_in_reach(state)
    if not cell:
        return impossible(intent, f"no {spoken(noun)} lies in sight" if noun else "nothing of use lies near")
    why = f"what is worth its weight, {state.where(cell)}" if not noun else state.where(cell)
    return staying(
        state, Option(f"take_{noun}".strip("_"), intent.order, intent, lambda: loot(state, cell, noun), why), take
    )


def _change_pack(state: CrossfireState, command: str) -> Skill:
    before = state.hero.pack
    yield command
    return DONE if state.hero.pack != before else Outcome(End.REFUSED, " ".join(state.replies) or "nothing happened")


def _with_item(state: CrossfireState, intent: Intent, item: Item | None, command: Callable[[Item], str]) -> Option:
    if not item:
        return impossible(intent, f"you carry no {spoken(intent.noun) or 'food'}")
    option_id = f"{intent.verb}_{intent.noun}".strip("_")
    return Option(
        option_id, intent.order, intent, lambda: _change_pack(state, command(item)), spends=(slug(item.name),)
    )


def eat(state: CrossfireState, intent: Intent) -> Option:
    item = carried(state, intent.noun) if intent.noun not in ("", "food") else next(iter(food(state)), None)
    if item and not 601 <= item.type < 660:
        return impossible(intent, "that cannot be eaten or drunk")
    option = _with_item(state, intent, item, apply)

    def skill() -> Skill:
        if not (outcome := (yield from option.skill())) and item:
            state.inedible.add(item.name)  # or it would be tried at every meal, in place of what nourishes
        return outcome

    return option.but(skill=skill, why=f"food {state.you.food} of {FULL}")


def drop(state: CrossfireState, intent: Intent) -> Option:
    item = carried(state, intent.noun)
    return _with_item(state, intent, item, lambda item: put_down(item, intent.number("count", 0)))


def prowess(hero: Hero) -> float:
    """One figure for comparing gear: roughly the logarithm of harm dealt for harm taken."""
    dealt = max(1, hero["damage"]) * max(1, min(hero["weapon_speed"], hero["speed"]))
    return (
        math.log(dealt)
        + math.log(max(1, hero["speed"])) / 2
        - 0.08 * (hero["aim"] + hero["dodge"])
        + hero["armour"] / 80
    )


def untried_gear(state: CrossfireState) -> Item | None:
    unworn = (item for item in state.hero.pack if is_gear(item) and not item.flags & (APPLIED | CURSED | UNPAID))
    return next((item for item in unworn if is_promising(state, item)), None)


def _worn(hero: Hero) -> set[int]:
    return {item.tag for item in hero.pack if item.flags & APPLIED and is_gear(item)}


def _try_on(state: CrossfireState, item: Item) -> Skill:
    """The server tells an item's worth only through the hero's figures, so the way to judge it is to wear it."""
    hero = state.hero
    before, worn = prowess(hero), _worn(hero)
    state.tried_gear.put(item.name, True)
    state.lessons += 1
    yield f"apply {item.tag}"
    yield "rest"  # the figures come a tick later
    if prowess(hero) > before:
        for other in hero.pack if item.type in GEAR[0] else ():
            if other.type in SHIELDS:  # for which the new weapon may leave a hand
                state.tried_gear.drop(other.name)
        return Outcome(End.DONE, "it is better")
    for tag in (*(_worn(hero) - worn), *(worn - _worn(hero))):
        yield f"apply {tag}"
    return Outcome(End.DONE, "it is no better")


def compare(state: CrossfireState, intent: Intent) -> Option:
    item = carried(state, intent.noun) if intent.noun else untried_gear(state)
    if not item or not is_gear(item) or item.flags & APPLIED:
        return impossible(intent, "you carry no such gear that is not in use")
    why = f"wear the {item.name} if it proves better"
    return Option(f"compare_{intent.noun}".strip("_"), intent.order, intent, lambda: _try_on(state, item), why)


def equip(state: CrossfireState, intent: Intent) -> Option:
    item = carried(state, intent.noun)
    if item and item.flags & APPLIED:
        return impossible(intent, "it is in use already")
    return _with_item(state, intent, item, apply).but(spends=())
