"""Takes in the rooms and lines that a link has made out: for the state, the command under way and the page."""

from agent.core.skill import Event
from agent.games.mud.chart import Chart
from agent.games.mud.wire import lore, notes
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.exchange import Exchange
from agent.games.mud.wire.presence import Presence
from agent.games.mud.wire.prose import UNASKED, Prose
from agent.games.mud.world.map import Room, Underway
from agent.games.mud.world.state import MudState

GAUGE_EVERY = 8.0  # walking costs moves, which few servers report unasked
AFTER_DEATH = 2.0  # a menu may follow, into which no command must go
LOGGED_AS = dict.fromkeys(("channel", "emote", "more speech"), "speech")
ON_THE_CARD = (
    "vitals",
    "bare",
    "carried",
    "carried_row",
    "worn",
    "worn_row",
    "members",
)  # so left out of the page's text


class Reader:
    def __init__(self, state: MudState, exchange: Exchange, presence: Presence, chart: Chart) -> None:
        self.state = state
        self.exchange = exchange
        self.presence = presence
        self.chart = chart
        self.prose = Prose(state, exchange)
        self._level = 0

    def see(self, room: Room) -> None:
        state, location, commands = self.state, self.state.location, self.state.profile.commands
        self.exchange.answered(with_room=True)
        if self.prose.company.is_out_of_turn():
            return
        if (step := location.underway) and not location.heading and state.now < step.until and self._ends(step, room):
            state.refusals.lift(state.here, step.way)
            location.head(step.way)
        if location.heading and "moves" in state.body.stats and state.now - state.body.moves_told > GAUGE_EVERY:
            self.exchange.chore(commands.vitals)
        if location.heading and state.may_be_outfitted:
            self.exchange.chore(commands.equipment)
        self.prose.events += state.see(room)
        self.prose.blows.looked()
        notes.note_room(state)

    def _ends(self, step: Underway, room: Room) -> bool:
        """Whether this room is the late end of that step, and not the old one again."""
        old, asked, profile = self.state.room, self.exchange.asked, self.state.profile
        if step.is_over or (room.id, room.name) != (old.id, old.name):
            return True
        is_look = asked and asked.command == profile.commands.look and asked.shown == self.state.location.shown
        return profile.dialect.fixed_text and not room.id and (room.text != old.text or not is_look)

    def hear(self, line: str, only: tuple[str, ...] = (), trusted: bool = False) -> str:
        """Take in a line of prose, and tell what kind it was."""
        exchange, now = self.exchange, self.state.now
        kind, asked = self.prose.read(line, only, trusted), exchange.asked
        if only and not kind:
            return ""
        if asked:
            exchange.timing.note(asked, kind, now)
            asked.note(line, understood=bool(kind))
        if kind not in UNASKED:
            lore.notice(self.state, line)
        is_stray = asked and kind in ON_THE_CARD and exchange.timing.is_stray(asked, now)
        may_answer = (line and kind not in UNASKED) or (line.startswith("You ") and kind != "more speech")
        if may_answer and not is_stray:
            exchange.answered()
        if kind == "kicked":
            self.presence.note_kick(line)
        elif kind == "death":
            exchange.hold_until(now + AFTER_DEATH)
            self.presence.note_death()
        elif kind == "pager" and self.presence.in_world:
            exchange.turn_page()
            self.prose.lists.note_pager()
        if kind not in ON_THE_CARD:
            self.chart.log("upkeep" if not kind and self._is_upkeep(asked) else LOGGED_AS.get(kind, kind), line)
        return kind

    def _is_upkeep(self, asked: Asked | None) -> bool:
        command = asked.command if asked else ""
        return command in self.exchange.timing.reports and command != self.state.replies.typed

    def list_goes_on(self) -> bool:
        """On a server that ends each reply with a prompt, none has come yet."""
        is_due = bool(self.prose.lists.kind) and self.state.body.prompt_has_health
        return is_due and self.exchange.silence() < self.state.profile.limits.patience

    def settle(self, asked: Asked | None) -> None:
        """The server has fallen quiet, so whatever was coming is complete."""
        profile = self.state.profile
        self.prose.pause()
        if not self.list_goes_on():
            self.prose.lists.finish()
        if asked and asked.command == profile.commands.inventory and not asked.is_unanswered and profile.hear.item_row:
            self.prose.lists.read_unheaded(asked.reply)
        if asked and asked.command and self.presence.in_world:
            self.exchange.chore(*lore.read_reply(self.state, asked.command, asked.lines))
            self.prose.company.read_reply(asked)
            notes.note_reply(self.state, asked)

    def news(self) -> list[Event]:
        events, self.prose.events = self.prose.events, []
        for speech in (event for event in events if event.kind == "speech"):
            notes.note_speech(self.state, speech, self.exchange.asked)
        if (level := self.state.body.stats.get("level", 0)) > self._level > 0:
            events += [Event("level", f"Rose to level {level}", important=True), Event("milestone", f"level_{level}")]
            self.exchange.chore(*lore.questions(self.state))
        self._level = level
        return events
