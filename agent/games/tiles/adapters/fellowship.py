"""Beside a friend on a grid."""

from collections.abc import Callable

from agent.core.option import Option
from agent.core.relations import STEPS, shifted
from agent.core.skill import DONE, Skill, attempt, linger
from agent.games.tiles import combat, moves
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import WorldState
from agent.memory.friends import Plight
from agent.rpg.capabilities import Being
from agent.rpg.fellowship import NO_TRAIL, Fellowship

CLOSING_IN = 2  # steps from a friend, within which a foe is theirs
MOMENT = 4  # ticks


class TileFellowship(Fellowship):
    def __init__(self, state: WorldState) -> None:
        self.state = state

    def friend(self, name: str) -> Thing | None:
        return next((being for being in self.state.beings if being.name == name), None)

    def foes_of(self, friend: Thing) -> list[Thing]:
        """With a wounded beast that they stand facing."""
        state = self.state
        faced = shifted(friend.at, STEPS[friend.facing]) if friend.facing else None
        quarry = [it for it in state.beings if it.at == faced and it.health < it.max_health]
        foes = [foe for foe in state.foes if state.steps(foe.at, friend.at) <= CLOSING_IN]
        return [foe for foe in (*quarry, *foes) if not foe.name and foe.kind != "player"]

    def plight(self, name: str) -> Plight:
        friend = self.friend(name)
        last = friend or self.state.met.get(name)
        health = (last.health, last.max_health) if last and last.max_health else None
        return Plight(health, is_fighting=bool(friend and self.foes_of(friend)))

    def is_beset(self) -> bool:
        return any(self.state.distance(foe) <= CLOSING_IN for foe in self.state.foes)

    def assist(self, friend: Being) -> Option | None:
        seen = self.state.being(friend.id)
        foes = self.foes_of(seen) if seen else []
        return combat.fight_with(self.state, foes[0]) if foes else None

    def trail(self, name: str, found: Callable[[], object]) -> Skill:
        """To where they were last seen, and on the way that they faced."""
        if not (last := self.state.met.get(name)):
            return NO_TRAIL
        yield from moves.travel(self.state, last.at, until=found)
        for _ in range(MOMENT * 2 if last.facing else 0):
            ahead = shifted(self.state.at, STEPS[last.facing or "south"])
            if found() or not self.state.map.walkable(ahead) or not (yield from moves.step(self.state, ahead)):
                break
        return DONE if found() else NO_TRAIL

    def repose(self) -> Skill:
        return attempt("rest")

    def stand_by(self) -> Skill:
        you = self.state.you
        return self.repose() if you.health < you.max_health else linger(MOMENT)
