"""Follows a fight in the server's words. Their wording has no end, so a fall in health counts as a blow too."""

import re
from collections.abc import Callable

from agent.core.skill import Event
from agent.games.mud.map import Thing
from agent.games.mud.state import MOST_DIGITS, MudState
from agent.games.mud.words import bare, content_words, group, mid_sentence

OF_THE_HERO = re.compile(r"\byour?\b", re.IGNORECASE)


class Blows:
    def __init__(self, state: MudState, chore: Callable[[str], None], tell: Callable[[Event], None]) -> None:
        self.state = state
        self._chore = chore
        self._tell = tell
        self._suspect: Thing | None = None  # named beside the hero since the last prompt
        self._fallen = ""  # who has died since then, without being known as the hero's foe
        self._health: int | None = None  # at the last prompt

    def struck(self, found: re.Match[str]) -> None:
        state, name, damage = self.state, group(found, "name"), found.groupdict().get("damage") or ""
        self._attacked_by(name)
        if damage.isdecimal() and len(damage) <= MOST_DIGITS and "health" in state.stats:
            state.note({"health": state.stats["health"] - int(damage)})
        elif not state.prompt_has_health:
            self._chore(state.profile.commands.vitals)

    def _attacked_by(self, name: str) -> None:
        state = self.state
        if not state.foe and not state.chose_fight:
            self._tell(Event("attacked", f"Attacked by {mid_sentence(name)}", name, important=True))
        state.attacked_by(name)

    def strikes(self) -> None:
        if self.state.foe:
            self.state.clash(self.state.foe)

    def other(self, line: str) -> str:
        """A line that no pattern has claimed. Tells its kind, if it is of the fight."""
        state = self.state
        if state.foe and (share := state.profile.hear.condition_in(line)) is not None:
            state.clash(state.foe)
            state.foe_health = share
            return "condition"
        if OF_THE_HERO.search(line):
            self._suspect = state.named_in(line) or self._suspect
            if state.foe and state.is_foe(line):
                state.clash(state.foe)
                return "strikes"
        return ""

    def prompted(self) -> None:
        health = self.state.stats.get("health")
        if self._suspect and health is not None and self._health is not None and health < self._health:
            self._attacked_by(self._suspect.name)
        self._suspect, self._fallen, self._health = None, "", health

    def slain(self, found: re.Match[str]) -> None:
        state, name, killer = self.state, group(found, "name"), found.groupdict().get("who")
        claimed = killer.lower() == state.name.lower() if killer else found.string.lower().startswith("you ")
        if claimed or (not killer and state.is_foe(name)):
            self._won(name)
        else:
            self._fallen = name
            state.remove(name)

    def rewarded(self) -> None:
        """Experience tells whose kill it was, where the dead one's name did not."""
        if self._fallen and (self.state.foe or self.state.target):
            self._won(self._fallen)

    def _won(self, name: str) -> None:
        state, commands = self.state, self.state.profile.commands
        state.remove(state.target.name if state.target else name)
        state.kills, state.last_kill = state.kills + 1, state.now
        state.end_fight("won")
        state.unlooted, self._fallen, self._suspect = (state.here, name), "", None
        for event in (Event("kill", f"Killed {mid_sentence(name)}"), *state.marks("kills", state.kills)):
            self._tell(event)
        self._chore(commands.look)
        self._chore(commands.vitals)

    def calmed(self) -> None:
        """The hero has fled."""
        self._suspect = None
        self.state.end_fight("lost" if self.state.wounds else "")

    def left(self, name: str) -> None:
        state = self.state
        twins = sum(bool(content_words(name) & content_words(thing.name)) for thing in state.things("creature"))
        if state.foe and state.is_foe(name) and twins < 2:
            self._suspect = None
            state.end_fight("")

    def died(self) -> None:
        state, commands = self.state, self.state.profile.commands
        cause = bare(state.foe) or "unknown"
        self._tell(Event("death", f"Died in {state.room.name}", important=True, data={"cause": cause}))
        state.die()
        self._suspect = None
        for command in (commands.look, commands.vitals, commands.inventory, commands.equipment):
            self._chore(command)
