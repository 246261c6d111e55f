"""What a server has shown of itself beyond its profile."""

from collections.abc import Callable

from agent.games.mud.profile import Profile

MOST_UNKNOWN = 200


def verb_of(command: str) -> str:
    return command.lower().partition(" ")[0]


class Quirks:
    def __init__(self, profile: Profile) -> None:
        self.numbered = bool(profile.dialect.nth)  # things of one name can be told apart
        self.hazard: Callable[[str], str] = lambda command: ""  # why a command would harm the server
        self.needs_go = False  # an exit has been taken only with a verb before it
        self.unknown_verbs: set[str] = set()
        self._unknown: set[str] = set()

    def knows(self, command: str) -> bool:
        return bool(command) and verb_of(command) not in self.unknown_verbs

    def has(self, template: str) -> bool:
        return self.knows(template) and template not in self._unknown

    def note_unknown(self, template: str) -> None:
        self._unknown.add(template)

    def note_unknown_verb(self, verb: str) -> None:
        if len(self.unknown_verbs) < MOST_UNKNOWN:
            self.unknown_verbs.add(verb)
