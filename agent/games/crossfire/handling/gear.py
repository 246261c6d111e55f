"""Using things, and finding out which gear is better."""

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import figures, items, pack
from agent.games.crossfire.world.figures import Figures
from agent.games.crossfire.world.items import APPLIED, CURSED, UNPAID, is_gear, noun_of, slot_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.deeds import cannot, deed

HEAVIEST_GEAR, HEAVIEST_FOR_A_MAGE = 60_000, 5000  # grams


def apply(item: Item) -> str:
    return f"apply {item.tag}"


def _displaced(state: CrossfireState, gear: Item, shown: Figures) -> list[Item]:
    """What would have to come off."""

    def is_in_the_way(item: Item) -> bool:
        if item.type in items.SHIELDS and shown.get("hands"):
            return True
        takes_both_hands = (state.goods.figures_of(item) or {}).get("hands")
        return slot_of(item) == slot_of(gear) or bool(takes_both_hands and gear.type in items.SHIELDS)

    return list(filter(is_in_the_way, state.goods.worn))


def gain_of(state: CrossfireState, gear: Item, shown: Figures | None) -> float | None:
    """In prowess, if the server has given the figures of it and of what it would replace."""
    if shown is None:
        return None
    off = []
    for item in _displaced(state, gear, shown):
        if (known := state.goods.figures_of(item)) is None:
            return None
        off.append(figures.enchanted(item, known))
    return figures.gain(figures.measures(state.body), figures.enchanted(gear, shown), off)


def is_too_heavy(state: CrossfireState, gear: Item) -> bool:
    return state.body.is_mage and gear.weight > HEAVIEST_FOR_A_MAGE


def is_promising(state: CrossfireState, gear: Item) -> bool:
    """Without figures, there is only its weight to go by."""
    if state.goods.was_tried(gear) or is_too_heavy(state, gear):
        return False
    if (gain := gain_of(state, gear, state.goods.figures_of(gear))) is not None:
        return gain > 0
    rival = max((item.weight for item in state.goods.worn if slot_of(item) == slot_of(gear)), default=0)
    return rival < gear.weight <= HEAVIEST_GEAR


def candidates(state: CrossfireState) -> list[Item]:
    """The gear carried that may be better than what is in use."""
    unworn = (item for item in state.goods.carried if is_gear(item) and not item.flags & (APPLIED | CURSED | UNPAID))
    return [item for item in unworn if is_promising(state, item)]


def untried_gear(state: CrossfireState) -> Item | None:
    """What was last in use comes first."""
    safe = filter(state.goods.is_uncursed, candidates(state))
    return max(safe, key=lambda item: item.tag in state.goods.last_worn.values(), default=None)


def doubtful_gear(state: CrossfireState) -> list[Item]:
    return [item for item in candidates(state) if not state.goods.is_uncursed(item)]


def risk_of(state: CrossfireState, item: Item) -> str:
    """Of applying it."""
    name = spoken(noun_of(item))
    if item.type in items.EDIBLE and items.is_tainted(item):
        return f"the {name} may be poisonous"
    if state.goods.is_uncursed(item) or items.is_food(item) or items.is_writing(item):
        return ""
    harm = "would harm you" if items.is_used_up(item) else "would not come off"
    if item.flags & CURSED:
        return f"the {name} is cursed, and {harm}"
    return f'the {name} may be cursed, and then {harm} ("check for curses" finds out)'


def _worn(state: CrossfireState) -> set[int]:
    return {item.tag for item in state.goods.worn}


def _prowess(state: CrossfireState) -> float:
    return figures.prowess(figures.measures(state.body))


def try_on(state: CrossfireState, item: Item) -> Skill:
    """The hero's own figures have the last word, and are all that there is for gear that is not identified."""
    before, worn = _prowess(state), _worn(state)
    state.goods.note_tried(item)
    state.count_attempt()
    result = yield from state.send(apply(item))
    yield "rest"  # the figures come a tick later
    went_on = bool(_worn(state) - worn)
    if went_on and _prowess(state) > before:
        for other in state.goods.carried:
            if item.type in items.WEAPONS and other.type in items.SHIELDS:  # the new weapon may leave a hand free
                state.goods.try_again(other)
        return Outcome(End.DONE, "it is better")
    for tag in _worn(state) - worn:
        yield f"apply {tag}"
    for tag in worn - _worn(state):
        yield f"apply {tag}"
    if _worn(state) - worn:
        return Outcome(End.REFUSED, "it is no better, and will not come off")
    return Outcome(End.DONE, "it is no better") if went_on else result.refusal


def _unused(state: CrossfireState, noun: str) -> Item | None:
    """Of several with one name, the safest."""
    unused = (item for item in pack.named(state, noun) if not item.flags & APPLIED)
    return min(unused, key=lambda item: (not state.goods.is_uncursed(item), item.flags & CURSED), default=None)


def _lack(state: CrossfireState, noun: str) -> str:
    return "it is in use already" if pack.named(state, noun) else f"you carry no {spoken(noun)}"


def compare(state: CrossfireState, intent: Intent) -> Option:
    noun = intent.noun
    item = _unused(state, noun) if noun else untried_gear(state) or next(iter(doubtful_gear(state)), None)
    if not item:
        return impossible(intent, _lack(state, noun) if noun else "you carry no gear that may be better")
    if not is_gear(item):
        return impossible(intent, "only weapons and armour can be compared")
    why = f"wear the {spoken(noun_of(item))} if it proves better"
    option = Option(f"compare_{noun}".strip("_"), intent.order, intent, lambda: try_on(state, item), why)
    return option.but(irreversible=risk_of(state, item))


def _use(state: CrossfireState, item: Item) -> Skill:
    worn = _worn(state)
    result = yield from state.send(apply(item))
    if any(it.flags & APPLIED for it in pack.named(state, noun_of(item)) if it.tag not in worn):
        return DONE
    if result.gained[noun_of(item)] < 0 or (items.is_writing(item) and not result.replies):
        return DONE
    for tag in worn - _worn(state):  # the server takes the old off before it refuses the new
        yield f"apply {tag}"
    return result.refusal


def equip(state: CrossfireState, noun: str) -> Option:
    item = _unused(state, noun)
    if not item:
        return cannot(_lack(state, noun))
    option = deed(lambda: _use(state, item), irreversible=risk_of(state, item))
    if items.is_used_up(item):
        return option.but(effect=Effect.CONSUMES, spends=pack.tally(state, pack.first([item], 1)))
    return option.but(effect=Effect.NONE) if items.is_writing(item) else option


def _take_off(state: CrossfireState, item: Item) -> Skill:
    """A container that is ready opens before it shuts."""
    for _ in range(2 if item.type in items.CONTAINERS else 1):
        result = yield from state.send(apply(item))
        if not state.goods.items.get(item.tag, Item(0)).flags & APPLIED:
            state.goods.note_tried(item)  # or the autopilot would put it on again
            return DONE
    return result.refusal


def unequip(state: CrossfireState, noun: str) -> Option:
    item = next(item for item in pack.named(state, noun) if item.flags & APPLIED)
    return deed(lambda: _take_off(state, item))
