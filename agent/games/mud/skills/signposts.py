"""Which untried exit a search should take, by the names and descriptions that point the way."""

from functools import lru_cache

from agent.games.mud.skills import gear
from agent.games.mud.skills.kinds import Sought
from agent.games.mud.words import OPPOSITE, content_words, directions_in, lying_each_way
from agent.games.mud.world.map import Exit
from agent.games.mud.world.state import MudState

OUTWARD = 1.3  # what a step further from the search's start weighs, against a step of the hero's
FAR = 40  # steps
# What each thing that is known of an exit counts for, in steps.
LEADS_TO_IT = -40
SIGNPOSTED = -20
MENTIONED = -8
NEAR_A_SIGN = -3
ITS_SIDE = -3
STRAIGHT_ON = -1
FAR_SIDE = 8
OFF_ITS_GROUND = 3
INDOORS = 10
HIDDEN = 12
OUT_OF_TOWN = 16
SEEN_BEFORE = 10
GRIM = 16
TWIN = 2  # for each room that looks the same, as in a maze
_words_in = lru_cache(maxsize=1024)(content_words)


def best_lead(state: MudState, sought: Sought, spread: dict[str, int], seen_before: float) -> Exit | None:
    """An untried exit, or a room to look into again: promising, near the search's start, and near the hero."""
    routes, leads = state.ways.routes(safe=True), state.ways.frontier()
    if sought.wanders:
        stale = [key for key in routes.near() if key != state.here and state.places[key].when < seen_before]
        leads = [Exit(key, "") for key in stale] + leads
    revisit = 0 if state.location.is_player(sought.name) else SEEN_BEFORE

    def distance(lead: Exit) -> float:
        beyond = 2 + _detour(state, sought, lead) if lead.way else revisit
        return OUTWARD * spread.get(lead.room, FAR) + routes.steps(lead.room) + beyond

    return min(leads, key=distance, default=None)


def _detour(state: MudState, sought: Sought, lead: Exit) -> float:
    words, place = state.profile.words, state.places[lead.room]
    title, beyond = content_words(place.name), state.ways.beyond(*lead)
    described = lying_each_way(place.text).get(lead.way, set())
    sides = directions_in(sought.name)  # the west gate is likely to lie west
    is_far_side = OPPOSITE.get(lead.way) in sides
    if state.map.way_back(*lead):
        return SEEN_BEFORE + GRIM
    if sought.is_named_by(beyond) and not any(OPPOSITE[side] in beyond for side in sides):
        return LEADS_TO_IT
    if sought.is_named_by(described) and not is_far_side:
        return SIGNPOSTED
    ground = {*sought.haunts, *sought.signs}
    is_unlisted = state.sites.get(lead.room).beyond and not beyond  # a door that the text only hints at
    is_unlit = {"too", "dark"} <= beyond and not gear.has_light(state)
    buildings = {*words.shops, *words.inns, *words.guilds, *words.novice, *words.indoors}
    twins = state.map.index.texts[place.text] - 1
    if beyond & (ground - set(words.towns)):  # however alike its rooms are, it is the place to search
        twins = min(twins, 1)
    weights = (
        (sought.is_named_by(_words_in(place.text)), MENTIONED),
        (set(sought.signs) & (title | beyond), NEAR_A_SIGN),
        (lead.way in sides, ITS_SIDE),
        (is_far_side, FAR_SIDE),
        (not ground & title, OFF_ITS_GROUND),
        (not ground & (beyond | described), OFF_ITS_GROUND),
        (beyond & buildings and not beyond & (ground - set(words.towns)), INDOORS),
        (is_unlisted, HIDDEN),
        (state.map.way_back(lead.room, OPPOSITE.get(lead.way, "")), STRAIGHT_ON),
        ("outside" in beyond, OUT_OF_TOWN),
        (is_unlit or (beyond - {"dark"}) & set(words.depths), GRIM),
        (lead.way == "down" and not beyond, GRIM),
    )
    return sum(weight for holds, weight in weights if holds) + TWIN * twins
