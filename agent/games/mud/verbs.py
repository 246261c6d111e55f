"""The verbs and nouns of orders, and the option that carries out each intent."""

import re

from agent.core.intent import Intent, Noun, Verb, verb
from agent.core.option import WAIT, Option, impossible
from agent.core.text import one_line
from agent.games.mud import fights, goods, leads, moves
from agent.games.mud.manners import harmless
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import DIRECTIONS, SHORT, bare, keyword

SORTS = {"thing": {"item", "creature"}, "item": {"item"}, "creature": {"creature"}, "person": {"person"}}
ANYTHING = "item container creature person"
MOST_PLACES = 200


def speak(state: MudState, intent: Intent) -> Option:
    words = intent.args.get("text") or f"Hello, {keyword(intent.noun).title()}."
    return goods.deed(state, intent, fill(state.profile.commands.say, text=harmless(state, words)))


def carried(state: MudState, intent: Intent) -> int | None:
    """Coins and the like never show in the pack, so one alone is not counted."""
    return state.pack()[bare(intent.noun)] if "count" in intent.args and state.carried is not None else None


def parted_with(state: MudState, intent: Intent) -> int | None:
    count = carried(state, intent)
    return count and -count


VERBS = (
    verb(
        "go",
        moves.go,
        "Take an exit, or walk to a known room or thing.",
        f"direction place {ANYTHING}",
        "count",
        repeats=True,
        usage="go north",
        forbiddable=False,
    ),
    verb("explore", moves.explore, "Take the nearest untried exit.", "direction", bare=True),
    verb("follow", moves.follow, "Follow a player for a while.", "person", usage="follow NAME"),
    verb("take", goods.take, "Pick up an item.", "item", "count from ordinal", counter=carried, usage="take the torch"),
    verb(
        "loot", goods.loot, "Empty a corpse or a container.", "container", "ordinal", bare=True, usage="loot the corpse"
    ),
    verb("drop", goods.use, "Drop an item.", "item", "count", counter=parted_with, usage="drop the torch"),
    verb("equip", goods.use, "Wield or wear an item.", "item", usage="wield the sword"),
    verb("unequip", goods.use, "Stop wielding or wearing an item.", "item", usage="remove the helmet"),
    verb("eat", goods.use, "Eat an item.", "item", usage="eat the bread"),
    verb(
        "examine", goods.examine, "Look closely at something.", ANYTHING, "ordinal", bare=True, usage="look at the sign"
    ),
    verb(
        "fight",
        fights.fight,
        "Attack a creature.",
        "creature person",
        "ordinal count",
        bare=True,
        repeats=True,
        usage="kill the rat",
    ),
    verb("flee", fights.flee, "Run from this room.", bare=True),
    verb("rest", fights.rest, "Rest and heal.", bare=True),
    verb("talk", speak, "Greet somebody.", "person creature", usage="talk to the guard"),
    verb("say", speak, "Say something aloud.", args="text", bare=True, usage='say "good day"'),
    verb(
        "wait",
        lambda state, intent: WAIT,
        "Do nothing for a moment.",
        bare=True,
        usage="wait here",
        forbiddable=False,
    ),
)
BY_NAME = {entry.name: entry for entry in VERBS}


def verbs(state: MudState) -> list[Verb]:
    own = [name for name in state.profile.leads.nouns if name in state.profile.manners.verbs and name not in BY_NAME]
    return [*VERBS, *(Verb(name, f"{name.title()} something.", frozenset({"item", "container"})) for name in own)]


def nouns(state: MudState) -> list[Noun]:
    sorts: dict[str, set[str]] = {}

    def add(name: str, *more: str) -> None:
        sorts.setdefault(name, set()).update(more, ["container"] * (keyword(name) in goods.CONTAINERS))

    for thing in (*state.room.things, *goods.held(state.carried), *goods.held(state.worn)):
        add(bare(thing.name), *SORTS[thing.kind])
    for name in state.glimpsed:
        add(name, "item")
    at_hand = list(sorts)
    for key in list(state.routes())[:MOST_PLACES]:
        add(bare(state.places[key].name), "place")
        for sighting in state.places[key].things:
            add(bare(sighting.name), *SORTS[sighting.kind])
    for lead in leads.leads_in(state, state.here):
        if (noun := lead.command.partition(" ")[2]) not in map(keyword, sorts):
            add(noun, "item")
    for way in (*DIRECTIONS, *state.exits()):
        add(way, "direction")
    short = {way: (letters,) for letters, way in SHORT.items()}
    return [Noun(name, frozenset(of), short.get(name, ()), name in at_hand) for name, of in sorts.items() if name]


def option(state: MudState, intent: Intent) -> Option:
    if intent.verb == "type":
        command = re.sub(r"^[`'\"]|[`'\"]$", "", one_line(intent.args.get("command", "")))
        typed = leads.typed(state, command, by_operator=False)
        lack = state.lack(state.here, command)
        return typed.withhold(lack.reason, lack.until) if lack else typed
    if not (deed := intent.verb in BY_NAME and BY_NAME[intent.verb].option):
        word = bare(intent.noun) if state.profile.dialect.whole_names else keyword(intent.noun)
        return leads.typed(state, f"{intent.verb} {word}".strip(), by_operator=False).but(intent=intent)
    try:
        one_at_a_time = BY_NAME[intent.verb].repeats and intent.args.get("count") != "all"
        return deed(state, intent.without("count") if one_at_a_time else intent)
    except goods.Missing as missing:
        return impossible(intent, str(missing))
