"""Crafter's rules, changed at random. All that the game counts can still be done."""

from collections.abc import Callable, Collection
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
FOOTINGS: tuple[tuple[str, Tables, str], ...] = (
    ("sand", {"walk": False}, "cannot be walked on"),
    ("sand", {"hurts": 1}, "hurts to walk on"),
    ("sand", {"deadly": True}, "is deadly"),
    ("path", {"hurts": 1}, "hurts to walk on"),
    ("water", {"walk": True}, "can be walked on"),
    ("coal", {"walk": True, "deadly": True}, "gives way, and is deadly"),
    ("stone", {"walk": True}, "can be walked on"),
)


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


def _change_recipes(tables: Tables, random: Random) -> str:
    changes = []
    for name in random.sample(list(tables["recipes"]), CHANGES_A_BOOK):
        changes.append(_if_all_can_be_made(tables, lambda edited, name=name: _change_recipe(edited, name, random)))
    return "; ".join(filter(None, changes))


def _if_all_can_be_made(tables: Tables, edit: Callable[..., str]) -> str:
    """A change that would shut the game is drawn again."""
    for _ in range(TRIES):
        edited = deepcopy(tables)
        change = edit(edited)
        if obtainable(edited) >= obtainable(tables):
            tables.update(edited)
            return change
    return ""


def _change_tool(tables: Tables, random: Random) -> str:
    def edit(edited: Tables) -> str:
        name = random.choice(["grass", "water", *GROUNDS[1:]])
        ground = edited["terrain"][name]
        means = ["sapling", "wood"] if name == "water" else ["", "wood_pickaxe", "stone_pickaxe", "iron_pickaxe"]
        tool = random.choice([it for it in means if it != next(iter(ground.get("tools", ())), "")])
        ground["tools"] = [tool] if tool else []
        return f"the {name} takes {f'a {spoken(tool)}' if tool else 'no tool'}"

    return _if_all_can_be_made(tables, edit)


def _change_drinking(tables: Tables, random: Random) -> str:
    water, name = tables["terrain"]["water"], random.choice(["sand", "path", "grass"])
    tables["terrain"][name]["restores"] = {"drink": 1}
    if random.random() < 0.5:
        water["restores"] = {"drink": 1, "health": -1}
        return f"water costs health, and the {name} quenches thirst"
    water["restores"] = {}
    return f"the {name} quenches thirst, and water does not"


def _change_food(tables: Tables, random: Random) -> str:
    creatures = tables["creatures"]
    creatures["cow"]["restores"] = random.choice([{}, {"health": -2}, {"food": -3}])
    if random.random() < 0.5:
        creatures["zombie"]["restores"] = {"food": 6}
        return "zombies are food, and cows are not"
    name = random.choice(["tree", "water"])
    tables["terrain"][name].setdefault("restores", {})["food"] = 2
    return f"the {name} gives food, and cows do not"


def _change_creatures(tables: Tables, random: Random) -> str:
    creatures = tables["creatures"]
    creatures["cow"] |= {"hostile": True, "damage": 2, "strikes": random.randint(3, 6)}
    if random.random() < 0.5:
        return "cows bite"
    creatures["zombie"] |= {"hostile": False, "damage": 0}
    return "cows bite, and zombies do not"


def _change_footing(tables: Tables, random: Random) -> str:
    name, fields, words = random.choice(FOOTINGS)
    tables["terrain"][name] |= fields
    return f"the {name} {words}"


CRAFTER_KINDS = {
    "goods": _swap_grounds,
    "recipes": _change_recipes,
    "tools": _change_tool,
    "drinking": _change_drinking,
    "food": _change_food,
    "creatures": _change_creatures,
    "footing": _change_footing,
}


def change_crafter(rules: Rulebook, seed: int, kinds: Collection[str] = CRAFTER_KINDS) -> tuple[Rulebook, list[str]]:
    """The book with a change of each kind, and those in words."""
    tables, random = rules.model_dump(mode="json", exclude_defaults=True), Random(f"crafter rules {seed}")
    changes = [change(tables, random) for kind, change in CRAFTER_KINDS.items() if kind in kinds]
    return Rulebook.model_validate(tables), changes
