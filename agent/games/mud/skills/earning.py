"""What brings money in."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.games.mud.skills import gear, goods
from agent.games.mud.words import bare, keyword
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent


def spoils(state: MudState) -> Iterator[Option]:
    """Servers differ in whether the newest corpse comes first or last, so all of the victim's name are searched."""
    room, victim = state.fight.unlooted
    corpses = [bare(thing.name) for thing in state.location.items() if keyword(thing.name) == "corpse"]
    if corpses and room == state.here:
        name = next((name for name in corpses if name.endswith(bare(victim))), corpses[0])
        every = {"count": "all"} if corpses.count(name) > 1 and state.quirks.numbered else {}
        yield goods.loot(state, Intent("loot", name, every)).but(restful=True)
    if not state.location.things("person"):  # else it may be theirs
        yield from (goods.take(state, Intent("take", name)) for name in gear.worth_taking(state))
