"""The field guide: the hero's beliefs in words, with their evidence, and as a rulebook for another hero."""

from collections.abc import Iterable, Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from string import ascii_letters, digits, punctuation
from typing import Any

from agent.core.rulebook import Creature, Recipe, Rulebook, Terrain, Vitals, as_toml
from agent.core.text import spoken
from agent.games.tiles.crafting.pack import listed
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.learning.beliefs import ASSUMED, CARRIED, HEARD, NEW_ROWS, TELLING, WEIGHT, Belief, Beliefs
from agent.games.tiles.learning.guessing import mould_unknown
from agent.games.tiles.learning.tools import likely_tools

FIRST_GUESS = Belief(None, ASSUMED, "the first guess")
HEADING = """# A field guide: what a hero believed of its world. Give it to another with --rules.
# Above each table stands how its fields are known.
"""
KNOWN_AS = {HEARD: "heard", ASSUMED: "guessed"}
UNTOLD = ("food", "drops")  # hearsay names these, but gives no amount
Facts = dict[str, str]  # in words, by the field that each is about


def _of_recipe(recipe: Recipe) -> Facts:
    facts = {"needs": listed(recipe.needs) if recipe.needs else "its makings are unknown"}
    if recipe.makes > 1:
        facts["makes"] = f"makes {recipe.makes}"
    if recipe.at:
        facts["at"] = f"at the {' and '.join(map(spoken, recipe.at))}"
    if recipe.mould:
        facts["mould"] = f"with a {spoken(recipe.mould)}"
    return facts


def _of_vitals(restores: Vitals, when: str = "") -> str:
    return ", ".join(f"{'restores' if by > 0 else 'costs'} {abs(by)} {vital}{when}" for vital, by in restores.items())


def _of_ground(ground: Terrain, tools: Sequence[str]) -> Facts:
    facts = {"gives": f"gives {' or '.join(map(spoken, ground.yields))}"} if ground.gives else {}
    if ground.restores:
        facts["restores"] = _of_vitals(ground.restores)
    if tools and (facts or not ground.walk):
        facts["tools"] = f"takes a {' or '.join(map(spoken, tools))}"
    if ground.deadly:
        facts["deadly"] = "is deadly"
    elif ground.hurts:
        facts["hurts"] = f"costs {ground.hurts} health a step"
    elif ground.walk:
        facts["walk"] = "can be walked on"
    return facts or {"gives": "gives nothing"}


def of_ground(ground: Terrain) -> str:
    """For a prompt, in which the humblest tool is enough."""
    return ", ".join(_of_ground(ground, ground.tools[:1]).values())


def _of_creature(creature: Creature) -> Facts:
    facts = {"hostile": "attacks on sight" if creature.hostile else "is peaceful"}
    if creature.trades and not creature.hostile:
        facts = {"trades": "trades"}
    if creature.damage:
        facts["damage"] = f"{'shoots' if creature.shoots else 'hits'} for {creature.damage}"
    elif creature.shoots:
        facts["shoots"] = "shoots"
    if creature.restores:
        facts["restores"] = _of_vitals(creature.restores, " when slain")
    if creature.drops:
        facts["drops"] = f"drops {listed(creature.drops)}"
    return facts


def _known_as(beliefs: Beliefs, table: str, name: str, field: str) -> str:
    return KNOWN_AS.get((beliefs.get(table, name, field) or FIRST_GUESS).evidence, "seen")


def _unproven(beliefs: Beliefs, table: str, name: str, facts: Facts) -> dict[str, list[str]]:
    """The facts that the server has not shown: those that are `guessed`, and those that were only `heard`."""
    found: dict[str, list[str]] = {"guessed": [], "heard": []}
    for field, words in facts.items():
        how = _known_as(beliefs, table, name, field)
        if how in found:
            found[how].append(words)
        if how == "heard" and field in UNTOLD:
            found["guessed"].append("the amount")
    if table == "terrain" and "tools" in facts and beliefs.proven(table, name, "tools"):
        found["guessed"] += [f"a {spoken(tool)} works too" for tool in _untried_tools(beliefs, name)]
    return found


def _untried_tools(beliefs: Beliefs, name: str) -> list[str]:
    """A refusal names the first, and a success proves the only one that was carried."""
    carried = beliefs.get(CARRIED, name, "tools")
    return [tool for tool in likely_tools(beliefs, name)[1:] if not carried or carried.value != [tool]]


def _entry(beliefs: Beliefs, table: str, name: str, facts: Facts) -> dict[str, Any]:
    """It is `news` if it differs from the first guess."""
    row, guessed = getattr(beliefs.book, table)[name], getattr(beliefs.guess, table).get(name)
    held = [belief for field in (*TELLING[table], "exists") if (belief := beliefs.get(table, name, field))]
    best = max(held, key=lambda belief: WEIGHT[belief.evidence], default=FIRST_GUESS)
    changed = (field for field in TELLING[table] if guessed and getattr(row, field) != getattr(guessed, field))
    best = beliefs.get(table, name, next(changed, "")) or best
    text = ", ".join(facts.values())
    if table == "recipes" and row.needs:
        best = beliefs.get(table, name, "needs") or FIRST_GUESS
    elif table == "terrain" and not any(beliefs.get(table, name, field) or guessed for field in TELLING[table]):
        text, facts, best = "untried", {}, beliefs.get(table, name, "glyph") or FIRST_GUESS
    news = beliefs.differs(table, name)
    source = "the first guess, in this world's terms" if news and best is FIRST_GUESS else best.source
    entry = {"name": name, "text": text, "evidence": best.evidence, "source": source, "news": news}
    return entry | _unproven(beliefs, table, name, facts)


def entries(beliefs: Beliefs) -> dict[str, list[dict[str, Any]]]:
    book = beliefs.book
    edible = [name for name in book.items if any(it.food for it in _versions(beliefs, name))]
    meals = {name: f"restores {food}" if (food := book.items[name].food) else "is not food" for name in edible}
    grounds = {name: _of_ground(ground, likely_tools(beliefs, name)) for name, ground in book.terrain.items()}
    return {
        "recipes": [_entry(beliefs, "recipes", name, _of_recipe(it)) for name, it in book.recipes.items()],
        "ground": [_entry(beliefs, "terrain", name, facts) for name, facts in grounds.items()],
        "food": [_entry(beliefs, "items", name, {"food": text}) for name, text in meals.items()],
        "creatures": [_entry(beliefs, "creatures", name, _of_creature(it)) for name, it in book.creatures.items()],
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
    rulebook = rulebook_of(beliefs)
    tables = rulebook.model_dump(include=set(NEW_ROWS), exclude_defaults=True, exclude_none=True)
    lines = []
    for line in as_toml(rulebook).splitlines():
        table, name, *_ = *line.strip("[]").split("."), ""
        if line.startswith("[") and (row := tables.get(table, {}).pop(name, None)):
            lines.append(_comment(beliefs, table, name, row))
        lines.append(line)
    return HEADING + "\n".join(lines) + "\n"


def _comment(beliefs: Beliefs, table: str, name: str, fields: Iterable[str]) -> str:
    known: dict[str, list[str]] = {}
    for field in fields:
        known.setdefault(_known_as(beliefs, table, name, field), []).append(field)
    if table == "terrain" and "tools" in known.get("seen", ()) and _untried_tools(beliefs, name):
        known.setdefault("guessed", []).append("the better tools")
    return "# " + "; ".join(f"{how}: {', '.join(names)}" for how, names in known.items())


def rulebook_of(beliefs: Beliefs) -> Rulebook:
    """Beliefs may contradict each other, and a rulebook may not. What is least sure is left out."""
    tables = beliefs.book.model_dump(exclude_defaults=True)
    terrain, structures = tables["terrain"], tables["structures"]
    _part_glyphs(terrain)
    for name, row in terrain.items():
        row["tools"] = likely_tools(beliefs, name)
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
