"""The server's events in the hero's words, and what the memories learn from them."""

import re
from collections.abc import Iterator

from agent.core.skill import Event
from agent.core.text import spoken
from agent.games.protocol.frames import Report
from agent.games.tiles.crafting.pack import listed
from agent.games.tiles.state import WorldState
from agent.memory.scarcity import Lack

A_WHILE = 600.0
NEARBY = 3  # cells, within which a lone player's words are meant for the hero


def retell(state: WorldState, report: Report) -> Iterator[Event]:
    me = state.you.name
    if report.type == "slain":
        state.fallen.append(report.target_id)
    match report.type:
        case "refused":
            yield Event("refused", report.reason, data={"code": report.code, "command": report.command})
        case "got":
            yield Event("gain", f"Got {listed(report.items)}", data={"items": report.items})
            if report.how == "gift":
                yield Event("helped", f"{report.who} gave you {listed(report.items)}", report.who, important=True)
            elif report.how == "gather":
                _note_spent(state, report)
                state.memory.cells.dug.put(f"{state.faced[0]},{state.faced[1]}", state.faced)
        case "built":
            state.count(f"built {report.kind}")
            state.memory.cells.own.put(f"{report.at[0]},{report.at[1]}", report.kind)
            yield Event("built", f"Built a {spoken(report.kind)}")
        case "said":
            npc = report.kind != "player"
            addressed = not npc and _addressed(state, report)
            yield Event("speech", report.text, report.who, data={"npc": npc, "addressed": addressed, "channel": "say"})
        case "hit" if report.target == me and any(b.name == report.by and b.kind == "player" for b in state.beings):
            yield Event("cheated", f"{report.by} attacked you", report.by, important=True)
        case "slain" if report.by == me:
            for deed in dict.fromkeys(("slain", f"slain {report.kind}", f"slain {report.target}")):
                state.count(deed)
            yield Event(
                "kill", f"Slew a {spoken(report.kind)}" if report.target == report.kind else f"Slew {report.target}"
            )
        case "slain" if report.target not in (me, report.kind):
            state.met.pop(report.target, None)
            state.memory.events.people.drop(report.target)
            yield Event("news", f"{report.target} was slain by {report.by}")
        case "died":
            text = f"Died ({report.cause})."
            yield Event("death", text, important=True, data={"cause": report.cause})
        case "note":
            yield Event("note", report.text)


def _addressed(state: WorldState, report: Report) -> bool:
    if re.search(rf"\b{re.escape(state.you.name)}\b", report.text, re.IGNORECASE):
        return True
    players = [being for being in state.beings if being.kind == "player"]
    return len(players) == 1 and players[0].name == report.who and state.distance(players[0]) <= 2 * NEARBY


def _note_spent(state: WorldState, report: Report) -> None:
    for item in report.items:
        if item in state.sources and not state.knows_of(terrain := state.sources[item]):
            reason = f"every {spoken(terrain)} that you knew is spent"
            state.memory.scarcity.lacks.put(f"spent:{item}", Lack(reason, "another is seen", state.now + A_WHILE))
