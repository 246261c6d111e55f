"""The field guide: the hero's beliefs in words, with their evidence, and as a rulebook for another hero."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from string import ascii_letters, digits, punctuation
from typing import Any

from agent.core.rulebook import Creature, Recipe, Rulebook, Terrain, Vitals, as_toml
from agent.core.text import spoken
from agent.games.tiles.crafting.pack import listed
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.learning.beliefs import ASSUMED, TELLING, WEIGHT, Belief, Beliefs
from agent.games.tiles.learning.guessing import mould_unknown

FIRST_GUESS = Belief(None, ASSUMED, "the first guess")
HEADING = "# A field guide: what a hero believed of its world. Give it to another with --rules.\n"


def of_recipe(recipe: Recipe) -> str:
    words = listed(recipe.needs) if recipe.needs else "its makings are unknown"
    if recipe.makes > 1:
        words += f" (makes {recipe.makes})"
    if recipe.at:
        words += f", at the {' and '.join(map(spoken, recipe.at))}"
    if recipe.mould:
        words += f", with a {spoken(recipe.mould)}"
    return words


def _of_vitals(restores: Vitals) -> list[str]:
    return [f"{'restores' if change > 0 else 'costs'} {abs(change)} {vital}" for vital, change in restores.items()]


def of_ground(ground: Terrain) -> str:
    facts = [f"gives {' or '.join(map(spoken, ground.yields))}"] if ground.gives else []
    facts += _of_vitals(ground.restores)
    if facts or not ground.walk:
        facts += [f"takes a {spoken(tool)}" for tool in ground.tools[:1]]
    if ground.deadly:
        facts.append("is deadly")
    elif ground.hurts:
        facts.append(f"costs {ground.hurts} health a step")
    elif ground.walk:
        facts.append("can be walked on")
    return ", ".join(facts) or "gives nothing"


def of_creature(creature: Creature) -> str:
    facts = ["attacks on sight" if creature.hostile else "trades" if creature.trades else "is peaceful"]
    if creature.damage:
        facts.append(f"{'shoots' if creature.shoots else 'hits'} for {creature.damage}")
    elif creature.shoots:
        facts.append("shoots")
    facts += [f"{fact} when slain" for fact in _of_vitals(creature.restores)]
    if creature.drops:
        facts.append(f"drops {listed(creature.drops)}")
    return ", ".join(facts)


def _entry(beliefs: Beliefs, table: str, name: str, text: str) -> dict[str, Any]:
    """It is `news` if it differs from the first guess."""
    row, guessed = getattr(beliefs.book, table)[name], getattr(beliefs.guess, table).get(name)
    held = [belief for field in (*TELLING[table], "exists") if (belief := beliefs.get(table, name, field))]
    best = max(held, key=lambda belief: WEIGHT[belief.evidence], default=FIRST_GUESS)
    changed = (field for field in TELLING[table] if guessed and getattr(row, field) != getattr(guessed, field))
    best = beliefs.get(table, name, next(changed, "")) or best
    if table == "recipes" and row.needs:
        best = beliefs.get(table, name, "needs") or FIRST_GUESS
    elif table == "terrain" and not any(beliefs.get(table, name, field) or guessed for field in TELLING[table]):
        text, best = "untried", beliefs.get(table, name, "glyph") or FIRST_GUESS
    news = beliefs.differs(table, name)
    source = "the first guess, in this world's terms" if news and best is FIRST_GUESS else best.source
    return {"name": name, "text": text, "evidence": best.evidence, "source": source, "news": news}


def entries(beliefs: Beliefs) -> dict[str, list[dict[str, Any]]]:
    book = beliefs.book
    edible = [name for name in book.items if any(it.food for it in _versions(beliefs, name))]
    meals = {name: f"restores {food}" if (food := book.items[name].food) else "is not food" for name in edible}
    return {
        "recipes": [_entry(beliefs, "recipes", name, of_recipe(it)) for name, it in book.recipes.items()],
        "ground": [_entry(beliefs, "terrain", name, of_ground(it)) for name, it in book.terrain.items()],
        "food": [_entry(beliefs, "items", name, text) for name, text in meals.items()],
        "creatures": [_entry(beliefs, "creatures", name, of_creature(it)) for name, it in book.creatures.items()],
    }


def _versions(beliefs: Beliefs, item: str) -> list[Any]:
    return [book.items[item] for book in (beliefs.book, beliefs.guess) if item in book.items]


def questions(beliefs: Beliefs, tree: RecipeTree | None) -> Iterator[str]:
    """What the hero must find out for its aim."""
    if not (tree and beliefs.doubted):
        return
    for name in tree.short:
        if name in tree.holes:
            yield f"how to get {spoken(name)}"
        elif name not in beliefs.book.recipes:
            continue
        elif mould_unknown(tree.state, name):
            yield f"which mould casts {spoken(name)}"
        elif not beliefs.proven("recipes", name, "needs"):
            yield f"what {spoken(name)} takes"


def export(beliefs: Beliefs) -> str:
    return HEADING + as_toml(rulebook_of(beliefs))


def rulebook_of(beliefs: Beliefs) -> Rulebook:
    """Beliefs may contradict each other, and a rulebook may not. What is least sure is left out."""
    tables = beliefs.book.model_dump(exclude_defaults=True)
    terrain, structures = tables["terrain"], tables["structures"]
    _part_glyphs(terrain)
    for row in terrain.values():
        _keep_known(row, terrain, "leaves", "within")
        _keep_known(row, structures, "bridge")
    _break_circles(beliefs, tables["recipes"])
    return Rulebook.model_validate(tables)


def _keep_known(row: dict[str, Any], known: dict[str, Any], *fields: str) -> None:
    for field in fields:
        if row.get(field) not in known:
            row.pop(field, None)


def _part_glyphs(terrain: dict[str, Any]) -> None:
    """A new ground may have the glyph that the first guess gives to another. Clients go by the server's legend."""
    free = list(ascii_letters + digits + punctuation)
    for name, row in list(terrain.items()):
        if free:
            row["glyph"] = row["glyph"] if row["glyph"] in free else free[-1]
            free.remove(row["glyph"])
        else:
            del terrain[name]


def _break_circles(beliefs: Beliefs, recipes: dict[str, Any]) -> None:
    while True:
        uses = {name: [*it["needs"], *it.get("at", ()), it.get("mould")] for name, it in recipes.items()}
        try:
            TopologicalSorter(uses).prepare()
            return
        except CycleError as circle:
            del recipes[min(circle.args[1], key=lambda name: beliefs.proven("recipes", name, "needs"))]
