"""Gauges from the prompt and the score. Of hunger and thirst a server tells only when they have set in."""

from dataclasses import dataclass

from agent.core.option import Option
from agent.games.mud.skills import needs
from agent.games.mud.world.body import GAUGES
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.capabilities import Body

WANTS = {"food": "hungry", "drink": "thirsty"}
MOST_SKILLS = 16


@dataclass
class MudBody(Body):
    state: MudState

    def vitals(self) -> dict[str, tuple[int, int]]:
        stats = self.state.body.stats
        return {name: (stats[name], stats[f"max_{name}"]) for name in GAUGES if name in stats}

    def gauge(self, name: str) -> tuple[float, float] | None:
        if name in WANTS:
            return (0, 1) if WANTS[name] in self.state.body.conditions else (1, 1)
        if name == "level" and "level" in self.state.body.stats:
            return self.state.body.level, 0
        if name == "pack":
            return (1, 1) if self.state.pack.is_full else self.state.body.load() or (0, 1)
        return super().gauge(name)

    def career(self) -> str:
        body, spells = self.state.body, self.state.spellbook.names
        level = f"level {body.level}" if "level" in body.stats else ""
        who = " ".join(filter(None, (level, body.calling.get("race"), body.calling.get("class", "adventurer"))))
        known = sorted((body.skills or {}).items(), key=lambda skill: (skill[0] not in spells, -skill[1]))
        grades = ", ".join(f"{name} {grade}%" for name, grade in known[:MOST_SKILLS])
        gains = [f"{body.stats['experience']} experience"] if "experience" in body.stats else []
        if grades:
            gains.append(f"{body.stats.get('practices', 0)} sessions to learn with, who knows {grades}")
        if gains:
            return f"a {who} with {' and '.join(gains)}"
        return f"a {who}" if level else ""

    def is_fit(self) -> bool:
        return self.state.body.share("health") >= needs.REST_BELOW

    def rest(self, intent: Intent) -> Option:
        return needs.rest(self.state, intent, moves=needs.HEALED)
