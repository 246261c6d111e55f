"""Whose a step is, in a party: "Ada: chop 10 wood; Bo and Cy: kill 3 goblins; everyone: go home"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agent.language.intent import Intent
from agent.language.plan import ComeBack, Node, Routine, rewritten

MEMBER = "member"  # the sort of a party's heroes
EVERYONE = "everyone"  # each of them, and all of the count
FOR_EVERYONE = ("everyone", "everybody", "each of you", "all of you", "each")
QUOTED = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d')


def assignees(node: Node) -> tuple[str, ...]:
    return node.by if isinstance(node, Intent | ComeBack | Routine) else ()


def assigned(node: Node, by: tuple[str, ...]) -> Node:
    def leaf(node: Node) -> Node:
        return replace(node, by=by) if isinstance(node, Intent | ComeBack | Routine) else node

    return rewritten([node], leaf)[0]


def assignments(text: str, members: Sequence[str]) -> list[tuple[tuple[str, ...], str]]:
    """The parts of a text, each with whose it is. Names hold until the next ones."""
    meant = dict.fromkeys(FOR_EVERYONE, EVERYONE) | {name.lower(): name for name in members}
    name = rf"\b(?:{'|'.join(map(re.escape, meant))})\b"
    names = rf"{name}(?:(?:,| and|, and) {name})*"
    opening = rf"(?:^|[;.] ?)(?:then )?({names})(?: ?[:,]| )|(?:,? then|,? and|,) ({names}) ?:"
    unquoted = QUOTED.sub(lambda quote: "_" * len(quote[0]), text)
    parts, start = [], 0
    by: tuple[str, ...] = ()
    for found in re.finditer(opening, unquoted, re.IGNORECASE):
        parts.append((by, text[start : found.start()].strip()))
        named = [meant[word.lower()] for word in re.findall(name, found[1] or found[2], re.IGNORECASE)]
        by, start = (EVERYONE,) if EVERYONE in named else tuple(dict.fromkeys(named)), found.end()
    parts.append((by, text[start:].strip()))
    return [(by, words) for by, words in parts if by or words]
