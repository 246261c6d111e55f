"""How this hero fights when it is not told how. That follows from its stats, skills, spells and pack."""

from agent.games.crossfire.ranged import archery, arms
from agent.games.crossfire.ranged.arms import Arm
from agent.games.crossfire.ranged.spells import nature_of
from agent.games.crossfire.wire.frames import Item, Spell
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.snapshot import Thing
from agent.rpg.capabilities import Purpose

FEWEST_CASTS = 3  # that a full pool must pay for
DRAINED = 0.25  # of a pool
SHOTS_TO_KILL = 3
CROWD = 2  # steps from a foe, within which a wide spell strikes others too
LAST_ARROW, LAST_POINT = 5, 3  # the experience that each must bring
DANGEROUS = 0.08  # of the hero's health, for one kill
FULL_QUIVER, LOW_QUIVER = 400, 100
ARROW_PRICE = 5  # silver, which is usually enough
WORTH_A_TRIP = 30  # arrows
DYING = 0.3  # of full health
RECENT = 16  # ticks


def _suits(state: CrossfireState, spell: Spell) -> bool:
    body, pool = state.body, arms.pool_of(spell)
    is_gifted = body["wisdom" if pool == "grace" else "power"] >= body["strength"]
    return nature_of(spell.name).kills and is_gifted and body[f"max_{pool}"] >= FEWEST_CASTS * arms.cost_of(spell)


def _is_usable(state: CrossfireState, arm: Arm) -> bool:
    verb = "cast" if arm.spell else "shoot"
    return state.may(verb, arm.name) and not state.fight.shots.has_balked(arm.name, state.tick)


def battle_spells(state: CrossfireState) -> list[Arm]:
    """The most harm for the cost first."""
    spells = (spell for spell in state.body.spells.values() if _suits(state, spell))
    ranked = sorted(spells, key=lambda spell: -spell.damage / max(1, arms.cost_of(spell)))
    return [arm for arm in map(arms.of_spell, ranked) if _is_usable(state, arm)]


def _gain(state: CrossfireState, arm: Arm, foe: Thing) -> float:
    """Roughly, the experience for each arrow, or point of mana or grace."""
    is_wide = arm.shape and arm.shape.is_wide
    struck = [being for being in state.beings if apart(being.at, foe.at) <= CROWD] if is_wide else [foe]
    cost = arms.cost_of(arm.spell) if arm.spell else 1
    return sum(state.bestiary[being.kind].reward for being in struck) / (SHOTS_TO_KILL * max(1, cost))


def _share_left(state: CrossfireState, arm: Arm) -> float:
    if not arm.spell:
        return min(0.7, pack.total(arms.missiles_for(state, arm)) / FULL_QUIVER)  # arrows never grow back
    pool = arms.pool_of(arm.spell)
    return state.body[pool] / max(1, state.body[f"max_{pool}"])


def _is_worth_it(state: CrossfireState, arm: Arm, foe: Thing) -> bool:
    """The less is left, the more a shot must bring. Nothing is spared when health is the scarcer."""
    you, left = state.you, _share_left(state, arm)
    is_dangerous = state.bestiary[foe.kind].price > DANGEROUS * you.health
    least = (LAST_POINT if arm.spell else LAST_ARROW) * (1 - left)
    return is_dangerous or you.health < left * you.max_health or _gain(state, arm, foe) >= least


def _arms(state: CrossfireState, foe: Thing) -> list[Arm]:
    spells = sorted(battle_spells(state), key=lambda arm: -_gain(state, arm, foe))
    bows = [bow for bow in archery.bows(state) if _is_usable(state, bow)] if state.is_archer else []
    return [arm for arm in (*spells, *bows) if _is_worth_it(state, arm, foe)]


def arm_against(state: CrossfireState, foe: Thing) -> Arm | None:
    """None if it is to be fought hand to hand."""

    def will_do(arm: Arm) -> bool:
        has_room = arm.shape is not None and (arm.shape.nearest == 1 or state.distance(foe) > 2)
        is_allowed = state.may("cast" if arm.spell else "shoot", foe.noun)
        is_futile = arms.is_futile(state, arm, foe)
        return has_room and is_allowed and not is_futile and arms.can_pay(state, arm)

    return next(filter(will_do, _arms(state, foe)), None) if state.fight.may_shoot(foe) else None


def is_beneath(state: CrossfireState, foe: Thing) -> bool:
    """A mage hunts nobody who is not worth a spell, since it is slow and frail hand to hand."""
    spells = battle_spells(state) if state.body.is_mage else []
    return bool(spells) and not any(_is_worth_it(state, arm, foe) for arm in spells)


def is_drained(state: CrossfireState) -> bool:
    """Of what its best spell is paid with."""
    spell = next((arm.spell for arm in battle_spells(state)), None)
    if not spell or not state.you.food:
        return False
    pool = arms.pool_of(spell)
    return state.body[pool] < max(arms.cost_of(spell), DRAINED * state.body[f"max_{pool}"])


def wants_arrows(state: CrossfireState) -> bool:
    bows = archery.bows(state) if state.is_archer else []
    return bool(bows) and pack.total(arms.missiles_for(state, bows[0])) < 2 * FULL_QUIVER


def arrows_to_buy(state: CrossfireState) -> int:
    """For a hero who has no spell to fight with."""
    bows = archery.bows(state) if state.is_archer and not state.body.is_mage else []
    if not bows or bows[0].is_crossbow or pack.total(arms.missiles_for(state, bows[0])) >= LOW_QUIVER:
        return 0
    affordable = min(FULL_QUIVER, state.goods.money // ARROW_PRICE)
    return affordable if affordable >= WORTH_A_TRIP else 0


def remedy(state: CrossfireState) -> Item | None:
    """A potion that is known to heal, for a hero who is about to die."""
    if state.you.health >= DYING * state.you.max_health or not state.fight.hurt_lately(RECENT):
        return None
    potions = (item for item in state.goods.carried if item.type in items.POTIONS and not item.flags & items.UNPAID)
    healing = (item for item in potions if nature_of(item.name).purpose is Purpose.HEALS)
    return next(iter(pack.unkept(state, filter(state.goods.is_uncursed, healing))), None)
