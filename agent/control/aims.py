"""The hero's course: its aim, whose that is, and the words that go with it."""

import math

from agent.core.game import Aim, Game
from agent.core.keywords import keywords
from agent.core.messages import RESTS, Answer

KEEP_AT_IT, NEVER_TRIED = -2, -1  # both come before any time at which an aim was put down


class Course:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.owner = ""  # model or autopilot; nobody's when it is done or was never set
        self.rest = ""  # one of RESTS, if the model wants nothing started
        self.words = Answer("")  # goal, plans and thoughts
        self._began = 0.0
        self._span = math.inf
        self._left: dict[str, float] = {}  # when each aim was last put down

    def aims(self, now: float) -> list[Aim]:
        """Best first. Among equals the present one leads while it is fresh, then the one left longest."""
        fresh = self.owner and now - self._began <= self._span
        left = self._left | {self.game.aim: KEEP_AT_IT if fresh else now}
        return sorted(self.game.aims(), key=lambda aim: (-aim.score, left.get(aim.id, NEVER_TRIED)))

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

    def follow(self, answer: Answer, now: float) -> None:
        self.words = answer
        if answer.aim:
            rests = answer.aim in RESTS and not self.game.partnered  # a partner's next turn needs an answer too
            self.rest = answer.aim if rests else ""
        if self.rest:
            self.owner = "model"
            self.game.pursue("")
        elif answer.aim and not self.take(answer.aim, "model", now):
            self.owner = ""

    def abandon(self) -> None:
        """The model's aim and words were for a goal that is gone."""
        if self.owner == "model":
            self.rest = self.owner = ""
            self.game.pursue("")
        self.words = Answer("")

    def steer(self, now: float, leaning: frozenset[str] = frozenset()) -> None:
        """Take the aim that the keywords name most fully, or else the autopilot's choice."""
        aims = sorted(self.aims(now), key=lambda aim: -len(keywords(aim.id)) if keywords(aim.id) <= leaning else 0)
        if aims and not (self.owner == "autopilot" and aims[0].id == self.game.aim):
            self.take(aims[0].id, "autopilot", now)

    def explain(self, now: float) -> str:
        """Put the autopilot's own words where a model's would be. Gives the aim's label, if they are new."""
        if self.words.action == "" and self.words.aim == self.game.aim:
            return ""
        aims = self.aims(now)
        label = next((aim.label for aim in aims if aim.id == self.game.aim), "")
        later = ", ".join(aim.label for aim in aims[1:3])
        self.words = Answer("", aim=self.game.aim, goal=label, plans=f"After that: {later}." if later else "")
        return label
