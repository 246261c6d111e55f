"""Finds which commands the server lacks, and what it calls them instead."""

import re
from collections import Counter, deque

from agent.games.mud.study import patterns
from agent.games.mud.study.notebook import UNREAD, Notebook
from agent.games.mud.wire.asking import Asked
from agent.games.mud.words import content_words
from agent.games.mud.world.quirks import verb_of

NONSENSE = "xyqzzv"
MOST_PROBES = 3
MOST_SILENCES = 3
OF_LOOT = re.compile(
    r"^you (get|take|pick|receive|loot|find|search|can|do)|^(it|the)\w*\b.*\b(nothing|empty)", re.IGNORECASE
)
SHORT_REPLY = 2  # lines
MAY_BE_UNKNOWN = (UNREAD, "absent", "refused")  # readings
# The entries of `[commands]` that work in any room or in none. Others, such as `wares`, may be a shop's own.
SPARED = ("equipment", "vitals", "who", "exits", "skills", "spells", "size_up", "rest", "sleep", "flee", "search")
NEEDED = ("inventory", "attack", "take", "take_from", "loot", "wield", "wear", "hold", "remove")
LISTS = ("rise", "rescue", "autoexit", "setup")
LOCAL = ("wares", "buy", "sell", "value", "appraise", "advance", "practise", "train")


class CommandStudy:
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._state = notebook.state
        self._puzzles: deque[Asked] = deque(maxlen=8)  # short replies that may have meant "no such command"
        self._probes = 0
        self._silent_loots: int | None = 0  # None once one has been answered
        self._knows_the_wording = "unknown" in notebook.learned.tables.get("hear", {})
        self._worked: set[str] = set()
        self._failures: Counter[str] = Counter()
        self._replaced: dict[str, str] = {}  # each entry as it was at first

    def note_reply(self, asked: Asked) -> None:
        if asked.wants_room or not asked.command[:1].isalpha():
            return
        lines = [line.text for line in self._notebook.reply_to(asked)]
        if refusal := next(filter(self._state.profile.hear.unknown.search, lines[:SHORT_REPLY]), ""):
            self._knows_the_wording = True
            self._note_unknown(asked.command, refusal)
        elif asked.command == NONSENSE:
            self._learn_wording(asked)
        elif self._is_looting(asked.command):
            self._note_looting(lines)
        elif not self._knows_the_wording and 0 < len(lines) <= SHORT_REPLY and any(asked.reply):
            self._puzzle_over(asked)
        elif lines:
            self._worked.add(verb_of(asked.command))

    def _is_looting(self, command: str) -> bool:
        loot = self._state.profile.commands.loot
        return bool(loot) and command.rpartition(" ")[0] == loot.rpartition(" ")[0] and command.endswith("corpse")

    def _note_looting(self, lines: list[str]) -> None:
        """Where a server says nothing to it, each try would cost a long wait."""
        if any(map(OF_LOOT.search, lines)):
            self._silent_loots = None
        elif self._silent_loots is not None:
            self._silent_loots += 1
            if self._silent_loots == MOST_SILENCES:
                self._notebook.keep({"commands": {"loot": ""}})

    def _puzzle_over(self, asked: Asked) -> None:
        self._puzzles.append(asked)
        if self._probes < MOST_PROBES and asked.chore and NONSENSE not in self._notebook.exchange.outbox:
            self._probes += 1
            self._notebook.exchange.chore(NONSENSE)

    def _learn_wording(self, asked: Asked) -> None:
        """It must have answered another command too, unless it names the word."""
        notebook = self._notebook
        for line in notebook.reply_to(asked)[:SHORT_REPLY]:
            pattern = patterns.whole(line.text, {NONSENSE: patterns.ANYTHING})
            is_borne_out = NONSENSE in line.text.lower() or any(line.text in puzzle.lines for puzzle in self._puzzles)
            if is_borne_out and notebook.fits(pattern, lambda it: it.asked and it.reading in MAY_BE_UNKNOWN):
                self._knows_the_wording = notebook.keep({"hear": {"unknown": [pattern]}})
                for puzzle in list(self._puzzles):
                    self.note_reply(puzzle)
                return

    def _note_unknown(self, command: str, refusal: str) -> None:
        """Some servers answer alike when it is the thing that they do not know."""
        verb, commands = verb_of(command), self._state.profile.commands
        local = [verb_of(text) for text in (*(getattr(commands, name) for name in LOCAL), *commands.revive)]
        if verb in self._worked or verb == NONSENSE or (verb in local and command != commands.skills):
            return
        self._failures[verb] += 1
        unmistakable = command, *map(verb_of, (commands.size_up, *commands.setup, *commands.autoexit))
        is_sure = verb in unmistakable or verb in content_words(refusal)
        if is_sure or self._failures[verb] > 1:
            self._replace(verb, command, is_sure)

    def _replace(self, verb: str, command: str, is_sure: bool) -> None:
        state, commands = self._state, self._state.profile.commands
        synonym, entries = self._synonym(verb), dict[str, object]()
        is_needed = any(verb_of(getattr(commands, name)) == verb for name in NEEDED)
        for name in (*SPARED, *NEEDED):
            if verb_of(template := getattr(commands, name)) == verb:
                first = self._replaced.setdefault(name, template)
                fallback = first if name in NEEDED else ""
                entries[name] = template.replace(verb, synonym, 1) if synonym else fallback
        for name in LISTS:
            if verb in map(verb_of, getattr(commands, name)):
                entries[name] = tuple(text for text in getattr(commands, name) if verb_of(text) != verb)
        if is_sure or not is_needed:
            state.quirks.note_unknown_verb(verb)
        is_a_report = command in self._notebook.exchange.timing.reports
        if entries and self._notebook.keep({"commands": entries}) and is_a_report:
            self._notebook.exchange.chore(synonym)

    def _synonym(self, verb: str) -> str:
        later = [
            word for row in self._state.profile.learning.synonyms if verb in row for word in row[row.index(verb) + 1 :]
        ]
        return next(filter(self._state.quirks.knows, later), "")
