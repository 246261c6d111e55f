"""Putting things down, which is also the only way to give them."""

from collections import Counter

from agent.core.option import Option
from agent.core.relations import COMPASS, Cell, shifted
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import containers
from agent.games.crossfire.moving import seeking
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.items import APPLIED, MONEY, UNIDENTIFIED, UNPAID, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import moves
from agent.language.effect import Effect
from agent.rpg.capabilities import Being, Parcel
from agent.rpg.deeds import cannot, deed

SPILLS = "a container that is in use would spill what it holds"


def put_down(lot: Item) -> str:
    return f"move 0 {lot.tag} {lot.amount}"


def is_sale(state: CrossfireState, item: Item) -> bool:
    """Whether to drop it here is to sell it."""
    return state.area.is_shop and item.type != MONEY and not item.flags & UNPAID


def _loss(state: CrossfireState, item: Item) -> str:
    name = spoken(noun_of(item))
    if items.is_lent(item):
        return f"the {name} would vanish for good, as starting gear does"
    if any("altar" in state.pictures.name(it.face) for it in state.goods.underfoot):
        return f"the altar here may take the {name} for good"
    return f"in a shop, the {name} would be sold" if is_sale(state, item) else ""


def _may_be_lent(state: CrossfireState, lot: Item) -> Skill:
    """Starting gear can be unlocked. It is always identified, and the server puts no worth on it."""
    if lot.flags & UNIDENTIFIED or lot.type == MONEY or state.goods.items.get(lot.tag, lot).amount > 1:
        return DONE
    result = yield from state.send(f"examine {lot.tag}")
    if lot.type in items.CONTAINERS or any(reply.startswith("You reckon") for reply in result.replies):
        return DONE
    return Outcome(End.REFUSED, f'the {spoken(noun_of(lot))} may be starting gear, and vanish; add "anyway" to do it')


def _drop(state: CrossfireState, lots: list[Item], anyway: bool) -> Skill:
    vanished = []
    yield from containers.shut_all(state)
    for lot in lots:
        if not anyway and not (outcome := (yield from _may_be_lent(state, lot))):
            return outcome
        result = yield from state.send(put_down(lot))
        if result.gained[noun_of(lot)] > -lot.amount:
            return result.refusal
        if any("gods who lent it" in reply for reply in result.replies):
            vanished.append(spoken(noun_of(lot)))
    return Outcome(End.DONE, f"gone for good: {', '.join(vanished)}") if vanished else DONE


def _would_spill(lots: list[Item]) -> bool:
    return any(lot.type in items.CONTAINERS and lot.flags & APPLIED for lot in lots)


def drop(state: CrossfireState, lots: list[Item]) -> Option:
    def skill() -> Skill:
        step = state.work.step
        return in_this_area(state, _drop(state, lots, anyway=bool(step and step.anyway)))

    if _would_spill(lots):
        return cannot(SPILLS)
    return deed(
        skill,
        spends=pack.tally(state, lots),
        effect=Effect.SELLS if any(is_sale(state, lot) for lot in lots) else Effect.HANDS_OVER,
        irreversible=next(filter(None, (_loss(state, lot) for lot in lots)), ""),
    )


def _step_aside(state: CrossfireState, person: Cell) -> Skill:
    """Onto bare floor, away from whoever is to take the hero's place."""
    around = (shifted(state.at, step) for step in COMPASS.values())
    free = [cell for cell in around if state.survey.terrain.get(cell) == "floor" and not state.tracker.at(cell)]
    if not free:
        return moves.NO_PATH
    return (yield from moves.travel(state, max(free, key=lambda cell: apart(cell, person))))


def _lay_before(state: CrossfireState, lots: list[Item], person: Being) -> Skill:
    if not (outcome := (yield from seeking.approach(state, person, 1))):
        return outcome
    if loss := next(filter(None, (_loss(state, lot) for lot in lots)), ""):
        return Outcome(End.REFUSED, loss)
    spot, place = state.at, state.place_of(state.at)
    if not (outcome := (yield from _drop(state, lots, anyway=False))):
        return outcome
    state.visit.mark("loot", spot)  # or the autopilot would pick them up again
    yield from in_this_area(state, _step_aside(state, seeking.thing_of(state, person).at))
    goods = Counter[str]()
    for lot in lots:
        goods[noun_of(lot)] += lot.amount
    state.goods.parcels.append(Parcel(person.name, place, goods))
    words = f"laid on the ground beside {spoken(person.name)}, to be picked up, as nothing can be handed over here"
    return Outcome(End.DONE, words if state.at != spot else f"{words}; there was no room to step off it")


def lay_before(state: CrossfireState, lots: list[Item], person: Being) -> Option:
    """A gift that would vanish or be sold reaches nobody, so no "anyway" allows it."""
    if _would_spill(lots):
        return cannot(SPILLS)
    if any(lot.flags & UNPAID for lot in lots):
        return cannot("it has not been paid for")
    if lost := next((lot for lot in lots if items.is_lent(lot) or is_sale(state, lot)), None):
        return cannot(_loss(state, lost))
    return deed(lambda: _lay_before(state, lots, person), spends=pack.tally(state, lots))
