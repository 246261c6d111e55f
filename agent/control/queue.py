"""Orders waiting their turn, and how far each has got."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from agent.core.intent import Intent
from agent.core.skill import Event, Outcome
from agent.core.state import Json

RAW = "send"  # the verb of a raw command, which is its noun
MAX_WAITING = 50
FINISHED_KEPT = 6


@dataclass
class QueuedOrder:
    id: int
    text: str
    steps: list[Intent] = field(default_factory=list)  # empty while a model is reading the text
    speaker: str = ""
    step: int = 0
    status: str = "queued"  # or asking, doing, done, failed, stopped
    detail: str = ""

    def card(self) -> Json:
        steps = [step.noun if step.verb == RAW else str(step) for step in self.steps]
        return {**vars(self), "steps": steps}


class OrderQueue:
    def __init__(self, tell: Callable[[Event], None]) -> None:
        self.waiting: list[QueuedOrder] = []
        self.finished: list[QueuedOrder] = []
        self.changed = False  # since they were last stored
        self._tell = tell
        self._last_id = 0

    @property
    def current(self) -> QueuedOrder | None:
        """Later orders wait while a model reads an earlier one, so that all are done in turn."""
        return self.waiting[0] if self.waiting and self.waiting[0].steps else None

    def add(self, text: str, steps: Iterable[Intent], speaker: str = "") -> QueuedOrder:
        self._last_id += 1
        errand = QueuedOrder(self._last_id, text, list(steps), speaker)
        errand.status = "queued" if errand.steps else "asking"
        self.waiting.append(errand)
        self.changed = True
        return errand

    def restore(self, errands: Iterable[QueuedOrder]) -> None:
        for stored in errands:
            self.add(stored.text, stored.steps[stored.step :], stored.speaker)

    def begin(self, errand: QueuedOrder, pinned: Intent, label: str) -> None:
        """The game pins down what "five more" means, so that a restart does not begin the count again."""
        if errand.steps[errand.step].verb != RAW:
            errand.steps[errand.step] = pinned
        errand.status, errand.detail = "doing", label
        self.changed = True

    def stepped(self, errand: QueuedOrder, outcome: Outcome) -> None:
        self.changed = True
        if not outcome:
            return self.finish(errand, "failed", str(outcome))
        errand.step += 1
        if errand.step == len(errand.steps):
            self.finish(errand, "done", outcome.detail)
        return None

    def finish(self, errand: QueuedOrder, status: str, detail: str = "") -> None:
        errand.status, errand.detail = status, detail
        self.waiting.remove(errand)
        self.finished = [*self.finished, errand][-FINISHED_KEPT:]
        self.changed = True
        if status == "done" and [step.verb for step in errand.steps] == [RAW]:
            return  # a key press is not worth a line
        text = f'Order "{errand.text}" {status}' + (f": {detail}" if detail else "")
        self._tell(Event("order", text, errand.speaker, data={"order": errand.id, "status": status}))

    def stop(self) -> None:
        for errand in list(self.waiting):
            self.finish(errand, "stopped")
