"""What a picture means. The wire does not say, so it is guessed from the name until play has shown otherwise."""

from dataclasses import dataclass, replace

from agent.games.crossfire.rules import Rules, guesser
from agent.games.crossfire.world.pictures import Pictures, stem
from agent.memory import Memory
from agent.memory.ledger import Ledger

CONVINCING = 3  # cells
BUILT = ("door", "barrier", "wall")
ROLE_BY_TYPE = {25011: "exit", 25012: "exit", 25021: "sign", 25042: "lever"}  # of an item underfoot


@dataclass(frozen=True)
class Evidence:
    blocked: int = 0  # cells with this picture on top that could not be entered
    passed: int = 0
    role: str = ""  # as the server gave it for something underfoot


class Lore:
    def __init__(self, rules: Rules, pictures: Pictures, memory: Memory) -> None:
        self.evidence: Ledger[Evidence] = memory.add_ledger("evidence", Evidence, 4000)
        self.version = 0  # grows whenever a role changes
        self._guess_role = guesser(rules.scenery)
        self._guess_nature = guesser(rules.creatures_by_name)
        self._pictures = pictures

    def is_folk(self, picture: str) -> bool:
        """Townsfolk who never move are sent among the items."""
        return self._guess_nature(stem(picture)) == "folk"

    def _key(self, picture: str) -> str:
        """A gate is open in some of its frames and shut in others."""
        return picture if self._guess_role(stem(picture)) == "gate" else stem(picture)

    def role(self, picture: str, is_floor: bool = False) -> str:
        """wall, door, barrier (to be broken), gate (shut), exit, lever, sign, hazard, generator, or nothing of note."""
        guessed = self._guess_role(stem(picture))
        known = self.evidence.get(self._key(picture), Evidence())
        if known.role:
            return known.role
        if guessed == "gate":
            return "gate" if known.blocked > known.passed else ""
        if guessed == "wall" and known.passed >= CONVINCING > known.blocked:
            return ""
        if guessed == "building" or (not guessed and self._pictures.size(picture) >= (2, 2)):
            return "" if is_floor else "exit"
        return guessed or ("wall" if known.blocked >= CONVINCING and not known.passed else "")

    def is_built(self, picture: str) -> bool:
        """Of what is sent among the living. A weak wall is no creature, though others with its look let one through."""
        return self.role(picture) in BUILT or self._guess_role(stem(picture)) == "wall"

    def has_been_passed(self, picture: str) -> bool:
        return self.evidence.get(self._key(picture), Evidence()).passed > 0

    def learn(self, picture: str, *, blocked: int = 0, passed: int = 0, role: str = "") -> None:
        key, before = self._key(picture), self.role(picture)
        old = self.evidence.get(key, Evidence())
        new = replace(
            old,
            blocked=min(CONVINCING, old.blocked + blocked),
            passed=min(CONVINCING, old.passed + passed),
            role=role or old.role,
        )
        if new != old:
            self.evidence.put(key, new)
            if self.role(picture) != before:
                self.version += 1
