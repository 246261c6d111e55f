"""What a guest does not send. Every command that a skill, a model or an order makes is put to `objection`."""

import re

from agent.core.text import one_line
from agent.games.mud.state import MudState
from agent.games.mud.words import bare

MAX_COMMAND = 240


def objection(state: MudState, command: str, by_operator: bool = False) -> str:
    """Why the command must not go, or nothing."""
    manners, commands = state.profile.manners, state.profile.commands
    verb, _, rest = command.lower().partition(" ")
    if not command[:1].isalnum() or command != one_line(command, MAX_COMMAND):
        return "it is not one plain command"
    if any(mark in command for mark in manners.separators):
        return "it holds a character that could begin a second command"
    if manners.forbidden.search(command):
        return "the profile forbids it"
    if hazard := state.hazard(command):
        return hazard
    own = (commands.look, commands.rest, commands.sleep, commands.flee, *commands.revive, commands.advance)
    if state.way(command) or command in (*own, *commands.rise, *commands.rescue, *commands.last_resort):
        return ""
    if verb in manners.spells and verb in manners.verbs:
        return "" if manners.attack_players else _spell_on_player(state, rest)
    if verb in manners.attacks:
        return "" if manners.attack_players else _harm(state, rest)
    if verb in manners.partings:
        return "" if by_operator else "only the operator parts with gear"
    return "" if verb in manners.verbs else f'"{verb}" is not among the profile\'s verbs'


def _harm(state: MudState, target: str) -> str:
    """Servers match parts of names, and fall back on a player when the creature has just left."""
    words = re.findall(r"[^\W\d_]+", bare(target))
    creatures = [
        f"{thing.name} {thing.line} {' '.join(thing.words)}".lower() for thing in state.things("creature", "thing")
    ]
    aimed = " ".join(words) if state.profile.dialect.whole_names else "".join(words[:1])
    if aimed and any(aimed in player for player in state.players):
        return "it could hit a player, and the profile forbids that"
    if not words or not any(all(word in creature for word in words) for creature in creatures):
        return "no creature here goes by that name"
    return ""


def _spell_on_player(state: MudState, rest: str) -> str:
    """A spell or a skill without a target goes to the foe, or to the hero."""
    target = rest.rpartition("'")[2]
    hits_player = any(player.startswith(word) for word in re.findall(r"[^\W\d_]+", target) for player in state.players)
    return "it could hit a player, and the profile forbids that" * hits_player


def harmless(state: MudState, text: str) -> str:
    """Words to speak, with nothing in them that a server would act on."""
    return one_line(text.translate(dict.fromkeys(map(ord, state.profile.manners.separators), " ")))
