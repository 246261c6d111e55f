"""The things, places and skills that an order can name."""

from collections.abc import Iterator
from itertools import islice

from agent.games.mud.adapters.navigator import NAMED_ROOMS
from agent.games.mud.skills import goods, kinds
from agent.games.mud.skills.options import held
from agent.games.mud.words import DIRECTIONS, SHORT, bare, content_words, keyword, lying_each_way
from agent.games.mud.world import money
from agent.games.mud.world.map import noun_of
from agent.games.mud.world.state import MudState
from agent.language.nouns import FOOD, Noun

# A creature is also a person, since it can be spoken to and given things.
SORTS = {"thing": "item creature", "item": "item", "creature": "creature person", "person": "person"}
PORTIONS = ("loaf", "loaves", "piece", "slice")
DOOR_NAMES = ("{} door", "{}ern door", "door {}", "door to the {}")
GATE_NAMES = ("{} gate", "gate to the {}")


def _at_hand(state: MudState) -> Iterator[tuple[str, str]]:
    for thing in (*state.room.things, *held(state.pack.carried), *held(state.pack.worn), *held(state.replies.glimpsed)):
        yield thing.noun, SORTS[thing.kind]


def named_beyond(state: MudState, key: str) -> dict[str, str]:
    """The name of the room that each exit leads to, where that is known."""
    told = {way: name for way, name in (state.sites.get(key).beyond or {}).items() if "too dark" not in name.lower()}
    return told | {way: state.places[beyond].name for way, beyond in state.map.onward(key)}


def _remembered(state: MudState) -> Iterator[tuple[str, str]]:
    keys = [*state.ways.routes().near(NAMED_ROOMS), *islice(state.places, NAMED_ROOMS)]
    for key in list(dict.fromkeys(keys))[:NAMED_ROOMS]:
        yield bare(state.places[key].name), "place"
        yield from ((noun_of(seen.name, seen.kind), SORTS[seen.kind]) for seen in state.places[key].things)
        yield from ((bare(name), "place") for name in named_beyond(state, key).values())
        yield from ((name, "item ware") for name in state.sites.get(key).wares or ())
    yield from ((name, "item") for contents in state.pack.contents.values() for name in contents)
    if state.profile.commands.wares:
        yield kinds.SHOP[0], "place"
    for kind in (kinds.TRAINER[0], kinds.MONSTER[0]):
        if not any(goods.is_name_for(kind, thing.name) for thing in state.location.creatures()):  # else that is meant
            yield kind, SORTS["creature"]
    plan = state.profile.levelling
    known = (
        state.body.skills
        if state.body.skills is not None
        else (*plan.practise, *plan.attack_spells, *state.profile.words.weapons)
    )
    yield from ((name, "skill") for name in known if name != "weapon")
    yield from ((name, "attribute") for name in plan.attributes if state.profile.commands.train)
    yield from ((way, "direction") for way in (*DIRECTIONS, *state.location.exits()))


def _doors(state: MudState, way: str) -> list[str]:
    """Anywhere but at a gate, "the west gate" is a place of its own, and not the next room to the west."""
    near = content_words(state.room.name) | lying_each_way(state.room.text).get(way, set())
    return [form.format(way) for form in (*DOOR_NAMES, *(GATE_NAMES if "gate" in near else ()))]


def nouns(state: MudState) -> list[Noun]:
    words, at_hand = state.profile.words, list(_at_hand(state))
    coins = money.coins(state)
    sorts: dict[str, set[str]] = {}
    for name, told in (*at_hand, *_remembered(state), *((coin, "item") for coin in coins)):
        sorts.setdefault(name, set()).update(told.split())
    for name, of in sorts.items():
        if "item" in of and goods.is_a(name, (*words.containers, *words.springs, *words.flasks)):
            of.add("container")
        if "item" in of and goods.is_a(name, words.foods):
            of.add(FOOD)
        if "item" in of and goods.is_a(name, (*words.springs, *words.objects, *words.writings)):
            of.add("structure")
    # Whatever the text mentions can be looked at, unless its word could be taken for another thing's.
    named = content_words(" ".join(name for name, of in sorts.items() if of != {"place"}))
    for word in sorted((content_words(state.room.text) | {"door"}) - named):
        sorts.setdefault(word, set()).add("scenery")
    if state.profile.commands.buy:  # "buy a sword" means any, and neither the hero's own nor the weapon shop
        spoken_for = {word for name, of in sorts.items() if of != {"scenery"} for word in content_words(name)}
        for word in sorted(spoken_for.intersection(words.goods)):
            sorts.setdefault(word, set()).add("ware")
    aliases = {way: (short, *_doors(state, way)) for short, way in SHORT.items()}
    aliases |= {name: (f"{name} skill", f"{name} spell") for name, of in sorts.items() if "skill" in of}
    aliases |= {coin: (f"{coin} coins", f"{coin} coin") for coin in coins}
    foods = [name for name, of in sorts.items() if FOOD in of and " of " not in name]
    aliases |= {name: tuple(f"{portion} of {name}" for portion in PORTIONS) for name in foods}
    for key in state.sites.with_role("home")[:1]:  # "the temple" is this one, though there are others
        home = bare(state.map.place(key).name)
        aliases[home] = ("home", "start", *([] if kinds.only_leads_on(state, home) else [keyword(home)]))
    near = {name for name, _ in at_hand}
    met = state.memory.events.people  # those are among every game's nouns
    names = [name for name in sorts if name and name not in met]
    roads = {name: keyword(name) for name in names if sorts[name] == {"place"} and kinds.only_leads_on(state, name)}
    return [
        Noun(name, frozenset(sorts[name]), aliases.get(name, ()), name in near, name in coins, must=roads.get(name, ""))
        for name in names
    ]
