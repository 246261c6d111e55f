"""How a step is divided among a party, and which earlier steps it must wait for. Both follow from its effect."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from agent.control.progress import UNCOUNTED
from agent.core.game import Game
from agent.language.assigning import EVERYONE, assigned, assignees
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.plan import Choice, Loop, Node, Routine, Stay, Unread, intents_in, leaves
from agent.language.verbs import Verb


class Way(Enum):
    EACH = auto()  # every member does all of it
    SPLIT = auto()  # its count is shared out
    ONCE = auto()  # by whoever suits it best
    RACE = auto()  # by all, until one succeeds


PERSONAL = (Effect.MOVES, Effect.REFITS, Effect.CONSUMES)
EXCEPTIONS = {"rest": Way.EACH, "wait": Way.EACH, "browse": Way.ONCE}
REFERENCES = ("to", "from", "with", "reference", "other")
GATHERING = Intent("wait")  # given to nobody in particular, it has all wait for one another


def is_for_members(node: Node, game: Game) -> bool:
    """The rest is the party's own affair: words yet to be read, a report, a loop whose steps go to several."""
    if isinstance(node, Loop):
        inner = list(leaves(node.body))
        return len(set(map(assignees, inner))) == 1 and all(is_for_members(leaf, game) for leaf in inner)
    if isinstance(node, Routine):
        return bool(node.by)
    if isinstance(node, Intent):
        return (game.verb(node.verb) or UNCOUNTED).effect is not Effect.REPORTS
    return not isinstance(node, Choice | Unread | Stay)


@dataclass(frozen=True)
class Division:
    node: Node  # as a member is given it
    named: tuple[str, ...]  # with none, it is for anybody
    way: Way
    verb: Verb
    provides: frozenset[str]
    uses: frozenset[str]
    recipients: frozenset[str]

    @property
    def count(self) -> int:
        if isinstance(self.node, Loop):
            return self.node.times
        return self.node.number(self.verb.counts, 1) if isinstance(self.node, Intent) else 1

    def counting(self, count: int) -> Node:
        if isinstance(self.node, Loop):
            return replace(self.node, times=count)
        assert isinstance(self.node, Intent)
        return replace(self.node.having({self.verb.counts: str(count)}), in_all=False)

    @property
    def goods(self) -> str:
        """Those that it parts with, so that only who carries them can do it."""
        return self.node.noun if isinstance(self.node, Intent) and self.verb.effect.loses_goods else ""

    @property
    def is_endless(self) -> bool:
        return isinstance(self.node, Intent) and self.verb.endless and not self.node.is_bounded

    def waits_for(self, earlier: "Division", own: Iterable["Division"]) -> bool:
        """`own` are the earlier steps of the same members. What those provide is not waited for from others."""
        may_yet_want_anybody = not earlier.named and earlier.way is not Way.EACH
        if not self.named and self.way is Way.EACH and (may_yet_want_anybody or self.node == GATHERING):
            return True
        provided = {name for division in own if division is not earlier for name in division.provides}
        return bool(earlier.provides & (self.uses - provided) or earlier.recipients.intersection(self.named))


def divide(node: Node, game: Game, makings: Mapping[str, frozenset[str]]) -> Division:
    named = assignees(next(leaves([node])))
    verb = (isinstance(node, Intent) and game.verb(node.verb)) or UNCOUNTED
    deeds = [(intent, game.verb(intent.verb) or UNCOUNTED) for intent in intents_in([node])]
    provides = {intent.noun for intent, verb in deeds if _provides_its_noun(verb)}
    uses = {name for intent, verb in deeds for name in _uses(intent, verb, makings)}
    return Division(
        node=assigned(node, ()),
        named=() if named == (EVERYONE,) else named,
        way=Way.EACH if named == (EVERYONE,) else _way(node, verb, bool(named)),
        verb=verb,
        provides=frozenset(provides - {""}),
        uses=frozenset(uses - provides if isinstance(node, Loop) else uses),
        recipients=frozenset(intent.args["to"] for intent, _ in deeds if "to" in intent.args),
    )


def _way(node: Node, verb: Verb, is_named: bool) -> Way:
    if isinstance(node, Loop):
        return Way.SPLIT if node.times else Way.EACH
    if not isinstance(node, Intent):
        return Way.EACH
    if verb.name in EXCEPTIONS:
        return EXCEPTIONS[verb.name]
    if _is_search(verb):
        return Way.RACE
    has_no_count = node.wants_all or (node.is_bounded and "count" not in node.args)
    if has_no_count or verb.endless or verb.effect in PERSONAL or (verb.effect.loses_goods and not node.noun):
        return Way.EACH
    is_counted = verb.takes(verb.counts) and verb.counts != "asking"  # the two sides of a barter go together
    if is_counted and verb.effect.loses_goods and not is_named:
        return Way.SPLIT
    has_units = verb.counter or verb.repeats or verb.effect.gains_goods or verb.effect.loses_goods
    return Way.SPLIT if is_counted and has_units and (node.in_all or node.number(verb.counts, 1) > 1) else Way.ONCE


def _is_search(verb: Verb) -> bool:
    return bool(verb.counter and not verb.counts)


def _provides_its_noun(verb: Verb) -> bool:
    return verb.effect.gains_goods or verb.effect in (Effect.SETS_UP, Effect.STORES) or _is_search(verb)


def _uses(intent: Intent, verb: Verb, makings: Mapping[str, frozenset[str]]) -> set[str]:
    names = {intent.args[name] for name in REFERENCES if name in intent.args}
    is_brought_about = verb.effect.gains_goods or verb.effect is Effect.SETS_UP or _is_search(verb)
    if is_brought_about and "from" not in intent.args:
        return names | makings.get(intent.noun, frozenset())
    return names if intent.wants_all and verb.effect.loses_goods else names | {intent.noun}
