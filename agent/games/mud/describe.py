"""The scene in words, for a model."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from agent.core.game import Observation
from agent.games.mud.nouns import named_beyond
from agent.games.mud.skills import shops
from agent.games.mud.words import quoted, steps
from agent.games.mud.world.map import Thing
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.rpg.hero import Hero
from agent.rpg.sheet import sheet

MOST_TEXT = 1000
MOST_KNOWN = 6
MOST_WARES = 16
MOST_SEEN = 12
MOST_EXITS = 20


def observe(state: MudState, hero: Hero) -> Observation:
    counted = Counter(_sight(state, thing) for thing in state.room.things)
    sees = (f"{name} x{count}" if count > 1 else name for name, count in islice(counted.items(), MOST_SEEN))
    replies = [f"{command} gave {quoted(reply)}" for command, reply in reversed(state.replies.kept.items())]
    rumours = [f"{told.who}: {told.text}" for told in state.memory.cells.rumours.latest(2)]
    observation = sheet(hero, " ".join((*_room(state), *_hero(state))))
    return replace(observation, sees=tuple(sees), knows=(*replies, *_known(state), *rumours))


def _sight(state: MudState, thing: Thing) -> str:
    name = f"{thing.name} (a player)" if thing.kind == "person" else thing.name
    return f"{name} (it has attacked you)" if state.fight.is_hostile(thing.name) else name


def _room(state: MudState) -> Iterator[str]:
    room, half = state.room, MOST_TEXT // 2  # a room's text sets the scene first and gives its hints last
    text = room.text if len(room.text) <= MOST_TEXT else f"{room.text[:half]} ... {room.text[-half:]}"
    yield f"You are in {room.name}: {quoted(text)}" if text else f"You are in {room.name}."
    if room.exits is None:
        yield "It lists no exits, so those on the menu are guesses."
    unlisted = [way for way in state.location.exits() if room.exits is not None and way not in room.exits]
    if exits := [way for way in state.location.exits() if way not in unlisted]:
        beyond = named_beyond(state, state.here)
        told = (f"{way} (to {beyond[way]})" if beyond.get(way) else way for way in exits[:MOST_EXITS])
        yield f"Its exits, each a command: {', '.join(told)}."
    if unlisted:
        yield f"Not listed now, so shut or gone: {', '.join(unlisted[:MOST_EXITS])}."
    if prices := shops.price_list(state, state.here, MOST_WARES):
        yield f"For sale here: {prices}."


def _hero(state: MudState) -> Iterator[str]:
    if state.fight.foe:
        yield f"You are fighting {state.fight.foe}."
    yield from (f"You are {need}." for need in ("hungry", "thirsty") if need in state.body.conditions)
    if state.refusals.find(ANYWHERE, "eating"):
        yield "You are too full to eat just now."
    if state.pack.is_full:
        yield "Your pack is full."
    yield f"Rooms known: {len(state.places)}."


def _known(state: MudState) -> list[str]:
    """The nearest rooms, each name once."""
    routes = state.ways.routes()
    lines: dict[str, str] = {}
    for key in routes.near(30)[1:]:
        place = state.places[key]
        things = ", ".join(list(dict.fromkeys(thing.name for thing in place.things))[:2])
        line = f"{place.name}, {steps(routes.steps(key))}"
        lines.setdefault(place.name, f"{line} ({things})" if things else line)
    return list(lines.values())[:MOST_KNOWN]
