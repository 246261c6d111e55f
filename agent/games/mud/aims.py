"""The ways of life in a world of rooms, the steps to each, and the menu that they make."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from agent.core.game import Aim
from agent.core.intent import Intent
from agent.core.option import WAIT, Option
from agent.games.mud import fights, goods, leads, moves
from agent.games.mud.state import MudState
from agent.games.mud.words import bare, keyword

NEARBY = 40  # rooms searched for a lead, prey or company
TRAIL_COLD = 120.0  # seconds after which a creature or a player has likely moved on
PREY_WITHIN = 4  # steps; walking costs moves, and new rooms hold prey too
PER_KIND = 3
MOST_EXITS = 6  # on the menu


def nearby(state: MudState) -> list[str]:
    return list(islice(state.routes(), NEARBY))


def each(state: MudState, make: Callable[[MudState, Intent], Option], verb: str, names: list[str]) -> Iterator[Option]:
    for name in dict.fromkeys(map(bare, names)):
        with suppress(goods.Missing):
            yield make(state, Intent(verb, name))


def exploring(state: MudState) -> Iterator[Option]:
    """What the text points to here, then untried exits, then what it pointed to elsewhere, then long shots."""
    found = [(key, lead) for key in nearby(state) for lead in leads.leads_in(state, key)]
    pressing = [(key, lead) for key, lead in found if lead.strong and key == state.here]
    yield from (leads.pursue(state, key, lead) for key, lead in pressing)
    yield moves.explore(state, Intent("explore"))
    others = sorted((pair for pair in found if pair not in pressing), key=lambda pair: not pair[1].strong)
    yield from (leads.pursue(state, key, lead) for key, lead in others[:PER_KIND])


def hunting(state: MudState) -> Iterator[Option]:
    """Only where the server says beforehand how a fight would go."""
    if not state.profile.commands.size_up:
        return
    names = sorted((thing.name for thing in fights.prey(state)), key=lambda name: bare(name) not in state.easy)
    yield from each(state, lambda state, intent: fights.fight(state, intent, wary=True), "fight", names)
    yield from _trail(state, "creature", lambda name: state.easy.get(bare(name), True), PREY_WITHIN)


def looting(state: MudState) -> Iterator[Option]:
    names = [thing.name for thing in state.things("item", "thing") if not state.hostile(thing.name)]
    boxes = [name for name in names if keyword(name) in goods.CONTAINERS and state.profile.commands.loot]
    yield from each(state, goods.loot, "loot", boxes)
    yield from each(state, goods.take, "take", [name for name in names if name not in boxes])


def company(state: MudState) -> Iterator[Option]:
    if people := [thing.name for thing in state.things("person")]:
        yield from each(state, moves.follow, "follow", people)
    else:
        yield from _trail(state, "person", lambda name: True, NEARBY)


def _trail(state: MudState, kind: str, wanted: Callable[[str], bool], within: int) -> Iterator[Option]:
    for key in nearby(state)[1:]:
        place = state.places[key]
        name = next((thing.name for thing in place.things if thing.kind == kind and wanted(thing.name)), "")
        if name and state.now - place.when < TRAIL_COLD and state.routes()[key].steps <= within:
            yield moves.visit(state, key, f"{name} was there")
            return


WAYS = {"exploring": exploring, "hunting": hunting, "looting": looting, "company": company}


def aims(state: MudState) -> list[Aim]:
    unknown = any(not option.withheld for option in exploring(state))
    spry = state.share("moves") > fights.FRESH and not state.tired  # a fight rests the legs
    hunts = [Aim("hunting", "hunt easy prey", 2, 75)] if state.profile.commands.size_up else []
    return [
        Aim("exploring", "explore, and try what the rooms suggest", 2 if spry and unknown else 1, 60),
        *hunts,
        Aim("looting", "pick up what lies about"),
        Aim("company", "seek out other players"),
    ]


def upkeep(state: MudState) -> Iterator[Option]:
    """What comes first, whatever the aim."""
    if not state.foe and state.share("health") < fights.REST_BELOW:
        yield fights.rest(state, Intent("rest"))
    if state.profile.commands.wield:
        yield from each(state, goods.use, "equip", goods.upgrades(state))


def steps(state: MudState, aim: str) -> list[Option]:
    """Best first. Every aim falls back on new rooms, then on old ones."""
    options = [*upkeep(state), *WAYS.get(aim, exploring)(state), moves.explore(state, Intent("explore"))]
    options.append(moves.escape(state) if moves.trapped(state) else moves.wander(state))
    if state.tired:
        walks = [option for option in options if option.intent.verb in ("go", "explore", "follow")]
        stays = [option for option in options if option not in walks and option.intent.verb in ("fight", "equip")]
        options = [*stays, fights.rest(state, Intent("rest")), *(walk.withhold("too tired to walk") for walk in walks)]
    return [option.but(score=50 - rank) for rank, option in enumerate(_few(options, 8))]


def asides(state: MudState) -> list[Option]:
    """All else that a player might do here."""
    things = [thing.name for thing in state.room.things]
    creatures = [*filter(state.hostile, things), *(thing.name for thing in state.things("creature"))]
    groups = [
        [fights.flee(state, Intent("flee"))] if state.foe else [],
        _few([moves.leave(state, way) for way in state.exits()], MOST_EXITS),
        _few([leads.pursue(state, state.here, lead) for lead in leads.leads_in(state, state.here)]),
        [leads.improvise(state)],
        _few(list(each(state, fights.fight, "fight", [state.foe] * bool(state.foe) + creatures)), 2),
        _few(list(each(state, goods.examine, "examine", things))),
        _few(list(looting(state)), 2),
        _few(list(company(state)), 1),
        [fights.rest(state, Intent("rest"))] if min(state.share("health"), state.share("moves")) < 0.8 else [],
        [WAIT],
    ]
    return [option.but(score=-rank, serves=False) for rank, group in enumerate(groups) for option in group]


def reflexes(state: MudState) -> Iterator[Option]:
    if fights.in_danger(state):
        yield fights.flee(state, Intent("flee"))
    elif state.wounds and not state.chose_fight:
        yield from each(state, fights.fight, "fight", [state.foe])
    if state.room.exits == [] and not state.dark:
        yield moves.escape(state)


def _few(options: list[Option], most: int = PER_KIND) -> list[Option]:
    """So many that are on offer, and as many that are withheld."""
    offered = [option for option in options if not option.withheld]
    return offered[:most] + [option for option in options if option.withheld][:most]
