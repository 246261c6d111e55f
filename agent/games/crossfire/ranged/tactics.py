"""How this hero fights when it is not told how. That follows from its stats, skills, spells and pack."""

from agent.games.crossfire.ranged import archery, arms
from agent.games.crossfire.ranged.arms import Arm
from agent.games.crossfire.ranged.spells import nature_of
from agent.games.crossfire.wire.frames import Item, Spell
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.atlas import apart
from agent.games.crossfire.world.body import GIFTED
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.snapshot import Thing
from agent.rpg.capabilities import Purpose

FEWEST_CASTS = 3  # that a full pool must pay for
DRAINED = 0.25  # of a pool
USUAL_HEALTH = 25  # of a foe
FEWEST_TO_KILL = 1.5  # casts
LINGERING = 4  # times that a wide spell strikes each
CROWD = 2  # steps from a foe, within which a wide spell strikes others too
LAST_ARROW, LAST_POINT = 3, 2  # the experience that each must bring
AMPLE_QUIVER, LOW_QUIVER, FULL_QUIVER, MOST_ARROWS = 120, 150, 200, 800
MOST_LAVISH = 0.6  # the share of a quiver that counts, since arrows never grow back
IMMUNE = 100
ARROW_PRICE, DEAREST_ARROW = 8, 20  # silver
WORTH_A_TRIP = 25  # arrows
PRESSED, DYING = 0.6, 0.3  # of full health
RECENT = 16  # ticks


def is_gifted(state: CrossfireState, pool: str) -> bool:
    body = state.body
    return body["wisdom" if pool == "grace" else "power"] >= max(GIFTED, body["strength"])


def _suits(state: CrossfireState, spell: Spell) -> bool:
    pool = arms.pool_of(spell)
    has_enough = state.body[f"max_{pool}"] >= FEWEST_CASTS * arms.cost_of(spell)
    return nature_of(spell.name).kills and is_gifted(state, pool) and has_enough


def lacks_spell(state: CrossfireState) -> bool:
    """It is gifted, but knows none to fight with."""
    is_caster = (is_gifted(state, "mana") or is_gifted(state, "grace")) and "literacy" in state.body.skills
    return is_caster and not any(_suits(state, spell) for spell in state.body.spells.values())


def _is_usable(state: CrossfireState, arm: Arm) -> bool:
    verb = "cast" if arm.spell else "shoot"
    return state.may(verb, arm.name) and not state.fight.shots.has_balked(arm.name, state.tick)


def _point_blank(state: CrossfireState, arm: Arm) -> Arm:
    """One whom fire cannot harm need keep no distance from its own."""
    if arm.shape and "fireball" in arm.name and state.body["fire_resistance"] >= IMMUNE:
        return arm._replace(shape=arm.shape._replace(nearest=1, needs_clear_line=False))
    return arm


def battle_spells(state: CrossfireState) -> list[Arm]:
    """The most harm for the cost first."""
    spells = (spell for spell in state.body.spells.values() if _suits(state, spell))
    ranked = sorted(spells, key=lambda spell: -spell.damage / max(1, arms.cost_of(spell)))
    return [_point_blank(state, arm) for arm in map(arms.of_spell, ranked) if _is_usable(state, arm)]


def _gain(state: CrossfireState, arm: Arm, foe: Thing) -> float:
    """Roughly, the experience for each arrow, or point of mana or grace."""
    if not arm.spell:
        return state.bestiary[foe.kind].reward / state.fight.shots.arrows_to_kill(foe.kind)
    struck, harm = [foe], arm.spell.damage
    if arm.shape and arm.shape.is_wide:
        struck, harm = [being for being in state.beings if apart(being.at, foe.at) <= CROWD], LINGERING * harm
    casts = max(FEWEST_TO_KILL, USUAL_HEALTH / max(1, harm))
    return sum(state.bestiary[being.kind].reward for being in struck) / (casts * max(1, arms.cost_of(arm.spell)))


def _share_left(state: CrossfireState, arm: Arm) -> float:
    if not arm.spell:
        return min(MOST_LAVISH, pack.total(arms.missiles_for(state, arm)) / AMPLE_QUIVER)
    pool = arms.pool_of(arm.spell)
    return state.body[pool] / max(1, state.body[f"max_{pool}"])


def _is_worth_it(state: CrossfireState, arm: Arm, foe: Thing) -> bool:
    """The less is left, the more a shot must bring. No mana is spared when health is the scarcer."""
    you, left = state.you, _share_left(state, arm)
    if arm.spell and (state.fight.is_dangerous(foe) or you.health < left * you.max_health):
        return True
    if arm.is_bow and state.distance(foe) <= 1 and you.health < PRESSED * you.max_health:
        return False  # blows come much faster than shots
    return _gain(state, arm, foe) >= (LAST_POINT if arm.spell else LAST_ARROW) * (1 - left)


def _arms(state: CrossfireState, foe: Thing) -> list[Arm]:
    spells = sorted(battle_spells(state), key=lambda arm: -_gain(state, arm, foe))
    bows = [bow for bow in archery.bows(state) if _is_usable(state, bow)][:1] if state.is_archer else []
    return [arm for arm in (*spells, *bows) if _is_worth_it(state, arm, foe)]


def _will_do(state: CrossfireState, arm: Arm, foe: Thing) -> bool:
    has_room = arm.shape is not None and (arm.shape.nearest == 1 or state.distance(foe) > 2)
    is_allowed = state.may("cast" if arm.spell else "shoot", foe.noun)
    return has_room and is_allowed and not arms.is_futile(state, arm, foe) and arms.can_pay(state, arm)


def arm_against(state: CrossfireState, foe: Thing) -> Arm | None:
    """None if it is to be fought hand to hand."""
    fit = (arm for arm in _arms(state, foe) if _will_do(state, arm, foe))
    return next(fit, None) if state.fight.may_shoot(foe) else None


def _is_silenced(state: CrossfireState) -> bool:
    """Some ground blocks magic."""
    suited = [arms.of_spell(spell) for spell in state.body.spells.values() if _suits(state, spell)]
    return bool(suited) and all(state.fight.shots.has_balked(arm.name, state.tick) for arm in suited)


def clearing_arm(state: CrossfireState, foe: Thing) -> Arm | None:
    """Against one who bars the way. A mage shoots however little it is worth."""
    if lives_by_the_bow(state):
        return arm_against(state, foe)
    spells = battle_spells(state) if state.body.is_mage and state.fight.may_shoot(foe) else []
    return next((arm for arm in spells if _will_do(state, arm, foe)), None)


def is_beneath(state: CrossfireState, foe: Thing) -> bool:
    """A mage hunts nobody whom it cannot shoot or who is not worth it, since it is slow and frail hand to hand."""
    spells = battle_spells(state) if state.body.is_mage else []
    if state.body.is_mage and (_is_silenced(state) or state.fight.shots.is_covered(foe.id, state.tick)):
        return True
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
    return bool(bows) and pack.total(arms.missiles_for(state, bows[0])) < MOST_ARROWS


def lives_by_the_bow(state: CrossfireState) -> bool:
    return state.is_archer and not state.body.is_mage and not lacks_spell(state)


def is_short_of_arrows(state: CrossfireState) -> bool:
    bows = archery.bows(state) if lives_by_the_bow(state) else []
    return bool(bows) and not bows[0].is_crossbow and pack.total(arms.missiles_for(state, bows[0])) < LOW_QUIVER


def arrows_to_buy(state: CrossfireState) -> int:
    """Once it has seen a shop's arrows, it goes only for those that are left."""
    offers = state.trade.offers(state.tick)
    left = pack.total(it.item for it in offers if it.item.name == "arrow" and it.each <= DEAREST_ARROW)
    has_looked = any(offer.item.type in items.BOWS for offer in offers)
    count = min(left if has_looked else FULL_QUIVER, FULL_QUIVER, state.goods.money // ARROW_PRICE)
    return count if count >= WORTH_A_TRIP and is_short_of_arrows(state) else 0


def remedy(state: CrossfireState) -> Item | None:
    """A potion that is known to heal, for a hero who is about to die."""
    if state.you.health >= DYING * state.you.max_health or not state.fight.hurt_lately(RECENT):
        return None
    potions = (item for item in state.goods.carried if item.type in items.POTIONS and not item.flags & items.UNPAID)
    healing = (item for item in potions if nature_of(item.name).purpose is Purpose.HEALS)
    return next(iter(pack.unkept(state, filter(state.goods.is_uncursed, healing))), None)
