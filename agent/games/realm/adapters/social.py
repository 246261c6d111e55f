"""Speech in the realm, all of which is aloud."""

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill, attempt, linger
from agent.core.text import one_line
from agent.games.realm.state import RealmState
from agent.games.tiles.adapters.navigator import TileNavigator
from agent.games.tiles.moves import chase
from agent.games.tiles.snapshot import Thing
from agent.rpg.capabilities import Being, Social
from agent.rpg.deeds import deed
from agent.rpg.people import note_dealing

EARSHOT = 2  # steps


class RealmSocial(Social):
    def __init__(self, state: RealmState) -> None:
        self.state = state

    def say(self, text: str) -> Option:
        state = self.state

        def skill() -> Skill:
            for being in state.beings:
                if being.kind == "player" and state.is_new(being):
                    note_dealing(state.memory, being.name, talks=1)
            yield f"say {one_line(text)}"
            return DONE

        return deed(skill)

    def tell(self, name: str, text: str) -> None:
        return None

    def talk(self, person: Being) -> Option:
        state, thing = self.state, TileNavigator(self.state).thing(person)
        why = state.where(thing.at)
        if state.memory.events.grudge(person.name):
            why += "; has tried to cheat you"
        return deed(lambda: chat(state, thing), why)


def chat(state: RealmState, person: Thing) -> Skill:
    outcome = yield from chase(state, person, EARSHOT)
    if outcome and person.kind == "player":
        note_dealing(state.memory, person.name, talks=1)
        yield f"say Hello, {person.name}."
    elif outcome:
        shown = state.market.stalls.get(person.name)
        if not (outcome := (yield from attempt(f"talk {person.id}"))):
            return outcome
        yield from linger(5)  # wares, a hint and an offer come one after another
        if state.market.stalls.get(person.name) is shown:
            return Outcome(End.TIMED_OUT, f"{person.name} gave no answer")
    return outcome
