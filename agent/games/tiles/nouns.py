"""All that an order can name in a tile world."""

from collections.abc import Mapping

from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.games.tiles import places
from agent.games.tiles.state import NEW, STRANGER, WorldState
from agent.language.nouns import FOOD, WEARABLE, Noun

ALIASES = {
    "wood": ("log", "timber", "lumber", "firewood"),
    "water": ("shore", "shoreline", "bank", "beach", "waterfront", "waterside"),
    "bedrock": ("edge", "edge of the map", "border"),
    "player": ("somebody", "someone", "customer", "visitor"),
    f"{NEW}player": ("somebody new", "someone new", "anybody new", "anyone new", "newcomer"),
    STRANGER: ("somebody else", "someone else", "others"),
}
ON_SCREEN = {"north": ("up",), "east": ("right",), "south": ("down",), "west": ("left",)}


def nouns_of(state: WorldState, spellings: Mapping[str, tuple[str, ...]]) -> list[Noun]:
    rules = state.rules
    near = [
        thing
        for things in state.landmarks.by_kind.values()
        for thing in things.values()
        if state.map.in_sight(thing.at)
    ]
    at_hand = {
        *state.pack,
        *(thing.kind for thing in (*near, *state.beings)),
        *(item for thing in near for item in thing.items or ()),
    }

    def noun(name: str, *sorts: str, aliases: tuple[str, ...] = ()) -> Noun:
        mold = (spoken(name).replace("mould", "mold"),) if "mould" in name else ()
        bulk = "item" in sorts and name not in rules.gear
        return Noun(
            name,
            frozenset(sorts),
            (*aliases, *mold, *spellings.get(name, ()), *ALIASES.get(name, ())),
            name in at_hand,
            bulk,
        )

    def item_noun(name: str) -> Noun:
        stats = rules.items.get(name)
        sorts = ["item", *([FOOD] if stats and stats.food else []), *([WEARABLE] if stats and stats.slot else [])]
        return noun(name, *sorts, aliases=(spoken(state.sources[name]),) if name in state.sources else ())

    folk = ["player", *(kind for kind, creature in rules.creatures.items() if creature.trades)]
    items = dict.fromkeys([*rules.items, *state.pack])
    return [
        *map(item_noun, items),
        *(
            noun(kind, "structure", "container") if kind in rules.containers else noun(kind, "structure")
            for kind in rules.structures
        ),
        *(noun(kind, "creature", "person") if kind in folk else noun(kind, "creature") for kind in rules.creatures),
        *(noun(name, "person") for name in (STRANGER, "player", *(NEW + kind for kind in folk))),
        *places.nouns(state),
        *(noun(name, "place") for name, ground in rules.terrain.items() if not ground.gives and not ground.walk),
        *(Noun(name, frozenset({"ground"})) for name in rules.terrain),
        *(noun(point, "direction", aliases=ON_SCREEN.get(point, ())) for point in COMPASS),
    ]
