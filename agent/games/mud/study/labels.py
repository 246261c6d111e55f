"""A model labels a few lines from a fixed list. Code makes the patterns, and keeps those that fit what was seen."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any, NamedTuple

from agent.core.adviser import Adviser, SideQuestion
from agent.core.schemas import TEXT, one_of, record
from agent.games.mud.study import patterns
from agent.games.mud.study.notebook import GUESSES, Line, Notebook
from agent.games.mud.wire.listing import name_in
from agent.games.mud.world.quirks import verb_of

MOST_SHOWN = 50
MOST_DEATHS = 2  # a line that has come more often is a blow
LISTS = {"creatures": "creature", "items": "item", "players": "person"}
VERDICTS = {"far_weaker": -5, "weaker": -2, "even": 0, "stronger": 4, "far_stronger": 9}
GAUGES = ("health", "level", "experience")
DEEDS = {"blow_at_you": "struck", "foe_dies": "slain", "you_die": "death"}
HEADINGS = {"carried_heading": "carried", "worn_heading": "worn", "nothing_carried": "bare"}
LABELS = {
    "room": ("title", "exits", *LISTS),
    "sheet": (*GAUGES, *HEADINGS),
    "fight": tuple(DEEDS),
    "verdict": tuple(VERDICTS),
}


class Labelled(NamedTuple):
    line: Line
    label: str
    part: str  # of the line


class Labelling:
    def __init__(self, notebook: Notebook, adviser: Adviser) -> None:
        self._notebook = notebook
        self._state = notebook.state
        self._adviser = adviser
        self._open: tuple[str, list[Line], Future[dict[str, Any]]] | None = None
        self._asked: set[str] = set()

    def may_ask(self, matter: str) -> bool:
        is_new = matter not in (*self._asked, *self._state.profile.learning.labelled)
        return self._adviser.has_model and is_new and not self._open

    def ask(self, matter: str, lines: list[Line]) -> None:
        """`matter` is a key of LABELS, perhaps with a number after it."""
        lines, kind = list({line.text: line for line in lines}.values())[-MOST_SHOWN:], verb_of(matter)
        if not (lines and self.may_ask(matter)):
            return
        shown = [{"after": line.command, "text": line.text[: patterns.LONGEST_LINE]} for line in lines]
        facts = {"matter": kind, "lines": shown, "hero": self._state.name}
        question = SideQuestion(f"reading the server: {kind}", "labels.txt", facts, _schema(LABELS[kind]))
        self._asked.add(matter)
        self._open = matter, lines, self._adviser.ask(question)

    def collect(self) -> list[Labelled]:
        """The labels of which something has been made, once they have come."""
        if not (self._open and self._open[2].done()):
            return []
        (matter, lines, future), self._open = self._open, None
        if not (answer := future.result()):
            return []
        self._notebook.keep({"learning": {"labelled": [matter]}})
        labelled = list(_checked(answer, lines, LABELS[verb_of(matter)]))
        self._keep_colours(labelled)
        return [each for each in labelled if self._keep(each)]

    def _keep(self, labelled: Labelled) -> bool:
        line, label, part = labelled
        if label in VERDICTS:
            return keep_verdict(self._notebook, line, part, VERDICTS[label])
        if label in GAUGES:
            pattern, score = patterns.gauge(line.text, part, label), self._state.profile.commands.vitals
            return self._try("hear", "vitals", pattern, lambda it: it.reading == "prompt" or it.command == score)
        if label in HEADINGS:
            reports = self._notebook.exchange.timing.reports
            return self._try("hear", HEADINGS[label], patterns.whole(line.text, {}), lambda it: it.command in reports)
        if label in DEEDS:
            return self._keep_of_fight(line, label, part)
        return self._keep_of_room(line, label, part)

    def _keep_of_fight(self, line: Line, label: str, part: str) -> bool:
        pattern = patterns.whole(line.text, patterns.names_in(line.text, part, patterns.NAME))
        is_named = patterns.NAME in pattern or label == "you_die"
        is_rare = label == "blow_at_you" or [it.text for it in self._notebook.lines].count(line.text) <= MOST_DEATHS
        return is_named and is_rare and self._try("hear", DEEDS[label], pattern, _is_guess_in_a_fight)

    def _keep_of_room(self, line: Line, label: str, part: str) -> bool:
        layout = self._state.profile.room
        if label == "title":
            is_known = line.reading.startswith("room title")
            pattern = "" if is_known else patterns.whole(line.text, {part: patterns.NAME}, least=2)
            return bool(part) and self._try("room", "named_title", pattern, _is_guess_in_a_room)
        if label == "exits":
            pattern = "" if layout.exits.search(line.text) else patterns.whole(line.text, {part: "(?P<exits>.*?)"})
            return bool(part) and self._try("room", "exits", pattern, _is_guess_in_a_room)
        if label == "creatures" and part:
            self._state.location.vouch(name_in(part), "creature")
        is_marked = part and not line.text.strip().lower().startswith(part.lower())  # else the rest is its own prose
        pattern = patterns.whole(line.text, {part: "(?P<names>.+?)"}) if is_marked else ""
        return not line.reading.startswith(LISTS[label]) and self._try("room", label, pattern, _is_guess_in_a_room)

    def _keep_colours(self, labelled: list[Labelled]) -> None:
        """Where all the things in a colour are of one kind."""
        kinds = defaultdict(set)
        for line, label, _ in labelled:
            kinds[line.colour].add(LISTS.get(label, "").replace("person", "creature"))
        colours = {colour: min(its) for colour, its in kinds.items() if colour and len(its) == 1 and min(its)}
        if colours := {it: kind for it, kind in colours.items() if self._state.profile.room.colours.get(it) != kind}:
            self._notebook.keep({"room": {"colours": colours}})

    def _try(self, table: str, entry: str, pattern: str, may_match: Callable[[Line], object]) -> bool:
        return self._notebook.fits(pattern, may_match) and self._notebook.keep({table: {entry: [pattern]}})


def _is_guess_in_a_fight(line: Line) -> bool:
    return bool(line.foe) and line.reading in (*GUESSES, "strikes")


def _is_guess_in_a_room(line: Line) -> bool:
    is_guess = line.reading in GUESSES or line.reading.startswith(("thing", "item", "creature", "person"))
    return is_guess and (line.is_of_a_room or not line.asked)


def keep_verdict(notebook: Notebook, line: Line, name: str, levels: int) -> bool:
    """A verdict is looked for in the whole reply, so its pattern is not tied to the start of a line."""
    pattern = patterns.with_slots(line.text, patterns.names_in(line.text, name, patterns.ANYTHING), least=4)
    pattern = pattern.removeprefix(r"^\s*").removeprefix(patterns.ANYTHING)
    size_up = verb_of(notebook.state.profile.commands.size_up)
    fits = notebook.fits(pattern, lambda it: verb_of(it.command) == size_up)
    unfamiliar = {"namesakes_differ": True}  # there is no knowing that they do not
    return fits and notebook.keep({"hear": {"verdicts": [{"when": pattern, "levels": levels}]}, "dialect": unfamiliar})


def _schema(labels: tuple[str, ...]) -> dict[str, Any]:
    entry = record({"line": {"type": "integer"}, "label": one_of(labels), "part": TEXT})
    return record({"labels": {"type": "array", "items": entry}})


def _checked(answer: dict[str, Any], lines: list[Line], labels: tuple[str, ...]) -> Iterator[Labelled]:
    """The part is only looked for in the line. Nothing that the model wrote gets into a pattern."""
    entries, numbers = answer.get("labels"), range(1, len(lines) + 1)
    for entry in entries[:MOST_SHOWN] if isinstance(entries, list) else ():
        if not (isinstance(entry, dict) and entry.get("label") in labels and entry.get("line") in numbers):
            continue
        line, part = lines[int(entry["line"]) - 1], str(entry.get("part") or "").strip()
        if part in line.text:
            yield Labelled(line, entry["label"], part)
