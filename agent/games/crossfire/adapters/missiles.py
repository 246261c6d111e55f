"""Bows and crossbows."""

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.ranged import archery, arms, firing
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.body import ARCHERY
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Pins
from agent.rpg.capabilities import Being, Missiles
from agent.rpg.deeds import cannot, deed


class CrossfireMissiles(Missiles):
    def __init__(self, state: CrossfireState) -> None:
        self.state = state

    def shoot(self, foe: Being) -> Option:
        state = self.state
        target, bows = state.being(foe.id), archery.bows(state)
        if ARCHERY not in state.body.skills:
            return cannot("you have not learned missile weapons")
        if not bows:
            has_one = any(item.type in items.BOWS for item in state.goods.carried)
            return cannot("your bow may be cursed; wield it first" if has_one else "you carry no bow", "you have one")
        if not (missiles := arms.missiles_for(state, bows[0])):
            return cannot(f"you have nothing to shoot with the {spoken(bows[0].name)}", "you have some")
        if not target or (reason := firing.objection(state, target)):
            return cannot(reason if target else "it is gone")

        def skill() -> Skill:
            outcome = yield from in_this_area(state, firing.volley(state, bows[0], target))
            if not state.is_archer:
                yield from archery.rearm(state)
            return self._passed_over(foe, outcome) if outcome.end is End.NO_PATH else outcome

        spends = pack.tally(state, pack.first(missiles, 1))
        option = deed(skill, state.where(target.at), restful=True, spends=spends, pins=Pins(target=foe.id))
        return option.advise("it is too strong") if state.fight.is_too_strong(target) else option

    def _passed_over(self, foe: Being, failure: Outcome) -> Outcome:
        """Where any of a kind will do, one that cannot be shot is left for the next. It fails if none is better."""
        state, shots = self.state, self.state.fight.shots
        is_hunt = state.work.step and "count" in state.work.step.args
        if not is_hunt or shots.is_covered(foe.id, state.tick):
            return failure
        shots.note_covered(foe.id, state.tick)
        return Outcome(End.DONE, failure.detail)
