"""Commands that a room's own text suggests, and those that a model or the operator makes up."""

import re
from dataclasses import dataclass

from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.skill import Skill
from agent.games.mud.goods import stocktake
from agent.games.mud.manners import objection
from agent.games.mud.moves import journey, send, step
from agent.games.mud.scene import Scene
from agent.games.mud.words import bare, keyword, slug, steps

TRIED_FOR = 3600.0
IDLE_VERBS = ("look", "examine", "read", "help", "who", "say", "tell", "score", "inventory")  # they change nothing


@dataclass(frozen=True)
class Lead:
    command: str
    why: str
    strong: bool  # the text spells it out, or its object is listed; not just mentioned


def leads_in(scene: Scene, key: str) -> list[Lead]:
    """Those not yet tried."""
    place, table = scene.place(key), scene.profile.leads
    told = [found.groupdict().get("command") or "" for rule in table.told.root for found in rule.finditer(place.text)]
    leads = [Lead(command.lower(), "the text says to", True) for command in told]
    listed = [keyword(thing.name) for thing in place.things if thing.kind in ("item", "thing")]
    mentioned = re.findall(r"[a-z]+", place.text.lower())
    for verb, nouns in table.nouns.items():
        leads += [Lead(f"{verb} {noun}", "it is here", True) for noun in nouns if noun in listed]
        leads += [Lead(f"{verb} {noun}", "the text mentions it", False) for noun in nouns if noun in mentioned]
    manners, first = scene.profile.manners, {lead.command: lead for lead in reversed(leads)}
    return [
        lead
        for lead in reversed(first.values())
        if lead.command.partition(" ")[0] in manners.verbs
        and not (objection(scene, lead.command) or scene.lack(key, lead.command))
    ]


def experiment(scene: Scene, command: str, by_operator: bool = False) -> Skill:
    """Send a command of unknown effect, then see what it has changed."""
    if scene.way(command):
        return (yield from step(scene, scene.way(command)))
    scene.curious = True
    outcome = yield from send(scene, command, by_operator)
    if outcome and command.partition(" ")[0].lower() not in IDLE_VERBS:
        yield from stocktake(scene)
    return outcome


def pursue(scene: Scene, key: str, lead: Lead) -> Option:
    def attempt() -> Skill:
        scene.tries += 1
        scene.bar(key, lead.command, "it has been tried", TRIED_FOR)  # first, as a new plan may cut this short
        return (yield from experiment(scene, lead.command))

    verb, _, noun = lead.command.partition(" ")
    where = "" if key == scene.here else f" in {scene.places[key].name}, {steps(scene.routes()[key].steps)}"
    skill = lambda: journey(scene, key, attempt)  # noqa: E731
    return Option(slug(lead.command), f"{lead.command}{where}", Intent(verb, noun), skill, lead.why)


def typed(scene: Scene, command: str, by_operator: bool) -> Option:
    """Its intent is the deed that it amounts to, so that standing rules bind it too."""
    verb, _, noun = command.lower().partition(" ")
    manners, goods = scene.profile.manners, [*scene.pack(), *map(bare, scene.worn)]
    words = re.findall(r"[^\W\d_]+", noun)
    names = [bare(thing.name) for thing in scene.room.things] + goods
    noun = next((name for name in names if words and words[0] in name), noun)
    deeds = {"get": "take", "wear": "equip", "wield": "equip"} | dict.fromkeys(manners.attacks, "fight")
    intent = Intent("go", scene.way(command)) if scene.way(command) else Intent(deeds.get(verb, verb), noun)
    option = Option(f"type_{slug(command)}", command, intent, lambda: experiment(scene, command, by_operator))
    if verb in (*manners.partings, "eat"):
        option = option.but(spends=tuple(name for name in goods if any(w in name or w == "all" for w in words)))
    return option.withhold(objection(scene, command, by_operator))


def improvise(scene: Scene) -> Option:
    """Without its argument it is only a wait."""
    why = f"it may start with {', '.join(scene.profile.manners.verbs)}"
    return Option("type", "send a command of your own", Intent("type"), why=why, restful=True, params={"command": ()})
