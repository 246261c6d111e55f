"""Reads the clauses of one order in turn, into deeds, standing rules and a control."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from typing import TypeVar, cast

from agent.core.intent import Intent, Noun, Verb
from agent.core.standing_rules import KEEP, StandingRule
from agent.core.text import one_line, spoken
from agent.orders.clauses import Clause, Opening, Verbs
from agent.orders.names import Names, label
from agent.orders.results import MAX_STEPS, Control, Doubt, Question, Understood, unclear
from agent.orders.steps import Step, checked, numbers_in, sorts_of, tail_at
from agent.orders.words import Word, Words, english, listed, texts

MAX_CHOICES = 9
KEEPING = Verb(KEEP, "", frozenset({"item"}))
DEALINGS = ("trade", "give")  # a rule about these may name the other party
Result = TypeVar("Result")


def first_fit(openings: Sequence[Opening], read: Callable[[Verb, Words, str], Result], words: Words) -> Result:
    """The first opening that works. If none does, the likeliest one says why."""
    if not words:
        raise unclear("it breaks off before a verb")
    doubts = []
    for opening in openings:
        try:
            return read(*opening)
        except Doubt as doubt:
            if doubt.result.final:
                raise
            doubts.append(doubt)
    raise doubts[0] if doubts else unclear(f'"{" ".join(texts(words))}" begins with no verb of this game')


def plain(words: Words) -> Words:
    """Rewords idioms, "leave X alone", "keep X safe" and "use X to do Y"."""
    said = texts(words)
    if idiom := english().idioms.whole(words):
        return [Word(word.text) for word in english().split(idiom)]
    if len(said) > 2 and (said[0], said[-1]) == ("leave", "alone"):
        return [Word("never"), Word("fight"), *words[1:-1]]
    if len(said) > 2 and (said[0], said[-1]) == ("keep", "safe"):
        return words[:-1]
    if said[:1] == ("use",) and "to" in said[2:-1]:
        return [*words[said.index("to") + 1 :], Word("with"), *words[1 : said.index("to")]]
    return words


def _partner(words: Words) -> Words:
    """The person in "with Borin" or "anything to Borin"."""
    after = english().prepositions.leading(listed("anything").take(words)[1])
    return next((rest for role, rest in after if role == "to"), [])


class Reading:
    def __init__(self, text: str, verbs: Verbs, names: Names, lenient: bool = False) -> None:
        self.text, self.verbs, self.names = text, verbs, names
        self.lenient = lenient  # a rule about a list holds for those parts of it that are understood
        self.intents: list[Intent] = []
        self.standing_rules: list[StandingRule] = []
        self.lifted: list[StandingRule] = []
        self.controls: set[str] = set()
        self.doubts: list[tuple[Words, list[Noun]]] = []
        self.it: Noun | None = None
        self.ruling: list[StandingRule] | None = (
            None  # where "or trade" goes, while a "never" or a "you may" reaches on
        )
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
        if not (self.intents or self.standing_rules or self.lifted or controls):
            raise unclear("it asks for nothing")
        if self.doubts:
            return self._question(*self.doubts[0])
        control = cast(Control, next(iter(controls), ""))
        return Understood(tuple(self.intents), tuple(self.standing_rules), tuple(self.lifted), control)

    def _without_instead(self, words: Words) -> Words:
        if "instead" not in texts([*words[:1], *words[-1:]]):
            return words
        self.controls.add("replace")
        return words[1:] if words[0].text == "instead" else words[:-1]

    def _control(self, clause: Clause, words: Words) -> bool:
        control = english().controls.whole(words)
        if words[0].text in ("stop", "quit") and self._is_ongoing(words[1:]):
            control = "stop"
        if not control:
            return False
        if self.intents and control == "stop" and clause.joint in ("then", "and"):
            return True  # it would stop there anyway
        if self.intents or clause.joint == "or" or (self.ruling is not None and clause.joint == "and"):
            raise unclear(f'"{" ".join(texts(words))}" comes in the middle of the order')
        self.controls.add(control)
        return True

    def _is_ongoing(self, words: Words) -> bool:
        """Whether the words name a deed under way, as in "stop mining tin"."""
        if words and words[0].text.endswith("ing"):
            for verb, rest, said in self.verbs.openings(words):
                with suppress(Doubt):
                    return not rest or bool(Step(verb, self.names).read(rest, said))
        return False

    def _is_item(self, clause: Clause) -> bool:
        words = plain(clause.words)
        marked = any(listed(name).leading(words) for name in ("negations", "permissions", "keeps", "releases"))
        begins = marked or self.verbs.openings(words) or english().controls.leading(words)
        return not (begins or clause.joint == "stop" or texts(words[:1]) == ("leave",))

    def _deeds(self, first: Clause, words: Words, items: Sequence[Clause]) -> None:
        openings = self.verbs.openings(words)
        if first.speech:
            self.intents.append(checked(openings[0][0], "", {"text": first.speech}))
        else:
            # "Put coal and tin in the smelter": the last thing's tail serves those before it.
            last = items[-1].words if items and all(item.joint != "then" for item in items) else []
            tail = last[tail_at(last) :]
            self._deed(openings or self._heading(words), words, tail)
            for item in items:
                lead = words[: len(words) - len(openings[0][1])] if openings else []
                self._deed(self.verbs.openings([*lead, *item.words]) or self._heading(item.words), item.words, tail)
                if self.intents[-1].verb == "trade":
                    raise unclear("a trade is of one kind of goods for another")
            if items and items[-1].joint == "comma" and self.it and "person" in self.it.sorts:
                raise unclear(f"{self.it.name} may be the one spoken to")
        if first.speech and items:
            raise unclear("more follows the words to say")
        if len(self.intents) > MAX_STEPS:
            raise unclear(f"it has over {MAX_STEPS} steps", final=True)

    def _heading(self, words: Words) -> list[Opening]:
        """A direction needs no verb."""
        go = self.verbs.offered.get("go")
        if go is None or not any(self.names.find([word], ["direction"]) for word in words):
            return []
        return [(Verb("go", "", go.nouns & {"direction"}, go.args & {"count"}), words, "")]

    def _deed(self, openings: Sequence[Opening], words: Words, tail: Words) -> None:
        def read(verb: Verb, rest: Words, said: str) -> tuple[Step, Intent]:
            step = Step(verb, self.names, self.it)
            return step, step.read([*rest, *tail] if tail_at(rest) == len(rest) else rest, said)

        step, intent = first_fit(openings, read, words)
        before = self.intents[-1] if self.intents else intent
        same = before.noun == intent.noun and any(listed("pronouns").whole([word]) for word in words)
        if same and "count" in before.args and "count" in step.verb.args and "count" not in intent.args:
            intent = intent.having({"count": before.args["count"]})  # "get 5 stone and drop them"
        self.intents.append(intent)
        self.doubts += step.doubts
        self.it = step.it

    def _rule(self, group: Sequence[Clause], words: Words, later: Sequence[Clause]) -> bool:
        """Reads the clause as a standing rule or the lifting of one, if it is either."""
        marks = {
            "keeps": self.standing_rules,
            "releases": self.lifted,
            "negations": self.standing_rules,
            "permissions": self.lifted,
        }
        mark = next((name for name in marks if listed(name).leading(words)), "")
        rest = listed(mark).take(words)[1] if mark else words
        if mark == "keeps" and rest and rest[0].text.endswith("ing") and self.verbs.openings(rest):
            mark, rest = "", words  # "keep digging"
        if texts(words[:1]) == ("no",) and len(rest) == len(words) - 1 > 1 and not rest[0].text.endswith("ing"):
            raise unclear('"no" may be a correction or a rule')  # "no get stone"
        if mark:
            self.ruling, self.since = marks[mark], group[0].words[0].start
        if self.ruling is None or not (mark or self._still_ruling(group[0], words, later)):
            return False
        if any(clause.joint == "then" or clause.speech for clause in group[1:]) or group[0].speech:
            raise unclear("it is not plain how far the rule reaches")
        text = one_line(self.text[self.since : group[-1].words[-1].end])
        keeping = mark in ("keeps", "releases")
        openings = [] if keeping else self.verbs.openings(rest)
        lead = rest[: len(rest) - len(openings[0][1])] if openings else []
        for phrase in (rest, *([*lead, *item.words] for item in group[1:])):
            openings = [(KEEPING, phrase, "")] if keeping else self.verbs.openings(phrase)
            with suppress(Doubt) if self.lenient else nullcontext():
                self.ruling += first_fit(openings, lambda *opening: self._rules(text, *opening), phrase)
        if keeping and not listed("negations").leading(words):
            self.ruling = None
        return True

    def _still_ruling(self, clause: Clause, words: Words, later: Sequence[Clause]) -> bool:
        """A rule reaches on in "never eat, fight or trade", not in "never eat, dig clay"."""
        run = [clause.joint]
        for following in later:
            if following.joint in ("stop", "then"):
                break
            run.append(following.joint)
        if "or" in run and self.ruling is self.standing_rules:
            return True
        if run == ["comma"] and len(words) > 1:
            return False
        raise unclear("it is not plain how far the rule reaches")

    def _rules(self, text: str, verb: Verb, words: Words, said: str) -> list[StandingRule]:
        """A rule covers all that its words fit, so "never sell swords" needs no question."""
        step = Step(verb, self.names, self.it)
        if verb.name in DEALINGS and (partner := _partner(words)):
            found = step.find(listed("determiners").strip(partner), sorts_of(verb, "to"))
            return [StandingRule(text, verb.name, noun.name) for noun in found]
        numbers, words = numbers_in(step.without_particles(words))
        if numbers not in ({}, {"count": "all"}) or said in ("buy", "purchase"):
            raise unclear("a standing rule covers all of a kind, and what is given rather than got")
        if verb is not KEEPING and (not words or listed("anything").whole(words)):
            return [StandingRule(text, verb.name)]
        found = step.find(words, verb.nouns)
        self.it = found[0] if len(found) == 1 else None
        return [StandingRule(text, verb.name, noun.name) for noun in found]

    def _question(self, words: Words, nouns: list[Noun]) -> Question:
        start, end = words[0].start, words[-1].end
        if len(nouns) > MAX_CHOICES:
            raise unclear(f'"{self.text[start:end]}" fits {len(nouns)} things')
        names = [one_line(spoken(noun.name)) for noun in nouns]
        bare = [name[label(noun, name).start :] for noun, name in zip(nouns, names, strict=True)]
        choices = tuple(self.text[:start] + name + self.text[end:] for name in bare)
        return Question(f"Which do you mean: {', '.join(names[:-1])} or {names[-1]}?", choices)
