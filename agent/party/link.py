"""A party has no server. Its link only paces its reader, and has a line whenever a member has a new picture."""

import time

from agent.core.state import State
from agent.party.notices import Party


class PartyLink:
    def __init__(self, party: Party) -> None:
        self._party = party
        self._shown: dict[str, State] = {}

    def open(self) -> None: ...

    def receive(self, timeout: float) -> list[str]:
        time.sleep(timeout)
        before, self._shown = self._shown, {name: seat.board.state for name, seat in self._party.seats.items()}
        return [name for name, state in self._shown.items() if state is not before.get(name)]

    def send(self, line: str) -> None: ...

    def close(self) -> None: ...
