"""What the server has shown since the last answer, read as a question."""

import re
from dataclasses import dataclass
from functools import cached_property

from agent.games.mud.login.choices import WORD, Choice, choices_in, explained_in

ASKING = re.compile(r"[?:>\])]$")
REQUESTING = "(re-?)?(enter|type)|choose|pick|select|press|hit|give|input|confirm|create|repeat"
REQUEST = re.compile(rf"(?:^\W*|[.!] +)(please |now )*({REQUESTING})\b", re.IGNORECASE)
HINT = re.compile(r"""\b(type|enter|use|try) +(['"<]|help\b|\w+ (to|for)\b)""", re.IGNORECASE)  # as news is full of
CUE = re.compile(r"\?|\b(choose|choices?|select\w*|pick|options?|menu|enter|which)\b", re.IGNORECASE)
YES_NO = re.compile(r"\by(?:\W?es)?\W{0,3}(?:/|\bor\b|,|\|)\W{0,3}no?\b|\bno?/y(?:es)?\b|\[yn\]", re.IGNORECASE)
AUXILIARY = re.compile(
    r"(?:^\W*|[.,!] +)(is|are|do|does|did|have|would|will|shall|should)\b(?!.*\bor\b)[^.?]*\?\W*$", re.IGNORECASE
)
GAUGE = re.compile(r"\b(hp|hits?|health|h)\W{0,2}-?\d|\d\W?(hp|hits?|health|h)\b", re.IGNORECASE)
# A prompt of only these words does not say what it is for.
EMPTY_WORDS = frozenset("y n yes no or your make a choice selection select choose option answer input".split())  # noqa: SIM905
LOOK_BACK = 3  # rows of words before such a prompt, in which its question may stand
MENU_ENDS_WITHIN = 4


@dataclass(frozen=True)
class Screen:
    rows: tuple[str, ...]  # at least one, and none blank
    is_open: bool = False  # the last has no line end

    @property
    def last(self) -> str:
        return self.rows[-1]

    @property
    def is_waiting(self) -> bool:
        """It ends as the server's turn does."""
        return self.is_open or bool(ASKING.search(self.last))

    @property
    def shows_health(self) -> bool:
        return self.is_waiting and bool(GAUGE.search(self.last)) and "?" not in self.last

    @cached_property
    def asked(self) -> list[str]:
        """The rows that may be the question, the last first."""
        is_hint = HINT.search(self.last) and not ASKING.search(self.last)
        if self.is_waiting and _says_something(self.last) and not is_hint:
            return [self.last]
        worded = [row for row in self.rows[:-1] if WORD.search(row)][-LOOK_BACK:]
        return [self.last, *(row for row in reversed(worded) if _asks(row))]

    @property
    def question(self) -> str:
        return next((row for row in self.asked if _says_something(row) and _asks(row)), self.last)

    @property
    def has_yes_no_mark(self) -> bool:
        return any(map(YES_NO.search, self.asked))

    @property
    def is_yes_or_no(self) -> bool:
        return self.has_yes_no_mark or (bool(AUXILIARY.search(self.question)) and not self.choices)

    @cached_property
    def choices(self) -> list[Choice]:
        return [] if self.has_yes_no_mark else [*choices_in(self.rows), *explained_in(self.rows)]

    @property
    def is_menu(self) -> bool:
        """News has numbered lines too, but further from the prompt, and it asks for no choice."""
        end = self.rows[-MENU_ENDS_WITHIN:]
        is_near = any(choice.row in end and choice.has_key for choice in self.choices)
        return len(self.choices) > 1 and (is_near or any(map(CUE.search, self.rows)))

    @property
    def asks(self) -> bool:
        """If only in passing, as news may."""
        return not self.shows_health and (any(map(_asks, self.asked)) or self.has_yes_no_mark or self.is_menu)

    @property
    def insists(self) -> bool:
        """It asks beyond doubt, so that `look` would be taken for the answer."""
        if self.shows_health or self.has_yes_no_mark or self.is_menu:
            return self.asks
        if self.is_waiting and _asks(self.last):
            return True
        rows = [row for row in self.rows[-LOOK_BACK:] if _says_something(row) and not HINT.search(row)]
        return any(map(_asks, rows[-1:]))

    @property
    def key(self) -> tuple[str, ...]:
        """The same whenever this question is put, whatever complaint comes before it."""
        labels = [choice.label for choice in self.choices if choice.has_key and self.is_menu]
        return tuple(re.sub(r"\d+", "", text) for text in (self.question, *labels))


def _says_something(row: str) -> bool:
    return not EMPTY_WORDS.issuperset(WORD.findall(row.lower()))


def _asks(row: str) -> bool:
    is_question = re.search(r"[A-Za-z].*(\?( *[\[(].*[\])])?[\s:>]*|:)$", row)
    return bool(is_question or REQUEST.search(row)) or row.strip() in (":", "?")
