"""Places that an order can name: those that the hero has named, the land's features, and the edges of the map."""

from agent.core.option import Option, impossible
from agent.core.relations import STEPS, Cell, Place
from agent.core.skill import DONE, Skill
from agent.core.text import one_line
from agent.games.tiles.geography import SMALLEST
from agent.games.tiles.state import START, WorldState
from agent.language.intent import Intent
from agent.language.nouns import Noun

EDGES = {f"{point}_edge": step for point, step in STEPS.items()}
ALIASES = {
    "lake": ("sea", "lakeside", "lake shore"),
    "forest": ("woods", "woodland"),
    "cave_mouth": ("cave entrance", "cave opening", "mouth of the cave", "entrance of the cave"),
    START: ("spawn", "starting point", "spawn point"),
}


def locate(state: WorldState, noun: str) -> Cell | None:
    """The nearest cell of a place, a thing or a kind of ground."""
    if noun in state.memory.cells.names:
        return state.memory.cells.names[noun].cell
    if noun == "house" and noun in state.memory.notes:
        x, y = map(int, state.memory.notes[noun].split(","))
        return x, y
    if noun in EDGES:
        x, y = (
            at if not step else 1 if step < 0 else side - 2
            for at, step, side in zip(state.at, EDGES[noun], state.map.size, strict=True)
        )
        return x, y
    if feature := state.geography.of(noun, state.at):
        return feature.nearest(state.at)
    if thing := state.find(noun):
        return thing.at
    found = state.nearest(state.sources.get(noun, noun))
    return found[0] if found else None


def nouns(state: WorldState) -> list[Noun]:
    named = state.memory.cells.names
    found = [*named, *SMALLEST, *(feature.name for feature in state.geography.features(state.at)), *EDGES]
    homeless = "home" not in named and "house" not in state.memory.notes
    aliases = ALIASES | {START: (*ALIASES[START], *["home"] * homeless)}
    return [Noun(name, frozenset({"place"}), aliases.get(name, ())) for name in dict.fromkeys(found)]


def name_place(state: WorldState, intent: Intent) -> Option:
    name = one_line(intent.noun, 30).lower()

    def skill() -> Skill:
        state.memory.cells.names.put(name, Place(cell=state.at))
        yield None
        return DONE

    taken = (*state.rules.items, *state.rules.structures, *state.rules.creatures, *state.rules.terrain, *STEPS)
    if not name or name.replace(" ", "_") in taken:
        return impossible(intent, "that word means something else here; choose another name")
    return Option("name_place", f"name this place {name}", intent, skill)
