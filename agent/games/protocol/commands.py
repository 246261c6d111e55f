"""What a command of the line protocol amounts to, so that standing rules and authority can judge it."""

import re
from collections import Counter
from collections.abc import Callable

from agent.core.game import key
from agent.core.option import Option
from agent.core.relations import STEPS, Cell, shifted, within
from agent.core.text import one_line
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent

MAX_COMMAND = 240  # characters that a server reads of a line
POINTS = {spelling: step for point, step in STEPS.items() for spelling in (point, point[0])}
GOODS = re.compile(r"(?:(?P<count>\d{1,9}) )?(?P<item>.*?)(?: (?:in|to|from|for) (?P<other>.*))?")
VERBS = {"attack": "fight", "craft": "make", "offer": "trade", "sleep": "rest"}
EFFECTS = {
    **dict.fromkeys(("wait", "rest", "face", "examine", "talk", "decline", "say", "help"), Effect.NONE),
    **dict.fromkeys(("drop", "give", "trade", "accept"), Effect.HANDS_OVER),
    **dict.fromkeys(("eat", "light"), Effect.CONSUMES),
    **dict.fromkeys(("equip", "unequip"), Effect.REFITS),
    **dict.fromkeys(("build", "dismantle"), Effect.SETS_UP),
    **dict.fromkeys(("gather", "take"), Effect.GAINS),
    "make": Effect.CRAFTS,
    "put": Effect.STORES,
    "fight": Effect.ATTACKS,
}


def words_of(line: str) -> list[str]:
    """As the server reads them."""
    return one_line(line, MAX_COMMAND).lower().split()


def deed_of(state: WorldState, line: str) -> Option:
    word, *rest = words_of(line) or [""]
    if word in POINTS and not rest:
        ground = state.map.terrain(shifted(state.at, POINTS[word]))
        effect = Effect.UNKNOWN if ground and ground.deadly else Effect.MOVES
        return key(line).but(intent=Intent(word), effect=effect, spends={})
    verb = VERBS.get(word, word)
    deed = key(line).but(intent=Intent(verb, "_".join(rest)), effect=EFFECTS.get(verb, Effect.UNKNOWN), spends={})
    return READERS[verb](state, deed, rest) if verb in READERS else deed


def _aimed(state: WorldState, words: list[str]) -> tuple[list[str], Cell]:
    """The words before any direction, and the cell that is meant."""
    if words and words[-1] in POINTS:
        return words[:-1], shifted(state.at, POINTS[words[-1]])
    return words, state.faced


def _goods(words: list[str]) -> tuple[str, int, str]:
    """The item, how many, and what follows `in`, `to`, `from` or `for`."""
    found = GOODS.fullmatch(" ".join(words))
    assert found
    return found["item"].replace(" ", "_"), int(found["count"] or 1), found["other"] or ""


def _answers_to(thing: Thing, word: str) -> bool:
    return word in (str(thing.id), thing.name.lower(), thing.kind)


def _names(state: WorldState, who: str) -> tuple[str, ...]:
    """Dealings carry round corners, so those who were met and are out of sight count too."""
    meant = [being for being in (*state.beings, *state.met.values()) if who and _answers_to(being, who)]
    return tuple(dict.fromkeys(noun for being in meant for noun in (being.kind, being.name)))


def _blow(state: WorldState, deed: Option, words: list[str]) -> Option:
    """In Crafter `gather` and `attack` are one action, so what is in the cell says which it is."""
    _, cell = _aimed(state, words)
    if target := next((being for being in state.beings if being.at == cell), None):
        effect = Effect.ATTACKS_PLAYER if target.kind == "player" else Effect.ATTACKS
        return deed.but(intent=Intent("fight", target.kind), concerns=(target.name,), effect=effect)
    ground = state.map.terrain(cell)
    if deed.intent.verb == "gather" or (ground and ground.gives and not ground.walk):
        return deed.but(intent=Intent("gather", (ground and ground.gives) or ""), effect=Effect.GAINS)
    may_step_in = any(being.kind == "player" and within(being.at, cell, 1) for being in state.beings)
    return deed.but(intent=Intent("fight"), effect=Effect.ATTACKS_PLAYER if may_step_in else Effect.ATTACKS)


def _dismantling(state: WorldState, deed: Option, words: list[str]) -> Option:
    kinds = [thing.kind for thing in state.landmarks.at(_aimed(state, words)[1])]
    return deed.but(intent=Intent("dismantle", next((kind for kind in kinds if kind in state.rules.structures), "")))


def _making(state: WorldState, deed: Option, words: list[str]) -> Option:
    name = "_".join(_aimed(state, words)[0])
    deed = deed.but(intent=Intent(deed.intent.verb, name))
    if recipe := state.recipe(name):
        return deed.but(spends=recipe.needs)
    return deed.but(effect=Effect.UNKNOWN)  # there is no telling what it would use up


def _taking(state: WorldState, deed: Option, words: list[str]) -> Option:
    item, _, source = _goods(words)
    near = [thing for thing in state.frame.things if thing.items and within(thing.at, state.at, 1)]
    if source:
        near = [thing for thing in near if _answers_to(thing, source.replace(" ", "_"))]
    if item != "all":
        near = [thing for thing in near if item in (thing.items or ())]
    contents = tuple(name for thing in near for name in thing.items or ()) if item == "all" else ()
    effect = Effect.GAINS if all(_is_nobodys(state, thing) for thing in near) else Effect.UNPACKS
    return deed.but(intent=Intent("take", item), concerns=contents, effect=effect)


def _is_nobodys(state: WorldState, stash: Thing) -> bool:
    """A frame does not say who stocked a container, and a corpse with a name of its own may be a player's."""
    return stash.kind == "pile" or (stash.kind == "corpse" and stash.name in state.rules.creatures)


def _parting(state: WorldState, deed: Option, words: list[str]) -> Option:
    item, count, taker = _goods(words)
    return deed.but(intent=Intent(deed.intent.verb, item), concerns=_names(state, taker), spends={item: count})


def _offering(state: WorldState, deed: Option, words: list[str]) -> Option:
    item, count, price = _goods(words[1:])
    intent = Intent("trade", item, {"for": _goods(price.split())[0]})
    return deed.but(intent=intent, concerns=_names(state, "".join(words[:1])), spends={item: count})


def _addressing(state: WorldState, deed: Option, words: list[str]) -> Option:
    return deed.but(intent=Intent(deed.intent.verb), concerns=_names(state, "".join(words)))


def _accepting(state: WorldState, deed: Option, words: list[str]) -> Option:
    """Unless the words single out one offer, it may be any that is open."""
    who, deed = "".join(words), _addressing(state, deed, words)
    names = {who, *(being.name.lower() for being in state.beings if str(being.id) == who)}
    meant = [offer for offer in state.frame.offers if offer.who.lower() in names] or state.frame.offers
    most: Counter[str] = Counter()
    for offer in meant:
        most |= Counter(offer.want)
    return deed.but(spends=dict(most), concerns=(*deed.concerns, *(offer.who for offer in meant)))


READERS: dict[str, Callable[[WorldState, Option, list[str]], Option]] = {
    "fight": _blow,
    "gather": _blow,
    "dismantle": _dismantling,
    "make": _making,
    "build": _making,
    "take": _taking,
    "drop": _parting,
    "put": _parting,
    "give": _parting,
    "eat": _parting,
    "trade": _offering,
    "accept": _accepting,
    "decline": _addressing,
    "talk": _addressing,
}
