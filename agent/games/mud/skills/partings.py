"""Dropping, giving, putting, selling and eating: one at a time, each checked against the pack, and never more."""

from collections import Counter

from agent.core.option import Option
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.profile import fill
from agent.games.mud.skills.goods import Named, stocktake, why_not
from agent.games.mud.skills.options import answers_to, checked, held, pick, send_about
from agent.games.mud.skills.walking import LONGEST_WAIT, MOST_RETRIES, delay, send
from agent.games.mud.words import bare, keyword
from agent.games.mud.world import money
from agent.games.mud.world.refusals import ANYWHERE, FOR_EVER
from agent.games.mud.world.state import MudState
from agent.rpg.deeds import deed


def part_with(state: MudState, name: str, count: int, template: str, container: str = "") -> Option:
    """What is loose goes before what is in use."""
    command = fill(template, thing=_named(state, name)[1][0])

    def skill() -> Skill:
        outcome = DONE
        for _ in range(count):
            if not (outcome := (yield from _part_with_one(state, template, name))):
                state.refusals.note(state.here, command, outcome.detail)
                break
            state.pack.note_stowed(name, container)
        if template == state.profile.commands.drop or state.location.dark:
            yield state.profile.commands.look
        return outcome

    return checked(state, deed(skill, spends=state.pack.with_contents(Counter({name: count}))), command)


def _named(state: MudState, name: str) -> Named:
    """By words that nothing else in the list answers to, if it has any: the server's order may not be the list's."""
    among = held(state.pack.carried if state.pack.loose()[name] else state.pack.worn)
    thing, words = pick(state, among, name)
    others = [other for other in among if bare(other.name) != name]
    own = [word for word in words if not any(answers_to(other, word.rpartition(".")[2]) for other in others)]
    rivals = [bare(other.name) for other in others if answers_to(other, keyword(name))]
    is_all_loot = all(state.pack.spoils[one] for one in (name, *rivals)) and not state.rules  # so a slip costs little
    return thing, list(dict.fromkeys([*own, *words[:1]])) if is_all_loot else own or words[:1]


def _part_with_one(state: MudState, template: str, name: str) -> Skill:
    commands, before = state.profile.commands, state.pack.owned()
    if not before[name]:
        return Outcome(End.REFUSED, f"there is no {name} left")
    if not state.pack.loose()[name] and commands.remove:
        reason = why_not(state, (yield from send_about(state, commands.remove, *_named(state, name))))
        yield from stocktake(state, worn=True, room=False)
        if not state.pack.loose()[name]:
            return Outcome(End.REFUSED, reason)
    for _ in range(MOST_RETRIES):
        outcome = yield from send_about(state, template, *_named(state, name), may_part=True)
        reason = why_not(state, outcome)
        vanished = any(map(state.profile.hear.dissolved.search, state.replies.last.lines))
        yield from stocktake(state, room=False)
        if (gone := before - state.pack.owned()) or not 0 < delay(state, outcome) <= LONGEST_WAIT:
            break
    if not gone[name]:
        return Outcome(End.REFUSED, f"the {next(iter(gone))} went in its place" if gone and outcome else reason)
    if vanished:
        state.refusals.bar(ANYWHERE, f"dropping {name}", "it vanishes", FOR_EVER)
        return Outcome(End.DONE, f"the {name} has vanished")
    return DONE


def pay(state: MudState, coin: str, amount: int, template: str) -> Option:
    purse, command = state.body.stats[coin], fill(template, thing=f"{amount} {money.word_for(state, coin)}")

    def skill() -> Skill:
        reason = why_not(state, (yield from send(state, command, may_part=True)))
        yield state.profile.commands.vitals or None
        return DONE if state.body.stats[coin] < purse else Outcome(End.REFUSED, reason)

    return checked(state, deed(skill), command)
