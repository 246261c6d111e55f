"""What a small model is offered in place of free steps, and what is made of its choice."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from agent.core.keywords import keywords
from agent.core.messages import OFFER_ANSWERS, OWN_PLAN, Answer
from agent.core.option import Menu
from agent.core.state import Json, State
from agent.language.clauses import Verbs
from agent.language.parser import Parser
from agent.language.shortlist import shortlist
from agent.language.shortlist.drafting import SAID
from agent.language.shortlist.proposal import Matter, Proposal, proposals
from agent.mind.reply import lines, read_plan, short_plan_schema
from agent.models.base import Fault, FaultKind

MOST_TRIES = 2  # of one order
MOST_FAILURES = 6  # for one goal
SUGGESTED = re.compile(r'; "([^"]+)" [a-z]')  # as in: that is dear; "trade 9 wood for 1 coal" takes their terms
NO_WAY = "The goal is given up: no step that is left can be done."
STEPS_DONE = "The steps that the model chose for the goal are done"


def for_the_goal(state: State) -> list[Proposal]:
    return shortlist(state.goal_text, state.lexicon.verbs, state.lexicon.nouns)


def still_to_do(state: State, offered: Sequence[Proposal], earlier: Sequence[Proposal], anew: bool) -> list[Proposal]:
    """Less what has been seen to, or is not worth another try. None while all goes well, unless asked `anew`.

    The `earlier` choices are needed because a matter is worded anew once the hero knows more: "food" becomes "bread".
    """
    record, is_under_way = state.record, state.cues.planned or not state.cues.aimless
    if len(record.failed) >= MOST_FAILURES or (is_under_way and not (anew or state.cues.setback)):
        return []
    settled = {it.matter for it in (*offered, *earlier) if _is_settled(it, state)}
    spent = {*record.refused, *(line for line in record.failed if record.failed.count(line) >= MOST_TRIES)}
    left = [*_remedies(state, offered), *(it for it in offered if it.matter not in settled)]
    return sorted((it for it in left if spent.isdisjoint((*it.presupposes, *it.lines))), key=lambda it: it.matter)


def _remedies(state: State, offered: Sequence[Proposal]) -> list[Proposal]:
    """The failed deed on other terms, if the failure suggests some."""
    failed = next((it for it in offered if set(state.record.failed[-1:]) & set(it.lines)), None)
    if not failed:
        return []
    parser = Parser(Verbs(state.lexicon.verbs), state.lexicon.nouns)
    found = [it for order in SUGGESTED.findall(state.cues.setback) for it in proposals(parser, order)]
    alike = [it for it in found if it.verbs == failed.verbs]
    return [replace(it, matter=failed.matter) for it in alike]


def _is_settled(proposal: Proposal, state: State) -> bool:
    if proposal.meaning.nodes:
        return set(proposal.lines) <= set(state.record.done)
    return proposal.order in state.reactions or any(rule.startswith(proposal.order) for rule in state.rules)


def answers_to_an_offer(state: State) -> Menu | None:
    answers = tuple(option for option in state.menu.offered if option.intent.verb in OFFER_ANSWERS)
    return Menu(answers) if len(answers) > 1 else None


def unasked(state: State) -> Answer:
    """With nothing to choose from, no call is made. The plan goes on, unless it has failed."""
    answer = read_plan({"action": OWN_PLAN}, short_plan_schema(state, []), state)
    if state.cues.setback:
        return replace(answer, aim="impossible", verdict=NO_WAY)
    return replace(answer, aim="stay" if state.cues.aimless else "", goal=state.goal)


def for_a_remark(state: State, speaker: str, words: str) -> list[Proposal]:
    """What they ask for, and what the goal says to do for whoever speaks."""
    verbs, nouns = state.lexicon.verbs, state.lexicon.nouns
    planned = {it.order for it in for_the_goal(state)}
    asked = shortlist(words.replace(state.name, ""), verbs, nouns, speaker)
    standing = [it for it in shortlist(state.goal_text, verbs, nouns, speaker) if it.order not in planned]
    standing = [replace(it, matter=Matter(-1)) for it in standing if speaker in it.mentioned]
    return list({it.order: it for it in (*asked, *standing) if it.meaning.nodes}.values())


def chosen(answer: Json, offered: Sequence[Proposal]) -> list[Proposal]:
    """The first that it names for each matter, in the order of the text. Small models get that order wrong."""
    by_order, picks = {it.order: it for it in offered}, dict[Matter, Proposal]()
    for order in lines(answer, "then", len(offered) * 2):
        if order not in by_order:
            raise Fault(FaultKind.BAD_REPLY, "The model chose a step that is not on the list. It was not carried out.")
        picks.setdefault(by_order[order].matter, by_order[order])
    for left_out in [it for it in offered if it.score >= SAID and _goes_with(it, picks.values())]:
        picks.setdefault(left_out.matter, left_out)
    return sorted(picks.values(), key=lambda it: it.matter)


def _goes_with(proposal: Proposal, picks: Collection[Proposal]) -> bool:
    """Small models leave out the walk to where a deed is done, and the second of two things to buy."""
    if proposal.verbs == ("go",) and any(it.matter > proposal.matter for it in picks):
        return True
    return any((it.matter.wish, it.verbs) == (proposal.matter.wish, proposal.verbs) for it in picks if it.verbs)


def as_plan(answer: Answer, picks: Sequence[Proposal], earlier: Sequence[Proposal], state: State) -> Answer:
    """If an `earlier` choice has failed and nothing takes its place, the rest is done, but the goal is not met."""
    if not picks:
        return answer
    orders = tuple(dict.fromkeys(order for it in picks for order in (*it.presupposes, it.order)))
    plan = replace(answer, then=orders, aim=_aim(state, picks), goal=", then ".join(orders), verdict=f"{STEPS_DONE}.")
    seen_to = {it.matter for it in picks} | {it.matter for it in earlier if _is_settled(it, state)}
    given_up = {it.matter: it.order for it in earlier if it.matter not in seen_to}
    if given_up and plan.aim == "done":
        return replace(plan, aim="impossible", verdict=f"{STEPS_DONE}, but for: {'; '.join(given_up.values())}.")
    return plan


def _aim(state: State, picks: Sequence[Proposal]) -> str:
    """A goal that names a pursuit such as trading, and counts nothing, goes on when its steps are done."""
    if state.reactions or any(it.meaning.reactions for it in picks):
        return "stay"
    if any(it.meaning.only_loop or any("count" in deed.args for deed in it.deeds) for it in picks):
        return "done"
    words, things = keywords(state.goal_text), {noun.name for noun in state.lexicon.nouns}
    return next((aim.id for aim in state.aims if aim.id not in things and keywords(aim.id) <= words), "done")
