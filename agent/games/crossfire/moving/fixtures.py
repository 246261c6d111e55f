"""Finding an altar, a fountain or the like, which is looked for where the hero is."""

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.moving import seeking, town
from agent.games.crossfire.world.fixtures import Fixture, kind_in
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.pathfinding import FAR
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, by_parts, deed


def within_reach(state: CrossfireState, noun: str) -> list[Fixture]:
    """The nearest first."""
    reachable = (it for it in state.fixtures(noun) if state.ways.cost_to(it.at) < FAR)
    return sorted(reachable, key=lambda it: state.ways.cost_to(it.at))


def search(state: CrossfireState, noun: str) -> Skill:
    """From the street, the altar of some god is sought in its temple."""
    is_in_temple = noun.startswith("altar_of_") and not state.area.depth
    if is_in_temple and not (outcome := (yield from town.go_into(state, noun.replace("altar", "temple")))):
        return outcome
    area = state.area
    if area.depth or kind_in(noun) != "altar":
        yield from seeking.look_through(state, lambda: within_reach(state, noun))
    if state.area.path == area.path and within_reach(state, noun):
        return DONE
    return Outcome(End.REFUSED, f"no {spoken(noun)} can be reached in {area.title}")


def after_search(state: CrossfireState, intent: Intent) -> Option:
    noun = intent.noun
    part = as_option_for(Intent("find", noun), deed(lambda: search(state, noun), effect=Effect.MOVES))
    return as_option_for(intent, by_parts(lambda: [part], amiss=f"you are still looking for the {spoken(noun)}"))
