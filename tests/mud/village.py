"""A small Diku with levels: prey that returns, a shop, a guild behind a door, and places to keep out of."""

from tests.mud.diku import Diku

RAT, OGRE = "A grey rat scurries about here.", "An ogre stands here."
RESPAWN, ROUND = 50, 2
ROOMS = {
    "square": (
        "The Square",
        "Cobbles lie all around.",
        {"north": "field", "east": "shop", "south": "guild", "west": "den"},
    ),
    "field": ("A Field", "Grass grows.", {"south": "square", "north": "moor", "east": "chasm"}),
    "shop": ("The Bakery", "It smells good.", {"west": "square"}),
    "guild": ("The Guild", "Mats cover the floor.", {"north": "square"}),
    "den": ("A Den", "Bones.", {"east": "square"}),
    "moor": ("A Moor", "Fog.", {"south": "field", "north": "crag"}),
    "crag": ("A Crag", "Wind.", {"south": "moor"}),
    "chasm": ("Falling into a Chasm", "Oh.", {}),
}


class Village(Diku):
    def __init__(self):
        super().__init__()
        self.rooms, self.room, self.entered = ROOMS, "square", []
        self.lines = {"square": ["A fountain is here."], "field": [RAT], "den": [OGRE]}
        self.lines |= {"shop": ["The baker stands here."], "guild": ["The guildmaster stands here."]}
        self.carried, self.worn, self.corpse = [], ["a short sword"], []
        self.kills, self.gold, self.practices, self.kick = 0, 20, 1, 1
        self.shut, self.locked, self.heals = True, False, True
        self.foe = self.now = self._round = self._slain = 0

    def tick(self, now):
        self.now = now
        if self._slain and now - self._slain > RESPAWN:
            self.lines["field"], self._slain = [RAT], 0
        if now - self._round < ROUND:
            return
        self._round = now
        if self.foe:
            self._fight()
        elif self.heals:
            self.health = min(20, self.health + 1)

    def _fight(self):
        self.foe, self.health = self.foe - 1, self.health - 1
        if self.foe:
            return self.say("The rat bites you.", "You slash the rat.")
        self.kills, self._slain, self.corpse = self.kills + 1, self.now, ["a leather cap"]
        self.lines["field"] = ["The corpse of the rat is lying here."]
        return self.say("The rat is dead!  R.I.P.", "You receive 100 experience points.")

    def die(self):
        self.lines[self.room] = ["The corpse of Ada is lying here."]
        self.corpse, self.worn, self.foe, self.room, self.health = self.worn, [], 0, "square", 1
        self.say("You are dead!  Sorry...")

    def _command(self, line):
        verb, _, rest = line.partition(" ")
        exits = self.rooms[self.room][2]
        if exits.get(line) == "guild" and self.shut:
            return self.say("The door is closed.")
        if line in exits:
            self.entered.append(exits[line])
            self.out += ["This zone is above your recommended level."] * (exits[line] == "moor")
        if line in exits or line in ("look", "inventory"):
            return super()._command(line)
        return self.say(*getattr(self, f"do_{verb}", lambda rest: ["Huh?!?"])(rest))

    def do_look(self, thing):
        return [f"The {thing} bears a mark."]

    def do_exits(self, _):
        return ["Obvious exits:", *(f"{way} - {ROOMS[key][0]}" for way, key in ROOMS[self.room][2].items())]

    def do_score(self, _):
        health = f"You have {self.health}(20) hit, 100(100) mana and 80(80) movement points."
        return [
            health,
            f"You have {1 + 100 * self.kills} exp, {self.gold} gold coins.",
            "This ranks you as Ada (level 1).",
        ]

    def do_equipment(self, _):
        return ["You are using:", *(f"<worn>  {name}" for name in self.worn)]

    def do_consider(self, word):
        return ["The perfect match!" if word == "rat" else "You ARE mad!"]

    def do_kill(self, _):
        self.foe = 3
        return ["You slash the rat."]

    def do_get(self, _):
        self.carried, self.corpse = self.carried + self.corpse, []
        return ["Okay."]

    def _take_out(self, word):
        name = next(name for name in self.carried if word in name)
        self.carried.remove(name)
        return name

    def do_wear(self, word):
        self.worn.append(self._take_out(word))
        return ["Okay."]

    def do_sell(self, word):
        self.gold += 5
        return [f"You sell {self._take_out(word)}."]

    def do_eat(self, word):
        return [f"You eat {self._take_out(word)}."]

    def do_list(self, _):
        return ["  1)  Unlimited   A bread     10"] if self.room == "shop" else ["You can't do that here."]

    def do_buy(self, _):
        self.gold -= 10
        self.carried.append("a bread")
        return ["You now have a bread."]

    def do_practice(self, skill):
        if not skill:
            return [f"kick    {self.kick}%", f"You have {self.practices} practice sessions left."]
        if self.room != "guild":
            return ["You can't do that here."]
        self.kick, self.practices = 40, self.practices - 1
        return ["You practice kick."]

    def do_open(self, _):
        self.shut = self.locked
        return ["It's locked." if self.locked else "Okay."]

    def do_unlock(self, _):
        self.locked = False
        return ["*Click*"]

    do_wield = do_wear
    do_drink = do_kick = do_sleep = do_wake = do_stand = lambda self, rest: ["Okay."]
