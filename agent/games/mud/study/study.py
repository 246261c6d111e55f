"""Watches what follows each command, and mends the profile by it. What is left unread may go to a model."""

import re
from collections import Counter
from collections.abc import Iterator

from agent.core.adviser import Adviser
from agent.core.skill import Event
from agent.games.mud.commands.deeds import after_first_word
from agent.games.mud.learned import Learned
from agent.games.mud.overlay import INHERITED
from agent.games.mud.study import patterns
from agent.games.mud.study.commands import CommandStudy
from agent.games.mud.study.company import RollCall
from agent.games.mud.study.labels import VERDICTS, Labelled, Labelling, keep_verdict
from agent.games.mud.study.notebook import GUESSES, SPEECH, UNREAD, Line, Notebook
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.gauges import overlooked
from agent.games.mud.wire.reader import Reader
from agent.games.mud.words import bare, content_words, keyword
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.map import Thing
from agent.games.mud.world.quirks import verb_of

SEEN_ENOUGH = 2  # times that a form must have been seen
ROOMS_SHOWN = 4  # to a model
MOST_VERDICTS = 3  # put to it
MOST_UNREAD = 12  # lines that `doctor` lists
MOST_FORMS = 100
PROMPT_WORDS = 6
LONGEST_ROUND = 7.0
OWN_BLOW = re.compile(r"\W*Your? (?!are |feel |have |take )")


class Study:
    def __init__(self, reader: Reader, learned: Learned, adviser: Adviser) -> None:
        self._reader = reader
        self._state = reader.state
        self._notebook = notebook = Notebook(reader.state, reader.exchange, learned)
        self._commands = CommandStudy(notebook)
        self._roll_call = RollCall(notebook)
        self._labelling = Labelling(notebook, adviser)
        self._forms: Counter[str] = Counter()  # of prompts and of deaths, that have yet to be seen enough
        self._fight: list[Line] = []  # the lines of the one under way
        self._has_rounds = False
        self._idle_at = 0.0  # when the hero was last found to have struck no blow unasked
        self._sized_up: dict[str, Thing] = {}  # by the command whose verdict is still unread

    @property
    def _is_on(self) -> bool:
        return self._state.profile.learning.enabled and self._reader.presence.in_world

    def note_line(self, text: str, colour: str, reading: str, foe: str) -> None:
        """`foe`: of the moment before the line was read."""
        asked = self._reader.exchange.asked
        if text and (self._reader.presence.in_world or (asked and asked.wants_room)):
            line = Line(text, colour, reading, asked, foe)
            self._notebook.lines.append(line)
            if foe:
                self._fight = [*self._fight[-MOST_FORMS:], line]

    def note_prompt(self, text: str) -> None:
        """A line on which the server has fallen quiet, and which the profile does not know for a prompt."""
        self.note_line(text, "", "prompt", "")
        pattern = patterns.with_slots(text, {}, least=1)
        is_prose = text.endswith("?") or len(content_words(text)) > PROMPT_WORDS
        is_known = self._state.profile.room.prompt.search(text)
        if self._is_on and not (is_prose or is_known) and self._is_seen_enough(pattern):
            self._try_prompt(f"{pattern} ?")

    def _try_prompt(self, pattern: str) -> None:
        if self._notebook.fits(pattern, lambda line: line.reading == "prompt" or not line.is_of_a_room):
            self._notebook.keep({"room": {"prompt": [pattern]}})

    def _is_seen_enough(self, form: str) -> bool:
        if form and (form in self._forms or len(self._forms) < MOST_FORMS):
            self._forms[form] += 1
        return self._forms[form] == SEEN_ENOUGH

    def note_reply(self, asked: Asked) -> None:
        if not self._is_on:
            return
        state, commands = self._state, self._state.profile.commands
        if asked.command == commands.vitals:
            state.note(overlooked(state.profile, [line.text for line in self._notebook.reply_to(asked)]))
        elif commands.size_up and verb_of(asked.command) == verb_of(commands.size_up):
            self._read_verdict(asked)
        self._commands.note_reply(asked)
        self._roll_call.note_reply(asked)
        if not self._reader.exchange.outbox:
            self._ask_about_rooms()
            self._ask_about_sheet()

    def _read_verdict(self, asked: Asked) -> None:
        """By its drift, with the creature's name left out: "a tough old rat" is no verdict."""
        profile, foe = self._state.profile, self._state.location.named_in(after_first_word(asked.command))
        lines = [line for line in self._notebook.reply_to(asked) if line.reading == UNREAD]
        if not foe or asked.refused or profile.hear.verdict_in(" ".join(asked.lines)) is not None:
            return
        if any(profile.hear.protected.search(line.text) for line in lines):
            return
        for line in lines:
            words = re.sub(re.escape(bare(foe.name)), "", line.text, flags=re.IGNORECASE)
            drift = next((verdict for verdict in profile.learning.verdicts if verdict.when.search(words)), None)
            if drift and keep_verdict(self._notebook, line, bare(foe.name), drift.levels):
                return
        matters = (f"verdict {number + 1}" for number in range(MOST_VERDICTS))
        if lines and (matter := next(filter(self._labelling.may_ask, matters), "")):
            self._sized_up[asked.command] = foe
            self._labelling.ask(matter, lines)

    def _ask_about_rooms(self) -> None:
        """At once if no exits are found. Else after a few, unless the server spells out what is in them."""
        state = self._state
        is_lost = state.room.exits is None and not state.location.dark
        is_guessing = len(state.places) >= ROOMS_SHOWN and not state.location.vouched
        if (is_lost or is_guessing) and self._labelling.may_ask("room"):
            lines = [line for line in self._notebook.lines if line.is_of_a_room]
            self._labelling.ask("room", [line for line in lines if line.reading not in ("prompt", "echo", *SPEECH)])

    def _ask_about_sheet(self) -> None:
        state, reports = self._state, self._reader.exchange.timing.reports
        is_unread = "health" not in state.body.stats or not state.body.has_levels or state.pack.carried is None
        if is_unread and self._labelling.may_ask("sheet"):
            lines = [line for line in self._notebook.lines if line.command in reports]
            self._labelling.ask("sheet", [line for line in lines if line.reading in (*GUESSES, "prompt")])

    def sift(self, events: list[Event]) -> list[Event]:
        """Called whenever there may be news."""
        if not self._is_on:
            return events
        self._reader.prose.blows.mind_lull()
        self._roll_call.look_around()
        self._mind_rounds()
        if self._fight and not self._state.fight.foe:
            self._review_fight({event.kind for event in events})
        if labelled := self._labelling.collect():
            self._read_again(labelled)
        return self._roll_call.sift(events)

    def _mind_rounds(self) -> None:
        """On some servers an attack is one blow, and the hero would stand idle after it."""
        state, fight = self._state, self._state.fight
        if self._has_rounds or not (fight.foe and fight.chosen and state.profile.dialect.rounds):
            return
        unasked = [line.text for line in self._fight if not line.asked]
        self._has_rounds = any(OWN_BLOW.match(text.replace(state.name, "You")) for text in unasked)
        if state.now - max(fight.began, self._idle_at) > LONGEST_ROUND and not self._has_rounds:
            self._idle_at = state.now
            if self._is_seen_enough("no rounds"):
                self._notebook.keep({"dialect": {"rounds": False}})

    def _review_fight(self, outcome: set[str]) -> None:
        """A form that has come once in each of two fights that were won, and last, is of the foe's death."""
        lines, self._fight = self._fight, []
        if "kill" in outcome and verb_of(lines[-1].command) != verb_of(self._state.profile.commands.attack):
            self._has_rounds = True
        if any(line.reading in ("slain", "death", "calm", "leaves") for line in lines):
            return
        unread = [line for line in lines if line.reading in (*GUESSES, "strikes") and not line.is_of_a_room]
        forms = [_form_of_death(line) for line in unread if keyword(line.foe) in content_words(line.text)]
        for form in forms[-1:] if "kill" in outcome else ():
            if forms.count(form) == 1 and self._is_seen_enough(form) and self._notebook.fits(form, lambda it: it.foe):
                self._notebook.keep({"hear": {"slain": [form]}})
        if "fled" not in outcome:
            self._labelling.ask("fight", unread)

    def _read_again(self, labelled: list[Labelled]) -> None:
        state, commands = self._state, self._state.profile.commands
        for line, label, _ in labelled:
            if label in VERDICTS and (foe := self._sized_up.pop(line.command, None)):
                level = state.body.level
                state.bestiary.note(key_of(foe), level=level + VERDICTS[label], sized_at=level, unreachable=False)
            elif line.is_of_a_room:
                self._reader.exchange.chore(commands.look)
            elif not line.foe:
                self._reader.exchange.chore(commands.vitals, commands.inventory, commands.equipment)

    def findings(self) -> Iterator[str]:
        """For `doctor`: what has been learned, and what is still unread."""
        state, learned = self._state, self._notebook.learned
        for table in ("commands", "dialect", "room", "hear"):
            for entry, value in learned.tables.get(table, {}).items():
                yield f"learned {table}.{entry}: {_shown(value)}"
        if learned.tables and learned.path:
            yield learned.failure or f"kept in {learned.path}"
        found = {"exits": state.room.exits is not None, "health": "health" in state.body.stats}
        found |= {"level": state.body.has_levels, "the pack": state.pack.carried is not None}
        if missing := [name for name, is_found in found.items() if not is_found]:
            yield f"not found: {', '.join(missing)}"
        unread = {line.text.strip(): line.command for line in self._notebook.lines if line.reading == UNREAD}
        worded = [(text, command) for text, command in unread.items() if self._is_still_unread(text)]
        for text, command in worded[:MOST_UNREAD]:
            yield f"unread, after {command}: {text}" if command else f"unread: {text}"
        if len(worded) > MOST_UNREAD:
            yield f"unread: {len(worded) - MOST_UNREAD} more"

    def _is_still_unread(self, text: str) -> bool:
        profile = self._state.profile
        return bool(content_words(text) and not (profile.hear.unknown.search(text) or overlooked(profile, [text])))


def _form_of_death(line: Line) -> str:
    form = patterns.whole(line.text, patterns.names_in(line.text, bare(line.foe), patterns.NAME))
    return form if patterns.NAME in form else ""


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        value = ", ".join(str(entry) for entry in value if entry != INHERITED)
    return str(value) or "none"
