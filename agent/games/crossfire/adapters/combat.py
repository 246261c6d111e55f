"""Fighting as suits the hero, and never against the peaceful."""

from agent.core.option import Option
from agent.core.relations import Place
from agent.core.text import spoken
from agent.games.crossfire import fighting
from agent.games.crossfire.moving import seeking
from agent.games.crossfire.world.creatures import HOSTILE_NATURES, MONSTER
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles import combat
from agent.games.tiles.adapters.combat import TileCombat
from agent.games.tiles.pathfinding import FAR
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.targets import chosen
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.capabilities import Being
from agent.rpg.deeds import as_option_for, by_parts, cannot
from agent.rpg.verbs.seeking import LONGEST_SEARCH


class CrossfireCombat(TileCombat):
    state: CrossfireState

    def attack(self, intent: Intent) -> Option:
        state, noun = self.state, intent.noun
        is_monster = noun in state.fight.haunts or state.bestiary.nature(noun) in HOSTILE_NATURES
        is_hunt = "count" in intent.args and is_monster
        named = [being for being in state.beings if noun in state.names_of(being)] if noun else state.foes
        foe = chosen((self._quarry(noun) if is_hunt and not intent.wants_all else named), intent)
        if foe and not state.fight.is_hostile(foe):
            return cannot(f"the {spoken(foe.noun)} has done no harm, and the peaceful are never attacked")
        if intent.wants_all:
            each = self.attack(intent.without("count", "ordinal"))
            return combat.fight(state, intent).but(parts=lambda: [each] if foe else [])
        if foe:
            return self.fight_with(foe).but(intent=intent)
        return self._hunt(noun) if is_hunt else combat.fight(state, intent)

    def _quarry(self, kind: str) -> list[Thing]:
        """Those that can be got at. Of monsters at large, only such as can be beaten."""
        state = self.state
        named = (it for it in state.beings if kind in state.names_of(it) and state.ways.cost_to(it.at) < FAR)
        return [being for being in named if kind != MONSTER or state.fight.is_prey(being)]

    def is_quarry(self, foe: Being, kind: str) -> bool:
        is_covered = self.state.fight.shots.is_covered(foe.id, self.state.tick)
        return not is_covered and any(being.id == foe.id for being in self._quarry(kind))

    def _hunt(self, kind: str) -> Option:
        state, intent = self.state, Intent("find", kind)
        search = Option(
            f"find_{kind}", intent.order, intent, lambda: seeking.hunt(state, kind, lambda: self._quarry(kind))
        )

        def next_part() -> list[Option]:
            """A hero who has fled must not go straight back in."""
            must_rest = fighting.is_shaken(state) and not state.foes
            return [as_option_for(Intent("rest"), fighting.rest(state)) if must_rest else search]

        return by_parts(next_part, patience=LONGEST_SEARCH)

    def repel(self, post: Place) -> Option | None:
        return super().repel(post) if post.area in ("", self.state.area.id) else None

    def can_beat(self, foe: Thing) -> bool:
        return self.state.fight.is_prey(foe) and fighting.effect_on(self.state, foe) is Effect.ATTACKS

    def fight_with(self, foe: Thing) -> Option:
        return fighting.fighting(self.state, foe)

    def flee(self) -> Option:
        return fighting.flee(self.state)
