"""Words aloud, and tells."""

from dataclasses import dataclass

from agent.core.option import Option
from agent.games.mud.commands.manners import harmless, objection
from agent.games.mud.profile import fill
from agent.games.mud.skills import moves
from agent.games.mud.skills.options import one_command
from agent.games.mud.skills.walking import send
from agent.games.mud.wire import speech
from agent.games.mud.words import keyword
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.capabilities import Being, Social
from agent.rpg.deeds import deed


@dataclass
class MudSocial(Social):
    state: MudState

    def say(self, text: str) -> Option:
        return self._aloud(Intent("say", args={"text": text}), text)

    def talk(self, person: Being) -> Option:
        return self._aloud(Intent("talk", person.name), f"Hello, {keyword(person.name).title()}.")

    def _aloud(self, intent: Intent, text: str) -> Option:
        command = fill(self.state.profile.commands.say, text=harmless(self.state, text))
        return one_command(self.state, intent, command)

    def tell(self, name: str, text: str) -> Option | None:
        """A creature is spoken to aloud. The profile's command for a tell need not be among its verbs."""
        state = self.state
        is_player = state.location.is_player(name) or name in state.memory.events.people
        if not is_player and moves.room_holding(state, state.ways.routes().near(), name):
            return None
        if not (command := speech.answer(state, text, name, "tell")):
            return None
        return deed(lambda: send(state, command, any_verb=True)).withhold(objection(state, command, any_verb=True))
