"""The scene in words, for a model."""

from collections import Counter
from itertools import islice

from agent.core.game import Observation
from agent.games.mud.state import MudState
from agent.games.mud.words import quoted, steps

MOST_TEXT = 1000
MOST_KNOWN = 6
MOST_WARES = 10


def observe(state: MudState) -> Observation:
    room, stats, rumours = state.room, state.stats, state.memory.cells.rumours.latest(2)
    half = MOST_TEXT // 2  # a room's text sets the scene first and gives its hints last
    text = room.text if len(room.text) <= MOST_TEXT else f"{room.text[:half]} ... {room.text[-half:]}"
    wares = list((state.sites.get(state.here).wares or {}).items())[:MOST_WARES]
    readings = [f"{command} gave {quoted(reply)}" for command, reply in reversed(state.readings.items())]
    unlisted = [way for way in state.exits() if room.exits is not None and way not in room.exits]
    exits = [way for way in state.exits() if way not in unlisted]
    notes = [
        f"You are in {room.name}" + (f": {quoted(text)}" if text else "."),
        "It lists no exits, so those on the menu are guesses." * (room.exits is None),
        f"Its exits, each a command: {', '.join(exits[:20])}." if exits else "",
        f"Not listed now, so shut or gone: {', '.join(unlisted[:20])}." if unlisted else "",
        f"You are fighting {state.foe}." * bool(state.foe),
        f"You use {', '.join(state.worn)}." * bool(state.worn),
        f"You are level {stats.get('level')}." * ("level" in stats),
        *(f"You are {need}." for need in ("hungry", "thirsty") if need in state.conditions),
        f"You have {stats.get('gold')} gold." * ("gold" in stats),
        f"For sale here: {', '.join(f'{name} ({price})' for name, price in wares)}." * bool(wares),
        f"Rooms known: {len(state.places)}.",
    ]
    counted = Counter(
        thing.name + " (a player)" * (thing.kind == "person") + " (it has attacked you)" * state.hostile(thing.name)
        for thing in room.things
    )
    gauges = [name for name in ("health", "mana", "moves") if name in stats and f"max_{name}" in stats]
    return Observation(
        inventory=dict(state.pack()),
        vitals={name: (stats[name], stats[f"max_{name}"]) for name in gauges},
        situation=" ".join(note for note in notes if note),
        sees=tuple(name + f" x{count}" * (count > 1) for name, count in islice(counted.items(), 12)),
        knows=(*readings, *_known(state), *(f"{told.who}: {told.text}" for told in rumours)),
    )


def _known(state: MudState) -> list[str]:
    """The nearest rooms, each name once."""
    lines: dict[str, str] = {}
    for key, route in islice(state.routes().items(), 1, 30):
        place = state.places[key]
        things = ", ".join(list(dict.fromkeys(thing.name for thing in place.things))[:2])
        lines.setdefault(place.name, f"{place.name}, {steps(route.steps)}" + f" ({things})" * bool(things))
    return list(lines.values())[:MOST_KNOWN]
