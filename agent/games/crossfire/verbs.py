"""What can be ordered in Crossfire: the shared tile verbs, its own, and the nouns that they take."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from agent.core.option import Option
from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.games.crossfire import (
    buying,
    curses,
    exits,
    fighting,
    gear,
    goods,
    items,
    looting,
    obstacles,
    probing,
    proposals,
    shopping,
    talking,
)
from agent.games.crossfire.hero import slug
from agent.games.crossfire.state import CrossfireState
from agent.games.tiles import moves
from agent.games.tiles import verbs as shared
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.verbs import Verb, verb

SPARE_WORDS = ("what you dont need", "what you do not need", "everything you dont need", "junk", "loot", "spare things")


def _go(state: CrossfireState, intent: Intent) -> Option:
    noun = intent.noun
    if "area" in intent.args:
        return exits.go_back(state, intent)
    if noun == shopping.SHOP:
        return shopping.go_shopping(state, intent)
    if not exits.is_place(state, noun) and state.find(noun):
        return talking.go_to(state, intent)
    if not exits.is_place(state, noun) and (cell := state.nearest_of(looting.lying_about(state).get(noun, ()))):
        return exits.staying(state, moves.go_to(state, intent, cell), _go)
    return exits.go(state, intent)


def _in_this_area(entry: Verb) -> Verb:
    assert entry.option
    option: Callable[[CrossfireState, Intent], Option] = entry.option

    def resolve(state: CrossfireState, intent: Intent) -> Option:
        return exits.staying(state, option(state, intent), resolve)

    return replace(entry, option=resolve)


REGISTRY = (
    replace(shared.GO, option=_go, args=frozenset({"count", "ordinal"}), usage="go to the shop; go north 5 steps"),
    replace(shared.EXPLORE, option=proposals.explore),
    replace(_in_this_area(shared.FIND), usage="find a goblin"),
    replace(_in_this_area(shared.FOLLOW), usage="follow the guard"),
    replace(shared.FIGHT, option=fighting.fight, args=frozenset({"ordinal", "count"}), about="Attack a monster."),
    replace(shared.FLEE, option=fighting.flee),
    replace(shared.REST, option=fighting.rest),
    shared.PAUSE,
    verb(
        "enter",
        exits.enter,
        "Take an exit.",
        "place",
        "ordinal",
        words="enter, go in, climb",
        usage="enter the well",
        effect=Effect.MOVES,
    ),
    verb(
        "tour",
        exits.tour,
        "Walk past the buildings, to learn their names.",
        bare=True,
        words="tour",
        effect=Effect.MOVES,
    ),
    verb(
        "leave",
        exits.leave,
        "Take the exit that leads toward the open air.",
        bare=True,
        words="leave, go out, go outside",
        effect=Effect.MOVES,
    ),
    verb(
        "pull",
        obstacles.operate,
        "Work a lever.",
        "lever",
        "ordinal",
        words="pull, push, turn",
        usage="pull the lever",
        effect=Effect.SETS_UP,
    ),
    verb(
        "read",
        obstacles.operate,
        "Read a sign.",
        "sign",
        "ordinal",
        words="read",
        usage="read the second sign",
        effect=Effect.NONE,
    ),
    verb(
        "probe",
        probing.probe,
        "Try levers, passwords and walls for a way on.",
        bare=True,
        words="probe",
        effect=Effect.SETS_UP,
    ),
    verb(
        "logout",
        probing.log_out,
        "When shut in, leave for an hour and wake at home.",
        bare=True,
        words="log out",
        effect=Effect.SETS_UP,
    ),
    verb(
        "talk",
        talking.talk,
        "Walk up to somebody and speak.",
        "person creature",
        "ordinal",
        usage="talk to the guard",
        effect=Effect.NONE,
    ),
    verb("say", talking.say, "Say something aloud.", args="text", bare=True, usage='say "yes"', effect=Effect.NONE),
    verb(
        "take",
        looting.take,
        "Pick something up; alone, what is worth its weight.",
        "item",
        bare=True,
        usage="take the key",
        effect=Effect.GAINS,
    ),
    verb(
        "drop",
        goods.drop,
        "Put something down.",
        "item",
        "count",
        usage="drop 5 silver coins",
        counter=goods.handled,
        effect=Effect.HANDS_OVER,
    ),
    verb(
        "eat",
        goods.eat,
        "Eat or drink.",
        "item",
        "count",
        bare=True,
        words="drink",
        counter=goods.handled,
        effect=Effect.CONSUMES,
    ),
    verb(
        "equip",
        gear.equip,
        "Wear, wield or use an item.",
        "item",
        words="use, apply",
        usage="wield the axe",
        effect=Effect.REFITS,
    ),
    verb(
        "compare",
        gear.compare,
        "Wear gear if it proves better.",
        "item",
        bare=True,
        words="compare, try on",
        effect=Effect.REFITS,
    ),
    verb(
        "check",
        curses.check,
        "Have the pack checked for curses, at a shop.",
        bare=True,
        words="check for curses, detect curses",
        usage="check for curses",
        effect=Effect.SHOPS,
    ),
    verb(
        "sell",
        shopping.sell,
        "Go to a shop and sell.",
        "item",
        "count",
        bare=True,
        words="sell",
        usage="sell what you don't need",
        counter=goods.handled,
        effect=Effect.SHOPS,
    ),
    verb(
        "buy",
        buying.buy,
        "Go to a shop and buy.",
        "item",
        "count",
        words="buy, purchase",
        usage="buy 2 food",
        seeks=True,
        effect=Effect.SHOPS,
    ),
    verb("pay", buying.pay, "Pay for the unpaid goods, or put them back.", bare=True, words="pay", effect=Effect.SHOPS),
)


def _named(state: CrossfireState) -> Iterator[tuple[str, str, bool]]:
    """A name, its sort, and whether it is at hand."""
    for name in (*state.pack, *looting.lying_about(state)):
        yield name, "item", name in state.pack
    for being in state.beings:
        yield being.kind, "creature" if state.is_hostile(being) else "person", True
    for person in talking.folk(state):
        yield talking.called(state, person), "person", True
    for key in state.folk:
        yield key.partition("/")[2], "person", False
    for kind, record in state.bestiary.records.items():
        if record.kills:
            yield kind, "creature", False
    for exit in state.area.exits.values():
        yield exits.noun_of(state, exit), "place", True
    for name in (*state.atlas.areas, *(slug(exit.name) for exit in exits.named_exits(state))):
        yield name, "place", False
    for name in COMPASS:
        yield name, "direction", False
    yield from [("lever", "lever", True), ("sign", "sign", True), (shopping.SHOP, "place", True)]
    yield items.FOOD, "item", True
    for name in (items.FOOD, *map(items.noun_of, filter(items.is_food, state.hero.pack))):
        yield name, "food", True


def _aliases(name: str) -> tuple[str, ...]:
    signed = items.with_signs(name)
    return shared.ON_SCREEN.get(name, ()) if signed == spoken(name) else (signed,)


def nouns(state: CrossfireState) -> list[Noun]:
    found = {shopping.SPARE: Noun(shopping.SPARE, frozenset({"item"}), SPARE_WORDS)}
    for name, sort, at_hand in _named(state):
        known = found.get(name, Noun(name, frozenset(), _aliases(name)))
        found[name] = replace(known, sorts=known.sorts | {sort}, at_hand=known.at_hand or at_hand)
    for kind, record in state.bestiary.records.items():
        if kind in found and record.name and slug(record.name) not in found:
            found[kind] = replace(found[kind], aliases=(spoken(slug(record.name)),))
    return [noun for name, noun in found.items() if name]
