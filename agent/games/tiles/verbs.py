"""The verbs and nouns that orders can use in any tile world."""

from collections.abc import Mapping

from agent.core.intent import Noun, Verb
from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.games.tiles.state import WorldState

# Verb: what it does, the sorts of noun that it takes, its arguments, and whether it makes sense alone.
Table = dict[str, tuple[str, str, str, bool]]

PLACE = "relation reference other"
COMMON: Table = {
    "go": (
        "Walk to something, or some steps in a direction.",
        "direction place structure person creature container item",
        f"count ordinal {PLACE}",
        False,
    ),
    "explore": ("Look for unknown ground.", "direction", "", True),
    "find": ("Search until a creature or a person is in sight.", "creature person", "", False),
    "get": ("Get an item by any means: gather, craft, smelt or pick up.", "item", "count from had", False),
    "gather": ("Chop, dig, pick or mine a raw material.", "item", "count had", False),
    "make": ("Craft or cast an item, fetching what it takes.", "item", "count had", False),
    "build": ("Build a structure, fetching what it takes.", "structure", f"count {PLACE}", False),
    "follow": ("Stay close to somebody.", "person creature", "ordinal", False),
    "fight": ("Attack a creature or a person.", "creature person", "ordinal with count", True),
    "flee": ("Run from danger.", "", "", True),
    "rest": ("Rest and heal.", "", "", True),
    "wait": ("Do nothing for a moment.", "", "", True),
}


def verbs_of(own: Table) -> list[Verb]:
    return [
        Verb(name, about, frozenset(sorts.split()), frozenset(args.split()), bare)
        for name, (about, sorts, args, bare) in (COMMON | own).items()
    ]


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
        return Noun(name, frozenset(sorts), (*aliases, *mold, *spellings.get(name, ())), name in at_hand)

    items = dict.fromkeys([*rules.items, *state.pack])
    return [
        *(
            noun(item, "item", aliases=(spoken(state.sources[item]),) if item in state.sources else ())
            for item in items
        ),
        *(noun(kind, "structure", *["container"] * built.container) for kind, built in rules.structures.items()),
        *(noun(kind, "creature", *["person"] * it.trades) for kind, it in rules.creatures.items()),
        *(
            Noun(name, frozenset({"person"}), at_hand=bool(state.being(person.id)))
            for name, person in state.met.items()
        ),
        *(noun(name, "place") for name, ground in rules.terrain.items() if not ground.gives and not ground.walk),
        *(noun(point, "direction") for point in COMPASS),
    ]
