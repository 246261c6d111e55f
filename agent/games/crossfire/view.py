"""The scene as data for the page. It carries the pictures that it uses, so that a recording is whole in itself."""

from typing import Any

from agent.core.text import spoken
from agent.games.crossfire.atlas import key_of
from agent.games.crossfire.creatures import apart
from agent.games.crossfire.items import noun_of
from agent.games.crossfire.screen import SIGHT
from agent.games.crossfire.state import TICK_SECONDS, CrossfireState

FIGHT_LINGERS = 12  # ticks after a blow
SILVER_TO_GOLD = 10


class View:
    """docs/crossfire.md describes it. Parts that have not changed stay the same objects, so are not sent again."""

    def __init__(self, state: CrossfireState) -> None:
        self._state = state
        self._area = ""
        self._scenery: dict[str, dict[str, str]] = {}
        self._used: set[str] = set()
        self._pictures: dict[str, str] = {}

    def _note_scenery(self) -> None:
        state = self._state
        if state.area.id != self._area:
            self._area, self._scenery, self._used, self._pictures = state.area.id, {}, set(), {}
        scenery = state.atlas.scenery_chunks(self._area)
        for key, chunk in scenery.items():
            if chunk is not self._scenery.get(key):
                self._used.update(" ".join(set(chunk.values())).replace(";", " ").split())
        self._scenery = scenery

    def _gather_pictures(self) -> dict[str, tuple[str, ...]]:
        pictures = self._state.pictures
        animations = {name: frames for name, frames in pictures.animations.items() if name in self._used}
        self._used.update(*animations.values())
        new = {name: pictures.cache[name].png for name in self._used - self._pictures.keys() if name in pictures.cache}
        self._pictures = self._pictures | new if new else self._pictures
        return animations

    def _sight(self) -> list[str]:
        """A digit for each cell's light, from 0 to 9, and a space for one that is out of sight."""
        screen, offsets = self._state.screen, range(-SIGHT, SIGHT + 1)
        rows = [[(screen.at[0] + dx, screen.at[1] + dy) for dx in offsets] for dy in offsets]
        return [
            "".join(str(screen.light.get(cell, 255) // 26) if cell in screen.cells else " " for cell in row)
            for row in rows
        ]

    def _beings(self) -> dict[str, Any]:
        state = self._state
        shown = ((being, state.tracker.creatures[being.id]) for being in state.beings if being.at in state.screen.cells)
        return {
            str(being.id): {
                "at": creature.corner,
                "picture": creature.picture,
                "name": spoken(creature.name) or state.bestiary[being.kind].name or spoken(being.kind),
                "stance": "peaceful"
                if not state.is_hostile(being)
                else "dreaded"
                if state.is_too_strong(being)
                else "hostile",
            }
            for being, creature in shown
        }

    def _career(self) -> dict[str, Any]:
        state, hero = self._state, self._state.hero
        floor, ceiling, *_ = *hero.levels[max(0, hero["level"] - 1) :], 0, 0
        hours = max(state.tick * TICK_SECONDS, 60) / 3600
        return {
            "level": hero["level"],
            "experience": hero["experience"],
            "experience_per_hour": round(hero.earned.total() / hours, -2),
            "gold": hero.money // SILVER_TO_GOLD,
            "level_span": [floor, ceiling],
        }

    def _fight(self) -> dict[str, Any] | None:
        state = self._state
        blow = next((blow for blow in reversed(state.strikes) if blow.kind == "hit"), None)
        foe = state.tracker.at(blow.at) if blow and state.tick - blow.tick < FIGHT_LINGERS else None
        if not foe or apart(foe.corner, state.at) > 2:
            return None
        return {"foe": state.bestiary[foe.kind].name or spoken(foe.kind), "foe_health": None}

    def draw(self) -> dict[str, Any]:
        state, name = self._state, self._state.pictures.name
        self._note_scenery()
        beings, face = self._beings(), name(state.hero.face)
        icons = {noun_of(item): name(item.face) for item in state.hero.pack}
        worn = [noun_of(item) for item in state.hero.worn]
        self._used.update(
            [face], icons.values(), state.tracker.missiles.values(), (it["picture"] for it in beings.values())
        )
        animations = self._gather_pictures()
        return {
            "kind": "crossfire",
            "world": state.memory.world,
            "area": {"id": self._area, "name": state.area.name},
            "scenery": self._scenery,
            "pictures": self._pictures,
            "animations": animations,
            "sight": self._sight(),
            "you": {"name": state.name, "at": state.at, "picture": face, "worn": worn},
            "beings": beings,
            "missiles": {key_of(cell): picture for cell, picture in state.tracker.missiles.items()},
            "exits": {
                key: {"name": it.name, "size": it.size} for key, it in state.area.exits.items() if it.by != "search"
            },
            "path": state.path[state.path[0] == state.at :] if state.path else [],
            "target": state.target,
            "blows": {f"{blow.tick} {blow.kind}": blow._asdict() for blow in state.strikes},
            "icons": icons,
            "hero": self._career(),
            "fight": self._fight(),
        }
