"""Friends in the hero's room, and the server's groups. wire/company.py keeps what is known of them up to date."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill, attempt, linger
from agent.games.mud.profile import fill
from agent.games.mud.skills import fights, hunting, trailing
from agent.games.mud.skills.options import Missing
from agent.games.mud.skills.walking import send, stand
from agent.games.mud.wire.company import PLAIN_NAME
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.memory.friends import Plight
from agent.rpg.capabilities import Being
from agent.rpg.deeds import deed
from agent.rpg.fellowship import Fellowship, Grouping

FLIGHT = 10.0  # seconds for which a friend who has fled counts as fleeing
FOLLOW_TURNS = 8  # in which the server is asked to let the hero follow
RESTING = re.compile(r" is (resting|sleeping|sitting)\b")


@dataclass
class MudFellowship(Fellowship):
    state: MudState

    def plight(self, name: str) -> Plight:
        state, group = self.state, self.state.group
        listed = [thing for thing in state.location.things("person") if thing.name == name]
        return Plight(
            group.health.get(name),
            is_fighting=bool(state.location.foes_of(name)),
            is_resting=bool(listed) and group.resting.get(name, bool(RESTING.search(listed[0].line))),
            is_fleeing=not listed and state.now - group.fled.get(name, -FLIGHT) < FLIGHT,
        )

    def is_beset(self) -> bool:
        return bool(self.state.fight.foe)

    def assist(self, friend: Being) -> Option | None:
        """By the creature's name: the server's own `assist` would strike a player as readily."""
        state = self.state
        foes = state.location.foes_of(friend.name)
        for foe in sorted(foes, key=lambda foe: not state.fight.is_foe(foe.name)):
            with suppress(Missing):
                attack = fights.fight(state, hunting.intent_for(state, "fight", foe), beside=friend.name)
                if attack.effect is not Effect.ATTACKS_PLAYER:
                    return attack
        return None

    def trail(self, name: str, found: Callable[[], object]) -> Skill:
        return trailing.trail(self.state, name, found)

    def repose(self) -> Skill:
        command = self.state.profile.commands.rest
        return attempt(command) if command and not (self.state.body.lying or self.is_beset()) else linger()

    def stand_by(self) -> Skill:
        """A server leads on only those who are on their feet."""
        return stand(self.state) if self.state.body.lying else linger()


@dataclass
class MudGrouping(Grouping):
    state: MudState

    @property
    def has_groups(self) -> bool:
        return self.state.quirks.has(self.state.profile.company.members)

    def is_grouped(self, name: str) -> bool:
        return name in self.state.group.members

    def join(self, name: str) -> Skill:
        state, words = self.state, self.state.profile.company
        if not (state.quirks.has(words.members) and PLAIN_NAME.fullmatch(name)):
            return Outcome(End.NO_PATH, "this game has no groups")
        if name in state.group.followers and state.group.master != name:
            return (yield from self._admit(name))
        for _ in range(FOLLOW_TURNS):
            if state.group.master != name and not self.is_grouped(name):
                yield None
        if words.join and not self.is_grouped(name):
            yield from send(state, fill(words.join, who=name), any_verb=True)
        yield from send(state, words.members, any_verb=True)
        if self.is_grouped(name):
            return DONE
        if not words.join and state.group.master != name:
            return Outcome(End.NO_PATH, f"{name} cannot be followed")
        return Outcome(End.REFUSED, fill(words.invitation, who=name, name=state.name))

    def admit(self, name: str) -> Option | None:
        return deed(lambda: self._admit(name)) if self.has_groups and PLAIN_NAME.fullmatch(name) else None

    def _admit(self, name: str) -> Skill:
        """The same command may put a member out again, so the list is read first."""
        state, words = self.state, self.state.profile.company
        yield from send(state, words.members, any_verb=True)
        if not self.is_grouped(name):
            yield from send(state, fill(words.admit, who=name), any_verb=True)
            yield from send(state, words.members, any_verb=True)
        if not self.is_grouped(name):
            state.group.followers.discard(name)
        return DONE if self.is_grouped(name) else Outcome(End.NO_PATH, f"{name} has not joined")
