"""The orchard: a tiny game that speaks only when spoken to. Run `python examples/orchard_server.py [PORT]`.

Each command gets one line back, "ok WORDS" or "no WORDS", and then the player's surroundings:

    > pick apple
    ok You pick one apple.
    at meadow | paths gate hill | trees apple | basket apple | coins 0
"""

import socketserver
import sys
from contextlib import suppress

PATHS = {"gate": ["meadow"], "meadow": ["gate", "hill"], "hill": ["meadow"]}
TREES = {"gate": [], "meadow": ["apple"], "hill": ["pear", "quince"]}
PRICES = {"apple": 1, "pear": 3}
BASKET = 3


class Visit(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        self.place, self.coins = "gate", 0
        self.basket: list[str] = []
        with suppress(ConnectionError):
            while line := self.rfile.readline(1000):
                verb, _, noun = line.decode(errors="replace").strip().partition(" ")
                self.wfile.write(f"{self.answer(verb, noun)}\n{self.surroundings()}\n".encode())

    def surroundings(self) -> str:
        lists = {"paths": PATHS[self.place], "trees": TREES[self.place], "basket": self.basket}
        parts = [" ".join([name, *words]) for name, words in lists.items()]
        return " | ".join([f"at {self.place}", *parts, f"coins {self.coins}"])

    def answer(self, verb: str, noun: str) -> str:
        if verb in ("hello", "say"):
            return "ok The birds sing."
        if verb == "go" and noun in PATHS[self.place]:
            self.place = noun
            return f"ok You walk to the {noun}."
        if verb == "pick" and noun in TREES[self.place]:
            if noun not in PRICES:
                return f"no The {noun} is not ripe."
            if len(self.basket) == BASKET:
                return "no Your basket is full."
            self.basket.append(noun)
            return f"ok You pick one {noun}."
        if verb == "sell" and self.place == "gate" and self.basket:
            self.coins += sum(PRICES[fruit] for fruit in self.basket)
            self.basket.clear()
            return "ok You sell your fruit."
        return "no You cannot do that here."


class Orchard(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True


if __name__ == "__main__":
    with Orchard(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 7777), Visit) as orchard:
        print(f"The orchard is open at tcp://127.0.0.1:{orchard.server_address[1]}", flush=True)
        with suppress(KeyboardInterrupt):
            orchard.serve_forever()
