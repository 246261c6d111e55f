"""Reads the lines that are not a room: speech, refusals, blows, comings and goings, lists of goods."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.blows import Blows
from agent.games.mud.listing import FLAGS, TWINS, being
from agent.games.mud.profile import Pattern
from agent.games.mud.speech import Speech
from agent.games.mud.state import LASTING, PASSING, MudState
from agent.games.mud.words import BONUS, group, ungrouped

REFUSALS = ("passing", "tired", "lying", "locked", "closed", "absent", "unknown", "refused")
# Such a line answers no command.
UNASKED = ("tell", "speech", "arrives", "leaves", "struck", "hungry", "thirsty", "condition")
MOST_GOODS = 200


@dataclass
class Asked:
    """A command on its way, and what has come of it."""

    command: str
    at: float
    room: str
    shown: int  # how many rooms had been shown before it
    chore: bool  # the client's own housekeeping, which no skill is waiting for
    wants_room: bool = False  # it is a look or a move
    roomless: bool = False  # and no room has begun to come
    answered: float | None = None  # when the last line of its reply came
    refused: bool = False
    lines: list[str] = field(default_factory=list)
    reply: list[str] = field(default_factory=list)  # those that nothing else made sense of


class Prose:
    def __init__(self, state: MudState, chore: Callable[[str], None]) -> None:
        self.state = state
        self.hear = state.profile.hear
        self.asked: Asked | None = None
        self.events: list[Event] = []
        self.speech = Speech(state)
        self.blows = blows = Blows(state, chore, lambda event: self.events.append(event))
        self._chore = chore
        self.listing = ""  # carried or worn, while its rows are coming
        self._rows: list[tuple[str, str]] = []  # each name with its slot
        # The first pattern that matches has the line. Speech leads, so that nobody can speak in the server's name.
        self._readers: dict[str, Callable[[re.Match[str], str], None]] = {
            "tell": self._speech,
            "speech": self._speech,
            "kicked": lambda found, kind: None,
            "pager": lambda found, kind: None,
            "death": lambda found, kind: blows.died(),
            "slain": lambda found, kind: blows.slain(found),
            "experience": lambda found, kind: blows.rewarded(),
            "level": lambda found, kind: chore(state.profile.commands.vitals),
            "calm": lambda found, kind: blows.calmed(),
            **dict.fromkeys(REFUSALS[:-1], self._refusal),
            "bare": self._bare,
            "carried": self._list,
            "worn": self._list,
            "refused": self._refusal,
            "strikes": lambda found, kind: blows.strikes(),
            "struck": lambda found, kind: blows.struck(found),
            "moved": lambda found, kind: chore(state.profile.commands.look),
            "arrives": lambda found, kind: state.add(being(group(found, "name"))),
            "leaves": self._leaves,
            "given": lambda found, kind: chore(state.profile.commands.inventory),
            "exits_off": lambda found, kind: self._switch_exits_on(),
            **dict.fromkeys(("hungry", "thirsty", "ghost", "warned"), lambda found, kind: state.conditions.add(kind)),
        }

    def read(self, line: str, only: tuple[str, ...] = ()) -> str:
        """Take in a line, and tell which of the profile's patterns it matched, if any."""
        for kind in only or self._readers:
            pattern: Pattern = getattr(self.hear, kind)
            if found := pattern.search(line):
                self._readers[kind](found, kind)
                return kind
        if only:
            return ""
        kind = "vitals" if self.gauge(line) else self._row(line) or self.blows.other(line)
        if not kind:
            self.speech.acted(line)
        return kind

    def gauge(self, line: str) -> bool:
        groups = [found.groupdict() for pattern in self.hear.vitals.root if (found := pattern.search(line))]
        numbers = {name: text.replace(",", "") for each in groups for name, text in each.items() if text}
        self.state.note({name: int(text) for name, text in numbers.items() if re.fullmatch(r"-?\d{1,12}", text)})
        return bool(groups)

    def prompted(self, prompt: str) -> None:
        self.state.prompt_has_health |= self.gauge(prompt)
        self.blows.prompted()
        self.finish()
        self.events += self.speech.end()

    def pause(self) -> None:
        """The server has stopped sending."""
        self.finish()
        self.events += self.speech.pause()

    def _speech(self, found: re.Match[str], kind: str) -> None:
        self.events += self.speech.begin(found, private=kind == "tell")
        if self.state.is_creature(group(found, "who")):
            self.state.greeted = self.state.here, self.state.now

    def _refusal(self, found: re.Match[str], kind: str) -> None:
        self.refuse(found.string, kind)

    def refuse(self, words: str, kind: str) -> None:
        state, asked = self.state, self.asked
        state.tired |= kind == "tired"
        state.lying |= kind == "lying"
        if not asked or asked.refused:
            return
        asked.refused, asked.roomless, state.heading, text = True, False, "", one_line(words)
        if asked.chore:
            return
        if kind not in ("tired", "lying") and not state.foe:
            passing = kind == "passing" or asked.command.partition(" ")[0] in state.profile.manners.attacks
            state.refused(asked.room, state.way(asked.command) or asked.command, text, PASSING if passing else LASTING)
        self.events.append(Event("refused", text, data={"cause": kind}))

    def _switch_exits_on(self) -> None:
        """The command is a toggle, which our first try has switched off."""
        state, command = self.state, self.asked.command if self.asked else ""
        if command in state.profile.commands.autoexit and "exits off" not in state.conditions:
            state.conditions.add("exits off")
            self._chore(command)

    def _leaves(self, found: re.Match[str], kind: str) -> None:
        name, way = group(found, "name"), found.groupdict().get("way")
        if way and any(thing.name == name for thing in self.state.things("person")):
            self.events.append(Event("left", f"{name} went {way}", name, data={"way": way}))
        self.blows.left(name)
        self.state.remove(name)

    # Goods

    def _list(self, found: re.Match[str], kind: str) -> None:
        self.finish()
        self.listing = kind

    def _bare(self, found: re.Match[str], kind: str) -> None:
        worn = self.asked and self.asked.command == self.state.profile.commands.equipment
        self._list(found, "worn" if worn else "carried")
        self.finish()

    def _row(self, line: str) -> str:
        if not self.listing:
            return ""
        found = (self.hear.worn_row if self.listing == "worn" else self.hear.carried_row).search(line)
        name = FLAGS.sub("", group(found, "name")) if found else ""
        # A sentence is the world going on, not one more item.
        if not (found and name) or name.endswith((".", "!")) or len(self._rows) > MOST_GOODS:
            self.finish()
            return ""
        twins, slot = TWINS.search(line), found.groupdict().get("slot") or ""
        count = min(MOST_GOODS, int(twins[1] or twins[2])) if twins else 1
        name = one_line(re.split(r" ?\.\.\.? ?It | [(\[]", BONUS.sub(r" \1", name))[0], 80)
        self._rows += [(one, one_line(slot, 30)) for one in ungrouped(name)] * count
        return f"{self.listing}_row"

    def bare_list(self, lines: list[str]) -> None:
        """An inventory without a heading, in which what is in use is marked: "Knife (wielded)." """
        rows = [found for line in lines[:MOST_GOODS] if (found := self.hear.item_row.search(line))]
        if rows or not any(lines):
            named = [(one_line(found["name"], 80), found.groupdict().get("slot") or "") for found in rows]
            self.events += self.state.carry([name for name, slot in named if not slot])
            self.events += self.state.wear([(name, slot) for name, slot in named if slot])

    def finish(self) -> None:
        """A list that was coming is complete."""
        if self.listing == "carried":
            self.events += self.state.carry([name for name, _ in self._rows])
        elif self.listing == "worn":
            self.events += self.state.wear(self._rows)
        self.listing, self._rows = "", []
