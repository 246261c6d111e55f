"""The hero's spells, what they cost, and what the server has said of its latest tries."""

from collections import Counter
from collections.abc import Mapping

from agent.games.mud.profile import Sorcery
from agent.rpg.capabilities import Purpose


def purpose_of(magic: Sorcery, name: str) -> Purpose:
    """A guess from a spell's name. One that could be taken for several counts as the gravest."""
    kinds = {Purpose.HARMS: magic.harms, Purpose.HEALS: magic.heals, Purpose.HELPS: magic.helps}
    return next((purpose for purpose, names in kinds.items() if names.search(name)), Purpose.OTHER)


def is_benign(magic: Sorcery, name: str) -> bool:
    return purpose_of(magic, name) in (Purpose.HEALS, Purpose.HELPS)


class Spellbook:
    def __init__(self) -> None:
        self.names: set[str] = set()  # those of the hero's skills that the server lists as spells
        self.costs: dict[str, int] = {}  # as listed, or as last paid
        self.wards: dict[str, float] = {}  # when each was last put on the hero
        self.heard: Counter[str] = Counter()  # the lines that told of a try: went_off, miscast, drained

    def note_names(self, names: set[str]) -> None:
        self.names |= names

    def note_costs(self, costs: Mapping[str, int]) -> None:
        self.costs |= costs

    def note_ward(self, name: str, now: float) -> None:
        self.wards[name] = now

    def lose_wards(self) -> None:
        self.wards.clear()

    def hear(self, verdict: str) -> None:
        self.heard[verdict] += 1
