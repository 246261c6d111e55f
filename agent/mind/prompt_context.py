"""The variables that prompt templates get. docs/prompts.md lists them."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from agent.core.clock import duration
from agent.core.keywords import keywords
from agent.core.state import Json, State
from agent.core.text import paragraphs, spoken
from agent.language.help import forms, worth_showing
from agent.language.shortlist.proposal import Proposal
from agent.mind.excerpts import excerpts

# Events about the client, of which a model can make nothing, and those that it is told of in other ways.
QUIET = ("aim", "link", "notice", "plan", "dropped", "report", "answer", "room")
UNDER_WAY = ("running", "interrupted", "waiting")
# What goes next when a request is too long, after the older events and speech, and how much of it is kept.
TRIMMED = (
    ("withheld", 1),
    ("regard", 0),
    ("people", 4),
    ("places", 8),
    ("knows", 3),
    ("events", 0),
    ("people", 0),
    ("answers", 2),
    ("knows", 1),
    ("places", 4),
    ("journal", 4),
    ("knows", 0),
    ("places", 0),
    ("speech", 0),
    ("journal", 1),
    ("answers", 1),
    ("journal", 0),
)
# A decision that was recorded by the first release lacks these.
LATER_FACTS = dict.fromkeys(
    (
        *("places", "people", "usage", "routines", "steps", "reports", "reactions", "notes", "journal", "answers"),
        *("party", "is_owner", "past", "shortlist", "order", "products", "named_recipes", "worth", "other_verbs"),
    ),
    (),
)
LONGEST_ANSWER = 4000  # characters
MOST_RECIPES = 5
BARTER = keywords("trade barter buy sell price shop pay swap offer gift rich")
LONG_SPEECH = 200
COLUMNS = re.compile(r" {3,}")
RECENT = 600.0  # seconds after which a thing is left to the summary
RECENT_SPEECH = 240.0  # "to your left" and "what do you say?" go stale sooner


def prompt_context(state: State, cause: str = "", words: str = "", offered: Sequence[Proposal] = ()) -> dict[str, Any]:
    """Plain JSON, so that a past decision can be put again to an edited prompt."""
    seen, memories, now = state.observation, state.memories, state.cues.time

    def recent(rows: list[Json], most: int, lasts: float) -> list[Json]:
        fresh = [row for row in rows if now - row["when"] < lasts][-most:]
        return [{**row, "ago": duration(max(0, now - row["when"]))} for row in fresh]

    events: dict[str, Json] = {}  # by their text, so that a repeated one is told once
    for row in memories.get("events", ()):
        text = f"Milestone: {spoken(row['text'])}" if row["kind"] == "milestone" else row["text"]
        if row["kind"] not in QUIET:
            events.pop(text, None)
            events[text] = {**row, "text": text}

    speech = recent(memories.get("speech", ()), 6, RECENT_SPEECH)
    outcomes = [text for _, text in state.outcomes]
    matter = [words] if words else [state.goal_text, state.goal, state.plans, *state.queue, *outcomes]
    journal = excerpts(state, matter, told={row["text"] for row in speech})

    shown = worth_showing(state.lexicon.verbs, keywords(state.goal_text))
    named = frozenset().union(*map(keywords, matter))
    is_bartering = not BARTER.isdisjoint(named) or any(it.intent.verb == "accept" for it in state.menu.offered)

    return {
        "name": state.name,
        "game": state.game,
        "tick": state.tick,
        "cause": cause,
        "recipes": list(seen.recipes),
        "products": list(seen.products),
        "named_recipes": [line for name, line in seen.products.items() if keywords(name) <= named][:MOST_RECIPES],
        "worth": list(seen.worth) if is_bartering else [],
        "situation": seen.situation,
        "vitals": [f"{name} {level}/{most}" for name, (level, most) in seen.vitals.items()],
        "inventory": [f"{count} {spoken(item)}" for item, count in seen.inventory.items()],
        "sees": list(seen.sees),
        "knows": list(seen.knows),
        "places": list(seen.places),
        "people": list(seen.people),
        "party": list(seen.party),
        "needs": list(seen.needs),
        "milestones": list(state.tally.get("milestones", ())),
        "aim": state.aim,
        "aim_is_suggested": state.cues.aimless,
        "aims": [{"id": aim.id, "label": aim.label} for aim in state.aims],
        "goal": state.goal,
        "plans": state.plans,
        "doing": state.doing,
        "rules": list(state.rules),
        "usage": list(state.usage),
        "examples": [form for verb in shown for form in forms(verb)] or list(state.usage),
        "other_verbs": [verb.name for verb in state.lexicon.verbs if verb not in shown],
        "routines": list(state.routines["names"]),
        "steps": [step for step in state.checklist if step["author"] == "model" and step["status"] in UNDER_WAY]
        if state.cues.planned
        else [],
        "reports": outcomes,  # under the name that they were released with
        "answers": [
            {**row, "text": paragraphs(COLUMNS.sub("  ", row["text"]), LONGEST_ANSWER)}
            for row in reversed(recent(list(state.answers), len(state.answers), RECENT))
        ],
        "journal": journal,
        "reactions": list(state.reactions),
        "notes": list(state.notes),
        "orders": [order["text"] for order in state.orders if order["status"] in ("queued", "doing")],
        "menu": [
            {"id": option.id, "label": option.label, "why": option.why, "params": list(option.params)}
            for option in state.menu.offered
        ],
        "withheld": [{"id": option.id, "reason": option.withheld} for option in state.menu.withheld[:4]],
        "events": recent(list(events.values()), 5, RECENT),
        "speech": [row for row in speech if not _is_told_at_length(row["text"], journal)],
        "summary": memories.get("summary", ""),
        "regard": [f"{row['who']}: {row['last']}" for row in memories.get("regard", ())[-3:]],
        "speaker": "",
        "is_owner": False,
        "past": [],
        "words": words,
        "order": words,
        "shortlist": by_matter(offered),
    }


def by_matter(offered: Sequence[Proposal]) -> list[list[str]]:
    return [[it.order for it in alike] for _, alike in groupby(offered, lambda it: it.matter)]


def _is_told_at_length(text: str, journal: list[str]) -> bool:
    """Speech is cut short, and the journal may hold the rest."""
    return len(text) >= LONG_SPEECH and any(text in page for page in journal)


def forget_oldest(facts: dict[str, Any]) -> bool:
    """Trim one memory to save tokens, if any is left. The rules, the goal and the menu are never trimmed."""
    dated = [name for name in ("events", "speech") if len(facts[name]) > 1]
    if dated:
        oldest = min(dated, key=lambda name: facts[name][0]["when"])
        facts[oldest] = facts[oldest][1:]
        return True
    for name, kept in TRIMMED:
        if len(facts[name]) > kept:
            facts[name] = facts[name][:-1]
            return True
    return False
