"""Commands that are not worth sending in a room for a while: those that the server refused, and those just tried."""

from collections.abc import Callable

from agent.memory.scarcity import Lack, Scarcity

LASTING = 900.0  # seconds for which a refusal is believed
PASSING = 20.0
FOR_EVER = 10**6  # as seconds, and as a level
ANYWHERE = ""  # in place of a room, for what another room will not lift
BY_THE_SERVER = "refused by the server"  # a change in the room lifts it
DEADLY = "it kills"


class Refusals:
    def __init__(self, scarcity: Scarcity, clock: Callable[[], float]) -> None:
        self._scarcity = scarcity
        self._lacks = scarcity.lacks
        self._clock = clock

    @property
    def version(self) -> int:
        return self._lacks.version

    def find(self, room: str, command: str) -> Lack | None:
        return self._scarcity.find(f"{room} > {command}", self._clock())

    def is_firm(self, room: str, command: str) -> bool:
        """Nothing that happens in the room would lift it."""
        lack = self.find(room, command)
        return lack is not None and lack.evidence != BY_THE_SERVER

    def was_noted(self, room: str, command: str) -> bool:
        """Also if it is no longer believed."""
        return f"{room} > {command}" in self._lacks

    def bar(self, room: str, command: str, reason: str, seconds: float = LASTING) -> None:
        lack = Lack(f"{command}: {reason}", "a while has passed", self._clock() + seconds)
        self._lacks.put(f"{room} > {command}", lack)

    def note(self, room: str, command: str, words: str, seconds: float = LASTING) -> None:
        if not self.is_firm(room, command):
            lack = Lack(f"{command}: {words}", "something here has changed", self._clock() + seconds, BY_THE_SERVER)
            self._lacks.put(f"{room} > {command}", lack)

    def forget(self, room: str, command: str) -> None:
        if self.was_noted(room, command):
            self._lacks.drop(f"{room} > {command}")

    def lift(self, room: str, command: str) -> None:
        if self.find(room, command) and not self.is_firm(room, command):
            self._lacks.drop(f"{room} > {command}")

    def lift_all(self, room: str) -> None:
        for key in [key for key, lack in self._lacks.items() if lack.evidence == BY_THE_SERVER]:
            if key.startswith(f"{room} > "):
                self._lacks.drop(key)
