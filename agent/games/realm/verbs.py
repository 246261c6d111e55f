"""The realm's own verbs and nouns, for orders."""

from agent.core.intent import Noun
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.state import WorldState
from agent.games.tiles.verbs import Table

TABLE: Table = {
    "take": ("Pick up an item that lies about or in a container.", "item", "count from ordinal", False),
    "dismantle": ("Take down a structure.", "structure", "ordinal", False),
    "drop": ("Drop an item.", "item", "count", False),
    "put": ("Put an item in a container.", "item", "count to", False),
    "give": ("Give an item to somebody.", "item", "count to", False),
    "equip": ("Wield or wear an item.", "item", "", False),
    "unequip": ("Stop wielding or wearing an item.", "item", "", False),
    "eat": ("Eat something.", "item", "", True),
    "examine": ("Look closely at something.", "item structure person creature container", "ordinal", False),
    "loot": ("Empty a chest, a pile or a corpse.", "container", "ordinal", True),
    "talk": ("Talk to a dwarf, for wares and hints.", "person creature", "", False),
    "say": ("Say something aloud.", "", "text", True),
    "trade": ("Barter an item for another with somebody.", "item", "count for asking to", False),
    "accept": ("Accept somebody's open offer.", "person", "", True),
    "decline": ("Turn down somebody's open offer.", "person", "", True),
}
ALIASES = {
    "berries": ("food",),
    "bronze_armour": ("bronze armor",),
    "workbench": ("bench",),
    "corpse": ("body",),
    "house": ("hut", "home"),
}


def nouns(state: WorldState) -> list[Noun]:
    def noun(name: str, sort: str) -> Noun:
        in_sight = any(state.map.in_sight(thing.at) for thing in state.landmarks.of(name))
        return Noun(name, frozenset({sort}), ALIASES.get(name, ()), in_sight)

    return [noun("house", "structure"), *(noun(kind, "container") for kind in UNDERFOOT)]
