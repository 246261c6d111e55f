"""Speech. Townsfolk answer to single words said near them, and a player can be told anything from afar."""

from itertools import product

from agent.core.option import Option
from agent.core.relations import shifted
from agent.core.skill import DONE, End, Outcome, Skill, linger
from agent.core.text import one_line, spoken
from agent.games.crossfire.moving import seeking
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import moves
from agent.language.intent import Pins
from agent.rpg.capabilities import Being, Social
from agent.rpg.deeds import deed
from agent.rpg.people import note_dealing

EARSHOT = 2  # steps
ANSWER_TICKS = 4
GREETING = "hello"


class CrossfireSocial(Social):
    def __init__(self, state: CrossfireState) -> None:
        self.state = state

    def say(self, text: str) -> Option:
        """Whoever was being talked to may have strolled off while the hero thought, and is followed."""
        state = self.state

        def skill() -> Skill:
            listener = state.being(state.journal.listener(state.at))
            return self._talk(state.as_being(listener), text) if listener else _say(text)

        return deed(skill, "townsfolk and some gates answer to a word", restful=True, params={"text": ()})

    def tell(self, name: str, text: str) -> Option:
        return deed(lambda: self._tell(name, text))

    def _tell(self, name: str, text: str) -> Skill:
        """The server would pass the words to anybody whose name begins so. So it is asked who is playing."""
        state = self.state
        listing = (yield from state.send("who")).replies
        playing = [line.partition(" ")[0] for line in listing[1:]]  # after a heading
        alike = [name] if name in playing else [player for player in playing if player.lower() == name]
        if len(alike) == 1:
            result = yield from state.send(f"tell {alike[0]} {one_line(text)}")
            return result.refusal if result.replies else DONE
        if not (listener := state.find(name)):
            return Outcome(End.REFUSED, f"no {spoken(name)} is playing, or in sight")
        outcome = yield from self._talk(state.as_being(listener), text)
        return outcome and Outcome(End.DONE, "said aloud, as only a player can be told in private")

    def talk(self, person: Being) -> Option:
        why = self.state.where(person.place.cell or self.state.at)
        if person.is_person:
            why = f"called {person.name}, {why}"
        return deed(lambda: self._talk(person, GREETING), why, pins=Pins(target=person.id))

    def _talk(self, person: Being, words: str) -> Skill:
        state = self.state
        if not (outcome := (yield from self._come_within_earshot(person))):
            return outcome
        heard = state.journal.heard
        state.journal.note_listener(person.id, state.at)
        yield from _say(words)
        note_dealing(state.memory, person.name, talks=1)
        return DONE if state.journal.heard > heard else Outcome(End.DONE, "there was no answer")

    def _come_within_earshot(self, person: Being) -> Skill:
        """They may stand behind a counter."""
        state = self.state
        outcome = yield from seeking.approach(state, person, 1)
        if outcome or not (seen := state.being(person.id)):
            return outcome
        around = (shifted(seen.at, (dx, dy)) for dx, dy in product(range(-EARSHOT, EARSHOT + 1), repeat=2))
        cell = state.ways.nearest_of(filter(state.ways.can_walk_to, around))
        return (yield from in_this_area(state, moves.travel(state, cell))) if cell else outcome


def _say(words: str) -> Skill:
    yield f"say {one_line(words)}"
    return (yield from linger(ANSWER_TICKS))
