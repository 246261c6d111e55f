"""Which of the things about an intent means, and what each is called."""

from collections.abc import Sequence

from agent.core.option import Option, impossible
from agent.core.text import spoken
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.rpg.verbs.seeking import NO_BODY


def called(thing: Thing) -> str:
    if thing.kind == "corpse" and thing.name:
        return f"{thing.name}'s corpse"
    return thing.name or f"the {spoken(thing.noun)}"


def tag(thing: Thing) -> str:
    """For an option's id."""
    return (thing.kind if thing.kind == "corpse" else thing.name or thing.noun).lower().replace(" ", "_")


def chosen(things: Sequence[Thing], intent: Intent) -> Thing | None:
    """The one that the intent is pinned to, else the nearest or second nearest, as it says."""
    if intent.target:
        return next((thing for thing in things if thing.id == intent.target), None)
    return next(iter(things[max(1, intent.number("ordinal", 1)) - 1 :]), None)


def naming(verb: str, noun: str, things: Sequence[Thing], thing: Thing) -> Intent:
    """The intent for which `chosen` gives this one."""
    place = things.index(thing)
    return Intent(verb, noun, {"ordinal": str(place + 1)} if place else {})


def missing(state: WorldState, intent: Intent, noun: str) -> Option:
    if noun == ME:
        return impossible(intent, NO_BODY)
    which = f"such {spoken(noun)}" if intent.number("ordinal", 1) > 1 else spoken(noun)
    hint = f'; "find a {spoken(noun)}" searches for one' if noun in state.rules.creatures else ""
    return impossible(intent, f"you know of no {which} about{hint}", "one is seen")
