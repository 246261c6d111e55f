"""Vocabularies: one like the realm's, one like a MUD's, and that of a real hero in a staged realm."""

from functools import cache

from agent.core.relations import COMPASS, STEPS
from agent.games.realm.game import RealmGame
from agent.language.nouns import Noun
from agent.language.verbs import Verb
from agent.rpg.verbs import SHARED
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at


def verbs(names):
    """The realm's own."""
    return [verb for verb in RealmGame.registry if verb.name in names.split()]


def nouns(sorts, names, at_hand=False):
    """Names are parted by commas; aliases follow a name after slashes."""
    rows = [entry.strip().split("/") for entry in names.split(",")]
    return [Noun(name, frozenset(sorts.split()), tuple(aliases), at_hand) for name, *aliases in rows]


SIMPLE = "go explore take drop put give equip unequip eat drink examine talk say tell follow fight flee rest wait"
COMMON = [*(verb for verb in SHARED if verb.name in SIMPLE.split()), *verbs("get loot")]
REALM = (
    [*COMMON, *verbs("gather make build dismantle trade")],
    [
        *nouns("direction", ",".join(STEPS)),
        *nouns("item", "wood/tree, stone/rock, stone_sword, stone_pickaxe, lantern, dagger, bread", at_hand=True),
        *nouns("item", "plank, handle, clay/clay bank, brick, coal/coal vein, hide, gem, berries/bush"),
        *nouns("item", "copper_ore/copper vein, tin_ore/tin vein, wooden_pickaxe, raw_mould, ingot_mould"),
        *nouns("item", "pickaxe_mould, sword_mould, bronze_ingot, pickaxe_head, sword_blade"),
        *nouns("item", "bronze_pickaxe, bronze_sword, bronze_armour"),
        *nouns("structure", "workbench, kiln, wall"),
        *nouns("structure container", "smelter, chest"),
        *nouns("creature", "goblin"),
        *nouns("creature person", "dwarf"),
        *nouns("person", "Borin, Dagna"),
    ],
)
MUD = (
    [*COMMON, Verb("climb", "Climb something.", frozenset({"item"}), bare=True)],
    [
        *nouns("direction", ",".join([*COMPASS, "up", "down"])),
        *nouns("place", "The Temple Square, Market Street"),
        *nouns("item", "a rusty dagger, a silver dagger, a torch, a long sword, an iron helmet", at_hand=True),
        *nouns("item", "gold coins, a loaf of bread, a frayed rope, a short sword"),
        *nouns("item container", "a leather sack", at_hand=True),
        *nouns("container", "the corpse of a rat", at_hand=True),
        *nouns("structure", "a marble fountain", at_hand=True),
        *nouns("creature", "a giant rat", at_hand=True),
        *nouns("person", "the city guard, the palace guard, an old beggar", at_hand=True),
    ],
)


@cache
def staged():
    stage = Stage()
    stage.hero(wood=4, stone=5, clay=2, coal=3, gem=1, bread=1, dagger=1, lantern=1)
    stage.dwarf(at(2, 0), bread=3)
    for x, kind in enumerate(("workbench", "kiln", "smelter")):
        stage.thing(kind, at(-2 * x, 2))
    stage.thing("chest", at(0, -1), stone_sword=1)
    rig = Rig(stage.realm)
    rig.run(2)
    return rig.bot.game.verbs(), rig.bot.game.nouns()


WORLDS = {"realm": lambda: REALM, "mud": lambda: MUD, "staged": staged}
