"""The verbs and nouns of orders, and the option that carries out each intent."""

from collections.abc import Iterator
from itertools import product

from agent.core.intent import Intent, Noun, Verb, verb
from agent.core.option import WAIT, Option, impossible
from agent.games.mud import fights, gear, goods, hunting, leads, moves, needs, shops, training
from agent.games.mud.manners import harmless
from agent.games.mud.options import Missing, held, one_command
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import DIRECTIONS, SHORT, bare, content_words, keyword

# A creature is also a person, since it can be spoken to and given things.
SORTS = {"thing": "item creature", "item": "item", "creature": "creature person", "person": "person"}
ANYTHING = "item container creature person"
DOORS = "direction container scenery item"
DOOR_NAMES = ("{} door", "{}ern door", "{} gate", "door {}", "door to the {}", "gate to the {}")
MOST_PLACES = 200
WARES = "wares, what is for sale, whats for sale"


def asking_for(reports: str) -> str:
    """The ways to order a report: "score", "check your score", "show me the score"."""
    openings = product(("check", "show", "show me", "list", "see", "look at"), ("", "your", "my", "the"))
    names = reports.split(", ")
    return ", ".join([*names, *(" ".join((*opening, name)) for opening in openings for name in names)])


def speak(state: MudState, intent: Intent) -> Option:
    words = intent.args.get("text") or f"Hello, {keyword(intent.noun).title()}."
    return one_command(state, intent, fill(state.profile.commands.say, text=harmless(state, words)))


def carried(state: MudState, intent: Intent) -> int | None:
    """Coins and the like never show in the pack, so one alone is not counted."""
    return state.pack()[bare(intent.noun)] if "count" in intent.args and state.carried is not None else None


def parted_with(state: MudState, intent: Intent) -> int | None:
    count = carried(state, intent)
    return count and -count


MOVING = (
    verb(
        "go",
        moves.go,
        "Take an exit, or walk to a known room or thing.",
        f"direction place {ANYTHING}",
        "count ordinal",
        repeats=True,
        usage="go north; go to ROOM",
        words="head for",
        forbiddable=False,
    ),
    verb("explore", moves.explore, "Take the nearest untried exit.", "direction", bare=True),
    verb("stroll", moves.stroll, "Walk to the room seen longest ago.", bare=True),
    verb("follow", moves.follow, "Follow a player for a while.", "person", usage="follow NAME"),
    verb("open", moves.door, "Open a door or a container.", DOORS, usage="open the north door"),
    verb("close", moves.door, "Close a door or a container.", DOORS, words="shut"),
    verb("unlock", moves.door, "Unlock a door or a container.", DOORS),
    verb("lock", moves.door, "Lock a door or a container.", DOORS),
    verb("recall", moves.recall, "Return to the start, where no exit leads on.", bare=True),
)
HANDLING = (
    verb("take", goods.take, "Pick up an item.", "item", "count from ordinal", counter=carried, usage="take the torch"),
    verb("loot", goods.loot, "Empty a corpse or a container.", "container", "ordinal count", bare=True),
    verb("drop", goods.use, "Drop an item.", "item", "count", counter=parted_with),
    verb("put", goods.part_with, "Put an item in a container.", "item", "count to", counter=parted_with),
    verb("give", goods.part_with, "Give an item to somebody.", "item", "count to", counter=parted_with),
    verb("equip", gear.equip, "Wield, wear or hold an item.", "item", usage="wield the sword", words="light"),
    verb("upgrade", gear.upgrade, "Equip an item if it is better than what is in use.", "item"),
    verb("unequip", goods.use, "Stop wielding or wearing an item.", "item", usage="remove the helmet"),
    verb("list", shops.wares, "Ask what a shop sells.", bare=True, words=f"browse, {asking_for(WARES)}"),
    verb(
        "buy",
        shops.buy,
        "Buy a ware, at the nearest shop that has it.",
        "ware",
        "count",
        counter=carried,
        words="purchase",
    ),
    verb("sell", shops.sell, "Sell an item at a shop.", "item", "count", counter=parted_with),
)
LIVING = (
    verb("eat", needs.eat, "Eat something.", "item", bare=True),
    verb(
        "drink",
        needs.drink,
        "Drink from a flask or the nearest spring.",
        "item",
        "from",
        bare=True,
        words="drink water",
    ),
    verb("rest", needs.rest, "Rest until healed.", bare=True, words="sit, sit down"),
    verb("sleep", needs.rest, "Sleep until healed, which is faster.", bare=True, words="go to sleep, lie down"),
    verb("stand", needs.stand, "Get up.", bare=True, words="stand up, get up, wake, wake up", forbiddable=False),
    verb("revive", needs.revive, "Come back to life, as a ghost.", bare=True, words="pray"),
    verb("reclaim", needs.reclaim, "Fetch the gear lost in a death.", bare=True),
    verb("practise", training.practise, "Practise at the guild.", "skill", bare=True, words="practice, learn"),
    verb(
        "train",
        training.train,
        "Spend a training session.",
        bare=True,
        words="train hp, train health, train your health",
    ),
    verb("advance", training.advance, "Ask the guild for the next level.", bare=True),
)
FIGHTING = (
    verb("consider", fights.consider, "Ask how a fight would go.", "creature", "ordinal", words="size up"),
    verb(
        "fight",
        fights.fight,
        "Attack a creature.",
        "creature person",
        "ordinal count",
        bare=True,
        repeats=True,
        usage="kill the rat",
        covers=("prowl",),
    ),
    verb("prowl", hunting.prowl, "Go where prey is due, or to a promising new room.", bare=True),
    verb("cast", training.cast, "Cast a spell.", args="text", bare=True, usage='cast "magic missile at rat"'),
    verb("flee", fights.flee, "Run from this room.", bare=True),
)
ASKING = (
    verb(
        "examine",
        goods.examine,
        "Look closely at something.",
        f"{ANYTHING} scenery",
        "ordinal",
        bare=True,
        usage="look at the sign",
        words="look around, look about, have a look around, take a look around",  # elsewhere, these mean to explore
    ),
    verb("score", goods.report, "Ask for the score.", bare=True, words=asking_for("score, stats, health, level")),
    verb("inventory", goods.report, "List the pack.", bare=True, words="i, " + asking_for("inventory, inv, pack")),
    verb("equipment", goods.report, "List what is in use.", bare=True, words=asking_for("equipment, eq, gear")),
    verb("exits", goods.report, "Ask where the exits lead.", bare=True, words=asking_for("exits")),
    verb("skills", training.skills, "List the skills and spells.", bare=True, words=asking_for("skills, spells")),
    verb("talk", speak, "Greet somebody.", "person creature", usage="talk to the guard"),
    verb("say", speak, "Say something aloud.", args="text", bare=True, usage='say "good day"'),
    verb("type", leads.type_in, "Send a command of your own.", args="text", bare=True, usage='type "pull lever"'),
    verb(
        "wait", lambda state, intent: WAIT, "Do nothing for a moment.", bare=True, usage="wait here", forbiddable=False
    ),
)
VERBS = (*MOVING, *HANDLING, *LIVING, *FIGHTING, *ASKING)
BY_NAME = {entry.name: entry for entry in VERBS}
# The command of the profile that a verb cannot do without.
NEEDS = {name: name for name in ("close", "unlock", "lock", "put", "give", "buy", "sell", "drink", "revive", "cast")}
NEEDS |= {name: name for name in ("practise", "train", "advance", "equipment", "exits", "skills", "sleep")}
NEEDS |= {"list": "wares", "score": "vitals", "upgrade": "wield", "reclaim": "loot", "consider": "size_up"}


def verbs(state: MudState) -> list[Verb]:
    """Those that this server has, and those that its profile adds."""
    commands, manners = state.profile.commands, state.profile.manners
    usable = [entry for entry in VERBS if entry.name not in NEEDS or getattr(commands, NEEDS[entry.name])]
    own = [name for name in (*state.profile.leads.nouns, *manners.spells) if name in manners.verbs]
    sorts = frozenset({"item", "container", "creature", "scenery"})
    added = [Verb(name, f"{name.title()} something.", sorts, bare=name in manners.spells) for name in own]
    return [*usable, *(entry for entry in added if entry.name not in BY_NAME)]


def _at_hand(state: MudState) -> Iterator[tuple[str, str]]:
    for thing in (*state.room.things, *held(state.carried), *held(state.worn), *held(state.glimpsed)):
        yield bare(thing.name), SORTS[thing.kind]


def _remembered(state: MudState) -> Iterator[tuple[str, str]]:
    for key in list(dict.fromkeys([*state.routes(), *state.places]))[:MOST_PLACES]:
        yield bare(state.places[key].name), "place"
        yield from ((bare(sighting.name), SORTS[sighting.kind]) for sighting in state.places[key].things)
        yield from ((name, "item ware") for name in state.sites.get(key).wares or ())
    plan = state.profile.levelling
    known = (
        state.skills
        if state.skills is not None
        else (*plan.practise, *plan.attack_spells, *state.profile.words.weapons)
    )
    yield from ((name, "skill") for name in known if name != "weapon")
    yield from ((way, "direction") for way in (*DIRECTIONS, *state.exits()))


def nouns(state: MudState) -> list[Noun]:
    words, at_hand = state.profile.words, list(_at_hand(state))
    sorts: dict[str, set[str]] = {}
    for name, kinds in (*at_hand, *_remembered(state)):
        holds_something = "item" in kinds and goods.is_a(name, (*words.containers, *words.springs, *words.flasks))
        sorts.setdefault(name, set()).update(kinds.split(), ["container"] * holds_something)
    # Whatever the text mentions can be looked at, unless its word could be taken for another thing's.
    named = content_words(" ".join(name for name, kinds in sorts.items() if kinds != {"place"}))
    for word in sorted((content_words(state.room.text) | {"door"}) - named):
        sorts.setdefault(word, set()).add("scenery")
    if shops.may_be_shop(state):  # its list may be unread, or out of date
        items = {name for name, kinds in sorts.items() if "item" in kinds}
        spoken_for = content_words(" ".join(items)) - items
        for word in (*words.foods, *words.lights, *words.flasks, *words.weapons, *words.garments):
            if word not in spoken_for:
                sorts.setdefault(word, set()).update(("item", "ware"))
    aliases = {way: (short, *(form.format(way) for form in DOOR_NAMES)) for short, way in SHORT.items()}
    aliases |= {name: (f"{name} skill", f"{name} spell") for name, of in sorts.items() if "skill" in of}
    near = {name for name, _ in at_hand}
    return [Noun(name, frozenset(of), aliases.get(name, ()), name in near) for name, of in sorts.items() if name]


def option(state: MudState, intent: Intent) -> Option:
    entry = BY_NAME.get(intent.verb)
    try:
        if not (entry and entry.option):
            return leads.own_verb(state, intent)
        one_at_a_time = entry.repeats and intent.args.get("count") != "all"
        return entry.option(state, intent.without("count") if one_at_a_time else intent)
    except Missing as missing:
        return impossible(intent, str(missing))
