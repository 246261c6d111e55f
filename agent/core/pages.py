"""The journal in words, and which of its pages bear on a matter. Prompts and reports both read it so."""

from collections.abc import Iterator
from dataclasses import dataclass

from agent.core.keywords import keywords
from agent.core.state import Json

# By section of the journal: words that ask for the whole of it.
CUES = {
    "shops": "price cost shop store ware sell sale buy purchase cheap cheaper cheapest dearest afford browse stock",
    "trainers": "trainer train teach learn practise practice guild guildmaster skill spell",
    "quests": "quest mission task",
    "words": "said say ask talk told heard read sign hint rumour password riddle gate quest townsfolk",
    "figures": "figure stat compare better best damage examine identify",
}
TITLES = {"trainers": "Trainer {}", "quests": "Quest {}", "words": "Words of {}", "figures": "Figures of {}"}


@dataclass(frozen=True)
class Page:
    """One shop's wares, or one entry. All its words are the game's, and so not to be trusted."""

    section: str
    subject: str
    title: str
    lines: tuple[str, ...]
    when: float

    def naming(self, words: frozenset[str]) -> list[str]:
        """Its lines that hold one of the keywords. A price's coins name no ware."""
        is_shop = self.section == "shops"
        return [line for line in self.lines if words & keywords(line.rpartition(": ")[0] if is_shop else line)]

    def is_titled(self, words: frozenset[str]) -> bool:
        return bool(words & keywords(self.title) - ALL_CUES)

    def is_asked_for(self, words: frozenset[str]) -> bool:
        return bool(words & keywords(CUES[self.section]))


ALL_CUES = keywords(" ".join((*CUES.values(), *TITLES.values())))


def pages(journal: Json) -> Iterator[Page]:
    """From the API's `journal`."""
    for shop, wares in journal.get("shops", {}).items():
        when = max(ware["when"] for ware in wares)
        yield Page("shops", shop, f"Wares of {shop}", tuple(map(_priced, wares)), when)
    for section, title in TITLES.items():
        for entry in journal.get(section, ()):
            subject = entry["subject"]
            where = f", in {entry['where']}" if entry["where"] not in ("", subject) else ""
            yield Page(section, subject, title.format(subject) + where, (entry["text"],), entry["when"])


def _priced(ware: Json) -> str:
    name = f"{ware['name']} ({ware['remark']})" if ware["remark"] else ware["name"]
    return f"{name}: {ware['cost']}"
