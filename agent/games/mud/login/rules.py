"""The answers that a profile's `login.questions` give to a screen, the best first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agent.games.mud.login.choices import WORD, Choice
from agent.games.mud.login.screen import Screen
from agent.games.mud.profile import Entry, Question, fill

ANY = "*"
DESTROYS = "It could delete or overwrite something"
IN_FULL = re.compile(r"\byes\b", re.IGNORECASE)
SPELLED_OUT = {"yes": "yes", "no": "no"}
SAME_START = 3  # letters, as of "mage" and "Magic-user"


@dataclass(frozen=True)
class Answer:
    words: str = ""  # with {name}, {account}, {password} and {last} still in them
    is_choice: bool = False  # one of several that may do
    creates: bool = False
    for_user: str = ""  # why nobody else may answer


@dataclass(frozen=True)
class Rules:
    entry: Entry
    name: str
    wishes: tuple[str, ...]

    def answers(self, questions: Sequence[Question], screen: Screen, is_new: bool) -> Iterator[Answer]:
        for question in questions:
            if (is_new or not question.new) and (groups := _groups(question, screen)) is not None:
                yield from self._answers(question, screen, groups)

    def may_choose(self, label: str) -> bool:
        return not (self.entry.destroys.search(label) or self.entry.avoided.search(label))

    def is_destructive(self, screen: Screen) -> bool:
        """A yes to it may be."""
        return any(map(self.entry.destroys.search, (*screen.asked, *screen.rows[-2:])))

    def _answers(self, question: Question, screen: Screen, groups: dict[str, str]) -> Iterator[Answer]:
        send = fill(question.send, **groups | yes_and_no(screen))
        if question.user:
            yield Answer(for_user=question.user)
        elif "{yes}" in question.send and self.is_destructive(screen):
            yield Answer(for_user=DESTROYS)
        elif question.choose or question.pick:
            for key in () if screen.has_yes_no_mark else self._chosen(question, screen):
                yield Answer(fill(send if "{choice}" in send else key, choice=key), True, question.creates)
            if send and "{choice}" not in send:
                yield Answer(send, True, question.creates)
        elif not (screen.has_yes_no_mark and re.search("{(name|account|password)}", send)):
            for words in dict.fromkeys((send, fill(question.send, **groups | SPELLED_OUT))):
                yield Answer(words, creates=question.creates)

    def _chosen(self, question: Question, screen: Screen) -> Iterator[str]:
        choices = [choice for choice in screen.choices if self.may_choose(choice.label)]
        yield from (choice.key for choice in choices if question.pick.search(choice.label))
        wishes = (*(self.wishes if question.new and question.choose else ()), *question.choose)
        for wish in wishes:
            if wish == "{name}":
                yield from _named(self.name.lower(), choices)
            elif keys := _named(wish, choices) or _abridged(wish, choices, wish in question.choose):
                yield keys[0]
        if question.when or question.after:
            yield from (wish for wish in wishes if _is_in_prose(wish, screen))
        if ANY in wishes and screen.is_menu:
            yield from (choice.key for choice in choices)


def yes_and_no(screen: Screen) -> dict[str, str]:
    """In the form that the question shows."""
    return SPELLED_OUT if any(map(IN_FULL.search, screen.asked)) else {"yes": "y", "no": "n"}


def _groups(question: Question, screen: Screen) -> dict[str, str] | None:
    """None if the rule is not for this screen."""
    if question.yes_no is not None and question.yes_no != screen.is_yes_or_no:
        return None
    if not (question.when or screen.asks):
        return None
    groups: dict[str, str] = {}
    for pattern, rows in (question.after, screen.rows), (question.when, screen.asked):
        found = next(filter(None, map(pattern.search, rows)), None)
        if pattern and not found:
            return None
        groups |= found.groupdict("") if found else {}
    return groups


def _named(wish: str, choices: list[Choice]) -> list[str]:
    """ "elf" before "half elf"."""
    having = [choice for choice in choices if wish in re.findall(r"\w+", choice.label)]
    return [choice.key for choice in sorted(having, key=lambda choice: choice.label != wish)]


def _abridged(wish: str, choices: list[Choice], is_expected: bool) -> list[str]:
    """A rule's own word may be cut short, as in "(M/F)" or "[War]". The user's need only begin alike."""
    if is_expected:
        return [choice.key for choice in choices if wish.startswith(choice.label)]
    return [choice.key for choice in choices if choice.label[:SAME_START] == wish[:SAME_START]]


def _is_in_prose(wish: str, screen: Screen) -> bool:
    has_keys = len([choice for choice in screen.choices if choice.has_key]) > 1
    return not has_keys and wish in WORD.findall(" ".join(screen.rows).lower())
