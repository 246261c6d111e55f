"""An arm is anything that can be fired: a spell, a bow, a wand or a scroll."""

from typing import NamedTuple

from agent.games.crossfire.naming import slug
from agent.games.crossfire.ranged.spells import ARROW, Shape, nature_of, spell_in
from agent.games.crossfire.wire.frames import Item, Spell
from agent.games.crossfire.world import items, pack
from agent.games.crossfire.world.items import APPLIED, UNPAID, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.snapshot import Thing

CROSSBOW, BOLT = 161, 165  # types
MOST_SHOTS, MOST_WIDE_SHOTS = 18, 7  # at one creature
NEXT_ARM = "rotateshoottype"


class Arm(NamedTuple):
    name: str  # as an order has it
    shape: Shape | None  # none if it can harm nobody
    spell: Spell | None = None
    item: Item | None = None

    @property
    def is_bow(self) -> bool:
        return bool(self.item and self.item.type in items.BOWS)

    @property
    def is_crossbow(self) -> bool:
        return bool(self.item and self.item.type == CROSSBOW)

    @property
    def is_scroll(self) -> bool:
        """Or a dust or a balm. These go off when applied, the way that the hero faces."""
        return bool(self.item and items.is_used_up(self.item))


def of_spell(spell: Spell) -> Arm:
    return Arm(slug(spell.name), nature_of(spell.name).shape, spell)


def of_item(item: Item) -> Arm:
    shape = ARROW if item.type in items.BOWS else nature_of(spell_in(item.name)).shape
    return Arm(noun_of(item), shape, item=item)


def pool_of(spell: Spell) -> str:
    return "grace" if spell.grace > spell.mana else "mana"


def cost_of(spell: Spell) -> int:
    return max(spell.mana, spell.grace)


def missiles_for(state: CrossfireState, arm: Arm) -> list[Item]:
    if not arm.is_bow:
        return []
    carried = (item for item in state.goods.carried if item.type in items.MISSILES and not item.flags & UNPAID)
    return [item for item in carried if (item.type == BOLT) == arm.is_crossbow]


def can_pay(state: CrossfireState, arm: Arm) -> bool:
    """A prayer with too little grace may be punished."""
    if arm.spell:
        spell = state.body.spells.get(arm.spell.tag, arm.spell)
        return state.body["mana"] >= spell.mana and (not spell.grace or state.body["grace"] >= spell.grace)
    if arm.is_bow:
        return bool(pack.unkept(state, missiles_for(state, arm)))
    return bool(arm.item and arm.item.tag in state.goods.items)


def is_futile(state: CrossfireState, arm: Arm, foe: Thing) -> bool:
    """It may be immune, or behind glass. What looks like a generator may be scenery, which only a step finds out."""
    record = state.bestiary[foe.kind]
    if state.bestiary.nature(foe.kind) == "generator" and not record.kills and record.blows >= MOST_SHOTS:
        return True
    most = MOST_WIDE_SHOTS if arm.shape and arm.shape.is_wide else MOST_SHOTS
    if arm.is_bow and record.reward < MOST_SHOTS and not state.work.step:
        most //= 2  # it is in armour, and not worth the arrows
    return state.fight.shots.spent_on(arm.name, foe.id) >= most


def _is_applied(state: CrossfireState, item: Item) -> bool:
    return bool(state.goods.items.get(item.tag, Item(0)).flags & APPLIED)


def is_readied(state: CrossfireState, arm: Arm) -> bool:
    if arm.spell:
        return state.body.readied == f"spell ({arm.spell.name})"
    item = state.goods.items.get(arm.item.tag) if arm.item else None
    return bool(item and item.flags & APPLIED and state.body.readied.startswith(item.name.partition(" (")[0]))


def readied(state: CrossfireState) -> Arm | None:
    held = (item for item in state.goods.carried if item.type in items.BOWS or item.type in items.WANDS)
    arms = (*map(of_spell, state.body.spells.values()), *map(of_item, held))
    return next((arm for arm in arms if is_readied(state, arm)), None)


def readying(state: CrossfireState, arm: Arm) -> str | None:
    """The next command that it needs before it can be fired."""
    if arm.is_scroll or is_readied(state, arm):
        return None
    if arm.item:
        return NEXT_ARM if _is_applied(state, arm.item) else f"apply {arm.item.tag}"
    return f"cast {arm.spell.tag}" if arm.spell else None
