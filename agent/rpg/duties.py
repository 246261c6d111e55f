"""What a companion does unasked, as one list. Each option's score says what it may break into."""

from collections.abc import Callable, Iterable, Iterator
from math import inf

from agent.core.option import Option
from agent.core.skill import DONE, Skill
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.capabilities import Being
from agent.rpg.deeds import as_option_for, deed
from agent.rpg.fellowship import Grouping
from agent.rpg.hero import Hero
from agent.rpg.people import plight_of
from agent.rpg.verbs.company import cure, healing_spells, rejoin, until

# The first two vie with the game's reflexes: they come after running for one's own life, and before hitting back.
FLEEING, SAVING = 85, 75
MENDING, ASSISTING, REJOINING, FOLLOWING, TENDING, IDLING = 60, 50, 45, 40, 30, 10
# Of full health.
HURT, SCRATCHED, FRAIL = 0.55, 0.8, 0.35
AMPLE = 0.6  # of its mana, above which scratches are healed too
BLIND_GAP = 4.0  # seconds between two spells on a friend who fights, where their health cannot be seen
ASTRAY = 9  # steps from a friend, at which the hero lets a foe go


class Duties:
    def __init__(self) -> None:
        self._fought: dict[str, float] = {}  # when each friend was last seen in a fight
        self._healed: dict[str, float] = {}

    def aid(self, hero: Hero, now: float) -> Iterator[Option]:
        """For friends in danger."""
        friends = hero.memory.friends
        for name in dict.fromkeys(filter(None, (friends.company.leader, *friends.tidings))):  # a party flees as one
            if plight_of(hero, name).is_fleeing and hero.fellowship.is_beset():
                yield _duty(Intent("flee"), hero.combat.flee(), FLEEING, f"{name} has fled")
        near = _near(hero)
        for name, friend in near.items():
            if self._needs_saving(hero, name, now) and (option := self._heal(hero, name, friend, now)):
                yield option.but(score=SAVING)
        health = own_health(hero)
        if health < HURT and (option := cure(hero, None, health)):
            yield _duty(Intent("heal", "yourself"), option, MENDING)
        for name, friend in near.items() if health >= FRAIL else ():
            if attack := hero.fellowship.assist(friend):
                yield _duty(Intent("assist", name), _beside(hero, name, attack), ASSISTING)

    def keeping_up(self, hero: Hero) -> Iterator[Option]:
        if not (name := hero.memory.friends.company.leader):
            return
        if not (seen := hero.beings(name)):
            finding = deed(lambda: rejoin(hero, name)).but(id="rejoin", label=f"catch up with {name}")
            yield _duty(Intent("follow", name), finding, REJOINING)
        elif hero.navigator.steps_to(seen[0].place) > hero.navigator.reach:
            yield _duty(Intent("follow", name), deed(lambda: hero.navigator.approach(seen[0])), FOLLOWING)

    def tending(self, hero: Hero, now: float, upkeep: Callable[[], Iterable[Option]]) -> Iterator[Option]:
        """With nobody in danger, and the leader at hand."""
        company, near = hero.memory.friends.company, _near(hero)
        for name in near if hero.has(Grouping) else ():
            if name == company.leader and not hero.grouping.is_grouped(name):
                yield _duty(Intent("group", name), deed(lambda: hero.grouping.join(company.leader)), TENDING)
            elif name in hero.memory.friends.applicants and (admitting := hero.grouping.admit(name)):
                yield _duty(Intent("group", name), admitting, TENDING)
        for name, friend in near.items() if _has_ample_mana(hero) else ():
            if plight_of(hero, name).share < SCRATCHED and (option := self._heal(hero, name, friend, now)):
                yield option.but(score=TENDING)
        if company.leader and company.leader not in hero.memory.friends.tidings:  # else the party sees to it
            yield from (option.but(score=TENDING) for option in upkeep())

    def idling(self, hero: Hero) -> Iterator[Option]:
        if not (name := hero.memory.friends.company.leader):
            return
        if plight_of(hero, name).is_resting:
            yield _duty(Intent("rest"), deed(hero.fellowship.repose).but(label=f"rest beside {name}"), IDLING)
        label = f"follow {name}" if hero.beings(name) and hero.memory.friends.guide else f"wait for {name}"
        yield _duty(Intent("wait"), deed(hero.fellowship.stand_by).but(label=label, id="stand_by"), IDLING)

    def _needs_saving(self, hero: Hero, name: str, now: float) -> bool:
        plight = plight_of(hero, name)
        if plight.health or not hero.fellowship.hides_health:
            return plight.share < HURT
        if plight.is_fighting:
            if now - self._fought.get(name, -inf) > BLIND_GAP:  # a new fight, which has not cost them much yet
                self._healed[name] = now
            self._fought[name] = now
        healed = self._healed.get(name, now)
        return self._fought.get(name, -inf) > healed and now - healed >= BLIND_GAP

    def _heal(self, hero: Hero, name: str, friend: Being, now: float) -> Option | None:
        if not (option := cure(hero, friend, plight_of(hero, name).share)):
            return None

        def skill() -> Skill:
            if outcome := (yield from option.skill()):
                self._healed[name] = now
                hero.memory.friends.count(name, heals=1)
            return outcome

        return _duty(Intent("heal", name), option.but(skill=skill), 0)


def own_health(hero: Hero) -> float:
    level, most = hero.body.gauge("health") or (1, 1)
    return level / most if most > 0 else 1


def _duty(intent: Intent, option: Option, score: float, why: str = "") -> Option:
    return as_option_for(intent, option).but(score=score, restful=True, why=why or option.why, advice="")


def _near(hero: Hero) -> dict[str, Being]:
    """The worst hurt first."""
    names = sorted(hero.memory.friends.company.names, key=lambda name: plight_of(hero, name).share)
    return {name: seen[0] for name in names if (seen := hero.beings(name))}


def _has_ample_mana(hero: Hero) -> bool:
    gauges = (hero.body.gauge(spell.pool) for spell in healing_spells(hero)[:1])
    return any(gauge and gauge[0] >= AMPLE * gauge[1] for gauge in gauges)


def _beside(hero: Hero, name: str, attack: Option) -> Option:
    """The fight is left when the friend has gone, or the hero can take no more."""

    def is_over() -> bool:
        seen = hero.beings(name)
        return not seen or hero.navigator.steps_to(seen[0].place) >= ASTRAY or own_health(hero) < FRAIL

    def skill() -> Skill:
        return (yield from until(attack.skill(), is_over)) and DONE

    concerns = (attack.intent.noun, *attack.concerns)
    return deed(skill, attack.why, effect=attack.effect or Effect.ATTACKS, concerns=concerns, withheld=attack.withheld)
