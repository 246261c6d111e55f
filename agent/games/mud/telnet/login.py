"""The dialogue between the first line and the world: name, password, a new character, menus."""

import re
from collections import Counter, deque

from agent.core.errors import Problem
from agent.core.game import Login
from agent.core.text import one_line
from agent.games.mud.profile import Entry, Question, fill
from agent.games.mud.wire.secrets import BLOT, KEY, PASSWORD

MOST_ASKED = 3  # the same words, after which the answer is taken to be wrong
MENU_LINES = 4
VERDICT_LINES = 4  # a refusal comes at once; later lines are the news of the day
ASKING = re.compile(r"[?:>\])]$")
# "1) Enter the game", "[a] Human", "2. Elf", "W - Warrior"
LABELLED = re.compile(r"(?:^|\s)[\[(]?\s?(?P<key>\d{1,2}|[A-Za-z])(?:\s?[)\].:]|\s+-)\s+(?P<label>\w+(?:[ '-]\w+)*)")
INITIALLED = re.compile(r"[\[(](?P<key>[A-Za-z])[)\]](?P<rest>[a-z][\w-]+)")  # "[W]arrior"
BRACKETED = re.compile(r"\[\s*([a-z-]+(?: +[a-z-]+)+)\s*\]:?$")  # "[Mag Cle War]:"
PRESS = re.compile(r"\b(press|hit)\b", re.IGNORECASE)
LETTERS = re.compile(r"[\[(](\w(?:/\w)+)[)\]]")  # "(M/F)"
NEVER_CHOSEN = re.compile(r"exit|quit|delete|help|back|password|disconnect|leave|log ?o|info", re.IGNORECASE)


class LoginDialogue:
    """One passage through it. A step answers a line as it comes; a question waits for the server to fall quiet."""

    def __init__(self, entry: Entry, login: Login) -> None:
        self.entry = entry
        self.login = login
        self.steps = list(entry.steps)
        self.screen: deque[str] = deque(maxlen=60)  # the lines since the last answer
        self.answers = 0
        self.gave_password = False
        self._new = False  # the server has said that it does not know the name
        self._asked: Counter[str] = Counter()

    @property
    def steps_done(self) -> bool:
        return not self.steps if self.entry.steps else self.gave_password

    @property
    def offers_choices(self) -> bool:
        """So a line such as "Choice> " is no prompt of the game."""
        last = list(self.screen)[-MENU_LINES:]
        choices = [row for row in last if LABELLED.match(row.strip())]
        return len(choices) > 1 or any(PRESS.search(row) for row in last[-1:])

    def refuses(self, line: str) -> bool:
        soon = self.answers and len(self.screen) < VERDICT_LINES
        return bool(soon and self.entry.refused.search(self._unblotted(line)))

    def step_for(self, line: str) -> str | None:
        step = next((step for step in self.steps if step.when.search(self._unblotted(line))), None)
        if step is None:
            return None
        self.steps.remove(step)
        return self._answer(step.send)

    def answer_to(self, line: str) -> str | None:
        """`line` ends the screen. None if the profile has no answer for it."""
        asked, screen = self._unblotted(line), [self._unblotted(row) for row in (*self.screen, line)]
        if self.answers and any(map(self.entry.unknown.search, screen[-VERDICT_LINES:])):
            self._new = True
        for question in self.entry.questions:
            if self._fits(question, asked, screen) and (words := self._words(question, screen)) is not None:
                self._check(line, words)
                return self._answer(words)
        return None

    def _fits(self, question: Question, asked: str, screen: list[str]) -> bool:
        in_context = not question.after or any(map(question.after.search, screen))
        return bool(in_context and question.when.search(asked) and (self._new or not question.new))

    def _words(self, question: Question, screen: list[str]) -> str | None:
        if not question.choose:
            return question.send
        wishes = re.findall(r"[a-z]+", self.login.character.lower()) if question.new else []
        return choose(screen, wishes, question.choose) or question.send or None

    def _check(self, line: str, words: str) -> None:
        if self._new and not self.login.create:
            raise Problem(f"The server does not know {self.login.name}. Add --create to make that character.")
        self._asked[line] += 1
        asked_again = "{password}" in words and self._asked[line] > 1 and not self._new
        if asked_again:
            raise Problem("The login was refused: the server asked for the password again. Check QUESTLING_PASSWORD.")
        if self._asked[line] > MOST_ASKED:
            raise self.stuck(line)

    def _answer(self, words: str) -> str:
        if "{password}" in words:
            if not self.login.password:
                raise Problem("This server wants a password. Put QUESTLING_PASSWORD in .env.")
            self.gave_password = True
        self.answers += 1
        self.screen.clear()
        return fill(words, name=self.login.name, password=PASSWORD, key=KEY)

    def _unblotted(self, line: str) -> str:
        """For matching only: a password may be a word of the question."""
        return line.replace(BLOT, self.login.password)

    def stuck(self, line: str) -> Problem:
        shown = one_line(line, 100)
        words = " ".join(re.findall(r"[A-Za-z0-9]+", max(re.split(r"[^A-Za-z0-9 ]", shown), key=len)))
        step = f'steps = [{{ when = "{words}", send = "YOUR ANSWER" }}]'
        return Problem(f'The login stopped at "{shown}". Give --profile a file with this under [login]: {step}')


def choose(screen: list[str], wishes: list[str], defaults: tuple[str, ...]) -> str:
    """What to type for the first wish or default that the screen offers. The default `*` is its first choice."""
    keyed = {found["label"].lower(): found["key"] for row in screen for found in LABELLED.finditer(row)}
    keyed |= {(key + rest).lower(): key for row in screen for key, rest in INITIALLED.findall(row)}
    keyed |= {word: word for listed in BRACKETED.findall(" ".join(screen).lower()) for word in listed.split()}
    keyed = {label: key for label, key in keyed.items() if not NEVER_CHOSEN.search(label)}
    letters = "".join(LETTERS.findall(screen[-1])).lower().split("/")
    choices = keyed or {word: word for word in re.findall(r"[a-z]+", " ".join(screen).lower())}
    for wish in (*wishes, *defaults):
        if wish == "*":
            return next(iter(keyed.values()), "")
        named = [key for label, key in choices.items() if wish in re.findall(r"[a-z]+", label)]
        alike = [key for label, key in keyed.items() if label[:3] == wish[:3]]  # "mage" for "Magic-user"
        if wish in defaults and wish[0] in letters:
            return wish[0]
        if named or alike:
            return (named or alike)[0]
    return ""
