"""Sets what each command should have changed against what it did, whoever sent it and whatever the server said."""

from dataclasses import dataclass

from agent.core.game import Game
from agent.core.option import Option
from agent.core.scene import Scene
from agent.core.skill import Event
from agent.core.text import one_line
from agent.language.effect import Effect
from agent.memory.actions import Actions
from agent.memory.repeats import Record

LAG = 3.0  # seconds for which a change is still put down to the last command
WITHHELD_FOR = 60.0  # seconds, after which an option's skill may well find another way
UNTIL = "something here or in the pack has changed"
ANYTHING = frozenset({"place", "goods", "target", "body", "vitals"})
GOODS = frozenset({"goods", "target"})
# By effect, the parts of a scene of which one should change. Of the rest, any may.
DUE = {
    **dict.fromkeys((Effect.NONE, Effect.REPORTS), frozenset[str]()),
    **dict.fromkeys((Effect.CRAFTS, Effect.UNPACKS, Effect.BUYS, Effect.SELLS, Effect.HANDS_OVER), GOODS),
    Effect.STORES: GOODS,
    Effect.GAINS: GOODS | {"vitals"},
    Effect.MOVES: frozenset({"place", "target", "body"}),
    Effect.REFITS: frozenset({"goods", "body"}),
    Effect.SETS_UP: ANYTHING - {"vitals"},
}
PREPARING = (Effect.SETS_UP, Effect.RAW, Effect.UNKNOWN)  # an open door shows only in the step through it


@dataclass
class Sent:
    command: str
    option: Option  # whose skill it came from
    scene: Scene
    when: float
    deed: Option | None = None  # what it amounts to, once that has been asked
    follows: "Sent | None" = None  # a miss that may have prepared the way for it


@dataclass(frozen=True)
class Bar:
    reason: str
    scene: Scene
    expires: float


class Judge:
    def __init__(self, game: Game, actions: Actions) -> None:
        self._game = game
        self._actions = actions
        self._repeats = actions.repeats
        self._last: Sent | None = None
        self._scene: Scene | None = None  # of this turn
        self._bars: dict[tuple[str, str], Bar] = {}  # by an option's id and label
        self.worst = 0, ""  # the most misses in one setting, other than by chance, and of which command

    @property
    def scene(self) -> Scene:
        self._scene = self._scene or self._game.scene()
        return self._scene

    def review(self, now: float) -> Event | None:
        """Before each turn. It has news when a deed is given up."""
        self._scene, sent = None, self._last
        if self._bars:
            self._lift_bars(now)
        if not sent:
            return None
        is_first_look = not sent.deed
        if is_first_look:
            self._weigh_harm(sent, now)
        if self._has_worked(sent):
            self._credit(sent)
        elif is_first_look:
            self._count_miss(sent, now)
        elif now - sent.when > LAG:
            self._last = None
        return self._news(sent, now) if is_first_look else None

    def _has_worked(self, sent: Sent) -> bool:
        if self.scene.place != sent.scene.place or self.scene.goods != sent.scene.goods:
            return True  # most deeds, which are thus spared the reading of their command
        due = DUE.get(self._deed(sent).effect or Effect.UNKNOWN, ANYTHING)
        return not due or bool(due & self.scene.changes_since(sent.scene))

    def _credit(self, sent: Sent) -> None:
        self._last = None
        self._repeats.worked(sent.command, sent.scene)
        if sent.follows and self.scene.place != sent.scene.place:
            self._repeats.worked(sent.follows.command, sent.follows.scene)

    def _count_miss(self, sent: Sent, now: float) -> None:
        by_chance = self._game.works_by_chance(self._deed(sent))
        misses = self._record(sent, now).missed(sent.scene, by_chance)
        if not misses.by_chance and misses.times > self.worst[0]:
            self.worst = misses.times, one_line(sent.command, 60)

    def _weigh_harm(self, sent: Sent, now: float) -> None:
        cost = sent.scene.health - self.scene.health
        if cost <= 0:
            self._repeats.spared(sent.command, sent.scene)
        elif sent.scene.is_calm and self.scene.is_calm and self._deed(sent).effect is not Effect.NONE:
            self._record(sent, now).hurt(sent.scene, cost)

    def _deed(self, sent: Sent) -> Option:
        sent.deed = sent.deed or self._game.command(sent.command)
        return sent.deed

    def _record(self, sent: Sent, now: float) -> Record:
        is_step = self._deed(sent).effect is Effect.MOVES or self.scene.place != sent.scene.place
        return self._repeats.open(sent.command, sent.scene, is_step, now)

    def _news(self, sent: Sent, now: float) -> Event | None:
        if not (reason := self.objection(sent.command, sent.option, now)):
            return None
        return Event("futile", f"Gave up for now: {reason}", important=True)

    def sent(self, command: str, option: Option, now: float) -> None:
        last, self._last = self._last, Sent(command, option, self.scene, now)
        if last and last.option is option and last.deed and last.deed.effect in PREPARING and not last.deed.spends:
            last.follows, self._last.follows = None, last

    def objection(self, command: str, option: Option, now: float) -> str:
        """Why the command is not to be sent. The option that called for it is then withheld too."""
        if reason := self._repeats.objection(command, self.scene, now):
            self._bars[option.id, option.label] = Bar(reason, self.scene, now + WITHHELD_FOR)
        return reason

    def vet(self, option: Option) -> Option:
        bar = self._bars.get((option.id, option.label)) if self._bars else None
        return option.withhold(bar.reason, UNTIL) if bar else option

    def _lift_bars(self, now: float) -> None:
        """A walk away does not lift the ban that the failure has earned, or the hero would only walk back."""
        for key, bar in list(self._bars.items()):
            changes = self.scene.changes_since(bar.scene) - {"vitals"}
            if changes or now >= bar.expires:
                del self._bars[key]
            if changes and "place" not in changes:
                self._actions.lift_ban(key[0])
