"""Reads the clauses of one order in turn, into deeds, standing rules and a control."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from agent.language.budgets import speaks_of_budget
from agent.language.clauses import Clause, Opening, Verbs, as_typed, first_fit
from agent.language.doubts import MAX_STEPS, Doubt, Question, unclear
from agent.language.idioms import plain
from agent.language.intent import Intent
from agent.language.meanings import UNLOADING, Ambiguity, Emptying
from agent.language.names import Names, label, stems
from agent.language.nouns import Noun
from agent.language.numbers import duration_in
from agent.language.params import NOUN, Asked, Count, Named, NewName, Paces
from agent.language.phrase import Phrase
from agent.language.plan import ComeBack, Node, Reaction, Routine, Stay, insisting, leaves
from agent.language.results import Control, Understood
from agent.language.rule_reading import MARKS, RuleReading
from agent.language.verbs import Verb
from agent.language.words import Word, Words, english, listed, tail_at, texts

BRIEFLY = re.compile(r"\ba (moment|sec|bit|while)\b", re.IGNORECASE)  # filler, but for "wait here a moment"
BUT = re.compile(r"\bbut\b", re.IGNORECASE)  # before a bare noun it means "except"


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
        self.nodes: list[Node] = []
        self.rules = RuleReading(self, lenient)
        self.reactions: list[Reaction] = []
        self.controls: set[str] = set()
        self.doubts: list[Ambiguity | Emptying] = []
        self.it: Noun | None = None
        self.rivals: list[Noun] = []  # what else an "it" may be
        self.subject: Noun | None = None  # of the `when` whose steps these are
        self.stays = False

    def read(self, clauses: Sequence[Clause]) -> None:
        while clauses:
            clauses = self.read_next(clauses)

    def read_next(self, clauses: Sequence[Clause]) -> Sequence[Clause]:
        """Reads a clause with the bare nouns that follow it ("get wood and stone"), and gives the rest."""
        first = clauses[0]
        if first.joint in ("stop", "then"):
            self.rules.ruling = None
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
        if not self.rules.read(clauses[:end], words, rest):
            if "or" in (clause.joint for clause in clauses[:end]):
                raise unclear('"or" leaves the choice open')
            if items and BUT.search(self.text, first.end, items[-1].end):
                raise unclear('"but" makes an exception; name the things that are meant, or "keep" the others first')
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
        if not (self.nodes or self.rules.laid_down or self.rules.lifted or self.reactions or controls):
            raise unclear("it asks for nothing")
        if self.doubts:
            return self.doubts[0].question(self.text)
        control = cast(Control, next(iter(controls), ""))
        return Understood(
            tuple(self.nodes),
            tuple(self.rules.laid_down),
            tuple(self.rules.lifted),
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
        if self.nodes or clause.joint == "or" or (self.rules.ruling is not None and clause.joint == "and"):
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
        name = NewName().in_text(as_typed(self.text, clause.words))
        return Intent(verb.name, name) if verb and name else None

    def _back(self, clause: Clause) -> ComeBack | None:
        """A game may have a verb or a way that is called so."""
        found, rest = listed("backs").take(clause.words)
        is_own = clause.words[0].text in self.verbs.offered and len(clause.words) == 1
        if not found or is_own or self.names.find(clause.words[-1:], ["direction"]) or clause.joint == "or":
            return None
        if self.rules.ruling is not None and clause.joint == "and":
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
                    rules = self.rules.rules(as_typed(self.text, clause.words), verb, named, said)
                    self.rules.laid_down += [replace(rule, passing=True) for rule in rules]
                else:
                    self.controls.add("stop")
                return True
        return False

    def _is_item(self, clause: Clause) -> bool:
        words = plain(clause.words)
        marked = any(listed(name).leading(words) for name in (*MARKS, "stays", "stays_at"))
        begins = (
            marked
            or speaks_of_budget(words)
            or self._routine(words)
            or self._naming(clause)
            or self._back(clause)
            or self.verbs.openings(words)
            or english().controls.leading(words)
        )
        return not (begins or clause.joint == "stop" or texts(words[:1]) == ("leave",))

    def _deeds(self, first: Clause, words: Words, items: Sequence[Clause]) -> None:
        words = self._after_going_to_the_shop(words)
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

    def _after_going_to_the_shop(self, words: Words) -> Words:
        """To buy bread at the bakery is to go there first. Gives the other words."""
        deeds = [verb for verb, _, _ in self.verbs.openings(words)]
        at = next((at for at in range(2, len(words)) if words[at].text in ("at", "in", "from")), len(words))
        if not any(verb.name in ("buy", "sell") and verb.needs for verb in deeds) or not self.verbs.called("go"):
            return words
        end = at + 1 + tail_at(words[at + 1 :])
        place = words[at + 1 : end]
        is_shop = listed("shops").whole(place[-1:]) or self.names.find(listed("determiners").strip(place), ["place"])
        if not is_shop:
            return words
        it = self.it
        self._deed(self.verbs.openings([Word("go"), Word("to"), *place]), words, [])
        self.it = it
        return [*words[:at], *words[end:]]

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
        if intent.noun and "ware" in phrase.verb.sorts_of() and phrase.verb.effect.gains_goods:
            ware = phrase.found.get(NOUN) or Noun(intent.noun, frozenset())
            self.it = replace(ware, sorts=ware.sorts | {"item"})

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
