"""The few whole, legal orders that some prose may mean. A model that chooses among them cannot spell a step wrongly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from agent.core.text import one_line
from agent.language.clauses import Verbs
from agent.language.doubts import MAX_CHARACTERS
from agent.language.intent import Intent
from agent.language.nouns import Noun
from agent.language.parser import Parser
from agent.language.prose import sentences
from agent.language.shortlist.drafting import Drafter
from agent.language.shortlist.proposal import Proposal, proposals
from agent.language.shortlist.skimming import Skimmer
from agent.language.shortlist.wishes import PERSON, Wish
from agent.language.slices import finished
from agent.language.verbs import Verb

MOST_ORDERS, MOST_ALIKE = 14, 3
MOST_SENTENCES, MOST_WISHES = 12, 16


def shortlist(text: str, verbs: Sequence[Verb], nouns: Sequence[Noun], speaker: str = "") -> list[Proposal]:
    """In the order of the text. A `speaker` is whoever the text leaves unnamed, and meets its conditions."""
    known = Parser(Verbs(verbs), nouns)
    prose = [one_line(it, MAX_CHARACTERS) for it in finished(sentences(text))[:MOST_SENTENCES]]
    skimmed = (wish for it in prose for wish in Skimmer(it, known.verbs, known.names).wishes())
    wishes = _with_their_counts(list(islice(skimmed, MOST_WISHES)))
    strange = {it.name: it.sorts for wish in wishes for it in wish.mentions if not it.is_known}
    parser = Parser(known.verbs, [*nouns, *(Noun(name, sorts) for name, sorts in strange.items())])
    drafters = [Drafter(parser, wishes, at, speaker) for at, wish in enumerate(wishes) if not wish.is_aside]
    said = [it for each in drafters for it in _on_its_terms(parser, each.wish, each.as_said(), speaker)]
    named = {name for it in said for name in it.mentioned}
    guesses = [] if speaker else [it for each in drafters for it in each.guessed(named, is_all=not said)]
    strangers = [name for name, sorts in strange.items() if sorts == PERSON and proposals(known, f"find {name}")]
    return [_after_finding(it, strangers) for it in _best([*said, *guesses])]


def _with_their_counts(wishes: list[Wish]) -> list[Wish]:
    """A count may come afterwards: "We are out of coal. Three lumps should do"."""
    for before, wish in pairwise(wishes):
        if wish.number and not (wish.leads or wish.mentions):
            before.number = before.number or wish.number
    return wishes


def _after_finding(proposal: Proposal, strangers: Sequence[str]) -> Proposal:
    """An order can name only those whom the hero has met."""
    searches = tuple(f"find {name}" for name in strangers if name in proposal.mentioned)
    return replace(proposal, presupposes=tuple(dict.fromkeys((*proposal.presupposes, *searches))))


def _on_its_terms(parser: Parser, wish: Wish, deeds: list[Proposal], speaker: str) -> Iterator[Proposal]:
    for deed in deeds:
        if wish.forbids:
            order = f"never {deed.order}"
        else:
            order = f"when {wish.condition}, {deed.order}" if wish.condition and not speaker else deed.order
        yield from (replace(deed, order=it.order, meaning=it.meaning) for it in proposals(parser, order))


def _is_counted(deed: Intent) -> bool:
    return "count" in deed.args or "asking" in deed.args


def _best(found: list[Proposal]) -> list[Proposal]:
    """One for each matter comes before a second for any. A deed that is also found with a count is left out."""
    kept: list[Proposal] = []
    counted = [deed.without("count", "asking") for it in found for deed in it.deeds if _is_counted(deed)]
    for it in sorted(found, key=lambda it: -it.score):
        if len(it.deeds) == 1 and it.deeds[0] in counted:
            continue
        alike = [other for other in kept if other.matter == it.matter]
        if len(alike) < MOST_ALIKE and all(other.meaning != it.meaning for other in kept):
            kept.append(it)
    firsts = {it.matter: it for it in reversed(kept)}.values()
    kept = sorted(kept, key=lambda it: it not in firsts)[:MOST_ORDERS]
    return sorted(kept, key=lambda it: (it.matter, -it.score))
