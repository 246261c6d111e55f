"""A game of your own, to copy. It plays orchard_server.py; docs/adding-a-game.md explains each part."""

from collections import Counter

from agent.core.errors import Garbled
from agent.core.game import Login, Observation
from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.skill import Event, Skill, attempt
from agent.games.lines import LineGame
from agent.memory import Memory
from agent.memory.scarcity import Lack

FIELDS = {"at", "paths", "trees", "basket", "coins"}
BASKET = 3
RETRY_AFTER = 300  # seconds for which a refusal is believed


class OrchardGame(LineGame):
    name = "orchard"
    pace = 0.2  # the least gap between two commands

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self.present = False
        self.here: dict[str, list[str]] = {}
        self.visited: dict[str, float] = {}
        self.answer_due = 0.0
        self.now = 0.0

    # The wire

    def connected(self, now: float) -> None:
        self.present = False
        self.outbox.append(f"hello {self.login.name}")

    def read(self, line: str, now: float) -> list[Event]:
        word, _, text = line.partition(" ")
        if word in ("ok", "no"):
            return [Event("result" if word == "ok" else "refused", text)]
        fields = {words[0]: words[1:] for part in line.split("|") if (words := part.split())}
        if fields.keys() != FIELDS or not fields["at"] or not "".join(fields["coins"]).isdecimal():
            raise Garbled
        self.here, self.present, self.answer_due = fields, True, 0
        self.now = self.visited[fields["at"][0]] = now
        return []

    def acted(self, command: str | None, now: float) -> None:
        super().acted(command, now)
        if command:
            self.answer_due = now + 10

    def ready(self, now: float) -> bool:
        """With no ticks, the next turn comes once the server has answered the last."""
        return super().ready(now) and now >= self.answer_due

    # The menu

    def options(self) -> list[Option]:
        full = len(self.here["basket"]) >= BASKET
        options = []
        for fruit in self.here["trees"]:
            pick = self.offer(Intent("pick", fruit), "fruit sells at the gate", score=5)
            options.append(pick.withhold("the basket is full", "the fruit is sold") if full else pick)
        if self.here["at"] == ["gate"] and self.here["basket"]:
            options.append(self.offer(Intent("sell"), "it earns coins", score=10))
        oldest_first = sorted(self.here["paths"], key=lambda place: self.visited.get(place, 0))
        for rank, place in enumerate(oldest_first):
            walk = self.offer(Intent("go", place), "" if place in self.visited else "not seen yet", score=-rank)
            options.append(walk.but(restful=True))  # walking gains nothing, yet it is no loop
        return options

    def offer(self, intent: Intent, why: str, score: float) -> Option:
        command = str(intent)
        option_id = command.replace(" ", "_")

        def skill() -> Skill:
            outcome = yield from attempt(command)
            if not outcome:  # a lack filed under an option's id keeps that option off the menu
                lack = Lack(outcome.detail, f"{RETRY_AFTER} s have passed", expires=self.now + RETRY_AFTER)
                self.memory.scarcity.lacks.put(option_id, lack)
            return outcome

        return Option(option_id, command, intent, skill, why, score)

    # What the model and the viewer are told

    def observe(self) -> Observation:
        return Observation(
            situation=f"You are at the {self.here['at'][0]} of an orchard. Fruit sells at the gate.",
            inventory={**Counter(self.here["basket"]), "coins": int(self.here["coins"][0])},
            sees=tuple(f"a tree of {fruit}s" for fruit in self.here["trees"]),
            knows=tuple(f"the {place}" for place in self.visited),
        )
