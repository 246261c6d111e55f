"""Crossfire behind the Game interface."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from agent.core.game import Aim, Login, Observation
from agent.core.option import Option
from agent.core.relations import COMPASS
from agent.games.crossfire import commands, describe, errands, exits, looting, pack, proposals, verbs
from agent.games.crossfire.client import CrossfireClient
from agent.games.crossfire.view import View
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.memory import Memory

ADVENTURE = Aim("adventure", "fight through the dungeons, and grow stronger")
BEST_SCORE = 60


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
        return [self.command(command) for command in (*COMPASS, "apply", "take", "rest")]

    def nouns(self) -> list[Noun]:
        return verbs.nouns(self.state)

    def option(self, intent: Intent) -> Option:
        option = super().option(intent)
        return errands.careful(self.state, option) if self.for_stranger else option

    def command(self, line: str) -> Option:
        return commands.judge(self.state, line)

    def is_essential(self, item: str, count: int) -> bool:
        return pack.are_essential(self.state, pack.first(pack.named(self.state, item), count))

    def spare(self, item: str, plan: Sequence[Intent]) -> int:
        return pack.spare(self.state, item, plan)

    def way_back(self) -> Intent:
        return super().way_back().having({"area": self.state.area.id})

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        """The wire shows dark cells, but not whether it is night."""
        state = self.state
        if name == "carried":
            return pack.total(pack.named(state, noun)), 0
        if name == "seen":
            cells = [thing.at for thing in state.find_all(noun)] + looting.lying_about(state).get(noun, [])
            cells += [exit.at for exit in exits.exits_called(state, noun)]
            return sum(cell in state.screen.cells for cell in cells), 0
        return self.vitals().get(name)

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        deeds = {"places entered": state.arrivals, "things tried": state.lessons}
        return {**super().holdings(), **pack.tally(state, state.hero.pack), **deeds}

    def situation(self) -> str:
        return describe.situation(self.state)

    def observe(self) -> Observation:
        state = self.state
        sees, knows = tuple(describe.sees(state)), tuple(describe.knows(state))
        return Observation(state.pack, self.vitals(), self.situation(), sees, knows)

    def view(self) -> Mapping[str, Any]:
        return self._view.draw()
