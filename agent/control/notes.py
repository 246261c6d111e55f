"""The notes that the model is shown: its own, and the operator's, which it cannot replace or push out."""

from collections.abc import Iterable

from agent.core.messages import Receipt
from agent.core.text import one_line

MAX_NOTES, NOTE_LENGTH = 12, 200


def topic_of(note: str) -> str:
    return note.partition(":")[0].strip().lower()


class Notebook:
    def __init__(self, lines: Iterable[str] = (), operators: Iterable[str] = ()) -> None:
        self.lines = list(lines)
        self.operators = list(operators)  # those of the lines that the operator wrote
        self.edits = 0

    def add(self, note: str) -> str:
        """It takes the place of the model's older note on its topic. Gives the reason if it is not kept."""
        if note in self.lines:
            return ""
        if topic_of(note) in map(topic_of, self.operators):
            return "the operator wrote the note on that topic"
        if len(self.operators) >= MAX_NOTES:
            return "the operator's notes leave no room"
        self.lines = [*(old for old in self.lines if topic_of(old) != topic_of(note)), note]
        if len(self.lines) > MAX_NOTES:
            self.lines.remove(next(old for old in self.lines if old not in self.operators))
        return ""

    def rewrite(self, typed: Iterable[str]) -> Receipt:
        lines = [note for line in typed if (note := one_line(line, 2 * NOTE_LENGTH))]
        if len(lines) > MAX_NOTES or any(len(note) > NOTE_LENGTH for note in lines):
            return Receipt("refused", f"Keep to {MAX_NOTES} notes of {NOTE_LENGTH} characters. Nothing was changed.")
        self.operators = [note for note in lines if note in self.operators or note not in self.lines]
        self.lines = lines
        self.edits += 1
        return Receipt("done", "The notes are saved.")
