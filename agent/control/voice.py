"""What the hero is about to say, and what others have said to it: a remark to answer, or an owner's order."""

import re
from collections import deque
from collections.abc import Callable, Sequence

from agent.control.menu import MenuBuilder
from agent.core.intent import Intent
from agent.core.messages import Order, Receipt
from agent.core.option import Option
from agent.core.skill import Event
from agent.core.state import Remark
from agent.core.text import one_line

SPEECH_GAP = 2.0
MOST_WAITING = 16
SPEECH = Option("say", "say", Intent("say"))


class Voice:
    def __init__(self, menus: MenuBuilder, name: str, owners: Sequence[str]) -> None:
        self.remarks: deque[Remark] = deque(maxlen=8)
        self._menus = menus
        self._game = menus.game
        self._name = name
        self._owners = {owner.casefold() for owner in owners}
        self._waiting: deque[str] = deque()
        self._spoke = 0.0

    def say(self, text: str) -> Receipt:
        if rule := self._menus.lawful(SPEECH).withheld:
            return Receipt("refused", f"Cannot speak: {rule}.")
        if len(self._waiting) >= MOST_WAITING:
            return Receipt("refused", f"{MOST_WAITING} lines are waiting to be said, one every {SPEECH_GAP:.0f} s.")
        if text := one_line(text):
            self._waiting.append(text)
        return Receipt()

    def speak(self, now: float) -> None:
        """Hand the game the next line, if it is time."""
        if self._waiting and (self._game.partnered or abs(now - self._spoke) >= SPEECH_GAP):
            self._spoke = now
            self._game.say(self._waiting.popleft())

    def hear(self, speech: Event, obey: Callable[[Order, bool], Receipt]) -> None:
        """`obey` is told whether the words were meant for the hero, since only those are worth a model's reading."""
        if speech.who.casefold() == self._name.casefold() or speech.data.get("npc"):
            return
        addressed = bool(speech.data.get("addressed"))
        if speech.who.casefold() in self._owners:
            text = re.sub(rf"^\W*(hey |hi )?{re.escape(self._name)}\b\W*", "", speech.text, flags=re.IGNORECASE)
            receipt = obey(Order(text or speech.text, speaker=speech.who), addressed)
            if receipt.status != "asking" and (addressed or receipt.status != "refused"):
                self.say("On it." if receipt.text.startswith("Queued") else receipt.text)
        elif addressed:
            self.remark(speech.who, speech.text)

    def remark(self, who: str, text: str) -> None:
        self.remarks.append(Remark(self.remarks[-1].number + 1 if self.remarks else 1, who, text))
