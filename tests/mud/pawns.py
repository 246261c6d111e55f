"""A stand-in for Dark Pawns, with the faults of the old server or the habits of later ones."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from random import Random

from websockets import ConnectionClosed
from websockets.sync.server import serve

from agent.games.mud.words import DIRECTIONS
from tests.mud.rig import KEY, PASSWORD

TEMPLE, LIMBO, CELLAR, GATE, SIDE = 8000, 1, 8100, 8003, 4
OLD_STAGES = [
    ("color", {"N": "No", "Y": "Yes"}, "N"),
    ("sex", {"F": "Female", "M": "Male"}, "M"),
    ("race", {"0": "Human", "1": "Elf"}, "0"),
    ("class", {"0": "Magic-user", "3": "Warrior"}, "3"),
    ("hometown", {"K": "Kiroshi — The Port City", "O": "Old City — The Main City"}, "O"),
    ("stats_roll", {"N": "Reroll", "Y": "Keep"}, "Y"),
]
WELCOME = [("motd", None, ""), ("menu", None, "1")]
LATER_STAGES = [
    ("confirm_name", None, "Y"),
    ("create_password", None, PASSWORD),
    ("confirm_password", None, PASSWORD),
    *OLD_STAGES[:2],
    ("race", [{"key": "E", "label": "Elf"}, {"key": "H", "label": "Human"}], "H"),
    ("class", None, "W"),
    ("hometown", [{"key": "O", "label": "The Port City"}, {"key": "K", "label": "The Main City"}], "K"),
    OLD_STAGES[-1],
    *WELCOME,
]
LATER_VERDICT = "looks to be\r\nin about the same physical shape as you, and seems ready to run from a\r\nfight."
LATER_SCORE = """Ada                           Age: 17 years
Hit points: {health}(30)  Mana points: 100(100)  Movement points: {moves}(100)
Experience:    1 points
Coins carried: 0 gold coins    Coins in bank: 0 gold coins
This ranks you as Ada the Warrior (level 1)."""


def town():
    """Sixteen streets of one name, a dark cellar and a door that never opens."""
    rooms = {LIMBO: {}, CELLAR: {"up": TEMPLE + 5}}
    for x in range(SIDE):
        for y in range(SIDE):
            beside = {way: (x + dx, y + dy) for way, (dx, dy, _) in list(DIRECTIONS.items())[:4]}
            rooms[TEMPLE + y * SIDE + x] = {
                way: TEMPLE + b * SIDE + a for way, (a, b) in beside.items() if 0 <= a < SIDE and 0 <= b < SIDE
            }
    rooms[TEMPLE + 5]["down"] = CELLAR
    rooms[GATE]["east"] = None
    return rooms


class Pawns:
    def __init__(self, later=False, known=True, variables=True, round_seconds=2.0, seed=0):
        self.later, self.known, self.variables, self.round_seconds = later, known, variables, round_seconds
        self.rng, self.rooms, self.out = Random(seed), town(), []
        self.mobs = {
            TEMPLE + 1: ["the hybrid warg", "the hybrid warg"],
            TEMPLE + 2: ["a dragon"],
            TEMPLE + 6: ["a half-elven beggar"],
        }
        self.items, self.players, self.carried = {}, {}, []
        self.room, self.health, self.moves, self.asleep = TEMPLE, 30, 100, False
        self.foe, self.foe_health, self.blow = "", 0, 0
        self.kills = self.logins = self.bad_logins = self.rate_limited = 0
        self.crashed, self.heard, self.visited = False, [], set()
        self.now = self._round = self._entered = self._asked = 0.0
        self._tokens = 10.0

    def greet(self):
        self.inside, self.subscribed, self.stages, self.seq, self.foe = False, False, [], 0, ""

    def send(self, kind, **data):
        self.seq += 1
        self.out.append(json.dumps({"type": kind, "data": data, **({"seq": self.seq} if self.later else {})}))

    def text(self, text, kind="text", **more):
        self.send("event", type=kind, text=f"\x1b[32m{text}\x1b[0m\r\n" if self.later else text, **more)

    def hear(self, line):
        whole = {"type": "command", "data": {"command": line}}
        message = json.loads(line, strict=False) if line.startswith("{") else whole
        data = message["data"]
        if message["type"] == "login":
            self._login(data)
        elif message["type"] == "char_input":
            if data["choice"] == self.stages[0][2]:
                self.stages.pop(0)
            self._ask()
        elif message["type"] == "subscribe":
            self.subscribed = True
        else:
            self._tokens, self._asked = min(10, self._tokens + (self.now - self._asked) * 10) - 1, self.now
            if self._tokens < 0:
                self._tokens, self.rate_limited = 0, self.rate_limited + 1
                return self.send("error", message="rate limit exceeded — slow down")
            self.heard.append(" ".join([data["command"], *data.get("args", ())]))
            self._command(*self.heard[-1].partition(" ")[::2])
        return None

    def _login(self, data):
        if data["password"] != PASSWORD or not (data.get("is_agent") if self.later else data.get("api_key") == KEY):
            self.bad_logins += 1
            return self.send("char_create", stage="login_password", prompt="Wrong.") if self.later else self.hang_up()
        fresh = LATER_STAGES if self.later else OLD_STAGES
        self.stages = list((WELCOME if self.later else []) if self.known else fresh)
        return self._ask()

    def hang_up(self):
        self.out.append(None)

    def _ask(self):
        if self.stages:
            return self.send("char_create", stage=self.stages[0][0], prompt="Choose:", options=self.stages[0][1])
        self.inside, self._entered, self.logins = True, self.now, self.logins + 1
        self.state(token="a.secret.token")
        if self.known or self.later:
            self.vars(dump=True, HEALTH=self.health, MAX_HEALTH=30, FIGHTING=False, INVENTORY=[], **self._room_vars())
            self.send("memory_bootstrap", block="=== WORLD ===\n- Killed a rat (vnum 9) in A Street (room 8001).\n")
        self.known = True
        return None

    def vars(self, dump=False, **values):
        if self.variables and (dump or self.subscribed):
            self.send("vars", **values)

    def _room_vars(self):
        def listed(names):
            return [{"name": name, "target_string": name.split()[-1].replace("beggar", "bum")} for name in names]

        mobs, items = self.mobs.get(self.room, ()), self.items.get(self.room, ())
        exits = list(self.rooms[self.room]) or None
        return {"ROOM_VNUM": self.room, "ROOM_EXITS": exits, "ROOM_MOBS": listed(mobs), "ROOM_ITEMS": listed(items)}

    def state(self, **more):
        self.visited.add(self.room)
        if self.room == CELLAR and not more:
            return self.send("text", text="It is pitch black...")
        exits = self.rng.sample(list(self.rooms[self.room]), len(self.rooms[self.room]))
        name = {TEMPLE: "The Temple", LIMBO: "Limbo"}.get(self.room, "A Street")
        room = {"vnum": self.room, "name": name, "description": "   Cobbles and\nrain.\n", "exits": exits or None}
        if not more:
            doing = "prowls about, sniffing at the ground" if self.later else "is here"
            room["mobs"] = [f"{mob.capitalize()} {doing}." for mob in self.mobs.get(self.room, ())]
            room["items"] = [f"{item.capitalize()} lies here." for item in self.items.get(self.room, ())]
            room["players"] = self.players.get(self.room, [])
        player = {"name": "Ada", "health": self.health, "max_health": 30, "level": 1}
        return self.send("state", player=player, room=room, **more)

    def _walk(self, room):
        self.room, self.foe = room, ""
        self.state()
        self.vars(**self._room_vars())

    def _command(self, verb, rest):
        exits = self.rooms[self.room]
        if verb in DIRECTIONS:
            refusals = (
                (self.asleep, "You are asleep and cannot do that!"),
                (self.foe and self.later, "No way!  You're fighting for your life!"),
                (verb not in exits, "There is no door there."),
                (not exits.get(verb), "The door is closed."),
                (self.moves < 1, "You are too exhausted."),
            )
            if refusal := next((words for holds, words in refusals if holds), ""):
                return self.text(refusal)
            self.moves -= 1
            return self._walk(exits[verb])
        if verb == "look":
            return self.state()
        if verb == "hit":
            return self._hit(rest)
        if verb == "flee" and self.foe:
            if self.rng.random() < 0.5:
                return self.text("You attempt to flee but fail!")
            self.text("You flee head over heels.")
            return self._walk(self.rng.choice([room for room in exits.values() if room]))
        if verb == "get" and rest.startswith(("all", "object")) and "a generic object" in self.items.get(self.room, ()):
            self.crashed = True
            return self.hang_up()
        if verb == "recall":
            self.room = TEMPLE
        self.asleep = verb == "sleep" or (self.asleep and verb != "wake")
        verdict = "he could eat you for lunch, " if "dragon" in rest else "a fair fight, and you wouldn't need any help"
        replies = {
            "score": f"HP: {self.health}/30  Mana: 100/100  Move: {int(self.moves)}/100",
            "inventory": "\n".join(["You are carrying:", *self.carried])
            if self.carried
            else "You are carrying nothing.",
            "equipment": "You are not wearing anything.",
            "consider": f"{rest} looks like {verdict}",
            "recall": "You are recalled!",
            "flee": "You're not fighting anyone!",
            **dict.fromkeys(("sleep", "wake", "stand", "open", "say", "tell"), "Ok."),
        }
        if self.later:
            blows = "he could eat you for lunch" if "dragon" in rest else "a very easy kill"
            replies["consider"] = f"{rest} looks like {blows}, {LATER_VERDICT}"
            replies["score"] = LATER_SCORE.format(health=self.health, moves=int(self.moves))
        return self.text(replies.get(verb, f"Unknown command: {verb}"))

    def _hit(self, word):
        if self.foe_health and self.foe:
            return self.text("You're already fighting!")
        number, _, word = word.rpartition(".") if self.later else ("", "", word)
        found = [
            name for name in (*self.mobs.get(self.room, ()), *self.players.get(self.room, ())) if word in name.lower()
        ]
        if len(found) < int(number or 1):
            return self.text("They aren't here.")
        self.foe, self.foe_health = found[int(number or 1) - 1], 3
        self.text(f"You attack {self.foe}!")
        return self.vars(FIGHTING={"fighting": True, "target": self.foe} if self.later else True)

    def tick(self, now):
        self.now = now
        if not self.inside or now - self._round < self.round_seconds:
            return
        self._round, self.moves = now, min(100, self.moves + (1 if self.asleep else 0.5))
        if not self.later and now - self._entered > 420 and self.room != LIMBO:
            self.banish()
        if self.foe and self.blow:
            self.health -= self.blow
            if self.later:
                self.text(f"You wince as {self.foe} lands a heavy paw.", "combat")
            else:
                self.text(f"{self.foe} hits you for {self.blow} damage!")
            if self.health <= 0:
                self.kill()
        elif self.foe:
            self.foe_health -= 1
            self.text(f"You hit {self.foe} for 1 damage!")
            if not self.foe_health:
                self.text(f"{self.foe} has been killed by Ada!", "combat")
                self.mobs[self.room].remove(self.foe)
                self.items.setdefault(self.room, []).append("a generic object")
                self.foe, self.kills = "", self.kills + 1

    def banish(self):
        self.room, self.foe = LIMBO, ""
        self.text("You have been idle, and are pulled into a void.")

    def kill(self):
        self.text("You have been KILLED!")
        self.room, self.health, self.foe, self.carried = TEMPLE, 30, "", []
        self.stages = list(WELCOME[1:])
        return self._ask() if self.later else self.state()


@contextmanager
def served(pawns, **options):
    """On a real WebSocket. Gives its URL."""
    alone = threading.Lock()

    def handle(socket):
        with alone, suppress(ConnectionClosed):
            pawns.request, pawns.out = socket.request, []
            pawns.greet()
            while True:
                with suppress(TimeoutError):
                    line = socket.recv(0.01)
                    pawns.now = time.monotonic()
                    pawns.hear(line)
                pawns.tick(time.monotonic())
                while pawns.out:
                    if (line := pawns.out.pop(0)) is None:
                        return
                    socket.send(line)

    with serve(handle, "127.0.0.1", 0, **options) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"{'wss' if 'ssl' in options else 'ws'}://127.0.0.1:{server.socket.getsockname()[1]}"
