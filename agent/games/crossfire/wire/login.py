"""From the first frame to a hero in the world: the account, and the character, which may have to be made."""

from collections import Counter
from collections.abc import Mapping, Sequence

from agent.core.errors import Problem
from agent.core.game import Login
from agent.core.text import spoken
from agent.games.crossfire.naming import slug
from agent.games.crossfire.rules import Character
from agent.games.crossfire.wire.frames import Bytes, Characters, Failure, Frame, Info, Signal, prose
from agent.games.crossfire.wire.link import RAW
from agent.games.crossfire.wire.screen import VIEW

GREETING = (
    f"{RAW}version 1023 1029 Questling",
    f"{RAW}setup map2cmd 1 tick 1 facecache 1 mapsize {VIEW}x{VIEW} loginmethod 2 notifications 1 bot 1",
)
CHOICES = {"race": "race_list", "class": "class_list", "starting_map": "startingmap"}  # and what lists them
TOPICS = (*CHOICES.values(), "skill_info", "exp_table")
MAP_NAME_FIELD = 1
LONGEST_PASSWORD = 100  # bytes
FILLERS = ("player", "class", "map", "pl")  # in the server's names for the choices: `troll_player` is "troll"
STAT_NAMES = {5: "Str", 6: "Int", 7: "Wis", 8: "Dex", 9: "Con", 10: "Cha", 22: "Pow"}
POINTS, FEWEST_POINTS, MOST_POINTS = 84, 3, 18


def counted(text: str) -> str:
    data = text.encode()
    return chr(len(data)) + data.decode("latin-1")


def creation(name: str, password: str, choices: Mapping[str, object]) -> str:
    fields = "".join(counted(f"{key} {value}\0") for key, value in choices.items())
    return f"{RAW}createplayer {counted(name)}{counted(password)}{fields}"


def _listed(info: Info) -> list[str]:
    if info.topic != "startingmap":
        return prose(info.data).strip("|").split("|")
    body, names = Bytes(info.data), []
    while body:
        field, text = body.number(1), body.counted(2)
        if field == MAP_NAME_FIELD:
            names.append(prose(text, 60))
    return names


def _plain(name: str) -> str:
    return "_".join(word for word in name.split("_") if word not in FILLERS)


def _bonuses(info: Info) -> dict[str, int]:
    """What a race or a class adds to each stat."""
    body, bonuses = Bytes(info.data.partition(b"\n")[2]), {}
    while body:
        field = b"".join(iter(lambda: body.take(1), b" "))
        if field == b"stats":
            while stat := body.number(1):
                bonuses[STAT_NAMES.get(stat, "")] = body.number(2, signed=True)
            break
        body.counted(2 if field == b"msg" else 1)
    return bonuses


def share_points(bonuses: Counter[str], priorities: Sequence[str]) -> dict[str, int]:
    """The least that the server allows for each stat, and the rest in order of priority."""
    stats = {name: max(FEWEST_POINTS, 1 - bonuses[name]) for name in STAT_NAMES.values()}
    for name in (*priorities, *stats):
        stats[name] = min(MOST_POINTS, stats[name] + max(0, POINTS - sum(stats.values())))
    return stats


class LoginFlow:
    """The account has the hero's name."""

    def __init__(self, login: Login, usual: Character) -> None:
        if not 0 < len(login.password.encode()) <= LONGEST_PASSWORD:
            raise Problem(f"Crossfire needs a password of up to {LONGEST_PASSWORD} letters. Set QUESTLING_PASSWORD.")
        self.has_played = False
        self._login = login
        self._usual = usual
        self._account = counted(login.name) + counted(login.password)
        self._offered: dict[str, list[str]] = {}
        self._bonuses: Counter[str] = Counter()

    def answer(self, frame: Frame) -> list[str]:
        match frame:
            case Signal("setup"):
                return [*(f"{RAW}requestinfo {topic}" for topic in TOPICS), f"{RAW}accountlogin {self._account}"]
            case Info("race_list" | "class_list" | "startingmap"):
                self._offered[frame.topic] = _listed(frame)
            case Characters(names) if self._login.name in names:
                return [f"{RAW}accountplay {self._login.name}"]
            case Characters():
                self._may_create("The account has no such character; the server keeps none that has no experience.")
                choices = self._choices()
                return [f"{RAW}requestinfo {topic}_info {choices[topic]}" for topic in ("race", "class")]
            case Info("race_info"):
                self._bonuses = Counter(_bonuses(frame))
            case Info("class_info"):
                self._bonuses.update(_bonuses(frame))
                stats = share_points(self._bonuses, self._usual.priorities)
                return [creation(self._login.name, self._login.password, {**self._choices(), **stats})]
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

    def _choices(self) -> dict[str, str]:
        """From the words of --character, in any order. What they leave open is the usual, or the server's first."""
        wishes, usual = f"_{slug(self._login.character)}_", self._usual
        choices = {}
        for choice, default in zip(CHOICES, (usual.race, usual.profession, usual.start), strict=True):
            offered = {_plain(name): name for name in self._offered.get(CHOICES[choice], ())}
            wished = max((name for name in offered if f"_{name}_" in wishes), key=len, default=default)
            wishes = wishes.replace(f"_{wished}_", "_")
            choices[choice] = offered.get(wished) or next(iter(offered.values()), "")
        if unknown := spoken(wishes).strip():
            names = (spoken(_plain(name)) for offered in self._offered.values() for name in offered)
            raise Problem(f"This server offers no '{unknown}'. Give --character some of: {', '.join(names)}.")
        return choices
