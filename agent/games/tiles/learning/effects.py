"""What a deed teaches where the server explains nothing: its expected effect is set against the one that is seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from agent.core.relations import STEPS, shifted
from agent.core.rulebook import Terrain
from agent.games.tiles.learning import elimination
from agent.games.tiles.learning.beliefs import SEEN, Sample
from agent.games.tiles.learning.harm import Harm
from agent.games.tiles.learning.learner import Learner
from agent.games.tiles.learning.trials import choose_sources, may_be_tools

NOURISHING = ("food", "drink")
FLUKES = 3  # times in a row, after which a small surprise is no accident
ON_TRUST, IN_DOUBT = 6, 3  # times the blows that chance should take, after which a ground is given up
MOST_SAMPLED = 40
BARREN: dict[str, object] = {"gives": None, "also": [], "restores": {}}
GRAVE = 4  # more health than foes are likely to take in one tick


class Result(NamedTuple):
    """What the server has reported of the hero's deed."""

    yields: Sequence[str]
    has_made: bool
    slain: str


class Effects:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._state = learner.state
        self._beliefs = learner.beliefs
        self._harm = Harm(learner.state)
        self._in_vain: Counter[str] = Counter()  # blows in a row, by ground
        self._surprises: Counter[tuple[str, str]] = Counter()  # in a row, by what was taken and the vital
        self._concluded: object = None  # all by which sources and recipes were last chosen

    def study(self, command: str, result: Result) -> None:
        """`command` is what the hero did on the one tick since the last frame."""
        state, before = self._state, self._learner.before
        verb, *words = command.lower().split() or [""]
        is_aside = bool(words) and words[-1] in STEPS and words.pop() != state.you.facing
        unexplained = self._harm.watch(before)
        if is_aside or before.you.asleep:
            verb = ""
        if verb in STEPS:
            unexplained = self._stepped(verb, unexplained)
        elif verb in ("gather", "attack"):
            unexplained = self._struck(result, unexplained)
        elif verb in ("craft", "build") and (name := "_".join(words)) in self._beliefs.guess.recipes:
            self._tried_making(name, result.has_made)
        if unexplained:
            self._harm.blame_a_neighbour(unexplained)

    def conclude(self) -> None:
        """Once all of a frame has been studied: choose where to get each material, and which recipes to try next."""
        state = self._state
        self._learner.conclude()
        if self._beliefs.doubted and self._concluded != self._means():
            state.sources = choose_sources(state)
            elimination.suppose(state)
            state.sources, self._concluded = choose_sources(state), self._means()

    def _means(self) -> object:
        state, beliefs = self._state, self._beliefs
        return beliefs.held.version, beliefs.samples.version, set(state.pack), set(+state.map.counts)

    # Steps

    def _stepped(self, point: str, harm: int) -> int:
        """Gives the harm that the ground does not account for."""
        state, before, hold = self._state, self._learner.before, self._beliefs.hold
        goal, name = shifted(before.you.at, STEPS[point]), state.map.name_at(state.at)
        if state.at != goal and state.map.walkable(goal):
            is_taken = any(thing.at == goal for thing in (*before.things, *state.frame.things))
            if not is_taken and (barrier := state.map.name_at(goal)) != name:
                bridges = [kind for kind, it in state.rules.structures.items() if it.becomes and barrier in it.on]
                hold("terrain", barrier, SEEN, "it stopped you", walk=False, bridge=next(iter(bridges), None))
        if not (ground := state.rules.terrain.get(name)):
            return harm
        is_sudden = not state.you.health and (harm or before.you.health > GRAVE)
        if is_sudden and not self._beliefs.proven("terrain", name, "walk"):
            hold("terrain", name, SEEN, "it killed you", walk=True, deadly=True)
            return 0
        return self._weigh_footing(name, ground, harm)

    def _weigh_footing(self, name: str, ground: Terrain, harm: int) -> int:
        is_known = self._beliefs.proven("terrain", name, "hurts")
        if is_known and bool(harm) == bool(ground.hurts):
            self._surprises.pop((name, "step"), None)
        elif not is_known or self._is_no_fluke(name, "step"):
            source = "a step on it hurt you" if harm else "you stood on it"
            self._beliefs.hold("terrain", name, SEEN, source, hurts=harm, deadly=harm > GRAVE)
            return 0
        return 0 if ground.hurts else harm

    def _is_no_fluke(self, name: str, aspect: str) -> bool:
        self._surprises[name, aspect] += 1
        return self._surprises[name, aspect] >= FLUKES

    # Blows

    def _struck(self, result: Result, harm: int) -> int:
        """Gives the harm that the blow does not account for."""
        state, name = self._state, self._learner.ground
        target = next((thing for thing in self._learner.before.things if thing.at == state.faced), None)
        if result.slain in state.rules.creatures:
            return self._tasted("creatures", result.slain, harm)
        if target and target.ripe and target.kind in state.rules.structures:
            return self._tasted("structures", target.kind, harm)
        if target or name not in state.rules.terrain:
            return harm
        has_hurt = bool(harm) and not self._harm.neighbours
        if result.yields or has_hurt or self._has_gained() or state.map.name_at(state.faced) != name:
            self._worked(name, result.yields)
            return self._tasted("terrain", name, harm)
        self._failed(name)
        return harm

    def _has_gained(self) -> bool:
        now, then = self._state.you, self._learner.before.you
        return now.food > then.food or now.drink > then.drink or len(now.milestones) > len(then.milestones)

    def _sample(self, name: str) -> Sample:
        return self._beliefs.samples.get(name, Sample())

    def _keep(self, name: str, sample: Sample) -> None:
        if not self._beliefs.fixed and sample != self._sample(name):
            self._beliefs.samples.put(name, sample)

    def _worked(self, name: str, yields: Sequence[str]) -> None:
        state, sample, ground = self._state, self._sample(name), self._state.rules.terrain[name]
        missed = self._in_vain.pop(name, 0)
        if sample.worked < MOST_SAMPLED or any(item not in sample.yields for item in yields):
            counts = Counter(sample.yields) + Counter(yields)
            sample = replace(sample, worked=sample.worked + 1, blows=sample.blows + missed + 1, yields=dict(counts))
            self._keep(name, sample)
        facts = self._yields(name, sample) | {"leaves": state.map.name_at(state.faced)}
        if sample.in_vain is not None:
            new = [it for it in may_be_tools(state, name) if state.has(it) and it not in sample.in_vain]
            facts["tools"] = [it for it in new if it in ground.tools] or new
        elif not state.is_equipped_for(ground):
            facts["tools"] = [it for it in state.pack if it in state.rules.tools]
        self._beliefs.hold("terrain", name, SEEN, "you worked it", **facts)

    def _yields(self, name: str, sample: Sample) -> dict[str, object]:
        """What is expected only now and then is not given up for want of a few blows."""
        ground = self._state.rules.terrain[name]
        guess, items = self._beliefs.guess.terrain.get(name, ground), dict.fromkeys(sample.yields)
        share = sum(sample.yields.values()) / sample.blows
        if guess.chance < 1 and share < 1 and sample.worked < MOST_SAMPLED:
            items |= dict.fromkeys(guess.yields)
        if not items and sample.worked < FLUKES:
            return {}
        ranked = sorted(items, key=lambda item: item != ground.gives)
        chance = {"chance": min(1, max(0.1, round(share, 1)))} if self._beliefs.doubted and items else {}
        return {"gives": next(iter(ranked), None), "also": ranked[1:], **chance}

    def _failed(self, name: str) -> None:
        state, sample, ground = self._state, self._sample(name), self._state.rules.terrain[name]
        wanted = [vital for vital, gain in ground.restores.items() if gain > 0 and vital in NOURISHING]
        if wanted and all(getattr(state.you, vital) >= state.you.max_food for vital in wanted):
            return  # there was no room for it to show
        self._in_vain[name] += 1
        if self._in_vain[name] < self._patience(name, ground):
            return
        del self._in_vain[name]
        in_vain = tuple(dict.fromkeys([*(sample.in_vain or ()), *state.pack]))
        self._keep(name, replace(sample, in_vain=in_vain))
        untried = [it for it in may_be_tools(state, name) if it not in in_vain]
        tools = [it for it in ground.tools if it not in in_vain] or untried
        self._beliefs.hold("terrain", name, SEEN, "your blows did nothing", tools=tools, **({} if tools else BARREN))

    def _patience(self, name: str, ground: Terrain) -> float:
        """A blow that should have changed the ground leaves little doubt. One that was only to give something may."""
        if ground.leaves != name or not ground.gives:
            return FLUKES if ground.restores else FLUKES - 1
        if self._beliefs.doubted and not self._sample(name).worked:
            return IN_DOUBT / ground.chance
        return ON_TRUST / min(ground.chance, self._beliefs.guess.terrain.get(name, ground).chance)

    def _tasted(self, table: str, name: str, harm: int) -> int:
        """Vitals also fall by themselves, and stop at their most. Gives the harm that is not put down to this."""
        now, then, sample = self._state.you, self._learner.before.you, self._sample(name)
        restores = dict(getattr(self._state.rules, table)[name].restores)
        for vital in NOURISHING:
            level = getattr(then, vital)
            change, room = getattr(now, vital) - level, now.max_food - level
            expected = max(-level, min(room, restores.get(vital, 0)))
            if change == expected:
                self._surprises.pop((name, vital), None)
            elif change != expected - 1 or self._is_no_fluke(name, vital):
                restores[vital] = change
            if (room > 1 or change > 0) and vital not in sample.tasted:
                sample = replace(sample, tasted=(*sample.tasted, vital))
        is_to_blame = harm and (restores.get("health") or not self._harm.neighbours)
        if is_to_blame:
            restores["health"] = -harm
            self._surprises.pop((name, "health"), None)
        elif restores.get("health") and now.health >= then.health and self._is_no_fluke(name, "health"):
            del restores["health"]
        self._keep(name, sample)
        changes = {vital: change for vital, change in restores.items() if change}
        self._beliefs.hold(table, name, SEEN, "you felt what it did", restores=changes)
        return 0 if is_to_blame else harm

    # Making

    def _tried_making(self, name: str, has_made: bool) -> None:
        state, before, ground = self._state, self._learner.before, self._learner.ground
        structure = state.rules.structures.get(name)
        if has_made:
            if structure and structure.on and ground not in structure.on:
                self._beliefs.hold("structures", name, SEEN, "you built one there", on=[*structure.on, ground])
        elif not structure:
            if 0 not in state.at:  # no station is found from the first row or column
                elimination.failed(state, name, elimination.means_in(state, before))
        elif state.takes(name, ground) and not any(thing.at == state.faced for thing in before.things):
            elimination.failed(state, name, elimination.means_in(state, before), ground)
