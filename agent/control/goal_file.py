"""What code makes of goal.txt. Its rules always bind. If no model will read it, its simple orders are obeyed, once."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from math import inf

from agent.control.coming_back import back_to, here_for_me
from agent.control.queue import PlanQueue
from agent.control.scripts import MAX_PLAN, Scripts
from agent.core.plan import Plan
from agent.core.text import one_line
from agent.language.clauses import Verbs
from agent.language.goal import GoalParser, Sentence
from agent.language.parser import Parser, places_named_in
from agent.language.plan import Node, Reaction, in_words, rewritten
from agent.language.prose import likely_rules, sentences
from agent.language.rules import excepting, is_laxer, unkeepable
from agent.language.slices import Work, advance
from agent.language.standing_rules import StandingRule
from agent.language.step import Step

MAX_WRITTEN = 100  # rules
MAX_QUOTED = 10  # sentences that are shown as not enforced
LOOK_AGAIN = 2.0  # seconds


@dataclass
class Deeds:
    nodes: list[Node] = field(default_factory=list)
    reactions: dict[str, Reaction] = field(default_factory=dict)  # by their text
    unread: list[str] = field(default_factory=list)
    left_out: str = ""  # the first sentence for which there was no room


class GoalFile:
    def __init__(self, scripts: Scripts, queue: PlanQueue, bind: Callable[[list[StandingRule]], None]) -> None:
        self.obeyed = ""  # the text whose orders have been queued
        self.seeking_rules = False  # some sentences that look like rules are still to be read
        self.whens: set[str] = set()  # the texts of its reactions
        self.unenforced: dict[str, str] = {}  # why, by the sentence
        self.notices: list[str] = []  # yet to be told
        self._game = scripts.game
        self._scripts = scripts
        self._queue = queue
        self._bind = bind
        self._work: Work | None = None
        self._rules: dict[tuple[str, str], StandingRule] = {}  # by verb and noun
        self._allowed: dict[tuple[str, str], StandingRule] = {}
        self._in_force: list[StandingRule] = []
        self._doubtful: list[str] = []  # sentences that may name what the hero has yet to hear of
        self._known: set[str] = set()  # the nouns that they were read with
        self._looked = -inf
        self._text: str | None = None
        self._edited = False  # by the user, who has yet to be told what came of it

    def read(self, text: str, obey: bool, edited: bool) -> None:
        if text != self._text:
            self._text, self._rules, self._allowed, self.unenforced = text, {}, {}, {}
        self.seeking_rules, self._doubtful = True, []
        self._edited |= edited
        self._work = self._read(text, obey)
        self.read_on(self._looked)

    def read_on(self, now: float) -> None:
        if not self._work and self._doubtful and abs(now - self._looked) >= LOOK_AGAIN:
            self._looked, self._work = now, self._look_again()
        if self._work:
            advance(self._work)
            self._publish()

    def _read(self, text: str, obey: bool) -> Work:
        """The sentences that look like rules come first, so that those bind at once."""
        verbs, nouns = Verbs(self._game.verbs()), self._scripts.nouns()
        prose = yield from sentences(text)
        parser = GoalParser(Parser(verbs, nouns, MAX_PLAN))
        for sentence in (yield from likely_rules(prose)):
            self._take_rules((yield from parser.read(sentence)), looks_like_one=True)
        self.seeking_rules = False
        if places := (yield from places_named_in(prose)):
            parser = GoalParser(Parser(verbs, [*nouns, *places], MAX_PLAN))
        deeds = yield from self._deeds(parser, prose, with_rules=True)
        self.whens = set(deeds.reactions)
        if self.obeyed and text != self.obeyed:
            earlier = yield from self._deeds(parser, (yield from sentences(self.obeyed)), with_rules=False)
        else:
            earlier = Deeds()
        self._publish()
        if text != self.obeyed:
            self._replace(earlier, deeds if obey else Deeds())
            self.obeyed = text if obey else ""
        if self._edited:
            self._tell(deeds, obey)
        standing = {reaction.text for reaction in self._scripts.reactions if reaction.author == "order"}
        for words in (words for words in deeds.reactions if words not in standing and words not in self.unenforced):
            self._quote(words, "it was lifted or refused" if obey else "it is left to the model")
        self._work, self._edited = None, False

    def _tell(self, deeds: Deeds, obey: bool) -> None:
        self.notices += [f'goal.txt: "{words}" is not enforced: {why}' for words, why in self.unenforced.items()]
        if obey and deeds.left_out:
            left_out = one_line(deeds.left_out)
            self.notices.append(f'goal.txt has over {MAX_PLAN} steps. They are left out from "{left_out}" on.')
        unread = [words for words in map(one_line, deeds.unread[:MAX_WRITTEN]) if words not in self.unenforced]
        if obey and unread:
            more = f" and {len(deeds.unread) - MAX_QUOTED} more sentences" if unread[MAX_QUOTED:] else ""
            self.notices.append(f'It takes a model to follow this in goal.txt: "{" ".join(unread[:MAX_QUOTED])}"{more}')

    # Rules

    def _take_rules(self, sentence: Sentence, looks_like_one: bool) -> None:
        meaning, verbs = sentence.meaning, self._game.verbs()
        self._allowed |= {(deed.verb, deed.noun): deed for deed in meaning.lifted}
        for rule in meaning.standing_rules:
            rival = self._rules.get((rule.verb, rule.noun))
            if reason := unkeepable(rule, verbs):
                self._quote(rule.text, reason.removeprefix(f'"{rule.text}" ').replace("cannot", "it cannot", 1))
            elif not rival and len(self._rules) >= MAX_WRITTEN:
                self._quote(rule.text, f"the file can hold {MAX_WRITTEN} rules", at_least_once=True)
            elif not rival or is_laxer(rival, rule):  # of two reserves, the larger serves both
                self._rules[rule.verb, rule.noun] = rule
        if looks_like_one and sentence.doubt:
            if len(self._doubtful) < MAX_WRITTEN:
                self._doubtful.append(sentence.text)
            if not meaning.standing_rules or sentence.is_cut_short:
                self._quote(sentence.text, sentence.doubt)

    def _quote(self, sentence: str, why: str, at_least_once: bool = False) -> None:
        if len(self.unenforced) < MAX_QUOTED or (at_least_once and why not in self.unenforced.values()):
            self.unenforced[one_line(sentence)] = why
        elif one_line(sentence) not in self.unenforced:
            self.unenforced["other sentences"] = f"only the first {MAX_QUOTED} are quoted"

    def _publish(self) -> None:
        """Until the new rules have all been found, the old ones hold too."""
        rules = list(self._rules.values())
        for deed in self._allowed.values():
            rules = [excepting(rule, deed) for rule in rules]
        if self.seeking_rules:
            rules += [rule for rule in self._in_force if (rule.verb, rule.noun) not in self._rules][:MAX_WRITTEN]
        if rules != self._in_force:
            self._in_force = rules
            self._bind(rules)

    def _look_again(self) -> Work:
        """On a MUD, "keep 3 bread" means something only once the hero has seen some."""
        nouns = [noun for noun in self._game.nouns() if not noun.sorts <= {"place", "scenery"}]
        if not self._known.issuperset(names := {noun.name for noun in nouns}):
            self._known = names
            parser = GoalParser(Parser(Verbs(self._game.verbs()), nouns))
            for text in self._doubtful:
                sentence = yield from parser.read(text)
                self._take_rules(sentence, looks_like_one=False)
                if sentence.meaning.standing_rules and not sentence.is_cut_short:
                    self.unenforced.pop(one_line(text), None)
        self._work = None

    # Orders

    def _deeds(self, parser: GoalParser, prose: Sequence[str], with_rules: bool) -> Generator[int, None, Deeds]:
        deeds, before = Deeds(), ""
        for text in prose:
            sentence = yield from parser.read(text, before)
            if not sentence.doubt and not sentence.meaning.reactions:
                self.unenforced.pop(text, None)  # it needed the name of a place
            meaning, before = sentence.meaning, text
            if with_rules and (meaning.standing_rules or meaning.lifted):
                self._take_rules(sentence, looks_like_one=False)
                yield len(meaning.standing_rules)
            deeds.reactions |= {reaction.text: reaction for reaction in meaning.reactions}
            if sentence.doubt:
                deeds.unread.append(text)
            if meaning.nodes and (deeds.left_out or len(deeds.nodes) + len(meaning.nodes) > MAX_PLAN):
                deeds.left_out = deeds.left_out or text
            else:
                deeds.nodes += meaning.nodes
        return deeds

    def _replace(self, earlier: Deeds, deeds: Deeds) -> None:
        scripts = self._scripts
        scripts.reactions = [it for it in scripts.reactions if it.author != "order" or it.text not in earlier.reactions]
        for reaction in list(deeds.reactions.values())[:MAX_WRITTEN]:
            if reason := scripts.heed([reaction], "order"):
                self._quote(reaction.text, reason, at_least_once=True)
        if deeds.nodes != earlier.nodes:
            self._queue.stop(lambda plan: plan.text == in_words(earlier.nodes))
        if deeds.nodes and deeds.nodes != earlier.nodes:
            way = self._game.way_back()
            steps = list(map(Step, rewritten(deeds.nodes, lambda node: back_to(way, here_for_me(node)))))
            self._queue.add(Plan("order", in_words(deeds.nodes), steps, is_goal=True))
