"""Eating and drinking."""

from agent.core.option import Option
from agent.core.skill import DONE, Skill
from agent.games.crossfire.handling import gear
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.body import FULL
from agent.games.crossfire.world.items import EDIBLE, UNPAID, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.rpg.deeds import cannot, deed


def _consume(state: CrossfireState, meals: list[Item]) -> Skill:
    for meal in meals:
        for _ in range(meal.amount):
            result = yield from state.send(gear.apply(meal))
            if result.gained[noun_of(meal)] >= 0:
                if meal.tag in state.goods.items and not meal.flags & UNPAID:
                    state.goods.note_inedible(meal)  # or it would be tried at every meal, in place of what nourishes
                return result.refusal
    return DONE


def consume(state: CrossfireState, meals: list[Item]) -> Option:
    if any(meal.type not in EDIBLE for meal in meals):
        return cannot("that cannot be eaten or drunk")
    return deed(
        lambda: _consume(state, meals),
        f"food {state.you.food} of {FULL}",
        spends=pack.tally(state, meals),
        irreversible=max(gear.risk_of(state, meal) for meal in meals),
    )
