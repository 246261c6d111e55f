"""What a guest does not send. Every command that a skill, a model or an order makes is put to `objection`."""

import re

from agent.core.text import one_line
from agent.games.mud.commands import deeds
from agent.games.mud.words import bare
from agent.games.mud.world.spellbook import is_benign
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect

MAX_COMMAND = 240
LINE_BREAK = re.compile(r"[{|]+/|%[rR]\b|\\+[nr]")  # in the markup of some servers
NO_PLAYERS = "it could hit a player, and the profile forbids that"


def objection(state: MudState, command: str, may_part: bool = False, any_verb: bool = False) -> str:
    """Why the command must not go, or nothing. `may_part`: whoever sends it has declared the goods that it costs."""
    manners, commands = state.profile.manners, state.profile.commands
    verb = command.lower().partition(" ")[0]
    is_word = (command.lstrip(deeds.SIGILS) if any_verb else command)[:1].isalnum()
    if not is_word or command != one_line(command, MAX_COMMAND):
        return "it is not one plain command"
    if any(mark in command for mark in manners.separators):
        return "it holds a character that could begin a second command"
    if deeds.is_fatal(command):
        return "it could delete the character or change its password"
    if manners.forbidden.search(command):
        return "the profile forbids it"
    if hazard := state.quirks.hazard(command):
        return hazard
    if not (any_verb or state.quirks.knows(command) or state.location.way(command)):
        return "the server does not know that command"
    own = (commands.look, commands.rest, commands.sleep, commands.flee, *commands.revive, commands.advance)
    if state.location.way(command) or command in (*own, *commands.rise, *commands.rescue, *commands.last_resort):
        return ""
    if not (any_verb or verb in (*manners.verbs, *manners.attacks, *manners.partings)):
        return f'"{verb}" is not among the profile\'s verbs; only the operator may type others'
    deed = deeds.deed_of(state.profile, command)
    if deed.effect.loses_goods and deed.spends and not may_part:
        return "goods are parted with only by the orders eat, use, drop, give, put and sell, or as the operator types"
    if manners.attack_players:
        return ""
    if player_hit(state, command):
        return NO_PLAYERS
    if deed is deeds.FIGHT and not _names_a_creature(state, command):
        return "no creature here goes by that name"
    return ""


def _target_words(command: str) -> list[str]:
    """A spell's name is in quotes, or else may be any of them."""
    rest = deeds.after_first_word(command)
    return re.findall(r"[^\W\d_]+", bare(re.sub(r"^(['\"]).*?\1", "", rest).strip()))


def is_kindness(state: MudState, command: str) -> bool:
    """A spell that does no harm, named in full."""
    spell = re.fullmatch(r"\w+ '([a-z ]+)'( [\w.-]+)?", command.lower())
    return bool(spell and is_benign(state.profile.magic, spell[1]))


def player_hit(state: MudState, command: str) -> str:
    """Whom an attack or a spell could hit. Servers match parts of names, and a player once the creature has left."""
    deed, words = deeds.deed_of(state.profile, command), _target_words(command)
    if deed.effect is not Effect.ATTACKS:
        return ""
    if deed is deeds.CAST and is_kindness(state, command):
        return ""
    if not words:  # it goes to the foe
        return "" if deed is deeds.CAST else state.location.players.get(state.fight.foe.lower(), "")
    aimed = " ".join(words) if state.profile.dialect.whole_names else words[0]
    for player, name in state.location.players.items():
        if (deed is not deeds.CAST and aimed in player) or any(map(player.startswith, words)):
            return name
    return ""


def _names_a_creature(state: MudState, command: str) -> bool:
    words, things = _target_words(command), state.location.creatures()
    creatures = [f"{thing.name} {thing.line} {' '.join(thing.words)}".lower() for thing in things]
    return bool(words) and any(all(word in creature for word in words) for creature in creatures)


def harmless(state: MudState, text: str) -> str:
    """Words to speak, with nothing in them that a server would act on."""
    text = LINE_BREAK.sub(" ", text)
    return one_line(text.translate(dict.fromkeys(map(ord, state.profile.manners.separators), " ")))
