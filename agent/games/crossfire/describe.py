"""The scene in words for a model. Whatever the game has said is quoted."""

import json
from collections.abc import Iterator

from agent.core.text import spoken
from agent.games.crossfire import exits, looting, obstacles
from agent.games.crossfire.atlas import Exit
from agent.games.crossfire.creatures import apart
from agent.games.crossfire.hero import slug
from agent.games.crossfire.state import CrossfireState
from agent.games.crossfire.talking import called
from agent.games.tiles.snapshot import Thing

MOST_BEINGS, MOST_EXITS, MOST_ITEMS, MOST_READINGS, MOST_AREAS = 8, 6, 12, 8, 6
MOST_FAR_EXITS = 100
LONGEST_READING = 700


def quoted(text: str) -> str:
    return json.dumps(text[:LONGEST_READING], ensure_ascii=False)


def situation(state: CrossfireState) -> str:
    hero = state.hero
    career = f"level {hero['level']}, with {hero['experience']} experience and {hero.money} silver"
    quests = (
        f" Quest {quoted(it.title)}: {'done' if it.done else quoted(it.step)}."
        for it in list(hero.quests.values())[-3:]
    )
    return f"You are in {quoted(state.area.name)}, {career}.{''.join(quests)}"


def _beings(state: CrossfireState) -> Iterator[str]:
    groups: dict[str, list[Thing]] = {}
    for being in state.beings:
        groups.setdefault(being.kind if state.is_hostile(being) else called(state, being), []).append(being)
    for kind, (nearest, *others) in list(groups.items())[:MOST_BEINGS]:
        stance = (
            "peaceful" if not state.is_hostile(nearest) else "too strong" if state.is_too_strong(nearest) else "hostile"
        )
        more = f", and {len(others)} more" if others else ""
        yield f"{spoken(kind)} ({stance}) {state.where(nearest.at)}{more}"


def _exits(state: CrossfireState) -> list[Exit]:
    """The nearest first, and one for all that have the same name and lead to the same place."""
    distinct: dict[tuple[str, str], Exit] = {}
    for exit in sorted(state.area.exits.values(), key=lambda exit: apart(exit.at, state.at)):
        distinct.setdefault((exits.noun_of(state, exit), exit.to), exit)
    return list(distinct.values())


def sees(state: CrossfireState) -> Iterator[str]:
    yield from _beings(state)
    for exit in _exits(state)[:MOST_EXITS]:
        beyond = f" to {spoken(exit.to)}" if exit.to and exit.to != slug(exit.name) else ""
        yield f"{'exit ' * bool(exit.picture)}{spoken(exits.noun_of(state, exit))}{beyond}, {state.where(exit.at)}"
    if gate := obstacles.shut_gate(state):
        yield f"a shut gate {state.where(gate)}"
    if lying := list(looting.lying_about(state))[:MOST_ITEMS]:
        yield f"lying about: {spoken(', '.join(lying))}"
    here = [text for key, text in state.readings.items() if key.startswith(f"{state.area.id}/")]
    for who, _, words in (text.partition(": ") for text in here[-MOST_READINGS:]):
        yield f"earlier, {spoken(slug(who))}: {quoted(words)}"


def knows(state: CrossfireState) -> Iterator[str]:
    farther = dict.fromkeys(exits.noun_of(state, exit) for exit in _exits(state)[MOST_EXITS:] if exit.picture)
    if farther:
        yield f"more exits here: {spoken(', '.join(list(farther)[:MOST_FAR_EXITS]))}"
    for area in reversed(state.atlas.areas.latest(MOST_AREAS + 1)):
        notes = ["a shop"] * area.is_shop + ["too dangerous"] * (state.hero["level"] < area.unsafe_below)
        notes += [f"gave {area.earned} experience"] * bool(area.earned)
        if area.id != state.area.id:
            yield spoken(area.id) + (f" ({', '.join(notes)})" if notes else "")
