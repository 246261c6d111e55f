"""Those whom the hero has met, where, and its dealings with each."""

from collections.abc import Iterable
from dataclasses import replace

from agent.core.text import spoken
from agent.language.nouns import Noun
from agent.memory import Memory
from agent.memory.events import Person, Regard
from agent.rpg.capabilities import Being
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


def nouns(hero: Hero) -> list[Noun]:
    near = {being.name for being in hero.navigator.beings()}
    return [Noun(name, frozenset({"person"}), at_hand=name in near) for name in hero.memory.events.people]


def in_words(hero: Hero) -> tuple[str, ...]:
    """Those seen most lately first."""
    events, where = hero.memory.events, hero.navigator.where
    near = {being.name: being for being in hero.navigator.beings()}
    lines = []
    for name, person in sorted(events.people.items(), key=lambda met: -met[1].when)[:MOST_TOLD]:
        place = where(near[name].place) if name in near else f"last seen {where(person.at)}"
        lines.append(
            f"{name} the {spoken(person.kind)}, {place}: {_dealings(person, events.regard.get(name, Regard()))}"
        )
    return tuple(lines)


def _dealings(person: Person, regard: Regard) -> str:
    deeds = {
        "talked with you": person.talks,
        "traded with you": person.trades,
        "had a gift from you": person.gifts,
        "helped you": regard.helped,
        "wronged you": regard.cheated,
    }
    told = [deed if count == 1 else f"{deed} {count} times" for deed, count in deeds.items() if count]
    if person.asked:
        told.append(f"in all has offered goods worth {person.offered} for {person.asked} of yours")
    if person.said:
        told.append(f'greeted you with "{person.said}"')
    return ", ".join(told) or "no dealings yet"
