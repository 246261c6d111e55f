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
EXAMINED = re.compile(r"(?:That is|Those are) (.+)")
QUOTED = re.compile(r"(?:It|They) would cost you (.+)")
PICKED_UP = re.compile(r"(.+) will cost you (.+)")
NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen"]
NUMBERS += ["fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"]


def label_of(item):
    words = [item.name, *(f"kind:{kind}" for kind, (first, end) in KINDS.items() if first <= item.type < end)]
    words += [f"is:{state}" for flag, state in FLAGS.items() if item.flags & flag]
    if item.flags & APPLIED:
        words.append("is:worn")
    return " ".join(words)


def count_in(phrase):
    """Of "three apples" or "25 arrows"."""
    first = phrase.partition(" ")[0].lower()
    if first in NUMBERS:
        return NUMBERS.index(first) + 2
    return int(first) if first.isdigit() else 1


def _sum_in(words):
    return max(sums_in(words, COINS), default=0)


class Scribe:
    def __init__(self):
        self.account = Account(COINS)
        self._hero = 0  # its tag
        self._items = {}  # by tag
        self._labels = {}  # of all that it has carried, by name and by plural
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
                self._labels |= {name: label_of(item) for item in items for name in (item.name, item.plural) if name}
            case frames.ItemChange(tag, fields) if tag in self._items:
                self._items[tag] = self._items[tag]._replace(**fields)
            case frames.ItemsGone(tags):
                self._items = {tag: item for tag, item in self._items.items() if tag not in tags}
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
            price = _sum_in(found[1])
            self._note("buy", self._label_in(found[2]), count_in(found[2]), price)
            self._note("spend", "", price)
        elif found := RECEIVED.match(words):
            self._note("sell", self._label_in(found[2]), count_in(found[2]), _sum_in(found[1]))
        elif found := EXAMINED.match(words):
            self._examined = found[1]
        elif found := QUOTED.match(words):
            self._note_price(self._examined, found[1])
        elif found := PICKED_UP.match(words):
            self._note_price(found[1], found[2])

    def _note_price(self, wares, words):
        """Of the heap, and of one."""
        price, label = _sum_in(words), self._label_in(wares)
        self.account.prices += [(label, price), (label, round(price / count_in(wares)))]

    def _label_in(self, phrase):
        name = max((name for name in self._labels if name in phrase), key=len, default="")
        return self._labels.get(name, phrase)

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
