"""Eating, and putting things down."""

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import gear, items, pack
from agent.games.crossfire.exits import in_this_area
from agent.games.crossfire.frames import Item
from agent.games.crossfire.hero import FULL
from agent.games.crossfire.items import APPLIED, FOOD, MONEY, UNIDENTIFIED, UNPAID, noun_of
from agent.games.crossfire.state import CrossfireState
from agent.language.effect import Effect
from agent.language.intent import Intent

HUNGRY = 350


def put_down(lot: Item) -> str:
    return f"move 0 {lot.tag} {lot.amount}"


def handled(state: CrossfireState, intent: Intent) -> int | None:
    """The counter of a verb that parts with a number of things."""
    return state.counted(f"{intent.verb} {intent.noun or FOOD}") if "count" in intent.args else None


def _eat(state: CrossfireState, meals: list[Item]) -> Skill:
    for meal in meals:
        for _ in range(meal.amount):
            result = yield from state.send(gear.apply(meal))
            if result.gained[noun_of(meal)] >= 0:
                if meal.tag in state.hero.items:
                    state.inedible.add(meal.name)  # or it would be tried at every meal, in place of what nourishes
                return result.refusal
    return DONE


def eat(state: CrossfireState, intent: Intent) -> Option:
    """Food that a rule keeps is offered last, so that the refusal names the rule."""
    if intent.noun in ("", FOOD):
        free = pack.food(state)
        is_enough = intent.args.get("count") != "all" and pack.total(free) >= intent.number("count", 1)
        choice = free if is_enough else pack.larder(state)
    else:
        choice = pack.named(state, intent.noun)
    if lack := pack.shortfall(choice, intent, "food that is fit to eat"):
        return impossible(intent, lack)
    meals = pack.counted_out(choice, intent, otherwise=pack.first(choice, 1))
    if any(meal.type not in items.EDIBLE for meal in meals):
        return impossible(intent, "that cannot be eaten or drunk")
    return Option(
        f"eat_{intent.noun}".strip("_"),
        intent.order,
        intent,
        lambda: _eat(state, meals),
        f"food {state.you.food} of {FULL}",
        spends=pack.tally(state, meals),
        irreversible=max(gear.risk_of(state, meal) for meal in meals),
    )


def is_sale(state: CrossfireState, item: Item) -> bool:
    """Whether to drop it here is to sell it."""
    return state.area.is_shop and item.type != MONEY and not item.flags & UNPAID


def _loss(state: CrossfireState, item: Item) -> str:
    name = spoken(noun_of(item))
    if items.is_lent(item):
        return f"the {name} would vanish for good, as starting gear does"
    if any("altar" in state.pictures.name(it.face) for it in state.hero.underfoot):
        return f"the altar here may take the {name} for good"
    return f"in a shop, the {name} would be sold" if is_sale(state, item) else ""


def _may_be_lent(state: CrossfireState, lot: Item) -> Skill:
    """Starting gear can be unlocked. It is always identified, and the server puts no worth on it."""
    if lot.flags & UNIDENTIFIED or lot.type == MONEY or state.hero.items.get(lot.tag, lot).amount > 1:
        return DONE
    result = yield from state.send(f"examine {lot.tag}")
    if lot.type in items.CONTAINERS or any(reply.startswith("You reckon") for reply in result.replies):
        return DONE
    return Outcome(End.REFUSED, f'the {spoken(noun_of(lot))} may be starting gear, and vanish; add "anyway" to do it')


def _drop(state: CrossfireState, lots: list[Item], anyway: bool) -> Skill:
    vanished = []
    for lot in lots:
        if not anyway and not (outcome := (yield from _may_be_lent(state, lot))):
            return outcome
        result = yield from state.send(put_down(lot))
        if result.gained[noun_of(lot)] > -lot.amount:
            return result.refusal
        if any("gods who lent it" in reply for reply in result.replies):
            vanished.append(spoken(noun_of(lot)))
    return Outcome(End.DONE, f"gone for good: {', '.join(vanished)}") if vanished else DONE


def drop(state: CrossfireState, intent: Intent) -> Option:
    """With no number, one whole stack."""
    stacks = pack.named(state, intent.noun) if intent.noun else state.hero.pack
    if lack := pack.shortfall(stacks, intent, "goods"):
        return impossible(intent, lack)
    lots = pack.counted_out(stacks, intent, otherwise=stacks[:1])
    if any(lot.type in items.CONTAINERS and lot.flags & APPLIED for lot in lots):
        return impossible(intent, "a container that is in use would spill what it holds")
    return Option(
        f"drop_{intent.noun}".strip("_"),
        intent.order,
        intent,
        lambda: in_this_area(state, _drop(state, lots, "anyway" in intent.args)),
        spends=pack.tally(state, lots),
        effect=Effect.SHOPS if any(is_sale(state, lot) for lot in lots) else Effect.HANDS_OVER,
        irreversible=next(filter(None, (_loss(state, lot) for lot in lots)), ""),
    )
