"""Spares the model a call for news that does not matter to its plan."""

from collections import deque
from dataclasses import replace

from agent.control.arbiter import Arbiter
from agent.core.keywords import keywords
from agent.core.skill import Event
from agent.language.plan import Choice
from agent.language.step import Step

PLACES = ("room", "place")  # kinds of event
LINES_KEPT = 20


class NewsFilter:
    def __init__(self, arbiter: Arbiter) -> None:
        self._arbiter = arbiter
        self._told: set[str] = set()  # each word of a goal wakes the model once
        self._heard: deque[str] = deque(maxlen=LINES_KEPT)

    def weigh(self, event: Event) -> Event:
        """A new room matters if the goal names something there. What a step was told can wait for the plan's end."""
        step = self._spelled_out()
        if event.kind in PLACES:
            found = self._of_note(event) if self._is_roaming(step) else set()
            self._told |= found
            return _waking(event, bool(found))
        if event.data.get("npc") and self._is_old(event.text):
            return _waking(event, False)
        is_reply = event.kind == "reply" or (event.data.get("npc") and event.data.get("urgent"))
        return _waking(event, False) if step and is_reply else event

    def forget(self) -> None:
        self._told.clear()
        self._heard.clear()

    def _is_old(self, words: str) -> bool:
        """Townsfolk say the same again and again."""
        if words in self._heard:
            return True
        self._heard.append(words)
        return False

    def _spelled_out(self) -> Step | None:
        """The model's step under way, unless it is off the menu."""
        plan = self._arbiter.queues["model"].current
        return plan.step if plan and not isinstance(plan.step.node, Choice) else None

    def _is_roaming(self, step: Step | None) -> bool:
        """A step that is bound somewhere knows when it has arrived."""
        course = self._arbiter.course
        return step.intent.verb == "explore" if step else course.owner == "model" and not course.rest

    def _of_note(self, event: Event) -> set[str]:
        sights = " ".join((event.text, str(event.data.get("words", "")), *self._arbiter.game.observe().sees))
        return set(keywords(sights) & self._arbiter.authority.mandate.keywords) - self._told


def _waking(event: Event, wakes: bool) -> Event:
    return replace(event, important=wakes, data={**event.data, "urgent": wakes})
