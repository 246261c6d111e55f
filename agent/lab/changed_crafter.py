"""Crafter's rules, changed at random: two grounds give each other's goods, and three recipes differ."""

from copy import deepcopy
from random import Random

from agent.core.rulebook import Rulebook
from agent.core.text import spoken
from agent.lab.changed_rules import CHANGES_A_BOOK, TRIES, Tables, obtainable

GROUNDS = ("tree", "stone", "coal", "iron", "diamond")
# Each after all that it may wait for.
IN_ORDER = (
    *("table", "wood_pickaxe", "stone_pickaxe", "furnace", "iron_pickaxe"),
    *("wall", "plant", "wood_sword", "stone_sword", "iron_sword"),
)
PLENTIFUL = GROUNDS[:-1]  # a world may hold a single diamond, or none


def change_crafter(rules: Rulebook, seed: int) -> tuple[Rulebook, list[str]]:
    """The changed book, and its changes in words. All that the game counts can still be done."""
    tables, random = rules.model_dump(mode="json", exclude_defaults=True), Random(f"crafter rules {seed}")
    changes = [_swap_grounds(tables, random)]
    for name in random.sample(list(tables["recipes"]), CHANGES_A_BOOK):
        for _ in range(TRIES):
            edited = deepcopy(tables)
            change = _change_recipe(edited, name, random)
            if edited["recipes"].keys() <= obtainable(edited):
                tables = edited
                changes.append(change)
                break
    return Rulebook.model_validate(tables), changes


def _swap_grounds(tables: Tables, random: Random) -> str:
    """Recipes keep their needs, unless that would shut the game, or take its walls or its only diamond."""
    one, other = random.sample(GROUNDS, 2)
    first, second = tables["terrain"][one], tables["terrain"][other]
    first["gives"], second["gives"] = second["gives"], first["gives"]
    partner = {first["gives"]: second["gives"], second["gives"]: first["gives"]}
    followed = []
    for name in IN_ORDER:
        recipe = tables["recipes"][name]
        rare = tables["terrain"]["diamond"]["gives"] in recipe["needs"]
        if recipe["needs"].keys() & partner and (name == "wall" or rare or name not in obtainable(tables)):
            recipe["needs"] = {partner.get(item, item): count for item, count in recipe["needs"].items()}
            followed.append(spoken(name))
    too = f", also in the recipes for {', '.join(followed)}" if followed else ""
    return f"the {one} and the {other} give each other's goods{too}"


def _change_recipe(tables: Tables, name: str, random: Random) -> str:
    needs = tables["recipes"][name]["needs"]
    grounds = GROUNDS[:2] if name in ("wall", "table") else PLENTIFUL  # these are built again and again
    item, old = tables["terrain"][random.choice(grounds)]["gives"], random.choice(list(needs))
    if item in needs:
        needs[item] += random.randint(1, 2)
        return f"{spoken(name)} takes {needs[item]} {item}"
    if random.random() < 0.5:
        needs[item] = random.randint(1, 2)
        return f"{spoken(name)} also takes {needs[item]} {item}"
    needs[item] = needs.pop(old)
    return f"{spoken(name)} takes {item} in place of {old}"
