"""What the hero is about to say, and what others have said to it: a remark to answer, or an owner's order."""

import re
from collections import deque
from collections.abc import Callable, Sequence

from agent.control.menu import MenuBuilder
from agent.core.messages import Order, Receipt, Say
from agent.core.option import Option
from agent.core.skill import Event
from agent.core.state import Remark
from agent.core.text import one_line
from agent.language.intent import Intent

SPEECH_GAP = 2.0
MOST_WAITING = 16
SPEECH = Option("say", "say", Intent("say"))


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

    def say(self, text: str, to: str = "", channel: str = "") -> Receipt:
        if rule := self._menus.lawful(SPEECH).withheld:
            return Receipt("refused", f"Cannot speak: {rule}.")
        if len(self._waiting) >= MOST_WAITING:
            return Receipt("refused", f"{MOST_WAITING} lines are waiting to be said, one every {SPEECH_GAP:.0f} s.")
        if text := one_line(text):
            self._waiting.append(Say(text, to, channel))
        return Receipt()

    def speak(self, now: float) -> None:
        """Hand the game the next line, if it is time."""
        if self._waiting and (self._game.partnered or abs(now - self._spoke) >= SPEECH_GAP):
            self._spoke = now
            line = self._waiting.popleft()
            if line.to:
                self._game.reply(line.text, line.to, line.channel)
            else:
                self._game.say(line.text)

    def hear(self, speech: Event, obey: Callable[[Order, bool], Receipt]) -> None:
        """`obey` is told whether the words were meant for the hero, since only those are worth a model's reading."""
        if speech.data.get("npc") or any(self._game.same_name(speech.who, it) for it in (self._name, *self.mates)):
            return
        addressed, channel = bool(speech.data.get("addressed")), speech.data.get("channel", "")
        if any(self._game.same_name(speech.who, owner) for owner in self._owners):
            text = re.sub(rf"^\W*(hey |hi )?{re.escape(self._name)}\b\W*", "", speech.text, flags=re.IGNORECASE)
            receipt = obey(Order(text or speech.text, speaker=speech.who, channel=channel), addressed)
            if receipt.status != "asking" and (addressed or receipt.status != "refused"):
                self.say("On it." if receipt.text.startswith("Queued") else receipt.text, speech.who, channel)
        elif addressed:
            self.remark(speech.who, speech.text, channel)

    def remark(self, who: str, text: str, channel: str) -> None:
        self.remarks.append(Remark(self.remarks[-1].number + 1 if self.remarks else 1, who, text, channel))
