"""Commands of the realm, sent as they are typed."""

from agent.core.option import Option
from agent.core.skill import DONE, End, Event, Outcome, Skill
from agent.games.protocol.commands import deed_of
from agent.games.realm.state import RealmState
from agent.rpg.capabilities import Console
from agent.rpg.deeds import deed

SILENCE = "(The server said nothing.)"


class RealmConsole(Console):
    def __init__(self, state: RealmState) -> None:
        self.state = state

    def type(self, line: str) -> Option:
        meant = deed_of(self.state, line)
        return deed(lambda: self._send(line), effect=meant.effect, spends=meant.spends, concerns=meant.concerns)

    def _send(self, line: str) -> Skill:
        events = yield line
        told = [f"{event.who}: {event.text}" if event.kind == "speech" else event.text for event in events]
        self.state.news.append(Event("answer", "\n".join(told) or SILENCE, data={"command": line}))
        yield None  # so that the answer is told before the step ends
        refusal = next((event for event in events if event.kind == "refused"), None)
        return Outcome(End.REFUSED, refusal.text) if refusal else DONE
