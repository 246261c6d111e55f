"""Spells, and the books, potions, scrolls and wands that hold them."""

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.handling import gear
from agent.games.crossfire.moving import seeking
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.naming import slug
from agent.games.crossfire.ranged import arms, casting, firing, lines
from agent.games.crossfire.ranged.arms import Arm
from agent.games.crossfire.ranged.spells import nature_of, spell_in
from agent.games.crossfire.wire import frames
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.items import noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.effect import Effect
from agent.rpg.capabilities import Being, Item, Magic, Purpose, Spell
from agent.rpg.deeds import cannot, deed

PLAIN_POTIONS = 650, 651  # types; the others are balms, dusts and figurines, which hold a spell
EFFECTS = {Purpose.HARMS: Effect.ATTACKS, Purpose.HEALS: Effect.AIDS, Purpose.HELPS: Effect.AIDS}


def _purpose(arm: Arm) -> Purpose:
    name = arm.spell.name if arm.spell else spell_in(arm.item.name if arm.item else "")
    return nature_of(name).purpose


def _holds_a_spell(item: frames.Item) -> bool:
    is_dust = item.type in items.POTIONS and item.type not in PLAIN_POTIONS
    return is_dust or item.type in items.SCROLLS or item.type in items.WANDS


class CrossfireMagic(Magic):
    def __init__(self, state: CrossfireState) -> None:
        self.state = state

    def spells(self) -> list[Spell]:
        return [
            Spell(slug(spell.name), nature_of(spell.name).purpose, arms.cost_of(spell), arms.pool_of(spell))
            for spell in self.state.body.spells.values()
        ]

    def cast(self, spell: Spell, target: Being | Item | None) -> Option:
        known = next((it for it in self.state.body.spells.values() if slug(it.name) == spell.name), None)
        return self._aimed(arms.of_spell(known), target) if known else cannot("you no longer know that spell")

    def learn(self, name: str) -> Option:
        state = self.state
        if any(spell.name == name for spell in self.spells()) or spoken(name) in state.body.skills:
            return cannot(f"you know {spoken(name)} already", moot=True)
        books = [it for it in casting.books(state) if name in ("", noun_of(it), slug(spell_in(it.name)))]
        if not books:
            lack = f"you carry no book of {spoken(name)}" if name else "you carry no book of a new spell"
            return cannot(lack, "you have one")
        unread = casting.unread_book(state)
        book = unread if unread in books else max(books, key=state.goods.is_uncursed)
        if lack := casting.skill_lacked(state, book):
            return cannot(f"the {spoken(noun_of(book))} takes {lack}, which you lack")
        return deed(
            lambda: casting.study(state, book),
            f"from the {spoken(noun_of(book))}",
            spends=pack.tally(state, pack.first([book], 1)),
            irreversible=gear.risk_of(state, book),
        )

    def use(self, item: Item, target: Being | Item | None) -> Option:
        state = self.state
        lot = max(pack.named(state, item.name), key=lambda it: (it.flags & items.APPLIED, state.goods.is_uncursed(it)))
        if not _holds_a_spell(lot):
            if target:
                return cannot(f"the {spoken(item.name)} cannot be used on another")
            option = gear.equip(state, item.name)
            return option.but(effect=option.effect or Effect.REFITS)
        arm = arms.of_item(lot)
        option = self._aimed(arm, target)
        spends = pack.tally(state, pack.first([lot], 1)) if arm.is_scroll else {}
        effect = Effect.ATTACKS if option.effect is Effect.ATTACKS else Effect.CONSUMES
        is_gift = isinstance(target, Being) and option.effect is Effect.AIDS
        return option.but(
            effect=Effect.AIDS if is_gift else effect, spends=spends, irreversible=gear.risk_of(state, lot)
        )

    def _aimed(self, arm: Arm, target: Being | Item | None) -> Option:
        state, purpose = self.state, _purpose(arm)
        if isinstance(target, Being):
            option = self._at(arm, target.id) if arm.shape or purpose is Purpose.OTHER else self._on(arm, target)
        elif purpose is not Purpose.HARMS:
            option = deed(lambda: self._on_self(arm, target)).withhold(firing.endangered(state, arm, lines.SELF))
        elif target:
            return cannot("what harms can only be aimed at a foe")
        else:
            foe = next(filter(state.fight.may_shoot, (*state.foes, *state.in_sight)), None)
            option = self._at(arm, foe.id) if foe else cannot("no foe is in sight", "one is seen")
        return option.but(effect=option.effect or EFFECTS.get(purpose))

    def _at(self, arm: Arm, being: int) -> Option:
        state = self.state
        if not (target := state.being(being)):
            return cannot("it is gone")
        option = deed(lambda: in_this_area(state, firing.shoot_once(state, arm, target)), state.where(target.at))
        if not arm.shape:
            return option
        option = option.but(effect=Effect.ATTACKS, concerns=state.names_of(target))
        return option.withhold(firing.objection(state, target))

    def _on(self, arm: Arm, friend: Being) -> Option:
        """With no player in the next cell, the server lets the spell fall on the hero."""
        state = self.state

        def skill() -> Skill:
            outcome = (yield from firing.ready(state, arm)) and (yield from seeking.approach(state, friend, 1))
            seen = state.being(friend.id)
            way = lines.way_to(state.at, seen.at) if seen and state.distance(seen) == 1 else None
            if not (outcome and way):
                return outcome and Outcome(End.NO_PATH, f"{spoken(friend.name)} has moved off")
            return (yield from firing.fire(state, arm, way))

        seen = state.being(friend.id)
        return deed(skill) if seen and state.fight.may_be_player(seen) else cannot("it works only on players")

    def _on_self(self, arm: Arm, item: Item | None) -> Skill:
        """A spell that works on things takes the marked one first."""
        for lot in pack.named(self.state, item.name)[:1] if item else ():
            yield f"mark {lot.name}"
        return (yield from firing.fire(self.state, arm, lines.SELF))
