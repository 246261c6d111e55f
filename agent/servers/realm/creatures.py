"""What goblins and dwarves do with a turn: fight, talk, mine or stroll."""

import numpy as np

from agent.core.relations import STEPS, Cell, shifted, steps_between, within
from agent.servers.realm import barter, combat, gossip
from agent.servers.realm.land import Land
from agent.servers.realm.things import Being, Creature, Hero, add
from agent.servers.realm.ways import beside, face, route

AWAKE_WITHIN = 10  # cells of a hero, where a creature has a turn on every tick
STUMBLES_EVERY = 4  # ticks, so a hero can outrun a creature
LEASH = 14  # cells from home, past which it gives up a chase
SULK_TICKS = 40
HEAL_TICKS = 30
ROAMS = {True: 5, False: 10}  # cells from home, by whether it is hostile
MINED = {"coal_vein": 5, "copper_vein": 4, "tin_vein": 1}  # and the stock at which a dwarf has enough


def stir(land: Land) -> None:
    """Give turns to the creatures that fight or are near heroes, and to the next on the roll of all."""
    land.roll = land.roll or list(land.creatures)
    awake = {*land.fighting, *land.roll[-1:]}
    del land.roll[-1:]
    for hero in land.players.values():
        awake.update(thing.id for thing in land.around(hero.at, max(AWAKE_WITHIN, land.sight(hero))))
    for number in sorted(awake):
        if creature := land.creatures.get(number):
            _take_turn(land, creature)
    land.fighting = [c.id for number in awake if (c := land.creatures.get(number)) and c.foe]
    land.fighting += [c.id for number in land.fighting if (c := land.creatures.get(land.creatures[number].foe))]


def make_way(land: Land, creature: Creature, hero: Hero) -> None:
    """A jostled dwarf steps aside or, in a tunnel, squeezes past."""
    if creature.temper and not creature.foe:
        onward = shifted(creature.at, STEPS[hero.facing])
        cells = [*(cell for cell in beside(creature.at) if cell != onward), *beside(hero.at), onward]
        if cell := next(filter(land.free, cells), None):
            land.walk(creature, cell)
            creature.route, creature.vein = [], None
            gossip.remark(land, creature, "pardon", hero)


def _take_turn(land: Land, creature: Creature) -> None:
    breed = land.rules.creatures[creature.kind]
    if creature.agenda:
        barter.converse(land, creature)
    if breed.hostile and not creature.foe and land.now >= creature.calm_until:
        _look_for_prey(land, creature, breed.sight)
    if creature.foe:
        _fight(land, creature)
        return
    if creature.health < creature.max_health and land.random.randrange(HEAL_TICKS) == 0:
        creature.health += 1
    if creature.temper and land.now >= creature.quiet_until:
        _hail(land, creature)
    if land.now < creature.idle_until:
        return
    if creature.route:
        _follow_route(land, creature)
    elif creature.vein:
        _mine(land, creature, creature.vein)
    else:
        _choose_errand(land, creature, ROAMS[breed.hostile])


def _look_for_prey(land: Land, hunter: Creature, sight: int) -> None:
    def is_prey(thing: object) -> bool:
        return isinstance(thing, Hero) or (isinstance(thing, Creature) and bool(thing.temper))

    sight = min(sight, land.size)
    if any(map(is_prey, land.around(hunter.at, sight))) and (
        prey := list(filter(is_prey, land.survey(hunter.at, sight)[1]))
    ):
        hunter.foe = min(prey, key=lambda thing: steps_between(hunter.at, thing.at)).id
        hunter.gives_up = land.now + combat.CHASE_TICKS


def _fight(land: Land, creature: Creature) -> None:
    foe = land.being(creature.foe)
    creature.route, creature.vein = [], None
    if foe and steps_between(creature.at, foe.at) == 1:
        face(creature, foe.at)
        if land.now >= creature.next_blow:
            creature.next_blow = land.now + land.rules.creatures[creature.kind].strikes
            creature.gives_up = land.now + combat.CHASE_TICKS
            combat.strike(land, creature, foe)
    elif not foe or land.now >= creature.gives_up or not within(creature.at, creature.home, LEASH):
        creature.foe, creature.calm_until = 0, land.now + SULK_TICKS
    elif land.now % STUMBLES_EVERY:
        _close_in(land, creature, foe)


def _close_in(land: Land, creature: Creature, foe: Being) -> None:
    way = route(land, creature.at, foe.at) if within(creature.at, foe.at, AWAKE_WITHIN) else []
    gap = steps_between(creature.at, foe.at)
    nearer = [cell for cell in beside(creature.at) if steps_between(cell, foe.at) < gap]
    if way and (cell := next(filter(land.free, [way[-1], *nearer]), None)):
        face(creature, cell)
        land.walk(creature, cell)


def _hail(land: Land, dwarf: Creature) -> None:
    """Now and then a dwarf has a word for a passer-by."""
    for hero in land.players.values():
        if hero.health and within(hero.at, dwarf.at, 4) and land.random.random() < 0.2:
            dwarf.quiet_until = land.now + land.random.randint(80, 200)
            gossip.chat(land, dwarf, hero, 0.6)
            return


def _follow_route(land: Land, creature: Creature) -> None:
    way = creature.route
    if not land.free(way[-1]):
        creature.stuck += 1
        if creature.stuck < 3:
            return
        if creature.temper and len(way) > 1 and land.passable(way[-1]) and land.free(way[-2]):
            way.pop()  # squeeze past
        else:
            creature.route, creature.vein, creature.stuck = [], None, 0
            return
    face(creature, way[-1])
    land.walk(creature, way.pop())
    creature.stuck = 0
    creature.idle_until = land.now + (2 if way or creature.vein else land.random.randint(3, 12))


def _mine(land: Land, dwarf: Creature, vein: Cell) -> None:
    ground = land.ground(vein)
    if land.terrain_at(vein) not in MINED or not ground.gives or steps_between(dwarf.at, vein) != 1:
        dwarf.vein = None
        return
    face(dwarf, vein)
    dwarf.blows += 1
    dwarf.idle_until = land.now + 2
    if dwarf.blows >= ground.work:
        land.harvest(vein)
        add(dwarf.items, {ground.gives: 1})
        dwarf.vein = None


def _choose_errand(land: Land, creature: Creature, roams: int) -> None:
    creature.idle_until = land.now + 2
    if creature.temper and land.random.random() < 0.3 and (vein := _spot_vein(land, creature)):
        creature.vein, creature.blows, creature.route = vein, 0, route(land, creature.at, vein)
        return
    for _ in range(6):
        goal = shifted(creature.home, (land.random.randint(-roams, roams), land.random.randint(-roams, roams)))
        if land.free(goal):
            creature.route = route(land, creature.at, goal)
            break
    if not creature.route:  # cut off from home, or from that goal: shuffle on, so as to block no way for long
        creature.route = [cell for cell in [land.random.choice(beside(creature.at))] if land.free(cell)]


def _spot_vein(land: Land, dwarf: Creature) -> Cell | None:
    glyphs = land.survey(dwarf.at, 5)[0]
    for terrain, enough in MINED.items():
        ground = land.rules.terrain[terrain]
        if dwarf.items.get(ground.gives or "", 0) < enough:
            for y, x in np.argwhere(glyphs == ord(ground.glyph)).tolist():
                vein = shifted(dwarf.at, (x - 5, y - 5))
                # A dwarf never takes the last of a seam.
                if any(land.terrain_at(cell) == terrain for cell in beside(vein)):
                    return vein
    return None
