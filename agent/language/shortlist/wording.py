"""Puts a verb and its things into words, and keeps the first wording that the parser reads as that verb."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.parser import Parser
from agent.language.shortlist.proposal import Proposal, proposals
from agent.language.shortlist.wishes import EVERYTHING, Lead, Mention
from agent.language.words import Word, english, listed


def worded(parser: Parser, lead: Lead, head: Mention, others: Mapping[str, Mention], seconds: str) -> list[Proposal]:
    """`others` are by the name of their argument."""
    rounds = others["to"].count if "to" in others else 0  # "hand them to three others"
    if rounds > 1:
        head = replace(head, name=head.key, amount="1")
    endings = [f"for {seconds} seconds"] if seconds else []
    for tails in product(*(_tails(lead, name, other) for name, other in others.items())):
        for noun, times in _nouns(lead, head):
            for opening in _openings(lead, noun):
                order, times = " ".join((opening, *tails, *endings)), max(times, rounds)
                found = proposals(parser, f"repeat {times} times: {order}" if times > 1 else order)
                if found := [it for it in found if it.deeds and it.deeds[-1].verb == lead.verb.name]:
                    return found
    return []


def _nouns(lead: Lead, head: Mention) -> Iterator[tuple[str, int]]:
    """With the rounds of a loop, which takes the place of a count that the verb cannot."""
    if lead.verb.name == "gather" and not head.amount:
        yield f"{head.name} until the pack is full", 1
    if lead.verb.effect is Effect.STORES and not head.amount and head != EVERYTHING:
        yield f"all the {head.name}", 1
    yield str(head), 1
    if head.count > 1:
        yield head.one, head.count
    yield head.name, 1


def _openings(lead: Lead, noun: str) -> Iterator[str]:
    """The words that were said come first, since a small model knows those again."""
    plain = Intent(lead.verb.name, noun).order
    if " " not in lead.words:
        yield f"{lead.words} {plain.partition(' ')[2]}"
    elif lead.verb.name not in english().links:
        yield f"{lead.words} {noun}"
    if not (_is_buying(lead) or lead.words == "put"):  # these stand for a verb only in some orders
        yield plain


def _is_buying(lead: Lead) -> bool:
    return bool(listed("buying").whole([Word(lead.words)]))


def _tails(lead: Lead, name: str, other: Mention) -> list[str]:
    if name == "for":
        return [f"for {other}"]
    if other.count > 1:
        words = other.one
    else:
        words = other.name if other.name.startswith("where") else str(replace(other, amount="the"))
    if name == "to" and _is_buying(lead):
        return [f"from {words}"]
    usual = "next to" if name == "reference" else english().links.get(f"{lead.verb.name} {name}", name)
    links = ("" if other.link == "for" else other.link, name if "person" in other.sorts else usual, usual)
    return [f"{link} {words}" for link in dict.fromkeys(links) if link]
