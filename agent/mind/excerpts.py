"""What the journal holds that bears on the goal, the order or the plan, within a budget."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from agent.core.keywords import keywords
from agent.core.pages import ALL_CUES, Page, pages
from agent.core.state import State

BUDGET = 2000  # characters
LEAST_SHARE = 300  # of one page
MOST_PAGES = 8
MOST_SHOPS = 8  # that are only named
FRESH = 120.0  # seconds for which a page bears on whatever the hero is doing
WHEREABOUTS = 120  # characters at the head of the situation


@dataclass(frozen=True)
class Interest:
    words: frozenset[str]
    whereabouts: str
    now: float

    def is_at_hand(self, page: Page) -> bool:
        if page.section == "shops" and page.subject.lower() in self.whereabouts:
            return True
        return page.section != "figures" and self.now - page.when < FRESH

    def weight(self, page: Page) -> tuple[bool, bool, bool]:
        is_named = page.is_titled(self.words) or bool(page.naming(self.words - ALL_CUES))
        return is_named, page.is_asked_for(self.words), self.is_at_hand(page)

    def lines(self, page: Page) -> list[str]:
        """Those that are named come first. The rest follow if the whole list is wanted."""
        named = page.naming(self.words - ALL_CUES)
        is_wanted = page.is_asked_for(self.words) or page.is_titled(self.words) or self.is_at_hand(page)
        return list(dict.fromkeys((*named, *page.lines))) if is_wanted else named


def excerpts(state: State, matter: Iterable[str], told: Collection[str]) -> list[str]:
    """The most telling first. Words that the prompt has `told` already are left out."""
    words = frozenset().union(*map(keywords, matter))
    interest = Interest(words, state.observation.situation[:WHEREABOUTS].lower(), state.cues.time)
    known = [page for page in pages(state.journal) if page.lines[0] not in told]
    bearing = [page for page in known if any(interest.weight(page))]
    chosen = sorted(bearing, key=lambda page: (interest.weight(page), page.when), reverse=True)[:MOST_PAGES]
    found, room = [], BUDGET
    for at, page in enumerate(chosen):
        lines = interest.lines(page)
        if _length(page, lines[:1]) > room:
            break
        for_the_rest = sum(min(_length(it, interest.lines(it)), room // (len(chosen) - at)) for it in chosen[at + 1 :])
        found.append(_excerpt(page, lines, min(room, max(LEAST_SHARE, room - for_the_rest))))
        room -= len(found[-1])
    others = [page.subject for page in known if page.section == "shops" and page not in chosen[: len(found)]]
    return [*found, f"Wares are noted too for: {'; '.join(others[:MOST_SHOPS])}"] if others else found


def _length(page: Page, lines: list[str]) -> int:
    return len(page.title) + sum(len(line) + 2 for line in lines)


def _excerpt(page: Page, lines: list[str], room: int) -> str:
    shown = 1
    while shown < len(lines) and _length(page, lines[: shown + 1]) <= room:
        shown += 1
    more = f"; and {len(page.lines) - shown} more" if shown < len(page.lines) else ""
    return f"{page.title}: {'; '.join(lines[:shown])}{more}"
