"""A game of your own, to copy. It plays orchard_server.py; docs/adding-a-game.md explains each part."""

from collections import Counter
from collections.abc import Callable

from agent.core.errors import Garbled
from agent.core.game import Login, Observation
from agent.core.intent import Intent, Noun, verb
from agent.core.option import Option, impossible
from agent.core.skill import Event, Skill, attempt
from agent.games.lines import LineGame
from agent.memory import Memory
from agent.memory.scarcity import Lack

Place = dict[str, list[str]]  # by field
FIELDS = {"at", "paths", "trees", "basket", "coins"}
BASKET = 3
RETRY_AFTER = 300  # seconds for which a refusal is believed


class OrchardGame(LineGame):
    name = "orchard"
    pace = 0.2  # the least gap between two commands

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory)
        self.present = False
        self.here: Place = {}
        self.visited: dict[str, float] = {}
        self.answer_due = 0.0
        self.now = 0.0
        self.places: dict[str, Place] = {}
        self.state = self  # what the registry's functions are given
        self.registry = (
            verb("go", OrchardGame.go, "Walk to a place.", "place", usage="go to the hill", forbiddable=False),
            verb("pick", OrchardGame.pick, "Pick fruit.", "item", "count", repeats=True, usage="pick 2 apples"),
            verb("sell", OrchardGame.sell, "Sell the fruit at the gate.", "item", bare=True),
        )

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
        self.places[fields["at"][0]] = fields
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
        options = [self.pick(Intent("pick", fruit)).but(score=5) for fruit in self.here["trees"]]
        if self.here["at"] == ["gate"] and self.here["basket"]:
            options.append(self.sell(Intent("sell")).but(score=10))
        oldest_first = sorted(self.here["paths"], key=lambda place: self.visited.get(place, 0))
        return options + [self.go(Intent("go", place)).but(score=-rank) for rank, place in enumerate(oldest_first)]

    # The verbs. Each gives the deed itself if it can be done here, or else the walk that leads to it.

    def go(self, intent: Intent) -> Option:
        if intent.noun not in self.here["paths"]:
            return self.by_way_of(intent, lambda place: place["at"] == [intent.noun] or intent.noun in place["paths"])
        walk = self.offer(intent, "" if intent.noun in self.visited else "not seen yet")
        return walk.but(restful=True)  # walking gains nothing, yet it is no loop

    def pick(self, intent: Intent) -> Option:
        if intent.noun not in self.here["trees"]:
            return self.by_way_of(intent, lambda place: intent.noun in place["trees"])
        pick = self.offer(Intent("pick", intent.noun), "fruit sells at the gate")
        return pick.withhold("the basket is full", "the fruit is sold") if len(self.here["basket"]) >= BASKET else pick

    def sell(self, intent: Intent) -> Option:
        if not self.here["basket"]:
            return impossible(intent, "the basket is empty")
        if self.here["at"] == ["gate"]:
            option = self.offer(Intent("sell"), "it earns coins")
        else:
            option = self.by_way_of(intent, lambda place: place["at"] == ["gate"])
        return option.but(spends=Counter(self.here["basket"]))  # for a rule such as "keep your apples"

    def by_way_of(self, intent: Intent, suits: Callable[[Place], bool]) -> Option:
        """Its one part is the first step toward the nearest place that suits. With none, the hero is there."""
        routes = [self.here["at"]]
        for route in routes:
            if route[-1] in self.places and suits(self.places[route[-1]]):
                first = [self.go(Intent("go", place)) for place in route[1:2]]
                return Option(intent.verb, intent.order, intent, parts=first.copy)
            paths = self.places.get(route[-1], {}).get("paths", [])
            routes += [[*route, place] for place in paths if place not in route]
        return impossible(intent, "no place that you have seen will do")

    def nouns(self) -> list[Noun]:
        sorts = {"at": "place", "paths": "place", "trees": "item"}
        known = {name: sort for place in self.places.values() for field, sort in sorts.items() for name in place[field]}
        return [Noun(name, frozenset({sort})) for name, sort in known.items()]

    def offer(self, intent: Intent, why: str) -> Option:
        command = str(intent)
        option_id = command.replace(" ", "_")

        def skill() -> Skill:
            outcome = yield from attempt(command)
            if not outcome:  # a lack filed under an option's id keeps that option off the menu
                lack = Lack(outcome.detail, f"{RETRY_AFTER} s have passed", expires=self.now + RETRY_AFTER)
                self.memory.scarcity.lacks.put(option_id, lack)
            return outcome

        return Option(option_id, command, intent, skill, why)

    # What the model and the viewer are told

    def observe(self) -> Observation:
        return Observation(
            situation=f"You are at the {self.here['at'][0]} of an orchard. Fruit sells at the gate.",
            inventory={**Counter(self.here["basket"]), "coins": int(self.here["coins"][0])},
            sees=tuple(f"a tree of {fruit}s" for fruit in self.here["trees"]),
            knows=tuple(f"the {place}" for place in self.visited),
        )
