"""Skims a sentence that the parser may not be able to read. Words that cannot be accounted for are passed over."""

from dataclasses import replace

from agent.language.clauses import Verbs, joint_in
from agent.language.effect import Effect
from agent.language.names import Names
from agent.language.nouns import COIN
from agent.language.numbers import count_in
from agent.language.shortlist.mentions import Mentions
from agent.language.shortlist.wishes import EVERYTHING, PERSON, Lead, Mention, Wish
from agent.language.words import Word, Words, english, listed, texts


class Skimmer:
    def __init__(self, text: str, verbs: Verbs, names: Names) -> None:
        self._text = text
        self._verbs = verbs
        self._words = names.read(text)
        self._mentions = Mentions(text, verbs, names)
        self._wishes = [Wish()]
        self._amount = self._link = ""  # for the next thing that is named
        self._forbids = self._is_aside = False  # up to the end of the clause
        self._condition = ""
        self._subclause = ""  # the word that opened one. What it names is no object of the verb
        self._turn = 0
        self._before: Words = []  # the words that have been read
        self._named_up_to = 0

    @property
    def _wish(self) -> Wish:
        return self._wishes[-1]

    def wishes(self) -> list[Wish]:
        words: Words = self._words
        readers = (self._when, self._negation, self._joint, self._verb, self._pointer, self._thing, self._small_word)
        while words:
            words = next(rest for read in readers if (rest := read(words)) is not None)
            self._before = self._words[: len(self._words) - len(words)]
        self._end_phrase()
        wishes = [wish for wish in self._wishes if wish.leads or wish.mentions or wish.comes_back or wish.number]
        return sorted(wishes, key=lambda wish: wish.turn)

    def _begin(self, wish: Wish) -> None:
        self._amount = self._link = self._subclause = ""
        wish.forbids, wish.is_aside = self._forbids, self._is_aside
        wish.condition, wish.turn = self._condition, self._turn
        self._wishes.append(wish)

    def _end_phrase(self) -> None:
        """A number or a preposition with nothing after it is about something named before."""
        wish = self._wish
        if self._amount.isdecimal() and not (wish.number or self._subclause):
            wish.number, wish.points_back = self._amount, True
        if self._link == "inside":
            wish.link_back, wish.points_back = self._link, True
        self._amount = self._link = ""

    # Each of these gives the words after those that it has read, or None if they are not of its kind.

    def _when(self, words: Words) -> Words | None:
        found, rest = listed("standing_whens").take(words)
        if not (found and rest):
            return None
        is_concession = texts(self._before[-1:]) == ("even",)
        self._is_aside, self._condition = True, "" if is_concession else " ".join(texts(_clause(rest)))
        self._begin(Wish())
        return rest

    def _negation(self, words: Words) -> Words | None:
        found, rest = listed("negations").take(words)
        if not found:
            found, rest = listed("sparing").take(words)
            is_hint = len(english().hints.take(words)[1]) < len(rest)  # "keep her company"
            found = "" if is_hint or (rest and rest[0].text.endswith("ing")) else found
        if not found:
            return None
        self._end_phrase()
        self._forbids = True
        self._begin(Wish())
        return rest

    def _joint(self, words: Words) -> Words | None:
        joint, rest = _joint_in(words)
        if not joint:
            return None
        self._end_phrase()
        self._turn = 0 if joint not in ("or", "and") else self._turn
        if (self._forbids or self._is_aside) and joint not in ("or", "and"):
            self._forbids = self._is_aside = False
            self._begin(Wish())
        return rest

    def _verb(self, words: Words) -> Words | None:
        clause = _clause(words)
        if self._is_aside or not self._may_be_a_verb(words):
            return None
        leads, length = self._leads(words, clause)
        found, rest = listed("backs").take(clause)
        is_back = found and len(clause) - len(rest) >= length
        if is_back and texts(self._before[-1:]) == ("i",):
            return words[len(clause) - len(rest) :]
        if is_back and not any(self._mentions.known(rest[at:]) for at in range(len(rest))):
            self._begin(Wish(comes_back=True))
            return words[len(clause) - len(rest) :]
        if not leads:
            return None
        if texts(clause[-1:]) == ("alone",):
            self._forbids, leads = True, self._leads([Word("fight")], [Word("fight")])[0]
        follows_a_thing = self._named_up_to == len(self._before) > 0
        is_passive = follows_a_thing and leads[0].verb.effect is Effect.STORES  # "I want 100 stone put by"
        typed = "" if words[0].text.endswith("ing") else self._text[words[0].start : clause[-1].end]
        self._begin(Wish(leads, clause, typed, points_back=is_passive))
        return words[length:]

    def _pointer(self, words: Words) -> Words | None:
        found, rest = listed("pointers").take(words)
        if not found or (words[0].text in ("some", "her") and self._mentions.at(rest[:1] or words, True)):
            return None
        wish = self._wish
        wish.points_back = True
        wish.points_to_several |= words[0].text in ("them", "both", "each")
        follows_the_verb = wish.leads and len(wish.clause) == len(_clause(words)) + 1  # "pick him five"
        if (self._link == "for" or follows_the_verb) and words[0].text in ("him", "her"):
            wish.is_for_somebody = True
        else:
            wish.link_back = wish.link_back or self._link or ("at" if words[0].text == "there" else "")
        self._end_phrase()
        return rest

    def _thing(self, words: Words) -> Words | None:
        wish, before = self._wish, self._before
        follows = bool(wish.mentions) and self._named_up_to == len(before)
        is_listed = texts(before[-1:]) in (("and",), ("some",))
        is_object = wish.leads and (is_listed or not (wish.mentions or wish.points_back))
        is_due = bool(self._amount or is_object or (follows and "direction" in wish.mentions[-1].sorts))
        found = (EVERYTHING, 1) if words[0].text == EVERYTHING.name else self._mentions.at(words, is_due)
        if not found:
            return None
        mention = replace(found[0], amount=self._amount, link=self._link or self._subclause)
        if follows and wish.mentions[-1].sorts != PERSON and "direction" not in mention.sorts:
            mention = self._of_a_kind(wish.mentions.pop(), mention)
        elif follows and wish.mentions[-1].link == "for":  # "for Tom's coal"
            mention, wish.mentions[-1] = replace(mention, link="for"), replace(wish.mentions[-1], link="to")
        elif listed("pointing").whole(before[-2:-1]) and self._mentions.describes(before[-1]):
            mention = self._of_a_kind(replace(mention, name=before[-1].text), mention)
        if COIN not in mention.sorts:
            wish.mentions.append(mention)
        wish.is_for_somebody |= mention.link == "for" and mention.sorts == PERSON
        self._amount, self._link, self._named_up_to = "", "", len(self._before) + found[1]
        return words[found[1] :]

    def _of_a_kind(self, kind: Mention, thing: Mention) -> Mention:
        """Goblin hides are hides. A small sword may be something that the hero has not heard of."""
        if self._mentions.has_strange_wares:
            thing = Mention(f"{kind.name} {thing.name}", thing.sorts, is_known=False)
        return replace(thing, amount=kind.amount, link=kind.link)

    def _small_word(self, words: Words) -> Words:
        if words[0].text == "before" and not self._before:
            self._turn = 1
        elif texts(words[:2]) in (("after", "you"), ("after", "youve"), ("once", "youve")) and self._before:
            self._turn = -1
        count, rest = count_in(words)
        if count:
            self._amount = "" if listed("units").leading(rest) else count
            if texts(rest[:1]) == ("times",):
                self._wish.number = count
            return rest
        if links := english().relations.leading(words) or listed("links").leading(words):
            self._end_phrase()
            self._link = " ".join(texts(words[: len(words) - len(links[0][1])]))
            return links[0][1]
        if listed("pointing").whole(words[:1]):
            self._amount = self._amount or (words[0].text if words[0].text in ("a", "an") else "the")
        elif listed("clause_openers").whole(words[:1]) and not self._link:
            self._end_phrase()
            if (self._wish.mentions or words[0].text == "until") and listed("subclauses").whole(words[:1]):
                self._subclause = words[0].text
        return words[1:]

    # Verbs

    def _may_be_a_verb(self, words: Words) -> bool:
        """Not so in "a long walk", "Marta sells coal", "she is selling it" or "what you find"."""
        word, before = words[0].text, self._before
        if listed("no_verbs").leading(words) or ((found := self._mentions.at(words, False)) and found[1] > 1):
            return False
        if before and (listed("pointing").whole(before[-1:]) or listed("links").whole(before[-1:])):
            return before[-1].text == "to"
        if listed("clause_openers").whole(before[-2:-1]) and texts(before[-1:]) in (("you",), ("they",)):
            return bool(english().hints.leading(words))
        if texts(before[-1:]) in (("will",), ("would",)) and self._wish.mentions:
            return False
        is_plain = word in self._verbs.first_words or word in english().verb_words or english().hints.leading(words)
        follows_a_thing = self._named_up_to == len(before)
        has_subject = bool(before) and (listed("beings").whole(before[-1:]) or follows_a_thing)
        return bool(is_plain) or (word.endswith("ing") and not has_subject)

    def _leads(self, words: Words, clause: Words) -> tuple[list[Lead], int]:
        """Those that account for the most words, and how many that is."""
        found = []
        for verb, rest, first in self._verbs.openings(clause):
            is_parted = bool(rest) and rest[-1] != clause[-1]
            length = 1 if is_parted else len(clause) - len(rest)
            is_whole = clause[0].text.startswith(first[:3]) and not is_parted
            found.append((Lead(" ".join((first, *texts(clause[1:length]))) if is_whole else first, verb), length))
        for said, rest in english().hints.leading(words):
            openings = self._verbs.openings([Word(said)])[:1]
            found += [(Lead(said, verb, is_hinted=True), len(words) - len(rest)) for verb, _, _ in openings]
        longest = max((length for _, length in found), default=0)
        return [lead for lead, length in found if length == longest], longest


def _joint_in(words: Words) -> tuple[str, Words]:
    return ("comma", words[1:]) if listed("breaks").whole(words[:1]) else joint_in(words)


def _clause(words: Words) -> Words:
    return words[: next((at for at in range(1, len(words)) if _joint_in(words[at:])[0]), len(words))]
