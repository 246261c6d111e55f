"""The orders that one wish may mean, put together from the parameters of its verbs."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from agent.core.relations import COMPASS
from agent.language.doubts import Doubt
from agent.language.effect import Effect
from agent.language.numbers import duration_in
from agent.language.params import Named
from agent.language.parser import Parser
from agent.language.shortlist.proposal import Matter, Proposal, proposals
from agent.language.shortlist.roles import SITES, Roles
from agent.language.shortlist.wishes import Lead, Mention, Wish
from agent.language.shortlist.wording import worded
from agent.language.words import english, listed

SAID, HINTED, GUESSED = 4, 3, 0  # the score of an order, by how its verb was found
AS_TYPED = 0.5
FIRST = -99  # among the things of a wish
FOR_ARGUMENT = {"reference": 2.1, "for": 2, "to": 2, "from": 2, "with": 2}  # a site tells more than a container
VARIANTS = {"creature": "new {}", "container": "new {}", "direction": "{} edge"}  # where the game has such a name


class Drafter:
    def __init__(self, parser: Parser, wishes: Sequence[Wish], at: int, speaker: str) -> None:
        self.wish = wishes[at]
        self._parser = parser
        self._roles = Roles(wishes, at, parser.names, speaker)
        self._at = at
        self._is_asked_for = bool(speaker and listed("asking").leading(self.wish.clause))
        self._seconds = ""
        with suppress(Doubt):
            self._seconds = duration_in(self.wish.clause)[0]

    def as_said(self) -> list[Proposal]:
        """Of the verbs that a word stands for, the first that fits a thing is taken, as the parser would."""
        drafts: list[Proposal] = []
        if self.wish.comes_back and not self.wish.condition:
            drafts += self._scored(proposals(self._parser, "come back"), SAID)
        routines = [(thing, it) for thing, it in enumerate(self._roles.own) if "routine" in it.sorts]
        for thing, routine in routines:
            drafts += self._scored(proposals(self._parser, routine.key), SAID + AS_TYPED, thing, routine)
        for lead in self._leads():
            drafts += [it for it in self._with(lead) if lead.is_hinted or not _is_outdone(it, drafts)]
        is_a_gift = any(it.matter.recipient for it in drafts)
        if is_a_gift and (self._is_asked_for or listed("bringing").leading(self.wish.clause)):
            return [it for it in drafts if it.matter.recipient]  # a gift is fetched anyway
        return [*self._as_typed(drafts), *drafts]

    def guessed(self, named: Collection[str], is_all: bool) -> Iterator[Proposal]:
        """For each thing that no order names, the verbs that are likely for its sort.

        People and places are mostly named in passing. They count only if guesses are all that there is, or as the
        scene of a deed.
        """
        for thing, mention in enumerate(() if self.wish.forbids or self.wish.condition else self._roles.own):
            words = next((row for sort, row in english().likely.items() if sort in mention.sorts), list[str]())
            is_scene = bool(self.wish.leads) and "place" in mention.sorts and mention.link in ("in", "at")
            is_wanted = is_all or is_scene or bool(mention.sorts & {"item", "structure"})
            for lead in self._hinted(*words) if is_wanted and mention.is_telling and mention.key not in named else ():
                found = list(self._about(lead, replace(mention, link=""), FIRST if is_scene else thing, GUESSED))
                named = {*named, *(name for it in found for name in it.mentioned[1:])}
                yield from found

    def _leads(self) -> list[Lead]:
        """Goods may be got for somebody, into a chest, or off somebody. They are then given, put or bought."""
        wish = self.wish
        if not any(lead.verb.effect.gains_goods for lead in wish.leads):
            return wish.leads
        giving = self._hinted("give") if wish.is_for_somebody or self._is_asked_for else []
        putting = self._hinted("put") if any(it.is_a_holder for it in self._roles.own) else []
        links = {wish.link_back, *(it.link for it in self._roles.own if "person" in it.sorts)}
        is_from_somebody = not links.isdisjoint(("off", "from"))
        return [*wish.leads, *giving, *putting, *(self._hinted("buy") if is_from_somebody else [])]

    def _hinted(self, *words: str) -> list[Lead]:
        return [Lead(word, verb, is_hinted=True) for word in words if (verb := self._parser.verbs.called(word))]

    def _scored(self, found: list[Proposal], score: float, thing: int = 0, *named: Mention) -> list[Proposal]:
        mentioned = tuple(it.key for it in named)
        return [replace(it, score=score, matter=Matter(self._at, thing), mentioned=mentioned) for it in found]

    def _as_typed(self, drafts: list[Proposal]) -> Iterator[Proposal]:
        """The parser's own reading of the clause, unless a draft accounts for more."""
        wish, own = self.wish, self._roles.own
        for typed in proposals(self._parser, wish.typed[:1].lower() + wish.typed[1:]):
            nouns = {deed.noun for deed in typed.deeds}
            rivals = [it for it in drafts if nouns & {deed.noun for deed in it.deeds}]
            if best := max(rivals, key=lambda it: it.score, default=None):
                if _arguments(typed) >= _arguments(best):
                    yield replace(best, order=typed.order, meaning=typed.meaning, score=best.score + AS_TYPED)
            elif nouns != {""} or typed.deeds[0].is_bounded or not (own or wish.leads[0].verb.typed(Named)):
                yield from self._scored([typed], SAID + AS_TYPED, 0, *own)

    def _with(self, lead: Lead) -> Iterator[Proposal]:
        score = HINTED if lead.is_hinted else SAID
        if self.wish.link_back == "between" and len(posts := self._roles.meant(SITES)[:2]) > 1:
            order = f"{lead.verb.name} between {posts[0].name} and {posts[1].name}"
            yield from self._scored(proposals(self._parser, order), score, 0, *posts)
            return
        for thing, head in self._roles.heads(lead):
            yield from self._about(lead, head, thing, score)

    def _about(self, lead: Lead, head: Mention, thing: int, score: float) -> Iterator[Proposal]:
        """With the other things that the verb can take. It stands alone too, unless one was named beside it."""
        is_alone = True
        for others in self._fillings(lead, head):
            found = worded(self._parser, lead, head, others, self._seconds)
            if found and any(it in self._roles.own or "person" in it.sorts for it in others.values()):
                is_alone = False
            recipient = others["to"].name if lead.verb.name in ("give", "share") else ""
            more = sum(FOR_ARGUMENT[name] for name in others)
            first = tuple(self._presupposed(lead, head, others.get("to")))
            for it in self._scored(found, score + more, thing, head, *others.values()):
                yield replace(it, matter=it.matter._replace(recipient=recipient), presupposes=first)
        for each in self._variants(head) if is_alone else ():
            yield from self._scored(worded(self._parser, lead, each, {}, self._seconds), score, thing, head)

    def _fillings(self, lead: Lead, head: Mention) -> list[dict[str, Mention]]:
        """All of its other arguments at once, and then each by itself."""
        names = [name for name in FOR_ARGUMENT if lead.verb.takes(name)]
        if lead.verb.effect is Effect.MOVES:
            return []
        found = {name: others for name in names if (others := self._roles.others(lead, name, head))}
        together = [{name: others[0] for name, others in found.items()}] if len(found) > 1 else []
        return [*together, *({name: other} for name, others in found.items() for other in others)]

    def _presupposed(self, lead: Lead, goods: Mention, recipient: Mention | None) -> Iterator[str]:
        """No step buys goods unless it says so, or can name a recipient whom the hero has not seen."""
        effect = lead.verb.effect
        if effect in (Effect.HANDS_OVER, Effect.STORES) and not (goods.is_known or self._roles.is_got_earlier(goods)):
            yield f"get {goods}"
        if effect is Effect.HANDS_OVER and recipient and not recipient.is_known:
            yield f"find {recipient.one}"

    def _variants(self, head: Mention) -> list[Mention]:
        """A chest may be a new one. North, with no count, is the edge and not one step."""
        is_a_way = head.name in COMPASS and not head.count
        if self.wish.forbids or (head.amount == "the" and not is_a_way):
            return [head]
        names = [form.format(head.key) for sort, form in VARIANTS.items() if sort in head.sorts]
        known = [it for it in names if self._parser.names.find(english().split(it), ["place", "person", "container"])]
        variants = [replace(head, name=it, singular=it, amount="the" if is_a_way else head.amount) for it in known]
        return variants if variants and is_a_way else [*variants, head]


def _is_outdone(draft: Proposal, others: Sequence[Proposal]) -> bool:
    return any(it.matter == draft.matter and it.score >= draft.score for it in others)


def _arguments(proposal: Proposal) -> int:
    return max(len(deed.args) + (1 if deed.is_bounded else 0) for deed in proposal.deeds)
