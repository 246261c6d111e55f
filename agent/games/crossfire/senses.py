"""What a turn has taught: whether the step worked, who struck whom, and what was said."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from agent.core.relations import COMPASS, Cell, shifted
from agent.core.skill import Event
from agent.core.text import spoken
from agent.games.crossfire.atlas import Exit
from agent.games.crossfire.creatures import Creature
from agent.games.crossfire.frames import Text
from agent.games.crossfire.hero import UNPAID, slug
from agent.games.crossfire.lore import ROLE_BY_TYPE
from agent.games.crossfire.screen import VIEW
from agent.games.crossfire.state import Blow, CrossfireState

# The server's kinds of text, some with a subkind.
WRITTEN, NPC, SHOP, COMMAND, SPEECH = (1, 2, 3, 4, 5), 6, 9, 10, 15
HIT, KILL, DEATH, LOOKED = (14, 1), (14, 4), (19, 5), (10, 14)
LOCKED = {(14, 6), (17, 4)}
SAID = re.compile(r"(?P<who>.{1,60}?) (?P<how>says|asks|replies|tells you|shouts|chats): ?(?P<words>.*)")
SPARED = re.compile(r"You (avoid attacking|can't push|pushed|withhold)")
TRIES = {
    "door": 25,
    "barrier": 10,
}  # bumps with no blow landing, after which a cell counts as shut; 2 for other terrain
LANDED_ON_SCENERY = 12  # bumps, after which it is no creature that is being hit, but something like a web
ANSWER_TICKS = 8
CLEAR_BLOW = 3  # health
LONGEST_SIEGE = 150  # bumps
CREDIT, MOST_CREDIT = 5, 400  # ticks of patience with an area, for each point of experience


@dataclass
class Turn:
    command: str = ""
    origin: Cell = (0, 0)
    ahead: Cell | None = None  # of a step or a blow
    creature: Creature | None = None  # that stood there
    texts: list[Text] = field(default_factory=list)


@dataclass
class Look:
    """It is sent after a command, so it counts from where that leaves the hero, and is answered by the next."""

    cell: Cell
    origin: Cell
    creature: Creature | None  # that stood there
    turns: int = 0
    is_true: bool = False  # the hero did stand at the origin
    name: str = ""


class Senses:
    def __init__(self, state: CrossfireState) -> None:
        self.turn = Turn()
        self.spoke = -ANSWER_TICKS  # the tick
        self._state = state
        self._look: Look | None = None
        self._failures: Counter[Cell] = Counter()
        self._looked_from: dict[Cell, int] = {}  # steps; it is tried again from half as far
        self._bumps: Counter[Cell] = Counter()
        self._health = self._earned = self._level = 0

    def begin(self, command: str) -> None:
        state, step = self._state, COMPASS.get(command.removeprefix("attack "))
        ahead = shifted(state.at, step) if step else None
        self.spoke = state.tick if command.startswith("say ") else self.spoke
        self.turn = Turn(command, state.at, ahead, state.tracker.at(ahead))

    def arrive(self) -> None:
        self.turn, self._look = Turn(), None
        self._failures.clear()
        self._bumps.clear()
        self._looked_from.clear()

    def next_look(self) -> Cell | None:
        """The offset of something whose name is worth asking for. The server answers only for cells in full light."""
        state, turn = self._state, self.turn
        if self._look:
            return None
        exits = (exit.at for exit in state.area.exits.values() if exit.picture and not exit.name)
        kinds = (being.at for being in state.beings if not state.bestiary[being.kind].name)
        folk = (being.at for being in state.beings if not state.is_hostile(being) and not state.own_name(being))
        lit = (cell for cell in (*kinds, *exits, *folk) if state.map.in_sight(cell) and cell not in state.screen.light)
        origin = turn.ahead if turn.ahead and not turn.creature else state.at
        nearer = (cell for cell in lit if 0 < 2 * state.steps(origin, cell) <= self._looked_from.get(cell, VIEW - 1))
        cell = next(nearer, None)
        if not cell:
            return None
        self._looked_from[cell] = state.steps(origin, cell)
        self._look = Look(cell, origin, state.tracker.at(cell))
        return shifted(cell, origin, -1)

    def _follow_look(self) -> None:
        look = self._look
        if look and not look.turns:
            look.turns, look.is_true = 1, self._state.at == look.origin
        elif look:
            self._look = None
            if look.name and look.is_true:
                self._name(look)

    def hear(self, text: Text) -> list[Event]:
        self.turn.texts = [*self.turn.texts[-50:], text]
        kind = text.kind, text.subkind
        if kind == LOOKED and self._look:
            self._look.name = self._look.name or text.words.strip("- .")
        elif text.kind in WRITTEN:
            self._keep(f"a sign: {text.words}")
            return [Event("speech", text.words, "A sign", important=self.turn.command != "", data={"npc": True})]
        elif text.kind in (NPC, SPEECH) and not text.words.startswith(("You ", "Replies:")):
            return [self._speech(text)]
        elif text.kind == SHOP and text.words.startswith(("You receive", "You paid", "You lack")):
            return [Event("trade", text.words)]
        return []

    def _speech(self, text: Text) -> Event:
        said = SAID.fullmatch(text.words)
        unnamed = "A possible answer" if text.words.startswith("- ") else "A voice"
        who, words = (said["who"], said["words"]) if said else (unnamed, text.words.removeprefix("- "))
        if text.kind == NPC or not said:
            self._keep(f"{who}: {words}")
            is_answer = self._state.tick - self.spoke < ANSWER_TICKS
            return Event("speech", words, who, important=is_answer, data={"npc": True, "urgent": is_answer})
        addressed = said["how"] == "tells you" or self._state.name.lower() in words.lower()
        return Event("speech", words, who, data={"addressed": addressed})

    def _keep(self, words: str) -> None:
        self._state.heard += 1
        if self._state.arrivals:
            self._state.readings.put(f"{self._state.area.id}/{words[:100]}", words)

    def _name(self, look: Look) -> None:
        state, name = self._state, look.name[:40]
        creature = state.tracker.at(look.cell)
        if creature is not look.creature:  # somebody has come or gone, so it is not clear whose name this is
            return
        if creature:
            creature.name = slug(name)
            if creature.name[:3] in creature.kind and name.islower():
                state.bestiary.change(creature.kind, name=name)
            elif creature.name:
                state.folk.put(f"{state.area.id}/{creature.name}", creature.kind)
        elif exit := state.survey.exit_at(look.cell):
            state.atlas.put_exit(state.area.id, replace(exit, name=name))

    def conclude(self) -> list[Event]:
        """The server has done the command, and the state shows the result."""
        state, turn, self.turn = self._state, self.turn, Turn()
        state.replies = [text.words for text in turn.texts]
        gain, self._earned = state.hero.earned_fighting - self._earned, state.hero.earned_fighting
        events = self._judge_step(turn, turn.ahead, gain) if turn.ahead else []
        self._follow_look()
        self._feel_underfoot()
        self._count_harm()
        return [*events, *self._count_experience(gain)]

    def _judge_step(self, turn: Turn, ahead: Cell, gain: int) -> list[Event]:
        state, kinds = self._state, {(text.kind, text.subkind) for text in turn.texts}
        if state.at != turn.origin:
            self._passed(state.at)
            if state.at != ahead:  # some floors shove or spin
                self._blocked(ahead, landed=False)
            return []
        killed = KILL in kinds or gain > 0  # the death of a much weaker creature is not reported
        if landed := killed or HIT in kinds:
            state.strikes.append(Blow(state.tick, ahead, "kill" if killed else "hit", 0))
            self._failures[ahead] = 0
        creature = turn.creature or state.tracker.at(ahead)
        if not creature:
            if state.survey.terrain.get(ahead) == "door":
                self._failures[ahead] += LONGEST_SIEGE * bool(kinds & LOCKED)
            self._blocked(ahead, landed)
            return []
        if any(SPARED.match(text.words) for text in turn.texts):
            creature.peaceful = True
            state.handled.add(("shove", ahead))
            return [Event("refused", f"The {spoken(creature.kind)} is peaceful, and in the way")]
        if landed and state.bestiary.nature(creature.kind) == "unknown":  # the server lets no peaceful one be hit
            state.bestiary.change(creature.kind, hostile=True)
        state.bestiary.add(creature.kind, blows=1, kills=killed, experience=gain)
        return [self._slain(creature)] if killed else []

    def _slain(self, creature: Creature) -> Event:
        state = self._state
        state.fallen.append(creature.id)
        state.tracker.creatures.pop(creature.id, None)  # whoever has stepped into its place is another
        state.look()
        state.count("slain")
        state.count(f"slain {creature.kind}")
        return Event("slain", f"Slew the {state.bestiary[creature.kind].name or spoken(creature.kind)}")

    def _passed(self, cell: Cell) -> None:
        state = self._state
        if state.survey.terrain.get(cell) == "wall" or cell in state.survey.noted["generator"]:
            state.survey.test(cell, is_open=True)
        for picture in state.survey.pictures_at(cell):
            state.lore.learn(picture, passed=1)

    def _blocked(self, cell: Cell, landed: bool) -> None:
        state = self._state
        terrain, pictures = state.survey.terrain.get(cell, ""), state.survey.pictures_at(cell)
        self._bumps[cell] += 1
        self._failures[cell] += not landed
        is_breakable = terrain == "door" or (terrain == "floor" and self._bumps[cell] > LANDED_ON_SCENERY)
        if landed and is_breakable and len(pictures) > 1:
            state.lore.learn(pictures[-1], role="barrier")
        if self._failures[cell] < TRIES.get(terrain, 2) and self._bumps[cell] < LONGEST_SIEGE:
            return
        del self._failures[cell], self._bumps[cell]
        if terrain not in ("wall", "gate"):
            state.lessons += 1
            state.survey.test(cell, is_open=False)
            if pictures and not state.survey.items_at(cell):  # or it may be a boulder that lies there
                state.lore.learn(pictures[-1], blocked=1)
            state.paint([cell])
            state.look()

    def _feel_underfoot(self) -> None:
        """The server gives the type and the name of what the hero stands on."""
        state = self._state
        for item in state.hero.underfoot:
            picture, role = state.pictures.name(item.face), ROLE_BY_TYPE.get(item.type, "")
            if item.flags & UNPAID and not state.area.is_shop:
                state.atlas.change(state.area.id, is_shop=True)
            exit = state.survey.exit_at(state.at) if role == "exit" else None
            if role == "exit" and not (exit and exit.name):
                state.atlas.put_exit(state.area.id, replace(exit or Exit(state.at, picture), name=item.name[:40]))
            if role and not state.lore.role(picture) and picture in state.survey.pictures_at(state.at)[1:]:
                state.lore.learn(picture, role=role)

    def _count_harm(self) -> None:
        state = self._state
        harm, self._health = self._health - state.hero["health"], state.hero["health"]
        if harm <= 0:
            return
        state.strikes.append(Blow(state.tick, state.at, "hurt", harm))
        culprits = self._suspects(harm)
        for culprit in culprits:
            state.bestiary.add(culprit.kind, harm=harm / len(culprits))
            culprit.suspicion += 1
            if culprit.has_struck and state.bestiary.nature(culprit.kind) == "unknown":
                state.bestiary.change(culprit.kind, hostile=True)

    def _suspects(self, harm: int) -> list[Creature]:
        """The server does not say who has struck. Foes within reach, else strangers there, else the nearest foe."""
        state = self._state
        foes = state.foes
        could_be_illness = harm < CLEAR_BLOW
        others = [] if could_be_illness else [being for being in state.beings if not state.is_hostile(being)]
        beside = [[being for being in group if state.distance(being) <= 1] for group in (foes, others)]
        afar = sorted(foes, key=lambda foe: not state.is_too_strong(foe))[:1]
        return [state.tracker.creatures[being.id] for being in beside[0] or beside[1] or afar]

    def _count_experience(self, gain: int) -> list[Event]:
        state, level = self._state, self._state.hero["level"]
        if gain:
            state.strikes.append(Blow(state.tick, state.at, "gain", gain))
            state.idle = max(-MOST_CREDIT, state.idle - CREDIT * gain)
            state.atlas.change(state.area.id, earned=state.area.earned + gain)
            state.hops.clear()
            state.stuck_since = None
        risen, self._level = 0 < self._level < level, max(level, self._level)
        if not risen:
            return []
        state.bestiary.outgrow()
        state.retreats.clear()
        return [Event("milestone", f"level_{level}", important=True)]
