"""Commands that a room's own text suggests, and those that a model or the operator makes up."""

import re
from dataclasses import dataclass

from agent.core.option import Option
from agent.core.skill import Skill
from agent.core.text import one_line
from agent.games.mud.commands import deeds, raw
from agent.games.mud.commands.manners import MAX_COMMAND, objection
from agent.games.mud.profile import Profile
from agent.games.mud.skills.goods import stocktake
from agent.games.mud.skills.moves import visit
from agent.games.mud.skills.options import offer
from agent.games.mud.skills.walking import send, step
from agent.games.mud.words import bare, keyword
from agent.games.mud.world import money
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent

TRIED_FOR = 3600.0
NEVER_ON_A_HINT = (Effect.ATTACKS, Effect.BUYS, Effect.SELLS)


@dataclass(frozen=True)
class Lead:
    command: str
    why: str
    strong: bool  # the text spells it out, or its object is listed; not just mentioned


def leads_in(state: MudState, key: str) -> list[Lead]:
    """Those not yet tried."""
    place, table = state.map.place(key), state.profile.leads
    told = [found.groupdict().get("command") or "" for rule in table.told.root for found in rule.finditer(place.text)]
    leads = [Lead(command.lower(), "the text says to", True) for command in told]
    listed = [keyword(thing.name) for thing in place.things if thing.kind in ("item", "thing")]
    mentioned = re.findall(r"[a-z]+", place.text.lower())
    for verb, nouns in table.nouns.items():
        leads += [Lead(f"{verb} {noun}", "it is here", True) for noun in nouns if noun in listed]
        leads += [Lead(f"{verb} {noun}", "the text mentions it", False) for noun in nouns if noun in mentioned]
    manners, first = state.profile.manners, {lead.command: lead for lead in reversed(leads)}
    return [
        lead
        for lead in reversed(first.values())
        if lead.command.partition(" ")[0] in manners.verbs
        and deeds.deed_of(state.profile, lead.command).effect not in NEVER_ON_A_HINT
        and not (objection(state, lead.command) or state.refusals.find(key, lead.command))
        and not state.refusals.find(key, f"lead {lead.command}")
    ]


def experiment(state: MudState, command: str, by_operator: bool = False) -> Skill:
    """Send a command of unknown effect, then see what it has changed."""
    if state.location.way(command):
        return (yield from step(state, state.location.way(command)))
    if any(lead.command == command for lead in leads_in(state, state.here)):
        state.location.count_try()
        # Before it is sent, since a new plan may cut this short.
        state.refusals.bar(state.here, f"lead {command}", "it has been tried", TRIED_FOR)
    deed = raw.amounts_to(state, command)
    state.replies.want_next()
    outcome = yield from send(state, command, may_part=by_operator, any_verb=by_operator)
    if outcome and _is_lesson(state, command):
        yield from send(state, state.profile.commands.skills)
        yield state.profile.commands.vitals or None
    elif outcome and deed.effect is not Effect.NONE:
        state.refusals.lift_all(state.here)
        spends_gear = any(name not in state.pack.loose() for name in deed.spends)
        yield from stocktake(state, worn=deed.effect is Effect.REFITS or spends_gear)
        if money.coins(state).keys() & set(deed.spends) or deed.effect in (Effect.BUYS, Effect.SELLS):
            yield state.profile.commands.vitals or None
    return outcome


def _is_lesson(state: MudState, command: str) -> bool:
    word, _, subject = command.lower().partition(" ")
    lessons = state.profile.commands.practise, state.profile.commands.train
    return bool(subject) and len(word) > 2 and any(lesson.startswith(word) for lesson in lessons)


def pursue(state: MudState, key: str, lead: Lead) -> Option:
    if key != state.here:
        return visit(state, key, f'its text suggests "{lead.command}"')
    return _on_the_menu(state, lead.command).but(why=lead.why)


def last_resort(state: MudState, command: str) -> Option:
    """A way out that costs something, and so is left to a model or the operator."""
    return _on_the_menu(state, command).but(why="a last resort, which may cost what you have gained")


def improvise(state: MudState) -> Option:
    """The menu's way to a command that is not on it."""
    option = _on_the_menu(state, state.profile.commands.look)
    why = f"or give any `command`, which may start with {', '.join(state.profile.manners.verbs)}"
    return option.but(why=why, restful=True, params={"command": ()})


def _on_the_menu(state: MudState, command: str) -> Option:
    option = type_in(state, command)
    return option.withhold(option.operator_only, option.until)


def type_in(state: MudState, line: str) -> Option:
    """The operator may go beyond the profile's verbs, and may repeat what the server has refused."""
    command = one_line(line, 2 * MAX_COMMAND).strip('`"')
    deed, reserved = raw.amounts_to(state, command), objection(state, command)

    def skill() -> Skill:
        if state.is_ordered:
            state.replies.await_answer(state.location.way(command) or command)
        return experiment(state, command, by_operator=bool(reserved))

    option = offer(Intent("type", args={"text": command}), skill).but(spends=deed.spends, operator_only=reserved)
    option = option.withhold(objection(state, command, may_part=True, any_verb=True))
    if deed.effect is Effect.ATTACKS_PLAYER:
        option = option.but(effect=deed.effect, concerns=(deed.intent.noun,))
    if command == state.profile.commands.look:
        return option.but(id="type")
    if not (lack := state.refusals.find(state.here, state.location.way(command) or command)):
        return option
    if state.location.way(command):
        return option.advise(lack.reason, lack.until)
    return option.but(operator_only=reserved or lack.reason, until=lack.until)


def effect_of(profile: Profile, verb: str) -> Effect:
    """Of a verb that only the profile knows. There is no telling what a lever does."""
    effect = deeds.deed_of(profile, verb).effect
    return Effect.SETS_UP if effect is Effect.UNKNOWN else effect


def own_verb(state: MudState, intent: Intent) -> Option:
    """One that only the profile knows, such as `climb`."""
    word = bare(intent.noun) if state.profile.dialect.whole_names else keyword(intent.noun)
    command = f"{intent.verb} {word}".strip()
    deed, option = raw.amounts_to(state, command), offer(intent, lambda: experiment(state, command))
    effect = deed.effect if deed.effect is Effect.ATTACKS_PLAYER else effect_of(state.profile, intent.verb)
    return option.but(effect=effect, spends=deed.spends).withhold(objection(state, command))


def typed(state: MudState, command: str) -> Option:
    """A raw command of the operator's, who may send any."""

    def skill() -> Skill:
        if not state.location.way(command):  # which is a key on the page
            state.replies.await_answer(command)
        return experiment(state, command, by_operator=True)

    option = raw.amounts_to(state, command).but(skill=skill)
    return option.withhold(objection(state, command, may_part=True, any_verb=True))
