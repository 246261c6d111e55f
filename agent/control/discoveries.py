"""Which new rooms and maps are worth a call to the model: those that hold what the goal speaks of."""

from dataclasses import replace

from agent.control.arbiter import Arbiter
from agent.core.keywords import keywords
from agent.core.skill import Event
from agent.language.plan import Choice

PLACES = ("room", "place")  # kinds of event


class Discoveries:
    def __init__(self, arbiter: Arbiter) -> None:
        self._arbiter = arbiter
        self._told: set[str] = set()  # each word of a goal wakes the model once

    def weigh(self, event: Event) -> Event:
        if event.kind not in PLACES:
            return event
        found = self._of_note(event) if self._is_roaming() else set()
        self._told |= found
        return replace(event, important=bool(found), data={**event.data, "urgent": bool(found)})

    def forget(self) -> None:
        self._told.clear()

    def _is_roaming(self) -> bool:
        """A step that is bound somewhere knows when it has arrived."""
        if plan := self._arbiter.queues["model"].current:
            return isinstance(plan.step.node, Choice) or plan.step.intent.verb == "explore"
        return self._arbiter.course.owner == "model" and not self._arbiter.course.rest

    def _of_note(self, event: Event) -> set[str]:
        sights = " ".join((event.text, str(event.data.get("words", "")), *self._arbiter.game.observe().sees))
        return set(keywords(sights) & self._arbiter.authority.mandate.keywords) - self._told
