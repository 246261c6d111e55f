"""The cheap comparison: recorded decisions, put again to the old prompt and to an edited one."""

from dataclasses import dataclass, replace
from random import Random

from agent.core.errors import Problem
from agent.core.state import Decision, Json
from agent.lab.experiment import check_prompt_files
from agent.lab.shared_quota import SharedQuota
from agent.mind.prompts import COMPACT_OUTPUT, Prompts
from agent.mind.reply import UNSET
from agent.models.base import Fault, Model, Request
from agent.recording.reader import Recording

USELESS = "(no usable answer)"


@dataclass(frozen=True)
class Question:
    at: float
    decision: Decision
    old: Request
    edited: Request

    def reusable(self, model: Model) -> bool:
        """Whether the recorded answer came from just this request, with no history behind it."""
        return not self.decision.chained and self.decision.model == model.spec


@dataclass(frozen=True)
class Answers:
    at: float
    cause: str
    old: str
    old_again: str
    edited: str


def questions(recording: Recording, prompts: Prompts, most: int) -> list[Question]:
    """An even sample of the plans that a model made, the same on every run."""
    sample: list[tuple[float, Decision]] = []
    rng, seen = Random(0), 0  # reservoir sampling, since a long run's decisions do not fit in memory
    for at, decision in recording.lines("decision"):
        if isinstance(decision, Decision) and decision.purpose == "plan" and not decision.fault:
            seen += 1
            if seen <= most:
                sample.append((at, decision))
            elif (place := rng.randrange(seen)) < most:
                sample[place] = at, decision
    if not sample:
        raise Problem(f"No model made a plan in {recording.path}. Choose a recording of a run with --model.")
    return [_question(at, decision, prompts) for at, decision in sorted(sample, key=lambda pair: pair[0])]


def _question(at: float, decision: Decision, prompts: Prompts) -> Question:
    old = Request(decision.system, decision.prompt, decision.schema)
    edited = prompts.request("plan", decision.facts, old, decision.compact)
    check_prompt_files(prompts)
    return Question(at, decision, replace(old, max_output=COMPACT_OUTPUT) if decision.compact else old, edited)


def ask_again(question: Question, model: Model, quota: SharedQuota) -> Answers:
    def ask(request: Request) -> str:
        try:
            return _choice(quota.ask(model, request, request.tokens).answer, request)
        except Fault as fault:
            return ask(request) if fault.retry_now else USELESS

    decision = question.decision
    old = _choice(decision.answer, question.old) if question.reusable(model) else ask(question.old)
    return Answers(question.at, decision.cause, old, ask(question.old), ask(question.edited))


def _choice(answer: Json, request: Request) -> str:
    """The action, its arguments and the aim. Prose differs every time, so it does not count."""
    fields = (request.schema or {}).get("properties", {})
    chosen = {name: answer[name] for name, field in fields.items() if answer.get(name) in field.get("enum", ())}
    if "action" not in chosen:
        return USELESS
    action = chosen.pop("action")
    return ", ".join([action, *(f"{name} {value}" for name, value in chosen.items() if value != UNSET)])
