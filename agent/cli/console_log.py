"""Tells the terminal what matters: who decides, what the hero achieves, and what it costs."""

import time
from collections import deque
from typing import TYPE_CHECKING

from agent.cli.app import say, say_whole
from agent.cli.printing import counted, report_title
from agent.core.state import Json
from agent.core.text import spoken

if TYPE_CHECKING:
    from agent.session.live import Session

PRINTED = (
    *("aim", "reached", "goal", "order", "link", "notice"),
    *("death", "kill", "trade", "confined", "cheated", "helped"),
)
USAGE_EVERY = 300.0
MODEL_IS_BACK = "The model is back in charge."
MODEL_IS_GONE = "No model can be had: the autopilot decides."
NO_MODEL = {
    "autopilot": "No model is set up, so the autopilot decides. Choose one on the page.",
    "random": "Choices are random, as asked.",
    "none": "No model and no autopilot: the hero makes no choices of its own, and waits for orders.",
}


class ConsoleLog:
    def __init__(self, session: "Session", printed_speech: deque[object], named: bool) -> None:
        """`printed_speech` is shared within a party, so that a spoken line is told once."""
        self._printed_speech = printed_speech
        self.session = session
        self.board = session.board
        self._prefix = f"{self.board.state.name}: " if named else ""
        self._event = self._decision = 0
        self._notices: list[str] = []
        self._usage_told = time.monotonic()
        self._on_autopilot = False
        self._models = session.bot.models

    def tell_who_decides(self) -> None:
        models = ", then ".join(model.spec for model in self.session.bot.models)
        self._say(f"{models} decides." if models else NO_MODEL[self.session.bot.mind.fallback])

    def _say(self, text: str) -> None:
        if text:
            say(f"{time.strftime('%H:%M:%S')} {self._prefix}{text}")

    def update(self) -> None:
        if self._models is not self.session.bot.models:
            self._models = self.session.bot.models
            self.tell_who_decides()
        for self._event, event in self.board.feed.since(self._event):  # noqa: B020
            if event["kind"] in ("report", "answer"):
                self._say(_title(event))
                say_whole(event["text"])
            elif event["kind"] != "speech":
                self._say(_line(event))
            elif (speech := (event["tick"], event["who"], event["text"])) not in self._printed_speech:
                self._printed_speech.append(speech)
                say(f'{time.strftime("%H:%M:%S")} {event["who"]}: "{event["text"]}"')
        for self._decision, decision in self.board.decisions.since(self._decision):  # noqa: B020
            if decision.fault:
                self._say(decision.fault)
            elif decision.purpose == "plan":
                self._say(f"{decision.model} chose: {decision.deeds}. {decision.answer.get('thoughts', '')}")
        thinking = self.board.thinking
        halted = thinking.detail if thinking.status in ("out of quota", "unavailable") else ""
        notices = [*thinking.notices, *self.session.store.notices, thinking.usage.get("warning", ""), halted]
        for notice in notices:
            if notice and notice not in self._notices:
                self._notices = [*self._notices[-20:], notice]
                self._say(notice)
        in_charge = self.board.state.in_charge
        if thinking.status != "off" and in_charge in ("model", "autopilot"):
            if self._on_autopilot != (in_charge == "autopilot"):
                self._say(MODEL_IS_BACK if self._on_autopilot else MODEL_IS_GONE)
            self._on_autopilot = in_charge == "autopilot"
        if thinking.usage and time.monotonic() - self._usage_told > USAGE_EVERY:
            self._usage_told = time.monotonic()
            self._say(_usage(thinking.usage))

    def sum_up(self) -> None:
        self.update()
        bot = self.session.bot
        report = bot.report()
        ticks, milestones = counted(report["ticks"], "tick"), len(report["milestones"])
        if not self.board.state.observation.party:  # its members tell of themselves
            self._say(f"{bot.game.over} Played {ticks}. Milestones: {milestones}. Deaths: {report['deaths']}.")
        if bot.models or report["model_calls"]:
            self._say(_usage(bot.router.usage()))


def _title(event: Json) -> str:
    data = event["data"]
    return f"{report_title(data)}:" if event["kind"] == "report" else f'The answer to "{data["command"]}":'


def _line(event: Json) -> str:
    if event["kind"] == "milestone":
        return f"Milestone: {spoken(event['text'])}"
    return event["text"] if event["kind"] in PRINTED else ""


def _usage(usage: Json) -> str:
    cost = "" if usage["cost"] is None else f", ${usage['cost']:.4f}"
    days = [f"{row['used']} of {row['limit']} on {row['model']}" for row in usage["models"] if row["limit"]]
    today = f" Today: {'; '.join(days)}." if days else ""
    tokens = f"{usage['input_tokens']:,} tokens in, {usage['output_tokens']:,} out"
    return f"Used {counted(usage['calls'], 'call')}, {tokens}{cost}.{today}"
