"""Hints: reading them out of prose, and going to see whether they are true."""

import re
from collections.abc import Iterator
from dataclasses import replace

from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, SIDES, STEPS, Cell, shifted, side_of
from agent.core.skill import End, Outcome, Skill
from agent.core.text import spoken
from agent.games.tiles.exploring import short
from agent.games.tiles.map import UNKNOWN
from agent.games.tiles.moves import travel
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent
from agent.memory.cells import Rumour

SIDE_WORDS = {
    "ahead": re.compile(r"\b(ahead|in front|before you|straight on)\b"),
    "behind": re.compile(r"\b(behind|your back)\b"),
    "left": re.compile(r"\b((your|the) left|left[- ]hand|leftward)\b"),
    "right": re.compile(r"\b((your|the) right|right[- ]hand|rightward)\b"),
}
WORD = re.compile(r"\w+")
POINT = re.compile(r"\b(north|south)?[- ]?(east|west)?(?:ward|wards|ern)?\b")
DENIAL = re.compile(r"\b(no|never|isn't|not any|ain't)\b")
CLOSE = re.compile(r"\b(wall|tap|standing on|see the|past)\b")
ADDRESS = re.compile(r"(?:listen|hey|psst),? (\w+)[.,!]")
DISTANCE = re.compile(r"\b(\d{1,3}) (?:steps|paces|cells|tiles)")
RARE = 3  # things of less value are not worth a hint
UNSAID = 22  # how far to look when the words give no distance
LONGEST_SEARCH = 160
HINTS_LAST = 900.0  # dwarves mine too, so a vein does not wait for ever
WORDS_LAST = 240.0  # seconds for which speech that we could not read is offered to the model


def _named(state: WorldState, words: list[str]) -> list[str]:
    """The rare goods that are spoken of. People go by the look of a ground, whatever it has turned out to give."""
    grounds = {name.split("_")[0]: it.gives for name, it in state.rules.terrain.items() if "_" in name and it.gives}
    meanings = {short(item): item for item in state.sources} | grounds
    named = dict.fromkeys(meanings[word] for word in words if word in meanings)
    return [item for item in named if state.value(item) > RARE]


def read_hint(state: WorldState, who: str, text: str) -> Rumour | None:
    """What the words say of where something lies. Words that we cannot read are kept too: a model may read them."""
    said = text.lower()
    meant_for = ADDRESS.match(said)
    if meant_for and meant_for[1] != state.you.name.lower():
        return None  # somebody else's left and right
    rumour = Rumour(who, text, state.now, state.at, state.you.facing)
    named = _named(state, WORD.findall(said))
    points = ["_".join(filter(None, point)) for point in POINT.findall(said) if any(point)]
    points += [side_of(rumour.facing, side) for side, words in SIDE_WORDS.items() if words.search(said)]
    if len(named) != 1 or len(set(points)) != 1 or DENIAL.search(said):
        return rumour
    steps = DISTANCE.search(said)
    distance = int(steps[1]) if steps else 3 if CLOSE.search(said) else 0
    return replace(rumour, subject=named[0], heading=points[0], distance=distance)


def _likeliest(state: WorldState, rumour: Rumour) -> Cell | None:
    """The unseen cell of the wedge that the words point into which is most worth uncovering next."""
    dx, dy = COMPASS[rumour.heading]
    diagonal = abs(dx) + abs(dy)
    for distances in state.ways.distance_maps(bold=True):
        if not distances.holds(rumour.at):
            continue
        xs, ys = distances.offsets(rumour.at)
        along, across = xs * dx + ys * dy, abs(xs * dy - ys * dx)
        if rumour.distance:
            slack = 4 + rumour.distance // 5
            wedge, astray = abs(along - rumour.distance) <= slack, abs(along - rumour.distance)
        else:
            wedge, astray = along <= UNSAID, along // 2
        wedge = (
            wedge
            & (along > 0)
            & (across <= along * 0.42 + diagonal - 1)
            & (state.map.glyphs[distances.area] == UNKNOWN)
        )
        if wedge.any() and (found := distances.least(wedge, distances.beside + 5 * across + 3 * astray)):
            return found[0]
    return None


def _look_into(state: WorldState, key: str, rumour: Rumour) -> Skill:
    wanted = [rumour.subject] if rumour.subject else [item for item in state.sources if state.value(item) > RARE]
    codes = [state.map.codes.get(state.sources.get(item, ""), 0) for item in wanted]

    def veins() -> int:
        return sum(state.map.counts[code] for code in codes)

    known, end = veins(), state.frame.tick + LONGEST_SEARCH
    while veins() <= known and state.frame.tick < end and (cell := _likeliest(state, rumour)):

        def uncovered(cell: Cell = cell) -> bool:
            return state.map.known(cell) or veins() > known or state.frame.tick >= end

        tick = state.frame.tick
        if not (yield from travel(state, cell, True, uncovered, bold=True)) or state.frame.tick == tick:
            break
    state.memory.cells.rumours.drop(key)
    return Outcome(End.DONE, "found a vein") if veins() > known else Outcome(End.TIMED_OUT, "found nothing there")


def check(state: WorldState, intent: Intent) -> Option:
    """Follow up the newest hint about an item, or the last unread words in a `direction` from where they were heard."""
    if intent.noun not in (newest := _newest(state)):
        return impossible(intent, "no such hint is waiting to be followed up")
    key, rumour = newest[intent.noun]
    if rumour.heading:
        spot = shifted(rumour.at, COMPASS[rumour.heading], rumour.distance or UNSAID // 2)
        label, why = f"follow the hint about {spoken(rumour.subject)}", f"{rumour.who}'s, about {state.where(spot)}"
        return Option(f"check_{short(rumour.subject)}_hint", label, intent, lambda: _look_into(state, key, rumour), why)
    said = intent.args.get("direction", "ahead")
    if said not in (*SIDES, *COMPASS):
        return impossible(intent, "that is no direction")
    guess = replace(rumour, heading=side_of(rumour.facing, said) if said in SIDES else said)
    why = f"search where {rumour.who}'s last words point, from where you heard them"
    params = {"direction": (*SIDES, *STEPS)}
    return Option("follow_words", "follow the hint", intent, lambda: _look_into(state, key, guess), why, params=params)


def _newest(state: WorldState) -> dict[str, tuple[str, Rumour]]:
    """By subject, each with its key. Words that we could not read have no subject."""
    rumours = state.memory.cells.rumours.items()
    return {rumour.subject: (key, rumour) for key, rumour in rumours if rumour.subject in ("", *state.sources)}


def hearsay(state: WorldState) -> Iterator[tuple[Rumour, Option]]:
    for subject, (_, rumour) in _newest(state).items():
        if state.now - rumour.when < (HINTS_LAST if rumour.heading else WORDS_LAST):
            yield rumour, check(state, Intent("investigate", subject))
