"""What the hero is about to say, and what others have said to it: a remark to answer, or an owner's order."""

import re
from collections import deque
from collections.abc import Callable, Sequence

from agent.control.menu import MenuBuilder
from agent.control.phrasing import NOT_UNDERSTOOD, as_order, receipt_aloud
from agent.core.messages import Order, Receipt, Say
from agent.core.option import Option
from agent.core.skill import Event
from agent.core.state import Remark
from agent.core.text import one_line
from agent.language.clauses import Verbs, begins_with_verb
from agent.language.intent import Intent
from agent.rpg.game import RpgGame
from agent.rpg.people import bond_in_words

SPEECH_GAP = 2.0
MOST_WAITING = 16
SPEECH = Option("say", "say", Intent("say"))
GROUP_CHANNELS = ("group", "party")
MOST_LISTENING, LISTENING_WINDOW = 90.0, 600.0  # seconds
Obey = Callable[[Order, bool], Receipt]  # it is told whether a model may be asked to read the words


class Voice:
    def __init__(self, menus: MenuBuilder, name: str, owners: Sequence[str]) -> None:
        self.remarks: deque[Remark] = deque(maxlen=8)
        self.mates: Sequence[str] = ()  # whose words need no answer, since the party has one mind
        self._menus = menus
        self._game = menus.game
        self._name = name
        self._owners = owners
        self._waiting: deque[Say] = deque()
        self._spoke = 0.0
        self._listens_until = self._listened = self._window = 0.0

    def say(self, text: str, to: str = "", channel: str = "") -> Receipt:
        if rule := self._menus.lawful(SPEECH).withheld:
            return Receipt("refused", f"Cannot speak: {rule}.")
        if len(self._waiting) >= MOST_WAITING:
            return Receipt("refused", f"{MOST_WAITING} lines are waiting to be said, one every {SPEECH_GAP:.0f} s.")
        if text := one_line(text):
            self._waiting.append(Say(text, to, channel))
        return Receipt()

    def speak(self, now: float) -> str:
        """Hand the game the next line, if it is time. Gives its words."""
        if not (self._waiting and (self._game.partnered or abs(now - self._spoke) >= SPEECH_GAP)):
            return ""
        self._spoke = now
        line = self._waiting.popleft()
        if line.to:
            self._game.reply(line.text, line.to, line.channel)
            if self.is_listening:
                self.listen()
        else:
            self._game.say(line.text)
        return line.text

    def hear(self, speech: Event, obey: Obey, has_model: bool) -> None:
        if speech.data.get("npc") or any(self._game.same_name(speech.who, it) for it in (self._name, *self.mates)):
            return
        addressed, channel = bool(speech.data.get("addressed")), speech.data.get("channel", "")
        if self.is_owner(speech.who):
            self._hear_owner(speech, addressed, obey, has_model)
        elif addressed:
            self.remark(speech.who, speech.text, channel)

    def is_owner(self, name: str) -> bool:
        return any(self._game.same_name(name, owner) for owner in self._owners)

    def _hear_owner(self, speech: Event, addressed: bool, obey: Obey, has_model: bool) -> None:
        """What reads as no order is small talk, unless it begins as an order does."""
        who, channel = speech.who, speech.data.get("channel", "")
        text = re.sub(rf"^\W*(hey |hi )?{re.escape(self._name)}\b\W*", "", speech.text, flags=re.IGNORECASE)
        text = as_order(text or speech.text, who)
        is_for_hero = addressed or self._is_in_private(who, channel)
        is_talk = not begins_with_verb(text, Verbs(self._game.verbs()))
        receipt = obey(Order(text, speaker=who, channel=channel), has_model and is_for_hero and not is_talk)
        is_unclear = receipt.text.startswith(NOT_UNDERSTOOD)
        is_owed_a_reason = is_for_hero and not is_unclear
        if is_unclear and is_for_hero and has_model:
            self.remark(who, speech.text, channel)
        elif receipt.status != "asking" and (addressed or receipt.status != "refused" or is_owed_a_reason):
            self.say(receipt_aloud(receipt), who, channel)

    def _is_in_private(self, who: str, channel: str) -> bool:
        """The group's channel, or words to a companion with no other player about."""
        if channel in GROUP_CHANNELS:
            return True
        if channel != "say" or not isinstance(self._game, RpgGame) or not self._menus.memory.friends.company.names:
            return False
        return all(it.is_called(who) for it in self._game.hero.navigator.beings() if it.is_player)

    def remark(self, who: str, text: str, channel: str) -> None:
        friends, number = self._menus.memory.friends, self.remarks[-1].number + 1 if self.remarks else 1
        past = (*bond_in_words(friends, who), *(f'your note: "{note}"' for note in friends.bond(who).notes))
        self.remarks.append(Remark(number, who, text, channel, self.is_owner(who), past))
        self.listen()

    def listen(self) -> None:
        """Talk can hold the hero up for only so much of its time."""
        now = self._menus.now
        if abs(now - self._window) >= LISTENING_WINDOW:
            self._window, self._listened = now, 0
        more = now + self._game.lingers - max(now, self._listens_until)
        if self._listened + more <= MOST_LISTENING:
            self._listened += more
            self._listens_until = now + self._game.lingers

    @property
    def is_listening(self) -> bool:
        return 0 < self._listens_until - self._menus.now <= self._game.lingers
