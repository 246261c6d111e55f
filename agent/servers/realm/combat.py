"""Blows and deaths, the same for heroes and creatures."""

import heapq

from agent.servers.realm.inventory import add
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Being, Creature, Event, Fixture, Hero

RESPAWN_TICKS = 10
HERO_CORPSE_TICKS = 4000
CORPSE_TICKS = 600
CHASE_TICKS = 24  # without a blow, after which a creature gives up


def strike(realm: RealmState, attacker: Being, target: Being) -> None:
    items = realm.rules.items
    if isinstance(attacker, Hero):
        damage = max([realm.rules.hero.damage, *(items[item].damage for item in attacker.worn)])
    else:
        damage = realm.rules.creatures[attacker.kind].damage
    if isinstance(target, Hero):  # armour never stops a blow altogether
        damage = max(damage - sum(items[item].armour for item in target.worn), min(damage, 1))
    elif isinstance(target, Creature):
        target.foe, target.gives_up = attacker.id, realm.now + CHASE_TICKS
    target.health = max(target.health - damage, 0)
    who = {"by": attacker.called, "target": target.called, "target_id": target.id}
    _tell_witnesses(realm, target, {"type": "hit", **who, "by_id": attacker.id, "damage": damage})
    if not target.health:
        kill(realm, target, attacker.called)
        realm.grant_milestones(attacker, "slay", target.kind)


def kill(realm: RealmState, victim: Being, cause: str) -> None:
    slain = {"type": "slain", "by": cause, "target": victim.called, "target_id": victim.id, "kind": victim.kind}
    _tell_witnesses(realm, victim, slain)
    realm.lift(victim)
    corpse = Fixture(id=realm.next_id(), kind="corpse", name=victim.called, at=victim.at, items=victim.items)
    victim.health, victim.items = 0, {}
    if isinstance(victim, Hero):
        victim.worn, victim.returns = [], realm.now + RESPAWN_TICKS
        realm.tell(victim, {"type": "died", "cause": cause})
        corpse.rots = realm.now + HERO_CORPSE_TICKS
    else:
        breed = realm.rules.creatures[victim.kind]
        add(corpse.items, breed.drops)
        heapq.heappush(realm.births, (realm.now + breed.renews, victim.kind))
        corpse.rots = realm.now + CORPSE_TICKS
    realm.place(corpse)


def _tell_witnesses(realm: RealmState, subject: Being, event: Event) -> None:
    for hero in realm.players.values():
        if realm.sees(hero, subject):
            realm.tell(hero, event)
