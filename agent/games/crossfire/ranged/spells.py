"""What a spell is for and where it goes. The wire does not say, so both are guessed from its name."""

import re
from functools import lru_cache
from typing import NamedTuple

from agent.games.crossfire.wire.screen import SIGHT
from agent.rpg.capabilities import Purpose


class Shape(NamedTuple):
    """All in steps."""

    reach: int  # from which it is fired
    flight: int  # how far it may go
    spread: int  # how far from its line it may harm, with a step's allowance for those who move
    nearest: int = 1  # any nearer, it would harm the hero too
    is_wide: bool = False  # it strikes many at once
    turns_back: bool = True  # it may harm those behind the hero
    needs_clear_line: bool = False  # it would be wasted, or go off too near, on whoever stands between


STRAIGHT = Shape(5, 2 * SIGHT, 1, turns_back=False)
ARROW = STRAIGHT._replace(needs_clear_line=True)
POINT_BLANK = STRAIGHT._replace(spread=0)  # it lands before it can turn, or anybody can step in
SEEKING = Shape(5, 2 * SIGHT, 4)
CONE = Shape(3, 4, 8, is_wide=True, turns_back=False)
BLAST = Shape(8, 2 * SIGHT, 6, nearest=5, is_wide=True, needs_clear_line=True)
WILD = Shape(5, SIGHT, SIGHT, is_wide=True)  # it rebounds or roams, or there is no telling


class Nature(NamedTuple):
    purpose: Purpose
    shape: Shape | None  # none if it can harm nobody
    kills: bool = False  # in a way that the hero knows how to fight with


# The first whose pattern is found in the name.
NATURES = {
    r"\bheal(ing)?\b": Nature(Purpose.HEALS, None),
    r"^(protection|cure|remove|regenerat|restoration|bless$|holy possession|sanctuary|armour|iron skin|defense|rage"
    r"|haste|heroism|invulnerability|strength|dexterity|constitution|charisma|dark vision|xray|levitate|create food)"
    r"|invisib(le|ility)$": Nature(Purpose.HELPS, None),
    r"^(detect|identify|probe|light$|magic mapping|perceive|create missile|word of recall|town portal|charging"
    r"|disarm|marking rune|alchemy|dimension door|invisible)": Nature(Purpose.OTHER, None),
    r"^(rune|build|create|summon)|rune$|swarm|bullet storm|many wounds|ball lightning|speedball": Nature(
        Purpose.OTHER, WILD
    ),
    r"bullet$|^cause \w+ wounds": Nature(Purpose.HARMS, STRAIGHT, kills=True),
    r"missile$": Nature(Purpose.HARMS, SEEKING, kills=True),
    r"(fire|mana)ball|snowstorm|poison cloud|holy orb|comet|asteroid|hellfire": Nature(Purpose.HARMS, BLAST, True),
    r"hands|icestorm|shower|breath|holy word|mana blast|color spray|wave$": Nature(Purpose.HARMS, CONE, kills=True),
    r"lightning|bolt|sunspear": Nature(Purpose.HARMS, WILD, kills=True),
    r"^(slow|paralyze|fear|turn undead|mass confusion|spiderweb|banishment)": Nature(Purpose.HARMS, CONE),
    r"^cause|death|destruction|wrath|plague|strike|curse|drain|confusion|nova|shock|vitriol|poison": Nature(
        Purpose.HARMS, WILD
    ),
}
UNKNOWN = Nature(Purpose.OTHER, WILD)


@lru_cache(1024)
def nature_of(name: str) -> Nature:
    return next((nature for pattern, nature in NATURES.items() if re.search(pattern, name.lower())), UNKNOWN)


def spell_in(item: str) -> str:
    """Of a "wand of fear (lvl 3)", "fear". Nothing, until the item has been identified."""
    return item.partition(" of ")[2].partition(" (")[0]
