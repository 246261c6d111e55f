"""The scene as data for the page. It carries the pictures that it uses, so that a recording is whole in itself."""

from typing import Any

from agent.core.text import spoken
from agent.games.crossfire.describe import called
from agent.games.crossfire.moving import exits
from agent.games.crossfire.wire.screen import FULL_LIGHT, SIGHT
from agent.games.crossfire.world.atlas import apart, key_of
from agent.games.crossfire.world.items import noun_of
from agent.games.crossfire.world.state import TICK_SECONDS, CrossfireState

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
        self._names: dict[str, str] = {}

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

    def _true_names(self) -> dict[str, str]:
        names = {picture: name for picture in self._used if (name := self._state.names.told(picture))}
        if names != self._names:
            self._names = names
        return self._names

    def _sight(self) -> list[str]:
        """A digit for each cell's light, from 0 to 9, and a space for one that is out of sight."""
        screen, offsets = self._state.screen, range(-SIGHT, SIGHT + 1)
        rows = [[(screen.at[0] + dx, screen.at[1] + dy) for dx in offsets] for dy in offsets]
        return [
            "".join(str(screen.light.get(cell, FULL_LIGHT) // 26) if cell in screen.cells else " " for cell in row)
            for row in rows
        ]

    def _beings(self) -> dict[str, Any]:
        state = self._state
        shown = ((being, state.tracker.creatures[being.id]) for being in state.in_sight)
        return {
            str(being.id): {
                "at": creature.corner,
                "picture": creature.picture,
                "name": called(being),
                "stance": state.fight.stance(being),
            }
            for being, creature in shown
        }

    def _career(self) -> dict[str, Any]:
        state, body = self._state, self._state.body
        floor, ceiling, *_ = *body.levels[max(0, body["level"] - 1) :], 0, 0
        hours = max(state.tick * TICK_SECONDS, 60) / 3600
        return {
            "level": body["level"],
            "experience": body["experience"],
            "experience_per_hour": round(body.earned.total() / hours, -2),
            "gold": state.goods.money // SILVER_TO_GOLD,
            "level_span": [floor, ceiling],
        }

    def _fight(self) -> dict[str, Any] | None:
        state = self._state
        blow = state.fight.last_hit()
        foe = state.tracker.at(blow.at) if blow and state.tick - blow.tick < FIGHT_LINGERS else None
        if not foe or apart(foe.corner, state.at) > 2:
            return None
        return {"foe": foe.name or state.kind_of(foe), "foe_health": None}

    def draw(self) -> dict[str, Any]:
        state, name = self._state, self._state.pictures.name
        self._note_scenery()
        beings, face = self._beings(), name(state.body.face)
        icons = {noun_of(item): name(item.face) for item in state.goods.carried}
        worn = [noun_of(item) for item in state.goods.worn]
        self._used.update(
            [face], icons.values(), state.tracker.missiles.values(), (it["picture"] for it in beings.values())
        )
        animations = self._gather_pictures()
        return {
            "kind": "crossfire",
            "world": state.memory.world,
            "area": {"id": self._area, "name": state.area.title},
            "scenery": self._scenery,
            "pictures": self._pictures,
            "animations": animations,
            "names": self._true_names(),
            "sight": self._sight(),
            "you": {"name": state.name, "at": state.at, "picture": face, "worn": worn},
            "beings": beings,
            "missiles": {key_of(cell): picture for cell, picture in state.tracker.missiles.items()},
            "exits": {
                key: {"name": it.name or spoken(exits.noun_of(it)), "size": it.size}
                for key, it in state.area.exits.items()
                if it.by != "search"
            },
            "path": [cell for cell in state.path if cell != state.at],
            "target": state.target,
            "blows": {f"{blow.tick} {blow.kind}": blow._asdict() for blow in state.fight.strikes},
            "icons": icons,
            "hero": self._career(),
            "fight": self._fight(),
        }
