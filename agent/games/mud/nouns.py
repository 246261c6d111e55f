"""The things, places and skills that an order can name."""

from collections.abc import Iterator
from itertools import islice

from agent.core.intent import Noun
from agent.games.mud import goods, money, shops
from agent.games.mud.options import held
from agent.games.mud.state import MudState
from agent.games.mud.words import DIRECTIONS, SHORT, bare, content_words

# A creature is also a person, since it can be spoken to and given things.
SORTS = {"thing": "item creature", "item": "item", "creature": "creature person", "person": "person"}
DOOR_NAMES = ("{} door", "{}ern door", "{} gate", "door {}", "door to the {}", "gate to the {}")
MOST_PLACES = 200


def _at_hand(state: MudState) -> Iterator[tuple[str, str]]:
    for thing in (*state.room.things, *held(state.carried), *held(state.worn), *held(state.glimpsed)):
        yield bare(thing.name), SORTS[thing.kind]


def _remembered(state: MudState) -> Iterator[tuple[str, str]]:
    keys = [*state.routes().near(MOST_PLACES), *islice(state.places, MOST_PLACES)]
    for key in list(dict.fromkeys(keys))[:MOST_PLACES]:
        yield bare(state.places[key].name), "place"
        yield from ((bare(sighting.name), SORTS[sighting.kind]) for sighting in state.places[key].things)
        yield from ((name, "item ware") for name in state.sites.get(key).wares or ())
    yield from ((name, "item") for contents in state.belongings.contents.values() for name in contents)
    yield from ((name, "person") for name in state.players)
    plan = state.profile.levelling
    known = (
        state.skills
        if state.skills is not None
        else (*plan.practise, *plan.attack_spells, *state.profile.words.weapons)
    )
    yield from ((name, "skill") for name in known if name != "weapon")
    yield from ((way, "direction") for way in (*DIRECTIONS, *state.exits()))


def nouns(state: MudState) -> list[Noun]:
    words, at_hand = state.profile.words, list(_at_hand(state))
    coins = [(coin, "item") for coin in money.coins(state)]
    sorts: dict[str, set[str]] = {}
    for name, kinds in (*at_hand, *_remembered(state), *coins):
        holds_something = "item" in kinds and goods.is_a(name, (*words.containers, *words.springs, *words.flasks))
        sorts.setdefault(name, set()).update(kinds.split(), ["container"] * holds_something)
    for name, of in sorts.items():
        if "item" in of and goods.is_a(name, words.foods):
            of.add("food")
    # Whatever the text mentions can be looked at, unless its word could be taken for another thing's.
    named = content_words(" ".join(name for name, kinds in sorts.items() if kinds != {"place"}))
    for word in sorted((content_words(state.room.text) | {"door"}) - named):
        sorts.setdefault(word, set()).add("scenery")
    if shops.may_be_shop(state):  # its list may be unread, or out of date
        items = {name for name, kinds in sorts.items() if "item" in kinds}
        spoken_for = content_words(" ".join(items)) - items
        for word in (*words.foods, *words.lights, *words.flasks, *words.weapons, *words.garments):
            if word not in spoken_for:
                sorts.setdefault(word, set()).update(("item", "ware"))
    aliases = {way: (short, *(form.format(way) for form in DOOR_NAMES)) for short, way in SHORT.items()}
    aliases |= {name: (f"{name} skill", f"{name} spell") for name, of in sorts.items() if "skill" in of}
    aliases |= {coin: (f"{coin} coins", f"{coin} coin") for coin, _ in coins}
    near = {name for name, _ in at_hand}
    return [Noun(name, frozenset(of), aliases.get(name, ()), name in near) for name, of in sorts.items() if name]
