"""Keeps the account of a Crossfire hero from the server's frames, apart from the hero's own picture of the world."""

import re

from agent.games.crossfire.wire import frames
from bench.goals.servers.account import Account, Deed, Thing, sums_in

TICK = 0.12  # seconds
COINS = {"platinum": 50, "gold": 10, "silver": 1}
STATS = {1: "health", 2: "most health", 3: "mana", 4: "most mana", 12: "level", 14: "armour class", 15: "damage"}
STATS |= {18: "food", 23: "grace", 28: "experience"}
FLAGS = {0x10: "unidentified", 0x800: "cursed", 0x1000: "damned"}
APPLIED, UNPAID = 0xF, 0x200
SPEECH = 15  # the kind of text that players write
# By the protocol's client types: the first of each range, and the first after it.
KINDS = {
    "container": (51, 100),
    "weapon": (100, 150),
    "bow": (150, 159),
    "missile": (159, 200),
    "armour": (250, 381),
    "body_armour": (250, 260),
    "shield": (260, 270),
    "helmet": (270, 280),
    "cloak": (280, 290),
    "boots": (290, 300),
    "gloves": (300, 310),
    "jewellery": (381, 400),
    "food": (601, 620),
    "flesh": (620, 641),
    "potion": (651, 661),
    "scroll": (661, 701),
    "wand": (701, 800),
    "key": (800, 1001),
    "spellbook": (1001, 1040),
    "light": (1101, 1200),
    "money": (2001, 2005),
    "gem": (2005, 2100),
}
TEXT_DEEDS = {
    "slay": re.compile(r"You killed (.+?)(?: with .+)?\.$"),
    "worship": re.compile(r"You become a follower of (\w+)"),
    "die": re.compile(r"YOU HAVE DIED\.()"),
}
PAID = re.compile(r"You paid (.+?) for (.+?)\.?$")
RECEIVED = re.compile(r"You receive (.+?) for (.+?)\.?$")
EXAMINED = re.compile(r"(?:That is|Those are|You .+ understand .+? (?:is|are)): (.+)")
QUOTED = re.compile(r"(?:It|They) would cost you (.+)")
PICKED_UP = re.compile(r"(.+) will cost you (.+)")


def label_of(item):
    words = [item.name, *(f"kind:{kind}" for kind, (first, end) in KINDS.items() if first <= item.type < end)]
    words += [f"is:{state}" for flag, state in FLAGS.items() if item.flags & flag]
    if item.flags & APPLIED:
        words.append("is:worn")
    return " ".join(words)


def _sum_in(words):
    return max(sums_in(words, COINS), default=0)


class Scribe:
    def __init__(self):
        self.account = Account(COINS)
        self._hero = 0  # its tag
        self._items = {}  # by tag
        self._seen = {}  # the last item of each name and plural
        self._parted = {}  # by name, how many last left the pack
        self._skills, self._stats = {}, {}
        self._spells = set()
        self._examined = ""

    def read(self, line):
        if line.startswith("tick "):
            self.account.seconds += TICK
            return
        match frames.decode(line):
            case frames.Player(tag=0) if self.account.first_figures:
                self._note("sleep")
            case frames.Player(tag=tag):
                self._hero = tag
            case frames.Items(items):
                self._items |= {item.tag: item for item in items}
                self._seen |= {name: item for item in items for name in (item.name, item.plural) if name}
            case frames.ItemChange(tag, fields) if tag in self._items:
                self._change(tag, **fields)
            case frames.ItemsGone(tags):
                for tag in self._items.keys() & tags:
                    self._change(tag, amount=0)
                    del self._items[tag]
            case frames.Emptied(location):
                self._items = {tag: item for tag, item in self._items.items() if item.location != location}
            case frames.Info("skill_info", data):
                self._skills = {int(stat): name for stat, name in re.findall(r"(\d+):([^:\n]+)", data.decode())}
            case frames.Stats(values=values):
                self._stats |= values
            case frames.Spells(spells):
                self._learn({spell.name for spell in spells})
            case frames.Text(kind=kind, words=words) if kind != SPEECH:
                self._read_text(words.strip())

    def _note(self, *deed):
        self.account.deeds.append(Deed(*deed))

    def _learn(self, spells):
        """Every login lists them all again."""
        if self.account.first_figures:
            self.account.deeds += [Deed("learn", name) for name in sorted(spells - self._spells)]
        self._spells |= spells

    def _read_text(self, words):
        for verb, pattern in TEXT_DEEDS.items():
            if found := pattern.match(words):
                self._note(verb, found[1])
        if found := PAID.match(words):
            item, price = self._item_in(found[2]), _sum_in(found[1])
            lots = (it for it in self._items.values() if it.name == item.name and it.location)
            count = next((lot.amount for lot in lots if lot.flags & UNPAID), 1)
            self._note("buy", label_of(item), count, price)
            self._note("spend", "", price)
        elif found := RECEIVED.match(words):
            item = self._item_in(found[2])
            self._note("sell", label_of(item), self._parted.get(item.name, 1), _sum_in(found[1]))
        elif found := EXAMINED.match(words):
            self._examined = found[1]
        elif found := QUOTED.match(words):
            self._note_price(self._examined, found[1])
        elif found := PICKED_UP.match(words):
            self._note_price(found[1], found[2])

    def _note_price(self, wares, words):
        """Of the heap, and of one."""
        price, item = _sum_in(words), self._item_in(wares)
        self.account.prices += [(label_of(item), price), (label_of(item), round(price / item.amount))]

    def _item_in(self, phrase):
        """The server's sentences name a heap, but give neither its tag nor its size."""
        name = max((name for name in self._seen if name in phrase), key=len, default="")
        return self._seen.get(name) or frames.Item(0, name=phrase)

    def _change(self, tag, **fields):
        before = self._items[tag]
        after = self._items[tag] = before._replace(**fields)
        if before.location and after.amount < before.amount:
            self._parted[before.name] = before.amount - after.amount

    def update(self):
        carried = {tag: item for tag, item in self._items.items() if item.location == self._hero != 0}
        owned = [item for item in self._items.values() if item.location in (self._hero, *carried)]
        owned = [item for item in owned if item.location and not item.flags & UNPAID]
        boxes = {tag: label_of(item) for tag, item in carried.items()}
        self.account.things = [Thing(label_of(it), it.amount, boxes.get(it.location, "")) for it in owned]
        names = STATS | self._skills
        figures = {name: self._stats.get(stat, 0) for stat, name in names.items()}
        money = sum(it.amount * worth for it in owned for coin, worth in COINS.items() if it.name == f"{coin} coin")
        self.account.figures = figures | {"money": money}
