"""The ways of life in a world of rooms, the steps to each, and the menu that they make."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from agent.core.game import Aim
from agent.core.intent import Intent
from agent.core.option import WAIT, Option
from agent.games.mud import fights, goods, leads, moves
from agent.games.mud.scene import Scene
from agent.games.mud.words import bare, keyword

NEARBY = 40  # rooms searched for a lead, prey or company
TRAIL_COLD = 120.0  # seconds after which a creature or a player has likely moved on
PREY_WITHIN = 4  # steps; walking costs moves, and new rooms hold prey too
PER_KIND = 3
MOST_EXITS = 6  # on the menu


def nearby(scene: Scene) -> list[str]:
    return list(islice(scene.routes(), NEARBY))


def each(scene: Scene, make: Callable[[Scene, Intent], Option], verb: str, names: list[str]) -> Iterator[Option]:
    for name in dict.fromkeys(map(bare, names)):
        with suppress(goods.Missing):
            yield make(scene, Intent(verb, name))


def exploring(scene: Scene) -> Iterator[Option]:
    """What the text points to here, then untried exits, then what it pointed to elsewhere, then long shots."""
    found = [(key, lead) for key in nearby(scene) for lead in leads.leads_in(scene, key)]
    pressing = [(key, lead) for key, lead in found if lead.strong and key == scene.here]
    yield from (leads.pursue(scene, key, lead) for key, lead in pressing)
    yield moves.explore(scene, Intent("explore"))
    others = sorted((pair for pair in found if pair not in pressing), key=lambda pair: not pair[1].strong)
    yield from (leads.pursue(scene, key, lead) for key, lead in others[:PER_KIND])


def hunting(scene: Scene) -> Iterator[Option]:
    """Only where the server says beforehand how a fight would go."""
    if not scene.profile.commands.size_up:
        return
    names = sorted((thing.name for thing in fights.prey(scene)), key=lambda name: bare(name) not in scene.easy)
    yield from each(scene, lambda scene, intent: fights.fight(scene, intent, wary=True), "fight", names)
    yield from _trail(scene, "creature", lambda name: scene.easy.get(bare(name), True), PREY_WITHIN)


def looting(scene: Scene) -> Iterator[Option]:
    names = [thing.name for thing in scene.things("item", "thing") if not scene.hostile(thing.name)]
    boxes = [name for name in names if keyword(name) in goods.CONTAINERS and scene.profile.commands.loot]
    yield from each(scene, goods.loot, "loot", boxes)
    yield from each(scene, goods.take, "take", [name for name in names if name not in boxes])


def company(scene: Scene) -> Iterator[Option]:
    if people := [thing.name for thing in scene.things("person")]:
        yield from each(scene, moves.follow, "follow", people)
    else:
        yield from _trail(scene, "person", lambda name: True, NEARBY)


def _trail(scene: Scene, kind: str, wanted: Callable[[str], bool], within: int) -> Iterator[Option]:
    for key in nearby(scene)[1:]:
        place = scene.places[key]
        name = next((thing.name for thing in place.things if thing.kind == kind and wanted(thing.name)), "")
        if name and scene.now - place.when < TRAIL_COLD and scene.routes()[key].steps <= within:
            yield moves.visit(scene, key, f"{name} was there")
            return


WAYS = {"exploring": exploring, "hunting": hunting, "looting": looting, "company": company}


def aims(scene: Scene) -> list[Aim]:
    unknown = any(not option.withheld for option in exploring(scene))
    spry = scene.share("moves") > fights.FRESH and not scene.tired  # a fight rests the legs
    hunts = [Aim("hunting", "hunt easy prey", 2, 75)] if scene.profile.commands.size_up else []
    return [
        Aim("exploring", "explore, and try what the rooms suggest", 2 if spry and unknown else 1, 60),
        *hunts,
        Aim("looting", "pick up what lies about"),
        Aim("company", "seek out other players"),
    ]


def upkeep(scene: Scene) -> Iterator[Option]:
    """What comes first, whatever the aim."""
    if not scene.foe and scene.share("health") < fights.REST_BELOW:
        yield fights.rest(scene, Intent("rest"))
    if scene.profile.commands.wield:
        yield from each(scene, goods.use, "equip", goods.upgrades(scene))


def steps(scene: Scene, aim: str) -> list[Option]:
    """Best first. Every aim falls back on new rooms, then on old ones."""
    options = [*upkeep(scene), *WAYS.get(aim, exploring)(scene), moves.explore(scene, Intent("explore"))]
    options.append(moves.escape(scene) if moves.trapped(scene) else moves.wander(scene))
    if scene.tired:
        walks = [option for option in options if option.intent.verb in ("go", "explore", "follow")]
        stays = [option for option in options if option not in walks and option.intent.verb in ("fight", "equip")]
        options = [*stays, fights.rest(scene, Intent("rest")), *(walk.withhold("too tired to walk") for walk in walks)]
    return [option.but(score=50 - rank) for rank, option in enumerate(_few(options, 8))]


def asides(scene: Scene) -> list[Option]:
    """All else that a player might do here."""
    things = [thing.name for thing in scene.room.things]
    creatures = [*filter(scene.hostile, things), *(thing.name for thing in scene.things("creature"))]
    groups = [
        [fights.flee(scene, Intent("flee"))] if scene.foe else [],
        _few([moves.leave(scene, way) for way in scene.exits()], MOST_EXITS),
        _few([leads.pursue(scene, scene.here, lead) for lead in leads.leads_in(scene, scene.here)]),
        [leads.improvise(scene)],
        _few(list(each(scene, fights.fight, "fight", [scene.foe] * bool(scene.foe) + creatures)), 2),
        _few(list(each(scene, goods.examine, "examine", things))),
        _few(list(looting(scene)), 2),
        _few(list(company(scene)), 1),
        [fights.rest(scene, Intent("rest"))] if min(scene.share("health"), scene.share("moves")) < 0.8 else [],
        [WAIT],
    ]
    return [option.but(score=-rank, serves=False) for rank, group in enumerate(groups) for option in group]


def reflexes(scene: Scene) -> Iterator[Option]:
    if fights.in_danger(scene):
        yield fights.flee(scene, Intent("flee"))
    elif scene.wounds and not scene.chose_fight:
        yield from each(scene, fights.fight, "fight", [scene.foe])
    if scene.room.exits == [] and not scene.dark:
        yield moves.escape(scene)


def _few(options: list[Option], most: int = PER_KIND) -> list[Option]:
    """So many that are on offer, and as many that are withheld."""
    offered = [option for option in options if not option.withheld]
    return offered[:most] + [option for option in options if option.withheld][:most]
