"""What a turn has taught: whether the step worked, who struck whom, and what became of the pack."""

import re
from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from agent.core.relations import COMPASS, Cell, shifted
from agent.core.skill import Event
from agent.core.text import one_line, spoken
from agent.games.crossfire.naming import quoted
from agent.games.crossfire.senses import answers
from agent.games.crossfire.senses.shots import ShotWatch
from agent.games.crossfire.wire.frames import Item, Text
from agent.games.crossfire.wire.link import ITEM_FRAME
from agent.games.crossfire.world.atlas import Exit
from agent.games.crossfire.world.creatures import MONSTER, Creature
from agent.games.crossfire.world.figures import figures_in
from agent.games.crossfire.world.items import UNPAID, noun_of, nouns_of
from agent.games.crossfire.world.lore import ROLE_BY_TYPE
from agent.games.crossfire.world.names import CREATURE, bare
from agent.games.crossfire.world.pictures import stem
from agent.games.crossfire.world.state import CrossfireState, Result, Typed

# The server's kinds of text, some with a subkind.
SHOP, COMMAND = 9, 10
HIT, KILL, DEATH = (14, 1), (14, 4), (19, 5)
LOCKED = {(14, 6), (17, 4)}
SPARED = re.compile(r"You (avoid attacking|can't push|pushed|withhold)")
KILLED = re.compile(r"You killed (?!.* with )(?P<name>.*)\.")  # by hand, so it is the one who was struck
HANDLING = re.compile(r"(apply|examine|move \d+) (?P<tag>\d{1,10})( \d+)?", re.ASCII)
# Bumps with no blow landing, after which a cell counts as shut.
TRIES, USUAL_TRIES = {"door": 25, "barrier": 10}, 2
LANDED_ON_SCENERY = 12  # bumps, after which it is no creature that is being hit, but something like a web
CLEAR_BLOW = 3  # health
LONGEST_SIEGE = 150  # bumps
SHORT_SIEGE, SLOW_SIEGE = 20, 600  # the same, of a feeble hero
MOST_SAID = 500  # texts, in answer to one command
LONGEST_REASON = 400


@dataclass
class Turn:
    command: str = ""
    origin: Cell = (0, 0)
    ahead: Cell | None = None  # of a step or a blow
    creature: Creature | None = None  # that stood there
    texts: list[Text] = field(default_factory=list)
    item: Item | None = None  # that it applies or puts down
    pack: Mapping[str, int] = field(default_factory=dict)  # beforehand
    said: list[Text] = field(default_factory=list)  # in answer to it, of any kind
    typed: Typed | None = None
    is_done: bool = False  # the server has acknowledged it

    @property
    def step(self) -> Cell | None:
        return shifted(self.ahead, self.origin, -1) if self.ahead else None

    @property
    def is_leaving(self) -> bool:
        """Whether it applies an exit."""
        return bool(self.item and ROLE_BY_TYPE.get(self.item.type) == "exit")

    @property
    def reason(self) -> str:
        return one_line(" ".join(dict.fromkeys(text.words for text in self.said)), LONGEST_REASON)


class Turns:
    def __init__(self, state: CrossfireState) -> None:
        self.turn = Turn()  # the oldest that has not been concluded
        self.queued: deque[Turn] = deque()  # those that were sent after it
        self._state = state
        self._shots = ShotWatch(state)
        self._failures: Counter[Cell] = Counter()
        self.bumps: Counter[Cell] = Counter()  # steps that did not move the hero, by where they were aimed
        self._worn: list[Item] = []
        self._health = self._earned = self._level = 0

    @property
    def in_flight(self) -> list[Turn]:
        return [self.turn, *self.queued] if self.turn.command else []

    def begin(self, command: str) -> Turn:
        state, step = self._state, COMPASS.get(command.removeprefix("attack "))
        ahead = shifted(state.at, step) if step else None
        handling = HANDLING.fullmatch(command)
        item = state.goods.items.get(int(handling["tag"])) if handling else None
        typed = state.typed if state.typed and state.typed.line == command else None
        state.note_typed(None)
        turn = Turn(command, state.at, ahead, state.tracker.at(ahead), [], item, state.pack, [], typed)
        if self.turn.command:
            self.queued.append(turn)
        else:
            self.turn = turn
        return turn

    def move_on(self) -> None:
        """To the next turn, which sets out from where the hero truly is."""
        self.turn = self.queued.popleft() if self.queued else Turn()
        self._aim()

    def _aim(self) -> None:
        state, turn = self._state, self.turn
        step, turn.origin = turn.step, state.at
        if step:
            turn.ahead = shifted(state.at, step)
            turn.creature, turn.texts = state.tracker.at(turn.ahead), []

    def wait(self) -> None:
        """A tick has passed with the command still on its way, so it will meet the world as that is now."""
        self._aim()
        if not ITEM_FRAME.fullmatch(self.turn.command):  # any other is acknowledged in the tick in which it is done
            self.turn.said = []
        self._count_harm()

    def arrive(self) -> list[Event]:
        turn, self.turn, self._worn = self.turn, Turn(), []
        self.queued.clear()
        self._failures.clear()
        self.bumps.clear()
        return self._answer(turn)

    def note_said(self, text: Text) -> None:
        if self.turn.command and answers.is_answer(text) and len(self.turn.said) < MOST_SAID:
            self.turn.said.append(text)

    def _answer(self, turn: Turn) -> list[Event]:
        is_wanted = turn.typed and (turn.said or not turn.typed.is_key_press)
        return [answers.whole_answer(turn.command, turn.said)] if is_wanted else []

    def hear(self, text: Text) -> list[Event]:
        self.turn.texts = [*self.turn.texts[-50:], text]
        if self.turn.creature and (text.kind, text.subkind) == KILL and (killed := KILLED.fullmatch(text.words)):
            self._state.names.learn(self.turn.creature.kind, killed["name"])  # in the dark, nothing else tells
        is_trade = text.kind == SHOP and text.words.startswith(("You receive", "You paid", "You lack"))
        return [Event("trade", text.words)] if is_trade else []

    def conclude(self) -> list[Event]:
        """The server has done the command, and the state shows the result."""
        state, turn = self._state, self.turn
        if turn.command and (turn.typed or not turn.ahead):
            self._note_result(turn)
        gain, self._earned = state.body.earned_fighting - self._earned, state.body.earned_fighting
        events = self._judge_step(turn, turn.ahead, gain) if turn.ahead else []
        shot_down, shot_gain = self._shots.conclude(turn.command, turn.item, [text.words for text in turn.texts])
        events += map(self._slain, shot_down)
        self._feel_underfoot()
        self._count_harm()
        self.move_on()
        return [*events, *self._answer(turn), *self._watch_gear(turn), *self._count_experience(gain + shot_gain)]

    def _note_result(self, turn: Turn) -> None:
        state, gained = self._state, Counter(self._state.pack)
        gained.subtract(turn.pack)
        has_failed = any((text.kind, text.subkind) in answers.FAILURES for text in turn.said)
        state.note_result(turn.command, Result([text.words for text in turn.texts], gained, turn.reason, has_failed))
        if turn.item and turn.is_leaving:
            self._note_balk(turn, turn.item.name)
        if turn.item and turn.command.startswith("examine"):
            state.goods.note_figures(turn.item, figures_in(text.words for text in turn.texts))
        elif turn.item and (gone := -gained[noun_of(turn.item)]) > 0:
            self._count_goods(turn.command, turn.item, gone)

    def _note_balk(self, turn: Turn, obstacle: str) -> None:
        state = self._state
        if turn.reason:
            state.note_balk(f"the server said {quoted(turn.reason)}")
            state.journal.note_words(state.area.id, obstacle, turn.reason)

    def _count_goods(self, command: str, item: Item, gone: int) -> None:
        """Here, since the skill that sent the command may be interrupted before it hears of it."""
        deed = "drop" if command.startswith("move") else "use"
        for noun in nouns_of(item):
            self._state.count_goods(f"{deed} {noun}", gone)

    def _watch_gear(self, turn: Turn) -> list[Event]:
        """What comes off by no deed of the hero's is news, and is worth putting on again."""
        state, before, self._worn = self._state, self._worn, self._state.goods.worn
        state.goods.note_worn()
        if turn.command not in ("", "rest") and not turn.ahead:
            return []
        lost = [item for item in before if all(item.tag != worn.tag for worn in self._worn)]
        for item in lost:
            state.goods.try_again(item)
        return [Event("gear", f"The {spoken(noun_of(item))} is no longer in use", important=True) for item in lost]

    def _judge_step(self, turn: Turn, ahead: Cell, gain: int) -> list[Event]:
        state, kinds = self._state, {(text.kind, text.subkind) for text in turn.texts}
        if state.at != turn.origin:
            self._passed(state.at)
            if state.at != ahead:  # some floors shove or spin
                self._blocked(ahead, landed=False)
            return []
        killed = KILL in kinds or gain > 0  # the death of a much weaker creature is not reported
        if landed := killed or HIT in kinds:
            state.fight.note("kill" if killed else "hit", ahead)
            self._failures[ahead] = 0
        creature = turn.creature or state.tracker.at(ahead)
        if not creature:
            if state.survey.terrain.get(ahead) == "door" and kinds & LOCKED:
                self._failures[ahead] += LONGEST_SIEGE
            if kinds & LOCKED:
                self._note_balk(turn, "A locked door")
            self._blocked(ahead, landed)
            return []
        if any(SPARED.match(text.words) for text in turn.texts):
            creature.spare()
            state.visit.mark("shove", ahead)
            refusal = Event("refused", f"The {state.kind_of(creature)} is peaceful, and in the way")
            return [] if self.queued else [refusal]  # or a later deed would take it for its own
        if landed and state.bestiary.nature(creature.kind) == "unknown":  # the server lets no peaceful one be hit
            state.bestiary.change(creature.kind, hostile=True)
        state.bestiary.add(creature.kind, blows=1, kills=1 if killed else 0, experience=gain)
        return [self._slain(creature)] if killed else []

    def _slain(self, creature: Creature) -> Event:
        state = self._state
        state.fallen.append(creature.id)
        state.tracker.forget(creature)  # whoever has stepped into its place is another
        state.memory.events.people.drop(creature.name)
        state.look()
        state.count("slain")
        if state.bestiary.nature(creature.kind) != "generator":
            state.count(f"slain {MONSTER}")
        for name in filter(None, {*state.names.nouns(creature.kind, CREATURE), creature.name}):
            state.count(f"slain {name}")
        return Event("slain", f"Slew {creature.name or f'the {state.kind_of(creature)}'}")

    def _passed(self, cell: Cell) -> None:
        state = self._state
        del self.bumps[cell]
        if state.survey.terrain.get(cell) in ("wall", "barrier") or cell in state.survey.noted["generator"]:
            state.survey.test(cell, is_open=True)
        if state.survey.is_breakable(cell):
            return  # the rubble of a wall says nothing of those that stand
        for picture in state.survey.pictures_at(cell):
            state.lore.learn(picture, passed=1)

    def _blocked(self, cell: Cell, landed: bool) -> None:
        state = self._state
        terrain, pictures = state.survey.terrain.get(cell, ""), state.survey.pictures_at(cell)
        self.bumps[cell] += 1
        if not landed:
            self._failures[cell] += 1
        is_breakable = terrain == "door" or (terrain == "floor" and self.bumps[cell] > LANDED_ON_SCENERY)
        if landed and is_breakable and len(pictures) > 1:
            state.lore.learn(pictures[-1], role="barrier")
        if self._failures[cell] < TRIES.get(terrain, USUAL_TRIES) and self.bumps[cell] < self._siege():
            return
        del self._failures[cell], self.bumps[cell]
        if terrain not in ("wall", "gate"):
            state.count_attempt()
            state.survey.test(cell, is_open=False)
            if pictures and not state.survey.items_at(cell):  # or it may be a boulder that lies there
                state.lore.learn(pictures[-1], blocked=1)
            state.paint([cell])
            state.look()

    def _siege(self) -> int:
        """A feeble hero needs a minute for a door, which is worth it only to get out."""
        if not self._state.body.is_feeble:
            return LONGEST_SIEGE
        return SHORT_SIEGE if self._state.escape.stuck_since is None else SLOW_SIEGE

    def _feel_underfoot(self) -> None:
        """The server gives the type and the name of what the hero stands on."""
        state = self._state
        state.trade.note_underfoot(state.area.path, state.at, state.goods.for_sale_underfoot)
        for item in state.goods.underfoot:
            picture, role = state.pictures.name(item.face), ROLE_BY_TYPE.get(item.type, "")
            if stem(picture) == stem(state.survey.noted["fixture"].get(state.at, "?")):
                state.names.note_fixture(state.at, item.name)
            if item.flags & UNPAID and not state.area.is_shop:
                state.atlas.change(state.area.id, is_shop=True)
            exit = state.survey.exit_at(state.at) if role == "exit" else None
            if role == "exit" and not (exit and exit.name):
                state.atlas.put_exit(state.area.id, replace(exit or Exit(state.at, picture), name=bare(item.name)[:40]))
            if role and not state.lore.role(picture) and picture in state.survey.pictures_at(state.at)[1:]:
                state.lore.learn(picture, role=role)

    def _count_harm(self) -> None:
        state = self._state
        harm, self._health = self._health - state.body["health"], state.body["health"]
        if harm <= 0:
            return
        state.fight.note("hurt", state.at, harm)
        culprits = self._suspects(harm)
        for culprit in culprits:
            state.fight.blame(culprit.kind, harm / len(culprits))
            culprit.suspect()
            if culprit.has_struck and state.bestiary.nature(culprit.kind) == "unknown":
                state.bestiary.change(culprit.kind, hostile=True)

    def _suspects(self, harm: int) -> list[Creature]:
        """The server does not say who has struck. Foes within reach, else strangers there, else the nearest foe."""
        state = self._state
        foes = state.foes
        could_be_illness = harm < CLEAR_BLOW
        others = [] if could_be_illness else [being for being in state.beings if not state.fight.is_hostile(being)]
        beside = [[being for being in group if state.distance(being) <= 1] for group in (foes, others)]
        afar = sorted(foes, key=lambda foe: not state.fight.is_too_strong(foe))[:1]
        suspects = state.fight.likeliest_to_hurt(beside[0]) or beside[1] or afar
        return [state.tracker.creatures[being.id] for being in suspects]

    def _count_experience(self, gain: int) -> list[Event]:
        state, level = self._state, self._state.body["level"]
        if gain:
            state.fight.note("gain", state.at, gain)
            state.location.note_gain(round(gain / state.least_rate))
            state.atlas.change(state.area.id, earned=state.area.earned + gain)
            state.escape.end()
        risen, self._level = 0 < self._level < level, max(level, self._level)
        if not risen:
            return []
        state.bestiary.outgrow()
        state.location.forget_retreats(*state.location.retreats)
        return [Event("milestone", f"level_{level}", important=True)]
