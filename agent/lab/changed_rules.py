"""The realm's rulebook, changed at random, to test a hero who is not told. The bronze pickaxe can always be made."""

import json
from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from random import Random
from typing import Any, TypeVar

from agent.core.errors import Problem
from agent.core.rulebook import Rulebook
from agent.core.text import one_line, spoken

Tables = dict[str, Any]  # a rulebook, as TOML has it
Choice = TypeVar("Choice")

TARGET = "bronze_pickaxe"
CHANGES_A_BOOK = 3
TRIES = 200
SWAPPABLE = ("clay_bank", "coal_vein", "copper_vein")
KEPT_NAMES = (TARGET, "chest", "wall")  # what is asked for, and what the server knows by name
SYLLABLES = ("bar", "cor", "dru", "fen", "gal", "kel", "lum", "mor", "nix", "pel", "quo", "ras", "tav", "vor", "zin")
GLYPHS = "abdefghijkmnpqrsuvwyz"


class Unfit(Exception):
    """This change has nothing to work on in this book."""


def obtainable(tables: Tables, without: str = "") -> set[str]:
    """All that can be gathered, made or built from nothing, if `without` is not to be had."""
    found: set[str] = set()
    while True:
        grounds = [ground for ground in tables["terrain"].values() if "gives" in ground]
        more = {ground["gives"] for ground in grounds if not ground.get("tools") or found & set(ground["tools"])}
        more |= {name for name, recipe in tables["recipes"].items() if _requirements(recipe) <= found}
        if more - {without} == found:
            return found
        found = more - {without}


def _requirements(recipe: Tables) -> set[str]:
    return {*recipe["needs"], *recipe.get("at", ()), *filter(None, [recipe.get("mould")])}


class Editor:
    """Each public method makes one change on the way to the target, and says what it was."""

    def __init__(self, tables: Tables, random: Random) -> None:
        self.tables, self._random = tables, random
        self._recipes, self._terrain = tables["recipes"], tables["terrain"]
        self._on_the_way = sorted(name for name in obtainable(tables) if TARGET not in obtainable(tables, name))

    def rename(self) -> str:
        """Not a mould: no refusal ever names the one that a casting needs."""
        moulds = {recipe.get("mould") for recipe in self._recipes.values()}
        old = self._pick([name for name in self._on_the_way if name not in (*KEPT_NAMES, *moulds)])
        new = self._new_name()
        milestones = self.tables.pop("milestones", {})  # their own names stay, so that reports can be compared
        self.tables = json.loads(json.dumps(self.tables).replace(f'"{old}"', f'"{new}"'))
        self.tables["milestones"] = {
            name: " ".join(new if word == old else word for word in deed.split()) for name, deed in milestones.items()
        }
        return f"{spoken(old)} is called {new}"

    def rearrange(self) -> str:
        if self._random.random() < 0.5:
            one, other = self._random.sample(SWAPPABLE, 2)
            first, second = self._terrain[one], self._terrain[other]
            first["gives"], second["gives"] = second["gives"], first["gives"]
            return f"the {spoken(one)} and the {spoken(other)} give each other's goods"
        made = self._pick_recipe()
        needs = self._recipes[made]["needs"]
        old = self._pick([item for item in needs if item in self._materials(made)])
        new = self._pick([item for item in self._materials(made) if item not in needs])
        needs[new] = needs.pop(old)
        return f"{spoken(made)} takes {spoken(new)} in place of {spoken(old)}"

    def part(self) -> str:
        made, part = self._pick_recipe(), self._new_name()
        self._add_item(part, made)
        self._recipes[made]["needs"][part] = self._random.randint(1, 2)
        return f"{spoken(made)} also takes {part}, a new part"

    def station(self) -> str:
        def by_hand(name: str) -> bool:
            stations = self._recipes[name].get("at", [])
            cast = any(self.tables["structures"][station].get("container") for station in stations)
            return name in self.tables["items"] and len(stations) < 2 and not cast

        made, station = self._pick_recipe(by_hand), self._new_name()
        self._recipes[station] = {"needs": self._some_materials(made, most=4)}
        self.tables["structures"][station] = {}
        self._recipes[made]["at"] = [*self._recipes[made].get("at", []), station]
        return f"{spoken(made)} is made at a {station}, a new station"

    def ground(self) -> str:
        """With a tool the server lays it as veins in the rock, and with none it scatters it over the meadows."""
        made, item = self._pick_recipe(), self._new_name()
        before = obtainable(self.tables, made)
        ladders = [ground["tools"] for ground in self._terrain.values() if before & set(ground.get("tools", ()))]
        glyph = self._pick([glyph for glyph in GLYPHS if all(glyph != g["glyph"] for g in self._terrain.values())])
        ground = {"glyph": glyph, "gives": item, "work": self._random.randint(2, 6), "renews": 3000}
        tools: list[str] = self._pick([[], *ladders])
        if tools:
            name, ground = f"{item}_vein", ground | {"tools": list(tools), "opaque": True, "leaves": "floor"}
        else:
            name, ground = f"{item}_patch", ground | {"deed": "pick", "leaves": "grass"}
        self._terrain[name] = ground | {"within": "rock" if tools else "grass"}
        self.tables["items"][item] = {"value": 5}
        self._recipes[made]["needs"][item] = self._random.randint(1, 2)
        return f"{spoken(made)} also takes {item}, from a new ground"

    def tool(self) -> str:
        """Only of ground that the server lays by name, since it lays any other by whether it takes a tool."""
        name = self._pick(
            [name for name in (*SWAPPABLE, "tin_vein") if self._terrain[name]["gives"] in self._on_the_way]
        )
        tool = self._new_name()
        self._add_item(tool, self._terrain[name]["gives"])
        self.tables["items"][tool]["speed"] = 2
        self._terrain[name]["tools"] = [tool]
        return f"the {spoken(name)} takes a {tool}, a new tool"

    def _add_item(self, name: str, needed_for: str) -> None:
        self._recipes[name] = {"needs": self._some_materials(needed_for, most=2)}
        self.tables["items"][name] = {"value": 6}

    def _materials(self, needed_for: str) -> list[str]:
        """Common goods that can be had before it."""
        used_up = {item for recipe in self._recipes.values() for item in recipe["needs"]}
        tools = {tool for ground in self._terrain.values() for tool in ground.get("tools", ())}
        scarce = self._terrain["tin_vein"]["gives"]  # a world has too little for any further use
        return sorted(used_up & obtainable(self.tables, needed_for) & obtainable(self.tables, scarce) - tools)

    def _some_materials(self, needed_for: str, most: int) -> dict[str, int]:
        return {self._pick(self._materials(needed_for)): self._random.randint(1, most) for _ in range(2)}

    def _pick_recipe(self, suits: Callable[[str], bool] = lambda name: True) -> str:
        """One that is followed only a few times, or a new need of it would be multiplied past reason."""
        bulk = {item for recipe in self._recipes.values() for item, count in recipe["needs"].items() if count > 2}
        return self._pick([name for name in self._on_the_way if name in self._recipes.keys() - bulk and suits(name)])

    def _pick(self, choices: Sequence[Choice]) -> Choice:
        if not choices:
            raise Unfit
        return self._random.choice(choices)

    def _new_name(self) -> str:
        name = "".join(self._random.sample(SYLLABLES, 2))
        return self._new_name() if f'"{name}"' in json.dumps(self.tables) else name


KINDS: dict[str, Callable[[Editor], str]] = {
    "rename": Editor.rename,
    "rearrange": Editor.rearrange,
    "part": Editor.part,
    "station": Editor.station,
    "ground": Editor.ground,
    "tool": Editor.tool,
}


def read_kinds(text: str, kinds: Collection[str] = KINDS) -> tuple[str, ...]:
    """What --changes names."""
    words = [word.strip() for word in text.lower().split(",")]
    for word in words:
        if word not in ("all", *kinds):
            raise Problem(
                f"'{one_line(word, 40)}' is no kind of change. Give --changes all, or of: {', '.join(kinds)}."
            )
    return tuple(kind for kind in kinds if kind in words or "all" in words)


def change_rules(rules: Rulebook, seed: int, kinds: Sequence[str]) -> tuple[Rulebook, list[str]]:
    """The changed book, and its changes in words. A change after which less can be made is drawn again."""
    tables = rules.model_dump(mode="json", exclude_defaults=True)
    if TARGET not in obtainable(tables):
        raise Problem(f"This rulebook has no way to a {spoken(TARGET)}, which --changes needs. Leave out --rules.")
    random, changes = Random(f"rules {seed}"), list[str]()
    for _ in range(TRIES):
        editor = Editor(deepcopy(tables), random)
        try:
            change = KINDS[random.choice(kinds)](editor)
        except Unfit:
            continue
        if _lost(editor.tables) <= _lost(tables):
            tables = editor.tables
            changes.append(change)
        if len(changes) == CHANGES_A_BOOK:
            break
    return Rulebook.model_validate(tables), changes


def _lost(tables: Tables) -> int:
    """Recipes that cannot be followed with what the ground gives."""
    return len(tables["recipes"].keys() - obtainable(tables))
