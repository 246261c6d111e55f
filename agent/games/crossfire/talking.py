"""Talking with townsfolk, who answer to single words said near them."""

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line
from agent.games.crossfire.exits import staying
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles.snapshot import Thing

EARSHOT = 2  # steps
ANSWER_TICKS = 4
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
    words = intent.args.get("text", "")
    why = "townsfolk and some gates answer to a word"
    return Option("say", intent.order, intent, lambda: _say(words or GREETING), why, restful=True, params={"text": ()})


def _talk(state: CrossfireState, person: Thing, words: str) -> Skill:
    if not (outcome := (yield from moves.chase(state, person))):
        person = state.being(person.id) or person
        if (
            not (yield from moves.chase(state, person, EARSHOT)) and state.distance(person) > EARSHOT
        ):  # behind a counter
            return outcome
    heard = state.readings.version
    yield from _say(words)
    return DONE if state.readings.version > heard else Outcome(End.DONE, "there was no answer")


def talk(state: CrossfireState, intent: Intent) -> Option:
    person = moves.chosen([being for being in state.beings if intent.noun in (being.kind, being.name)], intent)
    if not person:
        return moves.missing(state, intent, intent.noun)
    words = intent.args.get("text", GREETING)
    option = Option(
        f"talk_{intent.noun}", intent.order, intent, lambda: _talk(state, person, words), state.where(person.at)
    )
    return staying(state, option.but(params={"text": ()}, pins={"id": str(person.id)}), talk)
