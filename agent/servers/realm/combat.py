"""Blows and deaths, the same for heroes and creatures."""

import heapq

from agent.servers.realm.land import Land
from agent.servers.realm.things import Being, Creature, Event, Fixture, Hero, add

RESPAWN_TICKS = 10
HERO_CORPSE_TICKS = 4000
CORPSE_TICKS = 600
CHASE_TICKS = 24  # without a blow, after which a creature gives up


def strike(land: Land, attacker: Being, target: Being) -> None:
    items = land.rules.items
    if isinstance(attacker, Hero):
        damage = max([land.rules.hero.damage, *(items[item].damage for item in attacker.worn)])
    else:
        damage = land.rules.creatures[attacker.kind].damage
    if isinstance(target, Hero):  # armour never stops a blow altogether
        damage = max(damage - sum(items[item].armour for item in target.worn), min(damage, 1))
    elif isinstance(target, Creature):
        target.foe, target.gives_up = attacker.id, land.now + CHASE_TICKS
    target.health = max(target.health - damage, 0)
    who = {"by": attacker.called, "target": target.called, "target_id": target.id}
    _show(land, target, {"type": "hit", **who, "by_id": attacker.id, "damage": damage})
    if not target.health:
        kill(land, target, attacker.called)
        land.credit(attacker, "slay", target.kind)


def kill(land: Land, victim: Being, cause: str) -> None:
    slain = {"type": "slain", "by": cause, "target": victim.called, "target_id": victim.id, "kind": victim.kind}
    _show(land, victim, slain)
    land.lift(victim)
    corpse = Fixture(id=land.next_id(), kind="corpse", name=victim.called, at=victim.at, items=victim.items)
    victim.health, victim.items = 0, {}
    if isinstance(victim, Hero):
        victim.worn, victim.returns = [], land.now + RESPAWN_TICKS
        land.tell(victim, {"type": "died", "cause": cause})
        corpse.rots = land.now + HERO_CORPSE_TICKS
    else:
        breed = land.rules.creatures[victim.kind]
        add(corpse.items, breed.drops)
        heapq.heappush(land.births, (land.now + breed.renews, victim.kind))
        corpse.rots = land.now + CORPSE_TICKS
    land.place(corpse)


def _show(land: Land, subject: Being, event: Event) -> None:
    for hero in land.players.values():
        if land.sees(hero, subject):
            land.tell(hero, event)
