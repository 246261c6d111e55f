"""Beside a friend: keeping company, grouping, assisting, healing and sharing."""

from collections.abc import Callable, Mapping
from math import ceil

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill, linger, stopping
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import FOOD, LOOT, ME
from agent.language.params import Named, Person, Portion
from agent.language.verbs import Verb
from agent.rpg.capabilities import Being, Body, Combat, Inventory, Item, Magic, Navigator, Purpose, Shops, Social, Spell
from agent.rpg.deeds import cannot, deed
from agent.rpg.fellowship import NO_TRAIL, Fellowship, Grouping
from agent.rpg.hero import Hero
from agent.rpg.people import plight_of
from agent.rpg.verbs.goods import handing
from agent.rpg.verbs.magic import casting, short_of
from agent.rpg.verbs.parting import free_of, part_with_each
from agent.rpg.verbs.seeking import NO_BODY, search, toward

HEALED = 0.9  # of full health
MOST_CASTS = 8  # for one order
GRAVE = 0.4  # of full health, below which the strongest spell is worth its cost
SEARCH_TURNS = 80  # after which the game is asked for clues again
GROUP_TURNS, FIGHT_TURNS = 60, 20  # for which a friend is waited for: to add the hero, or to begin their fight


def until(skill: Skill, is_over: Callable[[], object]) -> Skill:
    return stopping(skill, lambda: DONE if is_over() else None)


def rejoin(hero: Hero, name: str) -> Skill:
    """Some way toward a friend who is out of sight."""
    turns = iter(range(SEARCH_TURNS))

    def found() -> bool:
        return bool(hero.beings(name))

    def is_over() -> bool:
        return found() or next(turns, None) is None

    person = hero.memory.events.people.get(name)
    told = person.at if person and name in hero.memory.friends.tidings else hero.navigator.here()
    if told != hero.navigator.here() and (yield from until(hero.navigator.travel(told, found), is_over)):
        return DONE
    outcome = yield from until(hero.fellowship.trail(name, found), is_over)
    if found():
        return DONE
    return (yield from until(search(hero, name).skill(), is_over)) if outcome is NO_TRAIL else outcome


def _with_player(hero: Hero, intent: Intent, then: Callable[[Being], Option]) -> Option:
    def checked(being: Being) -> Option:
        is_player = being.is_person or intent.noun in hero.memory.friends.names
        return then(being) if is_player else cannot(f"{spoken(being.name)} is not a player")

    return toward(hero, intent, intent.noun, checked)


def befriend(hero: Hero, intent: Intent) -> Option:
    def skill() -> Skill:
        hero.memory.friends.ordered.put("leader", intent.noun)
        yield None
        return Outcome(End.DONE, 'it lasts until "cancel" or "stop"')

    return cannot(NO_BODY) if intent.noun == ME else deed(skill, restful=True)


def group(hero: Hero, intent: Intent) -> Option:
    name = intent.noun

    def skill() -> Skill:
        hero.memory.friends.grouped_with = name
        if outcome := (yield from hero.grouping.join(name)):
            return outcome
        if outcome.end is not End.REFUSED:
            return outcome
        yield from hero.social.say(outcome.detail).skill()
        for _ in range(GROUP_TURNS):
            if hero.grouping.is_grouped(name):
                return DONE
            yield None
        return (yield from hero.grouping.join(name)) or Outcome(End.TIMED_OUT, f"{name} was asked, and has not agreed")

    return _with_player(hero, intent, lambda friend: deed(skill, restful=True))


def assist(hero: Hero, intent: Intent) -> Option:
    name = intent.noun

    def skill() -> Skill:
        for turn in range(FIGHT_TURNS):
            friends = hero.beings(name)
            if attack := friends and hero.fellowship.assist(friends[0]):
                return Outcome(End.REFUSED, attack.withheld) if attack.withheld else (yield from attack.skill())
            yield from hero.navigator.go_up_to(friends[0]) if friends and not turn else linger()
        return Outcome(End.REFUSED, f"{name} is fighting no creature")

    return _with_player(hero, intent, lambda friend: deed(skill, restful=True, effect=Effect.ATTACKS))


def healing_spells(hero: Hero) -> list[Spell]:
    """The cheapest first."""
    return sorted((spell for spell in hero.spells() if spell.purpose is Purpose.HEALS), key=lambda spell: spell.cost)


def can_pay(hero: Hero, spell: Spell) -> bool:
    level, _ = hero.body.gauge(spell.pool) or (spell.cost, 0)
    return level >= max(1, spell.cost)


def cure(hero: Hero, friend: Being | None, share: float) -> Option | None:
    """One spell that can be cast now, on a friend or on the hero itself."""
    spells = [spell for spell in healing_spells(hero) if can_pay(hero, spell)]
    for spell in reversed(spells) if share < GRAVE else spells:
        option = casting(hero, spell, friend)
        is_forbidden = any(rule.speaks_of("cast", {spell.name}) for rule in hero.rules)
        if not (option.withheld or is_forbidden):
            return option
    return None


def heal(hero: Hero, intent: Intent) -> Option:
    name, spells = intent.noun, healing_spells(hero)

    def skill() -> Skill:
        outcome = Outcome(End.REFUSED, "no spell can be cast just now")
        for _ in range(MOST_CASTS):
            friends = hero.beings(name)
            if not (option := friends and cure(hero, friends[0], plight_of(hero, name).share)):
                break
            if not (outcome := (yield from option.skill())):
                break
            hero.memory.friends.count(name, heals=1)
            yield from linger(2)
            if plight_of(hero, name).share >= HEALED:
                break
        return outcome

    def healing(friend: Being) -> Option:
        if cure(hero, friend, 1):
            return deed(skill, restful=True)
        return short_of(hero, spells[0]) or casting(hero, spells[0], friend).withhold(
            "a standing rule forbids the spell"
        )

    return _with_player(hero, intent, healing) if spells else cannot("you know no spell that heals", "you learn one")


def _shareable(hero: Hero, noun: str) -> Mapping[str, int]:
    """Half of each kind, and the odd ones by turns."""
    loose = [item for item in hero.inventory.items() if item.count > item.in_use]
    if noun == FOOD:
        items = [item for item in loose if item.is_food]
    elif noun in ("", LOOT):
        wares = {*hero.shops.unwanted(), *hero.shops.coins()} if hero.has(Shops) else None
        items = [item for item in loose if (item.name in wares if wares else item.count > 1)]
    else:
        items = [item for item in [hero.item(noun)] if item]
    shares, total = {}, 0
    for item in items:
        count = min(free_of(hero, item), item.count - item.in_use)
        shares[item.name] = ceil((total + count) / 2) - ceil(total / 2)
        total += count
    return {name: count for name, count in shares.items() if count}


def share(hero: Hero, intent: Intent) -> Option:
    friends = hero.memory.friends
    name, pinned = intent.args.get("to") or next(iter(friends.names), ""), _shareable(hero, intent.noun)
    if not name:
        return cannot('it does not say with whom; try "share the food with NAME"')
    if not pinned:
        return cannot(f"you have no {spoken(intent.noun or LOOT)} to share", "you have some")

    def sharing(friend: Being) -> Option:
        def hand(item: Item, count: int) -> Option:
            return handing(hero, item, count, friend)

        whole = part_with_each(hero, Intent("give", args={"to": name}), pinned, hand)

        def skill() -> Skill:
            outcome = Outcome(End.REFUSED, "none of it can be given away")
            for part in whole.parts() if whole.parts else ():
                if not (part.withheld or part.irreversible):
                    outcome = (yield from part.skill()) or outcome
            return outcome

        return deed(skill, spends=pinned)

    return toward(hero, intent, name, sharing)


FRIEND = Named("person", takes_me=True)
VERBS = (
    Verb(
        "befriend",
        "From now on follow a player, group with them, assist and heal them, and rest when they rest.",
        needs=(Fellowship, Navigator, Combat, Body),
        params=(FRIEND,),
        effect=Effect.SETS_UP,
        option=befriend,
        words="keep company with",
        usage="keep company with NAME",
    ),
    Verb(
        "group",
        "Join a player's group or party.",
        needs=(Grouping, Social, Navigator),
        params=(FRIEND,),
        effect=Effect.SETS_UP,
        option=group,
        words="group with, group up with, team up with, party with, party up with, join",
        usage="group with NAME",
    ),
    Verb(
        "assist",
        "Attack the creature that a player is fighting.",
        needs=(Fellowship, Navigator),
        params=(FRIEND,),
        effect=Effect.ATTACKS,
        option=assist,
        words="help, aid, back up, fight beside, fight alongside",
        usage="assist NAME",
    ),
    Verb(
        "heal",
        "Cast healing spells on a player.",
        needs=(Magic, Fellowship, Body, Navigator),
        params=(FRIEND,),
        effect=Effect.AIDS,
        option=heal,
        words="cure, patch up",
        usage="heal NAME; when NAME is hurt, heal NAME",
    ),
    Verb(
        "share",
        "Give somebody half of the food, of the loot, or of an item.",
        needs=(Fellowship, Inventory, Navigator),
        params=(Portion(required=False), Person()),
        effect=Effect.HANDS_OVER,
        option=share,
        words="split",
        usage="share the food with NAME",
    ),
)
