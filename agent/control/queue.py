"""Plans of one author, waiting their turn."""

from collections.abc import Callable

from agent.core.plan import Plan

FINISHED_KEPT = 6


class PlanQueue:
    def __init__(self, on_finish: Callable[[Plan], None] = lambda plan: None) -> None:
        self.waiting: list[Plan] = []
        self.finished: list[Plan] = []
        self._on_finish = on_finish
        self.last_id = 0

    @property
    def current(self) -> Plan | None:
        """Later plans wait while a model reads an earlier one, so that all are done in turn."""
        return self.waiting[0] if self.waiting and self.waiting[0].steps else None

    def add(self, plan: Plan) -> Plan:
        plan.id = self.last_id = max(plan.id, self.last_id + 1)
        self.waiting.insert(sum(other.first for other in self.waiting) if plan.first else len(self.waiting), plan)
        return plan

    def finish(self, plan: Plan, status: str, detail: str = "") -> None:
        plan.status, plan.detail = status, detail
        for step in plan.ahead:
            step.status = {"waiting": "skipped", "running": "interrupted"}.get(step.status, step.status)
        self.waiting.remove(plan)
        self.finished = [*self.finished, plan][-FINISHED_KEPT:]
        self._on_finish(plan)

    def stop(self, which: Callable[[Plan], object] = lambda plan: True) -> None:
        for plan in list(filter(which, self.waiting)):
            self.finish(plan, "stopped")
