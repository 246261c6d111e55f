"""Knows a death by its signs, whatever its wording, and counts each once."""

from collections.abc import Callable
from typing import NamedTuple

from agent.core.skill import Event
from agent.games.mud.words import bare
from agent.games.mud.world.map import Room
from agent.games.mud.world.state import MudState

ONE_DEATH = 15.0  # seconds within which all signs are of the same one
TOLD_WITHIN = 3.0
HURT, WHOLE = 0.5, 0.95  # shares of health


class Removal(NamedTuple):
    """The hero has been taken out of a fight by no move of its own."""

    room: str
    foe: str
    health: float
    at: float


class Fate:
    def __init__(self, state: MudState, chore: Callable[..., None], tell: Callable[..., None]) -> None:
        self._state = state
        self._chore = chore
        self._tell = tell
        self._died_at = float("-inf")
        self._was_alive = False
        self._is_down = False  # its health has run out
        self._felled_by = ""  # the fight may be long over when the hero bleeds to death
        self._removal: Removal | None = None

    @property
    def has_just_died(self) -> bool:
        return self._state.now - self._died_at < TOLD_WITHIN

    def _recent_removal(self) -> Removal | None:
        return self._removal if self._removal and self._state.now - self._removal.at < TOLD_WITHIN else None

    def is_told_by(self, room: Room, is_own_move: bool) -> bool:
        """The room has yet to be entered."""
        state = self._state
        if is_own_move or (room.id, room.name) == (state.room.id, state.room.name):
            return False
        if state.fight.foe:
            self._removal = Removal(state.here, state.fight.foe, state.body.share("health"), state.now)
        return self._is_down

    def is_told_by_health(self) -> bool:
        """It is whole at a stroke, after it had run out or the hero was carried off hurt."""
        state, removal = self._state, self._recent_removal()
        if "health" not in state.body.stats or state.now - self._died_at < ONE_DEATH:
            return False
        was_down, is_alive = self._is_down, state.body.stats["health"] > 0
        self._is_down, self._was_alive = not is_alive and (was_down or self._was_alive), is_alive
        if self._is_down and not was_down:
            self._felled_by = state.fight.foe
        return state.body.share("health") >= WHOLE and (was_down or bool(removal and removal.health < HURT))

    def die(self) -> None:
        state, commands, removal = self._state, self._state.profile.commands, self._recent_removal()
        is_elsewhere = removal and removal.room != state.here
        room, foe = (removal.room, removal.foe) if removal else (state.here, state.fight.foe)
        has_bled_out = self._is_down and self._felled_by and not foe
        foe = self._felled_by if has_bled_out else foe
        place = state.map.place(room).name or state.room.name
        self._tell(Event("death", f"Died in {place}", important=True, data={"cause": bare(foe) or "unknown"}))
        if is_elsewhere:
            state.wake_from_death(room, foe)
        elif has_bled_out:
            state.wake_from_death(room, foe)
            state.location.lose()
        else:
            state.die()
        state.bestiary.forget_wins()
        self._died_at, self._removal = state.now, None
        self._was_alive = self._is_down = False
        self._chore(commands.look, commands.vitals, commands.inventory, commands.equipment)
