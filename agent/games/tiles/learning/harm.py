"""Whatever hurts the hero is a foe, whatever it is called. One that never does is not."""

from collections import Counter

from agent.core.relations import STEPS, shifted, steps_between
from agent.games.tiles.learning.beliefs import SEEN
from agent.games.tiles.snapshot import Snapshot, Thing
from agent.games.tiles.state import WorldState

TOOTHLESS_AFTER = 14  # ticks beside the hero without a blow
UNARMED_AFTER = 60  # ticks in sight without a shot
RANGE = 2  # steps from which a foe or a missile may have struck within one tick


class Harm:
    def __init__(self, state: WorldState) -> None:
        self._state = state
        self.neighbours: set[str] = set()  # the kinds of creature that were beside the hero in the last tick
        self._peaceful: Counter[str] = Counter()  # ticks, by kind

    def watch(self, before: Snapshot) -> int:
        """Gives the health just lost that neither want nor a known foe accounts for."""
        state, you = self._state, self._state.you
        harm, creatures = max(0, before.you.health - you.health), state.rules.creatures
        self.neighbours = {it.kind for it in state.beings if it.kind in creatures and state.distance(it) <= 1}
        if state.unsettled:
            self._watch_missiles(before)
            self._acquit(harm)
        if not harm:
            return 0
        near = [thing for thing in before.things if steps_between(thing.at, you.at) <= RANGE]
        foes = {it.kind for it in near if it.kind in creatures and creatures[it.kind].hostile}
        is_shot = any(self._is_missile(thing) and not state.being(thing.id) for thing in near)
        biters = {kind for kind in foes if kind in self.neighbours or not creatures[kind].shoots}
        if len(biters) == 1 and not is_shot and harm > 1:
            state.beliefs.hold("creatures", biters.pop(), SEEN, "it hurt you", hostile=True)
            return 0
        is_wasting = harm == 1 and not (you.food and you.drink and you.energy)
        return 0 if biters or is_shot or is_wasting else harm

    def blame_a_neighbour(self, harm: int) -> None:
        for kind in sorted(self.neighbours):
            self._state.beliefs.hold("creatures", kind, SEEN, "it hurt you", hostile=True, damage=harm)

    def _is_missile(self, thing: Thing) -> bool:
        return bool(thing.facing) and thing.kind not in self._state.rules.creatures

    def _watch_missiles(self, before: Snapshot) -> None:
        """A new one has come from whoever stood behind it, and still does."""
        state = self._state
        for missile in filter(self._is_missile, state.beings):
            behind = shifted(missile.at, STEPS[missile.facing or ""], -1)
            stood = (it for it in before.things if it.at == behind)
            shooter = next((it for it in stood if (now := state.being(it.id)) and now.at == behind), None)
            if shooter and shooter.kind in state.rules.creatures and all(it.id != missile.id for it in before.things):
                state.beliefs.hold("creatures", shooter.kind, SEEN, "it shot at you", hostile=True, shoots=True)

    def _acquit(self, harm: int) -> None:
        """An archer may only be walled off, so it is cleared only in a world that is in doubt already."""
        state = self._state
        for kind in {foe.kind for foe in state.foes}:
            if state.beliefs.proven("creatures", kind, "hostile"):
                continue
            shoots = state.rules.creatures[kind].shoots
            if kind in self.neighbours and harm:
                self._peaceful[kind] = 0
            elif state.beliefs.doubted if shoots else kind in self.neighbours:
                self._peaceful[kind] += 1
            if self._peaceful[kind] >= (UNARMED_AFTER if shoots else TOOTHLESS_AFTER):
                source = "it has had its chances, and done no harm"
                state.beliefs.hold("creatures", kind, SEEN, source, hostile=False, shoots=False, damage=0)
