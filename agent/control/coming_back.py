"""Where "come back" leads. It is settled when the hero is told, since by its turn the hero is somewhere else."""

from collections import deque
from collections.abc import Sequence

from agent.core.game import Game
from agent.core.intent import Intent
from agent.core.plan import WORDS, Plan
from agent.orders.results import BACK
from agent.orders.steps import ME

UNTRACKED = "this game does not tell where the hero stands, so it cannot come back"
NOT_SENT = 'the hero has not been sent anywhere. Say where to, as in "go to the start"'
NOWHERE = Intent(WORDS, "come back")  # with no place to come back to
ORDERS_KEPT = 60


def addressed(step: Intent, speaker: str) -> Intent:
    """To an owner who speaks in the game, "me" is that owner. To the operator it is the hero."""
    if not speaker:
        return step
    args = {key: speaker if value == ME and key != "text" else value for key, value in step.args.items()}
    return Intent(step.verb, speaker if step.noun == ME else step.noun, args)


def back_to(way: Intent | None, intent: Intent) -> Intent:
    """The step that a "come back" amounts to. Any other step is left as it is."""
    if intent.verb != BACK:
        return intent
    return way.having({BACK: "yes"}) if way else NOWHERE


def here_for_me(intent: Intent) -> Intent:
    """The operator has no body, so "come here" after other steps is where the hero was told."""
    return Intent(BACK, "here") if intent == Intent("go", ME) else intent


class Departures:
    """Where the hero stood when it was given each of its last orders."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._spots: deque[tuple[int, str, Intent]] = deque(maxlen=ORDERS_KEPT)  # with the order's id and its world

    def note(self, plan: Plan, world: str) -> None:
        returns = plan.steps and BACK in plan.steps[0].intent.args
        if not (plan.first or returns) and (way := self.game.way_back()):
            self._spots.append((plan.id, world, way))

    def settle(
        self, intents: Sequence[Intent], speaker: str, waiting: Sequence[Plan], world: str, order: int = 0
    ) -> list[Intent]:
        """The steps of an order, with each "me" and "come back" made plain."""
        spots = {number: way for number, where, way in self._spots if where == world}
        told = spots.get(order) or self.game.way_back()
        first, *rest = intents
        if first.verb == BACK and speaker:
            first = Intent("go", ME)
        elif first.verb == BACK and waiting:
            first = back_to(told if first.noun else spots.get(waiting[0].id, told), first)
        elif first.verb == BACK:
            left = next((way for way in reversed(spots.values()) if way != told), told if first.noun else None)
            first = back_to(left, first)
        rest = [back_to(told, intent if speaker else here_for_me(intent)) for intent in rest]
        return [addressed(intent, speaker) for intent in (first, *rest)]
