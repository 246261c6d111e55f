"""Changes that the hero did not cause. No wording is trusted for them: the server is asked again."""

from agent.games.mud.profile import Commands
from agent.games.mud.wire.blows import OF_THE_HERO
from agent.games.mud.words import content_words, directions_in, keyword
from agent.games.mud.world.state import MudState

GAP = 3.0  # between two rounds of asking, so that no player can keep the hero from playing
GAP_IN_A_FIGHT = 8.0
UNPROMPTED = 90.0  # a good thief leaves no line


class Watch:
    def __init__(self, state: MudState) -> None:
        self.state = state
        self._wanted: dict[str, None] = {}
        self._asked = -GAP_IN_A_FIGHT
        self._sent: dict[str, float] = {}  # when each was last sent, by anybody

    @property
    def commands(self) -> Commands:
        return self.state.profile.commands

    def check(self, *commands: str) -> None:
        needless = (self.commands.inventory, self.commands.equipment) if self.state.pack.is_reported else ()
        self._wanted |= {command: None for command in commands if command and command not in needless}

    def sent(self, command: str) -> None:
        self._wanted.pop(command, None)
        if command in (self.commands.inventory, self.commands.equipment):
            self._sent[command] = self.state.now

    def notice(self, line: str, is_unasked: bool) -> None:
        state, commands, hear = self.state, self.commands, self.state.profile.hear
        words = content_words(line) if is_unasked and OF_THE_HERO.search(line) else set()
        is_up_and_free = not (state.fight.foe or state.body.lying)
        if hear.disarmed.search(line) or words & set(map(keyword, state.pack.worn)):
            self.check(commands.equipment, commands.inventory, commands.look)
        elif hear.given.search(line) or hear.robbed.search(line) or words & set(map(keyword, state.pack.loose())):
            self.check(commands.inventory)
            if hear.robbed.search(line) or content_words(line) & set(state.profile.words.money):
                self.check(commands.vitals)
        elif is_unasked and is_up_and_free and (hear.altered.search(line) or directions_in(line)):
            self.check(commands.look)

    def due(self) -> list[str]:
        state = self.state
        if not (state.fight.foe or state.body.lying):
            self.check(*(command for command, sent in self._sent.items() if state.now - sent > UNPROMPTED))
            if self._wanted and state.now - state.location.shown_at > UNPROMPTED / 2:
                self.check(self.commands.look)
        if not self._wanted or abs(state.now - self._asked) < (GAP_IN_A_FIGHT if state.fight.foe else GAP):
            return []
        wanted, self._wanted, self._asked = list(self._wanted), {}, state.now
        self._sent |= {command: state.now for command in wanted if command in self._sent}
        return wanted
