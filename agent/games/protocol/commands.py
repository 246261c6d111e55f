"""What a command of the line protocol amounts to, so that standing rules can judge it."""

import re

from agent.core.game import key
from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.relations import STEPS, shifted
from agent.games.tiles.state import WorldState

VERBS = {"attack": "fight", "craft": "make", "offer": "trade", "sleep": "rest"}
POINTS = {spelling: step for point, step in STEPS.items() for spelling in (point, point[0])}
GOODS = re.compile(r"(?:(?P<count>\d{1,9}) )?(?P<item>.*?)(?: (?:in|to|from|for) (?P<other>.*))?")


def deed_of(state: WorldState, line: str) -> Option:
    word, *rest = line.lower().split() or [""]
    verb, option = VERBS.get(word, word), key(line)
    cell = shifted(state.at, POINTS[rest.pop()]) if rest and rest[-1] in POINTS else state.faced
    if verb in ("fight", "gather", "dismantle"):
        there = [being for being in state.beings if being.at == cell]
        verb = "fight" if there and verb == "gather" else verb
        ground, thing = state.map.terrain(cell), next(iter(there or state.landmarks.at(cell)), None)
        noun = thing.kind if thing and verb != "gather" else (ground and ground.gives) or ""
        return option.but(intent=Intent(verb, noun), concerns=(thing.name,) if thing else ())
    other = rest.pop(0) if rest and verb in ("trade", "accept", "decline", "talk") else ""
    goods = GOODS.fullmatch(" ".join(rest))
    assert goods
    item, other = goods["item"].replace(" ", "_"), other or goods["other"] or ""
    concerns = [
        noun
        for being in state.beings
        if other in (str(being.id), being.name.lower(), being.kind)
        for noun in (being.kind, being.name)
    ]
    spends: dict[str, int] = {}
    if verb in ("make", "build") and (recipe := state.recipe(item)):
        spends = recipe.needs
    elif verb in ("drop", "put", "give", "trade", "eat"):
        spends = {item: int(goods["count"] or 1)}
    elif verb == "accept":
        spends = next((offer.want for offer in state.frame.offers if offer.who in concerns), {})
    return option.but(intent=Intent(verb, item), concerns=tuple(concerns), spends=spends)
