"""A small Diku that keeps a true account of goods, takes short forms as real ones do, and can be slow."""

import re
from collections import Counter

from tests.mud.diku import Diku
from tests.mud.rig import Bench

ROOMS = {
    "shop": ("The General Store", "Shelves line the place.", {"north": "lane", "west": "safe"}),
    "lane": ("A Lane", "It is muddy.", {"south": "shop", "north": "green"}),
    "green": ("The Green", "Grass grows.", {"south": "lane"}),
    "safe": ("A Strongroom", "It is cold.", {"east": "shop"}),
}
PEOPLE = ["The grocer stands here.", "A wolf stands here.", "Eve the Thief is here.", "Bob the Mage is here."]
BREAD, SWORD = "a bread", "a short sword"
VERBS = "inventory equipment score get give drop junk donate put sell eat remove wield wear kill cast buy list".split()  # noqa: SIM905
VERBS += ["open", "unlock", "lock", "close", "say", "tell", "gtell", "consider", "delete", "password"]


class Bazaar(Diku):
    def __init__(self):
        super().__init__()
        self.rooms = {key: (title, text, dict(exits)) for key, (title, text, exits) in ROOMS.items()}
        self.room, self.people, self.floor = "shop", {"shop": list(PEOPLE)}, {key: [] for key in ROOMS}
        self.carried = [*[BREAD] * 5, "a bread knife", "a torch", "a brass key", "a leather bag", "a ruby"]
        self.worn, self.bag, self.gold = [SWORD, "a leather vest"], [], 100
        self.locked, self.buys, self.attacked, self.refused = True, True, [], []
        self.lag, self.now, self._held = lambda: 0, 0, []

    def goods(self):
        return Counter([*self.carried, *self.worn, *self.bag])

    def later(self, seconds, deed):
        self._held.append((self.now + seconds, deed))

    def tick(self, now):
        self.now = now
        while self._held and self._held[0][0] <= now:
            self._held.pop(0)[1]()

    def hear(self, line):
        self.later(self.lag(), lambda: Diku.hear(self, line))

    def look(self):
        lying = [f"     {name.capitalize()} lies here." for name in self.floor[self.room]]
        self.lines = {self.room: [*lying, *self.people.get(self.room, ())]}
        super().look()

    def refuse(self, words):
        self.refused.append(self.heard[-1])
        return [words]

    def _command(self, line):
        word, _, rest = line.partition(" ")
        exits = self.rooms[self.room][2]
        if exits.get(line) == "safe" and self.locked:
            return self.say(*self.refuse("The door is closed."))
        if line in exits or line == "look":
            return super()._command(line)
        if line in ("north", "east", "south", "west"):
            return self.say(*self.refuse("Alas, you cannot go that way."))
        verb = next((verb for verb in VERBS if verb.startswith(word)), "")
        return self.say(*getattr(self, f"do_{verb}", lambda rest: ["Huh?!?"])(rest))

    def move(self, words, source, target):
        number, _, word = words.partition(" ")[0].rpartition(".")
        fitting = [name for name in source if word == "all" or re.search(rf"\b{re.escape(word)}", name)]
        moved = fitting if "all" in (number, word) else fitting[int(number or 1) - 1 :][:1]
        for name in moved:
            source.remove(name)
            target.append(name)
        return ["Okay."] if moved else self.refuse("You do not have that item.")

    def do_inventory(self, _):
        return ["You are carrying:", *self.carried]

    def do_equipment(self, _):
        return ["You are using:", *(f"<{'wielded' if 'sword' in name else 'worn'}>  {name}" for name in self.worn)]

    def do_score(self, _):
        return [f"You have {self.health}(20) hit points.", f"You have 1 exp, {self.gold} gold coins."]

    def do_get(self, words):
        return self.move(words, self.bag if words.endswith(" bag") else self.floor[self.room], self.carried)

    def do_drop(self, words):
        return self.do_give(words) if "coins" in words else self.move(words, self.carried, self.floor[self.room])

    def do_give(self, words):
        if "coins" in words:
            self.gold -= int(words.split()[0])
            return ["Okay."]
        return self.move(words, self.carried, [])

    def do_put(self, words):
        return self.move(words, self.carried, self.bag)

    def do_sell(self, words):
        self.gold += self.buys
        return self.do_give(words) if self.buys else ["The grocer tells you, 'I have no use for that.'"]

    def do_remove(self, words):
        return self.move(words, self.worn, self.carried)

    def do_wield(self, words):
        return self.move(words, self.carried, self.worn)

    def do_kill(self, words):
        self.attacked.append(words)
        return ["You miss."]

    def do_list(self, _):
        return ["  1)  Unlimited   A bread     10", "  2)  Unlimited   A lantern     60"]

    def do_buy(self, word):
        self.gold -= 10 if word == "bread" else 60
        self.carried.append(f"a {word}")
        return ["Okay."]

    def do_open(self, _):
        return self.refuse("It's locked.") if self.locked else ["Okay."]

    def do_unlock(self, _):
        self.locked = False
        return ["*Click*"]

    do_junk = do_donate = do_eat = do_give
    do_wear, do_cast = do_wield, do_kill
    do_say = do_tell = do_gtell = do_lock = do_close = do_consider = lambda self, rest: ["Okay."]


class Stall(Bench):
    """A hero in the bazaar, who does nothing unasked unless it is given a model."""

    def __init__(self, bazaar, **settings):
        super().__init__(bazaar, "telnet://bench", **{"model": ["none"], "profile": "rom", **settings})
        self.run(8)

    def carry_out(self, text="", seconds=40, **forms):
        """How the order ended, and why."""
        receipt, _ = self.order(text, seconds=0.1, **forms)
        if not receipt.order:
            return receipt.status, receipt.text
        self.run(seconds, until=lambda: not self.controller.orders.queue.waiting)
        card = self.look().orders[-1]
        return card["status"], card["detail"]
