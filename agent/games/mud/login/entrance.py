"""The way from the first line into the world. Nothing but answers and `look` is sent until the world is in sight."""

import math
import re
from collections.abc import Iterable

from agent.core.adviser import Adviser
from agent.core.errors import Problem
from agent.core.game import Login
from agent.core.skill import Event
from agent.core.text import one_line
from agent.games.mud.learned import Learned
from agent.games.mud.login.dialogue import Dialogue
from agent.games.mud.login.enquiry import Enquiry
from agent.games.mud.login.evidence import Evidence
from agent.games.mud.login.rules import Answer
from agent.games.mud.login.screen import YES_NO, Screen
from agent.games.mud.profile import fill
from agent.games.mud.wire.presence import login_refused
from agent.games.mud.wire.reader import Reader

# Seconds of silence, after which:
SETTLED_AFTER = 2.0  # text that does not end as a question does is taken to be all there is
UNKNOWN_AFTER = 8.0  # and if it is no room either, somebody is asked
STEP_OVERDUE = 20.0
JUST_ENTERED = 10.0  # seconds
OTHER_ACCOUNT = "{name}acct"
LONG_ACCOUNT = "{name}questling"
BARRED = re.compile(r"bann?ed|locked|suspended|not allowed from", re.IGNORECASE)
STEP = "login step"


class Entrance:
    """Where a server does not say whether it knows a name, it tries to log in, and on a new link to create."""

    def __init__(self, reader: Reader, login: Login, learned: Learned, adviser: Adviser) -> None:
        self._reader = reader
        self._exchange = reader.exchange
        self._presence = reader.presence
        self._login = login
        self._learned = learned
        self._entry = reader.state.profile.login
        self._account = login.account or fill(self._entry.account, name=login.name)
        self._tried: set[tuple[bool, str]] = set()  # whether new, and the account, of each way that has failed
        self._next_is_new = False
        self.enquiry = Enquiry(adviser, reader.state.profile.commands.look)
        self.begin()

    def begin(self) -> None:
        self.dialogue = Dialogue(self._entry, self._login, self._account, self._next_is_new)
        self._way, self._next_is_new = (self._next_is_new, self._account), False
        self.evidence = Evidence(self._reader, self.dialogue)

    def is_resumed_by(self, unended: str) -> bool:
        """A menu, as after a death; or a question that follows on the heels of the login."""
        return bool(self._entry.menu.search(unended) or (self._has_just_entered and YES_NO.search(unended)))

    @property
    def _has_just_entered(self) -> bool:
        return self._reader.state.now - self._presence.entered_at < JUST_ENTERED

    def resume(self, rows: Iterable[str]) -> None:
        self._next_is_new = self.dialogue.is_new and self._has_just_entered
        self.begin()
        self.dialogue.gave_password = True
        self.dialogue.rows += filter(str.strip, rows)

    def note_lost_link(self) -> None:
        """Some servers hang up on a name that they do not know, and many on a user who is slow."""
        dialogue, presence = self.dialogue, self._presence
        if self.enquiry.is_pending(dialogue):
            self._tried.clear()
            presence.forget_attempts()
        elif dialogue.just_gave_password or dialogue.just_gave_name:
            self._try_other_way(" ".join(dialogue.rows))
        if presence.is_refused and dialogue.rows:
            raise self._refusal(f'the server said "{one_line(dialogue.rows[-1], 100)}", and closed the link')

    def _try_other_way(self, words: str) -> bool:
        """To create where the login has failed, or to log in where the new name is taken."""
        dialogue = self.dialogue
        self._tried.add(self._way)
        has_other_way = dialogue.could_create or (dialogue.took_offer and dialogue.just_gave_name)
        may_try = self._login.create and not self._presence.entered_at and not BARRED.search(words)
        if not (has_other_way and may_try) or (dialogue.could_create, self._account) in self._tried:
            return False
        self._next_is_new = dialogue.could_create
        self._presence.forget_attempts()
        return True

    def _turned_away(self, words: str) -> Exception:
        if not self._try_other_way(words):
            return self._refusal(words)
        next_try = "register" if self._next_is_new else "log in"
        return ConnectionError(f"the hero will try to {next_try}, after this: {one_line(words, 80)}")

    def _refusal(self, words: str) -> Problem:
        may_be_new = self.dialogue.could_create and not self._login.create
        return login_refused(words, "; or add --create, for a new character" if may_be_new else "")

    # Lines

    def read(self, text: str, is_open: bool, in_room: bool) -> str:
        """Tells what the line was to the login, if anything."""
        dialogue = self.dialogue
        if not in_room and (answer := dialogue.step_for(text)) is not None:
            self._send(answer)
            return STEP
        if self._entry.too_short.search(text) and dialogue.last == "{account}" and self._may_name_account(LONG_ACCOUNT):
            self._name_account(LONG_ACCOUNT, "be longer")
        elif not in_room and dialogue.refuses(text):
            raise self._turned_away(text)
        dialogue.hear(text, is_open)
        if self._entry.apart.search(text):
            self._part_account_from_name()
        if not self._entry.done.search(text):
            return ""
        self.evidence.is_sure = True
        return "login done"

    def _part_account_from_name(self) -> None:
        dialogue, name = self.dialogue, self._login.name
        if not dialogue.is_new or self._account.lower() != name.lower():
            return
        if self._may_name_account(OTHER_ACCOUNT):
            self._name_account(OTHER_ACCOUNT, "differ from the character")
        elif dialogue.last == "{name}" and dialogue.gave_password:
            remedy = f"Add --account {name}, and give --name another."
            raise Problem(f"The account {name} is made, but its character may not have the same name. {remedy}")

    def _may_name_account(self, template: str) -> bool:
        is_another = self._account != fill(template, name=self._login.name)
        return is_another and self.dialogue.is_new and not (self.dialogue.gave_password or self._login.account)

    def _name_account(self, template: str, need: str) -> None:
        self._account = fill(template, name=self._login.name)
        self.dialogue.rename_account(self._account)
        self._learned.keep({"login": {"account": template}})
        self._tell(f"The account's name must {need} here, so it is {self._account}.")

    def passed(self) -> None:
        """The hero is in the world."""
        if entries := self.enquiry.finish():
            self._learned.keep({"login": {"questions": entries}})
            if self._learned.path:
                self._tell(self._learned.failure or f"The login's answers are saved in {self._learned.path}.")

    # Pauses

    def settle(self) -> bool:
        """The server has fallen quiet. Tells whether something was sent."""
        self.enquiry.poll()
        dialogue, evidence, asked = self.dialogue, self.evidence, self.enquiry.open
        if asked:
            self._presence.extend_login()
        if asked and asked.screen.rows == tuple(dialogue.rows):
            return False
        if not dialogue.rows:
            return evidence.is_sure and evidence.look()
        screen = dialogue.screen
        if word := evidence.word_to_begin():
            evidence.begun.add(word)
            return self._give(screen, Answer(word))
        evidence.note_screen(screen)
        if evidence.is_sure:
            return evidence.look()
        return (screen.is_waiting or self._exchange.silence() >= SETTLED_AFTER) and self._answer(screen)

    def _answer(self, screen: Screen) -> bool:
        dialogue, enquiry = self.dialogue, self.enquiry
        enquiry.note(Screen(tuple(dialogue.rows), screen.is_open), screen.key)
        if (words := enquiry.take_answer(dialogue, screen.key)) is not None:
            self._presence.note_attempt()
            return self._give(screen, Answer(words))
        dialogue.read(screen)
        answer = dialogue.best(screen, [lesson.rule for lesson in enquiry.lessons.values()])
        is_name_in_vain = answer is None or re.fullmatch("{(name|account)}", answer.words)
        if is_name_in_vain and dialogue.is_new and dialogue.could_create and not dialogue.gave_password:
            raise self._turned_away(dialogue.rows[0])
        if answer and not answer.for_user:
            enquiry.withdraw()
            return self._give(screen, answer)
        if not (answer or enquiry.open) and self.evidence.is_worth_a_look(screen):
            return self._is_time_to_look(screen) and self.evidence.look()
        is_asked = enquiry.open and (enquiry.open.key == screen.key or not screen.asks)
        if not is_asked and (answer or self._exchange.silence() >= self._patience(screen)):
            enquiry.ask(dialogue, answer.for_user if answer else "")
        return False

    def _is_time_to_look(self, screen: Screen) -> bool:
        """Before the password, `look` might be taken for it."""
        if self.dialogue.gave_password:
            return True
        return self._exchange.silence() >= (SETTLED_AFTER if screen.is_waiting else UNKNOWN_AFTER)

    def _patience(self, screen: Screen) -> float:
        if screen.is_waiting and screen.asks:
            return SETTLED_AFTER
        if self._presence.entered_at:  # the login has worked, so this is a server that is not up yet
            return math.inf
        return STEP_OVERDUE if self.dialogue.steps else UNKNOWN_AFTER

    # Sending

    def _give(self, screen: Screen, answer: Answer) -> bool:
        if self.dialogue.repeats_password(screen, answer):
            raise self._turned_away("the server asked for the password again")
        self._send(self.dialogue.give(screen, answer))
        return True

    def _send(self, line: str) -> None:
        if self.dialogue.gave_password:
            self._presence.note_attempt()
        self._presence.extend_login()
        self.evidence.note_answer(line)
        self._exchange.outbox.append(line)  # it may be empty, or the same as the last
        self._exchange.answered()

    def _tell(self, text: str) -> None:
        self._reader.prose.tell(Event("notice", text))
