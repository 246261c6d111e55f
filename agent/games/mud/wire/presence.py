"""The hero's stay in the world: its logins, and the reasons for which a guest leaves."""

from collections import deque

from agent.core.clock import duration
from agent.core.errors import Problem
from agent.core.text import one_line
from agent.games.mud.world.state import MudState

LOGIN_WITHIN = 45.0
DEATHS_WITHIN = 600.0
BRIEF_STAY = 10.0
MOST_BRIEF_STAYS = 5


def login_refused(words: str, more: str = "") -> Problem:
    remedy = "Check --name, QUESTLING_PASSWORD and the profile"
    return Problem(f"The login was refused: {one_line(words).rstrip('.')}. {remedy}{more}.")


class Presence:
    def __init__(self, state: MudState) -> None:
        self._state = state
        self._limits = state.profile.limits
        self.in_world = False
        self.entered_at = 0.0  # 0 until a login has worked
        self.ended = ""  # why the hero has left for good
        self.is_unwelcome = False  # the server has put it out
        self._login_began = 0.0
        self._login_attempts = 0  # since the hero was last let in
        self._link_is_counted = False  # as an attempt, or as a success
        self._brief_stays = 0
        self._deaths: deque[float] = deque(maxlen=self._limits.deaths)
        self._progress: tuple[object, float] = None, 0.0

    @property
    def is_refused(self) -> bool:
        """A login that has worked gets one more try."""
        attempts_allowed = 1 if self.entered_at else 0
        return self._login_attempts > attempts_allowed

    @property
    def is_login_overdue(self) -> bool:
        return not self.in_world and self._state.now - self._login_began > LOGIN_WITHIN

    def note_new_link(self, last_line: float) -> None:
        self._link_is_counted = False
        if self.in_world:
            self._brief_stays = self._brief_stays + 1 if last_line - self.entered_at < BRIEF_STAY else 0
        if self._brief_stays >= MOST_BRIEF_STAYS:
            self.is_unwelcome, self.ended = True, "Logged out: the server drops the link after each login."

    def note_attempt(self) -> None:
        if not self._link_is_counted:
            self._link_is_counted = True
            self._login_attempts += 1

    def extend_login(self) -> None:
        self._login_began = self._state.now

    def forget_attempts(self) -> None:
        self._login_attempts = 0

    def enter(self, now: float) -> None:
        self.in_world, self.entered_at, self._progress = True, now, (None, now)
        self._login_attempts, self._link_is_counted = 0, True

    def leave(self) -> None:
        self.in_world, self._login_began = False, self._state.now

    def note_kick(self, line: str) -> None:
        self.is_unwelcome, self.ended = True, f'Logged out: the server said "{one_line(line)}"'

    def note_death(self) -> None:
        deaths, now = self._deaths, self._state.now
        deaths.append(now)
        if len(deaths) == deaths.maxlen and now - deaths[0] < DEATHS_WITHIN:
            toll = f"{len(deaths)} deaths in {duration(DEATHS_WITHIN)}" if len(deaths) > 1 else "a death"
            self.ended = f"Logged out after {toll}."

    def check_progress(self) -> None:
        state, stall = self._state, self._limits.stall
        mark = state.here, state.fight.kills, state.location.tries, state.pack.carried, state.body.stats.get("health")
        is_in_company = any(it.name in state.memory.friends.company.names for it in state.location.things("person"))
        if self._progress[0] != mark or is_in_company:
            self._progress = mark, state.now
        elif stall and state.now - self._progress[1] > stall:
            self.ended = f"Logged out: nothing has changed in {state.room.name} for {duration(stall)}."
