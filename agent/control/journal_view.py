"""The journal as the API shows it. It is made anew only when something has been noted."""

from typing import Any

from agent.core.game import Game
from agent.core.state import Json
from agent.core.text import spoken
from agent.memory.journal import Entry, Journal, Topic

SECTIONS = {Topic.TRAINER: "trainers", Topic.QUEST: "quests", Topic.WORDS: "words", Topic.FIGURES: "figures"}


class JournalView:
    def __init__(self, game: Game, journal: Journal) -> None:
        self._game = game
        self._journal = journal
        self._made: tuple[object, Json] = None, {}

    def now(self) -> Json:
        version = self._journal.wares.version, self._journal.entries.version
        if self._made[0] != version:
            self._made = version, {"shops": self._shops(), **self._entries()}
        return self._made[1]

    def _shops(self) -> Json:
        shops: dict[str, list[Any]] = {}
        for ware in sorted(self._journal.wares.values(), key=lambda ware: (ware.price, ware.name)):
            row = {"name": spoken(ware.name), "price": ware.price, "cost": self._game.in_coins(ware.price)}
            shops.setdefault(spoken(ware.shop), []).append({**row, "remark": ware.remark, "when": ware.when})
        return shops

    def _entries(self) -> Json:
        entries = self._journal.entries.values()
        return {name: [_row(entry) for entry in entries if entry.topic is topic] for topic, name in SECTIONS.items()}


def _row(entry: Entry) -> Json:
    return {"subject": spoken(entry.subject), "text": entry.text, "where": spoken(entry.where), "when": entry.when}
