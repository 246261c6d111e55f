"""One command at a time: when its reply is over, and what to do when it is late."""

from collections import deque
from dataclasses import dataclass, field

from agent.games.mud.profile import Hearing, Profile
from agent.games.mud.world.map import Underway

ROOM_LAG = 6  # other text may come first, so a room is given this many quiet periods
HASTE = 0.5  # the longest that a hero in danger waits for a reply
LONGEST_SILENCE = 30.0
# Seconds for which a move's room is waited for: after no words, after any, and after "You start to ...".
SILENT_STEP, SLOW_STEP, LONGEST_STEP = 10.0, 15.0, 60.0
MOST_LINES = 240
MARGIN = 1.25  # on the usual delay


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
    quoting: bool = False  # its reply may be a player's writing, such as a description or a note
    answered: float | None = None  # when the last line of its reply came
    pertinent: bool = False  # some of it is not what the world may say at any time
    recognised: bool = False  # the reply is of a kind that only this command brings
    refused: bool = False
    disputed: bool = False  # a refusal has come that a player may have written
    room_doubted: bool = False  # or a room
    probe: str = ""  # a later command with such a reply. Whatever comes before that belongs to this one
    probed: float = 0  # when it was last sent
    caught_up: bool = False  # its reply has come
    ignored: bool = False  # and nothing came before it
    lines: list[str] = field(default_factory=list)
    reply: list[str] = field(default_factory=list)  # those that nothing else made sense of

    @property
    def is_unanswered(self) -> bool:
        return self.answered is None or self.ignored

    def note(self, line: str, understood: bool) -> None:
        """What comes after the probe's reply is no part of this one."""
        if not self.caught_up and len(self.lines) < MOST_LINES:
            self.lines.append(line)
            if not understood:
                self.reply.append(line)

    def underway(self, way: str, hear: Hearing) -> Underway | None:
        """For a move that has shown no room. The hero may be elsewhere all the same, or on its way."""
        if self.refused and not any(map(hear.passing.search, self.lines)):
            return None
        wait = LONGEST_STEP if any(map(hear.underway.search, self.lines)) else SLOW_STEP
        due = self.at + (SILENT_STEP if self.is_unanswered else wait)
        return Underway(way, 0 if self.refused or self.disputed else due, self.at + 2 * wait, self.room_doubted)


def reports(profile: Profile) -> dict[str, tuple[str, ...]]:
    """The commands whose replies are unmistakable, each with the kinds of line that begin one."""
    commands = profile.commands
    kinds = {
        commands.equipment: ("worn", "bare"),
        commands.vitals: ("vitals",),
        commands.inventory: ("carried", "bare"),
        profile.company.members: ("members",),
    }
    return {command: begun for command, begun in kinds.items() if command}


class Timing:
    """A server answers in order. So no new command goes while a reply may still be on its way, only a probe."""

    def __init__(self, profile: Profile) -> None:
        self.adopt(profile)
        self._proven: set[str] = set()  # the reports whose replies this profile can read
        self._delays: deque[float] = deque([0, 0], maxlen=6)
        self._strays_until = 0.0  # while replies to probes may still come

    def adopt(self, profile: Profile) -> None:
        commands = profile.commands
        self.limits = profile.limits
        self.reports = reports(profile)
        self._probes = commands.inventory, commands.vitals
        self._look = commands.look

    @property
    def lag(self) -> float:
        """The longest of late but one, which may have been a single stall."""
        return MARGIN * sorted(self._delays)[-2]

    def note(self, asked: Asked, kind: str, now: float) -> None:
        """A line of that kind has come."""
        if kind in self.reports.get(asked.command, ()):
            self._proven.add(asked.command)
            self.recognise(asked, now)
        elif asked.probe and kind in self.reports.get(asked.probe, ()) and not asked.caught_up:
            asked.caught_up, asked.ignored = True, asked.answered is None
            self._strays_until = now + asked.probed - asked.at + self.limits.quiet

    def recognise(self, asked: Asked, now: float) -> None:
        if not asked.recognised:
            asked.recognised = True
            self._delays.append(min(LONGEST_SILENCE, now - asked.at))

    def is_stray(self, asked: Asked, now: float) -> bool:
        """Whether a report that comes now is the reply to an earlier probe."""
        return now < self._strays_until and not (asked.caught_up or asked.command in self.reports)

    def probe_due(self, asked: Asked, now: float) -> str:
        if asked.caught_up or not self._is_in_doubt(asked):
            return ""
        if asked.answered is not None and not asked.probe and (asked.roomless or not asked.pertinent):
            is_due = now - asked.answered >= self.limits.quiet * ROOM_LAG
        else:
            is_due = now - max(asked.at, asked.probed) >= self.limits.patience + self.lag
        return self._probe_for(asked) if is_due else ""

    def _probe_for(self, asked: Asked) -> str:
        return next((probe for probe in self._probes if probe in self._proven and probe != asked.command), "")

    def _is_in_doubt(self, asked: Asked) -> bool:
        """Nothing has come, or only what may be the world going on."""
        if asked.answered is None:
            return True
        if asked.refused or asked.recognised:
            return False
        lacks_its_room = asked.roomless and asked.command != self._look
        return not asked.pertinent or asked.command in self._proven or lacks_its_room

    def is_over(self, asked: Asked, now: float) -> bool:
        limits, waited = self.limits, now - asked.at
        silence = 0 if asked.answered is None else now - asked.answered
        if asked.caught_up:
            return silence >= limits.quiet or now - asked.probed >= LONGEST_SILENCE
        if asked.probe:  # its reply may be one that the profile cannot read
            is_answered = not self._is_in_doubt(asked) and silence >= 2 * limits.patience + self.lag
            return is_answered or waited >= max(LONGEST_SILENCE, 2 * limits.patience)
        if self._is_in_doubt(asked) and self._probe_for(asked):
            return False
        if waited >= limits.patience + self.lag:
            return True
        too_soon = waited < self.lag and not (asked.recognised or asked.refused)
        return not too_soon and silence >= (limits.quiet * ROOM_LAG if asked.roomless else limits.quiet)
