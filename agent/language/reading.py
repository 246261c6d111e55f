"""Reads the clauses of one order in turn, into deeds, standing rules and a control."""

import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar, cast

from agent.core.text import one_line
from agent.language.clauses import Clause, Opening, Verbs
from agent.language.doubts import MAX_STEPS, Doubt, Question, unclear
from agent.language.intent import Intent
from agent.language.meanings import UNLOADING, Ambiguity, Emptying
from agent.language.names import Names, label, stems
from agent.language.nouns import FOOD, Noun
from agent.language.numbers import duration_in, numbers_in, reserve_in
from agent.language.params import Asked, Count, Named, NewName, Paces, Person
from agent.language.phrase import Phrase
from agent.language.plan import ComeBack, Node, Reaction, Routine, Stay, insisting, leaves
from agent.language.results import Control, Understood
from agent.language.standing_rules import AVOID, KEEP, StandingRule
from agent.language.verbs import Verb
from agent.language.words import Word, Words, english, listed, tail_at, texts

BRIEFLY = re.compile(r"\ba (moment|sec|bit|while)\b", re.IGNORECASE)  # filler, but for "wait here a moment"
KEEPING = Verb(KEEP, "", frozenset({"item"}))
AVOIDING = Verb(AVOID, "", frozenset({"creature", "person"}))
# The lists of words that begin a rule, each with whether it lifts one, and the verb that it implies.
MARKS = {
    "avoids": (False, AVOIDING),
    "approaches": (True, AVOIDING),
    "keeps": (False, KEEPING),
    "releases": (True, KEEPING),
    "negations": (False, None),
    "permissions": (True, None),
}
Result = TypeVar("Result")


def first_fit(openings: Sequence[Opening], read: Callable[[Verb, Words, str], Result], words: Words) -> Result:
    """The first opening that works. If none does, the likeliest one says why."""
    if not words:
        raise unclear("it does not say what to do")
    doubts = []
    for opening in openings:
        try:
            return read(*opening)
        except Doubt as doubt:
            if doubt.result.final:
                raise
            doubts.append(doubt)
    raise doubts[0] if doubts else unclear(f'the hero does not know how to "{words[0].text}"')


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
    def __init__(
        self,
        text: str,
        verbs: Verbs,
        names: Names,
        lenient: bool = False,
        before: str = "",
        most_steps: int = MAX_STEPS,
    ) -> None:
        self.text, self.verbs, self.names = text, verbs, names
        self.most_steps = most_steps
        self.before = before  # what was said before the text
        self.lenient = lenient  # a rule about a list holds for those parts of it that are understood
        self.nodes: list[Node] = []
        self.standing_rules: list[StandingRule] = []
        self.lifted: list[StandingRule] = []
        self.reactions: list[Reaction] = []
        self.controls: set[str] = set()
        self.doubts: list[Ambiguity | Emptying] = []
        self.it: Noun | None = None
        self.rivals: list[Noun] = []  # what else an "it" may be
        self.subject: Noun | None = None  # of the `when` whose steps these are
        self.stays = False
        # Where "or trade" goes while a "never" or a "you may" reaches on, and how that was put.
        self.ruling: list[StandingRule] | None = None
        self.marker = ""

    def read(self, clauses: Sequence[Clause]) -> None:
        while clauses:
            clauses = self.read_next(clauses)

    def read_next(self, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """Reads a clause with the bare nouns that follow it ("get wood and stone"), and gives the rest."""
        first = clauses[0]
        if first.joint in ("stop", "then"):
            self.ruling = None
        words = plain(self._without_instead(first.words))
        if node := self._routine(words) or self._naming(first) or self._back(first):
            self.nodes.append(node)
            return clauses[1:]
        if (place := listed("stays_at").take(words))[0] and self.verbs.called("go"):
            self._stay_at(place[1], words)
            return clauses[1:]
        lasting = not (BRIEFLY.search(self.text) or any(later.joint == "then" for later in clauses[1:]))
        if lasting and listed("stays").whole(first.words):
            self.stays = True
            return clauses[1:]
        if not words or self._halt(first, words) or self._control(first, words):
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
        if len(list(leaves(self.nodes))) > self.most_steps:
            raise unclear(f"it has over {self.most_steps} steps", final=True)
        if self.stays and self.nodes:
            self.nodes.append(Stay())
        elif self.stays:
            controls = controls - {"cancel", "replace"} | {"stop"}
        if controls == {"stop", "cancel"}:
            controls = {"stop"}
        if self.nodes and controls and controls <= {"stop", "cancel", "replace"}:
            controls = {"replace"}
        if len(controls) > 1 or (self.nodes and "pause" in controls) or (not self.nodes and "replace" in controls):
            raise unclear("its parts pull different ways")
        if not (self.nodes or self.standing_rules or self.lifted or self.reactions or controls):
            raise unclear("it asks for nothing")
        if self.doubts:
            return self.doubts[0].question(self.text)
        control = cast(Control, next(iter(controls), ""))
        return Understood(
            tuple(self.nodes),
            tuple(self.standing_rules),
            tuple(self.lifted),
            control,
            reactions=tuple(self.reactions),
        )

    def _stay_at(self, place: Words, words: Words) -> None:
        """Go there and stay, or else wait for as long as the order says."""
        seconds, place = duration_in(place)
        end = texts(place).index("until") if "until" in texts(place) else len(place)
        self._deed(self.verbs.openings([Word("go"), *place[:end]]), words, [])
        if seconds or place[end:]:
            time = [Word("for"), Word(seconds), Word("seconds")] if seconds else []
            self._deed(self.verbs.openings([Word("wait"), *time, *place[end:]]), words, [])
        else:
            self.stays = True

    def _without_instead(self, words: Words) -> Words:
        if "instead" not in texts([*words[:1], *words[-1:]]):
            return words
        self.controls.add("replace")
        return words[1:] if words[0].text == "instead" else words[:-1]

    def _control(self, clause: Clause, words: Words) -> bool:
        control = english().controls.whole(words)
        if not control:
            return False
        if self.nodes and control == "stop" and clause.joint in ("then", "and"):
            self.stays = True
            return True
        if self.nodes or clause.joint == "or" or (self.ruling is not None and clause.joint == "and"):
            raise unclear(f'"{" ".join(texts(words))}" comes in the middle of the order')
        self.controls.add(control)
        return True

    def _routine(self, words: Words) -> Routine | None:
        bare = listed("routine").strip(words[:-1] if texts(words[-1:]) == ("routine",) else words)
        for said in (words, bare):
            for noun in self.names.find(said, ["routine"]):
                if label(noun, noun.name).stems == stems(said):
                    return Routine(noun.name)
        return None

    def _naming(self, clause: Clause) -> Intent | None:
        verb = self.verbs.having(NewName)
        name = NewName().in_text(self._typed(clause.words))
        return Intent(verb.name, name) if verb and name else None

    def _back(self, clause: Clause) -> ComeBack | None:
        """A game may have a verb or a way that is called so."""
        found, rest = listed("backs").take(clause.words)
        is_own = clause.words[0].text in self.verbs.offered and len(clause.words) == 1
        if not found or is_own or self.names.find(clause.words[-1:], ["direction"]) or clause.joint == "or":
            return None
        if self.ruling is not None and clause.joint == "and":
            return None
        if not rest:
            return ComeBack(here=False)
        return ComeBack(here=True) if listed("back_here").whole(rest) else None

    def _halt(self, clause: Clause, words: Words) -> bool:
        """To stop mining is a rule until that is ordered again. To stop walking can only mean to stay."""
        if words[0].text not in ("stop", "quit") or len(words) < 2 or not words[1].text.endswith("ing"):
            return False
        for verb, rest, said in self.verbs.openings(words[1:]):
            with suppress(Doubt):
                if verb.forbiddable and "direction" not in verb.sorts_of():
                    named = [] if listed("speaker").whole(rest) else rest
                    rules = self._rules(self._typed(clause.words), verb, named, said)
                    self.standing_rules += [replace(rule, passing=True) for rule in rules]
                else:
                    self.controls.add("stop")
                return True
        return False

    def _typed(self, words: Words) -> str:
        return one_line(self.text[words[0].start : words[-1].end]) if words else ""

    def _is_item(self, clause: Clause) -> bool:
        words = plain(clause.words)
        marked = any(listed(name).leading(words) for name in (*MARKS, "stays", "stays_at"))
        begins = (
            marked
            or self._routine(words)
            or self._naming(clause)
            or self._back(clause)
            or self.verbs.openings(words)
            or english().controls.leading(words)
        )
        return not (begins or clause.joint == "stop" or texts(words[:1]) == ("leave",))

    def _deeds(self, first: Clause, words: Words, items: Sequence[Clause]) -> None:
        openings, start = self.verbs.openings(words), len(self.nodes)
        if first.speech:
            self._deed(openings, words, [], first.speech)
            self._insist(first, start)
        else:
            # "Put coal and tin in the smelter": the last thing's tail serves those before it.
            last = items[-1].words if items and all(item.joint != "then" for item in items) else []
            tail = last[tail_at(last) :]
            self._deed(openings or self._heading(words), words, tail)
            self._insist(first, start)
            for item in items:
                if item.joint == "then":
                    start = len(self.nodes)
                others = [] if item.joint == "then" else [*filter(None, [self.it]), *self.rivals]
                lead = words[: len(words) - len(openings[0][1])] if openings else []
                self._deed(self.verbs.openings([*lead, *item.words]) or self._heading(item.words), item.words, tail)
                self._insist(item, start)
                self.rivals += others  # "get wood and stone, then drop them"
                if any(verb.typed(Asked) for verb, _, _ in openings[:1]):
                    raise unclear("a trade is of one kind of goods for another")
            if items and items[-1].joint == "comma" and self.it and "person" in self.it.sorts:
                raise unclear(f"{self.it.name} may be the one spoken to")
        if first.speech and items:
            raise unclear("more follows the words to say")

    def _insist(self, clause: Clause, start: int) -> None:
        """In "drop the boots and the sword anyway", the last word is about both."""
        if clause.anyway:
            self.nodes[start:] = map(insisting, self.nodes[start:])

    def _heading(self, words: Words) -> list[Opening]:
        """A direction needs no verb."""
        go = self.verbs.called("go")
        if not (go and "direction" in go.sorts_of() and any(self.names.find([it], ["direction"]) for it in words)):
            return []
        paces = [param for param in go.params if isinstance(param, Paces)]
        return [(replace(go, params=(*paces, Named("direction"))), words, "")]

    def _deed(self, openings: Sequence[Opening], words: Words, tail: Words, speech: str = "") -> None:
        def read(verb: Verb, rest: Words, said: str) -> tuple[Phrase, Intent]:
            phrase = Phrase(verb, self.names, self.it, [*self.rivals, *filter(None, [self.subject])], said, self.text)
            if speech:
                phrase.set("text", speech)
            return phrase, phrase.read([*rest, *tail] if tail_at(rest) == len(rest) else rest)

        phrase, intent = first_fit(openings, read, words)
        count = phrase.verb.typed(Count)
        if count and "count" not in intent.args:
            intent = intent.having(self._count_of_them(intent, words))
        if count and count.the_is_all and intent.wants_all and len(phrase.kinds) > 1:
            self.nodes += [replace(intent, noun=kind.name) for kind in phrase.kinds]  # "all the ore"
            phrase.doubts = [doubt for doubt in phrase.doubts if doubt.nouns[0] not in phrase.kinds]
        else:
            self.nodes.append(intent)
        self.doubts += phrase.doubts
        if phrase.it and self._may_be_the_pack(phrase.it, words):
            self.doubts.append(Emptying(words, phrase.it))
        filled = phrase.found.get("to")
        self.it, self.rivals = phrase.it, [filled] if filled and "container" in filled.sorts else []

    def _count_of_them(self, intent: Intent, words: Words) -> dict[str, str]:
        """As in "get 5 stone and drop them"."""
        before = self.nodes[-1] if self.nodes else None
        if not isinstance(before, Intent) or before.noun != intent.noun or "count" not in before.args:
            return {}
        return {"count": before.args["count"]} if any(listed("pronouns").whole([word]) for word in words) else {}

    def _may_be_the_pack(self, it: Noun, words: Words) -> bool:
        """As in "go back to the chest and empty it"."""
        is_emptying = "container" in it.sorts and texts(words[-2:]) == ("empty", "it") and self.verbs.called("stow")
        return bool(is_emptying and UNLOADING.search(f"{self.before} {self.text}"))

    def _rule(self, group: Sequence[Clause], words: Words, later: Sequence[Clause]) -> bool:
        """Reads the clause as a standing rule or the lifting of one, if it is either."""
        mark, rest = self._mark(words)
        if texts(words[:1]) == ("no",) and len(rest) == len(words) - 1 > 1 and not rest[0].text.endswith("ing"):
            raise unclear('"no" may be a correction or a rule')  # "no get stone"
        lifts, implied = MARKS.get(mark, (False, None))
        if mark:
            self.ruling = self.lifted if lifts else self.standing_rules
            self.marker = self._typed(words[: len(words) - len(rest)]) or "never"
        if self.ruling is None or not (mark or self._still_ruling(group[0], words, later)):
            return False
        if any(clause.joint == "then" or clause.speech for clause in group[1:]) or group[0].speech:
            raise unclear("it is not plain how far the rule reaches")
        openings = [] if implied else self.verbs.openings(rest)
        lead = rest[: len(rest) - len(openings[0][1])] if openings else []
        # Each gets words of its own, so that "never fight or trade" is listed and lifted as two.
        rules = [(rest, f"{self.marker * (not mark)} {self._typed(group[0].words)}")]
        rules += [
            ([*lead, *it.words], f"{self.marker} {self._typed(lead)} {self._typed(it.words)}") for it in group[1:]
        ]
        for ruled, text in rules:
            openings = [(implied, ruled, "")] if implied else self.verbs.openings(ruled)
            with suppress(Doubt) if self.lenient else nullcontext():
                self.ruling += first_fit(openings, partial(self._rules, one_line(text)), ruled)
        if implied and not listed("negations").leading(words):
            self.ruling = None
        return True

    def _mark(self, words: Words) -> tuple[str, Words]:
        """To keep digging is to keep nothing, and to avoid fighting is to avoid nobody."""
        for mark, (_, implied) in MARKS.items():
            found, rest = listed(mark).take(words)
            doing = rest and rest[0].text.endswith("ing") and self.verbs.openings(rest)
            if found and not (implied and doing):
                return mark, rest
        return "", words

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
        phrase = Phrase(verb, self.names, self.it)
        if verb.typed(Person) and (partner := _partner(words)):
            found = phrase.find(listed("determiners").strip(partner), verb.sorts_of("to"))
            return [StandingRule(text, verb.name, noun.name) for noun in found]
        words = listed("least").strip(phrase.without_particles(words))
        numbers, words = numbers_in(reserve_in(words) if verb is KEEPING else words)
        count = int(numbers.pop("count")[:9]) if verb is KEEPING and numbers.get("count", "").isdecimal() else 0
        is_half_a_trade = verb.typed(Asked) and listed("buying").whole([Word(said)])
        if numbers not in ({}, {"count": "all"}) or is_half_a_trade:
            raise unclear("a rule can forbid only a whole kind of deed or goods, or keep a number of something")
        if verb not in (KEEPING, AVOIDING) and (not words or listed("anything").whole(words)):
            return [StandingRule(text, verb.name)]
        foods = [noun for noun in self.names.of_sort(FOOD) if noun.sorts & verb.sorts_of()]
        found = foods if foods and listed("food").whole(words) else phrase.find(words, verb.sorts_of())
        self.it = found[0] if len(found) == 1 else None
        return [StandingRule(text, verb.name, noun.name, count=count, edible=noun in foods) for noun in found]
