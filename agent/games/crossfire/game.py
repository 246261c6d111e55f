"""Crossfire behind the Game interface."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from agent.core.game import Aim, Login, Observation
from agent.core.option import Option
from agent.core.relations import COMPASS
from agent.core.scene import Scene
from agent.games.crossfire import commands, describe, errands, nouns, policy, verbs
from agent.games.crossfire.adapters import hero_of
from agent.games.crossfire.adapters.navigator import CrossfireNavigator
from agent.games.crossfire.client import CrossfireClient
from agent.games.crossfire.view import View
from agent.games.crossfire.world import pack
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.memory import Memory
from agent.rpg.game import RpgGame
from agent.rpg.hero import Hero
from agent.rpg.sheet import sheet

ADVENTURE = Aim("adventure", "fight through the dungeons, and grow stronger")
BEST_SCORE = 60
BY_CHANCE = ("fight", "cast", "use", "use_skill", "search", "disarm", "face")


class CrossfireGame(CrossfireClient):
    registry = verbs.REGISTRY

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self._view = View(self.state)

    @property
    def hero(self) -> Hero:
        return hero_of(self.state, policy.earning)

    def aims(self) -> list[Aim]:
        return [ADVENTURE]

    def steps(self) -> Iterable[Option]:
        for rank, option in enumerate(policy.adventuring(self.state)):
            yield option.but(score=BEST_SCORE - rank)

    def options(self) -> list[Option]:
        return [*self.steps(), *(option.but(serves=False) for option in policy.sidelines(self.state))]

    def reflexes(self) -> list[Option]:
        return list(policy.reflexes(self.state))

    def upkeep(self) -> Iterable[Option]:
        return policy.on_the_spot(self.state)

    def presses(self) -> list[Option]:
        return [self.command(command) for command in (*COMPASS, "apply", "take", "rest")]

    def own_nouns(self) -> list[Noun]:
        return nouns.nouns(self.state)

    def option(self, intent: Intent) -> Option:
        option = super().option(intent)
        return errands.careful(self.state, option) if self.for_stranger else option

    def command(self, line: str) -> Option:
        return commands.judge(self.state, line)

    def is_essential(self, item: str, count: int) -> bool:
        return pack.are_essential(self.state, pack.meant(self.state, item, count))

    def spare(self, item: str, plan: Sequence[Intent]) -> int:
        return pack.spare(self.state, item, plan)

    def count_in_sight(self, noun: str) -> int:
        """Exits and goods that lie about are seen too."""
        cells = [cell for cell in CrossfireNavigator(self.state).cells_of(noun) if cell in self.state.screen.cells]
        return RpgGame.count_in_sight(self, noun) + len(cells)

    def holdings(self) -> Mapping[str, int]:
        state = self.state
        deeds = {"places entered": state.location.arrivals, "things tried": state.attempts}
        return {**super().holdings(), **pack.tally(state, state.goods.carried), **deeds}

    def scene(self) -> Scene:
        state, body = self.state, self.state.body
        near = tuple(being.id for being in state.beings if state.distance(being) <= 1)
        target = near, tuple((it.tag, it.face, it.amount) for it in state.goods.underfoot), state.map.version
        goods = {str(it.tag): it.amount for it in state.goods.carried}
        bearing = body.readied, tuple(it.flags for it in state.goods.carried), body["experience"]
        vitals = body["food"], body["grace"]
        place, is_calm = (state.area.path, state.at), not state.beings and body["food"] > 0
        return Scene(place, goods, target, bearing, vitals, body["health"], body["max_health"], is_calm)

    def works_by_chance(self, deed: Option) -> bool:
        """Blows, shots, spells and skills do, and so does a step that strikes a door."""
        is_bashing = deed.intent.verb == "go" and deed.effect is Effect.SETS_UP
        return is_bashing or deed.intent.verb in BY_CHANCE or deed.label.startswith("attack ")

    def situation(self) -> str:
        return describe.situation(self.state)

    def observe(self) -> Observation:
        sees, knows = tuple(describe.sees(self.state)), tuple(describe.knows(self.state))
        return replace(sheet(self.hero, self.situation()), sees=sees, knows=knows)

    def view(self) -> Mapping[str, Any]:
        return self._view.draw()
