"""Whose line is it? An emote is a player's name and then any words at all, so the first word decides."""

import re

from agent.games.mud.wire.listing import FLAGS
from agent.games.mud.words import SMALL_WORDS, content_words, group
from agent.games.mud.world.state import MudState

HEAD = re.compile(r"(\w[\w-]*)(?=(\W|$))")
LISTED = re.compile(r"^\w+( the [\w -]+)?\.?$|^\w+( the \w+)? (is |\w+s )(\w+ing )?here\b")
OPENERS = SMALL_WORDS - {"someone"} | {"maybe", "perhaps", "sorry", "alas", "suddenly", "please", "why", "how", "when"}
LONGEST_NAME = 3  # words


def _head(line: str) -> tuple[str, str]:
    """The first word after any flags, and the character that follows it."""
    found = HEAD.match(FLAGS.sub("", line))
    return (found[1], found[2]) if found else ("", "")


def _names_something_here(state: MudState, word: str) -> bool:
    names = [f"{thing.name} {thing.line}" for thing in state.location.creatures()]
    if state.fight.foe.lower() not in state.location.players:
        names.append(state.fight.foe)
    names += [
        name for name, kind in state.location.vouched.items() if kind == "creature" and name.startswith(word.lower())
    ]
    return bool(content_words(word)) and content_words(word) <= content_words(" ".join(names))


def known_player(state: MudState, line: str) -> str:
    """The player who has been met, and whose name begins the line."""
    word = _head(line)[0]
    is_here = any(thing.name.lower() == word.lower() for thing in state.location.things("person"))
    is_listed = any(_head(thing.name)[0].lower() == word.lower() for thing in state.location.creatures())
    return word if is_here or (word.lower() in state.location.players and not is_listed) else ""


def unknown_name(state: MudState, line: str) -> str:
    """A first word that may be the name of a player who is hidden, or far away."""
    word, following = _head(line)
    if not word[:1].isupper() or following not in (" ", "'") or word.lower() in OPENERS:
        return ""
    return "" if _names_something_here(state, word) else word


def lists_a_player(state: MudState, line: str) -> bool:
    """As a room does, with a title in which they can write anything. Or a creature that was taken for a player."""
    text = FLAGS.sub("", line)
    if known_player(state, line) and LISTED.search(text) and not re.search(r"\byour?\b", text, re.IGNORECASE):
        return True
    is_named = known_player(state, line) or unknown_name(state, line)
    return bool(is_named and state.profile.room.player.search(text))


def is_plain_name(name: str) -> bool:
    """ "Grey shape" and "Bob the Brave" are; "Eve wonders why the wolf" is not."""
    words = re.sub(r"^(\w+) (the|of) ", r"\1 ", name).lower().split()
    return len(words) <= LONGEST_NAME and SMALL_WORDS.isdisjoint(words[1:])


def emoter(state: MudState, line: str, kind: str, found: re.Match[str] | None) -> str:
    """Who may have written a line that reads as the server's, of that kind; nobody if it is surely the server's."""
    name = group(found, "name") if found and "name" in found.groupdict() else ""
    if player := known_player(state, line):
        comes_or_goes = kind in ("arrives", "leaves") and re.fullmatch(rf"{re.escape(player)}( the \w+)?", name)
        return "" if comes_or_goes else player
    stranger = unknown_name(state, line)
    if not (stranger and found):
        return ""
    if not name:  # the server's own wording begins its line
        return stranger if found.start() else ""
    if kind == "arrives" or (kind == "struck" and "health" not in state.body.stats):
        return "" if is_plain_name(name) else stranger
    is_of_another = kind != "struck" and not (state.fight.is_foe(name) or state.location.named_in(name))
    return "" if is_of_another and is_plain_name(name) else stranger
