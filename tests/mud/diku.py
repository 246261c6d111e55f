"""A small line-based MUD in the Diku manner, which no shipped profile was written for in particular."""

import json
import socket
import threading
from contextlib import contextmanager, suppress

from tests.mud.rig import PASSWORD

PROMPT = "<{health}hp 100m 80mv> "
CORRIDOR = "A Long Corridor", "The corridor runs on between bare walls."
# Key: title, description, exits. Three rooms are alike, the chute is one-way, and the cave is dark.
ROOMS = {
    "hall": ("The Great Hall", "Banners hang here. You can't see the\nceiling.", {"east": "a", "north": "yard"}),
    "a": (*CORRIDOR, {"east": "b", "west": "hall"}),
    "b": (*CORRIDOR, {"east": "c", "west": "a"}),
    "c": (*CORRIDOR, {"east": "chute", "west": "b"}),
    "chute": ("Top of a Chute", "It looks slippery.", {"west": "c", "down": "yard"}),
    "yard": ("The Yard", "A rusty lever juts from the wall.", {"south": "hall", "west": "cave"}),
    "cave": ("", "", {"east": "yard"}),
    "vault": ("The Vault", "Dust lies everywhere.", {"south": "yard"}),
}
IAC, WILL, SB, SE, GMCP = b"\xff", b"\xfb", b"\xfa", b"\xf0", b"\xc9"


class Diku:
    def __init__(self, gmcp=False):
        self.gmcp, self.out, self.heard = gmcp, [], []
        self.rooms = {key: (title, text, dict(exits)) for key, (title, text, exits) in ROOMS.items()}
        self.room, self.health, self.carried, self.visited = "hall", 20, ["a loaf of bread"], set()
        self.chest = ["a rusty dagger"]
        self.lines = {
            "hall": [
                "A wooden chest lies here.",
                "A fine dagger lies here.",
                "A bent dagger lies here.",
                "A goblin is standing here.",
                "A goblin is standing here.",
                "Bob the Warrior is standing here.",
            ]
        }
        self.logins = self.bad_logins = 0

    def greet(self):
        self.stage = "name"
        self.out += ["Welcome to \x1b[1;31mTinyDiku\x1b[0m", "", "By what name do you wish to be known? "]

    def tick(self, now):
        pass

    def say(self, *lines):
        self.out += [*lines, "", PROMPT.format(health=self.health)]

    def look(self):
        title, text, exits = self.rooms[self.room]
        self.visited.add(self.room)
        if self.gmcp:
            info = {"num": list(ROOMS).index(self.room), "name": title or "A Cave", "exits": {w[0]: 1 for w in exits}}
            self.out += [("Room.Info", info), ("Char.Vitals", {"hp": "37", "maxhp": "40"})]
        if not title:
            return self.say("It is pitch black...")
        listed = f"\x1b[36m[ Exits: {' '.join(way[0] for way in exits)} ]\x1b[0m"
        return self.say(f"\x1b[36m{title}\x1b[0m", *f"   {text}".split("\n"), listed, *self.lines.get(self.room, ()))

    def hear(self, line):
        if self.stage == "name":
            self.stage = "password"
            self.out.append("Password: ")
        elif self.stage == "password" and line != PASSWORD:
            self.bad_logins += 1
            self.out += ["Wrong password.", "Password: "]
        elif self.stage == "password":
            self.stage, self.logins = "motd", self.logins + 1
            self.out += [f"Keep {line} to yourself.", "News of the Day", "All is well.", "*** PRESS RETURN: "]
        elif self.stage == "motd":
            self.stage = "playing"
            self.look()
        else:
            self.heard.append(line)
            self._command(line)

    def _command(self, line):
        exits = self.rooms[self.room][2]
        if line in exits:
            self.room = exits[line]
        if line in exits or line == "look":
            return self.look()
        if line == "pull lever" and self.room == "yard":
            exits["north"] = "vault"
            return self.say("A wall slides aside.")
        if line == "get dagger chest" and self.chest:
            self.carried.append(self.chest.pop())
            return self.say("You get it.")
        if line == "drop loaf":
            self.carried.remove("a loaf of bread")
        replies = {
            "inventory": ["You are carrying:", *self.carried],
            "equipment": ["You are using:", "<worn on body>  a shirt"],
            "score": [f"You have {self.health}(20) hit, 100(100) mana and 80(80) movement points."],
            "look": ["It holds:", *self.chest],
            "consider": ["You would need a lot of luck!"],
            "kill": ["You hit a goblin hard.", "A goblin is dead!  R.I.P."],
            **{verb: ["Okay."] for verb in ("drop", "say", "tell", "quit")},
        }
        return self.say(*replies.get(line.partition(" ")[0], ["Huh?!?"]))


@contextmanager
def served(diku, tls=None):
    """On a real socket, with no line end after a prompt. Gives its port."""

    def encoded(line):
        if isinstance(line, tuple):
            return IAC + SB + GMCP + f"{line[0]} {json.dumps(line[1])}".encode() + IAC + SE
        return line.encode() + (b"" if line.endswith(" ") else b"\n\r")

    def talk(link):
        link.sendall(IAC + WILL + GMCP if diku.gmcp else b"")
        diku.greet()
        lines = link.makefile("rb")
        while True:
            out, diku.out = diku.out, []
            link.sendall(b"".join(map(encoded, out)))
            if not (line := lines.readline()):
                return
            diku.hear(line.rpartition(IAC + SE)[2].decode(errors="ignore").strip())

    def accept():
        with suppress(OSError):
            while True:
                link = server.accept()[0]
                with suppress(OSError), tls.wrap_socket(link, server_side=True) if tls else link as link:
                    talk(link)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=accept, daemon=True).start()
        yield server.getsockname()[1]
