"""Taking goods from piles, corpses and containers, and looking at things."""

from collections.abc import Iterable

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.crafting.pack import listed, outdone_by, spare
from agent.games.tiles.crafting.room import make_room, with_room
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.moves import approach, chase
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import NEW, WorldState
from agent.games.tiles.targets import called, chosen, missing, naming, tag
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins

WORTH_TAKING = 3  # cheaper things are left lying, unless they are needed or can be eaten
A_FEW = 4
ROOM_KEPT = 6


def stashes(state: WorldState) -> list[Thing]:
    """Everything known that holds things or may, nearest first."""
    found = state.landmarks.of(*UNDERFOOT, *state.rules.containers)
    return sorted((thing for thing in found if thing.items != {} and not thing.burning), key=state.distance)


def _fetch(state: WorldState, stash: Thing, item: str, count: int) -> Skill:
    if not (outcome := (yield from approach(state, stash))):
        return outcome
    now = state.landmarks.again(stash)
    count = min(count, (now.items or {}).get(item, 0) if now else 0)
    if not count:
        return Outcome(End.NO_PATH, f"there is no {spoken(item)} in {called(stash)}")
    room = yield from make_room(state, count, besides=item)
    if state.room < 1:
        return room
    fits = min(count, state.room)
    if not (outcome := (yield from attempt(f"take {fits} {item} from {stash.id}"))):
        return outcome
    return DONE if fits == count else Outcome(End.REFUSED, f"{count - fits} {spoken(item)} is left: {room.detail}")


def _fetch_all(state: WorldState, item: str, holding: list[Thing]) -> Skill:
    for stash in holding:
        if not (outcome := (yield from _fetch(state, stash, item, state.you.capacity))):
            return outcome
    return DONE


def take(state: WorldState, intent: Intent) -> Option:
    """From the nearest place that has some. "All" empties it, and the piles that are in sight too."""
    item, source = intent.noun, intent.args.get("from", "")
    if not item:
        return loot(state, Intent("loot", source, intent.args))
    fitting = [stash for stash in stashes(state) if not source or state.is_called(stash, source)]
    holding = [stash for stash in fitting if item in (stash.items or ())]
    holding += [stash for stash in fitting if source and stash.items is None]
    if not (stash := chosen(holding, intent)):
        where = f"in a {spoken(source)}" if source else "lying about"
        return impossible(intent, f"you know of no {spoken(item)} {where}", "some is seen")
    more = [it for it in holding if it is not stash and it.kind == stash.kind == "pile" and state.map.in_sight(it.at)]

    def skill() -> Skill:
        if intent.args.get("count") == "all":
            return _fetch_all(state, item, [stash, *more])
        return _fetch(state, stash, item, intent.number("count", 1))

    option = Option(f"take_{item}", intent.order, intent, skill, state.where(stash.at), -state.distance(stash))
    option = option.but(effect=_taking(state, stash, [item]))
    count = min(intent.number("count", 1), (stash.items or {}).get(item, 0))
    return with_room(state, option, Intent("take", item, {"count": str(count)}), count, {})


def _taking(state: WorldState, stash: Thing, items: Iterable[str]) -> Effect:
    """Only a beast's corpse and a stray pile are nobody's. The server does not say who has stocked a chest."""
    if stash.kind == "pile":
        stray = not any(_put_away(state, item, stash) for item in items)
    else:
        stray = stash.kind == "corpse" and stash.name in state.rules.creatures
    return Effect.GAINS if stray else Effect.UNPACKS


def _put_away(state: WorldState, item: str, stash: Thing) -> bool:
    """Taking it back would undo an order."""
    if stash.kind == "pile":
        return bool(state.counted(f"discarded {item}"))
    return stash.kind == "chest" and state.owns(stash)


def worth_taking(state: WorldState, stash: Thing) -> dict[str, int]:
    """What is needed; and of what is only nice to have, a few, so that nothing is dropped to make room for it."""
    goods, room = {}, state.room - ROOM_KEPT
    for item, count in (stash.items or {}).items():
        stats = state.rules.items.get(item)
        nice = not stats or stats.food or (stats.value >= WORTH_TAKING and outdone_by(state, item) in ("", item))
        needed = state.work.needs.get(item, 0) - state.has(item)
        extra = min(count, room, A_FEW) if nice and not (spare(state, item) or _put_away(state, item, stash)) else 0
        if (wanted := min(count, max(needed, extra))) > 0 and state.may("take", item):
            goods[item] = wanted
            room -= wanted
    return goods


def _stashes_of(state: WorldState, noun: str) -> list[Thing]:
    kind = noun.removeprefix(NEW)
    fitting = [it for it in stashes(state) if not kind or state.is_called(it, kind)]
    return [it for it in fitting if kind == noun or it.items is None]


def loot(state: WorldState, intent: Intent) -> Option:
    """To loot is to take everything, and to scavenge is to take what is worth carrying."""
    noun = intent.noun.removeprefix(NEW) if intent.target else intent.noun  # it is new only until it is reached
    if not (stash := chosen(_stashes_of(state, noun), intent)):
        return impossible(intent, f"you know of no {spoken(intent.noun) or 'place'} with anything in it").but(moot=True)

    def skill() -> Skill:
        if not (outcome := (yield from approach(state, stash))):
            return outcome
        now = state.landmarks.again(stash)
        goods = (now and (now.items if intent.verb == "loot" else worth_taking(state, now))) or {}
        allowed = {item: count for item, count in goods.items() if state.may("take", item)}
        if goods and not allowed:
            return Outcome(End.REFUSED, state.rule_against("take", next(iter(goods))))
        goods = allowed
        for item in sorted(goods, key=state.value, reverse=True):
            if not (outcome := (yield from _fetch(state, stash, item, goods[item]))):
                return outcome
        return Outcome(End.DONE, f"took {listed(goods)}" if goods else "nothing in it was to be taken")

    inside = "unopened" if stash.items is None else listed(dict(list(stash.items.items())[:3]))
    why = f"{inside}, {state.where(stash.at)}"
    option = Option(f"loot_{tag(stash)}", intent.order, intent, skill, why, -state.distance(stash))
    return option.but(pins=Pins(target=stash.id), effect=_taking(state, stash, stash.items or ()))


def scavenge(state: WorldState, stash: Thing) -> Option:
    return loot(state, naming("scavenge", stash.kind, _stashes_of(state, stash.kind), stash))


def examine(state: WorldState, intent: Intent) -> Option:
    thing = chosen(state.find_all(intent.noun), intent)
    if not thing and not state.has(intent.noun):
        return missing(state, intent, intent.noun)

    def skill() -> Skill:
        walk = approach if thing and state.landmarks.again(thing) else chase
        if thing and not (outcome := (yield from walk(state, thing))):
            return outcome
        events = yield f"examine {thing.id if thing else intent.noun}"
        answer = next((event for event in events if event.kind in ("note", "refused")), None)
        if not answer:
            return Outcome(End.TIMED_OUT, "the server told nothing of it")
        return Outcome(End.REFUSED if answer.kind == "refused" else End.DONE, answer.text)

    return Option(f"examine_{tag(thing) if thing else intent.noun}", intent.order, intent, skill, effect=Effect.NONE)
