"""Any command of the game, as a player would type it."""

import re

from agent.core.option import Option
from agent.core.skill import DONE, Skill
from agent.games.crossfire import commands
from agent.games.crossfire.world.state import CrossfireState, Typed
from agent.rpg.capabilities import Console
from agent.rpg.deeds import UNNAMED

WITH_PASSWORD = re.compile(r"(?P<line>party +join .+?) +/ +(?P<password>.+)", re.IGNORECASE)


class CrossfireConsole(Console):
    def __init__(self, state: CrossfireState) -> None:
        self.state = state

    def type(self, line: str) -> Option:
        found = WITH_PASSWORD.fullmatch(line.strip())
        typed = Typed(found["line"], found["password"]) if found else Typed(line.strip())

        def skill() -> Skill:
            result = yield from self.state.type(typed)
            return result.refusal if result.has_failed else DONE

        return commands.judge(self.state, typed.line).but(id="", label="", intent=UNNAMED, skill=skill)
