"""Storing goods in a chest of the hero's own, which is built if there is none. What is not carried is fetched."""

import re
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from agent.core.option import Option
from agent.core.relations import Cell, steps_between
from agent.core.text import spoken
from agent.games.realm.adapters import hero_of
from agent.games.realm.adapters.inventory import RealmInventory
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting.pack import unneeded
from agent.games.tiles.placing import anchor
from agent.games.tiles.snapshot import Thing
from agent.language.doubts import unclear
from agent.language.intent import Intent, Pins
from agent.language.params import Spot
from agent.language.words import Words, listed, tail_at, texts
from agent.rpg.deeds import as_option_for, cannot
from agent.rpg.verbs.parting import part_with, part_with_each

if TYPE_CHECKING:
    from agent.language.phrase import Phrase

NEAR = 6  # steps from a place, within which a chest is at it
PUT_BY = re.compile(r"\b(?:by|aside)\b")
SPOT = ("relation", "reference", "other")


@dataclass(frozen=True, kw_only=True)
class Site(Spot):
    """In "in a chest by the lake" the chest goes without saying. With no more than "in the chest", `put` is meant."""

    def prepare(self, phrase: "Phrase", words: Words) -> Words:
        at = tail_at(words)
        box = listed("determiners").strip(words[at + 1 :])
        if texts(words[at : at + 1]) in (("in",), ("into",), ("inside",)) and phrase.names.find(box[:1], ["container"]):
            if not box[1:]:
                raise phrase.cannot(words[at:])
            words = [*words[:at], *box[1:]]
        elif phrase.said == "put" and at == len(words) and not PUT_BY.search(phrase.typed):
            raise unclear("it does not say where")
        return super().prepare(phrase, words)


def store(state: RealmState, intent: Intent) -> Option:
    return as_option_for(intent, _storing(state, intent))


def stored(state: RealmState, intent: Intent) -> int | None:
    return state.counted(f"drift {intent.noun}") - state.has(intent.noun) if intent.noun else None


def _storing(state: RealmState, intent: Intent) -> Option:
    spot = {name: value for name, value in intent.args.items() if name in SPOT}
    pins = Pins(hero_of(state).navigator.here()) if "me" in spot.values() else None
    carried, goods = state.has(intent.noun), spoken(intent.noun)
    if intent.noun and intent.wants_all and not carried:
        return cannot(f"you carry no {goods}", moot=True)
    if not (chest := _chest(state, intent)):
        building = Intent("build", "chest", spot, place=intent.place)
        return cannot("you have no chest there" if spot else "you have no chest", lacks=building, pins=pins)
    missing = 0 if intent.wants_all else intent.number("count", 1) - carried
    if missing > 0 and (state.room > 0 or not carried):
        fetching = Intent("get", intent.noun, {"count": str(max(1, min(missing, state.room)))})
        return cannot(f"you carry {carried or 'no'} {goods}", lacks=fetching)
    hero, means = hero_of(state), partial(RealmInventory(state).put_in, chest)
    if not intent.noun:
        return part_with_each(hero, intent, {item: unneeded(state, item) for item in state.pack}, means)
    return part_with(hero, intent.having({"count": str(carried)}) if missing > 0 else intent, means)


def _chest(state: RealmState, intent: Intent) -> Thing | None:
    own = [chest for chest in state.find_all("chest") if state.owns(chest)]
    if "reference" in intent.args:
        own = [
            chest for chest in own if (site := _site(state, intent, chest)) and steps_between(site, chest.at) <= NEAR
        ]
    return next(iter(own), None)


def _site(state: RealmState, intent: Intent, chest: Thing) -> Cell | None:
    """The cell of the place that is nearest to the chest."""
    name = intent.args["reference"]
    feature = state.geography.of(name, chest.at)
    return feature.nearest(chest.at) if feature else anchor(state, name, intent)
