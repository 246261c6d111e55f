"""Handling things: taking, looting, dropping, stowing, giving, wearing, eating and looking."""

from collections.abc import Iterator

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.protocol.frames import Thing
from agent.games.tiles.landmarks import UNDERFOOT
from agent.games.tiles.moves import approach, called, chase, missing, tag
from agent.games.tiles.pack import listed, make_room, merit, outdone_by, spare
from agent.games.tiles.state import WorldState

WORTH_TAKING = 3  # cheaper things are left lying, unless they are needed or can be eaten
ALL = 1000
A_FEW = 4
ROOM_KEPT = 6


def stashes(state: WorldState) -> list[Thing]:
    """Everything known that holds things or may, nearest first."""
    found = state.landmarks.of(*UNDERFOOT, *state.rules.containers)
    return sorted((thing for thing in found if thing.items != {} and not thing.burning), key=state.distance)


def _fetch(state: WorldState, stash: Thing, item: str, count: int) -> Skill:
    if not (outcome := (yield from approach(state, stash))):
        return outcome
    now, asked = state.landmarks.again(stash), count
    count = min(count, (now.items or {}).get(item, 0) if now else 0)
    if not count:
        return Outcome(End.NO_PATH, f"there is no {spoken(item)} in {called(stash)}")
    if state.room < count and not (outcome := (yield from make_room(state, count, besides=item))) and state.room < 1:
        return outcome
    count = min(count, state.room)
    outcome = yield from attempt(f"take {count} {item} from {stash.id}")
    return Outcome(End.DONE, f"only {count} could be had") if outcome and count < asked < ALL else outcome


def take_from(state: WorldState, stash: Thing, intent: Intent) -> Option:
    item = intent.noun
    count = ALL if intent.args.get("count") == "all" else intent.number("count", 1)
    label = f"take {spoken(item)} from {called(stash)}"
    why = state.where(stash.at)
    return Option(f"take_{item}", label, intent, lambda: _fetch(state, stash, item, count), why, -state.distance(stash))


def take(state: WorldState, intent: Intent) -> Option:
    source = intent.args.get("from", "")
    if not intent.noun:
        return loot(state, Intent("loot", source, intent.args))
    fitting = [stash for stash in stashes(state) if source in ("", stash.kind, stash.name)]
    holding = [stash for stash in fitting if intent.noun in (stash.items or ())]
    if source:
        holding += [stash for stash in fitting if stash.items is None]
    ordinal = intent.number("ordinal", 1)
    if not 0 < ordinal <= len(holding):
        where = f"in a {spoken(source)}" if source else "lying about"
        return impossible(intent, f"you know of no {spoken(intent.noun)} {where}", "some is seen")
    return take_from(state, holding[ordinal - 1], intent)


def worth_taking(state: WorldState, stash: Thing) -> dict[str, int]:
    """What is needed; and of what is only nice to have, a few, so that nothing is dropped to make room for it."""
    goods, room = {}, state.room - ROOM_KEPT
    for item, count in (stash.items or {}).items():
        stats = state.rules.items.get(item)
        nice = not stats or stats.food or (stats.value >= WORTH_TAKING and outdone_by(state, item) in ("", item))
        needed = state.keep.get(item, 0) - state.has(item)
        extra = min(count, room, A_FEW) if nice and not spare(state, item) else 0
        if (wanted := min(count, max(needed, extra))) > 0 and state.may("take", item):
            goods[item] = wanted
            room -= wanted
    return goods


def loot_of(state: WorldState, stash: Thing, intent: Intent) -> Option:
    """Takes what is worth carrying, unless the intent's count is "all"."""
    everything = intent.args.get("count") == "all"

    def skill() -> Skill:
        if not (outcome := (yield from approach(state, stash))):
            return outcome
        now = state.landmarks.again(stash)
        goods = (now and (now.items if everything else worth_taking(state, now))) or {}
        for item in sorted((item for item in goods if state.may("take", item)), key=state.value, reverse=True):
            if not (outcome := (yield from _fetch(state, stash, item, goods[item]))):
                return outcome
        return Outcome(End.DONE, "" if goods else "nothing in it was worth taking")

    inside = "unopened" if stash.items is None else listed(dict(list(stash.items.items())[:3]))
    why = f"{inside}, {state.where(stash.at)}"
    return Option(f"loot_{tag(stash)}", f"loot {called(stash)}", intent, skill, why, -state.distance(stash))


def loot(state: WorldState, intent: Intent) -> Option:
    fitting = [stash for stash in stashes(state) if intent.noun in ("", stash.kind, stash.name)]
    ordinal = intent.number("ordinal", 1)
    if not 0 < ordinal <= len(fitting):
        return impossible(intent, f"you know of no {spoken(intent.noun) or 'place'} with anything in it")
    return loot_of(state, fitting[ordinal - 1], intent.having({"count": "all"}))


def _parting(state: WorldState, intent: Intent, label: str, command: str, first: Skill | None = None) -> Option:
    """Dropping, stowing and giving. `command` has a place for the goods."""
    items = [intent.noun] if intent.noun else [item for item in state.pack if item not in state.you.worn]
    every = intent.args.get("count") == "all"
    goods = {item: state.has(item) if every else intent.number("count", 1) for item in items}

    def skill() -> Skill:
        outcome = (yield from first) if first else DONE
        for item, count in goods.items():
            if outcome:
                outcome = yield from attempt(command.format(f"{count} {item}"))
        return outcome

    option = Option(f"{intent.verb}_{intent.noun}", label.format(listed(goods)), intent, skill, spends=tuple(goods))
    for item, count in goods.items():
        if state.has(item) < max(1, count):
            return option.withhold(f"you carry {state.has(item) or 'no'} {spoken(item)}", "you have more")
    return option


def drop(state: WorldState, intent: Intent) -> Option:
    return _parting(state, intent, "drop {}", "drop {}")


def put(state: WorldState, intent: Intent) -> Option:
    if not (box := state.find(intent.args.get("to", ""))):
        return missing(intent, intent.args.get("to", "container"))
    return _parting(state, intent, f"put {{}} in {called(box)}", f"put {{}} in {box.id}", approach(state, box))


def give(state: WorldState, intent: Intent) -> Option:
    if not (person := state.find(intent.args.get("to", ""))):
        return missing(intent, intent.args.get("to", "one to give it to"))
    if reason := state.forbidden("give", person.kind):
        return impossible(intent, reason, "the rule is lifted")
    return _parting(
        state, intent, f"give {{}} to {called(person)}", f"give {{}} to {person.id}", chase(state, person, 2)
    )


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
    """The food carried, the humblest first."""
    items = state.rules.items
    food = [item for item in state.pack if item in items and items[item].food and not state.must_keep(item)]
    return sorted(food, key=state.value)


def eat(state: WorldState, intent: Intent) -> Option:
    item = intent.noun or next(iter(larder(state)), "")
    if not item:
        return impossible(intent, "you carry no food", "you have some")
    stats = state.rules.items.get(item)
    option = _using(state, intent, item, not stats or stats.food, f"{spoken(item)} is not food")
    return option.but(spends=(item,), restful=True)


def examine(state: WorldState, intent: Intent) -> Option:
    thing = state.find(intent.noun, intent.number("ordinal", 1))
    if not thing and not state.has(intent.noun):
        return missing(intent, intent.noun)

    def skill() -> Skill:
        if thing and not (outcome := (yield from (approach if state.landmarks.again(thing) else chase)(state, thing))):
            return outcome
        events = yield f"examine {thing.id if thing else intent.noun}"
        answer = next((event for event in events if event.kind in ("note", "refused")), None)
        return Outcome(End.REFUSED if answer and answer.kind == "refused" else End.DONE, answer.text if answer else "")

    return Option(f"examine_{tag(thing) if thing else intent.noun}", spoken(f"examine {intent.noun}"), intent, skill)
