"""Follows a fight in the server's words. Their wording has no end, so a fall in health counts as a blow too."""

import re
from collections.abc import Callable

from agent.core.skill import Event
from agent.games.mud.words import bare, content_words, group, keyword, mid_sentence
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.body import MOST_DIGITS
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState, milestones

OF_THE_HERO = re.compile(r"\byour?\b", re.IGNORECASE)
REMAINS = {"corpse", "remains", "carcass", "body"}
POINTS = re.compile(r"\b\d{1,9}\b")
ALLEGED_FOR = 15.0
LULL = 5.0  # seconds without a blow, after which the foe may have died in words that are not known


class Blows:
    def __init__(
        self, state: MudState, chore: Callable[..., None], check: Callable[..., None], tell: Callable[..., None]
    ) -> None:
        self.state = state
        self._chore = chore
        self._check = check
        self._tell = tell
        self._suspect: Thing | None = None  # named beside the hero since the last prompt
        self._fallen = ""  # who has died since then, without being known as the hero's foe
        self._beaten: Thing | None = None  # until its experience has been told
        self._health: int | None = None  # at the last prompt
        self._alleged: tuple[str, int, float] | None = None  # an attacker, the health before, and when
        self._alleged_kill = "", 0  # the foe, and how many of its name were here
        self._signs: tuple[int, int] | None = None  # corpses and experience, one of which must rise for that to count
        self._before = 0, 0  # those, before the fight
        self._is_checked = False  # this lull

    def alleged(self, name: str) -> None:
        """A blow that may be only a player's words. It counts if the health has fallen."""
        state = self.state
        if "health" in state.body.stats:
            self._alleged = name, state.body.stats["health"], state.now
            if not state.body.prompt_has_health:
                self._check(state.profile.commands.vitals)

    def gauged(self) -> None:
        state, alleged, self._alleged = self.state, self._alleged, None
        if alleged and state.body.stats["health"] < alleged[1] and state.now - alleged[2] < ALLEGED_FOR:
            self._attacked_by(state.fight.foe or alleged[0])

    def alleged_kill(self, name: str) -> None:
        """It counts if the foe is gone at the next look."""
        if self.state.fight.target and self.state.fight.is_foe(name):
            self._alleged_kill = self.state.fight.target.name, self._count(self.state.fight.target.name)
            self._signs = None
            self._check(self.state.profile.commands.look)

    def looked(self) -> None:
        (name, before), self._alleged_kill = self._alleged_kill, ("", 0)
        signs, self._signs = self._signs, None
        is_borne_out = not signs or any(now > then for now, then in zip(self._signs_of_a_kill(), signs, strict=True))
        if name and self.state.fight.foe and self._count(name) < before and is_borne_out:
            self._won(name)

    def _signs_of_a_kill(self) -> tuple[int, int]:
        remains = [thing for thing in self.state.room.things if content_words(thing.name) & REMAINS]
        return len(remains), self.state.body.stats.get("experience", 0)

    def mind_lull(self) -> None:
        """The hero looks once. A foe that is gone has died if it has left a corpse, or experience."""
        fight, commands = self.state.fight, self.state.profile.commands
        if not fight.target:
            self._is_checked, self._before = False, self._signs_of_a_kill()
        elif fight.lull < LULL:
            self._is_checked = False
        elif not self._is_checked:
            self._is_checked, self._signs = True, self._before
            self._alleged_kill = fight.target.name, max(1, self._count(fight.target.name))
            self._chore(commands.vitals, commands.look)

    def _count(self, name: str) -> int:
        living = [thing for thing in self.state.location.creatures() if not content_words(thing.name) & REMAINS]
        names = [keyword(thing.name) for thing in living]
        return names.count(keyword(name))

    def struck(self, found: re.Match[str]) -> None:
        state, name, damage = self.state, group(found, "name"), found.groupdict().get("damage") or ""
        self._attacked_by(name)
        if state.body.prompt_has_health:
            return
        if damage.isdecimal() and len(damage) <= MOST_DIGITS and "health" in state.body.stats:
            state.note({"health": state.body.stats["health"] - int(damage)})
        else:
            self._chore(state.profile.commands.vitals)

    def _attacked_by(self, name: str) -> None:
        state = self.state
        if not state.fight.foe and not state.fight.chosen:
            self._tell(Event("attacked", f"Attacked by {mid_sentence(name)}", name, important=True))
        state.fight.attacked_by(name)

    def strikes(self) -> None:
        if self.state.fight.foe:
            self.state.fight.clash(self.state.fight.foe)

    def other(self, line: str) -> str:
        """A line that no pattern has claimed. Tells its kind, if it is of the fight."""
        state = self.state
        if state.fight.foe and (share := state.profile.hear.condition_in(line)) is not None:
            state.fight.clash(state.fight.foe)
            state.fight.note_foe_health(share)
            return "condition"
        if OF_THE_HERO.search(line):
            self._suspect = state.location.named_in(line) or self._suspect
            if state.fight.foe and state.fight.is_foe(line):
                state.fight.clash(state.fight.foe)
                return "strikes"
        if state.fight.foe and state.profile.learning.enabled and keyword(state.fight.foe) in content_words(line):
            state.fight.clash(state.fight.foe)
        return ""

    def prompted(self) -> None:
        health = self.state.body.stats.get("health")
        has_fallen = health is not None and self._health is not None and health < self._health
        if has_fallen and self._suspect:
            self._attacked_by(self._suspect.name)
        elif has_fallen and self.state.fight.foe and not self.state.fight.wounds:
            self._attacked_by(self.state.fight.foe)
        self._suspect, self._fallen, self._health = None, "", health

    def slain(self, found: re.Match[str]) -> None:
        state, name, killer = self.state, group(found, "name"), found.groupdict().get("who")
        claimed = killer.lower() == state.name.lower() if killer else found.string.lower().startswith("you ")
        if claimed or (not killer and state.fight.is_foe(name)):
            self._won(name)
        else:
            self._fallen = name
            state.location.remove(name)

    def rewarded(self, line: str) -> None:
        """Experience tells whose kill it was, where the dead one's name did not."""
        if self._fallen and (self.state.fight.foe or self.state.fight.target):
            self._won(self._fallen)
        elif self.state.fight.target and self.state.profile.learning.enabled:
            self._alleged_kill, self._signs = (
                (self.state.fight.target.name, self._count(self.state.fight.target.name)),
                None,
            )
            self._chore(self.state.profile.commands.look)
        beaten, self._beaten, points = self._beaten, None, POINTS.search(line)
        if beaten and points and self.state.profile.levelling.reward_by == "level":
            self.state.bestiary.note_reward(key_of(beaten), int(points[0]))

    def _won(self, name: str) -> None:
        state, commands = self.state, self.state.profile.commands
        victim = state.fight.target.name if state.fight.target else name
        state.location.remove(victim)
        self._beaten = state.fight.target
        state.fight.win(name)
        for tally in ("kills", f"kills {bare(victim)}"):
            state.memory.counters.put(tally, state.memory.counters.get(tally, 0) + 1)
        self._fallen = ""
        if self._suspect and keyword(self._suspect.name) == keyword(victim):  # else another has joined in
            self._suspect = None
        self._tell(Event("kill", f"Killed {mid_sentence(name)}"), *milestones("kills", state.fight.kills))
        self._chore(commands.look, "" if state.body.is_progress_reported else commands.vitals)

    def forget(self) -> None:
        self._suspect = None

    def calmed(self) -> None:
        """The hero has fled."""
        self._suspect = None
        self.state.fight.escape()

    def left(self, name: str) -> None:
        state = self.state
        twins = [one for one in state.location.things("creature") if content_words(name) & content_words(one.name)]
        if (state.fight.foe or state.fight.chosen) and state.fight.is_foe(name) and len(twins) < 2:
            self._suspect = None
            state.fight.break_off()
