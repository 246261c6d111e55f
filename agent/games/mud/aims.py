"""The ways of life in a world of rooms, the steps to each, and the menu that they make."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from agent.core.game import Aim
from agent.core.option import WAIT, Option
from agent.games.mud import policy
from agent.games.mud.adapters import shared
from agent.games.mud.skills import (
    containers,
    devices,
    fights,
    gear,
    goods,
    hunting,
    kinds,
    leads,
    moves,
    needs,
    newcomer,
    trading,
)
from agent.games.mud.skills.options import Missing
from agent.games.mud.words import bare
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent

NEARBY = 40  # rooms searched for a lead, prey or company
TRAIL_COLD = 120.0  # seconds after which a creature or a player has likely moved on
PREY_WITHIN = 4  # steps; walking costs moves, and new rooms hold prey too
POTION_BELOW = 0.5  # of its health, in a fight
PER_KIND = 3
MOST_STEPS = 8
MOST_EXITS = 8  # on the menu
WALKS = ("go", "explore", "follow", "prowl", "stroll")


def nearby(state: MudState) -> list[str]:
    return list(islice(state.ways.routes(safe=True), NEARBY))


def each(state: MudState, make: Callable[[MudState, Intent], Option], verb: str, names: list[str]) -> Iterator[Option]:
    for name in dict.fromkeys(state.location.players.get(bare(name), bare(name)) for name in names):
        with suppress(Missing):
            yield make(state, Intent(verb, name))


def exploring(state: MudState) -> Iterator[Option]:
    """What the text points to here, then untried exits, then what it pointed to elsewhere, then long shots."""
    found = [(key, lead) for key in nearby(state) for lead in leads.leads_in(state, key)]
    pressing = [(key, lead) for key, lead in found if lead.strong and key == state.here]
    yield from (leads.pursue(state, key, lead) for key, lead in pressing)
    yield moves.explore(state, Intent("explore"))
    others = sorted((pair for pair in found if pair not in pressing), key=lambda pair: not pair[1].strong)
    yield from (leads.pursue(state, key, lead) for key, lead in others[:PER_KIND])


def hunting_nearby(state: MudState) -> Iterator[Option]:
    yield from hunting.here(state)
    yield from _trail(state, "creature", lambda key: hunting.may_hold_prey(state, key), PREY_WITHIN)


def looting(state: MudState) -> Iterator[Option]:
    names = [thing.name for thing in state.location.items() if not state.fight.is_hostile(thing.name)]
    boxes = [name for name in names if state.profile.commands.loot and goods.is_a(name, state.profile.words.containers)]
    yield from each(state, containers.loot, "loot", boxes)
    yield from each(state, goods.take, "take", [name for name in names if name not in boxes])


def company(state: MudState) -> Iterator[Option]:
    if people := [thing.name for thing in state.location.things("person")]:
        yield from each(state, shared, "follow", people)
    else:
        yield from _trail(state, "person", lambda key: True, NEARBY)


def _trail(state: MudState, kind: str, wanted: Callable[[str], object], within: int) -> Iterator[Option]:
    for key in nearby(state)[1:]:
        place = state.places[key]
        name = next((thing.name for thing in place.things if thing.kind == kind), "")
        if name and wanted(key) and state.now - place.when < TRAIL_COLD and state.ways.routes().steps(key) <= within:
            yield moves.visit(state, key, f"{name} was there")
            return


WAYS = {"exploring": exploring, "hunting": hunting_nearby, "looting": looting, "company": company}


def aims(state: MudState) -> list[Aim]:
    unknown = state.ways.nearest(state.ways.untried) or any(not option.withheld for option in exploring(state))
    spry = state.body.share("moves") > needs.FRESH and not state.body.tired  # a fight rests the legs
    levelling = Aim("levelling", "gain levels", 3 if state.profile.levelling.autopilot else 1)
    levels = [levelling] if state.body.has_levels else []
    hunts = (
        [Aim("hunting", "hunt easy prey", 2, 75)]
        if state.profile.commands.size_up or state.profile.learning.enabled
        else []
    )
    return [
        *levels,
        Aim("exploring", "explore, and try what the rooms suggest", 2 if spry and unknown else 1, 60),
        *hunts,
        Aim("looting", "pick up what lies about"),
        Aim("company", "seek out other players"),
    ]


def upkeep(state: MudState) -> Iterator[Option]:
    """What comes first in the aims that leave the hero's body to itself."""
    yield from policy.meals(state)
    yield from policy.healing(state)
    if not state.fight.foe and state.body.share("health") < needs.REST_BELOW:
        yield needs.rest(state, Intent("rest"))
    yield from policy.dressing(state)


def _in_order(state: MudState, aim: str) -> Iterator[Option]:
    """Every aim falls back on new rooms, then on old ones."""
    if "ghost" in state.body.conditions:
        yield needs.revive(state, Intent("revive"))
    if state.body.is_down:
        yield from (needs.rest(state, Intent("rest")), WAIT)
    if state.fight.foe and state.fight.target:
        yield from each(state, fights.fight, "fight", [state.fight.target.name])
    if state.fight.foe and state.body.prompt_has_health:  # such servers let nobody walk out of a fight
        yield WAIT
    yield from newcomer.hinted(state)
    if moves.trapped(state) and not newcomer.is_being_taught(state):
        yield moves.recall(state, Intent("recall"))
    if aim == "levelling":
        yield from policy.steps(state)
    else:
        yield from upkeep(state)
        yield from WAYS.get(aim, exploring)(state)
    yield moves.explore(state, Intent("explore"))
    yield moves.stroll(state, Intent("stroll"))


def steps(state: MudState, aim: str) -> Iterator[Option]:
    """Best first, and each drawn up only when it is asked for."""
    offered = 0
    with suppress(Missing):
        for option in _in_order(state, aim):
            if state.body.tired and option.intent.verb in WALKS:
                yield needs.rest(state, Intent("rest")).but(score=50 - offered)
                option = option.withhold("too tired to walk")
            if not option.withheld:
                offered += 1
            yield option.but(score=50 - offered)
            if offered >= MOST_STEPS:
                return


def extras(state: MudState) -> list[Option]:
    """All else that a player might do here."""
    things = [thing.name for thing in state.room.things]
    creatures = [*filter(state.fight.is_hostile, things), *_fair_game(state)]
    wares = list(state.sites.get(state.here).wares or ())
    last_resorts = state.profile.commands.last_resort if moves.trapped(state) else ()
    groups = [
        [fights.flee(state)] if state.fight.foe else [],
        _few([moves.leave(state, way) for way in state.location.exits()], MOST_EXITS),
        _few(leads.pursue(state, state.here, lead) for lead in leads.leads_in(state, state.here)),
        [leads.improvise(state)],
        _few(each(state, fights.fight, "fight", creatures), 2),
        _few(each(state, goods.examine, "examine", things)),
        _few((option for option in looting(state) if _is_portable(state, option.intent.noun)), 2),
        _few(each(state, trading.buy, "buy", wares), 2),
        _few(company(state), 1),
        [needs.rest(state, Intent("rest"))] if min(state.body.share("health"), state.body.share("moves")) < 0.8 else [],
        [WAIT],
        [leads.last_resort(state, command) for command in last_resorts],
    ]
    return [option.but(score=-rank, serves=False) for rank, group in enumerate(groups) for option in group]


def _fair_game(state: MudState) -> Iterator[str]:
    """Nobody attacks a shopkeeper or a teacher unasked."""
    for thing in state.location.things("creature"):
        if not {*kinds.KEEPER, *kinds.TRAINER} & set(kinds.callings(state, state.here, thing)):
            yield thing.name


def _is_portable(state: MudState, name: str) -> bool:
    """Where the server does not say what is an item, most of what it lists is scenery."""
    words = state.profile.words
    goods_nouns = (*words.weapons, *words.garments, *words.lights, *words.foods, *words.keys, *words.containers)
    is_item = any(thing.noun == name for thing in state.location.things("item"))
    return is_item or goods.is_a(name, (*goods_nouns, *words.money))


def reflexes(state: MudState, avoided: list[str]) -> Iterator[Option]:
    if fights.in_danger(state) or fights.is_stalked(state):
        yield fights.flee(state)
    elif state.fight.wounds and state.body.share("health") < POTION_BELOW and (cures := devices.cures(state)):
        yield shared(state, Intent("use", cures[0]))
    elif state.fight.wounds and state.fight.target and not state.fight.chosen:
        yield from each(state, fights.fight, "fight", [state.fight.target.name])
    yield from gear.rearming(state)
    if any(bare(thing.name) in map(bare, avoided) for thing in state.room.things):
        yield fights.flee(state)
    is_shut_in = state.room.exits == [] and not (state.location.dark or state.location.exits() or state.fight.foe)
    if is_shut_in and not newcomer.is_being_taught(state):
        yield moves.recall(state, Intent("recall"))


def _few(options: Iterable[Option], most: int = PER_KIND) -> list[Option]:
    """So many that are on offer, and as many that are withheld."""
    listed = list(options)
    offered = [option for option in listed if not option.withheld]
    return offered[:most] + [option for option in listed if option.withheld][:most]
