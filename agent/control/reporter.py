"""Files what is written for the operator, and sees that a goal which ends, ends with a report."""

from collections.abc import Callable
from dataclasses import asdict, replace

from agent.control.journal_view import JournalView
from agent.control.menu import MenuBuilder
from agent.control.progress import verb_of
from agent.control.write_up import WriteUp
from agent.core.keywords import keywords
from agent.core.option import WAIT
from agent.core.pages import pages
from agent.core.plan import LONGEST_ANSWER, Plan
from agent.core.skill import Event
from agent.core.state import Json
from agent.core.text import one_line, paragraphs, spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.plan import Command, Loop, Stay
from agent.language.step import Step
from agent.memory.reports import Report

LONGEST_REPORT = 8000  # characters
LONGEST_DEED = 300
MOST_ANSWERS = 3


class Reporter:
    def __init__(self, menus: MenuBuilder, tell: Callable[[Event], None]) -> None:
        self.journal = JournalView(menus.game, menus.memory.journal)
        self.answers: list[Json] = []  # of the server, to the last typed commands
        self.goal = ""
        self._typist: Plan | None = None  # the plan that typed the last command
        self._menus = menus
        self._game = menus.game
        self._reports = menus.memory.reports
        self._tell = tell
        self._covering = 0  # the number of the report that the goal's own plan has just filed
        self._shown: tuple[int, tuple[Json, ...]] = -1, ()

    def shown(self) -> tuple[Json, ...]:
        written = self._reports.written
        if self._shown[0] != written.version:
            self._shown = written.version, tuple(map(asdict, written.values()))
        return self._shown[1]

    def file(self, text: str, author: str, ending: str = "") -> Report:
        last = self._reports.latest
        number = last.number + 1 if last else 1
        report = Report(number, paragraphs(text, LONGEST_REPORT), author, ending, self._menus.now)
        self._reports.keep(report)
        self._tell(Event("report", report.text, data={"number": number, "author": author, "ending": ending}))
        return report

    def file_models(self, text: str) -> None:
        """A model that is asked again may well write the same again."""
        last = self._reports.latest
        is_repeat = last and last.text == paragraphs(text, LONGEST_REPORT)
        self._covering = last.number if last and is_repeat else self.file(text, "model").number

    def command_sent(self, plan: Plan) -> None:
        if isinstance(plan.step.node, Command) or verb_of(self._game, plan.step.intent).effect is Effect.RAW:
            self._typist = plan

    def answered(self, event: Event) -> Event:
        text, command = paragraphs(event.text, LONGEST_ANSWER), one_line(event.data.get("command", ""))
        others = [answer for answer in self.answers if answer["command"] != command]
        self.answers = [*others, {"command": command, "text": text, "when": self._menus.now}][-MOST_ANSWERS:]
        if self._typist and self._typist.author == "order":
            self._typist.add_answer(text)
        return Event("answer", text, data={"command": command})

    def step_ended(self, plan: Plan, step: Step) -> None:
        if step.status == "done" and verb_of(self._game, step.intent).effect is Effect.REPORTS:
            report = self._write(step.intent, "model" if plan.author == "model" else "operator")
            self._covering = report.number if plan.author == "model" or plan.is_goal else 0
            if plan.author == "order":
                plan.add_answer(report.text)
        elif step.status in ("done", "failed") and plan.author != "reflex" and _is_worth_telling(step):
            self._reports.note_deed(one_line(_in_words(step), LONGEST_DEED))
            self._covering = 0

    def _write(self, intent: Intent, author: str) -> Report:
        words, topic = paragraphs(intent.args.get("text", ""), LONGEST_REPORT), spoken(intent.noun)
        if words and not keywords(topic):
            return self.file(words, author)
        return self.file(self._write_up().on_topic(f"{topic} {words}".strip()), "code")

    def _write_up(self) -> WriteUp:
        journal = list(pages(self.journal.now()))
        return WriteUp(self.goal, self._reports.deeds, self.answers, self._game.observe(), journal)

    def begin_goal(self) -> None:
        self._reports.forget_deeds()
        self.answers.clear()
        self._covering = 0

    def end_goal(self, ending: str, verdict: str, foreword: str = "") -> None:
        """With the report that has just been filed, if nothing was done since. A `foreword` is the model's."""
        last = self._reports.latest
        if last and last.number == self._covering and not foreword:
            self._reports.keep(replace(last, ending=ending))
            return
        text = self._write_up().on_goal(foreword or verdict)
        self._covering = self.file(text, "model" if foreword else "code", ending).number


def _is_worth_telling(step: Step) -> bool:
    return not isinstance(step.node, Loop | Stay | Command) and step.text != WAIT.label


def _in_words(step: Step) -> str:
    if step.status == "failed":
        return f"could not {step.retold}: {step.reason}"
    return f"{step.retold}: {step.detail}" if step.detail else step.retold
