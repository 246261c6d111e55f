"""What is meant by "a shop", "the trainer", "a monster" or "the baker", and where such a thing is likely."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from agent.core.text import spoken
from agent.games.mud.skills import shops
from agent.games.mud.skills.goods import is_a, is_name_for
from agent.games.mud.wire.listing import has_proper_name
from agent.games.mud.words import DIRECTIONS, bare, content_words, keyword, singular, stems
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState

# The words of orders. The first of each is offered as a noun.
SHOP = ("shop", "store")
KEEPER = ("shopkeeper", "merchant")
TRAINER = ("trainer", "teacher")
MONSTER = ("monster", "creature", "enemy", "prey")
WATER = ("water", "spring")
WITHIN = re.compile(" (in|through) ", re.IGNORECASE)
MOST_ABOVE = 4  # levels: what is stronger, and leaves the hero in peace, is one of the townsfolk


@dataclass(frozen=True)
class Sought:
    name: str
    is_in: Callable[[str], object]  # a room, by its key
    signs: Iterable[str] = ()  # words that point to it, in a room's name or in what a description says lies that way
    haunts: Iterable[str] = ()  # words for the ground where it is likely
    wanders: bool = False  # so it may be in a known room too
    is_one_name: bool = False  # its signs are the words of a name, and point to it only together

    def is_named_by(self, words: set[str]) -> bool:
        if self.is_one_name:
            return bool(self.signs) and all({sign, singular(sign), f"{sign}s"} & words for sign in self.signs)
        return not words.isdisjoint(self.signs)


def sought(state: MudState, noun: str) -> Sought:
    name, words = bare(spoken(noun)), state.profile.words
    signs, own = _trade_signs(state, name), content_words(name) - {*DIRECTIONS, "inside", "outside"}

    def is_in(key: str) -> bool:
        if _is_titled(state, key, name) or any(is_called(state, key, thing, name) for thing in _things(state, key)):
            return True
        if keyword(state.map.place(key).name) in signs - set(words.depths):  # "Ann's Maps"
            return True
        return shops.sounds_like_shop(state, key) and (name in SHOP or bool(signs & shops.signboard(state, key)))

    if state.location.is_player(name):
        return Sought(noun, is_in, wanders=True)
    if name in (*SHOP, *KEEPER):
        return Sought(name, is_in, words.shops, words.towns)
    if any(bare(title) == name for title in state.map.index.named):
        return Sought(name, lambda key: bare(state.map.place(key).name) == name, own, is_one_name=True)
    if name in TRAINER:
        return Sought(name, is_in, words.guilds, (*words.towns, *words.novice))
    if name in MONSTER:
        return Sought(name, is_in, words.monsters, words.novice, wanders=True)
    if name in WATER or is_a(name, words.springs):
        return Sought(name, is_in, words.springs, words.towns)
    if signs:
        return Sought(name, is_in, signs, words.towns)
    return Sought(name, is_in, own, wanders=True, is_one_name=True)


def _things(state: MudState, key: str) -> list[Thing]:
    if key == state.here:
        return state.room.things
    return [Thing(seen.name, seen.kind) for seen in state.map.place(key).things]


def _is_titled(state: MudState, key: str, name: str) -> bool:
    """No room is a creature. An entrance will do for what it leads to, if no room beyond has that name."""
    title, words = state.map.place(key).name, state.profile.words
    if "near" not in name.split():
        title = title.partition(" near ")[0]
    if name in (*SHOP, *KEEPER, *TRAINER, *MONSTER, *WATER) or words.is_creature(keyword(name)):
        return False
    if state.location.is_player(name) or not stems(name) or not stems(name) <= stems(title):
        return False
    if not only_leads_on(state, title) or keyword(title) in name.split():
        return True
    beyond = (state.sites.get(key).beyond or {}).values()
    is_near_enough = keyword(title) == "entrance" and not _trade_signs(state, name)
    return is_near_enough and not any(stems(name) <= stems(other) for other in beyond)


def only_leads_on(state: MudState, title: str) -> bool:
    """To what else its name speaks of. Park Road is not the park, but a path in the park is."""
    return keyword(title) in state.profile.words.ways and not WITHIN.search(title)


def _trade_signs(state: MudState, name: str) -> set[str]:
    """Of the trade that "the blacksmith" or "a weapon shop" names."""
    said, words = content_words(name) - set(SHOP), state.profile.words
    if not (said and content_words(name) & {*words.shops, *words.inns}):
        return set()
    return {sign for trade in words.trades if said <= set(trade.signs) for sign in trade.signs}


def is_called(state: MudState, key: str, thing: Thing, name: str) -> bool:
    """Of a thing in that room."""
    if thing.kind == "person":
        return thing.name.lower() == name
    if name in WATER:
        return is_a(thing.name, state.profile.words.springs)
    return is_name_for(name, thing.name) or name in callings(state, key, thing)


def callings(state: MudState, key: str, thing: Thing) -> tuple[str, ...]:
    """The kinds that a creature in that room is of."""
    words, told = state.profile.words, content_words(f"{thing.name} {thing.line}")
    if thing.kind in ("item", "person"):
        return ()
    if told & set(words.teachers) or state.sites.get(key).teacher == thing.noun:
        return TRAINER
    signs = [sign for trade in words.trades if told & set(trade.signs) for sign in trade.signs]
    if shops.sounds_like_shop(state, key) and (signs or told & set(words.shops)):
        return (*KEEPER, *(sign for sign in signs if sign in words.shops))
    return MONSTER if _is_monster(state, thing) else ()


def _is_monster(state: MudState, thing: Thing) -> bool:
    words, known = state.profile.words, state.bestiary.get(key_of(thing))
    if known.attacks or is_a(thing.name, (*words.monsters, *words.meek)):
        return True
    is_fair_game = not (has_proper_name(thing.name) or is_a(thing.name, words.guards) or known.unreachable)
    return is_fair_game and known.level is not None and known.level <= state.body.level + MOST_ABOVE
