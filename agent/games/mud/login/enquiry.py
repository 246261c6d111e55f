"""Finds the answer that no rule gives: from the model if it may say, and else from the user."""

import re
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from agent.core.adviser import Adviser, SideQuestion, UserQuestion
from agent.core.schemas import one_of, record
from agent.core.text import one_line
from agent.games.mud.login.choices import FILLERS
from agent.games.mud.login.dialogue import Dialogue, Key
from agent.games.mud.login.lessons import Lesson, lesson_from
from agent.games.mud.login.rules import DESTROYS, yes_and_no
from agent.games.mud.login.screen import Screen
from agent.games.mud.overlay import NEARLY

UNKNOWN = "No rule knows this question"
REJECTED = "The server did not take the answer"
ASK_USER = "ask_user"
TYPE = "type "
SECRET = re.compile(r"pass|\bpin\b|secret|token|\bcode\b", re.IGNORECASE)
MAY_BE_YES_OR_NO = re.compile(r"^(?!.*\b(what|which|who|how|where|when)\b).*\?\W*$", re.IGNORECASE)
# A word that is quoted, in capitals, or that the screen says to type.
SET_APART = re.compile(r"""['"<\[](\w{1,20})['">\]]|\b([A-Z]{2,20})\b|\b(?i:type|say|enter|answer|write) (\w{2,20})""")
SHOWN_TO_USER = 15_000  # characters
SHOWN_TO_MODEL = 2000
MOST_WORDS = 30
MOST_CALLS = 8  # on the way to the world
MOST_CALLS_FOR_ONE = 2


@dataclass
class OpenQuestion:
    screen: Screen  # with secrets blotted out
    key: Key
    dialogue: Dialogue
    why: str
    pages: tuple[str, ...]  # for the user, who may have terms to read
    kinds: dict[str, str] = field(default_factory=dict)  # what the model may say, and the words for each
    reply: Future[dict[str, Any]] | None = None  # while it is with the model


class Enquiry:
    """It outlasts a link, since a server may hang up on a user who is slow."""

    def __init__(self, adviser: Adviser, look: str) -> None:
        self.lessons: dict[Key, Lesson] = {}
        self.open: OpenQuestion | None = None
        self._answered: tuple[OpenQuestion, Lesson] | None = None  # and not yet sent
        self._adviser = adviser
        self._look = look
        self._number = 0
        self._calls: Counter[Key] = Counter()
        self._first_put: dict[Key, Screen] = {}  # before any complaint stood above it

    @property
    def for_user(self) -> UserQuestion | None:
        if not self.open or self.open.reply:
            return None
        screen = self.open.screen
        choices = {choice.key: choice.label for choice in screen.choices if screen.asks}
        if screen.is_yes_or_no:
            choices = {words: label for label, words in yes_and_no(screen).items()}
        return UserQuestion(self._number, self.open.pages, self.open.why, choices)

    def note(self, screen: Screen, key: Key) -> None:
        self._first_put.setdefault(key, screen)

    def ask(self, dialogue: Dialogue, for_user: str) -> None:
        self.withdraw()
        screen, key = Screen(tuple(dialogue.rows), dialogue.is_open), dialogue.screen.key
        rejected = dialogue.rejected(dialogue.screen)
        if dialogue.rules.is_destructive(screen) and not screen.is_menu:
            for_user = for_user or DESTROYS
        self.lessons.pop(key, None)
        self._answered = None
        why = for_user or (REJECTED if rejected else UNKNOWN)
        self.open = asked = OpenQuestion(
            screen, key, dialogue, why, _end_of(dialogue.pages or dialogue.rows, SHOWN_TO_USER)
        )
        self._number += 1
        has_calls = self._calls[key] < MOST_CALLS_FOR_ONE and self._calls.total() < MOST_CALLS
        if has_calls and self._adviser.has_model and not for_user:
            self._calls[key] += 1
            asked.kinds = {kind: words for kind, words in self._kinds(asked).items() if words not in rejected}
            asked.reply = self._adviser.ask(_side_question(asked))

    def _kinds(self, asked: OpenQuestion) -> dict[str, str]:
        """Only what could fit, since a small model takes whatever it is offered. Nothing that destroys is among it."""
        screen, dialogue = asked.screen, asked.dialogue
        if screen.has_yes_no_mark:
            return yes_and_no(screen)
        kinds = {}
        is_password_due = dialogue.just_gave_password or (dialogue.gave_name and not dialogue.gave_password)
        if is_password_due and not screen.is_menu:  # elsewhere it might be shown to all
            kinds["password"] = "{password}"
        kinds |= {"name": "{name}", "press_enter": ""}
        if dialogue.gave_password and not screen.is_menu:
            kinds["look"] = self._look
        if screen.is_yes_or_no or MAY_BE_YES_OR_NO.search(screen.question):
            kinds |= yes_and_no(screen)
        keys = [choice.key for choice in screen.choices if dialogue.rules.may_choose(choice.label)]
        for row in () if screen.is_menu else screen.rows:
            if not dialogue.entry.destroys.search(row):
                keys += filter(dialogue.rules.may_choose, ("".join(found) for found in SET_APART.findall(row)))
        return kinds | {TYPE + key: key for key in keys[-MOST_WORDS:] if key.lower() not in FILLERS - {"a"}}

    def poll(self) -> None:
        """A model that gives no answer, or one that was not offered, leaves the question to the user."""
        asked = self.open
        if asked and asked.reply and asked.reply.done():
            kind, asked.reply = str(asked.reply.result().get("answer")), None
            if kind in asked.kinds:
                self._learn(asked, asked.kinds[kind], is_kept=True)

    def answer(self, text: str) -> None:
        """The user's. Another secret than the password is never saved, nor is what may destroy."""
        if not (asked := self.open):
            return
        screen, entry, password = asked.screen, asked.dialogue.entry, asked.dialogue.login.password
        words = _with_blanks(one_line(text), asked.dialogue)
        labels = [choice.label for choice in screen.choices if choice.key.lower() == words.lower()]
        may_destroy = any(map(entry.destroys.search, labels or [words, *screen.asked, *screen.rows[-2:]]))
        is_secret = SECRET.search(screen.question) and "{password}" not in words and not screen.is_yes_or_no
        holds_password = password and password.lower() in words.lower().replace("{password}", "")
        is_no = words.lower() in ("n", "no")
        is_unfit = may_destroy or is_secret or holds_password or NEARLY.search(words)  # the last would spoil a profile
        self._learn(asked, words, is_kept=is_no or not is_unfit)

    def _learn(self, asked: OpenQuestion, words: str, is_kept: bool) -> None:
        dialogue, first = asked.dialogue, self._first_put.get(asked.key, asked.screen)
        lesson = lesson_from(first, words, (dialogue.account, dialogue.login.name), is_kept)
        self._answered, self.open = (asked, lesson), None

    def is_pending(self, dialogue: Dialogue) -> bool:
        asked = self._answered[0] if self._answered else self.open
        return bool(asked and asked.dialogue is dialogue)

    def take_answer(self, dialogue: Dialogue, key: Key) -> str | None:
        """On a new link it waits until its question comes again."""
        if not self._answered or not (self.is_pending(dialogue) or self._answered[0].key == key):
            return None
        (asked, lesson), self._answered = self._answered, None
        if lesson.is_kept:
            self.lessons[asked.key] = lesson
        return lesson.rule.send

    def withdraw(self) -> None:
        if self.open and self.open.reply:
            self.open.reply.cancel()
        self.open = None

    def finish(self) -> list[dict[str, Any]]:
        """The hero is in. Gives the entries that are worth keeping."""
        self.withdraw()
        self._answered = None
        self._calls.clear()
        self._first_put.clear()
        return [lesson.entry for lesson in self.lessons.values()]


def _with_blanks(text: str, dialogue: Dialogue) -> str:
    login = dialogue.login
    blanks = {dialogue.account: "{account}", login.name: "{name}", login.password: "{password}"}
    blanks.pop("", None)
    return blanks.get(text) or " ".join(blanks.get(word, word) for word in text.split())


def _end_of(rows: Iterable[str], characters: int) -> tuple[str, ...]:
    return tuple("\n".join(rows)[-characters:].split("\n"))


def _side_question(asked: OpenQuestion) -> SideQuestion:
    dialogue, kinds = asked.dialogue, [*asked.kinds, ASK_USER]
    facts = {
        "name": dialogue.login.name,
        "may_create": dialogue.login.create,
        "wishes": dialogue.login.character,
        "gave_name": dialogue.gave_name,
        "gave_password": dialogue.gave_password,
        "rows": list(_end_of(asked.screen.rows, SHOWN_TO_MODEL)),
        "kinds": kinds,
    }
    schema = record({"answer": one_of(kinds)})
    return SideQuestion(f"the login asks: {one_line(asked.screen.question, 80)}", "login.txt", facts, schema)
