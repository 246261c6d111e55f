"""Talking with townsfolk, who answer to single words said near them."""

from itertools import product

from agent.core.option import Option
from agent.core.relations import shifted
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line, spoken
from agent.games.crossfire.exits import in_this_area, staying
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.snapshot import Thing
from agent.language.intent import Intent

EARSHOT = 2  # steps
ANSWER_TICKS = 4
MISTAKES = 8
GREETING = "hello"


def folk(state: CrossfireState) -> list[Thing]:
    """Nearest first."""
    return [being for being in state.beings if not state.is_hostile(being)]


def _say(words: str) -> Skill:
    yield f"say {one_line(words)}"
    for _ in range(ANSWER_TICKS):
        yield None
    return DONE


def say(state: CrossfireState, intent: Intent) -> Option:
    """Whoever was being talked to may have strolled off while the hero thought, and is followed."""
    words = intent.args.get("text") or GREETING

    def skill() -> Skill:
        listener = state.being(state.listener) if state.at == state.spoke_at else None
        return in_this_area(state, _talk(state, listener, words)) if listener else _say(words)

    why = "townsfolk and some gates answer to a word"
    return Option("say", intent.order, intent, skill, why, restful=True, params={"text": ()})


def _come_within_earshot(state: CrossfireState, person: Thing) -> Skill:
    if outcome := (yield from moves.chase(state, person)):
        return outcome
    person = state.being(person.id) or person  # who may be behind a counter
    counters = (shifted(person.at, (dx, dy)) for dx, dy in product(range(-EARSHOT, EARSHOT + 1), repeat=2))
    cell = state.nearest_of(cell for cell in counters if state.whole.cost(cell) < FAR)
    return (yield from moves.travel(state, cell)) if cell else outcome


def _is_called(state: CrossfireState, person: Thing, noun: str) -> bool:
    seen = state.being(person.id)
    return seen is not None and noun in state.names_of(seen)


def _walk_up(state: CrossfireState, person: Thing, noun: str) -> Skill:
    """People who look alike are told apart only by asking, and one who has moved may have been taken for another."""
    for _ in range(MISTAKES):
        outcome = yield from moves.chase(state, person)
        for _ in range(ANSWER_TICKS if outcome and noun != person.kind and not state.own_name(person) else 0):
            yield "rest"
        seen = state.being(person.id)
        if outcome and seen and _is_called(state, seen, noun) and state.distance(seen) <= 1:
            is_sure = noun == seen.kind or state.own_name(seen)
            return DONE if is_sure else Outcome(End.DONE, "by their looks; no name can be made out here")
        if not (found := state.find(noun)):
            return Outcome(End.NO_PATH, f"{spoken(noun)} is no longer in sight")
        if not outcome and found.id == person.id:
            return outcome
        person = found
    return Outcome(End.NO_PATH, f"{spoken(noun)} keeps moving away")


def go_to(state: CrossfireState, intent: Intent) -> Option:
    person = moves.chosen(state.find_all(intent.noun), intent)
    if not person:
        return moves.missing(state, intent, intent.noun)
    option = Option(f"go_{intent.noun}", intent.order, intent, lambda: _walk_up(state, person, intent.noun))
    return staying(state, option.but(why=state.where(person.at), concerns=(person.kind,)), go_to)


def _talk(state: CrossfireState, person: Thing, words: str) -> Skill:
    if not (outcome := (yield from _come_within_earshot(state, person))):
        return outcome
    state.listener, state.spoke_at, heard = person.id, state.at, state.heard
    yield from _say(words)
    return DONE if state.heard > heard else Outcome(End.DONE, "there was no answer")


def called(state: CrossfireState, being: Thing) -> str:
    return state.own_name(being) or being.kind


def talk(state: CrossfireState, intent: Intent) -> Option:
    person = moves.chosen(state.find_all(intent.noun), intent)
    if not person:
        return moves.missing(state, intent, intent.noun)
    words = intent.args.get("text", GREETING)
    name = called(state, person)
    why = f"called {spoken(name)}, " * (name != intent.noun) + state.where(person.at)
    option = Option(f"talk_{intent.noun}", intent.order, intent, lambda: _talk(state, person, words), why)
    return staying(state, option.but(params={"text": ()}, pins={"id": str(person.id)}), talk)
