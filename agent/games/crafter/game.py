"""Crafter behind the Game interface."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from agent.core.game import Aim
from agent.core.option import Option
from agent.core.relations import STEPS, shifted
from agent.core.skill import Event
from agent.core.text import spoken
from agent.games.crafter import fighting, shelter, upkeep
from agent.games.crafter.adapters import CrafterBody, CrafterCombat, CrafterNavigator
from agent.games.crafter.aims import Pursuit
from agent.games.crafter.alertness import watchful
from agent.games.crafter.prospecting import CAVES
from agent.games.crafter.state import DAWN, CrafterState
from agent.games.crafter.verbs import VERBS
from agent.games.protocol import events
from agent.games.protocol.client import ProtocolClient
from agent.games.protocol.frames import Report
from agent.games.protocol.lessons import result_of
from agent.games.tiles import combat
from agent.games.tiles.crafting import gathering, making
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.learning import beliefs
from agent.games.tiles.learning.effects import Effects
from agent.games.tiles.nouns import nouns_of
from agent.games.tiles.snapshot import Snapshot
from agent.games.tiles.sustenance import edible
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.rpg.hero import Hero

ALIASES = {
    "table": ("bench", "workbench"),
    "wall": ("block", "stone"),
    "plant": ("sapling",),
    **{f"wood_{tool}": (f"wooden {tool}",) for tool in ("pickaxe", "sword")},
}
EXTRA = 5  # the score of what does not serve the aim


class CrafterGame(ProtocolClient):
    name = "crafter"
    registry = VERBS
    state_class = CrafterState
    state: CrafterState
    lasting = beliefs.LEDGERS  # a world has one life, so a death can teach only the next

    @property
    def hero(self) -> Hero:
        state = self.state
        return Hero(self.memory, self.standing_rules, CrafterNavigator(state), CrafterBody(state), CrafterCombat(state))

    def arrive(self) -> None:
        self.pursuit, self._effects = Pursuit(self.state), Effects(self.learner)

    def learn(self, before: Snapshot | None, done: str) -> None:
        super().learn(before, done)
        if before and before.tick + 1 == self.state.frame.tick:
            self._effects.study(done, result_of(self.reports))
        self._effects.conclude()

    def retell(self, report: Report) -> Iterator[Event]:
        """Every blow of a pickaxe gains something, which would drown the news."""
        return (event for event in events.retell(self.state, report) if report.how != "gather")

    # The menu

    def aims(self) -> list[Aim]:
        return self.pursuit.aims()

    def achieved(self) -> bool:
        return self.pursuit.achieved(self.aim)

    def recipe_tree(self) -> RecipeTree | None:
        return self.pursuit.recipe_tree(self.aim)

    def pursue(self, aim: str) -> None:
        self.aim, self.state.harvesting = aim, aim == "harvest"

    def steps(self) -> Iterator[Option]:
        return (watchful(self.pursuit.upkeep, step) for step in self.pursuit.steps(self.aim))

    def options(self) -> list[Option]:
        state = self.state
        extras = [
            upkeep.supply(state, "drink").option,
            shelter.shelter(state, Intent("shelter")),
            shelter.sleep(state, Intent("rest")),
            *(fighting.hunt(state, kind) for kind in self.rules.creatures if kind in edible(state) or state.all(kind)),
            *(gathering.gather(state, Intent("gather", item)) for item in state.sources),
        ]
        offered = [] if state.you.asleep else [extra.but(score=EXTRA, serves=False) for extra in extras]
        return [*self.steps(), *(watchful(self.pursuit.upkeep, extra) for extra in offered)]

    def reflexes(self) -> list[Option]:
        return [*combat.keep_away(self.state), *fighting.reflexes(self.state), *upkeep.reflexes(self.state)]

    def presses(self) -> list[Option]:
        """The game's own actions, but for a step into lava and what there are no makings for."""
        state = self.state
        grounds = {point: state.map.terrain(shifted(state.at, step)) for point, step in STEPS.items()}
        scores = {point: 1 for point, ground in grounds.items() if ground and not ground.deadly}
        for name, recipe in self.rules.recipes.items():
            if not making.lacking(state, recipe):
                scores[f"{'build' if name in self.rules.structures else 'craft'} {name}"] = 0
        scores |= {"gather": 2, "sleep": 0, "wait": 3}
        return [self.command(line).but(score=score) for line, score in scores.items()]

    def own_nouns(self) -> list[Noun]:
        nouns = [
            replace(noun, sorts=noun.sorts | {"food"}) if noun.name in edible(self.state) else noun
            for noun in nouns_of(self.state, ALIASES)
        ]
        return [*nouns, Noun(CAVES, frozenset({"quarry"}))]

    # Showing

    def situation(self) -> str:
        state = self.state
        place = "asleep" if state.you.asleep else "in a closed shelter" if state.sealed else "awake and unsheltered"
        hour = f"Dawn is {max(0, DAWN - state.hour)}" if state.night else f"Dusk is {state.dusk - state.hour}"
        lacking = ", ".join(spoken(name) for name in self.rules.milestones if state.lacks(name)) or "nothing"
        return f"You are {place}. {hour} ticks away. Not yet achieved: {lacking}."

    def view(self) -> Mapping[str, Any]:
        return {**super().view(), "art": "crafter", "daylight": self.state.frame.daylight}
