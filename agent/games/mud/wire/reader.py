"""Takes in the rooms and lines that a link has made out: for the state, the command under way and the page."""

import re
from dataclasses import replace

from agent.core.skill import Event
from agent.games.mud.chart import Chart
from agent.games.mud.wire import lore, notes
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.blows import OF_THE_HERO
from agent.games.mud.wire.exchange import Exchange
from agent.games.mud.wire.fate import Fate
from agent.games.mud.wire.hints import HintWatch
from agent.games.mud.wire.listing import name_in
from agent.games.mud.wire.presence import Presence
from agent.games.mud.wire.prose import UNASKED, Prose
from agent.games.mud.words import stems
from agent.games.mud.world.map import Room, Thing, Underway
from agent.games.mud.world.state import MudState

GAUGE_EVERY = 8.0  # walking costs moves, which few servers report unasked
AFTER_DEATH = 2.0  # a menu may follow, into which no command must go
SENTENCE = re.compile(r"[A-Z]\S*( \S+){2,}[.!]")
SIGNS = ("sign", "signpost", "plaque", "poster", "inscription")  # on which no player writes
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
        self.hints = HintWatch(state)
        self.fate = Fate(state, exchange.chore, self.prose.tell)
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
        if location.heading and state.may_be_outfitted and not state.pack.is_reported:
            self.exchange.chore(commands.equipment)
        asked = self.exchange.asked
        if self.fate.is_told_by(room, is_own_move=bool(location.heading or (asked and asked.command == commands.flee))):
            self._die()
        self.prose.events += state.see(replace(room, things=list(map(self._as_vouched, room.things))))
        self.hints.note(room.text)
        if state.advice.is_in_class and not state.ways.nearest_with_role("home", safe=False):
            state.sites.set_role(state.here, "home")  # a tutorial has put the hero out into the world
        self.prose.blows.looked()
        notes.note_room(state)

    def _as_vouched(self, thing: Thing) -> Thing:
        """A player's name is one word, and a creature that was taken for one may have more."""
        kind = self.state.location.vouched.get(thing.name.lower(), thing.kind)
        is_shortened = thing.kind == "person" and kind != "person" and thing.line
        return replace(thing, kind=kind, name=name_in(thing.line) if is_shortened else thing.name)

    def _die(self) -> None:
        if not self.fate.has_just_died:
            self.fate.die()
            self.exchange.hold_until(self.state.now + AFTER_DEATH)
            self.presence.note_death()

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
        self.watch_for_hints(line, kind)
        if kind not in UNASKED:
            lore.notice(self.state, line)
        is_stray = asked and kind in ON_THE_CARD and exchange.timing.is_stray(asked, now)
        may_answer = (line and kind not in UNASKED) or (line.startswith("You ") and kind != "more speech")
        is_a_lesson = kind == "speech" and not self.prose.speech.player and self.state.profile.learning.enabled
        if (may_answer and not is_stray) or is_a_lesson:
            exchange.answered(pertinent=not self._may_be_the_world(line, kind))
        if kind == "kicked":
            self.presence.note_kick(line)
        elif kind == "death":
            self._die()
        elif kind == "pager" and self.presence.in_world:
            exchange.turn_page()
            self.prose.lists.note_pager()
        if kind not in ON_THE_CARD:
            self.chart.log("upkeep" if not kind and self._is_upkeep(asked) else LOGGED_AS.get(kind, kind), line)
        return kind

    def _may_be_the_world(self, line: str, kind: str) -> bool:
        """Such as the weather, which may come while the server still holds the command back."""
        if kind in ("hungry", "thirsty") or self.state.profile.magic.worn_off.search(line):
            return True
        command = self.exchange.asked.command if self.exchange.asked else ""
        is_to_the_point = kind or OF_THE_HERO.search(line) or stems(line) & stems(command)
        return bool(SENTENCE.fullmatch(line)) and not is_to_the_point

    def watch_for_hints(self, line: str, kind: str) -> None:
        if kind or self.prose.speech.player or self._may_quote_a_player():
            self.hints.interrupt()
        else:
            self.hints.read(line)

    def _may_quote_a_player(self) -> bool:
        """The reply to a look at a sign, a creature or an exit does not."""
        asked, location = self.exchange.asked, self.state.location
        if not (asked and asked.quoting):
            return False
        word = asked.command.rpartition(" ")[2]
        is_players = any(name.startswith(word) for name in location.players)
        return is_players or not (word in SIGNS or location.way(word) or location.named_in(word, ("creature",)))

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
        self.hints.pause()
        if not self.list_goes_on():
            self.prose.lists.finish()
        if asked and asked.command == profile.commands.inventory and not asked.is_unanswered and profile.hear.item_row:
            self.prose.lists.read_unheaded(asked.reply)
        if asked and asked.command and self.presence.in_world:
            self.exchange.chore(*lore.read_reply(self.state, asked.command, asked.lines))
            self.prose.company.read_reply(asked)
            notes.note_reply(self.state, asked)

    def news(self) -> list[Event]:
        if self.presence.in_world and self.fate.is_told_by_health():
            self._die()
        events, self.prose.events = self.prose.events, []
        for speech in (event for event in events if event.kind == "speech"):
            notes.note_speech(self.state, speech, self.exchange.asked)
            if speech.data.get("npc") and not (speech.data.get("doubted") or self._may_quote_a_player()):
                self.hints.note(speech.text, is_spoken=True)
        if (level := self.state.body.stats.get("level", 0)) > self._level > 0:
            events += [Event("level", f"Rose to level {level}", important=True), Event("milestone", f"level_{level}")]
            self.exchange.chore(*lore.questions(self.state))
        self._level = level
        return events
