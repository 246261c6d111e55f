"""The orders that one wish may mean. Each is put together from a verb's parameters, and kept if the parser reads it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from agent.core.relations import COMPASS
from agent.core.text import spoken
from agent.language.doubts import Question
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import WEARABLE
from agent.language.params import NOUN, Named
from agent.language.parser import Parser
from agent.language.plan import intents_in
from agent.language.results import Understood
from agent.language.skimming import EVERYTHING
from agent.language.step import Step
from agent.language.wishes import PERSON, Lead, Mention, Wish
from agent.language.words import Word, english, listed

MOST_MENTIONS, MOST_MEANINGS = 6, 3
SAID, HINTED, NAMES_MORE, AS_TYPED = 4, 3, 2, 0.5  # what speaks for an order
SITES = frozenset({"place", "structure", "person"})  # that something is built or stored beside
# By a verb's effect, the prepositions that its noun may follow. The first group that gives any is taken.
HEAD_LINKS = {
    Effect.MOVES: (("", "to", "into", "in", "inside", "at", "through", "by", "near", "of", "with", "back"), ("for",)),
    Effect.NONE: (("", "to", "with", "at"),),
    Effect.CRAFTS: (("into",), ("",)),
    Effect.STORES: (("with",), ("",)),
    Effect.SETS_UP: (("", "with"),),
}
VARIANTS = {"creature": "new {}", "container": "new {}", "direction": "{} edge"}  # where the game has such a name


class Matter(NamedTuple):
    """What an order is about. Of several about one matter, one is enough."""

    wish: int = 0
    thing: int = 0
    recipient: str = ""


@dataclass(frozen=True)
class Proposal:
    order: str
    meaning: Understood
    score: float = 0
    matter: Matter = field(default_factory=Matter)
    mentioned: tuple[str, ...] = ()
    presupposes: tuple[str, ...] = ()  # orders that must go before it

    @property
    def lines(self) -> tuple[str, ...]:
        """As its steps will be listed."""
        is_one = len(self.meaning.nodes) == 1 and not self.meaning.only_loop
        return (self.order,) if is_one else tuple(Step(node).line for node in self.meaning.nodes)

    @property
    def deeds(self) -> list[Intent]:
        return intents_in(self.meaning.nodes)


def proposals(parser: Parser, order: str) -> list[Proposal]:
    """None if it cannot be read, and several if a word of it fits several things."""
    parsed = parser.parse(order)
    choices = parsed.choices[:MOST_MEANINGS] if isinstance(parsed, Question) else ()
    read = [(it, parser.parse(it)) for it in choices] or [(order, parsed)]
    return [Proposal(it, meaning) for it, meaning in read if isinstance(meaning, Understood) and _is_a_step(meaning)]


def _is_a_step(meaning: Understood) -> bool:
    return not meaning.control and bool(meaning.nodes or meaning.standing_rules or meaning.reactions)


class Drafter:
    def __init__(self, parser: Parser, wishes: Sequence[Wish], at: int, speaker: str) -> None:
        self.wish = wishes[at]
        self._parser = parser
        self._earlier = [wish for wish in reversed(wishes[:at]) if not wish.forbids]
        self._at = at
        self._speaker = speaker
        self._own = self.wish.mentions[:MOST_MENTIONS]

    def as_said(self) -> Iterator[Proposal]:
        """Of the verbs that a word stands for, the first that fits a thing is taken, as the parser would."""
        wish, drafts = self.wish, list[Proposal]()
        if wish.comes_back and not wish.condition:
            drafts += self._scored(proposals(self._parser, "come back"), SAID)
        is_asked_for = self._speaker and listed("asking").leading(wish.opening)
        for lead in (lead for lead in wish.leads if not (is_asked_for and lead.verb.effect.gains_goods)):
            drafts += [it for it in self._with(lead) if lead.is_hinted or not _is_outdone(it, drafts)]
        if (wish.is_for_somebody or is_asked_for) and (giving := self._lead("give")):
            drafts += self._with(giving)
        yield from () if is_asked_for else self._as_typed(drafts)
        yield from drafts

    def guessed(self, named: Collection[str]) -> Iterator[Proposal]:
        """For each thing that no order names, the verbs that are likely for its sort."""
        for thing, mention in enumerate(() if self.wish.forbids or self.wish.condition else self._own):
            words = [word for sort, row in english().likely.items() if sort in mention.sorts for word in row]
            is_had = "item" in mention.sorts and mention.amount in ("the", "")  # it is only spoken of
            words = words[:1] if "place" in mention.sorts else words
            if (mention.is_known or mention.is_proper) and mention.key not in named and not is_had:
                for lead in filter(None, map(self._lead, dict.fromkeys(words))):
                    yield from self._about(lead, replace(mention, link=""), thing, 0)

    def is_got_earlier(self, thing: Mention) -> bool:
        gaining = (wish for wish in self._earlier if any(lead.verb.effect.gains_goods for lead in wish.leads))
        return any(it.key == thing.key for wish in gaining for it in wish.mentions)

    def _lead(self, word: str) -> Lead | None:
        verb = self._parser.verbs.called(word)
        return Lead(word, verb, is_hinted=True) if verb else None

    def _scored(self, found: list[Proposal], score: float, thing: int = 0, *mentioned: str) -> list[Proposal]:
        return [replace(it, score=score, matter=Matter(self._at, thing), mentioned=mentioned) for it in found]

    def _as_typed(self, drafts: list[Proposal]) -> Iterator[Proposal]:
        """The parser's own reading of the clause, unless a draft accounts for more."""
        for typed in proposals(self._parser, self.wish.typed[:1].lower() + self.wish.typed[1:]):
            nouns = {deed.noun for deed in typed.deeds}
            rivals = [it for it in drafts if nouns & {deed.noun for deed in it.deeds}]
            best = max(rivals, key=lambda it: it.score, default=None)
            if best and _arguments(typed) >= _arguments(best) and nouns <= {deed.noun for deed in best.deeds}:
                yield replace(best, order=typed.order, meaning=typed.meaning, score=best.score + AS_TYPED)
            elif not drafts and (nouns != {""} or not (self._own or self.wish.leads[0].verb.typed(Named))):
                yield from self._scored([typed], SAID, 0, *(it.key for it in self._own))

    def _with(self, lead: Lead) -> Iterator[Proposal]:
        score = HINTED if lead.is_hinted else SAID
        if self.wish.link_back == "between" and len(posts := self._meant(SITES)) > 1:
            order = f"{lead.verb.name} between {posts[0].name} and {posts[1].name}"
            yield from self._scored(proposals(self._parser, order), score, 0, posts[0].key, posts[1].key)
            return
        for thing, head in self._heads(lead):
            yield from self._about(lead, head, thing, score)

    def _heads(self, lead: Lead) -> list[tuple[int, Mention]]:
        """What the verb's noun may be: things that follow it, else those that its "it" points to."""
        verb, wish, sorts = lead.verb, self.wish, lead.verb.sorts_of()
        sorts -= {"item"} if verb.name == "go" else set()
        fitting = [(at, it) for at, it in enumerate(self._own) if it.sorts & sorts]
        for links in HEAD_LINKS.get(verb.effect, (("",),)):
            if heads := [(at, it) for at, it in fitting if it.link in links]:
                return heads
        if verb.effect is Effect.MOVES and lead.is_hinted and wish.leads[1:]:  # the "it" of "bring it" is no place
            return []
        if verb.effect is Effect.REFITS and lead.is_hinted:
            worn = [spoken(noun.name) for noun in self._parser.names.of_sort(WEARABLE) if noun.at_hand]
            return [(at, Mention(name, sorts, amount="the")) for at, name in enumerate(worn[:MOST_MENTIONS])]
        is_unsaid = lead.is_hinted and verb.effect in (Effect.MOVES, Effect.NONE)  # "wait inside", "tag along"
        meant = self._meant(sorts) if wish.points_back or is_unsaid else []
        if verb.effect.gains_goods:  # in "buy bread, and bring it here" it is not got twice
            meant = [it for it in meant if not self.is_got_earlier(it)]
        if verb.effect is Effect.STORES and not meant and all(it.link for it in self._own):
            return [(0, EVERYTHING)] if self._own else []
        meant = [replace(it, amount=wish.number or it.amount, link="") for it in meant]
        return list(enumerate(meant, -MOST_MENTIONS)) if wish.points_to_several else [(-1, it) for it in meant]

    def _meant(self, sorts: frozenset[str]) -> list[Mention]:
        """The things of those sorts that were named last; the counted ones, if "them" may be those."""
        if self._speaker and "person" in sorts:
            return [Mention(self._speaker, PERSON)]
        fitting = ([it for it in wish.mentions if it.sorts & sorts][:MOST_MENTIONS] for wish in self._earlier)
        lately = list(filter(None, fitting))
        several = [things for things in lately if len(things) > 1 or things[0].amount not in ("a", "an")]
        things = next(iter([*(several if self.wish.points_to_several else ()), *lately]), [])
        return [it for it in things if it.link not in ("for", "off", "from") or it.sorts == PERSON] or things

    def _about(self, lead: Lead, head: Mention, thing: int, score: float) -> Iterator[Proposal]:
        """With each other thing that the verb can take. It stands alone too, unless that was named beside it."""
        is_whole = True
        names = (name for param in lead.verb.params for name in param.names if name not in (NOUN, "other"))
        for name in () if lead.verb.effect is Effect.MOVES else names:
            for other in self._others(lead, name, head):
                found = self._with_other(lead, head, name, other)
                is_whole = is_whole and not (found and (other in self._own or "person" in other.sorts))
                matter = Matter(self._at, thing, other.name if lead.verb.name == "give" else "")
                named = (head.key, other.key)
                more = NAMES_MORE + (0.1 if name == "reference" else 0)
                first = self._presupposed(lead, head)
                for it in found:
                    yield replace(it, score=score + more, matter=matter, mentioned=named, presupposes=first)
        variants = list(self._variants(head))
        is_one_step = variants and head.name in COMPASS and not head.count
        for each in (*variants, *([] if is_one_step else [head])) if is_whole else ():
            yield from self._scored(self._spelled(lead, each), score, thing, head.key)

    def _presupposed(self, lead: Lead, goods: Mention) -> tuple[str, ...]:
        """Goods that the hero has never seen must be bought, which no step does unless it says so."""
        is_lacking = lead.verb.effect.loses_goods and not goods.is_known and not self.is_got_earlier(goods)
        return (f"get {goods}",) if is_lacking and lead.verb.effect is not Effect.SELLS else ()

    def _others(self, lead: Lead, name: str, head: Mention) -> list[Mention]:
        wish, param = self.wish, lead.verb.param(name)
        sorts = lead.verb.sorts_of(name) & SITES if name == "reference" else lead.verb.sorts_of(name)
        fitting = [it for it in self._own if it.sorts & sorts and it.name != head.name]
        own = [it for it in fitting if _leads_to(it.link, name) and (it.link or it.sorts == PERSON)]
        own = [it for it in own if name != "reference" or not _is_inside(it)]
        if _leads_to(wish.link_back, name) and wish.link_back:
            first = [it for it in fitting if it is self._own[0] and it.is_known and not it.link]
            meant = first or self._meant(sorts & {"place"} or sorts if wish.link_back == "at" else sorts)
            meant = [replace(it, link=wish.link_back) for it in meant if it.name != head.name]
            return [*own, *(it for it in meant[:1] if name != "reference" or not _is_inside(it))]
        is_wanted = bool(param and param.required) or (name == "to" and sorts == PERSON)
        meant = [replace(it, link="") for it in self._meant(sorts) if it.is_known or it.is_proper]
        return own or (meant if is_wanted else [])

    def _with_other(self, lead: Lead, head: Mention, name: str, other: Mention) -> list[Proposal]:
        is_each = name == "to" and other.count > 1  # "hand them to three others"
        words = other.one if is_each else str(other if name == "for" else replace(other, amount="the"))
        is_buying = listed("buying").whole([Word(lead.words)]) and name == "to"
        words = other.name if other.name.startswith("where") else words
        usual = "next to" if name == "reference" else english().links.get(f"{lead.verb.name} {name}", name)
        said = other.link if other.link != "for" or name == "for" else ""
        for link in ["from"] if is_buying else filter(None, (said, name if "person" in other.sorts else usual, usual)):
            goods = replace(head, name=head.key, amount="1") if is_each else head
            if found := self._spelled(lead, goods, f"{link} {words}", other.count if is_each else 0):
                return found
        return []

    def _variants(self, head: Mention) -> Iterator[Mention]:
        forms = [form for sort, form in VARIANTS.items() if sort in head.sorts]
        for form in () if self.wish.forbids or (head.amount == "the" and head.name not in COMPASS) else forms:
            name = form.format(head.key)
            if self._parser.names.find(english().split(name), ["place", "person", "container"]):
                yield replace(head, name=name, singular=name, amount="the" if head.name in COMPASS else head.amount)

    def _spelled(self, lead: Lead, head: Mention, tail: str = "", times: int = 0) -> list[Proposal]:
        """In the words that were said, if the parser takes those for this verb. A count may become a loop."""
        forms = [(str(head), times), *([(head.one, head.count)] if head.count > 1 else []), (head.name, times)]
        if lead.verb.effect is Effect.STORES and not head.amount and head != EVERYTHING:
            forms.insert(0, (f"all the {head.name}", times))
        if lead.verb.name == "gather" and not head.count:
            forms.insert(0, (f"{head.name} until the pack is full", times))
        for noun, rounds in forms:
            plain = Intent(lead.verb.name, noun).order
            is_linked = " " in lead.words and english().links.get(lead.verb.name)
            said = f"{lead.words} {noun if is_linked else plain.partition(' ')[2]}"
            for order in (f"{words} {tail}".strip() for words in (said, plain)):
                found = proposals(self._parser, f"repeat {rounds} times: {order}" if rounds else order)
                if found := [it for it in found if it.deeds and it.deeds[-1].verb == lead.verb.name]:
                    return found
        return []


def _is_inside(mention: Mention) -> bool:
    return "container" in mention.sorts and mention.link in ("in", "into", "inside")


def _is_outdone(draft: Proposal, others: Sequence[Proposal]) -> bool:
    return any(it.matter == draft.matter and it.score >= draft.score for it in others)


def _arguments(proposal: Proposal) -> int:
    return max(len(deed.without("count").args) for deed in proposal.deeds)


def _leads_to(link: str, name: str) -> bool:
    """Whether a preposition, or none, can bring in that argument."""
    if name == "reference":
        return bool(english().relations.whole(english().split(link))) or bool(listed("sites").whole([Word(link)]))
    roles = english().prepositions.meanings.get(tuple(link.split()), ())
    return name in roles or (name == "to" and link in ("", "for", "off", "at", "on"))
