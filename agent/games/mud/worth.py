"""Which goods the hero cannot do without, and which a stranger may have."""

from collections.abc import Sequence

from agent.games.mud.skills.gear import kind_of
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.needs import food
from agent.games.mud.words import content_words
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent

JUST_TAKEN_OFF = 900.0
MEALS_KEPT = 3


def is_essential(state: MudState, item: str, count: int) -> bool:
    words, owned = state.profile.words, state.pack.owned()
    is_last = count >= owned[item]
    if count <= 0 or not owned[item]:
        return count > 0 and _is_tool(state, item) and _is_stowed(state, item) and not _others(state, item)
    if min(count, owned[item]) > state.pack.loose()[item]:  # so one is in use
        return True
    if is_last and state.now - state.pack.taken_off.get(item, -JUST_TAKEN_OFF) < JUST_TAKEN_OFF:
        return True
    if is_a(item, words.keys):  # each fits another lock
        return is_last
    return is_last and _is_tool(state, item) and not _others(state, item)


def _is_stowed(state: MudState, item: str) -> bool:
    return any(contents[item] for contents in state.pack.contents.values())


def _is_tool(state: MudState, item: str) -> bool:
    words = state.profile.words
    is_garment = is_a(item, words.garments) and not state.refusals.find(ANYWHERE, f"equip {item}")
    return is_garment or is_a(item, (*words.weapons, *words.lights, *words.keys, *words.flasks, *words.containers))


def _others(state: MudState, item: str) -> bool:
    kind = kind_of(state, item)
    return any(name != item and kind_of(state, name) == kind for name in state.pack.owned())


def spare(state: MudState, item: str, plan: Sequence[Intent]) -> int:
    """Only plain food beyond some meals. A name tells the worth of nothing else."""
    words, meals = state.profile.words, food(state)
    is_plain = not content_words(item) & {*words.fine, *words.money}
    if not is_plain or any(intent.noun == item for intent in plan):
        return 0
    return max(0, min(meals.count(item), len(meals) - MEALS_KEPT))
