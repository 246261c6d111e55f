"""Dropping, giving, putting, selling and eating: one at a time, each checked against the pack, and never more."""

from collections import Counter

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud import money
from agent.games.mud.goods import ANYWHERE, Named, at_hand, goods_of, stocktake, why_not
from agent.games.mud.options import answers_to, checked, held, offer, pick, send_about
from agent.games.mud.profile import fill
from agent.games.mud.state import FOR_EVER, MudState
from agent.games.mud.walking import LONGEST_WAIT, MOST_RETRIES, delay, send
from agent.games.mud.words import bare
from agent.language.intent import Intent


def drop(state: MudState, intent: Intent) -> Option:
    option, name = part_with(state, intent, state.profile.commands.drop), bare(intent.noun)
    if state.profile.manners.dissolving.search(name) or state.lack(ANYWHERE, f"dropping {name}"):
        return option.but(irreversible=f"the {name} may vanish when it is dropped")
    return option


def put(state: MudState, intent: Intent) -> Option:
    container = at_hand(state, intent.args.get("to", ""))
    return part_with(state, intent, fill(state.profile.commands.put, container=container[1][0]))


def give(state: MudState, intent: Intent) -> Option:
    receiver = pick(state, state.things("person", "creature", "thing"), intent.args.get("to", ""))
    return part_with(state, intent, fill(state.profile.commands.give, who=receiver[1][0]))


def part_with(state: MudState, intent: Intent, template: str, name: str = "") -> Option:
    """ "All" is all in the pack, or else all in use."""
    name = bare(name or intent.noun)
    if name in money.coins(state) and intent.verb in ("drop", "give"):
        return _pay(state, intent, template)
    command, owned = fill(template, thing=_named(state, name)[1][0]), goods_of(state, worn_too=True)[name]
    wanted = (state.pack()[name] or owned) if intent.args.get("count") == "all" else intent.number("count", 1)
    count = min(wanted, owned)

    def skill() -> Skill:
        outcome = DONE
        for _ in range(count):
            if not (outcome := (yield from _part_with_one(state, intent, template, name))):
                state.refused(state.here, command, outcome.detail)
                break
        if intent.verb == "drop" or state.dark:
            yield state.profile.commands.look
        return outcome

    spends = state.belongings.with_contents(Counter({name: count}))
    return checked(state, offer(intent, skill).but(spends=spends), command)


def _named(state: MudState, name: str) -> Named:
    """By words that nothing else in the list answers to, if it has any: the server's order may not be the list's."""
    among = held(state.carried if state.pack()[name] else state.worn)
    thing, words = pick(state, among, name)
    others = [other for other in among if bare(other.name) != name]
    own = [word for word in words if not any(answers_to(other, word.rpartition(".")[2]) for other in others)]
    return thing, own or words[:1]


def _part_with_one(state: MudState, intent: Intent, template: str, name: str) -> Skill:
    commands, before = state.profile.commands, goods_of(state, worn_too=True)
    if not before[name]:
        return Outcome(End.REFUSED, f"there is no {name} left")
    if not state.pack()[name] and commands.remove:
        reason = why_not(state, (yield from send_about(state, commands.remove, *_named(state, name))))
        yield from stocktake(state, worn=True, room=False)
        if not state.pack()[name]:
            return Outcome(End.REFUSED, reason)
    for _ in range(MOST_RETRIES):
        outcome = yield from send_about(state, template, *_named(state, name), may_part=True)
        reason, vanished = why_not(state, outcome), any(map(state.profile.hear.dissolved.search, state.answer))
        yield from stocktake(state, room=False)
        if (gone := before - goods_of(state, worn_too=True)) or not 0 < delay(state, outcome) <= LONGEST_WAIT:
            break
    if not gone[name]:
        return Outcome(End.REFUSED, f"the {next(iter(gone))} went in its place" if gone and outcome else reason)
    if (container := bare(intent.args.get("to", ""))) in state.pack() and intent.verb == "put":
        state.belongings.contents.setdefault(container, Counter())[name] += 1
    if vanished:
        state.bar(ANYWHERE, f"dropping {name}", "it vanishes", FOR_EVER)
        return Outcome(End.DONE, f"the {name} has vanished")
    return DONE


def _pay(state: MudState, intent: Intent, template: str) -> Option:
    coin, count = bare(intent.noun), intent.args.get("count", "")
    purse = state.stats[coin]
    amount = purse if count == "all" else intent.number("count", 0)
    if not 0 < amount <= purse:
        return impossible(intent, f"you have {purse} {coin}" if count else "say how many coins")
    command = fill(template, thing=f"{amount} {money.word_for(state, coin)}")

    def skill() -> Skill:
        reason = why_not(state, (yield from send(state, command, may_part=True)))
        yield state.profile.commands.vitals or None
        return DONE if state.stats[coin] < purse else Outcome(End.REFUSED, reason)

    return checked(state, offer(intent, skill).but(spends={coin: amount}), command)
