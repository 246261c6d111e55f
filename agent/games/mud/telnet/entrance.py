"""One passage from the first line into the world. Nothing but answers is sent until the world is in sight."""

from collections.abc import Iterable

from agent.core.game import Login
from agent.games.mud.telnet.login import ASKING, LoginDialogue
from agent.games.mud.wire.reader import Reader

UNANSWERED_AFTER = 6.0  # seconds for which a login question that has no answer may turn out to be none
ENTERED_AFTER = 2.0  # of silence after the last step, on a server that shows neither a prompt nor a room
STEP = "login step"


class Entrance:
    def __init__(self, reader: Reader, login: Login) -> None:
        self._profile = reader.state.profile
        self._exchange = reader.exchange
        self._presence = reader.presence
        self.dialogue = LoginDialogue(self._profile.login, login)
        self.is_passed = False  # the login is over, though no room may have been seen yet

    def resume_at_menu(self, screen: Iterable[str]) -> None:
        self.dialogue.gave_password = True
        self.dialogue.screen += screen

    def take_step(self, text: str) -> bool:
        if (answer := self.dialogue.step_for(text)) is not None:
            self._answer(answer)
        return answer is not None

    def read(self, text: str) -> bool:
        """Tells whether the line is the one that the profile names as the end."""
        dialogue, profile = self.dialogue, self._profile
        if text:
            dialogue.screen.append(text)
        is_done = bool(dialogue.entry.done.search(text))
        in_play = profile.hear.vitals.search(text) or (dialogue.gave_password and not dialogue.offers_choices)
        if is_done or (in_play and profile.room.prompt.search(text)):
            self.is_passed = True
            self._exchange.answered()
        return is_done

    def answer_question(self, at_prompt: bool) -> bool:
        """The server has fallen quiet. Tells whether an answer was given."""
        dialogue, silence = self.dialogue, self._exchange.silence()
        if not dialogue.screen:
            return False
        question = dialogue.screen[-1]
        if (answer := dialogue.answer_to(question)) is not None:
            self._answer(answer)
        elif ASKING.search(question):
            if silence > UNANSWERED_AFTER:
                raise dialogue.stuck(question)
        elif dialogue.steps_done and not dialogue.entry.done and silence > ENTERED_AFTER:
            self.is_passed = not at_prompt
        return answer is not None

    def _answer(self, words: str) -> None:
        if self.dialogue.gave_password:
            self._presence.note_attempt()
        self.is_passed = False
        self._exchange.outbox.append(words)  # it may be empty, or the same as the last
        self._exchange.answered()
