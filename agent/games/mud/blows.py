"""Follows a fight in the server's words. Their wording has no end, so a fall in health counts as a blow too."""

import re
from collections.abc import Callable

from agent.core.skill import Event
from agent.games.mud.map import Thing
from agent.games.mud.state import MOST_DIGITS, MudState
from agent.games.mud.words import bare, content_words, group, keyword, mid_sentence

OF_THE_HERO = re.compile(r"\byour?\b", re.IGNORECASE)
ALLEGED_FOR = 15.0


class Blows:
    def __init__(
        self, state: MudState, chore: Callable[[str], None], check: Callable[[str], None], tell: Callable[[Event], None]
    ) -> None:
        self.state = state
        self._chore = chore
        self._check = check
        self._tell = tell
        self._suspect: Thing | None = None  # named beside the hero since the last prompt
        self._fallen = ""  # who has died since then, without being known as the hero's foe
        self._health: int | None = None  # at the last prompt
        self._alleged: tuple[str, int, float] | None = None  # an attacker, the health before, and when
        self._alleged_kill = "", 0  # the foe, and how many of its name were here

    def alleged(self, name: str) -> None:
        """A blow that may be only a player's words. It counts if the health has fallen."""
        state = self.state
        if "health" in state.stats:
            self._alleged = name, state.stats["health"], state.now
            if not state.prompt_has_health:
                self._check(state.profile.commands.vitals)

    def gauged(self) -> None:
        state, alleged, self._alleged = self.state, self._alleged, None
        if alleged and state.stats["health"] < alleged[1] and state.now - alleged[2] < ALLEGED_FOR:
            self._attacked_by(state.foe or alleged[0])

    def alleged_kill(self, name: str) -> None:
        """It counts if the foe is gone at the next look."""
        if self.state.target and self.state.is_foe(name):
            self._alleged_kill = self.state.target.name, self._count(self.state.target.name)
            self._check(self.state.profile.commands.look)

    def looked(self) -> None:
        (name, before), self._alleged_kill = self._alleged_kill, ("", 0)
        if name and self.state.foe and self._count(name) < before:
            self._won(name)

    def _count(self, name: str) -> int:
        return sum(keyword(thing.name) == keyword(name) for thing in self.state.things("creature", "thing"))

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
