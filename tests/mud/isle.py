"""A stand-in of no known family: its prompt, its refusal, its verdict and its blows are in no profile."""

from agent.games.mud.telnet.link import UNENDED
from tests.mud.diku import Diku

ROOMS = {
    "school": ("The Schoolroom", "Slates lie on every desk.", {"east": "beach"}),
    "beach": ("Shingle Beach", "Grey waves drag at the stones.", {"north": "fog"}),
    "fog": ("In the Fog", "One step is like another.", {"north": "fog", "west": "beach"}),
}
LESSONS = {"stats": "To see how you are, type stats.", "equip club": "Now type equip club.", "east": "Head east."}


class Isle(Diku):
    def __init__(self):
        super().__init__()
        self.rooms, self.room, self.lessons = ROOMS, "school", list(LESSONS)
        self.beings = {"school": ["Dame Orla"], "beach": ["Sand Crab"] * 3}
        self.carried, self.worn, self.experience = ["a club"], [], 0
        self.rounds, self.next_round = 0, 0

    def say(self, *lines):
        self.out += [*lines, f"{UNENDED}{{vigour {self.health} of 20}} ~"]

    def room_lines(self):
        title, text, exits = self.rooms[self.room]
        beings = [f"[NPC] {name}" for name in self.beings.get(self.room, ())]
        return [f"== {title} ==     . | .", f"{text}      . @ .", *beings, f"Ways out: {', '.join(exits)}"]

    def look(self):
        self.say(*self.room_lines(), *self._lesson())

    def _lesson(self):
        return [f'Dame Orla says, "Well, Ada. {LESSONS[step]}"' for step in self.lessons[:1]]

    def hear(self, line):
        if self.stage == "playing":
            self.out.append("")  # the prompt's line ends
        super().hear(line)

    def tick(self, now):
        if self.rounds and now >= self.next_round:
            self.rounds, self.next_round = self.rounds - 1, now + 2
            self.out.append("")
            if self.rounds:
                self.health -= 1
                self.say("Pincers close on you as Sand Crab lunges.")
            else:
                self.beings["beach"].pop()
                self.experience += 10
                self.say("Sand Crab stops twitching.")

    def _command(self, line):
        verb, exits = line.partition(" ")[0], self.rooms[self.room][2]
        if self.lessons[:1] == [line]:
            self.lessons.pop(0)
        if line in exits and not self.lessons:
            self.room = exits[line]
        if line in exits or line == "look":
            return self.look()
        if line == "equip club":
            self.carried, self.worn = [], ["<in hand> a club"]
        if line == "attack crab":
            self.rounds = 3
        replies = {
            "inventory": [f"You are carrying: {', '.join(self.carried) or 'nothing'}"],
            "equipment": ["Your equipment:", *self.worn],
            "stats": [f"| Ada | Lvl 1 | Life: {self.health}/20 | XP: {self.experience} |"],
            "consider": ["It looks a good deal weaker than you." if "crab" in line else "She will not fight."],
            "attack": ["You square up."],
            "equip": ["Done."],
        }
        return self.say(*replies.get(verb, [f"The word '{verb}' means nothing on this isle."]), *self._lesson())
