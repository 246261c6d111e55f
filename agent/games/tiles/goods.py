"""Handling things: taking, looting, dropping, stowing, giving, wearing, eating and looking."""

from collections.abc import Callable, Iterable, Iterator

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.moves import approach, called, chase, chosen, missing, naming, tag
from agent.games.tiles.pack import listed, merit, outdone_by, spare
from agent.games.tiles.people import note_dealing
from agent.games.tiles.room import make_room, with_room
from agent.games.tiles.snapshot import Thing
from agent.games.tiles.state import NEW, WorldState
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins

WORTH_TAKING = 3  # cheaper things are left lying, unless they are needed or can be eaten
A_FEW = 4
AT_HAND = 2  # steps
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
    fitting = [stash for stash in stashes(state) if source in ("", stash.kind, stash.name)]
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
        needed = state.keep.get(item, 0) - state.has(item)
        extra = min(count, room, A_FEW) if nice and not (spare(state, item) or _put_away(state, item, stash)) else 0
        if (wanted := min(count, max(needed, extra))) > 0 and state.may("take", item):
            goods[item] = wanted
            room -= wanted
    return goods


def _stashes_of(state: WorldState, noun: str) -> list[Thing]:
    kind = noun.removeprefix(NEW)
    return [it for it in stashes(state) if kind in ("", it.kind, it.name) and (kind == noun or it.items is None)]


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


def _hand_over(state: WorldState, item: str, command: str) -> Skill:
    state.parting = item
    try:
        return (yield from attempt(command))
    finally:
        state.parting = ""


def _parting(state: WorldState, intent: Intent, command: str, reach: Callable[[], Skill] | None = None) -> Option:
    """Dropping, stowing and giving. `command` has a place for the goods. "All" is all that no rule holds back."""
    items = [intent.noun] if intent.noun else [item for item in state.pack if item not in state.you.worn]
    goods = dict.fromkeys(items, intent.number("count", 1))
    if every := intent.args.get("count") == "all":
        free = {item: state.has(item) - state.must_keep(item) for item in items}
        goods = {item: count for item, count in free.items() if count} or {item: state.has(item) for item in items}

    def skill() -> Skill:
        outcome = (yield from reach()) if reach else DONE
        left = {item: min(count, state.has(item)) for item, count in goods.items() if state.has(item)}
        if outcome and not left:
            return Outcome(End.REFUSED, f"you no longer carry {listed(goods)}")
        for item, count in left.items():
            if outcome:
                outcome = yield from _hand_over(state, item, command.format(f"{count} {item}"))
        return outcome

    option = Option(f"{intent.verb}_{intent.noun}", intent.order, intent, skill, spends=goods, moot=every)
    for item, count in goods.items():
        if state.has(item) < max(1, count):
            return option.withhold(f"you carry {state.has(item) or 'no'} {spoken(item)}", "you have more")
    return option if goods else option.withhold("you carry nothing")


def parted_with(state: WorldState, intent: Intent) -> int:
    return state.counted(f"drift {intent.noun}") - state.has(intent.noun)


def drop(state: WorldState, intent: Intent) -> Option:
    return _parting(state, intent, "drop {}")


def put(state: WorldState, intent: Intent) -> Option:
    boxes = state.find_all(intent.args.get("to", ""))
    handy = (
        it for it in boxes if state.distance(it) <= AT_HAND or state.owns(it)
    )  # the hero's own, before a stray one
    if not (box := next(handy, None) or next(iter(boxes), None)):
        return missing(state, intent, intent.args.get("to", "container"))
    return _parting(state, intent, f"put {{}} in {box.id}", lambda: approach(state, box))


def give(state: WorldState, intent: Intent) -> Option:
    if not (person := state.find(intent.args.get("to", ""))):
        return missing(state, intent, intent.args.get("to", "one to give it to"))
    option = _parting(state, intent, f"give {{}} to {person.id}", lambda: chase(state, person, 2))

    def skill() -> Skill:
        if outcome := (yield from option.skill()):
            note_dealing(state, person.name, gifts=1)
        return outcome and Outcome(End.DONE, f"to {called(person)}")

    return option.but(skill=skill, concerns=(person.kind, person.name))


def _using(state: WorldState, intent: Intent, item: str, fits: object, otherwise: str) -> Option:
    command = f"{intent.verb} {item}"
    option = Option(command.replace(" ", "_"), spoken(command), intent, lambda: attempt(command))
    if not state.has(item):
        return option.withhold(f"you carry no {spoken(item)}", "you have one")
    return option if fits else option.withhold(otherwise)


def equip(state: WorldState, intent: Intent) -> Option:
    item = intent.noun
    stats = state.rules.items.get(item)
    if item in state.you.worn:
        return Option(f"equip_{item}", f"keep the {spoken(item)} on", intent)
    return _using(state, intent, item, not stats or stats.slot, f"{spoken(item)} is not worn; tools work from the pack")


def unequip(state: WorldState, intent: Intent) -> Option:
    return _using(state, intent, intent.noun, intent.noun in state.you.worn, "you are not wearing that")


def upgrades(state: WorldState) -> Iterator[Option]:
    items = state.rules.items
    for item in state.pack:
        if item in items and items[item].slot and item not in state.you.worn and outdone_by(state, item) == item:
            worn = [other for other in state.you.worn if other in items and items[other].slot == items[item].slot]
            if all(merit(state, other) < merit(state, item) for other in worn):
                yield equip(state, Intent("equip", item))


def larder(state: WorldState) -> list[str]:
    """The food carried, the humblest first, and last what a rule holds back. The rules have the final say."""
    items = state.rules.items

    def reluctance(item: str) -> tuple[bool, bool, int]:
        return not state.may("eat", item), state.has(item) <= state.must_keep(item), state.value(item)

    return sorted((item for item in state.pack if item in items and items[item].food), key=reluctance)


def eat(state: WorldState, intent: Intent) -> Option:
    item = intent.noun or next(iter(larder(state)), "")
    if not item:
        return impossible(intent, "you carry no food", "you have some")
    stats = state.rules.items.get(item)
    option = _using(state, Intent("eat", item), item, not stats or stats.food, f"{spoken(item)} is not food")
    return option.but(spends={item: 1}, restful=True)


def examine(state: WorldState, intent: Intent) -> Option:
    thing = chosen(state.find_all(intent.noun), intent)
    if not thing and not state.has(intent.noun):
        return missing(state, intent, intent.noun)

    def skill() -> Skill:
        if thing and not (outcome := (yield from (approach if state.landmarks.again(thing) else chase)(state, thing))):
            return outcome
        events = yield f"examine {thing.id if thing else intent.noun}"
        answer = next((event for event in events if event.kind in ("note", "refused")), None)
        if not answer:
            return Outcome(End.TIMED_OUT, "the server told nothing of it")
        return Outcome(End.REFUSED if answer.kind == "refused" else End.DONE, answer.text)

    name = tag(thing) if thing else intent.noun
    return Option(f"examine_{name}", spoken(f"examine {intent.noun}"), intent, skill, effect=Effect.NONE)
