"""A model's rules about what the hero has yet to hear of, such as "never kill boars". Each binds once it has."""

from collections.abc import Sequence
from math import inf

from agent.control.scripts import Scripts
from agent.language.rules import MAX_RULES
from agent.language.script import Script

LOOK_AGAIN = 0.3  # seconds: sooner than a creature that has come into sight can be attacked


class AwaitedRules:
    def __init__(self, scripts: Scripts) -> None:
        self.lines: list[str] = []
        self._scripts = scripts
        self._known: set[str] = set()
        self._looked = -inf

    def amend(self, lines: Sequence[str], removals: Sequence[str]) -> None:
        staying = [line for line in self.lines if not any(words.lower() in line.lower() for words in removals)]
        self.lines = list(dict.fromkeys([*staying, *lines]))[-MAX_RULES:]

    def understood(self, now: float) -> Script | None:
        """Those that have come to make sense."""
        if not self.lines or abs(now - self._looked) < LOOK_AGAIN:
            return None
        self._looked, names = now, {noun.name for noun in self._scripts.nouns()}
        if self._known >= names:
            return None
        self._known = names
        script = self._scripts.read(self.lines, may_rule=True)
        self.lines = script.awaited
        return script if script.rules else None
