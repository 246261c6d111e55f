"""The things, places and skills that an order can name."""

from collections.abc import Iterator
from itertools import islice

from agent.games.mud.adapters.navigator import NAMED_ROOMS
from agent.games.mud.skills import goods, shops
from agent.games.mud.skills.moves import SHOP
from agent.games.mud.skills.options import held
from agent.games.mud.words import DIRECTIONS, SHORT, bare, content_words
from agent.games.mud.world import money
from agent.games.mud.world.map import noun_of
from agent.games.mud.world.state import MudState
from agent.language.nouns import FOOD, Noun

# A creature is also a person, since it can be spoken to and given things.
SORTS = {"thing": "item creature", "item": "item", "creature": "creature person", "person": "person"}
DOOR_NAMES = ("{} door", "{}ern door", "{} gate", "door {}", "door to the {}", "gate to the {}")


def _at_hand(state: MudState) -> Iterator[tuple[str, str]]:
    for thing in (*state.room.things, *held(state.pack.carried), *held(state.pack.worn), *held(state.replies.glimpsed)):
        yield thing.noun, SORTS[thing.kind]


def _remembered(state: MudState) -> Iterator[tuple[str, str]]:
    keys = [*state.ways.routes().near(NAMED_ROOMS), *islice(state.places, NAMED_ROOMS)]
    for key in list(dict.fromkeys(keys))[:NAMED_ROOMS]:
        yield bare(state.places[key].name), "place"
        yield from ((noun_of(seen.name, seen.kind), SORTS[seen.kind]) for seen in state.places[key].things)
        yield from ((name, "item ware") for name in state.sites.get(key).wares or ())
    yield from ((name, "item") for contents in state.pack.contents.values() for name in contents)
    if state.profile.commands.wares:
        yield SHOP, "place"
    plan = state.profile.levelling
    known = (
        state.body.skills
        if state.body.skills is not None
        else (*plan.practise, *plan.attack_spells, *state.profile.words.weapons)
    )
    yield from ((name, "skill") for name in known if name != "weapon")
    yield from ((way, "direction") for way in (*DIRECTIONS, *state.location.exits()))


def nouns(state: MudState) -> list[Noun]:
    words, at_hand = state.profile.words, list(_at_hand(state))
    coins = money.coins(state)
    sorts: dict[str, set[str]] = {}
    for name, kinds in (*at_hand, *_remembered(state), *((coin, "item") for coin in coins)):
        sorts.setdefault(name, set()).update(kinds.split())
    for name, of in sorts.items():
        if "item" in of and goods.is_a(name, (*words.containers, *words.springs, *words.flasks)):
            of.add("container")
        if "item" in of and goods.is_a(name, words.foods):
            of.add(FOOD)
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
    aliases |= {coin: (f"{coin} coins", f"{coin} coin") for coin in coins}
    near = {name for name, _ in at_hand}
    met = state.memory.events.people  # those are among every game's nouns
    names = [name for name in sorts if name and name not in met]
    return [Noun(name, frozenset(sorts[name]), aliases.get(name, ()), name in near, name in coins) for name in names]
