"""Those whom the hero has met, and its dealings with each."""

from dataclasses import replace

from agent.core.text import spoken
from agent.games.tiles.state import WorldState
from agent.memory.events import Person

MOST_TOLD = 8


def note_dealing(state: WorldState, name: str, **more: float) -> None:
    """Add to somebody's counts."""
    people = state.memory.events.people
    if person := people.get(name):
        people.put(name, replace(person, **{count: getattr(person, count) + by for count, by in more.items()}))


def _record(state: WorldState, name: str, person: Person) -> str:
    regard = state.memory.events.regard.get(name)
    deeds = {
        "talked with you": person.talks,
        "traded with you": person.trades,
        "had a gift from you": person.gifts,
        "helped you": regard.helped if regard else 0,
        "wronged you": regard.cheated if regard else 0,
    }
    told = [deed + f" {count} times" * (count > 1) for deed, count in deeds.items() if count]
    if person.asked:
        told.append(f"in all has offered goods worth {person.offered} for {person.asked} of yours")
    if person.said:
        told.append(f'greeted you with "{person.said}"')
    return ", ".join(told) or "no dealings yet"


def people_in_words(state: WorldState) -> tuple[str, ...]:
    """Those seen most lately first."""
    lines = []
    for name, person in sorted(state.memory.events.people.items(), key=lambda met: -met[1].when)[:MOST_TOLD]:
        seen = next((being for being in state.beings if being.name == name), None)
        where = state.where(seen.at) if seen else f"last seen {state.where(person.at.cell or state.at)}"
        lines.append(f"{name} the {spoken(person.kind)}, {where}: {_record(state, name, person)}")
    return tuple(lines)
