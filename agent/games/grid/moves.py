"""Getting about: a step, a journey, and keeping up with something that moves."""

from collections.abc import Callable

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, STEPS, Cell, bearing, shifted, steps_between, within
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.grid.flood import FAR
from agent.games.grid.frames import Thing
from agent.games.grid.pack import make_room
from agent.games.grid.placing import no_spot, spots
from agent.games.grid.scene import Scene

LONGEST_JOURNEY = 1500
PATIENCE = 12  # ticks without getting any further
NUDGE_AFTER = 4  # of those, after which whoever stands in the way is bumped into, and may take the hint
NO_PATH = Outcome(End.NO_PATH)
UNTIL_SEEN = "one is seen"


def toward(scene: Scene, verb: str, cell: Cell) -> Skill:
    """Do something to the next cell."""
    for _ in range(PATIENCE):
        if faces(scene, cell):
            return (yield from attempt(f"{verb} {bearing(scene.at, cell)}"))
        if not (outcome := (yield from turn_to(scene, cell))):
            return outcome
    return NO_PATH


def faces(scene: Scene, cell: Cell) -> bool:
    """A hero who can turn does so in the same action."""
    return scene.rules.hero.turns or scene.faced == cell


def _stops(scene: Scene, cell: Cell) -> bool:
    """Whether a step toward the cell would only turn the hero."""
    ground = scene.atlas.terrain(cell)
    return not (ground and ground.walk) or bool(scene.landmarks.solid[cell]) or scene.occupied(cell)


def run_up(scene: Scene, cell: Cell) -> tuple[int, Cell, Cell]:
    """The cheapest way to face a cell without a turn action: its cost, where to start, and where to step from there."""
    if scene.faced == cell:
        return 0, scene.at, scene.at
    flood = next(scene.floods())
    stands = [(shifted(cell, side), shifted(cell, side, 2)) for side in STEPS.values()]
    ways = [(flood.cost(start) + flood.price(stand), start, stand) for stand, start in stands]
    if _stops(scene, cell):
        ways += [(flood.cost(stand) + 1, stand, cell) for stand, _ in stands]
    return min(ways)


def turn_to(scene: Scene, cell: Cell) -> Skill:
    """One tick's progress toward facing a cell."""
    if steps_between(scene.at, cell) == 1 and _stops(scene, cell):
        return (yield from attempt(bearing(scene.at, cell)))
    cost, start, stand = run_up(scene, cell)
    way = [stand] if start == scene.at else next(scene.floods()).path(start, beside=False)
    ground = scene.atlas.terrain(way[0]) if way and cost < FAR else None
    return (yield from step(scene, way[0])) if way and ground and not ground.deadly else NO_PATH


def step(scene: Scene, cell: Cell) -> Skill:
    """One tick's progress into the next cell, which may have to be cleared first."""
    if scene.occupied(cell):
        yield None
        return NO_PATH
    if scene.atlas.walkable(cell):
        return (yield from attempt(bearing(scene.at, cell)))
    if not faces(scene, cell):
        return (yield from turn_to(scene, cell))
    if (ground := scene.atlas.terrain(cell)) and ground.bridge:
        scene.bridging = cell
        return (yield from toward(scene, f"build {ground.bridge}", cell))
    if scene.room < 1:
        return (yield from make_room(scene))
    return (yield from toward(scene, "gather", cell))


def _open(scene: Scene, cells: list[Cell], bold: bool) -> bool:
    cost, glyph = scene.costs(bold).item, scene.atlas.glyphs.item
    return all(cost(glyph(cell)) and not (scene.landmarks.solid[cell] or scene.barred[cell]) for cell in cells)


def travel(
    scene: Scene, goal: Cell, beside: bool = False, until: Callable[[], object] = lambda: False, bold: bool = False
) -> Skill:
    """Walk onto a cell, or up to it, and stop early if `until` comes true."""
    path: list[Cell] | None = None
    stuck = 0
    for _ in range(LONGEST_JOURNEY):
        if steps_between(scene.at, goal) == beside or until():
            return DONE
        astray = not path or steps_between(scene.at, path[0]) != 1 or scene.unsettled
        ahead = path[:2] if path else []
        if astray or scene.occupied(ahead[0]) or not _open(scene, ahead, bold):
            path = scene.route(goal, beside, bold)
        if not path or stuck > PATIENCE:
            return NO_PATH
        scene.path, scene.target = path, goal
        nudge = stuck == NUDGE_AFTER and scene.occupied(path[0])
        outcome = yield from attempt(bearing(scene.at, path[0])) if nudge else step(scene, path[0])
        stuck = 0 if outcome else stuck + (1 if outcome.end is End.NO_PATH else 5)
        if scene.at == path[0]:
            path = path[1:]
    return Outcome(End.TIMED_OUT)


def approach(scene: Scene, thing: Thing) -> Skill:
    """Come within reach of a landmark, across unknown ground if no known way leads there."""

    def there() -> bool:
        return within(scene.at, thing.at, 1) or not scene.landmarks.again(thing)

    outcome = (yield from travel(scene, thing.at, True, there)) or (
        yield from travel(scene, thing.at, True, there, bold=True)
    )
    return outcome if scene.landmarks.again(thing) else Outcome(End.NO_PATH, f"the {spoken(thing.kind)} is gone")


def chase(scene: Scene, being: Thing, reach: int = 1) -> Skill:
    """Come within so many steps of somebody, going to where they were last seen if they are out of sight."""
    for _ in range(200):
        seen = scene.being(being.id)
        if seen and scene.distance(seen) <= reach:
            return DONE
        being = seen or being
        if being.id in scene.fallen or (not seen and scene.distance(being) <= 1):
            break

        def moved(last: Thing = being) -> bool:
            now = scene.being(last.id)
            return last.id in scene.fallen or bool(now and (now.at != last.at or scene.distance(now) <= reach))

        if not (outcome := (yield from travel(scene, being.at, True, moved))):
            return outcome
    return Outcome(End.NO_PATH, f"{called(being)} is no longer where last seen")


def called(thing: Thing) -> str:
    if thing.kind == "corpse" and thing.name:
        return f"{thing.name}'s corpse"
    return thing.name or f"the {spoken(thing.kind)}"


def tag(thing: Thing) -> str:
    """For an option's id."""
    return (thing.kind if thing.kind == "corpse" else thing.name or thing.kind).lower().replace(" ", "_")


def missing(intent: Intent, noun: str) -> Option:
    if noun == "me":
        return impossible(intent, "the operator has no body in this world; `party --me NAME` gives you one")
    which = "such" if intent.number("ordinal", 1) > 1 else ""
    return impossible(intent, " ".join(f"you know of no {which} {spoken(noun)} about".split()), UNTIL_SEEN)


def go(scene: Scene, intent: Intent) -> Option:
    """To a thing, a person, a terrain, a place told by relation, a cell (`x`, `y`), or some steps in a direction."""
    noun, args = intent.noun, intent.args
    label, beside = str(intent), False
    if "x" in args:
        cell = intent.number("x", -1), intent.number("y", -1)
        label, beside = f"go {scene.where(cell)}", scene.atlas.known(cell) and not scene.atlas.walkable(cell)
        beside = beside or (scene.atlas.holds(cell) and bool(scene.landmarks.solid[cell]))
    elif "relation" in args:
        if not (spot := next(spots(scene, intent), None)):
            return impossible(intent, no_spot(scene, intent))
        cell = spot
    elif noun in COMPASS:
        cell = shifted(scene.at, COMPASS[noun], intent.number("count", 1))
        if scene.atlas.known(cell) and (not scene.atlas.walkable(cell) or scene.landmarks.solid[cell]):
            return impossible(intent, "something is in the way")
    elif thing := scene.find(noun, intent.number("ordinal", 1)):
        skill = approach if scene.landmarks.again(thing) else chase
        label = f"go to {called(thing)}"
        return Option(f"go_{tag(thing)}", label, intent, lambda: skill(scene, thing), scene.where(thing.at))
    elif found := scene.nearest(scene.sources.get(noun, noun)):
        cell, beside = found[0], True
    else:
        return missing(intent, noun)
    bold = not scene.atlas.known(cell)
    option = Option(f"go_{noun or 'there'}", label, intent, lambda: travel(scene, cell, beside, bold=bold))
    if cell != scene.at and scene.route(cell, beside, bold) is None:
        return option.withhold("no way there is known")
    return option


def follow(scene: Scene, intent: Intent) -> Option:
    being = scene.find(intent.noun, intent.number("ordinal", 1))
    if not being:
        return missing(intent, intent.noun)
    ticks = intent.number("ticks", 400)

    def skill() -> Skill:
        last, end = being, scene.frame.tick + ticks
        while scene.frame.tick < end:
            last = scene.being(last.id) or last
            if not (outcome := (yield from chase(scene, last, 2))):
                return outcome
            yield None
        return DONE

    return Option(f"follow_{tag(being)}", f"follow {called(being)}", intent, skill, restful=True)
