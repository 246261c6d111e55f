"""From the first frame to a hero in the world: the account, and the character, which may have to be made."""

from collections.abc import Mapping

from agent.core.errors import Problem
from agent.core.game import Login
from agent.games.crossfire.rules import Character
from agent.games.crossfire.wire.creation import TOPICS as CREATION_TOPICS
from agent.games.crossfire.wire.creation import Creation
from agent.games.crossfire.wire.frames import Characters, Failure, Frame, Info, Signal
from agent.games.crossfire.wire.link import RAW
from agent.games.crossfire.wire.screen import VIEW

GREETING = (
    f"{RAW}version 1023 1029 Questling",
    f"{RAW}setup map2cmd 1 tick 1 facecache 1 mapsize {VIEW}x{VIEW} loginmethod 2 notifications 1 spellmon 2 bot 1",
)
TOPICS = (*CREATION_TOPICS, "skill_info", "exp_table")
LONGEST_PASSWORD = 100  # bytes


def counted(text: str) -> str:
    data = text.encode()
    return chr(len(data)) + data.decode("latin-1")


def creation(name: str, password: str, choices: Mapping[str, object]) -> str:
    fields = "".join(counted(f"{key} {value}\0") for key, value in choices.items())
    return f"{RAW}createplayer {counted(name)}{counted(password)}{fields}"


class LoginFlow:
    """The account has the hero's name."""

    def __init__(self, login: Login, usual: Character) -> None:
        if not 0 < len(login.password.encode()) <= LONGEST_PASSWORD:
            raise Problem(f"Crossfire needs a password of up to {LONGEST_PASSWORD} letters. Set QUESTLING_PASSWORD.")
        self.has_played = False
        self._login = login
        self._account = counted(login.name) + counted(login.password)
        self._creation = Creation(login.character, usual)

    def answer(self, frame: Frame) -> list[str]:
        if isinstance(frame, Info):
            self._creation.update(frame)
        match frame:
            case Signal("setup"):
                return [*(f"{RAW}requestinfo {topic}" for topic in TOPICS), f"{RAW}accountlogin {self._account}"]
            case Characters(names) if self._login.name in names:
                return [f"{RAW}accountplay {self._login.name}"]
            case Characters():
                self._may_create("The account has no such character; the server keeps none that has no experience.")
                choices = self._creation.choices()
                return [f"{RAW}requestinfo {topic}_info {choices[topic]}" for topic in ("race", "class")]
            case Info("class_info"):
                character = {**self._creation.choices(), **self._creation.stats()}
                return [creation(self._login.name, self._login.password, character)]
            case Failure("accountlogin", reason) if "no such account" in reason.lower():
                self._may_create(f"The server has no account {self._login.name}.")
                return [f"{RAW}accountnew {self._account}"]
            case Failure("accountplay", reason) if "not associated" in reason:  # as after a crash of the server
                return [f"{RAW}accountaddplayer \0{self._account}"]
            case Failure(_, reason) if self.has_played and "already" in reason:
                raise ConnectionError("it has not yet let go of the last connection")
            case Failure(command, reason):
                raise Problem(f'Crossfire refused the login: "{reason}". {self._remedy(command)}')
        return []

    def _may_create(self, lack: str) -> None:
        if not (self._login.create or self.has_played):
            raise Problem(f"{lack} Add --create to make it.")

    def _remedy(self, command: str) -> str:
        if command == "createplayer":
            return "Choose another --name or --character."
        return "Check --name and QUESTLING_PASSWORD."
