"""A raw command as the deed that it amounts to, with the goods that it would cost."""

import re
from collections import Counter

from agent.core.option import Option
from agent.games.mud.commands import deeds
from agent.games.mud.commands.manners import is_kindness, player_hit
from agent.games.mud.skills import shops
from agent.games.mud.words import SMALL_WORDS, bare, content_words, slug
from agent.games.mud.world import money
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent

# "all.bread", "all bread", "2.bread", "3*bread", "3 bread", "bread 2", "bread-2"
TARGET = re.compile(
    r"(?:(?P<all>all|every(?:thing)?)\b[. ]?|(?P<nth>\d{1,6})\.|(?P<count>\d{1,12}) ?[* ] ?)?"
    r"(?P<name>.*?)(?:[- ](?P<last>\d{1,6}))?"
)
LINKS = re.compile(r" (?:to|in|into|on|onto|from|at|with|for) | ?= ?")
WITH_RECIPIENT = ("give", "put")


def amounts_to(state: MudState, command: str) -> Option:
    """It has no skill."""
    option = Option(f"type_{slug(command)}", command, Intent("go", state.location.way(command)), effect=Effect.MOVES)
    if state.location.way(command):
        return option
    deed, word = deeds.deed_of(state.profile, command), deeds.first_word(command)
    rest = deeds.after_first_word(command)
    if deed.effect is Effect.ATTACKS:
        return _attack(state, option, deed, rest)
    if deed.verb == "buy":
        target = _target(rest)
        ware, cost = shops.cost_here(state, target["name"], int(target["count"] or 1), int(target["nth"] or 1))
        return option.but(intent=Intent("buy", ware), effect=deed.effect, spends=money.paid(state, cost), price=cost)
    if deed.spends:
        return _parting(state, option.but(effect=deed.effect), deed, word, rest)
    is_unpacking = deed.verb == "take" and len(rest.split()) > 1
    intent = Intent(deed.verb or word, _named(state, rest))
    return option.but(intent=intent, effect=Effect.UNPACKS if is_unpacking else deed.effect)


def _target(words: str) -> re.Match[str]:
    found = TARGET.fullmatch(re.sub(r"['\"\n]", "", words).strip())
    assert found  # any text fits
    return found


def _fits(words: str, name: str) -> bool:
    """Each word begins one of the name's."""
    wanted = [word for word in re.findall(r"[^\W\d_]+", words) if word not in SMALL_WORDS or word == words]
    known = re.findall(r"[^\W\d_]+", name.lower())
    return bool(wanted) and all(any(word.startswith(start) for word in known) for start in wanted)


def _named(state: MudState, rest: str) -> str:
    """The thing here, or carried, that the first word may mean."""
    word = _target(rest)["name"].partition(" ")[0]
    names = [(thing.noun, thing.line) for thing in state.room.things]
    names += [(name, "") for name in state.pack.owned()]
    return next((name for name, line in names if _fits(word, f"{name} {line}")), rest)


def _attack(state: MudState, option: Option, deed: deeds.Deed, rest: str) -> Option:
    if player := player_hit(state, option.label):
        return option.but(intent=Intent("fight", player), effect=Effect.ATTACKS_PLAYER)
    if deed is not deeds.CAST:
        return option.but(intent=Intent("fight", _named(state, rest) or bare(state.fight.foe)), effect=Effect.ATTACKS)
    spell, target = _spell_and_target(rest)
    aimed = _named(state, target.strip().rpartition(" ")[2])
    if is_kindness(state, option.label):
        return option.but(intent=Intent("cast", spell), effect=Effect.AIDS, concerns=(aimed,))
    at_creature = any(bare(thing.name) == aimed for thing in state.location.creatures())
    if at_creature or any(_fits(spell, name) for name in state.profile.levelling.attack_spells):
        return option.but(intent=Intent("fight", aimed or bare(state.fight.foe)), effect=Effect.ATTACKS)
    return option.but(intent=Intent("cast", aimed), effect=Effect.ATTACKS)


def _spell_and_target(words: str) -> tuple[str, str]:
    """A spell's name is in quotes, which need not be closed, or else is one word."""
    if words.startswith(("'", '"')):
        _, spell, target, *_ = re.split(r"['\"]", f"{words}'")
    else:
        spell, _, target = words.partition(" ")
    return spell, target


def _parting(state: MudState, option: Option, deed: deeds.Deed, word: str, rest: str) -> Option:
    what, to = _split(state, rest) if deed.verb in WITH_RECIPIENT and word not in money.VERBS else (rest, "")
    target = _target(f"{what} coins" if word in money.VERBS and what.isdecimal() else what)
    is_known = deed is not deeds.UNKNOWN
    goods, coin = _goods(state, target), money.named(state, target["name"])
    if coin and (target["count"] or not goods):
        goods = Counter({coin: int(target["count"] or money.coins(state).get(coin, 1))})
    elif is_known and not goods and target["name"] and not _lies_here(state, target["name"]):
        # It may be a hidden keyword of any.
        most = int(target["count"] or 1)
        goods = Counter({name: held if target["all"] else min(held, most) for name, held in state.pack.loose().items()})
    intent = Intent(deed.verb or word, next(iter(goods)) if len(goods) == 1 else what)
    if to:
        intent = intent.having({"to": _named(state, to)})
    return option.but(intent=intent, spends=state.pack.with_contents(goods), concerns=tuple(goods))


def _split(state: MudState, rest: str) -> tuple[str, str]:
    """What is handed over, and to whom or into what. Some servers take the person first."""
    if len(parts := LINKS.split(rest, maxsplit=1)) == 2:
        return parts[0], parts[1]
    first, _, others = rest.partition(" ")
    if first in state.location.players and not _goods(state, _target(first)):
        return others, first
    what, _, to = rest.rpartition(" ")
    return (what, to) if what else (to, "")


def _lies_here(state: MudState, name: str) -> bool:
    return any(_fits(name, thing.name) for thing in state.location.items())


def _goods(state: MudState, target: re.Match[str]) -> Counter[str]:
    """Those that go by that name, in the pack's order. Where nothing is taken off first, those in use count too."""
    names, worn = [*map(bare, state.pack.carried or ())], [*map(bare, state.pack.worn)]
    if not state.profile.commands.remove:
        names += worn
    if target["all"] and not target.string.startswith("all."):  # "all bread" is all there is, to some
        return Counter(names)
    # Most servers read one word and ignore the rest. Some read a list.
    parts = re.split(r", ?| and ", target["name"])
    goods: Counter[str] = Counter()
    for part in parts:
        fitting = _fitting(names, part) or _fitting(worn, part) or _fitting(names, part.partition(" ")[0])
        nth = max(1, int(target["nth"] or target["last"] or 1))
        goods.update(fitting if target["all"] else fitting[nth - 1 :][: int(target["count"] or 1)])
    return goods


def _fitting(names: list[str], words: str) -> list[str]:
    singular = words.removesuffix("s") if content_words(words) else words
    return [name for name in names if _fits(words, name)] or [name for name in names if _fits(singular, name)]
