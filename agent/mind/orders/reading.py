"""Reads the clauses of one order in turn, into deeds, standing rules and a control."""

from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from agent.core.intent import Intent, Noun, Verb
from agent.core.text import one_line, spoken
from agent.core.vows import KEEP, Vow
from agent.mind.orders.clauses import Clause, Verbs
from agent.mind.orders.names import Names
from agent.mind.orders.results import MAX_STEPS, Control, Doubt, Question, Understood, unclear
from agent.mind.orders.steps import Step, checked, numbers_in, tail_at
from agent.mind.orders.words import Word, Words, english, listed, texts

MAX_CHOICES = 9
KEEPING = Verb(KEEP, "", frozenset({"item"}))
Result = TypeVar("Result")


def first_fit(
    readings: Sequence[tuple[Verb, Words, str]], read: Callable[[Verb, Words, str], Result], words: Words
) -> Result:
    """The first reading that works. If none does, the likeliest one says why."""
    doubts = []
    for reading in readings:
        try:
            return read(*reading)
        except Doubt as doubt:
            if doubt.result.final:
                raise
            doubts.append(doubt)
    raise doubts[0] if doubts else unclear(f'"{" ".join(texts(words))}" begins with no verb of this game')


def plain(words: Words) -> Words:
    """Rewords idioms, "leave X alone" and "use X to do Y"."""
    said = texts(words)
    if idiom := english().idioms.whole(words):
        return [Word(word.text) for word in english().split(idiom)]
    if len(said) > 2 and (said[0], said[-1]) == ("leave", "alone"):
        return [Word("never"), Word("fight"), *words[1:-1]]
    if said[:1] == ("use",) and "to" in said[2:-1]:
        return [*words[said.index("to") + 1 :], Word("with"), *words[1 : said.index("to")]]
    return words


class Reading:
    def __init__(self, text: str, verbs: Verbs, names: Names) -> None:
        self.text, self.verbs, self.names = text, verbs, names
        self.intents: list[Intent] = []
        self.vows: list[Vow] = []
        self.lifted: list[Vow] = []
        self.controls: set[str] = set()
        self.doubts: list[tuple[Words, list[Noun]]] = []
        self.it: Noun | None = None
        self.ruling: list[Vow] | None = None  # where "or trade" goes, while a "never" or a "you may" reaches on
        self.since = 0  # where that rule began

    def read(self, clauses: Sequence[Clause]) -> None:
        while clauses:
            clauses = self.read_next(clauses)

    def read_next(self, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """Reads a clause with the bare nouns that follow it ("get wood and stone"), and gives the rest."""
        first = clauses[0]
        if first.joint in ("stop", "then"):
            self.ruling = None
        words = plain(self._without_instead(first.words))
        if not words or self._control(first, words):
            return clauses[1:]
        end = next((n for n in range(1, len(clauses)) if not self._is_item(clauses[n])), len(clauses))
        items, rest = clauses[1:end], clauses[end:]
        if not self._rule(clauses[:end], words, rest):
            if "or" in (clause.joint for clause in clauses[:end]):
                raise unclear('"or" leaves the choice open')
            self._deeds(first, words, items)
        return rest

    def result(self) -> Understood | Question:
        controls = self.controls
        if self.intents and controls and controls <= {"stop", "replace"}:
            controls = {"replace"}
        if len(controls) > 1 or (self.intents and "pause" in controls) or (not self.intents and "replace" in controls):
            raise unclear("its parts pull different ways")
        if not (self.intents or self.vows or self.lifted or controls):
            raise unclear("it asks for nothing")
        if self.doubts:
            return self._question(*self.doubts[0])
        control = cast(Control, next(iter(controls), ""))
        return Understood(tuple(self.intents), tuple(self.vows), tuple(self.lifted), control)

    def _without_instead(self, words: Words) -> Words:
        if "instead" not in texts([*words[:1], *words[-1:]]):
            return words
        self.controls.add("replace")
        return words[1:] if words[0].text == "instead" else words[:-1]

    def _control(self, clause: Clause, words: Words) -> bool:
        control = english().controls.whole(words)
        if len(words) > 1 and words[0].text in ("stop", "quit") and words[1].text in english().inflected:
            # "Stop mining" names what is going on; "stop keeping tin" lifts a rule.
            ends = words[1].text.endswith("ing") and len(words) <= 4 and not listed("releases").leading(words)
            control = "stop" if ends and not any(listed("conditions").whole([word]) for word in words) else ""
        if not control:
            return False
        if self.intents and control == "stop" and clause.joint in ("then", "and"):
            return True  # it would stop there anyway
        if self.intents or clause.joint == "or" or (self.ruling is not None and clause.joint == "and"):
            raise unclear(f'"{" ".join(texts(words))}" comes in the middle of the order')
        self.controls.add(control)
        return True

    def _is_item(self, clause: Clause) -> bool:
        words = plain(clause.words)
        marked = any(listed(name).leading(words) for name in ("negations", "permissions", "keeps", "releases"))
        begins = marked or self.verbs.readings(words) or english().controls.leading(words)
        return not (begins or clause.joint == "stop" or texts(words[:1]) == ("leave",))

    def _deeds(self, first: Clause, words: Words, items: Sequence[Clause]) -> None:
        readings = self.verbs.readings(words)
        if first.speech:
            self.intents.append(checked(readings[0][0], "", {"text": first.speech}))
        else:
            # "Put coal and tin in the smelter": the last thing's tail serves those before it.
            last = items[-1].words if items and all(item.joint != "then" for item in items) else []
            tail = last[tail_at(last) :]
            self._deed(readings or self._heading(words), words, tail)
            for item in items:
                lead = words[: len(words) - len(readings[0][1])] if readings else []
                self._deed(self.verbs.readings([*lead, *item.words]) or self._heading(item.words), item.words, tail)
                if self.intents[-1].verb == "trade":
                    raise unclear("a trade is of one kind of goods for another")
            if items and items[-1].joint == "comma" and self.it and "person" in self.it.sorts:
                raise unclear(f"{self.it.name} may be the one spoken to")
        if first.speech and items:
            raise unclear("more follows the words to say")
        if len(self.intents) > MAX_STEPS:
            raise unclear(f"it has over {MAX_STEPS} steps", final=True)

    def _heading(self, words: Words) -> list[tuple[Verb, Words, str]]:
        """A direction needs no verb."""
        go = self.verbs.offered.get("go")
        return (
            [(Verb("go", "", go.nouns & {"direction"}, go.args & {"count"}), words, "")]
            if go and any(self.names.find([word], ["direction"]) for word in words)
            else []
        )

    def _deed(self, readings: Sequence[tuple[Verb, Words, str]], words: Words, tail: Words) -> None:
        def read(verb: Verb, rest: Words, said: str) -> tuple[Step, Intent]:
            step = Step(verb, self.names, self.it)
            return step, step.read([*rest, *tail] if tail_at(rest) == len(rest) else rest, said)

        step, intent = first_fit(readings, read, words)
        self.intents.append(intent)
        self.doubts += step.doubts
        self.it = step.it

    def _rule(self, group: Sequence[Clause], words: Words, later: Sequence[Clause]) -> bool:
        """Reads the clause as a standing rule or the lifting of one, if it is either."""
        marks = {"keeps": self.vows, "releases": self.lifted, "negations": self.vows, "permissions": self.lifted}
        mark = next((name for name in marks if listed(name).leading(words)), "")
        rest = listed(mark).take(words)[1] if mark else words
        if mark == "keeps" and rest and rest[0].text.endswith("ing") and self.verbs.readings(rest):
            mark, rest = "", words  # "keep digging"
        if mark:
            self.ruling, self.since = marks[mark], group[0].words[0].start
        if self.ruling is None or not (mark or self._still_ruling(group[0], words, later)):
            return False
        if any(clause.joint == "then" or clause.speech for clause in group[1:]) or group[0].speech:
            raise unclear("it is not plain how far the rule reaches")
        text = one_line(self.text[self.since : group[-1].words[-1].end])
        keeping = mark in ("keeps", "releases")
        readings = [(KEEPING, rest, "")] if keeping else self.verbs.readings(rest)
        lead = rest[: len(rest) - len(readings[0][1])] if readings else []
        self.ruling += first_fit(readings, lambda *reading: self._vows(text, *reading), rest)
        for item in group[1:]:
            readings = [(KEEPING, item.words, "")] if keeping else self.verbs.readings([*lead, *item.words])
            self.ruling += first_fit(readings, lambda *reading: self._vows(text, *reading), item.words)
        if keeping and not listed("negations").leading(words):
            self.ruling = None
        return True

    def _still_ruling(self, clause: Clause, words: Words, later: Sequence[Clause]) -> bool:
        """ "Never eat, fight or trade" forbids three things; "never fight, dig clay" only one."""
        run = [clause.joint]
        for following in later:
            if following.joint in ("stop", "then"):
                break
            run.append(following.joint)
        if "or" in run and self.ruling is self.vows:
            return True
        if run == ["comma"] and len(words) > 1:
            return False
        raise unclear("it is not plain how far the rule reaches")

    def _vows(self, text: str, verb: Verb, words: Words, said: str) -> list[Vow]:
        """A rule covers all that its words fit, so "never sell swords" needs no question."""
        step = Step(verb, self.names, self.it)
        numbers, words = numbers_in(step.without_particles(words))
        if numbers not in ({}, {"count": "all"}) or said in ("buy", "purchase"):
            raise unclear("a standing rule covers all of a kind, and what is given rather than got")
        if verb is not KEEPING and (not words or listed("anything").whole(words)):
            return [Vow(text, verb.name)]
        found = step.find(words, verb.nouns)
        self.it = found[0] if len(found) == 1 else None
        return [Vow(text, verb.name, noun.name) for noun in found]

    def _question(self, words: Words, nouns: list[Noun]) -> Question:
        start, end = words[0].start, words[-1].end
        if len(nouns) > MAX_CHOICES:
            raise unclear(f'"{self.text[start:end]}" fits {len(nouns)} things')
        names = [one_line(spoken(noun.name)) for noun in nouns]
        bare = [name[listed("articles").strip(english().split(name))[0].start :] for name in names]
        choices = tuple(self.text[:start] + name + self.text[end:] for name in bare)
        return Question(f"Which do you mean: {', '.join(names[:-1])} or {names[-1]}?", choices)
