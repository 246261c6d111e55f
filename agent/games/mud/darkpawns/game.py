"""Dark Pawns behind the Game interface. Rooms come from `state`; `vars` add to them, where a server sends any."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pydantic import ValidationError

from agent.core.errors import Garbled, Problem
from agent.core.game import Link, Login
from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.darkpawns import entry
from agent.games.mud.darkpawns.frames import VARIABLES, Entity, Fight, Frame, Question, State, Vars, numbers
from agent.games.mud.darkpawns.link import SocketLink
from agent.games.mud.game import MudGame
from agent.games.mud.profile_files import load_profile
from agent.games.mud.wire.asking import Asked
from agent.games.mud.wire.authorship import is_plain_name, known_player
from agent.games.mud.wire.blows import OF_THE_HERO
from agent.games.mud.wire.listing import name_in
from agent.games.mud.wire.presence import login_refused
from agent.games.mud.words import DIRECTIONS, bare, keyword, plain
from agent.games.mud.world.map import DARK, Room, Thing
from agent.memory import Memory
from agent.memory.cells import Rumour

# Old servers send even a busy hero to Limbo some seven minutes after its login.
RENEW_AFTER = 300.0
RENEW_BY = 380.0  # in mid-fight too
# A login can crash an old server that still holds the hero's last link, which it lets go after a silent minute.
LET_GO_AFTER = 62.0
CORPSE = "generic object"  # as a server that has this fault lists one
MOST_ASKED = 3
ROUND = 1.0  # seconds within which all the blows of one round come
SLOWEST_PACE = 2.0  # that a rate limit can bring about
CHANNELS = ("say", "gossip", "emote", "shout", "tell", "whisper", "social")
SERVERS_OWN = ("text", "None", "enter", "leave", "combat", "position", "flee", "drop")
KILLED = re.compile(r"Killed (.+?) \(vnum")


class DarkPawnsGame(MudGame):
    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__(login, memory, load_profile(login.profile, "darkpawns"))
        if not login.password:
            raise Problem("Dark Pawns wants a password. Put QUESTLING_PASSWORD in .env.")
        self._old = True  # until a frame shows otherwise
        self._dark = False  # a dark room has been entered, which `vars` may yet name
        self._stages: Counter[str] = Counter()
        self._keywords: dict[str, str] = {}  # by the name of a creature or an item
        self.state.quirks.hazard = self._hazard

    def link(self) -> Link:
        return SocketLink(self.login, self.profile.link, self._grace)

    def _grace(self) -> float:
        return LET_GO_AFTER if self._old and self.presence.entered_at else 0

    def connected(self, now: float) -> None:
        super().connected(now)
        self.presence.note_attempt()
        self._dark, self._stages = False, Counter()
        self.outbox.append(entry.greeting(self.login))

    def refusal(self, words: str) -> Problem:
        remedy = "Check --name, QUESTLING_PASSWORD and QUESTLING_GAME_KEY: five bad tries can shut this address out"
        return Problem(f"The login was refused: {one_line(words).rstrip('.')}. {remedy}.")

    def read(self, line: str, now: float) -> Sequence[Event]:
        self.heard(now)
        try:
            if line.lstrip().startswith("{"):
                self.reading = self._frame(Frame.model_validate_json(line))
            elif self.reader.hear(one_line(plain(line)), only=("kicked",)):  # the notice of a takeover is bare text
                self.reading = "kicked"
            else:
                raise Garbled
        except ValidationError:
            raise Garbled from None
        self.state.quirks.numbered = not self._old
        return self.news()

    def _hazard(self, command: str) -> str:
        """A corpse may fall unseen, so on an old server no `get` that could match one is ever sent."""
        verb, *words = command.lower().split() or [""]
        corpse = any(CORPSE in item.name for item in self.state.location.things("item"))
        could_match = any(word in CORPSE or word.partition(".")[0] == "all" for word in words)
        crashes = verb in ("get", "take") and (corpse or (self._old and could_match))
        return "picking things up beside a corpse crashes this server" if crashes else ""

    def _frame(self, frame: Frame) -> str:
        data = frame.data or {}
        self._old = frame.seq is None
        match frame.type:
            case "state":
                return self._state(State.model_validate(data))
            case "vars":
                return self._vars(Vars.model_validate(data))
            case "text" | "event":
                return self._text(str(data.get("text", "")), str(data.get("type")), str(data.get("from") or ""))
            case "char_create":
                return self._question(Question.model_validate(data))
            case "error":
                return self._error(one_line(plain(str(data.get("message", "")))))
            case "memory_bootstrap" | "memory_summary":
                return self._recollect(str(data.get("block") or data.get("summary") or frame.summary))
        return "unused"

    # The login

    def _question(self, question: Question) -> str:
        """Later servers also ask after a death."""
        self.exchange.answered()
        self._stages[question.stage] += 1
        answer = entry.answer(question, self.login.name)
        if answer is None or self._stages[question.stage] > MOST_ASKED:
            raise login_refused(f'at the stage "{question.stage}" the server said "{plain(question.prompt)}"')
        if self.present:
            self.leave_world()
        self.outbox[:] = [answer]
        return f"login stage {question.stage}"

    def _error(self, message: str) -> str:
        self.exchange.answered()
        if not self.present:
            raise login_refused(message)
        if message.startswith("rate limit"):
            self.pace = max(self.pace, min(SLOWEST_PACE, self.pace * 2))
            notice = f"The server's rate limit was hit. Commands now go {self.pace:g} s apart."
            self.reader.prose.tell(Event("notice", notice))
            self.reader.prose.refuse(message, "passing")
        self.chart.log("refused", message)
        return f"error: {message}"

    def _recollect(self, block: str) -> str:
        """What the server remembers of this character is hearsay to us, except that what it has killed is prey."""
        state = self.state
        lines = [one_line(plain(line)).lstrip("- ") for line in block.splitlines()[:200] if line[:1] not in ("=", "#")]
        for text in reversed(list(filter(None, lines))):
            for name in KILLED.findall(text):
                state.bestiary.note(bare(name), level=state.body.level, sized_at=state.body.level, wins=1)
            told = re.sub(r" \((vnum|room) \d+\)", "", text).rstrip(".")
            state.memory.cells.rumours.put(told, Rumour("the server recalls", told, state.now, (0, 0), ""))
        return "the server's memory"

    # The world

    def _state(self, told: State) -> str:
        state, room = self.state, told.room
        state.name = told.player.name or state.name  # a key decides the character
        state.note(numbers(told.player))
        things = [Thing(line.partition(" ")[0], "person") for line in room.players or ()]
        things += [self._described(line, "creature") for line in room.mobs or ()]
        things += [self._described(line, "item") for line in room.items or ()]
        text = one_line(" ".join(map(plain, room.description.splitlines())), 2000)
        self._dark = False
        self._show(Room(room.name, text, _ordered(room.exits), things, str(room.vnum)))
        if not self.present:
            self._stages.clear()
            self.outbox[:] = [entry.frame("subscribe", variables=VARIABLES), self.profile.commands.look]
            self.admit(state.now)
        return f"room {room.vnum}: {room.name}; exits: {', '.join(state.location.exits()) or 'none'}"

    def _show(self, room: Room) -> None:
        moved = room.id != self.state.here
        self.reader.see(room)
        if moved:
            self.chart.log("title", room.name)
            self.chart.log("room", room.text)
            self.chart.log("listing", f"Exits: {', '.join(room.exits or ['none'])}")
            self.chart.log("listing", ", ".join(thing.name for thing in room.things))

    def _described(self, line: str, kind: str) -> Thing:
        """Later servers list a creature by its long description, in which any word may be its keyword."""
        busy = "fighting" in line and "fighting you" not in line.lower()
        thing = self._thing(name_in(line), kind, busy)
        return thing if self._old else replace(thing, line=line)

    def _thing(self, name: str, kind: str, busy: bool = False) -> Thing:
        """Old servers look for a creature's keyword inside its name, where it may not be."""
        word = self._keywords.get(bare(name), "")
        words = (keyword(name), word) if self._old and kind == "creature" else (word, keyword(name))
        return Thing(name, kind, tuple(filter(None, words)), busy)

    def _listed(self, entities: list[Entity], kind: str) -> list[Thing]:
        if len(self._keywords) > 5000:
            self._keywords.clear()
        self._keywords |= {bare(one.name): re.sub(r"^\d+\.", "", one.target_string) for one in entities}
        return [self._thing(one.name, kind, one.fighting) for one in entities]

    def _vars(self, news: Vars) -> str:
        """Each key that is present replaces its value. The others may be stale, so none is kept to be read again."""
        state = self.state
        state.note(numbers(news))
        if news.room_vnum is not None and self._dark:
            self._dark = False
            exits = None if news.room_exits is None else _ordered(news.room_exits)
            self._show(Room(DARK, exits=exits, id=str(news.room_vnum)))
        if news.room_vnum is None or str(news.room_vnum) == state.here:
            for kind, entities in (("creature", news.room_mobs), ("item", news.room_items)):
                if entities is not None:
                    others = [thing for thing in state.room.things if thing.kind != kind]
                    state.location.furnish(others + self._listed(entities, kind))
        if news.inventory is not None:
            self.reader.prose.tell(*state.carry([item.name for item in news.inventory]))
        if news.equipment is not None:
            self.reader.prose.tell(*state.wear([(item.name, slot) for slot, item in news.equipment.items()]))
        if isinstance(news.fighting, Fight) and news.fighting.fighting and news.fighting.target:
            state.fight.clash(news.fighting.target)
        elif news.fighting is False:
            state.fight.break_off()
        return f"vars: {', '.join(sorted(news.model_fields_set))}"

    def _text(self, text: str, kind: str, who: str) -> str:
        state = self.state
        lines = [line for line in map(plain, text.splitlines()[:200]) if line]
        hear, is_spoken = self.profile.hear, kind in CHANNELS or bool(who and kind not in SERVERS_OWN)
        spoken = lines and any(pattern.search(lines[0]) for pattern in (hear.tell, hear.speech, hear.channel))
        if lines and (is_spoken or spoken or (kind != "combat" and known_player(state, lines[0]))):
            lines = [" ".join(lines)]  # a player's words stay one line, whatever is in them
        if lines and is_spoken and not (spoken and lines[0].startswith((f"{who} ", "You ") if who else "")):
            self.reader.prose.tell(*self.reader.prose.speech.overhear(one_line(who, 40) or "someone", lines[0]))
            self.chart.log("speech", lines[0])
            kinds = ["emote"]
        else:
            kinds = [self._line(line, kind) for line in lines]
        self.reader.prose.pause()
        self.reader.prose.lists.finish()
        if kind == "combat" and not self._old:
            self._combat(lines, kinds)
        return ", ".join(dict.fromkeys(kinds))

    def _line(self, line: str, kind: str) -> str:
        state, hear = self.state, self.profile.hear
        if self.profile.room.dark.search(line) and not (self.exchange.asked and self.exchange.asked.quoting):
            self._dark = bool(state.location.heading or not state.location.dark)
            self.exchange.answered(with_room=True)
            self.chart.log("room", line)
            return "dark room"
        name = hear.arrives.part(line, "name") if kind == "text" and self._old else None
        if name and is_plain_name(name) and not (known_player(state, line) or hear.tell.search(line)):
            state.location.add(self._thing(name, "creature"))  # a player's coming is an event of its own
            return "arrives"
        # An old server marks emotes, and sends blows as plain text.
        attacker = hear.struck.part(line, "name") if self._old else None
        is_blow = bool(attacker and is_plain_name(attacker))
        return self.reader.hear(line, trusted=kind == "combat" or is_blow) or "text"

    def _combat(self, lines: list[str], kinds: list[str]) -> None:
        """Later servers word their blows without end, but mark them all as combat."""
        state = self.state
        at_hero = [
            line for line, kind in zip(lines, kinds, strict=True) if kind != "slain" and OF_THE_HERO.search(line)
        ]
        attacker = next(filter(None, map(state.location.named_in, at_hero)), None)
        if state.fight.foe or attacker:
            state.fight.attacked_by(state.fight.foe or (attacker.name if attacker else ""))
            if state.now - state.body.health_told > ROUND:
                self.exchange.chore(self.profile.commands.vitals)

    def settle(self, asked: Asked | None) -> None:
        super().settle(asked)
        if self._dark:
            self._dark = False
            self._show(Room(DARK))

    def due_commands(self, now: float) -> list[str]:
        lines = super().due_commands(now)
        if lines and lines[0].startswith('{"type": "subscribe"'):
            self.exchange.expect_no_reply()  # it gets no answer
        return lines

    def poll(self, now: float) -> Sequence[Event]:
        age = now - self.presence.entered_at
        if self._old and self.present and age > (RENEW_BY if self.state.fight.foe else RENEW_AFTER):
            raise ConnectionError("we log in afresh, or it would send the hero to Limbo")
        return super().poll(now)


def _ordered(exits: list[str] | None) -> list[str]:
    """The server shuffles them."""
    compass = [way for way in DIRECTIONS if way in (exits or ())]
    return compass + sorted(way for way in exits or () if way not in DIRECTIONS)
