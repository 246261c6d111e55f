"""Reads what follows one verb: its noun, count, instrument, container, person and place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.core.intent import Intent, Noun, Verb
from agent.core.text import spoken
from agent.orders.conditions import condition_in
from agent.orders.meanings import Ambiguity
from agent.orders.names import Names, label
from agent.orders.numbers import count_in, duration_in, numbers_in
from agent.orders.results import MAX_COUNT, unclear
from agent.orders.words import Word, Words, english, listed, texts

ME = "me"
LANDMARKS = frozenset({"structure", "container", "place", "person", "creature", "item"})
ARGUMENTS = {
    "count": "a number",
    "ordinal": "a first or a second",
    "relation": "a place",
    "had": "a number to end up with",
    "with": "a tool",
    "to": "a recipient",
    "from": "a container",
}
EVERY_SORT = LANDMARKS | {"direction"}
NEEDS = {"put": "to", "give": "to"}
AT_HAND = {"take", "drop", "put", "give", "equip", "unequip", "eat", "examine", "loot", "trade", "fight", "follow"}
AT_HAND |= {"sell", "consider"}
TAKES_ME = {"go", "follow", "talk"}
MOVES_GOODS = {"take", "drop", "put", "give"}
LONGEST_SOUGHT = 3  # words
TAKES_ALL = {"take", "get", "drop", "put"}


def sorts_of(verb: Verb, argument: str) -> frozenset[str]:
    """The sorts of noun that an argument takes; none if it is not a noun."""
    sort = {"with": "item", "for": "item", "from": "container", "to": "container" if verb.name == "put" else "person"}
    if argument in sort:
        return frozenset({sort[argument]})
    return {"noun": verb.nouns, "reference": LANDMARKS, "other": LANDMARKS}.get(argument, frozenset())


def takes_me(verb: Verb, argument: str) -> bool:
    return verb.name in TAKES_ME if argument == "noun" else "person" in sorts_of(verb, argument)


def checked(verb: Verb, noun: str, args: dict[str, str]) -> Intent:
    """The intent, if it is whole and the verb takes all its arguments."""
    for name in args:
        if name not in verb.args:
            raise unclear(f'"{verb.name}" cannot be given {ARGUMENTS.get(name, name)}')
    for name, words in (("count", ("all",)), ("asking", ()), ("ordinal", ())):
        if name in args and args[name] not in words:
            if not re.fullmatch("[0-9]+", args[name]) or not args[name].strip("0"):
                raise unclear(f"the {name} must be a whole number, from 1")
            if len(args[name]) > 9 or int(args[name]) > MAX_COUNT:
                raise unclear(f"the {name} is over {MAX_COUNT}", final=True)
    if args.get("had", "0") != "0" or ("asking" in args and "for" not in args):
        raise unclear("a number has nothing to count")
    if ("relation" in args) != ("reference" in args) or (args.get("relation") == "between") != ("other" in args):
        raise unclear("the place is only half given")
    if (need := "text" if "text" in verb.args else NEEDS.get(verb.name)) in verb.args and need not in args:
        raise unclear(f"it does not say what to {verb.name}" if need == "text" else "it does not say where, or to whom")
    stands_in = (
        (verb.name in TAKES_ALL and args.get("count") == "all")
        or (verb.name == "go" and "relation" in args)
        or (verb.name == "trade" and "count" not in args and bool(args))
    )
    if not (noun or verb.bare or stands_in or not verb.nouns):
        raise unclear(f'it does not say what "{verb.name}" is meant for')
    return Intent(verb.name, noun, args)


def tail_at(words: Words) -> int:
    """Where the first preposition or relation stands."""
    marks = (english().relations, english().prepositions)
    return next((at for at in range(len(words)) if any(m.leading(words[at:]) for m in marks)), len(words))


def _as_barter(goods: Words, tail: Words) -> tuple[Words, Words]:
    """To buy bread with coal is to trade coal for bread."""
    price: Words = []
    if texts(tail[:1]) in (("for",), ("with",), ("using",)) and (end := tail_at(tail[1:])):
        price, tail = tail[1 : end + 1], tail[end + 1 :]
    return price, [Word("for"), *goods, *tail]


@dataclass
class Step:
    """One attempt to read some words as the rest of an order to `verb`."""

    verb: Verb
    names: Names
    it: Noun | None = None  # the noun of the step before; afterwards, of this one
    rivals: Sequence[Noun] = ()  # what else an "it" may be
    doubts: list[Ambiguity] = field(default_factory=list)
    recipient: Noun | None = None  # the container that it fills
    args: dict[str, str] = field(default_factory=dict)
    kinds: list[Noun] = field(default_factory=list)  # all that the noun's words fit: "ore" is copper and tin

    def read(self, words: Words, said: str = "") -> Intent:
        """`said` is the verb as typed, where that changes the meaning."""
        seconds, words = duration_in(words)
        words, ending = self._ending(words)
        if self.verb.name == "go":
            words = self._paces(words)
        words = self._without_needless(self.without_particles(words))
        if self.verb.name in ("accept", "decline") and listed("offers").whole(words[-1:]):
            words = listed("determiners").strip(words[:-1])
        if self.verb.name in ("build", "patrol"):
            words = [
                Word("near") if word.text in ("at", "in", "inside") and "between" not in texts(words) else word
                for word in words
            ]
        if self.verb.name == "price":
            words = [Word("for") if word.text == "at" else word for word in words]
        if self.verb.name == "build" and texts(words[-1:]) == ("here",):
            words = [*words[:-1], Word("near"), words[-1]]
        if self.verb.name == "build" and words and self.names.find(words[-1:], ["direction"]):
            words = [*words, Word("of"), Word("me")]  # "a wall to the north"
        at = tail_at(words)
        head, tail = words[:at], words[at:]
        if said == "load" and texts(tail[:1]) == ("with",):
            head, tail = tail[1:], [Word("into"), *head]
        elif self.verb.name == "trade" and said in ("buy", "purchase"):
            head, tail = _as_barter(head, tail)
        while tail:
            tail = self._argument(tail)
        goods = self._recipient(head)
        numbers, head = numbers_in(goods)
        if texts(goods[:1]) in (("a",), ("an",)) and (self.verb.name in ("gather", "fight") or "asking" in self.args):
            numbers.setdefault("count", "1")  # with no count, these would mean several, or the one in sight
        for name, value in numbers.items():
            self._set(name, value)
        if self.args.get("ordinal") == "1" and "ordinal" not in self.verb.args:
            del self.args["ordinal"]  # the nearest is meant anyway
        noun = "" if not head or listed("anything").whole(head) else self._name(head, "noun")
        if noun and self._means_all(goods):
            self.args["count"] = "all"
        if self.verb.name == "go" and "count" in self.args and not (noun and self.it and "direction" in self.it.sorts):
            raise unclear("steps are counted only in a direction")
        bounds = {"seconds": seconds, "until": ""}
        if ending:
            noun, bounds["until"] = self._until(noun, ending)
        return checked(self.verb, noun, self.args).having({name: bound for name, bound in bounds.items() if bound})

    def _means_all(self, goods: Words) -> bool:
        """As in "pick up wood" and "drop the wood", but not "drop wood", "take some wood" or "give a plank"."""
        if not (self.it and self.it.bulk) or "count" in self.args:
            return False
        taking = self.verb.name == "take" or (self.verb.name == "get" and "from" in self.args)
        definite = goods[0].text in ("the", "your", "my", "those", "these")
        bare = not listed("determiners").leading(goods)
        return (definite or bare) if taking else definite and self.verb.name in MOVES_GOODS

    def without_particles(self, words: Words) -> Words:
        particles = english().particles.get(self.verb.name)
        while particles and particles.leading(words) and not english().relations.leading(words):
            words = particles.take(words)[1]
        return words

    def _ending(self, words: Words) -> tuple[Words, Words]:
        """Parts the step from the condition after "until". To wait for somebody is to wait until they are here."""
        if self.verb.name == "wait" and texts(words[:1]) == ("for",):
            return [], [Word("see"), *words[1:]]
        at = texts(words).index("until") if "until" in texts(words) else len(words)
        if at + 1 == len(words):
            raise unclear('it does not say "until" when')
        return words[:at], words[at + 1 :]

    def _until(self, noun: str, words: Words) -> tuple[str, str]:
        """The step's noun, and its condition. "Until you have 10" of what it gets is a count, and no condition."""
        condition, about = condition_in(words, self.names, self.it if noun else None)
        target = re.fullmatch(r"carried (\w[^+]*) >= (\d+)", condition)
        if target and "had" in self.verb.args and noun in ("", target[1]) and "count" not in self.args:
            self.args |= {"count": target[2], "had": "0"}
            self.it = about[0]
            return target[1], ""
        if target and target[1] == noun and self.verb.name in ("drop", "put", "give", "eat"):
            return noun, condition.replace(">=", "<=")  # it counts down
        return noun, condition

    def _without_needless(self, words: Words) -> Words:
        for at in range(len(words)):
            for use, rest in english().needless.leading(words[at:]):
                verb, sort = use.split()
                if verb == self.verb.name and self.names.find(listed("determiners").strip(rest), [sort]):
                    return words[:at]
        return words

    def _paces(self, words: Words) -> Words:
        """Takes "5 steps" out, wherever it stands."""
        for at in range(len(words)):
            count, rest = count_in(words[at:])
            if texts(words[at : at + 2]) == ("a", "step"):
                count, rest = "1", words[at + 1 :]
            if count and count != "all":
                self._set("count", count)
                return [*words[:at], *listed("units").take(rest)[1]]
        return words

    def _argument(self, words: Words) -> Words:
        """Reads one phrase such as "with the sword", and gives what follows it."""
        relation, rest = english().relations.take(words)
        if relation:
            self._set("relation", relation)
            role = "reference"
        else:
            roles = [pair for pair in english().prepositions.leading(words) if pair[0] in self.verb.args]
            if not roles or (words[0].text == "from" and roles[0][0] == "to" and self.verb.name != "trade"):
                raise unclear(f'the hero cannot {spoken(self.verb.name)} "{" ".join(texts(words))}"')
            role, rest = roles[0]
        at = tail_at(rest)
        phrase = rest[:at]
        if relation == "between" and "and" in texts(phrase):
            middle = texts(phrase).index("and")
            self._set("other", self._name(phrase[middle + 1 :], "other"))
            phrase = phrase[:middle]
        if role == "for" and (asking := count_in(phrase))[0]:
            self._set("asking", asking[0])
            phrase = asking[1]
        self._set(role, self._name(phrase, role))
        return rest[at:]

    def _recipient(self, words: Words) -> Words:
        """Takes the person out of "give Borin two hides"."""
        if self.verb.name in ("give", "trade") and "to" not in self.args:
            for at in range(len(words) - 1, 0, -1):
                person = words[:at]
                if listed("articles").whole(person[-1:]):
                    continue  # it belongs to the goods
                if texts(person) in (("me",), ("us",), ("him",), ("her",)) or self.names.find(person, ["person"]):
                    self._set("to", self._name(person, "to"))
                    return words[at:]
        return words

    def _name(self, words: Words, role: str) -> str:
        words = listed("determiners").strip(words)
        if texts(words[:1]) in (("nearest",), ("closest",)):  # which is meant anyway
            words = words[1:]
        if listed("speaker").whole(words) and takes_me(self.verb, role):
            return ME
        if role == "noun" and self._is_sought(words):
            return "_".join(texts(words))
        found = self.find(words, sorts_of(self.verb, role))
        if role == "noun":
            self.kinds = list(found)
        if role in ("with", "from", "to") or (role == "noun" and self.verb.name in AT_HAND):
            found = [noun for noun in found if noun.at_hand] or found
        if listed("pronouns").whole(words):
            found += [noun for noun in self.rivals if noun.sorts & sorts_of(self.verb, role) and noun not in found]
        if len({label(noun, noun.name).words for noun in found}) > 1:  # no answer could part two names spelt alike
            self.doubts.append(Ambiguity(words, found))
        if role == "noun":
            self.it = found[0]
        elif role == "to" and self.verb.name == "put":
            self.recipient = found[0]
        return found[0].name

    def _is_sought(self, words: Words) -> bool:
        is_name = 0 < len(words) <= LONGEST_SOUGHT and all(map(str.isalpha, texts(words)))
        is_new = not (listed("pronouns").whole(words) or self.names.find(words, EVERY_SORT))
        return self.verb.seeks and is_name and is_new

    def find(self, words: Words, sorts: frozenset[str]) -> list[Noun]:
        if not words:
            raise unclear("a name is missing")
        if not listed("pronouns").whole(words):
            found = self.names.find(words, sorts)
        else:
            found = [self.it] if self.it and self.it.sorts & sorts else []
        if not found:
            said, known = " ".join(texts(words)), self.names.find(words, EVERY_SORT)
            raise unclear(f'the hero cannot {self.verb.name} "{said}"' if known else f'the hero knows of no "{said}"')
        return found

    def _set(self, name: str, value: str) -> None:
        if name in self.args:
            raise unclear(f"it gives {ARGUMENTS.get(name, 'the same thing')} twice")
        self.args[name] = value
