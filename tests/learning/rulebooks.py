"""Rulebooks edited by hand, in ways that the generator does not know. Each is TOML, laid over the shipped book."""

import re
import tomllib

from agent.core.files import RULES
from agent.core.rulebook import Rulebook

SHIPPED = (RULES / "realm.toml").read_text()
PICKAXES = '["wooden_pickaxe", "stone_pickaxe", "bronze_pickaxe"]'

RENAMED = {
    "wood renamed": {"wood": "timber"},
    "food renamed": {"berries": "haws", "bread": "bannock", "stone_sword": "club"},
    "all renamed": {
        **{"wood": "log", "plank": "board", "handle": "haft", "stone": "flint", "clay": "loam", "brick": "tile"},
        **{"coal": "peat", "copper_ore": "malachite", "tin_ore": "cassiterite", "berries": "haws", "kiln": "oven"},
        **{"workbench": "trestle", "smelter": "crucible", "wooden_pickaxe": "mattock", "stone_pickaxe": "adze"},
        **{"raw_mould": "blank", "pickaxe_head": "spike"},
    },
    "mould respelt": {"pickaxe_mould": "pickaxe_form", "raw_mould": "raw_form"},
}
EDITED = {
    "new part": """
        items.rivet = {}
        recipes.rivet = { needs = { copper_ore = 1 }, makes = 2, at = ["kiln"] }
        recipes.bronze_pickaxe.needs = { pickaxe_head = 1, handle = 1, rivet = 3 }
    """,
    "new station": """
        structures.anvil = {}
        recipes.anvil = { needs = { stone = 5, brick = 2 }, at = ["kiln"] }
        recipes.bronze_pickaxe.at = ["anvil"]
    """,
    "ore in new rock": f"""
        items.zinc = {{ value = 9 }}
        terrain.basalt = {{ glyph = "b", gives = "zinc", tools = ["stone_pickaxe"], work = 6, leaves = "floor" }}
        terrain.chalk = {{ glyph = "k", gives = "stone", tools = {PICKAXES}, leaves = "floor" }}
        terrain.boulder = {{ glyph = "O" }}
        recipes.pickaxe_head.needs = {{ copper_ore = 3, zinc = 2, coal = 2 }}
    """,
    "old ground gives": """
        items.fibre = {}
        items.silt = {}
        terrain.grass.gives = "fibre"
        terrain.mud = { gives = "silt", work = 2 }
        recipes.handle.needs = { plank = 1, fibre = 1 }
        recipes.raw_mould.needs = { clay = 1, silt = 2 }
    """,
    "water takes a bucket": """
        items.bucket = {}
        items.brine = {}
        terrain.water = { gives = "brine", tools = ["bucket"] }
        recipes.bucket = { needs = { plank = 3 }, at = ["workbench"] }
        recipes.brick.needs = { clay = 1, brine = 1 }
    """,
    "trees take an axe": """
        items.pebble = {}
        items.axe = {}
        terrain.scree = { glyph = "s", walk = true, gives = "pebble", leaves = "grass" }
        terrain.tree.tools = ["axe"]
        recipes.axe = { needs = { pebble = 2 } }
    """,
    "hide strap": """
        items.strap = {}
        recipes.strap = { needs = { hide = 2 }, at = ["workbench"] }
        recipes.bronze_pickaxe.needs = { pickaxe_head = 1, handle = 1, strap = 1 }
    """,
    "new beasts": """
        items.wool = {}
        creatures.sheep = { health = 4, count = 14, drops = { wool = 1 } }
        creatures.wolf = { health = 6, damage = 2, hostile = true, count = 6 }
        recipes.stone_pickaxe.needs = { stone = 3, handle = 1, wool = 2 }
    """,
    "only for sale": "recipes.smelter.needs = { brick = 4, stone = 4, bread = 1 }",
    "fired in the kiln": """
        structures.kiln.container = true
        recipes.brick.ticks = 10
        recipes.pickaxe_mould = { at = ["workbench"], needs = { raw_mould = 1, brick = 1 } }
        recipes.ingot_mould.at = ["workbench"]
        recipes.sword_mould.at = ["workbench"]
    """,
    "forged from ingots": """
        items.hammer = {}
        recipes.hammer = { needs = { stone = 2, handle = 1 } }
        recipes.pickaxe_head = { needs = { bronze_ingot = 2 }, at = ["workbench"], mould = "hammer" }
    """,
    "other mould": 'recipes.pickaxe_head.mould = "sword_mould"\nrecipes.sword_blade.mould = "pickaxe_mould"',
    "other food": """
        items.berries.food = 0
        items.morel = { food = 6 }
        terrain.toadstool = { glyph = "m", gives = "morel", leaves = "grass", renews = 900 }
        hero.hunger_ticks = 20
    """,
    "deadly ground": """
        items.salt = {}
        terrain.quicksand = { glyph = "q", walk = true, deadly = true }
        terrain.white_crust = { glyph = "w", gives = "salt", leaves = "grass" }
        recipes.kiln.needs = { clay = 3, salt = 1 }
    """,
    "grounds go round": """
        terrain.tree.gives = "clay"
        terrain.clay_bank.gives = "wood"
        terrain.rock = { gives = "coal", glyph = "%" }
        terrain.coal_vein.gives = "stone"
    """,
    "dearer, with a small pack": """
        hero.pack = 24
        recipes.plank.makes = 1
        recipes.smelter.needs = { brick = 8, stone = 8 }
        recipes.pickaxe_head.needs = { copper_ore = 6, tin_ore = 2, coal = 5 }
    """,
    "a tier more": """
        items.copper_pickaxe = { speed = 3 }
        recipes.copper_pickaxe = { needs = { copper_ore = 2, handle = 1 }, at = ["kiln", "workbench"] }
        terrain.tin_vein.tools = ["copper_pickaxe", "bronze_pickaxe"]
    """,
    "sword of gems": "recipes.stone_sword.needs = { gem = 9, handle = 1 }",
    "sword comes last": "recipes.stone_sword.needs = { bronze_ingot = 1, handle = 1 }",
    "charcoal": """
        items.charcoal = {}
        recipes.charcoal = { needs = { wood = 2 }, at = ["kiln"] }
        recipes.coal = { needs = { charcoal = 1 } }
        terrain.coal_vein.gives = "stone"
    """,
}
NAMES = (*RENAMED, *EDITED)


def edited(name: str) -> Rulebook:
    names = RENAMED.get(name, {})
    text = re.sub(r"\w+", lambda word: names.get(word[0], word[0]), SHIPPED)
    tables = tomllib.loads(text)
    for table, rows in tomllib.loads(EDITED.get(name, "")).items():
        for key, row in rows.items():
            tables[table][key] = tables[table].get(key, {}) | row if isinstance(row, dict) else row
    return Rulebook.model_validate(tables)
