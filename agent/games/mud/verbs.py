"""The verbs that only a MUD has, and its wording of the shared ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from agent.core.option import Option
from agent.games.mud import town
from agent.games.mud.adapters import shared
from agent.games.mud.adapters.navigator import MudNavigator
from agent.games.mud.identifying import identify
from agent.games.mud.params import Spring
from agent.games.mud.profile import Profile
from agent.games.mud.skills import (
    containers,
    fights,
    gear,
    goods,
    leads,
    moves,
    needs,
    prowling,
    shops,
    trading,
    training,
)
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.params import Carried, Count, Limit, Named, Ordinal, Param
from agent.language.verbs import Verb
from agent.rpg.capabilities import Body, Combat, Console, Inventory, Magic, Navigator, Shops, Social
from agent.rpg.deeds import as_option_for, by_parts
from agent.rpg.fellowship import Fellowship, Grouping
from agent.rpg.game import registry, seeking

DOOR = Named("direction container scenery item", at_hand=True)


def _verb(
    name: str, option: Callable[[MudState, Intent], Option], effect: Effect, about: str, *params: Param, **more: Any
) -> Verb:
    return Verb(name, about, option=option, effect=effect, params=params, **more)


def _report(name: str, option: Callable[[MudState, Intent], Option], about: str, names: str, more: str = "") -> Verb:
    """With the ways to order it: "score", "check your score", "show me the score"."""
    openings = product(("check", "show", "show me", "list", "see", "look at"), ("", "your", "my", "the"))
    asking = [" ".join((*opening, report)) for opening in openings for report in names.split(", ")]
    return _verb(name, option, Effect.NONE, about, words=", ".join(filter(None, (more, names, *asking))))


def _searching(lesson: Callable[[MudState, Intent, training.Search], Option]) -> Callable[[MudState, Intent], Option]:
    """One that is ordered is worth a search for a teacher."""
    return lambda state, intent: lesson(state, intent, partial(MudNavigator(state).search, "trainer"))


def _fill(state: MudState, intent: Intent) -> Option:
    """With no water known, it is searched for first."""
    if containers.flasks(state) and "from" not in intent.args and not moves.room_with(state, "water"):
        return as_option_for(intent, by_parts(lambda: [shared(state, Intent("find", "water"))]))
    return containers.fill_up(state, intent)


MOVING = (
    _verb("stroll", moves.stroll, Effect.MOVES, "Walk to the room seen longest ago."),
    _verb("open", moves.door, Effect.SETS_UP, "Open a door or a container.", DOOR, usage="open the north door"),
    _verb("close", moves.door, Effect.SETS_UP, "Close a door or a container.", DOOR, words="shut"),
    _verb("unlock", moves.door, Effect.SETS_UP, "Unlock a door or a container.", DOOR),
    _verb("lock", moves.door, Effect.SETS_UP, "Lock a door or a container.", DOOR),
    _verb("recall", moves.recall, Effect.MOVES, "Return to the start, where no exit leads on."),
)
CORPSE = Count(), Ordinal(), Named("container item", required=False, at_hand=True)
FLASK = Carried(required=False), Spring()
WARE = Named("ware", required=False, seeks=True), Limit()
BETTER = "buy better, buy a better, buy some better, get better, get a better"
DRESSING = "get dressed, wear all, wear everything, put everything on, put on everything, wear the best gear"
HANDLING = (
    _verb("loot", containers.loot, Effect.UNPACKS, "Empty a corpse or a container.", *CORPSE),
    _verb("fill", _fill, Effect.SETS_UP, "Fill a flask at a spring.", *FLASK, words="refill, fill up"),
    _verb("identify", identify, Effect.CONSUMES, "Learn a thing's figures.", Carried(), words="appraise"),
    _verb("upgrade", gear.upgrade, Effect.REFITS, "Equip an item if it is better than what is in use.", Carried()),
    _verb(
        "value", trading.value, Effect.MOVES, "Ask what a shop would pay for an item.", Carried(), usage="value ITEM"
    ),
    _verb("dress", gear.dress, Effect.REFITS, "Put on all that is better than the gear in use.", words=DRESSING),
    _verb(
        "outfit",
        town.outfit,
        Effect.BUYS,
        "Buy and put on better gear.",
        *WARE,
        words=BETTER,
        usage="buy better armour",
    ),
    _verb("reclaim", needs.reclaim, Effect.UNPACKS, "Fetch the gear lost in a death."),
)
SKILL = Named("skill", required=False)
ATTRIBUTE = Named("attribute", required=False)
LIVING = (
    _verb("sleep", needs.rest, Effect.NONE, "Sleep until healed, which is faster.", words="go to sleep, lie down"),
    _verb("stand", needs.stand, Effect.NONE, "Get up.", words="stand up, get up, wake, wake up", forbiddable=False),
    _verb("revive", needs.revive, Effect.SETS_UP, "Come back to life, as a ghost.", words="pray"),
    _verb("practise", _searching(training.practise), Effect.SETS_UP, "Practise at the guild.", SKILL, words="practice"),
    _verb("train", _searching(training.train), Effect.SETS_UP, "Spend a training session.", ATTRIBUTE),
    _verb("advance", training.advance, Effect.SETS_UP, "Ask the guild for the next level."),
)
FOE = Ordinal(), Named("creature", at_hand=True)
FIGHTING = (
    _verb("consider", fights.consider, Effect.NONE, "Ask how a fight would go.", *FOE, words="size up"),
    _verb("prowl", prowling.prowl, Effect.ATTACKS, "Go where prey is due, or to a promising new room."),
)
ASKING = (
    _report("list", shops.wares, "Ask what a shop sells.", "wares, what is for sale, whats for sale"),
    _report("score", goods.report, "Ask for the score.", "score, stats, health, level"),
    _report("inventory", goods.report, "List the pack.", "inventory, inv, pack", "i"),
    _report("equipment", goods.report, "List what is in use.", "equipment, eq, gear"),
    _report("exits", goods.report, "Ask where the exits lead.", "exits"),
    _report("skills", training.skills, "List the skills and spells.", "skills, spells"),
    _report("who", goods.report, "Ask who is playing.", "who, who is online, who is playing, whos online"),
)


EXAMPLES = {
    "go": "go north; go to ROOM; come back here",
    "find": "find the baker; find a shop; find the trainer; find a monster",
    "guard": "guard here",
    "patrol": "patrol between ROOM and ROOM",
    "fight": "kill the rat",
    "cast": "cast magic missile at the rat; cast armor",
    "use": "use the potion; use the wand on the rat",
    "take": "take the torch",
    "drop": "drop 2 bread",
    "put": "put the bread in the bag",
    "give": "give 2 bread to NAME",
    "examine": "look at the sign; look in the chest",
    "equip": "wield the sword",
    "unequip": "remove the helmet",
    "eat": "eat the bread",
    "buy": "buy 2 bread; buy a lantern for at most 100",
    "browse": "browse the bakery; browse 3 shops; ask the price of a lantern",
    "get": "get a lantern",
    "sell": "sell the vest; sell what you don't need",
    "talk": "talk to the guard",
    "type": 'type "pull lever"',
}
# Where a MUD differs in a shared verb.
DIFFERENCES: dict[str, dict[str, Any]] = {
    "go": {"words": "head for", "repeats": True},  # no room is known to lie so many steps away
    "cast": {"effect": Effect.ATTACKS},  # until its spell is known
    "equip": {"words": "light"},
    "rest": {"words": "sit, sit down"},
    "examine": {"words": "look around, look about, have a look around, take a look around"},
}
OWN = (*MOVING, *HANDLING, *LIVING, *FIGHTING, *ASKING)
VERBS = tuple(
    replace(verb, **DIFFERENCES.get(verb.name, {}))
    for verb in seeking(
        registry(
            (Navigator, Body, Combat, Inventory, Shops, Social, Magic, Fellowship, Grouping, Console), OWN, **EXAMPLES
        )
    )
)
# The command of the profile that a verb cannot do without.
NEEDS = {name: name for name in ("close", "unlock", "lock", "put", "give", "buy", "sell", "drink", "revive", "cast")}
NEEDS |= {name: name for name in ("practise", "train", "advance", "equipment", "exits", "skills", "sleep", "who")}
NEEDS |= {"learn": "practise", "use": "cast", "heal": "cast", "share": "give"}
NEEDS |= {"list": "wares", "score": "vitals", "upgrade": "wield", "reclaim": "loot", "consider": "size_up"}
NEEDS |= {"fill": "fill", "browse": "wares", "earn": "sell", "get": "buy", "identify": "cast"}
NEEDS |= {"value": "value", "dress": "wield", "outfit": "buy"}


def offered(profile: Profile) -> list[Verb]:
    """Those that this server has, and those that its profile adds."""
    manners, taken = profile.manners, {verb.name for verb in VERBS}
    usable = [verb for verb in VERBS if verb.name not in NEEDS or getattr(profile.commands, NEEDS[verb.name])]
    added = [name for name in (*profile.leads.nouns, *manners.spells) if name in manners.verbs and name not in taken]
    return [*usable, *(_added(profile, name) for name in added)]


def _added(profile: Profile, name: str) -> Verb:
    thing = Named("item container creature scenery", required=name not in profile.manners.spells, at_hand=True)
    return _verb(name, leads.own_verb, leads.effect_of(profile, name), f"{name.title()} something.", thing)
