"""Whether the hero is in the world yet. A bare prompt is no evidence of that, only a reason to look."""

from agent.core.text import one_line
from agent.games.mud.login.choices import WORD
from agent.games.mud.login.dialogue import Dialogue
from agent.games.mud.login.screen import Screen
from agent.games.mud.wire.reader import Reader
from agent.games.mud.wire.secrets import is_word
from agent.games.mud.words import MAX_LINE
from agent.games.mud.world.map import Room

MOST_LOOKS = 2  # with no other evidence
LONGEST_TITLE = 60


class Evidence:
    def __init__(self, reader: Reader, dialogue: Dialogue) -> None:
        self._state = reader.state
        self._exchange = reader.exchange
        self._dialogue = dialogue
        self.is_sure = False  # that the login is over, though no room may have been kept yet
        self.begun: set[str] = set()  # the words that waiting rooms have asked for
        self._looks = 0  # since the last answer
        self._last_seen = ""  # the first row of the last reply to one

    @property
    def _look(self) -> str:
        return self._state.profile.commands.look

    def note_answer(self, line: str) -> None:
        self.is_sure, self._looks = False, MOST_LOOKS if line == self._look else 0

    def note_screen(self, screen: Screen) -> None:
        profile = self._state.profile
        is_asking = screen.is_menu or screen.has_yes_no_mark
        is_known_prompt = profile.hear.vitals.search(screen.last) and profile.room.prompt.search(screen.last)
        if is_known_prompt or (screen.is_open and screen.shows_health and not is_asking):
            self.is_sure = True
        elif screen.is_open and (screen.has_yes_no_mark or (is_asking and self._looks)):
            self.is_sure = False

    def is_worth_a_look(self, screen: Screen) -> bool:
        dialogue = self._dialogue
        if self._looks >= MOST_LOOKS or dialogue.entry.done or not dialogue.answers:
            return False
        if not dialogue.gave_password:
            return not screen.asks
        return not screen.insists or any(map(self._state.profile.hear.unknown.search, screen.asked))

    def look(self) -> bool:
        if self._exchange.asked:
            return False
        self._looks += 1
        self._dialogue.rows.clear()
        self._exchange.chore(self._look)
        return True

    def word_to_begin(self) -> str:
        """Which a waiting room asks for."""
        dialogue = self._dialogue
        words = (dialogue.entry.begins.part(row, "word") for row in dialogue.rows if dialogue.gave_password)
        return next((word.lower() for word in words if word and word.lower() not in self.begun), "")

    def admits(self, room: Room) -> bool:
        """Exits are evidence, and so is a room that answers `look`."""
        if self.word_to_begin() or not (room.exits is not None or self.is_sure or (self._looks and self._is_room())):
            return False
        self.is_sure = True
        # It may yet prove a waiting room. A password that is a word is blotted out of it until the hero has looked.
        needs_a_look = self._dialogue.is_new or not room.text or is_word(self._dialogue.login.password)
        return self._is_reply_to_look() or not needs_a_look

    def unread_room(self) -> Room | None:
        """What answers `look` alike time after time is a room, though the profile cannot read it."""
        if not (self._is_reply_to_look() and self._dialogue.gave_password):
            return None
        title, *rest = self._dialogue.rows
        is_alike, self._last_seen = title == self._last_seen, title
        is_time = self._looks >= (MOST_LOOKS * 2 if self.is_sure else MOST_LOOKS)
        if not (is_alike and is_time and WORD.search(title) and self._is_room()):
            return None
        return Room(one_line(title, LONGEST_TITLE), one_line(" ".join(rest), MAX_LINE))

    def _is_reply_to_look(self) -> bool:
        asked = self._exchange.asked
        return bool(asked and asked.command == self._look and self._dialogue.rows)

    def _is_room(self) -> bool:
        dialogue, screen = self._dialogue, self._dialogue.screen
        complaints = dialogue.entry.puzzled, self._state.profile.hear.unknown
        if not screen.rows or any(pattern.search(row) for pattern in complaints for row in screen.rows[:2]):
            return False
        if dialogue.last == self._look:  # somebody has said that this question is the game's prompt
            return len(screen.rows) > 2 and not screen.is_menu
        return not (screen.insists or dialogue.best(screen, ()))
