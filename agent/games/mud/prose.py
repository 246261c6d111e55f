"""Reads the lines that are not a room: speech, refusals, blows, comings and goings, lists of goods."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.map import Thing
from agent.games.mud.profile import Pattern
from agent.games.mud.state import LASTING, MOST_DIGITS, PASSING, MudState
from agent.games.mud.words import ARTICLE, bare, ungrouped

REFUSALS = ("passing", "tired", "lying", "closed", "refused")
UNASKED = ("tell", "speech", "arrives", "leaves", "struck")  # such a line answers no command
MOST_GOODS = 200


@dataclass
class Asked:
    """A command on its way, and what has come of it."""

    command: str
    at: float
    room: str
    shown: int  # how many rooms had been shown before it
    chore: bool  # the client's own housekeeping, which no skill is waiting for
    answered: float | None = None  # when the last line of its reply came
    roomless: bool = False  # it should bring a room, and none has begun to come
    refused: bool = False
    reply: list[str] = field(default_factory=list)  # the part that nothing else made sense of


class Prose:
    def __init__(self, state: MudState, chore: Callable[[str], None]) -> None:
        self.state = state
        self.hear = state.profile.hear
        self.asked: Asked | None = None
        self.events: list[Event] = []
        self._chore = chore
        self.listing = ""  # carried or worn, while its rows are coming
        self._rows: list[str] = []
        # The first pattern that matches has the line. Speech leads, so that nobody can speak in the server's name.
        self._readers: dict[str, Callable[[re.Match[str], str], None]] = {
            "tell": self._speech,
            "speech": self._speech,
            "kicked": lambda found, kind: None,
            "pager": lambda found, kind: None,
            "death": self._death,
            "slain": self._slain,
            "struck": self._struck,
            "strikes": self._strikes,
            "calm": lambda found, kind: state.calm(),
            "moved": lambda found, kind: chore(state.profile.commands.look),
            "arrives": self._arrives,
            "leaves": self._leaves,
            "bare": self._bare,
            "carried": self._list,
            "worn": self._list,
            **dict.fromkeys(REFUSALS, lambda found, kind: self.refuse(found.string, kind)),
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
        return "vitals" if self.gauge(line) else self._row(line)

    def gauge(self, line: str) -> bool:
        groups = [found.groupdict() for pattern in self.hear.vitals.root if (found := pattern.search(line))]
        numbers = {name: text for group in groups for name, text in group.items() if text}
        self.state.note({name: int(text) for name, text in numbers.items() if re.fullmatch(r"-?\d{1,12}", text)})
        return bool(groups)

    def _speech(self, found: re.Match[str], kind: str) -> None:
        who, text = _group(found, "who"), one_line(_group(found, "text"), 300)
        npc = bool(ARTICLE.match(who)) or any(thing.name == who for thing in self.state.things("creature"))
        addressed = kind == "tell" or self.state.name.lower() in re.findall(r"\w+", text.lower())
        data = {"addressed": addressed, "npc": npc, "private": kind == "tell"}
        self.events.append(Event("speech", text, self.state.name if who == "You" else who, data=data))

    def refuse(self, words: str, kind: str) -> None:
        state, asked = self.state, self.asked
        state.tired |= kind == "tired"
        state.lying |= kind == "lying"
        if not asked or asked.chore or asked.refused:
            return
        asked.refused, asked.roomless, state.heading, text = True, False, "", one_line(words)
        if kind not in ("tired", "lying") and not state.foe:
            passing = kind == "passing" or asked.command.partition(" ")[0] in state.profile.manners.attacks
            state.bar(asked.room, state.way(asked.command) or asked.command, text, PASSING if passing else LASTING)
        self.events.append(Event("refused", text, data={"cause": kind}))

    # Fights

    def _struck(self, found: re.Match[str], kind: str) -> None:
        state, name, damage = self.state, _group(found, "name"), found.groupdict().get("damage") or ""
        if not state.foe:
            self.events.append(Event("attacked", f"Attacked by {name}", name, important=True))
        if not state.hostile(name):
            state.attackers.append(bare(name))
        state.clash(state.foe or name)
        state.wounds += 1
        if damage.isdecimal() and len(damage) <= MOST_DIGITS and "health" in state.stats:
            state.stats["health"] -= int(damage)
            state.hardest_blow = max(state.hardest_blow, int(damage))
        else:
            self._chore(state.profile.commands.vitals)

    def _strikes(self, found: re.Match[str], kind: str) -> None:
        if self.state.foe:
            self.state.clash(self.state.foe)

    def _slain(self, found: re.Match[str], kind: str) -> None:
        state, name, killer = self.state, _group(found, "name"), found.groupdict().get("who")
        ours = bare(name) == bare(state.foe)
        state.remove(name)
        if killer.lower() == state.name.lower() if killer else ours:
            state.kills += 1
            self.events += [Event("kill", f"Killed {name}"), *state.marks("kills", state.kills)]
            state.calm()
            self._chore(state.profile.commands.look)
            self._chore(state.profile.commands.vitals)

    def _death(self, found: re.Match[str], kind: str) -> None:
        state, commands = self.state, self.state.profile.commands
        cause = bare(state.foe) or "unknown"
        self.events.append(Event("death", f"Died in {state.room.name}", important=True, data={"cause": cause}))
        state.calm()
        state.heading, state.lying, state.carried, state.worn = "", False, None, []
        for command in (commands.look, commands.vitals, commands.inventory, commands.equipment):
            self._chore(command)

    # Company

    def _arrives(self, found: re.Match[str], kind: str) -> None:
        self.state.add(being(_group(found, "name")))

    def _leaves(self, found: re.Match[str], kind: str) -> None:
        name, way = _group(found, "name"), found.groupdict().get("way")
        if way and any(thing.name == name for thing in self.state.things("person")):
            self.events.append(Event("left", f"{name} went {way}", name, data={"way": way}))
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
        name = (self.hear.worn_row if self.listing == "worn" else self.hear.carried_row).part(line, "name")
        # A sentence is the world going on, not one more item.
        if not name or name.endswith((".", "!")) or len(self._rows) > MOST_GOODS:
            self.finish()
            return ""
        self._rows += ungrouped(one_line(name, 80))
        return f"{self.listing}_row"

    def finish(self) -> None:
        """A list that was coming is complete."""
        if self.listing == "carried":
            self.events += self.state.carry(self._rows)
        elif self.listing == "worn":
            self.state.worn = self._rows
        self.listing, self._rows = "", []


def being(name: str, busy: bool = False) -> Thing:
    """Where the server does not say, whoever has a proper name is taken for a player."""
    if ARTICLE.match(name) or name[:1].islower():
        return Thing(name, "creature", busy=busy)
    return Thing(name.partition(" ")[0], "person", busy=busy)


def _group(found: re.Match[str], name: str) -> str:
    return (found.groupdict().get(name) or found[0]).strip()
