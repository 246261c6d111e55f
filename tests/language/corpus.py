"""Scores the parser on a file of orders. `python -m tests.language.corpus` prints the rates.

A meaning is `?` (ask which), `-` (do nothing), or parts joined by ` ; `: `!control`, `verb noun argument=value`,
`never verb noun` (a standing rule), `lift verb noun` and `when condition order`.
`[realm]`, `[mud]` or `[staged]` sets the vocabulary.
"""

from collections import Counter
from pathlib import Path

from agent.language.clauses import Verbs
from agent.language.doubts import Question, Unclear
from agent.language.goal import GoalParser
from agent.language.parser import Parser, named_places, parse
from agent.language.plan import ComeBack, Loop, Routine, Stay
from agent.language.prose import sentences
from agent.language.results import joined
from tests.language.worlds import WORLDS

SETS = ("tuned", "held_out", "players_tuned", "players_held_out")
ARGUMENTS = (
    "count",
    "ordinal",
    "with",
    "from",
    "for",
    "asking",
    "had",
    "to",
    "relation",
    "reference",
    "other",
    "text",
    "seconds",
    "until",
    "anyway",
)


def notation(condition):
    limit = f"{'>=' if condition.at_least else '<='} {condition.amount}{'%' if condition.percent else ''}"
    return " ".join(filter(None, (condition.gauge, "+".join(condition.nouns), limit)))


def _deed(verb, noun, args, bounds):
    args = {**args, "seconds": bounds.seconds, "until": bounds.until and notation(bounds.until)}
    return [verb, noun, *(f"{name}={args[name]}" for name in ARGUMENTS if args.get(name))]


def written(nodes):
    for node in nodes:
        match node:
            case Loop():
                yield ["@loop"]
                yield from written(node.body)
                yield _deed("@repeat", "", {"count": node.times}, node)
            case ComeBack():
                yield ["@back", "here" if node.here else ""]
            case Routine():
                yield ["@routine", node.name]
            case Stay():
                yield ["@stay"]
            case _:
                flags = {"had": node.in_all and "0", "anyway": node.anyway and "yes"}
                yield _deed(node.verb, node.noun, {**node.args, **flags}, node)


def meaning(parsed):
    if isinstance(parsed, Unclear):
        return "-"
    if isinstance(parsed, Question):
        return "?"
    parts = [[f"!{parsed.control}"]] if parsed.control else []
    parts += written(parsed.nodes)
    parts += [["never", rule.verb, rule.noun] for rule in parsed.standing_rules]
    parts += [["lift", rule.verb, rule.noun] for rule in parsed.lifted]
    parts += [["when", notation(it.condition), *(deed.order for deed in it.body)] for it in parsed.reactions]
    return " ; ".join(" ".join(filter(None, part)) for part in parts)


def read_goal(text, verbs, nouns):
    parser, found = GoalParser(Parser(Verbs(verbs), [*nouns, *named_places(text)])), []

    def work():
        prose = yield from sentences(text)
        for before, sentence in zip(["", *prose], prose, strict=False):
            found.append((yield from parser.read(sentence, before)).meaning)

    list(work())
    return joined(found)


def marked(name):
    """Each order of a file, with its mark and what was made of it."""
    for line in Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            world = WORLDS[line.strip("[]")]()
        elif not line.startswith("#"):
            order, label = line.split(" => ")
            got = meaning(parse(order, *world))
            yield order, "right" if got == label.replace('"', "") else "passed on" if got in "?-" else "wrong", got


def marks(name):
    return Counter(mark for _, mark, _ in marked(name))


if __name__ == "__main__":
    for name in SETS:
        tally = marks(name)
        print(name, *(f"{mark}: {tally[mark]}/{tally.total()}" for mark in ("right", "passed on", "wrong")), sep="  ")
