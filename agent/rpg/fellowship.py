"""What a game lets the hero know of a friend, and do beside them."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.memory.friends import Plight
from agent.rpg.capabilities import Being

NO_TRAIL = Outcome(End.NO_PATH, "there is no telling where they went")


class Fellowship(ABC):
    """Where the server can make one player follow another, the game has it so for `memory.friends.guide`."""

    @property
    def hides_health(self) -> bool:
        """The server never tells how another player is."""
        return False

    @abstractmethod
    def plight(self, name: str) -> Plight: ...

    @abstractmethod
    def is_beset(self) -> bool:
        """Whether the hero itself is in a fight."""

    @abstractmethod
    def assist(self, friend: Being) -> Option | None:
        """The attack on a creature that they are fighting, if there is one. It is never on a player."""

    @abstractmethod
    def trail(self, name: str, found: Callable[[], object]) -> Skill:
        """Some way toward one who is out of sight, by the clues that this game gives.

        It ends with NO_TRAIL once those are used up, and is refused if they are not playing.
        """

    @abstractmethod
    def repose(self) -> Skill:
        """A moment's rest, from which the hero can be off at once."""

    @abstractmethod
    def stand_by(self) -> Skill:
        """A moment of being ready to go."""


class Grouping(ABC):
    """The server's own groups or parties."""

    @property
    def has_groups(self) -> bool:
        return True

    @abstractmethod
    def is_grouped(self, name: str) -> bool: ...

    @abstractmethod
    def join(self, name: str) -> Skill:
        """The hero's part. If they have a part to do as well, it fails with the words that ask them for it."""

    @abstractmethod
    def admit(self, name: str) -> Option | None:
        """What a leader must do so that they can be of its group, if anything is to be done now."""
