"""What goblins and dwarves do with a turn: fight, talk, mine or stroll."""

import numpy as np

from agent.core.relations import STEPS, Cell, shifted, steps_between, within
from agent.servers.realm import barter, combat, dialogue
from agent.servers.realm.inventory import add
from agent.servers.realm.paths import beside, face, route
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Being, Creature, Hero

AWAKE_WITHIN = 10  # cells of a hero, where a creature has a turn on every tick
STUMBLES_EVERY = 4  # ticks, so a hero can outrun a creature
CHASE_RANGE = 14  # cells from home, past which it gives up a chase
CALM_TICKS = 40
HEAL_TICKS = 30
ROAMS = {True: 5, False: 10}  # cells from home, by whether it is hostile
MINED = {"coal_vein": 5, "copper_vein": 4, "tin_vein": 1}  # and the stock at which a dwarf has enough


def take_turns(realm: RealmState) -> None:
    """Give turns to the creatures that fight or are near heroes, and to one more of the others in rotation."""
    realm.roll = realm.roll or list(realm.creatures)
    awake = {*realm.fighting, *realm.roll[-1:]}
    del realm.roll[-1:]
    for hero in realm.players.values():
        awake.update(thing.id for thing in realm.around(hero.at, max(AWAKE_WITHIN, realm.sight(hero))))
    for number in sorted(awake):
        if creature := realm.creatures.get(number):
            _take_turn(realm, creature)
    fighters = [creature for creature in map(realm.creatures.get, awake) if creature and creature.foe]
    realm.fighting = [each.id for each in fighters] + [each.foe for each in fighters if each.foe in realm.creatures]


def make_way(realm: RealmState, creature: Creature, hero: Hero) -> None:
    """A jostled dwarf steps aside or, in a tunnel, squeezes past."""
    if creature.temper and not creature.foe:
        onward = shifted(creature.at, STEPS[hero.facing])
        cells = [*(cell for cell in beside(creature.at) if cell != onward), *beside(hero.at), onward]
        if cell := next(filter(realm.free, cells), None):
            realm.walk(creature, cell)
            creature.route, creature.vein = [], None
            dialogue.remark(realm, creature, "pardon", hero)


def _take_turn(realm: RealmState, creature: Creature) -> None:
    breed = realm.rules.creatures[creature.kind]
    if creature.agenda:
        barter.converse(realm, creature)
    if breed.hostile and not creature.foe and realm.now >= creature.calm_until:
        _look_for_prey(realm, creature, breed.sight)
    if creature.foe:
        _fight(realm, creature)
        return
    if creature.health < creature.max_health and realm.random.randrange(HEAL_TICKS) == 0:
        creature.health += 1
    if creature.temper and realm.now >= creature.quiet_until:
        _greet_passers_by(realm, creature)
    if realm.now < creature.idle_until:
        return
    if creature.route:
        _follow_route(realm, creature)
    elif creature.vein:
        _mine(realm, creature, creature.vein)
    else:
        _choose_activity(realm, creature, ROAMS[breed.hostile])


def _look_for_prey(realm: RealmState, hunter: Creature, sight: int) -> None:
    def is_prey(thing: object) -> bool:
        return isinstance(thing, Hero) or (isinstance(thing, Creature) and bool(thing.temper))

    sight = min(sight, realm.size)
    if not any(map(is_prey, realm.around(hunter.at, sight))):  # far cheaper than a field of view
        return
    if prey := list(filter(is_prey, realm.field_of_view(hunter.at, sight)[1])):
        hunter.foe = min(prey, key=lambda thing: steps_between(hunter.at, thing.at)).id
        hunter.gives_up = realm.now + combat.CHASE_TICKS


def _fight(realm: RealmState, creature: Creature) -> None:
    foe = realm.being(creature.foe)
    creature.route, creature.vein = [], None
    if foe and steps_between(creature.at, foe.at) == 1:
        face(creature, foe.at)
        if realm.now >= creature.next_blow:
            creature.next_blow = realm.now + realm.rules.creatures[creature.kind].strikes
            creature.gives_up = realm.now + combat.CHASE_TICKS
            combat.strike(realm, creature, foe)
    elif not foe or realm.now >= creature.gives_up or not within(creature.at, creature.home, CHASE_RANGE):
        creature.foe, creature.calm_until = 0, realm.now + CALM_TICKS
    elif realm.now % STUMBLES_EVERY:
        _close_in(realm, creature, foe)


def _close_in(realm: RealmState, creature: Creature, foe: Being) -> None:
    way = route(realm, creature.at, foe.at) if within(creature.at, foe.at, AWAKE_WITHIN) else []
    gap = steps_between(creature.at, foe.at)
    nearer = [cell for cell in beside(creature.at) if steps_between(cell, foe.at) < gap]
    if way and (cell := next(filter(realm.free, [way[-1], *nearer]), None)):
        face(creature, cell)
        realm.walk(creature, cell)


def _greet_passers_by(realm: RealmState, dwarf: Creature) -> None:
    for hero in realm.players.values():
        if hero.health and within(hero.at, dwarf.at, 4) and realm.random.random() < 0.2:
            dwarf.quiet_until = realm.now + realm.random.randint(80, 200)
            dialogue.chat(realm, dwarf, hero, 0.6)
            return


def _follow_route(realm: RealmState, creature: Creature) -> None:
    way = creature.route
    if not realm.free(way[-1]):
        creature.stuck += 1
        if creature.stuck < 3:
            return
        if creature.temper and len(way) > 1 and realm.passable(way[-1]) and realm.free(way[-2]):
            way.pop()  # squeeze past
        else:
            creature.route, creature.vein, creature.stuck = [], None, 0
            return
    face(creature, way[-1])
    realm.walk(creature, way.pop())
    creature.stuck = 0
    creature.idle_until = realm.now + (2 if way or creature.vein else realm.random.randint(3, 12))


def _mine(realm: RealmState, dwarf: Creature, vein: Cell) -> None:
    ground = realm.ground(vein)
    if realm.terrain_at(vein) not in MINED or not ground.gives or steps_between(dwarf.at, vein) != 1:
        dwarf.vein = None
        return
    face(dwarf, vein)
    dwarf.blows += 1
    dwarf.idle_until = realm.now + 2
    if dwarf.blows >= ground.work:
        realm.harvest(vein)
        add(dwarf.items, {ground.gives: 1})
        dwarf.vein = None


def _choose_activity(realm: RealmState, creature: Creature, roams: int) -> None:
    creature.idle_until = realm.now + 2
    if creature.temper and realm.random.random() < 0.3 and (vein := _spot_vein(realm, creature)):
        creature.vein, creature.blows, creature.route = vein, 0, route(realm, creature.at, vein)
        return
    for _ in range(6):
        goal = shifted(creature.home, (realm.random.randint(-roams, roams), realm.random.randint(-roams, roams)))
        if realm.free(goal):
            creature.route = route(realm, creature.at, goal)
            break
    if not creature.route:  # cut off from home, or from that goal: shuffle on, so as to block no way for long
        creature.route = [cell for cell in [realm.random.choice(beside(creature.at))] if realm.free(cell)]


def _spot_vein(realm: RealmState, dwarf: Creature) -> Cell | None:
    glyphs = realm.field_of_view(dwarf.at, 5)[0]
    for terrain, enough in MINED.items():
        ground = realm.rules.terrain[terrain]
        if dwarf.items.get(ground.gives or "", 0) < enough:
            for y, x in np.argwhere(glyphs == ord(ground.glyph)).tolist():
                vein = shifted(dwarf.at, (x - 5, y - 5))
                # A dwarf never takes the last of a seam.
                if any(realm.terrain_at(cell) == terrain for cell in beside(vein)):
                    return vein
    return None
