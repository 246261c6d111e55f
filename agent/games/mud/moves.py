"""Getting about: single steps, routes, exploring and the way out of a trap."""

from collections.abc import Callable

from agent.core.intent import Intent
from agent.core.option import WAIT, Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt, linger
from agent.games.mud.atlas import Thing
from agent.games.mud.manners import objection
from agent.games.mud.profile import fill
from agent.games.mud.scene import Scene
from agent.games.mud.words import bare, slug, steps

MOST_STEPS = 200
FOLLOW_TURNS = 120
GROPES = 6


def send(scene: Scene, command: str, by_operator: bool = False) -> Skill:
    """One command, if manners allow it, by a hero who is on its feet."""
    if scene.lying:
        for rise in scene.profile.commands.rise:
            yield from attempt(rise)
        scene.lying = False
    if reason := objection(scene, command, by_operator):
        return Outcome(End.REFUSED, reason)
    return (yield from attempt(command))


def step(scene: Scene, way: str) -> Skill:
    """Take one exit. It is done when another room is seen, whichever that is."""
    commands, origin = scene.profile.commands, scene.here
    outcome = yield from send(scene, way)
    if not outcome and commands.open and scene.profile.hear.closed.search(outcome.detail):
        yield from send(scene, fill(commands.open, thing=way))
        if outcome := (yield from send(scene, way)):
            scene.memory.scarcity.lacks.drop(f"{origin} > {way}")
    if scene.here != origin:
        return DONE
    if not (scene.tired or scene.lying or scene.foe or scene.lack(origin, way)):
        scene.bar(origin, way, outcome.detail or "it led nowhere")
    return Outcome(End.REFUSED, outcome.detail or f"{way} led nowhere")


def travel(scene: Scene, goal: str) -> Skill:
    """The route is made afresh at each step, so a fall or a shut door is only a detour."""
    for _ in range(MOST_STEPS):
        if scene.here == goal:
            return DONE
        if goal not in scene.routes():
            return Outcome(End.NO_PATH, "no known way leads there")
        outcome = yield from step(scene, scene.routes()[goal].first)
        if not outcome and (scene.tired or scene.foe):
            return outcome
    return Outcome(End.TIMED_OUT)


def journey(scene: Scene, goal: str, then: Callable[[], Skill]) -> Skill:
    outcome = yield from travel(scene, goal)
    return (yield from then()) if outcome else outcome


def explore(scene: Scene, intent: Intent) -> Option:
    def frontier() -> list[tuple[str, str]]:
        return [(key, way) for key, way in scene.frontier() if intent.noun in ("", way)]

    def skill() -> Skill:
        tries = scene.tries
        for _ in range(MOST_STEPS):
            if scene.tries > tries or scene.tired or scene.foe or not frontier():
                return DONE
            key, way = frontier()[0]
            yield from step(scene, scene.routes()[key].first or way)
        return Outcome(End.TIMED_OUT)

    if not frontier():
        return impossible(intent, "every exit within reach has been tried", "a new one is found")
    key, way = frontier()[0]
    where = "here" if key == scene.here else f"of {scene.places[key].name}, {steps(scene.routes()[key].steps)}"
    return Option("explore", f'take the untried exit "{way}" {where}', intent, skill, f"{len(frontier())} in all")


def leave(scene: Scene, way: str, count: int = 1) -> Option:
    def skill() -> Skill:
        outcome = DONE
        for _ in range(min(count, MOST_STEPS)):
            if not (outcome := (yield from step(scene, way))):
                break
        return outcome

    known = scene.place(scene.here).exits.get(way) or scene.atlas.ways_back().get((scene.here, way), "")
    why = f"to {scene.places[known].name}" if known in scene.places else "untried"
    option = Option(f"go_{slug(way)}", f'go "{way}"', Intent("go", way), skill, why, restful=True)
    lack = scene.lack(scene.here, way)
    return option.withhold(lack.reason, lack.until) if lack else option


def visit(scene: Scene, key: str, why: str = "") -> Option:
    name, far = scene.places[key].name, steps(scene.routes()[key].steps)
    intent = Intent("go", name)
    return Option(f"visit_{slug(name)}", f"go to {name}, {far}", intent, lambda: travel(scene, key), why, restful=True)


def go(scene: Scene, intent: Intent) -> Option:
    """Through an exit, else to the nearest room of that name, or that held a thing of that name."""
    if way := scene.way(intent.noun):
        return leave(scene, way, intent.number("count", 1))
    if intent.noun in scene.routes():  # the page names a room by its key
        return visit(scene, intent.noun)
    name = bare(intent.noun)
    for key in scene.routes():
        place = scene.places[key]
        if name in (bare(place.name), *(bare(thing.name) for thing in place.things)):
            return visit(scene, key)
    return impossible(intent, "no known way leads there")


def wander(scene: Scene) -> Option:
    """A room that was never left by an exit may be a trap."""
    others = [key for key in scene.routes() if key != scene.here and any(scene.places[key].exits.values())]
    if not others:
        return WAIT
    key = min(others, key=lambda key: scene.places[key].when)

    def skill() -> Skill:
        outcome = yield from travel(scene, key)
        yield from linger(8)  # a guest with nothing to do does not run
        return outcome

    label = f"stroll to {scene.places[key].name}"
    return Option("wander", label, Intent("explore"), skill, "the room seen longest ago", restful=True)


def follow(scene: Scene, intent: Intent) -> Option:
    def skill() -> Skill:
        for _ in range(FOLLOW_TURNS):
            for event in (yield None):
                if event.kind == "left" and bare(event.who) == bare(intent.noun) and scene.way(event.data["way"]):
                    yield from step(scene, event.data["way"])
        return DONE

    if not any(bare(thing.name) == bare(intent.noun) for thing in scene.room.things):
        return impossible(intent, "they are not here")
    return Option(f"follow_{slug(intent.noun)}", f"follow {intent.noun}", intent, skill, restful=True)


def trapped(scene: Scene) -> bool:
    return len(scene.routes()) < 2 and not scene.frontier()


def escape(scene: Scene) -> Option:
    commands = scene.profile.commands

    def skill() -> Skill:
        if scene.dark and commands.search and commands.light:
            yield from _make_light(scene)
            if not trapped(scene):
                return DONE
        origin = scene.here
        for command in commands.rescue:
            if (yield from send(scene, command)) and scene.here == origin:
                yield commands.look
            if scene.here != origin:
                yield commands.inventory or None
                return DONE
        return Outcome(End.NO_PATH, "nothing leads out of here")

    label = f"get out by {' or '.join(commands.rescue)}"
    option = Option("escape", label, Intent("escape"), skill, "no exit leads on", score=20, restful=True)
    return option if commands.rescue else option.withhold("the profile has no command for it")


def _make_light(scene: Scene) -> Skill:
    """Grope about until something is found, and try whether it burns."""
    commands, before = scene.profile.commands, scene.pack()
    for _ in range(GROPES):
        if scene.pack() != before or not (yield from send(scene, commands.search)):
            break
        yield commands.inventory or None
    found = [word for name in scene.pack() - before for word in scene.namings(Thing(name, "item"))]
    yield from send(scene, fill(commands.light, thing=next(iter(found), "")).strip())
    return (yield from attempt(commands.look))
