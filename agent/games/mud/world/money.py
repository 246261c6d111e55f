"""The coins that the score tells of. Where there is silver, prices are in it."""

from math import ceil

from agent.games.mud.world.state import MudState

SILVER_TO_GOLD = 100
VERBS = ("split", "deposit", "pay")  # a bare number after one of these is a sum


def coins(state: MudState) -> dict[str, int]:
    return {name: state.body.stats[name] for name in ("gold", "silver") if name in state.body.stats}


def purse(state: MudState) -> int:
    gold = state.body.stats.get("gold", 0)
    return SILVER_TO_GOLD * gold + state.body.stats["silver"] if "silver" in state.body.stats else gold


def in_words(state: MudState, price: int) -> str:
    return f"{price} {'silver' if 'silver' in state.body.stats else 'gold'}"


def paid(state: MudState, price: int) -> dict[str, int]:
    """The coins that a price takes."""
    if "silver" not in state.body.stats:
        return {"gold": price}
    silver = min(price, state.body.stats["silver"])
    return {"silver": silver, "gold": ceil((price - silver) / SILVER_TO_GOLD)}


def named(state: MudState, words: str) -> str:
    """The coin that "coins", "gold" or "silver coins" means, if that is what the words are."""
    told = words.split()
    if not told or not all(word in state.profile.words.money for word in told):
        return ""
    return "silver" if "silver" in told or ("silver" in state.body.stats and "gold" not in told) else "gold"


def word_for(state: MudState, coin: str) -> str:
    return coin if "silver" in state.body.stats else "coins"
