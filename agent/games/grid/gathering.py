"""Chopping, digging, picking and mining."""

from functools import partial

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.relations import Cell, steps_between
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.grid.exploring import short
from agent.games.grid.moves import toward, travel
from agent.games.grid.pack import make_room
from agent.games.grid.scene import Scene

HANDFUL = 4
COUNTS = ("1", "3", "5", "10")
MOST_BLOWS = 40  # at one cell


def counted(scene: Scene, intent: Intent, default: int) -> tuple[Intent, int]:
    """The intent with what was carried at its start pinned to it, and the number to end up with."""
    had = intent.number("had", scene.has(intent.noun))
    count = scene.you.capacity // 2 if intent.args.get("count") == "all" else intent.number("count", default)
    return intent.having({"had": str(had)}), min(had + count, scene.rules.hero.stack)


def harvest(scene: Scene, item: str, total: int) -> Skill:
    terrain = scene.sources[item]
    ground, had = scene.rules.terrain[terrain], scene.has(item)

    def gone(cell: Cell) -> bool:
        return scene.atlas.terrain(cell) is not ground

    while scene.has(item) < total:
        if not (found := scene.nearest(terrain)):
            return Outcome(End.DONE if scene.has(item) > had else End.NO_PATH, f"no more {spoken(item)} is known")
        cell = found[0]
        if not (outcome := (yield from travel(scene, cell, True, partial(gone, cell)))):
            return outcome
        for _ in range(MOST_BLOWS):
            if gone(cell) or steps_between(scene.at, cell) != 1 or scene.has(item) >= total:
                break
            scene.target = cell
            blow = toward(scene, "gather", cell) if scene.room > 0 else make_room(scene, besides=item)
            if not (outcome := (yield from blow)):
                return outcome
        else:
            return Outcome(End.TIMED_OUT, f"the {spoken(terrain)} gives nothing")
    return DONE


def gather(scene: Scene, intent: Intent) -> Option:
    item = intent.noun
    if item not in scene.sources:
        return impossible(intent, f"{spoken(item)} is not to be gathered")
    terrain = scene.sources[item]
    ground = scene.rules.terrain[terrain]
    intent, total = counted(scene, intent, HANDFUL)
    found = scene.nearest(terrain)
    option = Option(
        f"{ground.deed}_{short(item)}",
        f"{ground.deed} {max(1, total - scene.has(item))} {spoken(item)}",
        intent,
        lambda: harvest(scene, item, total),
        scene.where(found[0]) if found else "",
        score=-found[1] if found else 0,
        params={"count": COUNTS},
    )
    tools = scene.tools_for(ground)
    if tools and not any(map(scene.has, tools)):
        return option.withhold(f"it takes a {spoken(tools[0])}", "you have one")
    if scene.has(item) >= scene.rules.hero.stack:
        return option.withhold("you can carry no more of it", "some is used")
    if found:
        return option
    if spent := scene.memory.scarcity.find(f"spent:{item}", scene.now):
        return option.withhold(spent.reason, spent.until)
    if scene.knows_of(terrain):
        return option.withhold(f"no way is known to the {spoken(terrain)}", "a way is found")
    return option.withhold(f"you know of no {spoken(terrain)}", "one is seen")
