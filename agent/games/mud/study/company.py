"""Tells players from creatures that are listed just like them: only a player is on the list of who is playing."""

import re

from agent.core.skill import Event
from agent.games.mud.study.notebook import Notebook
from agent.games.mud.wire.asking import MOST_LINES, Asked

LONGEST_WAIT = 8.0
MOST_ASKED = 200


class RollCall:
    def __init__(self, notebook: Notebook) -> None:
        self._state = notebook.state
        self._exchange = notebook.exchange
        self._asked: set[str] = set()
        self._in_doubt: set[str] = set()
        self._since = 0.0
        self._held: list[Event] = []  # the words of those in doubt, which get no answer meanwhile

    def look_around(self) -> None:
        state, who = self._state, self._state.profile.commands.who
        known = {*state.location.vouched, *map(str.lower, (*self._asked, *state.memory.friends.names))}
        names = {thing.name for thing in state.location.things("person") if thing.name.lower() not in known}
        if names and state.quirks.has(who) and len(self._asked) < MOST_ASKED:
            self._asked |= names
            self._in_doubt, self._since = self._in_doubt | names, state.now
            self._exchange.chore(who)

    def note_reply(self, asked: Asked) -> None:
        """The list counts only if it is whole, and has the hero on it."""
        state = self._state
        if asked.command != state.profile.commands.who:
            return
        listed = set(re.findall(r"\w+", " ".join(asked.lines).lower()))
        is_whole = len(asked.lines) < MOST_LINES and not any(map(state.profile.hear.pager.search, asked.lines))
        if state.name.lower() in listed and is_whole:
            for name in (name for name in self._in_doubt if name.lower() not in listed):
                state.location.vouch(name, "creature")
                self._exchange.chore(state.profile.commands.look)
        self._in_doubt = set()

    def sift(self, events: list[Event]) -> list[Event]:
        if self._state.now - self._since > LONGEST_WAIT:
            self._in_doubt = set()
        events, self._held = [*self._held, *events], []
        passed = []
        for event in events:
            name = event.who.partition(" ")[0] if event.kind == "speech" else ""
            if name in self._in_doubt:
                self._held.append(event)
            elif name in self._asked and self._state.location.is_vouched_creature(name):
                passed.append(Event("speech", event.text, event.who, data={**event.data, "npc": True}))
            else:
                passed.append(event)
        return passed
