"""Which of the things that are named may be a verb's noun, and which its other arguments."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.names import Names
from agent.language.nouns import WEARABLE
from agent.language.shortlist.wishes import EVERYTHING, PERSON, Lead, Mention, Wish
from agent.language.words import Word, english, listed

MOST_MENTIONS = 6
SITES = frozenset({"place", "structure", "person"})  # that something is built or stored beside
# By a verb's effect, the prepositions that its noun may follow. The first group that gives any is taken.
HEAD_LINKS = {
    Effect.MOVES: (("", "to", "into", "in", "inside", "at", "through", "by", "near", "of", "with", "back"), ("for",)),
    Effect.NONE: (("", "to", "with", "at"),),
    Effect.CRAFTS: (("into",), ("",)),
    Effect.STORES: (("with",), ("",)),
    Effect.SETS_UP: (("", "with"),),
}

Head = tuple[int, Mention]  # heads with the same number are alternatives


class Roles:
    """For one wish. With a `speaker`, any person who is not named is they."""

    def __init__(self, wishes: Sequence[Wish], at: int, names: Names, speaker: str) -> None:
        self._wish = wishes[at]
        self.own = self._wish.mentions[:MOST_MENTIONS]
        self._earlier = [wish for wish in reversed(wishes[:at]) if not wish.forbids]
        self._names = names
        self._speaker = speaker

    def heads(self, lead: Lead) -> list[Head]:
        """Things that follow the verb, or else those that its "it" points to."""
        verb, sorts = lead.verb, lead.verb.sorts_of()
        is_carrying = verb.name == "go" and lead.is_hinted and len(self._wish.leads) > 1  # "bring it to the mill"
        if verb.name == "go":
            sorts = frozenset({"place"}) if is_carrying else sorts - {"item"}
        fitting = [(at, self._counted(it)) for at, it in enumerate(self.own) if it.sorts & sorts]
        for links in HEAD_LINKS.get(verb.effect, (("",),)):
            if heads := [(at, it) for at, it in fitting if it.link in links]:
                return heads
        if verb.effect is Effect.REFITS and lead.is_hinted:
            gear = [spoken(noun.name) for noun in self._names.of_sort(WEARABLE) if noun.at_hand]
            return list(enumerate(Mention(name, sorts, amount="the") for name in gear[:MOST_MENTIONS]))
        return [] if is_carrying else self._heads_from_before(lead, sorts)

    def _counted(self, mention: Mention) -> Mention:
        """As in "some berries, 8 or so"."""
        is_open = "item" in mention.sorts and mention.amount in ("", "a", "an")
        return replace(mention, amount=self._wish.number) if is_open and self._wish.number else mention

    def _heads_from_before(self, lead: Lead, sorts: frozenset[str]) -> list[Head]:
        effect, wish = lead.verb.effect, self._wish
        is_unsaid = lead.is_hinted and effect in (Effect.MOVES, Effect.NONE)  # "wait inside", "tag along"
        meant = self.meant(sorts) if wish.points_back or is_unsaid else []
        if effect.gains_goods and not wish.number:  # in "buy bread, and bring it here" it is not got twice
            meant = [it for it in meant if not self.is_got_earlier(it)]
        if lead.verb.fetches and not meant and self.own and all(it.link for it in self.own):
            return [(0, EVERYTHING)]
        meant = [replace(it, amount=wish.number or it.amount, link="") for it in meant]
        return list(enumerate(meant, -MOST_MENTIONS)) if wish.points_to_several else [(-1, it) for it in meant]

    def others(self, lead: Lead, name: str, head: Mention) -> list[Mention]:
        """For the argument of that name."""
        wish, param, sorts = self._wish, lead.verb.param(name), lead.verb.sorts_of(name)
        sorts = sorts & SITES if name == "reference" else sorts
        people = list(takewhile(lambda it: it.sorts == PERSON, self.own))  # "give Tom and Ann two loaves"
        fitting = [it for it in self.own if it.sorts & sorts and it.name != head.name]
        found = [it for it in fitting if _leads_to(it.link, name) and (it.link or it in people)]
        is_wanted = (param and param.required and lead in wish.leads) or (name == "to" and sorts == PERSON)
        if wish.link_back and _leads_to(wish.link_back, name):
            first = [it for it in fitting if it is self.own[0] and it.is_known and not it.link]
            places = sorts & {"place"} if wish.link_back == "at" else None
            meant = [it for it in first or self.meant(places or sorts) if it.name != head.name]
            found += [replace(it, link=wish.link_back) for it in meant[:1]]
        elif is_wanted and not found:
            found = [replace(it, link="") for it in self.meant(sorts) if it.is_known or it.is_proper]
        return [it for it in found if name != "reference" or not it.is_a_holder]

    def meant(self, sorts: frozenset[str]) -> list[Mention]:
        """The things of those sorts that were named last. "Them" passes over one that is singular."""
        if self._speaker and "person" in sorts:
            return [Mention(self._speaker, PERSON)]
        fitting = ([it for it in wish.mentions if it.sorts & sorts][:MOST_MENTIONS] for wish in self._earlier)
        lately = list(filter(None, fitting))
        several = [things for things in lately if len(things) > 1 or things[0].amount not in ("a", "an")]
        things = next(iter([*(several if self._wish.points_to_several else ()), *lately]), [])
        counted = [it for it in things if it.count or it.amount in ("a", "an")]
        return counted or [it for it in things if it.link not in ("for", "off", "from") or it.sorts == PERSON] or things

    def is_got_earlier(self, thing: Mention) -> bool:
        gaining = (wish for wish in self._earlier if any(lead.verb.effect.gains_goods for lead in wish.leads))
        return any(it.key == thing.key and not it.link for wish in gaining for it in wish.mentions)


def _leads_to(link: str, name: str) -> bool:
    """Whether a preposition, or none, can bring in that argument."""
    if name == "reference":
        return bool(english().relations.whole(english().split(link)) or listed("sites").whole([Word(link)]))
    if name == "from":
        return link in ("from", "out of", "off")
    roles = english().prepositions.meanings.get(tuple(link.split()), ())
    return name in roles or (name == "to" and link in ("", "for", "off", "at", "on"))
