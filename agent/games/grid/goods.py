"""Handling things: taking, looting, dropping, stowing, giving, wearing, eating and looking."""

from collections.abc import Iterator

from agent.core.intent import Intent
from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.grid.frames import Thing
from agent.games.grid.landmarks import UNDERFOOT
from agent.games.grid.moves import approach, called, chase, missing, tag
from agent.games.grid.pack import listed, make_room, merit, outdone_by, spare
from agent.games.grid.scene import Scene

WORTH_TAKING = 3  # cheaper things are left lying, unless they are needed or can be eaten
ALL = 1000
A_FEW = 4
ROOM_KEPT = 6


def stashes(scene: Scene) -> list[Thing]:
    """Everything known that holds things or may, nearest first."""
    found = scene.landmarks.of(*UNDERFOOT, *scene.rules.containers)
    return sorted((thing for thing in found if thing.items != {} and not thing.burning), key=scene.distance)


def _fetch(scene: Scene, stash: Thing, item: str, count: int) -> Skill:
    if not (outcome := (yield from approach(scene, stash))):
        return outcome
    now, asked = scene.landmarks.again(stash), count
    count = min(count, (now.items or {}).get(item, 0) if now else 0)
    if not count:
        return Outcome(End.NO_PATH, f"there is no {spoken(item)} in {called(stash)}")
    if scene.room < count and not (outcome := (yield from make_room(scene, count, besides=item))) and scene.room < 1:
        return outcome
    count = min(count, scene.room)
    outcome = yield from attempt(f"take {count} {item} from {stash.id}")
    return Outcome(End.DONE, f"only {count} could be had") if outcome and count < asked < ALL else outcome


def take_from(scene: Scene, stash: Thing, intent: Intent) -> Option:
    item = intent.noun
    count = ALL if intent.args.get("count") == "all" else intent.number("count", 1)
    label = f"take {spoken(item)} from {called(stash)}"
    why = scene.where(stash.at)
    return Option(f"take_{item}", label, intent, lambda: _fetch(scene, stash, item, count), why, -scene.distance(stash))


def take(scene: Scene, intent: Intent) -> Option:
    source = intent.args.get("from", "")
    if not intent.noun:
        return loot(scene, Intent("loot", source, intent.args))
    fitting = [stash for stash in stashes(scene) if source in ("", stash.kind, stash.name)]
    holding = [stash for stash in fitting if intent.noun in (stash.items or ())]
    if source:
        holding += [stash for stash in fitting if stash.items is None]
    ordinal = intent.number("ordinal", 1)
    if not 0 < ordinal <= len(holding):
        where = f"in a {spoken(source)}" if source else "lying about"
        return impossible(intent, f"you know of no {spoken(intent.noun)} {where}", "some is seen")
    return take_from(scene, holding[ordinal - 1], intent)


def worth_taking(scene: Scene, stash: Thing) -> dict[str, int]:
    """What is needed; and of what is only nice to have, a few, so that nothing is dropped to make room for it."""
    goods, room = {}, scene.room - ROOM_KEPT
    for item, count in (stash.items or {}).items():
        stats = scene.rules.items.get(item)
        nice = not stats or stats.food or (stats.value >= WORTH_TAKING and outdone_by(scene, item) in ("", item))
        needed = scene.keep.get(item, 0) - scene.has(item)
        extra = min(count, room, A_FEW) if nice and not spare(scene, item) else 0
        if (wanted := min(count, max(needed, extra))) > 0 and scene.may("take", item):
            goods[item] = wanted
            room -= wanted
    return goods


def loot_of(scene: Scene, stash: Thing, intent: Intent) -> Option:
    """Takes what is worth carrying, unless the intent's count is "all"."""
    everything = intent.args.get("count") == "all"

    def skill() -> Skill:
        if not (outcome := (yield from approach(scene, stash))):
            return outcome
        now = scene.landmarks.again(stash)
        goods = (now and (now.items if everything else worth_taking(scene, now))) or {}
        for item in sorted((item for item in goods if scene.may("take", item)), key=scene.value, reverse=True):
            if not (outcome := (yield from _fetch(scene, stash, item, goods[item]))):
                return outcome
        return Outcome(End.DONE, "" if goods else "nothing in it was worth taking")

    inside = "unopened" if stash.items is None else listed(dict(list(stash.items.items())[:3]))
    why = f"{inside}, {scene.where(stash.at)}"
    return Option(f"loot_{tag(stash)}", f"loot {called(stash)}", intent, skill, why, -scene.distance(stash))


def loot(scene: Scene, intent: Intent) -> Option:
    fitting = [stash for stash in stashes(scene) if intent.noun in ("", stash.kind, stash.name)]
    ordinal = intent.number("ordinal", 1)
    if not 0 < ordinal <= len(fitting):
        return impossible(intent, f"you know of no {spoken(intent.noun) or 'place'} with anything in it")
    return loot_of(scene, fitting[ordinal - 1], intent.having({"count": "all"}))


def _parting(scene: Scene, intent: Intent, label: str, command: str, first: Skill | None = None) -> Option:
    """Dropping, stowing and giving. `command` has a place for the goods."""
    items = [intent.noun] if intent.noun else [item for item in scene.pack if item not in scene.you.worn]
    every = intent.args.get("count") == "all"
    goods = {item: scene.has(item) if every else intent.number("count", 1) for item in items}

    def skill() -> Skill:
        outcome = (yield from first) if first else DONE
        for item, count in goods.items():
            if outcome:
                outcome = yield from attempt(command.format(f"{count} {item}"))
        return outcome

    option = Option(f"{intent.verb}_{intent.noun}", label.format(listed(goods)), intent, skill, spends=tuple(goods))
    for item, count in goods.items():
        if scene.has(item) < max(1, count):
            return option.withhold(f"you carry {scene.has(item) or 'no'} {spoken(item)}", "you have more")
    return option


def drop(scene: Scene, intent: Intent) -> Option:
    return _parting(scene, intent, "drop {}", "drop {}")


def put(scene: Scene, intent: Intent) -> Option:
    if not (box := scene.find(intent.args.get("to", ""))):
        return missing(intent, intent.args.get("to", "container"))
    return _parting(scene, intent, f"put {{}} in {called(box)}", f"put {{}} in {box.id}", approach(scene, box))


def give(scene: Scene, intent: Intent) -> Option:
    if not (person := scene.find(intent.args.get("to", ""))):
        return missing(intent, intent.args.get("to", "one to give it to"))
    if reason := scene.forbidden("give", person.kind):
        return impossible(intent, reason, "the rule is lifted")
    return _parting(
        scene, intent, f"give {{}} to {called(person)}", f"give {{}} to {person.id}", chase(scene, person, 2)
    )


def _using(scene: Scene, intent: Intent, item: str, fits: object, otherwise: str) -> Option:
    command = f"{intent.verb} {item}"
    option = Option(command.replace(" ", "_"), spoken(command), intent, lambda: attempt(command))
    if not scene.has(item):
        return option.withhold(f"you carry no {spoken(item)}", "you have one")
    return option if fits else option.withhold(otherwise)


def equip(scene: Scene, intent: Intent) -> Option:
    item = intent.noun
    stats = scene.rules.items.get(item)
    if item in scene.you.worn:
        return Option(f"equip_{item}", f"keep the {spoken(item)} on", intent)
    return _using(scene, intent, item, not stats or stats.slot, f"{spoken(item)} is not worn; tools work from the pack")


def unequip(scene: Scene, intent: Intent) -> Option:
    return _using(scene, intent, intent.noun, intent.noun in scene.you.worn, "you are not wearing that")


def upgrades(scene: Scene) -> Iterator[Option]:
    items = scene.rules.items
    for item in scene.pack:
        if item in items and items[item].slot and item not in scene.you.worn and outdone_by(scene, item) == item:
            worn = [other for other in scene.you.worn if other in items and items[other].slot == items[item].slot]
            if all(merit(scene, other) < merit(scene, item) for other in worn):
                yield equip(scene, Intent("equip", item))


def larder(scene: Scene) -> list[str]:
    """The food carried, the humblest first."""
    items = scene.rules.items
    food = [item for item in scene.pack if item in items and items[item].food and not scene.sworn_to_keep(item)]
    return sorted(food, key=scene.value)


def eat(scene: Scene, intent: Intent) -> Option:
    item = intent.noun or next(iter(larder(scene)), "")
    if not item:
        return impossible(intent, "you carry no food", "you have some")
    stats = scene.rules.items.get(item)
    option = _using(scene, intent, item, not stats or stats.food, f"{spoken(item)} is not food")
    return option.but(spends=(item,), restful=True)


def examine(scene: Scene, intent: Intent) -> Option:
    thing = scene.find(intent.noun, intent.number("ordinal", 1))
    if not thing and not scene.has(intent.noun):
        return missing(intent, intent.noun)

    def skill() -> Skill:
        if thing and not (outcome := (yield from (approach if scene.landmarks.again(thing) else chase)(scene, thing))):
            return outcome
        events = yield f"examine {thing.id if thing else intent.noun}"
        answer = next((event for event in events if event.kind in ("note", "refused")), None)
        return Outcome(End.REFUSED if answer and answer.kind == "refused" else End.DONE, answer.text if answer else "")

    return Option(f"examine_{tag(thing) if thing else intent.noun}", spoken(f"examine {intent.noun}"), intent, skill)
