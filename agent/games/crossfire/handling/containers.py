"""Sacks and chests. One shows what it holds only while it is open, and meanwhile takes in all that is picked up."""

import re
from collections.abc import Callable

from agent.core.option import Option
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling.gear import apply
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.naming import slug
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.items import APPLIED, CONTAINERS, OPEN, UNPAID, is_lent, noun_of, nouns_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.effect import Effect
from agent.rpg.deeds import cannot, deed

PICTURES = re.compile(r"chest(?!pl)|^sack|^bag|^pouch|^quiver|luggage|bookshelf|cauldron")
Work = Callable[[Item], Skill]  # on an open container
Spilt = Callable[[list[Item]], Skill]  # on what has fallen out of one


def at_hand(state: CrossfireState) -> list[Item]:
    return [item for item in (*state.goods.carried, *state.goods.underfoot) if item.type in CONTAINERS]


def in_sight(state: CrossfireState) -> dict[str, list[Cell]]:
    """By their pictures."""
    cells: dict[str, list[Cell]] = {}
    for cell in state.screen.cells:
        for picture in filter(PICTURES.search, (*state.survey.pictures_at(cell), *state.survey.items_at(cell))):
            cells.setdefault(slug(state.names.of(picture)), []).append(cell)
    return cells


def _called(state: CrossfireState, noun: str) -> Item | None:
    named = (it for it in at_hand(state) if noun in (noun_of(it), *state.names.nouns(state.pictures.name(it.face))))
    return next(named, None)


def _flags(state: CrossfireState, container: Item) -> int:
    return state.goods.items.get(container.tag, Item(0)).flags


def shut_all(state: CrossfireState) -> Skill:
    """A deed that was cut short may have left one open."""
    for container in at_hand(state):
        if container.flags & OPEN:
            yield apply(container)
    return DONE


def _has_burst(state: CrossfireState, container: Item) -> bool:
    """A treasure chest does not open, but falls apart. It may be one of a stack."""
    left = state.goods.items.get(container.tag)
    return not left or left.amount < container.amount


def _opening(state: CrossfireState, container: Item, work: Work, spilt: Spilt | None) -> Skill:
    """Each `apply` takes one that is carried a step round: from shut to ready, to open, and to shut."""
    was_ready = container.location and container.flags & APPLIED and not container.flags & OPEN
    refusal, lying = DONE, state.goods.underfoot
    for _ in range(2):
        if not _has_burst(state, container) and not _flags(state, container) & OPEN:
            refusal = (yield from state.send(apply(container))).refusal
    if _has_burst(state, container):
        if spilt:
            return (
                yield from spilt([it for it in state.goods.underfoot if it not in lying and it.tag != container.tag])
            )
        return Outcome(End.REFUSED, f"the {spoken(noun_of(container))} fell apart, and what it held lies here")
    outcome = refusal
    if _flags(state, container) & OPEN:
        outcome = yield from work(container)
        if not (state.area.is_shop and container.weight < 0):  # the journal has a shop's wares
            state.goods.note_contents(container)
        yield apply(container)
    if was_ready and not _flags(state, container) & APPLIED:
        yield apply(container)
    return outcome


def in_shelves(state: CrossfireState, work: Callable[[list[Item]], Skill]) -> Skill:
    """On the wares in each fixed container underfoot."""

    def on_wares(shelf: Item) -> Skill:
        return work([item for item in state.goods.inside(shelf.tag) if item.flags & UNPAID])

    outcome = DONE
    for shelf in [item for item in state.goods.underfoot if item.type in CONTAINERS and item.weight < 0]:
        outcome = yield from _opening(state, shelf, on_wares, None)
    return outcome


def working_on(state: CrossfireState, noun: str, work: Work, spilt: Spilt | None = None) -> Option:
    """One that is carried, or else the nearest in sight."""
    cell = None if _called(state, noun) else state.ways.nearest_of(in_sight(state).get(noun, ()))

    def skill() -> Skill:
        if cell and not (outcome := (yield from step_onto(state, cell))):
            return Outcome(End.REFUSED, f"the {spoken(noun)} cannot be reached: {outcome}")
        if not (container := _called(state, noun)) or container.flags & UNPAID:
            return Outcome(End.REFUSED, f"no {spoken(noun)} that can be opened is there")
        return (yield from _opening(state, container, work, spilt))

    if not cell and not _called(state, noun):
        return cannot(f"no {spoken(noun)} is carried or in sight")
    return deed(lambda: in_this_area(state, skill()))


def put(state: CrossfireState, lots: list[Item], noun: str) -> Option:
    def stow(container: Item) -> Skill:
        for lot in lots:
            result = yield from state.send(f"move {container.tag} {lot.tag} {lot.amount}")
            if result.gained[noun_of(lot)] > -lot.amount:
                return result.refusal
        return DONE

    if any(map(is_lent, lots)):
        return cannot("starting gear cannot be put into anything")
    if any(lot.flags & UNPAID for lot in lots):
        return cannot("it has not been paid for")
    if (container := _called(state, noun)) and any(lot.tag == container.tag for lot in lots):
        return cannot("it cannot be put into itself")
    return working_on(state, noun, stow).but(spends=pack.tally(state, lots))


def take_from(state: CrossfireState, noun: str, wanted: str, count: int) -> Option:
    """With nothing named, everything; with no count, all of it."""

    def unpack(held: list[Item]) -> Skill:
        stacks = [item for item in held if item.weight >= 0 and (not wanted or wanted in nouns_of(item))]
        if not stacks and not wanted:
            return Outcome(End.DONE, "it was empty")
        if not stacks or pack.total(stacks) < count:
            return Outcome(End.REFUSED, f"the {spoken(noun)} holds {pack.total(stacks) or 'no'} {spoken(wanted)}")
        lots = pack.first(stacks, count or pack.total(stacks))
        for lot in lots:
            result = yield from state.send(f"move {state.goods.tag} {lot.tag} {lot.amount}")
            if result.gained[noun_of(lot)] < lot.amount:
                return result.refusal
        return Outcome(End.DONE, f"took out {', '.join(f'{lot.amount} {spoken(noun_of(lot))}' for lot in lots)}")

    option = working_on(state, noun, lambda container: unpack(state.goods.inside(container.tag)), unpack)
    return option.but(effect=Effect.UNPACKS)
