"""The tangram game: two players take turns to lay one piece each, until the pieces look like the objective."""

import json
import math
from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from pydantic import ValidationError

from agent.core.errors import Garbled, not_installed
from agent.core.game import Game, Link, Login, Observation
from agent.core.option import Option, impossible
from agent.core.relations import COMPASS, RELATIONS
from agent.core.skill import End, Event, Outcome, Skill
from agent.core.text import one_line
from agent.games.tangram.frames import Envelope, Scene, Table
from agent.games.tangram.link import JOINED, LEFT, Listener
from agent.games.tangram.pieces import PIECES, PIXELS, SIZE, Layout, outline
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.params import Named, Spot
from agent.language.verbs import Verb
from agent.memory import Memory

if not find_spec("shapely"):
    raise not_installed("shapely, which the tangram game needs,", '"shapely>=2.1,<3"')

from agent.games.tangram.describe import board_in_words, looks, relation_of, wish_in_words
from agent.games.tangram.placing import IN_PLACE, Wish, tries

PARTNER = "Your partner"
CHAT = {"addressed": True, "channel": "chat"}
FINISH = json.dumps({"type": "finish"})
WAYS = (*map(relation_of, COMPASS), "next_to", "between", IN_PLACE)
ROTATIONS = tuple(map(str, range(0, 360, 45)))

# The game waits for ever, so every wait has its limit here, in seconds.
FEEDBACK_WITHIN = 5.0
LONGEST_TURN = 60.0
DOUBT = 1.0  # for a request to come, when one may have been lost


class TangramGame(Game):
    name = "tangram"
    pace = 0.05
    partnered = echoes_speech = True
    patience = 20.0

    def __init__(self, login: Login, memory: Memory) -> None:
        super().__init__()
        self.present = self.my_turn = False
        self._login = login
        self._link = Listener(login.url)
        self._scene = Scene(state=Table())
        self._layout: Layout = {}  # as the turn began: naming a second piece puts the first back
        self._hand_back = math.inf  # when to send `finish`, come what may
        self._moving = False  # a `play` is waiting for its feedback
        self._said: list[Event] = []
        memory.enter(login.url)

    # The wire

    def link(self) -> Link:
        return self._link

    def read(self, line: str, now: float) -> list[Event]:
        if line in (JOINED, LEFT):
            self.present, self.my_turn = line == JOINED, False
            self._doubt(now)  # the game does not repeat a request that it made before
            return [Event("notice", "The game has dialled in.") if self.present else Event("link", "The game hung up.")]
        try:
            frame = Envelope.model_validate_json(line)
        except ValidationError:
            self._doubt(now)
            raise Garbled from None
        if frame.type == "error":
            self.my_turn = False  # as a rule the game has ended the turn itself
            self._doubt(now)
            return [Event("refused", one_line(frame.message))]
        if frame.type not in ("playRequest", "playFeedback", "chatRequest"):
            raise Garbled
        try:
            self._scene = Scene.model_validate_json(line)
        except ValidationError:
            if frame.type != "chatRequest":
                self._doubt(now)
                raise Garbled from None
        if frame.type == "chatRequest":
            return [Event("speech", one_line(frame.message, 300), PARTNER, data=CHAT)]
        self._moving = False
        if frame.type == "playRequest":
            self.my_turn, self._hand_back, self._layout = True, now + LONGEST_TURN, self._scene.state.layout()
        return []

    def _doubt(self, now: float) -> None:
        """The partner may be waiting for us. In a turn of ours there is a limit already."""
        if not self.my_turn:
            self._hand_back = now + DOUBT

    def poll(self, now: float) -> list[Event]:
        events, self._said = self._said, []
        if self.present and now >= self._hand_back:
            if self.my_turn:
                self.say("Sorry, I could not finish my move. It is your turn.")
            self._finish()
        return events

    def _finish(self) -> None:
        self.outbox.append(FINISH)
        self.my_turn, self._hand_back = False, math.inf

    def farewell(self) -> list[str]:
        return [FINISH] if self.my_turn else []

    def ready(self, now: float) -> bool:
        return self.my_turn and not self._moving and super().ready(now)

    def acted(self, command: str | None, now: float) -> None:
        super().acted(command, now)
        if command:
            self._moving, self._hand_back = True, now + FEEDBACK_WITHIN

    def say(self, text: str) -> None:
        self.outbox.append(json.dumps({"type": "chat", "message": text}))
        self._said.append(Event("speech", text, self._login.name))

    # The menu

    def options(self) -> list[Option]:
        return [self.option(Intent("place", name)) for name in PIECES]

    def option(self, intent: Intent) -> Option:
        name, layout = intent.noun, self._layout if self.my_turn else self._scene.state.layout()
        others = tuple(other for other in layout if other != name)
        if intent.verb != "place" or name not in PIECES:
            return impossible(intent, "all that can be done here is to place a piece")
        if intent.args.get("reference", "") not in ("", *others):
            return impossible(intent, f"{intent.args['reference']} is not another piece on the board")
        wish = self._wish(name, intent.args, others)
        params = {"relation": WAYS, "reference": others, "other": others, "rotation": ROTATIONS}
        return Option(
            f"place_{name}",
            f"{'move' if name in layout else 'place'} {name}",
            intent,
            lambda: self._place(wish, layout),
            why=looks(name, self._rotation(name)),
            score=name not in layout,
            restful=True,  # moving a piece turn after turn is no loop
            params={param: values for param, values in params.items() if values},
        )

    def _rotation(self, name: str) -> float:
        state = self._scene.state
        piece = state.on_board.get(name) or state.off_board.get(name)
        return piece.rotation % 360 if piece else 0

    def _wish(self, name: str, args: Mapping[str, str], others: tuple[str, ...]) -> Wish:
        """What is left open is filled in: a new piece goes next to the figure, and one on the board stays."""
        rotation = float(args["rotation"]) if args.get("rotation") in ROTATIONS else self._rotation(name)
        relation = args.get("relation", "" if "reference" in args else IN_PLACE)
        if not others or (relation == IN_PLACE and name in self._layout):
            return Wish(name, rotation)
        reference = args.get("reference") or others[0]
        other = args["other"] if args.get("other") in others and args["other"] != reference else ""
        if relation not in RELATIONS or (relation == "between" and not other):
            relation = "next_to"
        return Wish(name, rotation, relation, reference, other)

    def _place(self, wish: Wish, layout: Layout) -> Skill:
        wished = wish_in_words(wish, layout)
        for pose, as_wished in tries(wish, layout):
            position = [round(along, 3) for along in pose.origin]
            play = {"type": "play", "shape": wish.piece.title(), "position": position, "rotation": pose.rotation}
            yield json.dumps(play)
            placed = self._scene.state.on_board.get(wish.piece)
            if placed and not placed.collisions:
                self._finish()
                if not as_wished:
                    self.say(f"There was no room for {wished}, so I put it close by.")
                return Outcome(End.DONE, f"I put {wished}." if as_wished else "")
        self._finish()
        self.say(f"I found no room for {wish.piece}. It is your turn.")
        return Outcome(End.REPLACED)  # a failure would keep the piece off the next turn's menu

    # Orders

    def verbs(self) -> list[Verb]:
        return [
            Verb(
                "place",
                "Lay a piece, in relation to one on the board.",
                params=(Named("item"), Spot()),
                usage="place red next to blue",
                words="move, put, lay",
                effect=Effect.MOVES,  # any piece can be moved again, and the partner is meant to ask for that
            )
        ]

    def nouns(self) -> list[Noun]:
        return [Noun(name, frozenset({"item"}), (piece.shape,), at_hand=True) for name, piece in PIECES.items()]

    def command(self, line: str) -> Option:
        return impossible(Intent("send"), "this game takes no raw commands")

    # Showing

    def observe(self) -> Observation:
        scene = self._scene
        return Observation(
            situation=f"The figure to build: {json.dumps(one_line(scene.objective, 80))}." if scene.objective else "",
            knows=tuple(f"{name} is still to be laid" for name in scene.state.off_board),
            sees=board_in_words(scene.state.layout()),
            image=scene.board_img,
        )

    def view(self) -> Mapping[str, Any]:
        state = self._scene.state
        hit = [name for name, placed in state.on_board.items() if placed.collisions]
        return {
            "kind": "board",
            "objective": one_line(self._scene.objective, 80),
            "my_turn": self.my_turn,
            "size": [SIZE * pixels for pixels in PIXELS],
            "pieces": [
                {"name": name, "corners": outline(name, pose), "collides": name in hit}
                for name, pose in state.layout().items()
            ],
            "spare": [{"name": name, "corners": PIECES[name].corners} for name in state.off_board],
        }
