"""What brings money in."""

from collections.abc import Iterator

from agent.core.option import Option
from agent.core.skill import Skill
from agent.games.mud.skills import gear, goods, trading
from agent.games.mud.words import bare, keyword
from agent.games.mud.world import money
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent

THING_FETCHES = 30  # in the smallest coin, at a guess


def spoils(state: MudState) -> Iterator[Option]:
    """Servers differ in whether the newest corpse comes first or last, so all of the victim's name are searched."""
    room, victim = state.fight.unlooted
    corpses = [bare(thing.name) for thing in state.location.items() if keyword(thing.name) == "corpse"]
    if corpses and room == state.here:
        name = next((name for name in corpses if name.endswith(bare(victim))), corpses[0])
        every = {"count": "all"} if corpses.count(name) > 1 and state.quirks.numbered else {}
        yield _noting_loot(state, goods.loot(state, Intent("loot", name, every)))
    if not state.location.things("person"):  # else it may be theirs
        yield from (goods.take(state, Intent("take", name)) for name in gear.worth_taking(state))


def _noting_loot(state: MudState, looting: Option) -> Option:
    def means() -> int:
        loose = state.pack.loose()
        saleable = [name for name in loose if trading.may_fetch_money(state, name)]
        return money.purse(state) + THING_FETCHES * sum(loose[name] for name in saleable)

    def skill() -> Skill:
        victim, before = state.fight.last_victim, means()
        outcome = yield from looting.skill()
        if victim and not state.pack.is_full:
            state.bestiary.note_loot(victim, max(0, means() - before))
        return outcome

    return looting.but(skill=skill if state.wants_money else looting.skill, restful=True)
