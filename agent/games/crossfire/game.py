"""Crossfire behind the Game interface."""

from collections.abc import Iterable, Mapping
from typing import Any

from agent.core.game import Aim, Login, Observation, key
from agent.core.option import Option
from agent.core.relations import COMPASS
from agent.games.crossfire import describe, proposals, verbs
from agent.games.crossfire.client import CrossfireClient
from agent.games.crossfire.view import View
from agent.language.nouns import Noun
from agent.memory import Memory

ADVENTURE = Aim("adventure", "fight through the dungeons, and grow stronger")
BEST_SCORE = 60
# Commands that end the character, change its password, or lift the server's own guard against attacking the peaceful.
REFUSED = ("quit", "delete", "passwd", "peaceful", "run", "dm", "dmhide")


class CrossfireGame(CrossfireClient):
    registry = verbs.REGISTRY

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self._view = View(self.state)

    def aims(self) -> list[Aim]:
        return [ADVENTURE]

    def steps(self) -> Iterable[Option]:
        for rank, option in enumerate(proposals.adventuring(self.state, self.time(0))):
            yield option.but(score=BEST_SCORE - rank)

    def options(self) -> list[Option]:
        return [*self.steps(), *(option.but(serves=False) for option in proposals.sidelines(self.state))]

    def reflexes(self) -> list[Option]:
        return list(proposals.reflexes(self.state))

    def presses(self) -> list[Option]:
        return [key(command) for command in (*COMPASS, "apply", "take", "rest")]

    def nouns(self) -> list[Noun]:
        return verbs.nouns(self.state)

    def command(self, line: str) -> Option:
        is_refused = line.lower().partition(" ")[0] in REFUSED or not line.isprintable()
        return key(line).withhold("that command is not sent for you") if is_refused else key(line)

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        return {**super().holdings(), "places entered": state.arrivals, "things tried": state.lessons}

    def situation(self) -> str:
        return describe.situation(self.state)

    def observe(self) -> Observation:
        state = self.state
        sees, knows = tuple(describe.sees(state)), tuple(describe.knows(state))
        return Observation(state.pack, self.vitals(), self.situation(), sees, knows)

    def view(self) -> Mapping[str, Any]:
        return self._view.draw()
