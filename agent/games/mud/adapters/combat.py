"""A foe is in the hero's room, or is walked to."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from agent.core.option import Option
from agent.core.relations import Place
from agent.core.skill import Skill
from agent.core.text import spoken
from agent.games.mud.skills import fights, goods, hunting, kinds, moves, needs, prowling, seeking
from agent.games.mud.skills.options import Missing, offer
from agent.games.mud.words import bare
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins
from agent.rpg.capabilities import Being, Combat
from agent.rpg.deeds import by_parts, cannot
from agent.rpg.verbs.seeking import LONGEST_SEARCH

JUST_NOW = 15.0  # seconds
ANOTHER_WITHIN = 240.0  # seconds: more of a kind that it has killed are near, or nowhere


@dataclass
class MudCombat(Combat):
    state: MudState

    def attack(self, intent: Intent) -> Option:
        state, name = self.state, intent.noun
        present = [thing for thing in state.room.things if thing.noun == name]
        if name and not present and not state.location.is_player(name):
            if "count" not in intent.args and self._has_just_slain(name):
                return cannot("it attacked first, and is dead", moot=True)
            others = state.ways.routes(safe=True).near()[1:]
            if haunt := moves.room_holding(state, others, name):
                return by_parts(lambda: [moves.visit(state, haunt, f"{name} was there")])
            if not intent.wants_all:
                return self._attack_such(intent)
        option = fights.fight(state, intent.without("count"))
        return option.but(pins=Pins(count=len(present))) if intent.wants_all else option

    def _has_just_slain(self, name: str) -> bool:
        state, (room, victim) = self.state, self.state.fight.ambusher
        is_recent = room == state.here and state.now - state.fight.last_kill < JUST_NOW
        return is_recent and (name in kinds.MONSTER or goods.is_name_for(bare(spoken(name)), victim))

    def _attack_such(self, intent: Intent) -> Option:
        """None of that very name is known. Any monster is one that the hero can beat."""
        state, sought = self.state, kinds.sought(self.state, intent.noun)

        def kin() -> list[Thing]:
            return [it for it in state.location.creatures() if kinds.is_called(state, state.here, it, sought.name)]

        def search() -> Skill:
            if haunt := state.ways.nearest(lambda key: key != state.here and sought.is_in(key)):
                return moves.walk_to(state, haunt, kin)
            return seeking.search(state, sought, kin)

        def hunt() -> Iterator[Option]:
            yield from hunting.here(state)
            if hunting.prey(state) or state.body.tired:  # so the hero is not fit for it
                yield needs.rest(state, Intent("sleep"))
            yield prowling.prowl(state, Intent("prowl"))
            yield offer(Intent("find", intent.noun), lambda: seeking.search(state, sought, lambda: hunting.prey(state)))

        if sought.name in kinds.MONSTER:
            return by_parts(hunt, patience=LONGEST_SEARCH)
        if kin():
            return fights.fight(state, replace(intent, noun=kin()[0].noun).without("count"))
        patience = ANOTHER_WITHIN if self.kills(intent.noun) else LONGEST_SEARCH
        return by_parts(lambda: [offer(Intent("find", intent.noun), search)], patience=patience)

    def is_quarry(self, foe: Being, kind: str) -> bool:
        """Of monsters at large, only such as the hero would hunt."""
        if kind not in kinds.MONSTER or self.state.fight.is_foe(foe.name):
            return True
        return any(thing.noun == foe.name for thing in hunting.prey(self.state))

    def repel(self, post: Place) -> Option | None:
        if post.area != self.state.here:
            return None
        for foe in filter(self._is_to_be_fought, self.state.location.creatures()):
            with suppress(Missing):
                attack = fights.fight(self.state, hunting.intent_for(self.state, "fight", foe))
                if not attack.withheld and attack.effect is not Effect.ATTACKS_PLAYER:
                    return attack
        return None

    def _is_to_be_fought(self, thing: Thing) -> bool:
        """One of a kind that has attacked unprovoked. If its strength is not known, a fit hero tries it."""
        state, key = self.state, key_of(thing)
        known = state.bestiary.get(key)
        if state.fight.target and state.fight.target.noun == thing.noun:
            return not fights.in_danger(state)
        attacks = known.attacks or state.bestiary.get(thing.noun).attacks  # it may have struck before it was listed
        if not attacks or known.unreachable or known.lost_at >= state.body.level:
            return False
        if known.level is None:
            return state.body.share("health") >= fights.WARY_BELOW
        return hunting.bearable(state, key, state.body.stats.get("health"))

    def flee(self) -> Option:
        return fights.flee(self.state)

    def kills(self, kind: str) -> int:
        counters, name = self.state.memory.counters, bare(spoken(kind))
        if not name or name in kinds.MONSTER:
            return counters.get("kills", 0)
        victims = [key.removeprefix("kills ") for key in counters if key.startswith("kills ")]
        return sum(counters[f"kills {victim}"] for victim in victims if goods.is_name_for(name, victim))
