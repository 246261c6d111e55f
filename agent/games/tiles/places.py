"""Places that an order can name: those that the hero has named, the land's features, edges and corners."""

from agent.core.relations import COMPASS, STEPS, Cell
from agent.core.text import spoken
from agent.games.tiles.geography import SMALLEST
from agent.games.tiles.state import START, WorldState
from agent.language.nouns import Noun

EDGES = {f"{point}_edge": step for point, step in STEPS.items()}
CORNERS = {f"{point}_corner": step for point, step in COMPASS.items() if all(step)}
ON_SCREEN = {(-1, -1): "top left", (1, -1): "top right", (-1, 1): "bottom left", (1, 1): "bottom right"}
BEGAN = ("started", "began", "spawned")
ALIASES = {
    **{
        name: tuple(
            f"{it} corner{whose}"
            for it in (spoken(name.removesuffix("_corner")), ON_SCREEN[step])
            for whose in ("", " of the map", " of the world")
        )
        for name, step in CORNERS.items()
    },
    "lake": ("sea", "lakeside", "lake shore", "coast", "coastline"),
    "forest": ("woods", "woodland"),
    "cave_mouth": ("cave entrance", "cave opening", "mouth of the cave", "entrance of the cave"),
    START: ("spawn", "starting point", "spawn point", *(f"where you {began}" for began in BEGAN)),
}


def locate(state: WorldState, noun: str) -> Cell | None:
    """The nearest cell of a place, a thing or a kind of ground."""
    if noun in state.memory.cells.names:
        return state.memory.cells.names[noun].cell
    if noun == "house" and noun in state.memory.notes:
        x, y = map(int, state.memory.notes[noun].split(","))
        return x, y
    if outward := EDGES.get(noun) or CORNERS.get(noun):
        x, y = (
            at if not step else 1 if step < 0 else side - 2
            for at, step, side in zip(state.at, outward, state.map.size, strict=True)
        )
        return x, y
    if feature := state.geography.of(noun, state.at):
        return feature.nearest(state.at)
    if thing := state.find(noun):
        return thing.at
    found = state.ways.nearest(state.sources.get(noun, noun))
    return found[0] if found else None


def nouns(state: WorldState) -> list[Noun]:
    """The start is among them for the sake of its other names."""
    found = [START, *SMALLEST, *(feature.name for feature in state.geography.features(state.at)), *EDGES, *CORNERS]
    aliases = dict(ALIASES)
    if "home" not in state.memory.cells.names and "house" not in state.memory.notes:
        aliases[START] += ("home",)
    return [Noun(name, frozenset({"place"}), aliases.get(name, ())) for name in dict.fromkeys(found)]
