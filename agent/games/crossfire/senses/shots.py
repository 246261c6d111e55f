"""What has come of shots. One lands some ticks after its command, and the kill of a weakling is not reported."""

from collections.abc import Sequence
from typing import NamedTuple

from agent.core.relations import Cell, shifted
from agent.games.crossfire.ranged import arms, firing, lines
from agent.games.crossfire.ranged.arms import Arm
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import items
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.creatures import HOSTILE_NATURES, Creature
from agent.games.crossfire.world.items import APPLIED
from agent.games.crossfire.world.state import CrossfireState

LONGEST_FLIGHT = 40  # ticks


class Shot(NamedTuple):
    tick: int
    arm: Arm
    target: Creature


class ShotWatch:
    def __init__(self, state: CrossfireState) -> None:
        self._state = state
        self._shot: Shot | None = None
        self._earned = 0
        self._facing = lines.SELF  # as it was last turned to read a scroll
        self._creatures: list[Creature] = []  # after the last turn
        self._in_hand: list[int] = []  # the same, of the tags of weapon and shield

    def conclude(self, command: str, item: Item | None, replies: Sequence[str]) -> tuple[list[Creature], int]:
        """Those who have been shot down, and the experience for them."""
        state = self._state
        word, _, rest = command.partition(" ")
        if rest == "f" and word in lines.WAYS and (arm := arms.readied(state)):
            self._note_shot(arm, lines.WAYS[word], replies)
        elif word == "face" and rest in lines.WAYS:
            self._facing = lines.WAYS[rest]
        elif word == "apply" and item and item.type in items.SCROLLS:
            self._note_shot(arms.of_item(item), self._facing, replies)
        elif word in ("apply", "cast") and rest.isdecimal():
            self._note_readying(int(rest))
        self._watch_hands()
        gain, self._earned = state.body.earned_shooting - self._earned, state.body.earned_shooting
        shot = self._shot if self._shot and state.tick - self._shot.tick < LONGEST_FLIGHT else None
        fallen = self._credit(shot, gain) if shot and gain else []
        self._creatures = list(state.tracker.creatures.values())
        return fallen, gain if fallen else 0

    def _note_shot(self, arm: Arm, way: Cell, replies: Sequence[str]) -> None:
        state = self._state
        if firing.BALKED.search(firing.complaint(replies)):
            state.fight.shots.note_balk(arm.name, state.tick)
        elif arm.shape and (target := self._first_on_line(way, arm.shape.flight)):
            self._shot = Shot(state.tick, arm, target)
            state.fight.shots.note_shot(arm.name, target.id)
            state.fight.note("hit", target.corner)
            state.bestiary.add(target.kind, blows=1)
            if arm.is_bow:
                state.fight.shots.note_arrow(target.kind)

    def _first_on_line(self, way: Cell, flight: int) -> Creature | None:
        """It may have fallen already."""
        creatures = {cell: creature for creature in self._creatures for cell in creature.cells}
        line = (shifted(self._state.at, way, steps) for steps in range(1, flight + 1))
        return next((creatures[cell] for cell in line if cell in creatures), None)

    def _note_readying(self, tag: int) -> None:
        state, shots = self._state, self._state.fight.shots
        spell, item = state.body.spells.get(tag), state.goods.items.get(tag)
        shots.sheathe([other for other in shots.sheathed if other != tag])
        if spell and not arms.is_readied(state, arms.of_spell(spell)):
            shots.note_balk(arms.of_spell(spell).name, state.tick)
        if item and item.type in items.BOWS:
            shots.sheathe([*shots.sheathed, *(it for it in self._in_hand if it not in shots.sheathed)])
            if not item.flags & APPLIED:
                shots.note_balk(items.noun_of(item), state.tick)

    def _watch_hands(self) -> None:
        """What was put away is not wanted back once its place has been filled."""
        goods, shots = self._state.goods, self._state.fight.shots
        held = [item for item in goods.worn if item.type in items.WEAPONS or item.type in items.SHIELDS]
        filled = set(map(items.slot_of, held))
        carried = (goods.items[tag] for tag in shots.sheathed if tag in goods.items)
        shots.sheathe([it.tag for it in carried if it.location == goods.tag and items.slot_of(it) not in filled])
        self._in_hand = [item.tag for item in held]

    def _credit(self, shot: Shot, gain: int) -> list[Creature]:
        """Those who have vanished; or else the target, whose place another has taken."""
        state = self._state
        monsters = (it for it in self._creatures if state.bestiary.nature(it.kind) in HOSTILE_NATURES)
        gone = [it for it in monsters if it.id not in state.tracker.creatures and it.id not in state.fallen]
        gone.sort(key=lambda creature: (creature.kind != shot.target.kind, apart(creature.corner, shot.target.corner)))
        is_wide = shot.arm.shape and shot.arm.shape.is_wide
        fallen = (gone if is_wide else gone[:1]) or [shot.target]
        for creature in fallen:
            state.bestiary.add(creature.kind, kills=1, experience=gain / len(fallen))
            state.fight.note("kill", creature.corner)
            if shot.arm.is_bow:
                state.fight.shots.note_shot_down(creature.kind, creature.corner)
        state.fight.shots.note_kill(shot.arm.name, shot.target.id)
        return fallen
