"""One episode of Crafter as a `World`. A command is at most one of the game's 17 actions."""

from collections import deque
from itertools import count

from agent.core.files import RULES
from agent.core.relations import STEPS, steps_between
from agent.core.rulebook import Rulebook, load_rulebook
from agent.core.text import HERO_NAME, one_line
from agent.servers.claims import Claims
from agent.servers.crafter.changed import change_player, played_by, tables_of
from agent.servers.crafter.patched import Undrawn
from agent.servers.crafter.window import FACINGS, Window
from agent.servers.world import JOIN_FIRST, MAX_COMMAND, MAX_QUEUED, Frame, error, hello_frame

MOVES = {"north": "move_up", "east": "move_right", "south": "move_down", "west": "move_left"}
TOOLS = "wood_pickaxe", "wood_sword", "stone_pickaxe", "stone_sword", "iron_pickaxe", "iron_sword"
ACTIONS = {
    **MOVES,
    **{point[0]: action for point, action in MOVES.items()},
    "wait": "noop",
    "sleep": "sleep",
    "gather": "do",
    "attack": "do",
    "build wall": "place_stone",
    **{f"build {kind}": f"place_{kind}" for kind in ("table", "furnace", "plant")},
    **{f"craft {tool}": f"make_{tool}" for tool in TOOLS},
}
HELP = (
    "Commands: join NAME [SECRET]; north; east; south; west; wait; sleep; gather; attack; "
    "build wall|table|furnace|plant; craft wood|stone|iron_pickaxe|sword. "
    "You gather, attack and build on the cell that you face."
)
DEATH_BY_LACK = {"drink": "thirst", "food": "hunger", "energy": "exhaustion"}


class Crafter:
    def __init__(self, seed: int, world_id: str = "", changed: Rulebook | None = None) -> None:
        self._tables = tables_of(changed) if changed else {}
        self.rules = load_rulebook(RULES / "crafter.toml")
        self.world_id = world_id or f"crafter-{seed}"
        self.seed, self.claims = seed, Claims(self.world_id)
        self.env = Undrawn(seed=seed)  # a world depends on the number of resets too, so each has its own
        self.env.reset()
        if changed:
            change_player(self.env._player, changed)
        self.now = 0
        self.milestones: dict[str, int] = {}
        self.over = ""
        self._window = Window(self.env, self.rules)
        self._seat_numbers = count(1)
        self._seat = 0  # the one that plays
        self._name = ""
        self._queue: deque[str] = deque()
        self._ack = 0
        self._events: list[Frame] = []
        self._seen: Frame = {}

    def hello(self) -> Frame:
        return hello_frame("crafter", self.world_id, self.env._world.area[0], self.rules, HELP)

    def connect(self) -> int:
        return next(self._seat_numbers)

    def hear(self, seat: int, line: str) -> list[Frame]:
        line = one_line(line, MAX_COMMAND)
        verb, _, rest = line.partition(" ")
        if not line:
            return []
        if seat != self._seat:
            return [self._join(seat, rest) if verb.lower() == "join" else error("join_first", JOIN_FIRST)]
        if verb.lower() == "say":
            return []  # there is nobody to hear it
        if len(self._queue) < MAX_QUEUED:
            self._queue.append(line)
        else:
            self._ack += 1
            self._refuse(line, "too_fast", f"{MAX_QUEUED} actions are waiting already.")
        return []

    def disconnect(self, seat: int) -> None:
        if seat == self._seat:
            self._seat, self._ack = 0, 0
            self._queue.clear()

    def waiting(self) -> bool:
        return bool(self._seat and not self._queue and not self.over)

    def tick(self) -> dict[int, Frame]:
        """The episode begins when its player joins, and from then on it does not wait."""
        if self.over:
            return {self._seat: {"type": "end", "reason": self.over}} if self._seat else {}
        if not self._name:
            return {}
        if self._queue:
            self._ack += 1
            self._play(self._queue.popleft())
        else:
            self._play("wait")
        return {self._seat: self._frame()} if self._seat else {}

    def _join(self, seat: int, words: str) -> Frame:
        name, _, secret = words.partition(" ")
        if not HERO_NAME.fullmatch(name):
            return error("bad_name", "A name is a letter, then up to 19 letters or digits.")
        if self._seat or self._name.lower() not in ("", name.lower()):
            return error("full", f"Crafter has one player, and that is {self._name}.")
        if refusal := self.claims.refusal(name, secret):
            return refusal
        self.claims.add(name, secret)
        self._seat, self._name, self._seen = seat, name, self._window.look()
        return self._frame()

    def _action(self, line: str) -> str:
        """The game has no turn action, so a direction after a deed can only confirm the way that the hero faces."""
        *words, last = line.lower().split()
        aimed = bool(words) and last in STEPS
        command = " ".join(words if aimed else [*words, last])
        if command == "help":
            self._events.append({"type": "note", "text": HELP})
        elif command not in ACTIONS:
            self._refuse(line, "unknown", "Try: help")
        elif aimed and last != FACINGS[self.env._player.facing]:
            self._refuse(line, "not_allowed", f"You do not face {last}.")
        else:
            return ACTIONS[command]
        return "noop"

    def _play(self, line: str) -> None:
        player, action = self.env._player, self._action(line)
        had, before = dict(player.achievements), self._seen["things"]
        with played_by(self._tables):
            done = self.env.step(self.env.action_names.index(action))[2]
        self.now += 1
        self._seen = self._window.look()
        deeds = [name for name, times in player.achievements.items() if times > had[name]]
        for name in deeds:
            self._report_achievement(name, before)
        if action.startswith(("place", "make")) and action not in deeds:
            self._refuse(line, "not_allowed", "That cannot be done here, or with what you carry.")
        if not player.health:
            cause = self._cause_of_death(before)
            self._events.append({"type": "died", "cause": cause})
            self.over = f"{self._name} died ({cause}) with {len(self.milestones)} of the {len(had)} achievements."
        elif done or len(self.milestones) == len(had):
            self.over = f"{self._name} has {len(self.milestones)} of the {len(had)} achievements."

    def _report_achievement(self, achievement: str, before: list[Frame]) -> None:
        deed, _, noun = self.rules.milestones[achievement].partition(" ")
        if deed in ("gather", "make"):
            self._events.append({"type": "got", "items": {noun: 1}, "how": "craft" if deed == "make" else deed})
        elif deed == "build":
            self._events.append({"type": "built", "kind": noun})
        elif deed == "slay":
            faced = (self.env._player.pos + self.env._player.facing).tolist()
            slain = next(thing["id"] for thing in before if thing["at"] == faced)
            self._events.append({"type": "slain", "by": self._name, "target": noun, "target_id": slain, "kind": noun})
        if achievement not in self.milestones:
            self.milestones[achievement] = self.now
            self._events.append({"type": "milestone", "name": achievement})

    def _cause_of_death(self, before: list[Frame]) -> str:
        """The game names no cause of death, so it is told from what was next to the hero."""
        player = self.env._player
        if self.env._world[player.pos][0] == "lava":
            return "lava"
        for things, reach in ((self._seen["things"], 1), (before, 2)):
            for thing in things:
                if thing["kind"] in ("zombie", "arrow") and steps_between(thing["at"], player.pos) <= reach:
                    return str(thing["kind"])
        return next((cause for vital, cause in DEATH_BY_LACK.items() if not player.inventory[vital]), "unknown")

    def _refuse(self, line: str, code: str, reason: str) -> None:
        self._events.append({"type": "refused", "command": line, "code": code, "reason": reason})

    def _frame(self) -> Frame:
        events, self._events = self._events, []
        return {
            "type": "tick",
            "tick": self.now,
            "ack": self._ack,
            "daylight": round(float(self.env._world.daylight), 2),
            "you": {"name": self._name, **self._window.hero(), "milestones": dict(self.milestones)},
            **self._seen,
            "events": events,
        }
