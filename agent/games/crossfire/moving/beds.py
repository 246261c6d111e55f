"""Beds, which save the character and set where it wakes after a death; and magic that takes it back to its own."""

import re
from collections.abc import Sequence

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill, linger, stopping
from agent.core.text import spoken
from agent.games.crossfire.moving import seeking, town
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.ranged import arms, firing, lines
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.atlas import Area
from agent.games.crossfire.world.items import APPLIED, CURSED, UNPAID, noun_of
from agent.games.crossfire.world.premises import Front
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.pathfinding import FAR
from agent.language.intent import Intent

BED, INN = "bed", "inn"
INNS_TRIED = 3
WAKING_TICKS = 20
RECALL = re.compile("word of recall|return home")
RECALL_TICKS = 300  # within which the magic takes hold


def nearest(state: CrossfireState) -> Cell | None:
    return state.ways.nearest_of(state.survey.noted[BED])


def find(state: CrossfireState) -> Skill:
    """In this house, or else in an inn."""
    tried, inn = {state.area.path}, town.called(state, INN)

    def untried_inn(fronts: Sequence[Front], area: Area | None) -> float:
        return FAR if area and area.path in tried else inn(fronts, area)

    if town.is_inside(state, INN):
        yield from seeking.look_through(state, lambda: nearest(state))
    for _ in range(INNS_TRIED):
        if nearest(state):
            break
        if not (yield from town.reach(state, untried_inn, sought=INN)):
            break
        tried.add(state.area.path)
        yield from seeking.look_through(state, lambda: nearest(state))
    cell = nearest(state)
    return (yield from step_onto(state, cell)) if cell else Outcome(End.NO_PATH, "no bed was found, in an inn or here")


def _until_moved(state: CrossfireState, ticks: int) -> Skill:
    arrivals = state.location.arrivals
    yield from stopping(linger(ticks), lambda: DONE if state.location.arrivals > arrivals else None)
    return DONE


def _sleep(state: CrossfireState) -> Skill:
    if not (outcome := (yield from find(state))):
        return outcome
    bed = next((item for item in state.goods.underfoot if item.type == items.BED), None)
    if not bed:
        return Outcome(End.REFUSED, "that bed is only furniture")
    arrivals = state.location.arrivals
    result = yield from state.send(f"apply {bed.tag}")
    if state.location.arrivals == arrivals:
        yield from _until_moved(state, WAKING_TICKS)
    if state.location.arrivals == arrivals:
        return result.refusal
    return Outcome(End.DONE, f"saved; after a death the hero will wake in {state.area.title}")


def lodge(state: CrossfireState, intent: Intent) -> Option:
    option = Option("lodge", intent.order, intent, lambda: _sleep(state), "in a bed, where it then wakes after a death")
    return option if state.body["experience"] else option.withhold("the server saves nobody who has no experience")


def _means_of_recall(state: CrossfireState) -> Item | None:
    sound = (it for it in state.goods.carried if RECALL.search(it.name) and not it.flags & (CURSED | UNPAID))
    return next((item for item in sound if item.type not in items.STUDIES), None)


def _be_recalled(state: CrossfireState, arrivals: int, means: str) -> Skill:
    if state.location.arrivals == arrivals:
        yield from _until_moved(state, RECALL_TICKS)
    if state.location.arrivals == arrivals:
        return Outcome(End.REFUSED, f"the {spoken(means)} has not worked here")
    return Outcome(End.DONE, f"it led to {state.area.title}")


def _cast_recall(state: CrossfireState, arm: arms.Arm) -> Skill:
    arrivals = state.location.arrivals
    if not (outcome := (yield from firing.fire(state, arm, lines.SELF))):
        return outcome
    state.escape.note_recall(state.tick + RECALL_TICKS)
    return (yield from _be_recalled(state, arrivals, "spell"))


def _recall(state: CrossfireState, item: Item) -> Skill:
    arrivals = state.location.arrivals
    state.escape.note_recall(state.tick + RECALL_TICKS)
    commands = [] if item.flags & APPLIED else [f"apply {item.tag}"]
    if not items.is_used_up(item):  # a wand or a rod is only readied by that
        commands.append("stay f")
    for command in commands:
        if (result := (yield from state.send(command))).has_failed:
            return result.refusal
    return (yield from _be_recalled(state, arrivals, noun_of(item)))


def recall(state: CrossfireState, intent: Intent) -> Option:
    """By the spell if it can, which uses nothing up."""
    spells = [arms.of_spell(spell) for spell in state.body.spells.values() if RECALL.search(spell.name)]
    if arm := next((it for it in spells if arms.can_pay(state, it) and state.may("cast", it.name)), None):
        return Option("recall", intent.order, intent, lambda: _cast_recall(state, arm), "to the last bed, by the spell")
    if not (item := _means_of_recall(state)):
        lack = "you cannot cast it now" if spells else "you know no such spell"
        return impossible(intent, f"{lack}, and carry no scroll, balm, wand or rod of recall")
    spends = pack.tally(state, pack.first([item], 1)) if items.is_used_up(item) else {}
    why = f"to the last bed, by the {spoken(noun_of(item))}"
    return Option("recall", intent.order, intent, lambda: _recall(state, item), why, spends=spends)
