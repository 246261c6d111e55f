"""One link's questions and answers: name, password, a new character, menus."""

import re
from collections import Counter, deque
from collections.abc import Sequence

from agent.core.errors import Problem
from agent.core.game import Login
from agent.games.mud.login.rules import Answer, Rules
from agent.games.mud.login.screen import Screen
from agent.games.mud.profile import Entry, Question, fill
from agent.games.mud.wire.secrets import BLOT, KEY, PASSWORD, is_word

MOST_ROWS = 60
VERDICT_ROWS = 4  # a refusal comes at once; later rows are the news of the day
MOST_ALIKE = 3  # answers to one question
MOST_TO_ONE = 12
MOST_ANSWERS = 120
ABOUT_PASSWORD = re.compile(r"pass ?(word|wd|phrase)", re.IGNORECASE)
NAMING = re.compile("{(name|account)}")
# A sentence that the server has wrapped is one row.
FULL_ROW = re.compile(r".{60,400}[A-Za-z,]")
GOES_ON = re.compile(r"(?!(name|login|user\w*|account|password)\W*([:>(]|$))[a-z]{2,}(?![a-z]*[)\]] )")
# It stands for the last question.
RETRY = re.compile(
    r"\W*((please|try|type|enter|entering|answer|with|either) )+\W?y(es)?\W* or \W?no?\W*", re.IGNORECASE
)
Key = tuple[str, ...]


class Dialogue:
    """A step answers a line as it comes; a question waits for the server to fall quiet."""

    def __init__(self, entry: Entry, login: Login, account: str, is_new: bool) -> None:
        self.entry = entry
        self.login = login
        self.account = account
        self.is_new = is_new  # a character is being made
        self.rules = Rules(entry, login.name, tuple(re.findall(r"[a-z]+", login.character.lower())))
        self.steps = list(entry.steps)
        self.rows: deque[str] = deque(maxlen=MOST_ROWS)  # since the last answer, with secrets blotted out
        self.pages: deque[str] = deque(maxlen=MOST_ROWS * 2)  # and those before them that only asked for Enter
        self.is_open = False
        self.answers = 0
        self.gave_name = self.gave_password = False
        self.could_create = False  # a way to a new character has been offered, and not taken
        self.last = ""  # the last answer, with its blanks unfilled
        self._offers_taken: set[str] = set()
        self._last_rows: tuple[str, ...] = ()
        self._last_screen: Screen | None = None
        self._given: Counter[tuple[Key, str]] = Counter()
        self._rejected: set[tuple[Key, str]] = set()

    @property
    def screen(self) -> Screen:
        """For matching only: a password may be a word of the question."""
        return Screen(tuple(map(self._unblotted, self.rows)), self.is_open)

    @property
    def took_offer(self) -> bool:
        return bool(self._offers_taken)

    @property
    def just_gave_password(self) -> bool:
        return "{password}" in self.last

    @property
    def just_gave_name(self) -> bool:
        return bool(NAMING.search(self.last))

    def hear(self, line: str, is_open: bool) -> None:
        is_echo = not self.rows and line.strip() in (self.filled(self.last), BLOT)
        if not self.rows and self._last_rows and RETRY.fullmatch(line):
            self.rows += self._last_rows
            self.pages += self._last_rows
        elif line.strip() and not is_echo:
            self.pages.append(line)
            if self.rows and FULL_ROW.fullmatch(self.rows[-1]) and GOES_ON.match(line):
                line = f"{self.rows.pop()} {line}"
            self.rows.append(line)
        self.is_open = is_open

    def refuses(self, line: str) -> bool:
        """What is said of passwords before one was sent is only their rule."""
        line = self._unblotted(line)
        is_soon = self.answers and len(self.rows) < VERDICT_ROWS
        is_rule = ABOUT_PASSWORD.search(line) and not self.just_gave_password
        if not is_soon or is_rule:
            return False
        is_taken = self.is_new and self.just_gave_name and self.entry.taken.search(line)
        return bool(is_taken or self.entry.refused.search(line))

    def step_for(self, line: str) -> str | None:
        step = next((step for step in self.steps if step.when.search(self._unblotted(line))), None)
        if step is None:
            return None
        self.steps.remove(step)
        return self._sent(step.send)

    def read(self, screen: Screen) -> None:
        """What the screen says of the last answer."""
        rows = [*screen.rows[:VERDICT_ROWS], *screen.rows[-VERDICT_ROWS:]]
        if self.gave_password:  # the rest is news, and a yes or a no is no longer about the name
            rows = [] if screen.is_yes_or_no else screen.asked
        if (self.gave_name or self.gave_password) and any(map(self.entry.unknown.search, rows)):
            self.begin_creating()
        before = self._last_screen
        is_next_page = before and not self.last and len(screen.rows) > VERDICT_ROWS and screen.rows != before.rows
        if before and before.key == screen.key and not (is_next_page or self.just_gave_password):
            self._rejected.add((screen.key, self.last))

    def begin_creating(self) -> None:
        if not self.login.create:
            raise Problem(f"The server does not know {self.login.name}. Add --create to make that character.")
        self.is_new = True

    def rename_account(self, account: str) -> None:
        self.account, self._last_screen = account, None

    def rejected(self, screen: Screen) -> list[str]:
        return sorted(words for key, words in self._rejected if key == screen.key)

    def best(self, screen: Screen, taught: Sequence[Question]) -> Answer | None:
        """An offer to create comes first while that is what the hero is here for, and else only when all else fails."""
        answers = list(self.rules.answers((*taught, *self.entry.questions), screen, self.is_new))
        offers = [answer for answer in answers if answer.creates]
        if self.is_new and not (self.gave_password or self.took_offer):
            answers = [*offers, *answers]
        self.could_create |= bool(offers) and not self.gave_password and not self.took_offer
        answers = [answer for answer in answers if self._may_give(screen, answer)]
        times_asked = sum(times for (key, words), times in self._given.items() if key == screen.key and words)
        if not answers or self.answers >= MOST_ANSWERS or times_asked >= MOST_TO_ONE:
            return None
        if not answers[0].is_choice:
            return answers[0]
        choices = (answer for answer in answers if answer.is_choice)
        return min(choices, key=lambda choice: self._given[screen.key, choice.words])

    def _may_give(self, screen: Screen, answer: Answer) -> bool:
        tried = screen.key, answer.words
        if answer.for_user or answer.words == "{password}":
            return True
        if "{password}" in answer.words and self.gave_password and (answer.creates or not self.is_new):
            return False  # such a command, which the news may quote, would now be typed in the world
        if answer.creates and answer.words in self._offers_taken and not (answer.is_choice or screen.is_yes_or_no):
            return False  # it would begin all over again
        if answer.is_choice:
            return self._given[tried] < MOST_ALIKE
        return tried not in self._rejected and (not answer.words or self._given[tried] < MOST_ALIKE)

    def repeats_password(self, screen: Screen, answer: Answer) -> bool:
        times_allowed = MOST_ALIKE if self.is_new else 1
        return "{password}" in answer.words and self._given[screen.key, answer.words] >= times_allowed

    def give(self, screen: Screen, answer: Answer) -> str:
        words = fill(answer.words, last=self.last)
        if answer.creates:
            self.begin_creating()
            self._offers_taken.add(answer.words)
            self.could_create = False
        self._given[screen.key, answer.words] += 1
        self._last_screen = screen
        return self._sent(words)

    def _sent(self, words: str) -> str:
        if "{password}" in words and not self.login.password:
            raise Problem("This server wants a password. Put QUESTLING_PASSWORD in .env.")
        line = self.filled(words)
        self.gave_name |= bool(NAMING.search(words))
        self.gave_password |= "{password}" in words
        self.answers, self.last = self.answers + 1, words
        self._last_rows = tuple(self.rows)
        self.rows.clear()
        if words:
            self.pages.clear()
        return line

    def filled(self, words: str) -> str:
        """The name that is asked for before the password is the account's."""
        name = self.login.name if self.gave_password else self.account
        return fill(words, name=name, account=self.account, password=PASSWORD, key=KEY)

    def _unblotted(self, line: str) -> str:
        return line.replace(BLOT, self.login.password) if is_word(self.login.password) else line
