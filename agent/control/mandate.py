"""What the goal calls for. Strangers can talk to the planning model, but cannot write the goal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from agent.core.keywords import MOST_READ, keywords
from agent.core.text import spoken


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE)


GIFT_WORDS = r"giv(?:e|es|ing)|gifts?|hand(?:s|ing)?|lend|donate|share"
GIVING = _any_of(GIFT_WORDS)
PARTING = _any_of(
    rf"{GIFT_WORDS}|sell(?:s|ing)?|sales?|trad(?:e|es|ing)|barter|swap|offer|price|drop|discard|throw|rid|put|store|"
    r"stash|stock|leave|empty|deliver|bring|supply"
)
ATTACKING = _any_of(r"attack|fight|kill|slay|hunt|duel|spar|defeat|beat|drive (?:off|away)|strike|hit back")
EXCEPT_WORDS = r"without|except|apart from|aside from|other than"
FORBIDDING = _any_of(rf"never|not|no|don.?t|avoid|refuse|keep (?:your|the|all)|{EXCEPT_WORDS}")
ALL_GEAR = _any_of(r"everything|gear|equipment|tools|weapons|armou?r|belongings|possessions")
ANY_PLAYER = _any_of(r"players?|any(?:one|body)|whoever|strangers?|intruders?|thie(?:f|ves)|attackers?")
PRONOUN = _any_of(r"it|them|one|these|those|each")
GOODS_END = _any_of(r"for|to|with|at|in|into|then|so|until|when|while")
RECIPIENT = re.compile(r"\b(?:to|with|for|[Gg]ive|[Hh]and|[Ss]ell|[Ll]end|[Bb]ring) ([A-Z][a-z]\w*)")
CLAUSE_END = re.compile(rf"[.;!?\n]+|,? (?=(?:but|{EXCEPT_WORDS})\b)|, (?=(?:and )?(?:never|not|do not|don.?t)\b)")
ALL_BUT = re.compile(r"\b((?:all|every\w*|any\w*)\b[^.;!?\n,]*?,? )but\b(?! (?:if|when)\b)", re.IGNORECASE)
TO_THE_HERO = re.compile(r" you\b", re.IGNORECASE)
FOES_END = re.compile(
    r"\b(?:for|to|with|alongside|beside|near|around|from|that|who|which|then|so|until|when|while|if)\b|"
    r"(?:,| and| or) (?!(?:[A-Z]|(?:(?:any|all|other|the) )?(?:players|strangers|intruders|thieves|any(?:one|body))))"
)
FOE_PRONOUN = _any_of(r"him|her|them|back")
DUELLING = re.compile(r"\b(duel|spar) with\b", re.IGNORECASE)


@dataclass(frozen=True)
class Mandate:
    goal: str = ""

    def to_part_with(self, item: str, recipient: str, how: re.Pattern[str] = PARTING) -> bool:
        if any(_names(clause, item) for clause in self._clauses() if FORBIDDING.search(clause)):
            return False
        for clause, before in self._wishes():
            recipients = {name.casefold() for name in RECIPIENT.findall(clause)}
            if recipients and recipient.casefold() not in recipients:
                continue
            for deed in how.finditer(clause):
                goods = GOODS_END.split(clause[deed.end() :])[0]
                if TO_THE_HERO.match(goods):  # "ask Eve to give you an axe"
                    continue
                if _names(goods, item) or ALL_GEAR.search(goods):
                    return True
                earlier = f"{before} {clause[: deed.start()]}"
                is_unsaid = not goods.strip() or PRONOUN.search(goods)  # "make swords, and sell them"
                if is_unsaid and (_names(earlier, item) or ALL_GEAR.search(earlier)):
                    return True
        return False

    def to_give(self, item: str, recipient: str) -> bool:
        return self.to_part_with(item, recipient, GIVING)

    def to_deal_with(self, player: str, noun: str) -> bool:
        """Whether the goal makes this thing that player's business: "buy Mira's lantern"."""
        named = re.compile(rf"\b{re.escape(player)}\b")
        in_one_clause = any(named.search(clause) and _names(clause, noun) for clause, _ in self._wishes())
        is_distrusted = any(named.search(clause) and FORBIDDING.search(clause) for clause in self._clauses())
        return in_one_clause and player[:1].isupper() and not is_distrusted

    def to_attack(self, player: str) -> bool:
        if any(_names(clause, player) for clause in self._clauses() if clause.startswith("except")):
            return False
        foes = (words for clause, _ in self._wishes() for words in _foes(clause))
        return any(_names(words, player) or ANY_PLAYER.search(words) for words in foes)

    def to_risk(self, noun: str) -> bool:
        return any(_names(clause, noun) for clause, _ in self._wishes())

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Of what it wishes for, and not of what it forbids."""
        return keywords(" ".join(clause for clause, _ in Mandate(self.goal[:MOST_READ])._wishes()))

    def _clauses(self) -> list[str]:
        goal = ALL_BUT.sub(r"\1except", self.goal)
        return [clause for clause in CLAUSE_END.split(goal) if clause.strip()]

    def _wishes(self) -> Iterator[tuple[str, str]]:
        """Each clause that forbids nothing, with the one before it."""
        clauses = self._clauses()
        for before, clause in zip(["", *clauses], clauses, strict=False):
            if not FORBIDDING.search(clause):
                yield clause, before


def _foes(clause: str) -> Iterator[str]:
    """The words that say who is to be fought. A friend may be named too: "kill goblins with Eve"."""
    clause = DUELLING.sub(r"\1", clause)
    for deed in ATTACKING.finditer(clause):
        after = clause[deed.end() :]
        foes = FOES_END.split(after)[0]
        is_unsaid = not after.strip() or FOE_PRONOUN.search(foes)  # "if Eve steals, attack her"
        yield clause if is_unsaid or deed[0].endswith("back") else foes


def _names(text: str, noun: str) -> bool:
    """In full, or by its last word: "swords" names the stone sword."""
    words = re.findall(r"[^\W\d_]+", spoken(noun))
    return bool(words) and bool(re.search(rf"\b{words[-1]}(?:e?s)?\b", text, re.IGNORECASE))
