"""Commands that a room's own text suggests, and those that a model or the operator makes up."""

import re
from dataclasses import dataclass

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.skill import Skill
from agent.games.mud.goods import stocktake
from agent.games.mud.manners import objection
from agent.games.mud.moves import journey, send, step
from agent.games.mud.state import MudState
from agent.games.mud.words import bare, keyword, slug, steps

TRIED_FOR = 3600.0
IDLE_VERBS = ("look", "examine", "read", "help", "who", "say", "tell", "score", "inventory")  # they change nothing


@dataclass(frozen=True)
class Lead:
    command: str
    why: str
    strong: bool  # the text spells it out, or its object is listed; not just mentioned


def leads_in(state: MudState, key: str) -> list[Lead]:
    """Those not yet tried."""
    place, table = state.place(key), state.profile.leads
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
        and not (objection(state, lead.command) or state.lack(key, lead.command))
    ]


def experiment(state: MudState, command: str, by_operator: bool = False) -> Skill:
    """Send a command of unknown effect, then see what it has changed."""
    if state.way(command):
        return (yield from step(state, state.way(command)))
    state.curious = True
    outcome = yield from send(state, command, by_operator)
    if outcome and command.partition(" ")[0].lower() not in IDLE_VERBS:
        yield from stocktake(state)
    return outcome


def pursue(state: MudState, key: str, lead: Lead) -> Option:
    def attempt() -> Skill:
        state.tries += 1
        state.bar(key, lead.command, "it has been tried", TRIED_FOR)  # first, as a new plan may cut this short
        return (yield from experiment(state, lead.command))

    verb, _, noun = lead.command.partition(" ")
    where = "" if key == state.here else f" in {state.places[key].name}, {steps(state.routes()[key].steps)}"
    skill = lambda: journey(state, key, attempt)  # noqa: E731
    return Option(slug(lead.command), f"{lead.command}{where}", Intent(verb, noun), skill, lead.why)


def typed(state: MudState, command: str, by_operator: bool) -> Option:
    """Its intent is the deed that it amounts to, so that standing rules bind it too."""
    verb, _, noun = command.lower().partition(" ")
    manners, goods = state.profile.manners, [*state.pack(), *map(bare, state.worn)]
    words = re.findall(r"[^\W\d_]+", noun)
    names = [bare(thing.name) for thing in state.room.things] + goods
    noun = next((name for name in names if words and words[0] in name), noun)
    deeds = {"get": "take", "wear": "equip", "wield": "equip"} | dict.fromkeys(manners.attacks, "fight")
    intent = Intent("go", state.way(command)) if state.way(command) else Intent(deeds.get(verb, verb), noun)
    option = Option(f"type_{slug(command)}", command, intent, lambda: experiment(state, command, by_operator))
    if verb in (*manners.partings, "eat"):
        option = option.but(spends=tuple(name for name in goods if any(w in name or w == "all" for w in words)))
    return option.withhold(objection(state, command, by_operator))


def improvise(state: MudState) -> Option:
    """Without its argument it is only a wait."""
    why = f"it may start with {', '.join(state.profile.manners.verbs)}"
    return Option("type", "send a command of your own", Intent("type"), why=why, restful=True, params={"command": ()})
