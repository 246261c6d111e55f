"""The hero's course: the aim, whose it is, and the deeds that the model has queued."""

import math
from collections import deque
from collections.abc import Mapping

from agent.core.game import Aim, Game
from agent.core.messages import Plan


class Course:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.owner = ""  # model or autopilot; nobody's when it is done or was never set
        self.plan = Plan("")  # its words: goal, plans and thoughts
        self.queue: deque[tuple[str, Mapping[str, str]]] = deque()  # option ids, with their arguments
        self._began = 0.0
        self._span = math.inf
        self._left: dict[str, float] = {}  # when each aim was last put down

    def aims(self, now: float) -> list[Aim]:
        """Best first. Among equals the present one leads while it is fresh, then the one left longest."""

        def rank(aim: Aim) -> tuple[float, float]:
            if aim.id != self.game.aim:
                return -aim.score, self._left.get(aim.id, -1)
            return -aim.score, now if not self.owner or self.weary(now) else -2

        return sorted(self.game.aims(), key=rank)

    def weary(self, now: float) -> bool:
        return now - self._began > self._span

    def take(self, aim_id: str, owner: str, now: float) -> bool:
        """Set the aim, if it can still be pursued."""
        aim = next((aim for aim in self.game.aims() if aim.id == aim_id), None)
        if aim is None:
            return False
        if aim.id != self.game.aim or not self.owner:
            self._left[self.game.aim] = self._began = now
            self._span = aim.span
            self.game.pursue(aim.id)
        self.owner = owner
        return True

    def follow(self, plan: Plan, now: float) -> None:
        self.plan = plan
        self.queue = deque([(plan.action, plan.args), *((option_id, {}) for option_id in plan.then)])
        if plan.aim and not self.take(plan.aim, "model", now):
            self.owner = ""

    def steer(self, now: float) -> bool:
        """Take the autopilot's choice of aim. Tells whether that is a change."""
        aims = self.aims(now)
        if not aims or (self.owner == "autopilot" and aims[0].id == self.game.aim):
            return False
        return self.take(aims[0].id, "autopilot", now)

    def explain(self, now: float) -> str:
        """Put the autopilot's own words where a model's would be. Gives the aim's label, if they are new."""
        if self.plan.action == "" and self.plan.aim == self.game.aim:
            return ""
        aims = self.aims(now)
        label = next((aim.label for aim in aims if aim.id == self.game.aim), "")
        later = ", ".join(aim.label for aim in aims[1:3])
        self.plan = Plan("", aim=self.game.aim, goal=label, plans=f"After that: {later}." if later else "")
        return label
