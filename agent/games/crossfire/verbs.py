"""What can be ordered in Crossfire: the shared verbs, and those that only it has."""

from agent.games.crossfire.handling import buying, curses, examining, gear, looting, outfitting
from agent.games.crossfire.moving import beds, exploring, journeys, obstacles, probing, town
from agent.games.crossfire.ranged import archery, praying
from agent.language.effect import Effect
from agent.language.params import Carried, Count, Limit, Named, Ordinal
from agent.language.verbs import Verb
from agent.rpg.capabilities import Body, Combat, Console, Inventory, Magic, Missiles, Navigator, Shops, Social
from agent.rpg.fellowship import Fellowship, Grouping
from agent.rpg.game import registry, seeking

OWN = (
    Verb(
        "pray",
        "Pray until grace is back. On an altar, that takes its god.",
        params=(Named("altar", required=False, seeks=True),),
        effect=Effect.NONE,
        option=praying.pray,
        words="pray",
        usage="pray; pray at the altar anyway",
    ),
    Verb(
        "gather",
        "Pick up the arrows that lie nearby.",
        effect=Effect.GAINS,
        option=archery.gather,
        words="gather arrows, gather the arrows, gather your arrows",
        usage="gather the arrows",
    ),
    Verb(
        "enter",
        "Take an exit.",
        params=(Ordinal(), Named("place", seeks=True)),
        effect=Effect.MOVES,
        option=town.enter,
        words="enter, go in, climb",
        usage="enter the well",
    ),
    Verb(
        "tour",
        "Walk past the buildings, to learn their names.",
        effect=Effect.MOVES,
        option=exploring.tour,
        words="tour",
    ),
    Verb(
        "leave",
        "Take the exit that leads toward the open air.",
        effect=Effect.MOVES,
        option=journeys.leave,
        words="leave, go out, go outside",
    ),
    Verb(
        "pull",
        "Work a lever.",
        params=(Ordinal(), Named("lever")),
        effect=Effect.SETS_UP,
        option=obstacles.operate,
        words="pull, push, turn",
        usage="pull the lever",
    ),
    Verb(
        "read",
        "Read a sign, or a book or a note that is carried.",
        params=(Count(takes_all=False), Ordinal(), Named("sign writing")),
        repeats=True,
        effect=Effect.NONE,
        option=examining.read,
        words="read",
        usage="read the second sign; read 6 signs",
    ),
    Verb(
        "probe",
        "Try levers, passwords and walls for a way on.",
        effect=Effect.SETS_UP,
        option=probing.probe,
        words="probe",
    ),
    Verb(
        "logout",
        "When shut in, leave for an hour and wake at home.",
        effect=Effect.SETS_UP,
        option=probing.log_out,
        words="log out",
    ),
    Verb(
        "loot",
        "Pick up what is worth its weight nearby, or empty a container.",
        params=(Named("container", required=False, at_hand=True),),
        effect=Effect.GAINS,
        option=looting.loot,
        words="take",
        usage="loot",
    ),
    Verb(
        "compare",
        "Wear gear if it proves better.",
        params=(Carried(required=False),),
        effect=Effect.REFITS,
        option=gear.compare,
        words="compare, try on",
    ),
    Verb(
        "check",
        "Have the pack checked for curses, at a shop.",
        effect=Effect.BUYS,
        option=curses.check,
        words="check for curses, detect curses",
        usage="check for curses",
    ),
    Verb(
        "identify",
        "Have an item identified, at a shop if the hero's own skills fail.",
        params=(Carried(),),
        effect=Effect.BUYS,
        option=curses.identify,
        words="identify",
        usage="identify the ring",
    ),
    Verb(
        "upgrade",
        "Buy and wear what is better than the gear in use. The limit is on all of it together.",
        params=(Named("ware item", required=False, seeks=True), Limit()),
        effect=Effect.BUYS,
        option=outfitting.upgrade,
        words="upgrade, buy better, buy a better, buy some better, get better, get a better",
        usage="upgrade; upgrade armour for at most 800",
    ),
    Verb(
        "lodge",
        "Find a bed and lie in it, which saves the game. The hero then wakes there after a death.",
        effect=Effect.SETS_UP,
        option=beds.lodge,
        words="lodge, go to bed, sleep in the bed, sleep in a bed, sleep at the inn, lie in the bed, use the bed, "
        "use a bed, apply the bed",
        usage="go to bed",
    ),
    Verb(
        "recall",
        "Go back to the last bed, by a scroll, balm, wand or rod of recall.",
        effect=Effect.CONSUMES,
        option=beds.recall,
        words="recall",
    ),
    Verb("pay", "Pay for the unpaid goods, or put them back.", effect=Effect.BUYS, option=buying.pay, words="pay"),
)
USAGE = {
    "go": "go to the weapon shop; go north 5 steps; come back here",
    "find": "find a goblin; find a monster; find the inn",
    "follow": "follow the guard",
    "guard": "guard the start",
    "patrol": "patrol between the start and the shop",
    "fight": "kill 3 goblins",
    "shoot": "shoot 3 goblins",
    "cast": "cast magic bullet at the goblin; cast minor healing",
    "learn": "learn magic bullet",
    "use": "use the scroll; use the wand on the goblin",
    "take": "take the key; take 2 rubies from the sack",
    "drop": "drop 5 silver coins",
    "put": "put 2 rubies in the sack",
    "give": "give 2 food to Bob",
    "examine": "examine the mace",
    "equip": "wield the axe",
    "unequip": "take off the helmet",
    "eat": "eat",
    "drink": "drink the potion",
    "buy": "buy 2 food; buy a dagger for at most 200",
    "browse": "browse the armour shop; browse 3 shops; ask the price of a lantern",
    "earn": "earn 150 gold",
    "get": "get a lantern",
    "sell": "sell 2 rubies; sell what you don't need",
    "say": 'say "yes"',
    "tell": 'tell Bob "good day"',
    "talk": "talk to the guard",
    "type": 'type "who"; type "skills"',
}
CAPABILITIES = Navigator, Body, Combat, Inventory, Social, Shops, Fellowship, Grouping, Magic, Missiles, Console
REGISTRY = seeking(registry(CAPABILITIES, OWN, **USAGE))
