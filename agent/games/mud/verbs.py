"""The verbs and nouns of orders, and the option that carries out each intent."""

import re
from collections.abc import Callable

from agent.core.intent import Intent, Noun, Verb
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


# Verb: its option, what it does, the sorts of noun that it takes, its arguments, and whether it makes sense alone.
TABLE: dict[str, tuple[Callable[[MudState, Intent], Option], str, str, str, bool]] = {
    "go": (moves.go, "Take an exit, or walk to a known room or thing.", f"direction place {ANYTHING}", "count", False),
    "explore": (moves.explore, "Take the nearest untried exit.", "direction", "", True),
    "follow": (moves.follow, "Follow a player for a while.", "person", "", False),
    "take": (goods.take, "Pick up an item, or take it out of a container.", "item", "count from ordinal", False),
    "loot": (goods.loot, "Empty a corpse or a container.", "container", "ordinal", True),
    "drop": (goods.use, "Drop an item.", "item", "count", False),
    "equip": (goods.use, "Wield or wear an item.", "item", "", False),
    "unequip": (goods.use, "Stop wielding or wearing an item.", "item", "", False),
    "eat": (goods.use, "Eat an item.", "item", "", False),
    "examine": (goods.examine, "Look closely at something.", ANYTHING, "ordinal", True),
    "fight": (fights.fight, "Attack a creature.", "creature person", "ordinal count", True),
    "flee": (fights.flee, "Run from this room.", "", "", True),
    "rest": (fights.rest, "Rest and heal.", "", "", True),
    "talk": (speak, "Greet somebody.", "person creature", "", False),
    "say": (speak, "Say something aloud.", "", "text", True),
    "wait": (lambda state, intent: WAIT, "Do nothing for a moment.", "", "", True),
}


def verbs(state: MudState) -> list[Verb]:
    own = [verb for verb in state.profile.leads.nouns if verb in state.profile.manners.verbs and verb not in TABLE]
    return [
        *(
            Verb(name, about, frozenset(sorts.split()), frozenset(args.split()), alone)
            for name, (_, about, sorts, args, alone) in TABLE.items()
        ),
        *(Verb(verb, f"{verb.title()} something.", frozenset({"item", "container"})) for verb in own),
    ]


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
    if intent.verb not in TABLE:
        word = bare(intent.noun) if state.profile.dialect.whole_names else keyword(intent.noun)
        return leads.typed(state, f"{intent.verb} {word}".strip(), by_operator=False).but(intent=intent)
    try:
        return TABLE[intent.verb][0](state, intent)
    except goods.Missing as missing:
        return impossible(intent, str(missing))
