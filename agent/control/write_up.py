"""The reports that code writes: from the deeds done, the pack and the journal. No model takes part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from agent.core.game import Observation
from agent.core.keywords import keywords
from agent.core.pages import ALL_CUES, Page
from agent.core.state import Json
from agent.core.text import spoken

ABOUT_THE_HERO = keywords(
    "status progress deed doing pack inventory carry health mana experience level money paid spent happened"
)
EVERYTHING = keywords("journal learnt")


@dataclass(frozen=True)
class WriteUp:
    goal: str
    deeds: Mapping[str, int]
    answers: Sequence[Json]  # to typed commands
    seen: Observation
    pages: Sequence[Page]

    def on_goal(self, opening: str = "") -> str:
        """With the pages that bear on the goal, or on what was done for it."""
        pages = self._bearing_on(keywords(self.goal)) or self._bearing_on(keywords(" ".join(self.deeds)))
        return _joined(opening, *self._own_account(), *map(_page, pages))

    def on_topic(self, topic: str) -> str:
        words = keywords(topic)
        if not words:
            return self.on_goal()
        if words & EVERYTHING:
            return _joined(*map(_page, self.pages)) or "The journal is empty."
        found = [_page(page) for page in self._bearing_on(words)]
        if words & ABOUT_THE_HERO:
            return _joined(*self._own_account(), *found)
        return _joined(*found) or self.on_goal(f'The journal holds nothing on "{topic}".')

    def _bearing_on(self, words: frozenset[str]) -> list[Page]:
        """What is named, such as one shop or one ware; failing that, the sections that are asked for."""
        asked = [page for page in self.pages if page.is_asked_for(words)]
        titled = [page for page in asked or self.pages if page.is_titled(words)]
        naming = [replace(page, lines=tuple(page.naming(words - ALL_CUES))) for page in asked or self.pages]
        named = [page for page in naming if page.lines and not page.is_titled(words)]
        return [*titled, *named] or asked

    def _own_account(self) -> list[str]:
        deeds = [f"{words} ({times} times)" if times > 1 else words for words, times in self.deeds.items()]
        answers = [f'The answer to "{answer["command"]}":\n{answer["text"]}' for answer in self.answers]
        return [_listed("Last deeds", deeds) if deeds else "No deed has been done.", _standing(self.seen), *answers]


def _standing(seen: Observation) -> str:
    vitals = [f"{name} {level}/{most}" for name, (level, most) in seen.vitals.items()]
    now = ", ".join(filter(None, (seen.sheet.get("career"), *vitals, seen.sheet.get("money"))))
    goods = ", ".join(f"{count} {spoken(item)}" for item, count in seen.inventory.items()) or "nothing"
    return f"Now: {now}.\nCarrying: {goods}." if now else f"Carrying: {goods}."


def _page(page: Page) -> str:
    return _listed(page.title, page.lines) if page.section == "shops" else f'{page.title}: "{page.lines[0]}"'


def _listed(title: str, lines: Sequence[str]) -> str:
    return "\n".join([f"{title}:", *(f"- {line}" for line in lines)])


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
