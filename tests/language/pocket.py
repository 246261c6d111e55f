"""A small game with no server, whose account is its `pack`."""

from collections import Counter
from random import Random

from agent.control.arbiter import Behaviour
from agent.control.controller import Controller
from agent.core.board import Board
from agent.core.game import Game, Observation
from agent.core.messages import Order
from agent.core.option import Option
from agent.core.skill import attempt
from agent.core.state import State
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.verbs import verb
from agent.memory import Memory

HEIRLOOMS = ("boots", "helmet")


def drop(game, intent):
    count = intent.number("count", 1)
    option = Option("drop", intent.order, intent, lambda: attempt(f"drop {count} {intent.noun}"))
    if intent.noun in HEIRLOOMS:
        option = option.but(irreversible=f"the {intent.noun} would vanish")
    return option.but(spends={intent.noun: count})


class Pocket(Game):
    registry = (verb("drop", drop, "Drop something.", "item", "count", effect=Effect.HANDS_OVER),)

    def __init__(self, **pack):
        super().__init__()
        self.state, self.pack, self.now = self, Counter(pack), 0.0
        board, memory = Board(State(name="Ada")), Memory()
        self.controller = Controller(self, memory, board, Behaviour(fallback="none"), Random(0))
        self.controller.connected(self.now)

    def link(self):
        raise NotImplementedError

    def read(self, line, now):
        return ()

    def options(self):
        return []

    def nouns(self):
        return [Noun(name, frozenset({"item"}), at_hand=True) for name in self.pack]

    def observe(self):
        return Observation(inventory=dict(+self.pack))

    def command(self, line):
        _, count, name = line.split(" ", 2)
        return drop(self, Intent("drop", name, {"count": count}))

    def run(self, turns):
        for _ in range(turns):
            self.now += self.pace
            for line in self.controller.step([], self.now):
                if line.startswith("drop"):
                    self.pack -= Counter(self.command(line).spends)

    def post(self, message):
        receipt = self.controller.board.post(message)
        self.controller.answer_inbox(self.now)
        self.run(10)
        return receipt.result()

    def order(self, text, speaker=""):
        return self.post(Order(text, speaker=speaker))
