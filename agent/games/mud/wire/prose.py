"""Reads the lines that are not a room: speech, refusals, blows, comings and goings, lists of goods."""

import re
from collections.abc import Callable

from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.entries import Pattern
from agent.games.mud.profile import Hearing
from agent.games.mud.wire import authorship
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.blows import OF_THE_HERO, Blows
from agent.games.mud.wire.company import CompanyWatch
from agent.games.mud.wire.exchange import Exchange
from agent.games.mud.wire.gauges import numbers_in, overlooked
from agent.games.mud.wire.listing import being, is_common
from agent.games.mud.wire.lists import Lists
from agent.games.mud.wire.speech import Speech
from agent.games.mud.wire.watch import Watch
from agent.games.mud.words import group, keyword
from agent.games.mud.world.map import Thing
from agent.games.mud.world.refusals import LASTING, PASSING
from agent.games.mud.world.state import MudState

REFUSALS = ("passing", "tired", "lying", "locked", "closed", "absent", "unknown", "overloaded", "refused")
SPOKEN = ("tell", "speech", "channel")
NEVER_QUOTED = (
    "kicked",
    "death",
    "slain",
    "struck",
    "arrives",
    "leaves",
    "vitals",
    "ghost",
    "warned",
    "carried",
    "worn",
)
# Such a line answers no command.
UNASKED = (*SPOKEN, "emote", "more speech", "given", "arrives", "leaves", "struck", "hungry", "thirsty", "condition")


class Prose:
    def __init__(self, state: MudState, exchange: Exchange) -> None:
        self.state = state
        self.exchange = exchange
        self.events: list[Event] = []
        self.speech = Speech(state)
        self.watch = Watch(state)
        self.company = CompanyWatch(state, exchange)
        self.lists = Lists(state, self.watch, self.tell)
        self.blows = blows = Blows(state, exchange.chore, self.watch.check, self.tell)
        self._prompt = ""  # one that is yet to be believed
        self._has_switched_exits_back = False
        # The first pattern that matches has the line.
        self._readers: dict[str, Callable[[re.Match[str], str], None]] = {
            "kicked": lambda found, kind: None,
            "pager": lambda found, kind: None,
            "death": lambda found, kind: blows.forget(),
            "slain": lambda found, kind: blows.slain(found),
            "experience": lambda found, kind: blows.rewarded(found.string),
            "level": lambda found, kind: exchange.chore(state.profile.commands.vitals),
            "calm": lambda found, kind: blows.calmed(),
            **dict.fromkeys(REFUSALS[:-1], self._refusal),
            "bare": self._bare,
            **dict.fromkeys(("carried", "worn"), self._heading),
            "refused": self._refusal,
            "strikes": lambda found, kind: blows.strikes(),
            "struck": lambda found, kind: blows.struck(found),
            "moved": lambda found, kind: exchange.chore(state.profile.commands.look),
            "arrives": lambda found, kind: self._arrives(group(found, "name")),
            "leaves": self._leaves,
            "given": lambda found, kind: None,
            "exits_off": lambda found, kind: self._switch_exits_on(),
            **dict.fromkeys(("hungry", "thirsty", "ghost"), lambda found, kind: state.body.suffer(kind)),
            "poisoned": lambda found, kind: state.fight.note_poison(),
            "warned": lambda found, kind: state.note_warning(),
        }

    @property
    def hear(self) -> Hearing:
        return self.state.profile.hear

    @property
    def asked(self) -> Asked | None:
        return self.exchange.asked

    def tell(self, *events: Event) -> None:
        self.events += events

    def read(self, line: str, only: tuple[str, ...] = (), trusted: bool = False) -> str:
        """Take in a line, and tell what kind it was, if any. `trusted`: the link has marked it as the server's own."""
        kind, found = self._match(line, only)
        if found and kind in SPOKEN:
            self.events += self.speech.begin(found, kind, quoted=bool(self.asked and self.asked.quoting))
            if self.state.location.is_creature(group(found, "who")):
                self.state.note_greeting()
            return kind
        if (kind or not only) and (of_company := self.company.read(line, is_sure=not self.speech.runs_free)):
            if of_company == "led":  # a room follows, with no prompt before it
                self.lists.finish()
            return of_company
        if not trusted and (doubted := self._doubt(line, kind, found, in_room=bool(only))) is not None:
            return doubted
        if found:
            self._readers[kind](found, kind)
        elif not only:
            kind = "vitals" if self.gauge(line) else self.lists.read_row(line) or self.blows.other(line)
        if not only and kind in ("", "strikes", "struck", "given"):
            self._notice(line)
        return kind

    def _match(self, line: str, only: tuple[str, ...]) -> tuple[str, re.Match[str] | None]:
        """Speech leads, so that nobody can speak in the server's name."""
        for kind in only or (*SPOKEN, *self._readers):
            pattern: Pattern = getattr(self.hear, kind)
            if found := pattern.search(line):
                is_the_hero = kind == "slain" and group(found, "name").lower() == self.state.name.lower()
                return "death" if is_the_hero else kind, found
        return "", None

    def _doubt(self, line: str, kind: str, found: re.Match[str] | None, in_room: bool) -> str | None:
        """The kind of a line that a player may have written. None if the line is the server's."""
        state, asked, speech = self.state, self.asked, self.speech
        if (in_room or (asked and asked.wants_room)) and authorship.lists_a_player(state, line):
            return ""
        if self.lists.kind and not kind and "'s " in line and not line.endswith((".", "!")):  # "Eve's sword"
            return None
        if not (found or in_room):
            kind, found = self._match_loosely(line)
        if who := authorship.emoter(state, line, kind, found):
            self.events += speech.overhear(who, line)
            self._verify(line, kind, found, who)
            return "emote"
        if asked and asked.quoting and kind in NEVER_QUOTED:
            self._verify(line, kind, found)
            return ""
        reports = self.exchange.timing.reports
        is_due = asked and kind in ("pager", *reports.get(asked.command, ()), *reports.get(asked.probe, ()))
        if speech.player and kind and (kind in ("death", "kicked") or (speech.runs_free and not is_due)):
            speech.extend(line)
            self._verify(line, kind, found)
            return "more speech"
        if player := authorship.known_player(state, line):  # who comes or goes
            speech.may_go_on(player, line)
        return None

    def _match_loosely(self, line: str) -> tuple[str, re.Match[str] | None]:
        """What has no reader of its own. A score may hold several numbers in a row, of which the first counts."""
        gauges = [found for pattern in self.hear.vitals.root if (found := pattern.search(line))]
        if gauges and not (self.asked and self.asked.command == self.state.profile.commands.vitals):
            return "vitals", min(gauges, key=lambda found: found.start())
        conditions = (condition.when.search(line) for condition in self.hear.conditions)
        found = next(filter(None, conditions), None)
        return ("condition", found) if found else ("", None)

    def _verify(self, line: str, kind: str, found: re.Match[str] | None, who: str = "") -> None:
        """The line may be true all the same. What the server says when it is asked will tell."""
        commands = self.state.profile.commands
        if kind == "struck" and found:
            self.blows.alleged(who or group(found, "name"))
        elif who and OF_THE_HERO.search(line) and self.state.body.prompt_has_health:
            self.blows.alleged(who)
        elif kind == "slain" and found:
            self.blows.alleged_kill(group(found, "name"))
        elif kind in REFUSALS and self.asked:
            self.asked.disputed = True
        elif kind == "death":
            self.watch.check(commands.look, commands.vitals, commands.inventory, commands.equipment)
        elif kind in ("arrives", "leaves", "moved", "calm"):
            self.watch.check(commands.look)
        self._notice(line)

    def _notice(self, line: str) -> None:
        asked = self.asked
        if not (asked and (asked.wants_room or asked.quoting)):
            self.watch.notice(line, is_unasked=not asked or (bool(self.state.fight.foe) and not asked.chore))

    def gauge(self, line: str) -> bool:
        numbers = numbers_in(self.hear.vitals, line)
        self.state.note(numbers)
        if "health" in numbers:
            self.blows.gauged()
        return bool(numbers or self.hear.vitals.search(line))

    def prompted(self, prompt: str) -> None:
        """Of the prompts that follow a player's words, only the last is surely the server's."""
        if self.speech.runs_free:
            self._prompt = prompt
        else:
            self._believe(prompt)
        self.lists.finish()
        self.events += self.speech.end()

    def pause(self) -> None:
        """The server has stopped sending."""
        self.events += self.speech.pause()
        if prompt := self._prompt:
            self._prompt = ""
            self._believe(prompt)

    def _believe(self, prompt: str) -> None:
        loosely = overlooked(self.state.profile, [prompt])
        self.state.note(loosely)
        if self.gauge(prompt) or "health" in loosely:
            self.state.body.note_prompt_with_health()
        self.blows.prompted()

    def _refusal(self, found: re.Match[str], kind: str) -> None:
        self.refuse(found.string, kind)

    def refuse(self, words: str, kind: str) -> None:
        state, asked = self.state, self.asked
        if kind == "tired":
            state.body.tire()
        elif kind == "lying":
            state.body.lie_down()
        elif kind == "overloaded":
            state.pack.note_full()
        if not asked or asked.refused or asked.caught_up or (asked.wants_room and asked.shown != state.location.shown):
            return
        asked.refused, asked.roomless, text = True, False, one_line(words)
        state.location.head("")
        if asked.chore:
            return
        if kind not in ("tired", "lying", "passing") and not state.fight.foe:
            is_attack = asked.command.partition(" ")[0] in state.profile.manners.attacks
            command = state.location.way(asked.command) or asked.command
            state.refusals.note(asked.room, command, text, PASSING if is_attack else LASTING)
        self.events.append(Event("refused", text, data={"cause": kind}))

    def _switch_exits_on(self) -> None:
        """The command is a toggle, which our first try has switched off."""
        state, command = self.state, self.asked.command if self.asked else ""
        if command in state.profile.commands.autoexit and not self._has_switched_exits_back:
            self._has_switched_exits_back = True
            self.exchange.chore(command)

    def _heading(self, found: re.Match[str], kind: str) -> None:
        self.lists.begin(kind, found.groupdict().get("names") or "")

    def _arrives(self, name: str) -> None:
        location = self.state.location
        if location.are_beings_reported:
            return
        is_creature = location.is_vouched_creature(name) or (" " in name and is_common(self.state.profile, name))
        location.add(Thing(name, "creature") if is_creature else being(name))

    def _note_alive(self, name: str) -> None:
        """What walks is a creature, however the room lists it."""
        location = self.state.location
        if (
            self.state.profile.learning.enabled
            and (thing := location.named_in(name, ("thing",)))
            and keyword(thing.name) == keyword(name)
        ):
            location.vouch(thing.name, "creature")

    def _leaves(self, found: re.Match[str], kind: str) -> None:
        name, way = group(found, "name"), found.groupdict().get("way")
        if way and any(thing.name == name for thing in self.state.location.things("person")):
            self.events.append(Event("left", f"{name} went {way}", name, data={"way": way}))
        self._note_alive(name)
        self.blows.left(name)
        self.state.location.remove(name, way or "")

    def _bare(self, found: re.Match[str], kind: str) -> None:
        worn = self.asked and self.asked.command == self.state.profile.commands.equipment
        self.lists.begin("worn" if worn else "carried")
        self.lists.finish()
