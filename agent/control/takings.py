"""What each step did to the purse, so that a report can tell what something cost or fetched."""

from dataclasses import replace

from agent.core.game import Game
from agent.core.plan import Plan
from agent.language.step import Step


class Takings:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._begun: dict[str, tuple[Step, int]] = {}  # by author: its step, and the purse at its first command

    def command_sent(self, plan: Plan) -> None:
        begun = self._begun.get(plan.author)
        if not begun or begun[0] is not plan.step:
            self._begun[plan.author] = plan.step, self._purse()

    def told_with(self, plan: Plan, step: Step) -> Step:
        """A copy of a step that has ended, with the change in its detail."""
        begun = self._begun.get(plan.author)
        if not begun or begun[0] is not step:
            return step
        del self._begun[plan.author]
        told = replace(step)
        change = self._purse() - begun[1]
        amount = self._game.in_coins(abs(change))
        if change and not step.detail.endswith(f" {amount}"):
            told.note(f"money {'rose' if change > 0 else 'fell'} by {amount}")
        return told

    def _purse(self) -> int:
        reading = self._game.read_gauge("money", "")
        return int(reading[0]) if reading else 0
