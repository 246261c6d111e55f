"""Changing map: which exit it was, where the hero now is, and what is remembered of the place that it left."""

import re
from dataclasses import replace

from agent.core.relations import Cell, shifted
from agent.core.skill import Event
from agent.games.crossfire.world.atlas import CENTRE, PAYING, Exit, apart, cell_of, fixed_part, is_well_inside, key_of
from agent.games.crossfire.world.location import PATIENCE
from agent.games.crossfire.world.routes import is_ripe
from agent.games.crossfire.world.state import CrossfireState
from agent.games.crossfire.world.survey import scenery_in_view
from agent.games.tiles.exploring import unexplored
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.state import START

MAP_INFO = re.compile(r"(?P<name>.*) \((?P<path>/.*)\) in (?P<region>.*)")
IN_A_GRID = re.compile(r"\d_\d{1,3}$")  # a random map ends in four digits
FILE_NAME = re.compile(r"[_/]|^\(null\)$|\d{4}$(?<! \d{4})")
PASSAGE = re.compile(r"stair|ladder|exit|door|hole|portal|teleport")  # the names of exits that name no place
UNPROVEN = 40  # ticks less of patience, with a place that has yet to give anything
RENEWAL = 250  # experience
NEW_GROUND = 20  # cells
GRUDGE_SECONDS = 2400  # four times as long for each death there
BREATHER_SECONDS, RICH = 400, 1000  # in place of that, for an area that has given so much experience
REFILLED_SECONDS = 1200  # away from an area, after which it is looked through again


def _is_look_alike(origin: str, exit: Exit, area: str, at: Cell) -> bool:
    """No stair leads to its own foot, but the floors of a tower may be built alike."""
    return (
        area == origin
        and exit.by == "apply"
        and bool(exit.picture)
        and apart(at, exit.at) <= 2
        and "mat" not in exit.picture
    )


class Arrivals:
    def __init__(self, state: CrossfireState) -> None:
        self.lost = True  # a new map has come, and has not been recognised yet
        self.named: tuple[str, str] | None = None  # the server's name and path for it
        self.is_leaving = False  # the old map has gone, and `depart` is yet to be told how
        self._state = state
        self._region = ""
        self._landed: Cell | None = None  # on the screen
        self._origin: tuple[str, Exit] | None = None
        self._on_arrival = 0, 0  # the experience that the area had given, and the cells of it that were known

    def lose(self) -> None:
        """The server has cleared the map. The state still shows the old one."""
        if not self.lost:
            self.is_leaving = True
        self.lost, self.named, self._landed = True, None, None
        self._state.screen.clear()

    def note_map(self) -> None:
        """Steps that were on their way may carry the hero on from where the new map first shows it."""
        screen = self._state.screen
        if self._landed is None and screen.cells:
            self._landed = screen.at

    def depart(self, now: float, stepping_to: Cell | None = None, by_exit: bool = True) -> None:
        state = self._state
        if self.is_leaving and state.tick < state.escape.recalled_until:
            state.escape.note_recall(0)
            by_exit = False
        if self.is_leaving:
            self._origin = (state.area.id, self._exit_taken(stepping_to)) if by_exit else None
            self.note_area(now)
            self._judge_visit(by_design=bool(self._origin and self._origin[1].to))
            self._forgive(now)
            state.location.leave_by(state.at)
        elif not by_exit:
            self._origin = None
        self.is_leaving = False

    def _exit_taken(self, stepping_to: Cell | None) -> Exit:
        state = self._state
        here, ahead = state.survey.exit_at(state.at), stepping_to and state.survey.exit_at(stepping_to)
        if not stepping_to:
            return here or Exit(state.at)
        if here and not ahead and state.survey.terrain.get(stepping_to) == "wall":
            return here  # a teleporter takes its time, and has worked while the hero pushed at a wall
        if not ahead:
            state.survey.presume_edge(stepping_to)
        return replace(ahead or Exit(stepping_to), by="step")

    def note_area(self, now: float) -> None:
        state = self._state
        area, entrance = state.area, key_of(state.area.entrance)
        exits = (key for key, exit in area.exits.items() if min(map(state.ways.cost_to, exit.cells)) < FAR)
        entrances = (key for key in area.zones.keys() - area.exits.keys() if state.ways.can_walk_to(cell_of(key)))
        cut_off = {key: f"not {entrance}" for key, zone in area.zones.items() if zone == entrance}
        zones = {**area.zones, **cut_off, **dict.fromkeys([entrance, *entrances, *exits], entrance)}
        has_prey = any(state.fight.is_prey(being) and state.ways.cost_to(being.at) < FAR for being in state.beings)
        state.atlas.change(
            area.id, zones=zones, idle=state.visit.idle, left=now, unexplored=has_prey or bool(unexplored(state))
        )

    def _judge_visit(self, by_design: bool) -> None:
        """One that has brought neither experience nor new ground makes the next less likely."""
        state, area = self._state, self._state.area
        earned, seen = self._on_arrival
        is_old_ground = len(state.survey.scenery) - seen < NEW_GROUND
        if area.earned - earned >= PAYING:
            has_renewed = is_old_ground and area.earned - earned >= RENEWAL
            state.atlas.change(area.id, returns=0, renews=area.renews or has_renewed)
        elif by_design and area.depth and is_old_ground:
            state.atlas.change(area.id, returns=area.returns + 1, idle=max(area.idle, PATIENCE))

    def _forgive(self, now: float) -> None:
        """What drove the hero out of a place may have gone."""
        state = self._state
        for area in list(state.atlas.areas.values()):
            was_paying = area.idle < 0 and area.earned >= RICH and not area.deaths
            grudge = BREATHER_SECONDS if was_paying else GRUDGE_SECONDS * 4**area.deaths
            if area.unsafe_below and now - area.left > grudge:
                state.atlas.change(area.id, unsafe_below=0)
                state.location.forget_retreats(area.id)

    def hear(self, words: str) -> None:
        """The answer to `mapinfo`. Outdoor maps are named by their place in a grid, and join without a seam."""
        if found := MAP_INFO.fullmatch(words):
            path, (folder, _, file) = found["path"], found["path"].rpartition("/")
            is_outdoors = found["name"] == file and IN_A_GRID.search(file)
            self._region = found["region"]
            self.named = (self._region, folder) if is_outdoors else (found["name"], path)

    def _by_its_way_in(self) -> str:
        """The name for a map that has none, as a random dungeon has not. Its deeper floors are numbered."""
        state = self._state
        origin, exit = self._origin or ("", None)
        above = state.atlas.areas.get(origin)
        if exit and exit.name and not PASSAGE.search(exit.name.lower()):
            return exit.name
        return above.name if above and above.name != self._region else f"Dungeon in {self._region}"

    def settle(self, now: float) -> Event:
        state, (name, path) = self._state, self.named or ("somewhere", "")
        name = self._by_its_way_in() if FILE_NAME.search(name) else name
        screen, atlas = state.screen, state.atlas
        shown = scenery_in_view(screen, state.pictures, state.lore, screen.cells)
        landed = self._landed or screen.at
        view = {shifted(cell, landed, -1): fixed_part(look) for cell, look in shown.items() if look[0] != " "}
        origin, exit = self._origin or ("", None)
        exits = {cell for cell, look in view.items() if "exit" in map(state.lore.role, look.split()[1:])}
        known = atlas.recognise(path, view, exit, exits)
        if known and exit and _is_look_alike(origin, exit, *known):
            known = None
        area, at = known or (atlas.add(name, path, self._depth(origin)), CENTRE)
        atlas.change(area, entrance=at)
        if not known:
            atlas.change(area, idle=state.rules.doubt(name) + UNPROVEN)
        if exit and origin in atlas.areas:
            others = {key: it for key, it in atlas.areas[origin].exits.items() if (it.by, it.to) != ("search", area)}
            atlas.change(origin, exits=others)
            atlas.put_exit(origin, replace(exit, to=area, arrives=at, failures=0))
            state.location.note_hop(origin, exit.at)
        state.open_area(area, shifted(at, shifted(screen.at, landed, -1)))
        if len(atlas.areas) == 1 and not known:
            state.memory.cells.names.put(START, state.place_of(at))
        may_have_refilled = state.area.earned >= PAYING and now - state.area.left > REFILLED_SECONDS
        if state.area.depth and (may_have_refilled or (state.area.renews and not state.area.returns)):
            state.visit.renew_patience()
            state.visit.patrol(is_all_seen=True)
        if is_ripe(state, state.area):
            atlas.change(area, daunt=0, unsafe_below=0, returns=0)
            state.visit.begin_hunt()
        if not state.area.depth:
            state.escape.end()
        self._on_arrival = state.area.earned, len(state.survey.scenery)
        state.look()
        if state.area.depth and any(exit.is_mat for exit in state.area.exits.values()):
            atlas.change(area, is_shop=True)
        if exit:
            self._presume_way_back(origin, exit)
        self.lost, self._origin = False, None
        if area == origin:  # by a shop's mat, for one
            return Event("place", f"Was moved within {state.area.title}")
        return Event("place", f"{'Came back to' if known else 'Found'} {state.area.title}")

    def follow(self) -> None:
        """Look around. Outdoors the ground goes on beyond the edge of any area, and there a new one begins."""
        state = self._state
        if not is_well_inside(state.screen.at):
            state.open_area(state.atlas.add(state.area.name, state.area.path, state.area.depth), CENTRE)
        state.look()

    def _depth(self, origin: str) -> int:
        area = self._state.atlas.areas.get(origin)
        if not area:
            return 0
        return 1 if area.earned >= PAYING else area.depth + 1

    def _presume_way_back(self, origin: str, taken: Exit) -> None:
        """Mostly it is where the hero came in, though it may not show."""
        state = self._state

        def gap(exit: Exit) -> int:
            return min(apart(cell, state.area.entrance) for cell in exit.cells)

        near = sorted((exit for exit in state.area.exits.values() if gap(exit) <= 2), key=gap)
        if origin != state.area.id and any(exit.to == origin for exit in near):
            return
        presumed = [exit for exit in near if not exit.to and gap(exit) <= 1][:1]
        hidden = [] if origin == state.area.id else [Exit(state.area.entrance, by="search")]
        for back in (*presumed, *hidden):
            state.atlas.put_exit(state.area.id, replace(back, to=origin, arrives=taken.at))
