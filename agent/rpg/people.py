"""Those whom the hero has met, where, and its dealings with each."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from agent.core.clock import duration
from agent.core.text import spoken
from agent.language.nouns import Noun
from agent.memory import Memory
from agent.memory.events import Person, Regard
from agent.memory.friends import Friends, Plight
from agent.rpg.capabilities import Being
from agent.rpg.fellowship import Fellowship
from agent.rpg.hero import Hero

MOST_TOLD = 8
NOTED_EVERY = 10.0  # seconds, of somebody who stands still


def meet(memory: Memory, beings: Iterable[Being], now: float) -> None:
    """A game calls this whenever it has seen who is about."""
    people = memory.events.people
    for being in beings:
        if not being.is_person:
            continue
        known = people.get(being.name)
        if not known:
            people.put(being.name, Person(being.kind, being.id, being.place, now))
        elif (known.kind, known.at, known.id) != (being.kind, being.place, being.id) or abs(
            now - known.when
        ) > NOTED_EVERY:
            people.put(being.name, replace(known, kind=being.kind, id=being.id, at=being.place, when=now))


def note_dealing(memory: Memory, name: str, **more: float) -> None:
    """Add to somebody's counts."""
    people = memory.events.people
    if person := people.get(name):
        people.put(name, replace(person, **{count: getattr(person, count) + by for count, by in more.items()}))


def plight_of(hero: Hero, name: str) -> Plight:
    """A party knows more of its members than the wire shows, but for who is at them."""
    seen = hero.fellowship.plight(name) if hero.has(Fellowship) else Plight()
    told = hero.memory.friends.tidings.get(name)
    return replace(told, is_fighting=told.is_fighting or seen.is_fighting) if told else seen


def nouns(hero: Hero) -> list[Noun]:
    near = {being.name for being in hero.navigator.beings()}
    names = dict.fromkeys((*hero.memory.events.people, *hero.memory.friends.names))
    return [Noun(name, frozenset({"person"}), at_hand=name in near) for name in names]


def in_words(hero: Hero) -> tuple[str, ...]:
    """Friends first, and then those seen most lately."""
    events, friends, where = hero.memory.events, hero.memory.friends, hero.navigator.where
    near = {being.name: being for being in hero.navigator.beings()}
    lines = [
        f"{name} the player{_tie(friends, name)}, not seen yet" for name in friends.names if name not in events.people
    ]
    met = sorted(events.people.items(), key=lambda met: (met[0] not in friends.names, -met[1].when))
    for name, person in met[:MOST_TOLD]:
        place = where(near[name].place) if name in near else f"last seen {where(person.at)}"
        is_watched = name in friends.names and (name in near or name in friends.tidings)
        state = ", ".join((place, *_plight_in_words(plight_of(hero, name)))) if is_watched else place
        past = [*_dealings(person, events.regard.get(name, Regard())), *bond_in_words(friends, name)]
        if name in friends.names:
            past += [f'your note: "{note}"' for note in friends.bond(name).notes]
        lines.append(
            f"{name} the {spoken(person.kind)}{_tie(friends, name)}, {state}: {', '.join(past) or 'no dealings yet'}"
        )
    return tuple(lines)


def _tie(friends: Friends, name: str) -> str:
    ties = {"your owner": name in friends.owners, "you keep company": name in friends.company.names}
    told = "; ".join(tie for tie, holds in ties.items() if holds)
    return f" ({told})" if told else ""


def _plight_in_words(plight: Plight) -> Iterator[str]:
    if plight.health:
        level, most = plight.health
        yield f"health {level:.0f}/{most:.0f}" if most > 1 else f"health about {level:.0%}"
    if plight.is_fighting:
        yield "in a fight"
    elif plight.is_resting:
        yield "resting"


def bond_in_words(friends: Friends, name: str) -> Iterator[str]:
    bond = friends.bond(name)
    if bond.seconds:
        yield f"{duration(bond.seconds)} spent with you"
    yield from _counted({"fought beside you": bond.fights, "was healed by you": bond.heals})
    for step in bond.promises:
        yield f'you promised to "{step}"'


def _counted(deeds: Mapping[str, int]) -> list[str]:
    return [deed if count == 1 else f"{deed} {count} times" for deed, count in deeds.items() if count]


def _dealings(person: Person, regard: Regard) -> list[str]:
    deeds = {
        "talked with you": person.talks,
        "traded with you": person.trades,
        "had a gift from you": person.gifts,
        "helped you": regard.helped,
        "wronged you": regard.cheated,
    }
    told = _counted(deeds)
    if person.asked:
        told.append(f"in all has offered goods worth {person.offered} for {person.asked} of yours")
    if person.said:
        told.append(f'greeted you with "{person.said}"')
    return told
