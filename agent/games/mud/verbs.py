"""The verbs of orders, and the option that carries out each intent."""

from itertools import product

from agent.core.option import WAIT, Option, impossible
from agent.games.mud import fights, gear, goods, hunting, leads, money, moves, needs, partings, shops, training
from agent.games.mud.manners import harmless
from agent.games.mud.options import Missing, one_command
from agent.games.mud.profile import fill
from agent.games.mud.state import MudState
from agent.games.mud.words import bare, keyword
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.verbs import Verb, verb

ANYTHING = "item container creature person"
DOORS = "direction container scenery item"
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
    if not intent.noun or carried(state, intent) is None:
        return None
    name = bare(intent.noun)
    return -(goods.goods_of(state, worn_too=True)[name] or money.coins(state).get(name, 0))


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
        effect=Effect.MOVES,
    ),
    verb("explore", moves.explore, "Take the nearest untried exit.", "direction", bare=True, effect=Effect.MOVES),
    verb("stroll", moves.stroll, "Walk to the room seen longest ago.", bare=True, effect=Effect.MOVES),
    verb("follow", moves.follow, "Follow a player for a while.", "person", usage="follow NAME", effect=Effect.MOVES),
    verb("open", moves.door, "Open a door or a container.", DOORS, usage="open the north door", effect=Effect.SETS_UP),
    verb("close", moves.door, "Close a door or a container.", DOORS, words="shut", effect=Effect.SETS_UP),
    verb("unlock", moves.door, "Unlock a door or a container.", DOORS, effect=Effect.SETS_UP),
    verb("lock", moves.door, "Lock a door or a container.", DOORS, effect=Effect.SETS_UP),
    verb("recall", moves.recall, "Return to the start, where no exit leads on.", bare=True, effect=Effect.MOVES),
)
HANDLING = (
    verb(
        "take",
        goods.take,
        "Pick up an item.",
        "item",
        "count from ordinal",
        counter=carried,
        usage="take the torch",
        effect=Effect.GAINS,
    ),
    verb(
        "loot",
        goods.loot,
        "Empty a corpse or a container.",
        "container",
        "ordinal count",
        bare=True,
        effect=Effect.UNPACKS,
    ),
    verb("drop", partings.drop, "Drop an item.", "item", "count", counter=parted_with, effect=Effect.HANDS_OVER),
    verb(
        "put",
        partings.put,
        "Put an item in a container.",
        "item",
        "count to",
        counter=parted_with,
        effect=Effect.STORES,
    ),
    verb(
        "give",
        partings.give,
        "Give an item to somebody.",
        "item",
        "count to",
        counter=parted_with,
        effect=Effect.HANDS_OVER,
    ),
    verb(
        "equip",
        gear.equip,
        "Wield, wear or hold an item.",
        "item",
        usage="wield the sword",
        words="light",
        effect=Effect.REFITS,
    ),
    verb("upgrade", gear.upgrade, "Equip an item if it is better than what is in use.", "item", effect=Effect.REFITS),
    verb(
        "unequip",
        goods.refit,
        "Stop wielding or wearing an item.",
        "item",
        usage="remove the helmet",
        effect=Effect.REFITS,
    ),
    verb(
        "list",
        shops.wares,
        "Ask what a shop sells.",
        bare=True,
        words=f"browse, {asking_for(WARES)}",
        effect=Effect.NONE,
    ),
    verb(
        "buy",
        shops.buy,
        "Buy a ware, at the nearest shop that has it.",
        "ware",
        "count",
        counter=carried,
        words="purchase",
        effect=Effect.BUYS,
    ),
    verb("sell", shops.sell, "Sell an item at a shop.", "item", "count", counter=parted_with, effect=Effect.SELLS),
)
LIVING = (
    verb("eat", needs.eat, "Eat something.", "item", "count", counter=parted_with, bare=True, effect=Effect.CONSUMES),
    verb(
        "drink",
        needs.drink,
        "Drink from a flask or the nearest spring.",
        "item",
        "from",
        bare=True,
        words="drink water",
        effect=Effect.CONSUMES,
    ),
    verb("rest", needs.rest, "Rest until healed.", bare=True, words="sit, sit down", effect=Effect.NONE),
    verb(
        "sleep",
        needs.rest,
        "Sleep until healed, which is faster.",
        bare=True,
        words="go to sleep, lie down",
        effect=Effect.NONE,
    ),
    verb(
        "stand",
        needs.stand,
        "Get up.",
        bare=True,
        words="stand up, get up, wake, wake up",
        forbiddable=False,
        effect=Effect.NONE,
    ),
    verb("revive", needs.revive, "Come back to life, as a ghost.", bare=True, words="pray", effect=Effect.SETS_UP),
    verb("reclaim", needs.reclaim, "Fetch the gear lost in a death.", bare=True, effect=Effect.UNPACKS),
    verb(
        "practise",
        training.practise,
        "Practise at the guild.",
        "skill",
        bare=True,
        words="practice, learn",
        effect=Effect.SETS_UP,
    ),
    verb(
        "train",
        training.train,
        "Spend a training session.",
        bare=True,
        words="train hp, train health, train your health",
        effect=Effect.SETS_UP,
    ),
    verb("advance", training.advance, "Ask the guild for the next level.", bare=True, effect=Effect.SETS_UP),
)
FIGHTING = (
    verb(
        "consider",
        fights.consider,
        "Ask how a fight would go.",
        "creature",
        "ordinal",
        words="size up",
        effect=Effect.NONE,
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
        covers=("prowl",),
        effect=Effect.ATTACKS,
    ),
    verb("prowl", hunting.prowl, "Go where prey is due, or to a promising new room.", bare=True, effect=Effect.ATTACKS),
    verb(
        "cast",
        training.cast,
        "Cast a spell.",
        args="text",
        bare=True,
        usage='cast "magic missile at rat"',
        effect=Effect.ATTACKS,
    ),
    verb("flee", fights.flee, "Run from this room.", bare=True, effect=Effect.MOVES),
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
        words="look around, look about, have a look around, take a look around",
        effect=Effect.NONE,  # elsewhere, these mean to explore
    ),
    verb(
        "score",
        goods.report,
        "Ask for the score.",
        bare=True,
        words=asking_for("score, stats, health, level"),
        effect=Effect.NONE,
    ),
    verb(
        "inventory",
        goods.report,
        "List the pack.",
        bare=True,
        words="i, " + asking_for("inventory, inv, pack"),
        effect=Effect.NONE,
    ),
    verb(
        "equipment",
        goods.report,
        "List what is in use.",
        bare=True,
        words=asking_for("equipment, eq, gear"),
        effect=Effect.NONE,
    ),
    verb("exits", goods.report, "Ask where the exits lead.", bare=True, words=asking_for("exits"), effect=Effect.NONE),
    verb(
        "skills",
        training.skills,
        "List the skills and spells.",
        bare=True,
        words=asking_for("skills, spells"),
        effect=Effect.NONE,
    ),
    verb("talk", speak, "Greet somebody.", "person creature", usage="talk to the guard", effect=Effect.NONE),
    verb("say", speak, "Say something aloud.", args="text", bare=True, usage='say "good day"', effect=Effect.NONE),
    verb(
        "type",
        leads.type_in,
        "Send a command of your own.",
        args="text",
        bare=True,
        usage='type "pull lever"',
        effect=Effect.RAW,
    ),
    verb(
        "wait",
        lambda state, intent: WAIT,
        "Do nothing for a moment.",
        bare=True,
        usage="wait here",
        forbiddable=False,
        effect=Effect.NONE,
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
    added = [
        Verb(
            name, f"{name.title()} something.", sorts, bare=name in manners.spells, effect=leads.effect_of(state, name)
        )
        for name in own
    ]
    return [*usable, *(entry for entry in added if entry.name not in BY_NAME)]


def option(state: MudState, intent: Intent) -> Option:
    entry = BY_NAME.get(intent.verb)
    try:
        if not (entry and entry.option):
            return leads.own_verb(state, intent)
        one_at_a_time = entry.repeats and intent.args.get("count") != "all"
        return entry.option(state, intent.without("count") if one_at_a_time else intent)
    except Missing as missing:
        return impossible(intent, str(missing))
