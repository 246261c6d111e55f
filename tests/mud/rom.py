"""The real ROM port, as .ci/rom.sh installs it, and a player on it."""

import json
import os
import shutil
from pathlib import Path

from agent.core.messages import Order
from tests.live.rig import until
from tests.needs import missing

SPEED = 12  # a round of blows on each of the server's four pulses a second
AREAS = ("limbo", "midgaard", "school")  # no test goes further, and the rest slow each pulse


def installed():
    if not (built := os.environ.get("QUESTLING_TEST_ROM")):
        missing("ROM is not set up: source .ci/rom.sh")
    return Path(built)


def python():
    return installed() / "bin/python"


def copy_of_the_game(folder):
    game = shutil.copytree(installed() / "game", folder / "game")
    for area in (game / "data/areas").glob("*.json"):
        if area.stem not in AREAS:
            area.unlink()
    shutil.copy(Path(__file__).with_name("rom_calls.py"), game)
    return game


def call(server, *words):
    """The answer of a script that uses rom_calls.py."""
    print(json.dumps(words), file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())


class Player:
    """A session that does only what it is told."""

    def __init__(self, session):
        self.session, self.state = session, session.bot.game.state

    def do(self, text="", **forms):
        board = self.session.board
        receipt = board.post(Order(text, **forms)).result(30)
        assert receipt.order, receipt.text
        until(
            lambda: any(it["id"] == receipt.order and it["status"] in ("done", "failed") for it in board.state.orders)
        )

    def type(self, line):
        self.do(commands=(line,))

    def events(self, *kinds):
        return [event for _, event in self.session.board.feed.since(0) if event["kind"] in kinds]

    def heard(self, words):
        return [event for event in self.events("speech") if words in event["text"]]

    def owns(self):
        """As the server lists it now."""
        self.type("inventory")
        self.type("equipment")
        return sorted(self.state.pack.carried), sorted(self.state.pack.worn)
