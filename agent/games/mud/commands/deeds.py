"""What a command amounts to, by its first word. Servers take the start of a word for the whole of it."""

import re
from dataclasses import dataclass

from agent.games.mud.profile import Profile
from agent.language.effect import Effect


@dataclass(frozen=True)
class Deed:
    verb: str  # of the registry, where it has one
    effect: Effect
    words: str = ""
    spends: bool = False  # what it names


FIGHT = Deed("fight", Effect.ATTACKS, "kill hit attack murder backstab bs steal slay slash stab shoot")
SKILL = Deed("fight", Effect.ATTACKS, "kick bash trip dirt disarm punch assist")  # it needs no target in a fight
CAST = Deed("cast", Effect.ATTACKS, "cast")
DROP = Deed("drop", Effect.HANDS_OVER, "drop junk donate sacrifice tap destroy discard trash throw toss bury", True)
UNKNOWN = Deed("", Effect.UNKNOWN, spends=True)
# The gravest come first, since a short form that fits several is taken for the first.
DEEDS = (
    DROP,
    Deed("give", Effect.HANDS_OVER, "give hand offer pay split", True),
    Deed("put", Effect.STORES, "put stow store deposit", True),
    Deed("sell", Effect.SELLS, "sell pawn", True),
    FIGHT,
    SKILL,
    CAST,
    Deed("eat", Effect.CONSUMES, "eat taste quaff", True),
    Deed("use", Effect.CONSUMES, "recite use zap brandish", True),
    Deed("buy", Effect.BUYS, "buy purchase"),
    Deed("drink", Effect.CONSUMES, "drink sip pour empty"),
    Deed("unequip", Effect.REFITS, "remove unwield unequip unwear"),
    Deed("equip", Effect.REFITS, "wear wield hold grab light equip"),
    Deed("practise", Effect.SETS_UP, "practice practise"),
    *(Deed(word, Effect.SETS_UP, word) for word in ("train", "advance", "lock", "unlock", "close", "open", "fill")),
    Deed("take", Effect.GAINS, "get take"),
    *(Deed(word, Effect.MOVES, word) for word in ("flee", "recall", "follow")),
    Deed("say", Effect.NONE, "say gtell shout yell gossip emote"),
    Deed("tell", Effect.NONE, "tell reply whisper page"),
    Deed("examine", Effect.NONE, "look l examine exa ex read"),
    Deed("inventory", Effect.NONE, "inventory i"),
    Deed("equipment", Effect.NONE, "equipment eq"),
    Deed("stand", Effect.NONE, "stand wake"),
    Deed("rest", Effect.NONE, "rest sit"),
    *(Deed(word, Effect.NONE, word) for word in ("sleep", "score", "exits", "consider", "list", "value", "compare")),
    *(Deed(word, Effect.NONE, word) for word in ("help", "who", "where", "time", "skills", "spells", "cost")),
    Deed("score", Effect.NONE, "status stats experience exp xp tnl level conditions affects effects abilities quests"),
)
BY_WORD = {word: deed for deed in DEEDS for word in deed.words.split()}
# These end the character, or lock its owner out. No profile and no author can allow them.
FATAL = """delete password passwd chardelete suicide selfdelete selfdestruct retire reroll changepassword changepass
chpasswd setpassword setpass newpassword userpassword""".split()  # noqa: SIM905
# The replies to these may hold what players have written: descriptions, titles, notes and old messages.
SHOW_WRITING = ("look", "examine", "read", "whois", "finger", "note", "board", "mail", "replay", "history")
SIGILS = "@+"  # with which some servers' commands begin
RELAYS = "alias nick prefix macro bind force order at do repeat set config account".split()  # noqa: SIM905


def first_word(command: str) -> str:
    """Some servers need no space after it."""
    return re.split(r"[^a-z]", command.lower().strip().lstrip(SIGILS), maxsplit=1)[0]


def after_first_word(command: str) -> str:
    return command.lower().strip().lstrip(SIGILS).removeprefix(first_word(command)).strip()


def deed_of(profile: Profile, command: str) -> Deed:
    word, manners = first_word(command), profile.manners
    own = dict.fromkeys(manners.partings, DROP) | dict.fromkeys(manners.attacks, FIGHT)
    own |= dict.fromkeys((*manners.spells, *profile.levelling.attack_skills), SKILL)
    if deed := BY_WORD.get(word) or own.get(word):
        return deed
    if not word or word in manners.verbs:
        return Deed(word, Effect.UNKNOWN)
    return next((deed for whole, deed in (*BY_WORD.items(), *own.items()) if whole.startswith(word)), UNKNOWN)


def shows_writing(command: str) -> bool:
    word = first_word(command)
    return bool(word) and any(showing.startswith(word) for showing in SHOW_WRITING)


def is_fatal(command: str) -> bool:
    """Also as a short form, or inside a command that would send it later."""
    first, *rest = re.findall(r"[a-z]+", command.lower()) or [""]
    relays = len(first) > 1 and first not in BY_WORD and any(relay.startswith(first) for relay in RELAYS)
    return any(map(_may_be_fatal, [first, *rest] if relays else [first]))


def _may_be_fatal(word: str) -> bool:
    is_short = len(word) > 1 and word not in (*BY_WORD, "se", "sw", "ne", "nw")
    return any(word.startswith(fatal) or (is_short and fatal.startswith(word)) for fatal in FATAL)
