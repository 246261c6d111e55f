"""Friends on the screen, and the server's parties."""

import re
from collections.abc import Callable

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.games.crossfire import fighting
from agent.games.crossfire.moving import trailing
from agent.games.crossfire.ranged import casting
from agent.games.crossfire.senses.looks import PLAYING
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.adapters.fellowship import CLOSING_IN, TileFellowship
from agent.games.tiles.snapshot import Thing
from agent.memory.friends import Plight
from agent.rpg.capabilities import Being
from agent.rpg.deeds import deed
from agent.rpg.fellowship import Grouping

MEMBER_OF = re.compile(r"You are a member of party (?P<party>.*)\.")
LISTED = re.compile(r"(?P<party>.*?) +(?P<leader>[\w-]+)")  # a party's name can be any text, but its leader comes last


class CrossfireFellowship(TileFellowship):
    state: CrossfireState

    @property
    def hides_health(self) -> bool:
        return not self.state.comrades.has_bars

    def foes_of(self, friend: Thing) -> list[Thing]:
        """A generator is theirs only when they stand at it."""
        state = self.state
        reach = {it.id: CLOSING_IN if it in state.foes else 1 for it in state.in_sight if state.fight.may_shoot(it)}
        return [it for it in state.in_sight if state.steps(it.at, friend.at) <= reach.get(it.id, -1)]

    def plight(self, name: str) -> Plight:
        state, friend = self.state, self.state.friend(name)
        share = state.comrades.health.get(name) if state.comrades.has_bars else None
        is_at_blows = bool(friend and any(state.steps(it.at, friend.at) <= 1 for it in self.foes_of(friend)))
        return Plight(None if share is None else (share, 1), is_fighting=is_at_blows)

    def assist(self, friend: Being) -> Option | None:
        """What is too strong for the hero alone is fought only once they have closed with it."""
        state, seen = self.state, self.state.being(friend.id)
        for foe in self.foes_of(seen) if seen else ():
            if seen and (state.steps(foe.at, seen.at) <= 1 or not state.fight.is_too_strong(foe)):
                return fighting.fighting(state, foe)
        return None

    def trail(self, name: str, found: Callable[[], object]) -> Skill:
        return trailing.trail(self.state, name, found)

    def repose(self) -> Skill:
        return attempt(casting.recovering(self.state) or "rest")

    def stand_by(self) -> Skill:
        return self.repose()


class CrossfireGrouping(Grouping):
    def __init__(self, state: CrossfireState) -> None:
        self.state = state

    def is_grouped(self, name: str) -> bool:
        return name in self.state.comrades.members

    def join(self, name: str) -> Skill:
        """The party that they lead. If there is none, they are asked into the hero's own."""
        state = self.state
        yield from self._ask_who()
        if self.is_grouped(name):
            return DONE
        rows = map(LISTED.fullmatch, (yield from state.send("party list")).replies)
        theirs = next((row["party"] for row in rows if row and row["leader"] == name), "")
        if theirs:
            yield f"party join {theirs}"
        elif not state.comrades.party:
            yield f"party form {state.name}"
        yield from self._ask_who()
        if self.is_grouped(name):
            return DONE
        if theirs:
            return Outcome(End.REFUSED, f"{name}, I cannot get into your party. Does it have a password?")
        if not state.comrades.party:
            return Outcome(End.REFUSED, f"{name}, please form a party for me to join.")
        return Outcome(End.REFUSED, f"{name}, please join me: party join {state.comrades.party}")

    def admit(self, name: str) -> Option:
        """Anybody may join a party, once there is one."""

        def skill() -> Skill:
            yield from self._ask_who()
            if not self.state.comrades.party:
                yield f"party form {self.state.name}"
            return DONE

        return deed(skill)

    def _ask_who(self) -> Skill:
        state = self.state
        told = next(filter(None, map(MEMBER_OF.fullmatch, (yield from state.send("party")).replies)), None)
        rows = (yield from state.send("party who")).replies[1:] if told else []
        members = {player["name"] for player in filter(None, map(PLAYING.match, rows))}
        state.comrades.note_party(told["party"] if told else "", members)
        return DONE
