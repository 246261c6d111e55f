"""Things that stay where they are, such as an altar or a fountain: their kinds, and what an order calls them."""

import re
from typing import NamedTuple

from agent.core.relations import Cell
from agent.games.crossfire.naming import slug
from agent.games.crossfire.rules import guesser
from agent.language.words import singular

# By words in a picture's name. Signs, levers and beds have roles of their own.
LOOKS = {
    "altar": "altar",
    "fountain": "fountain",
    "statue": "statue",
    "table": "^conv$|^table|^longtable",
    "pedestal": "pedestal",
    "button": "^button",
    "throne": "throne",
    "slot_machine": "slotmachine",
    "workbench": "(work|tan|jeweler_)bench",
    "forge": "^forge",
    "stove": "^stove",
    "mailbox": "^mailbox",
}
ROLES = ("sign", "lever", "bed")
KINDS = (*ROLES, *LOOKS)
PLAIN_NAME = re.compile(r"[A-Za-z']+( [A-Za-z']+){0,3}")

kind_of_picture = guesser({kind: re.compile(looks) for kind, looks in LOOKS.items()})


def _words(name: str) -> set[str]:
    return {singular(word) for word in slug(name).split("_")} - {"the", "of"}


def kind_in(noun: str) -> str:
    """An "altar of gaea" is an altar, and a "fountain inn" no fountain."""
    head = f"_{singular(slug(noun).partition('_of_')[0])}"
    return next((kind for kind in KINDS if head.endswith(f"_{kind}")), "")


class Fixture(NamedTuple):
    at: Cell
    kind: str
    name: str  # the server's, once it has told it

    @property
    def noun(self) -> str:
        """Its name may be a whole notice, as that of a shop's table is."""
        is_plain = PLAIN_NAME.fullmatch(self.name) and kind_in(self.name) == self.kind
        return slug(self.name) if is_plain else self.kind

    def is_called(self, noun: str) -> bool:
        return _words(noun) <= _words(f"{self.kind} {self.name}")
