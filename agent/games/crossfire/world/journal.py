"""What the hero has been told: its quests, the words of signs and townsfolk, and who is called what."""

from collections.abc import Callable

from agent.core.relations import Cell
from agent.core.text import one_line
from agent.games.crossfire.wire.frames import Quest
from agent.memory import Memory
from agent.memory.journal import LONGEST_TEXT, Topic

MOST_QUESTS = 200


class Journal:
    """It writes the shared journal too."""

    def __init__(self, memory: Memory, clock: Callable[[], float]) -> None:
        self._shared = memory.journal
        self._clock = clock
        self.quests: dict[int, Quest] = {}
        self.heard = 0  # words of signs and townsfolk
        self.folk = memory.add_ledger("folk", str, 300)  # the kinds of those with names of their own, by area and name
        self._readings = memory.add_ledger("readings", str, 200)  # by area and words
        self._listeners: dict[Cell, int] = {}

    def note_quest(self, quest: Quest, area: str) -> Quest | None:
        """Gives it with its title, which an update lacks. With no area, it is one that the login has listed."""
        if quest.code not in self.quests and (len(self.quests) >= MOST_QUESTS or not quest.title):
            return None
        quest = self.quests[quest.code] = quest._replace(title=self.quests.get(quest.code, quest).title)
        text = one_line(f"Done. {quest.step}" if quest.done else quest.step, LONGEST_TEXT)
        noted = (it for it in self._shared.entries.values() if (it.topic, it.subject) == (Topic.QUEST, quest.title))
        if all(entry.text != text for entry in noted):
            self._shared.note(Topic.QUEST, quest.title, text, area, self._clock())
        return quest

    def note_words(self, area: str, who: str, words: str) -> None:
        reading = f"{who}: {words}"
        self.heard += 1
        self._shared.note(Topic.WORDS, who, words, area, self._clock())
        self._readings.put(f"{area}/{reading[:100]}", reading)

    def readings(self, area: str) -> list[str]:
        """The oldest first."""
        return [text for key, text in self._readings.items() if key.startswith(f"{area}/")]

    def note_name(self, area: str, name: str, kind: str) -> None:
        self.folk.put(f"{area}/{name}", kind)

    def names_met(self, area: str, kind: str) -> list[str]:
        met = (key.partition("/") for key, its_kind in self.folk.items() if its_kind == kind)
        return [name for where, _, name in met if where == area]

    def note_listener(self, being: int, spoken_from: Cell) -> None:
        self._listeners = {spoken_from: being}

    def listener(self, at: Cell) -> int:
        """The id of whoever was last talked to, if the hero has not moved since."""
        return self._listeners.get(at, 0)
