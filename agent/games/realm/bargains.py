"""Whether somebody's offer is the very bargain that a step of the plan is after."""

from agent.games.tiles.crafting.pack import unneeded, worth
from agent.games.tiles.snapshot import Offer
from agent.games.tiles.state import WorldState
from agent.language.intent import Intent

MARKUP = 1.7  # that a hero who has been told to buy will pay


def meets(state: WorldState, offer: Offer, step: Intent) -> bool:
    """On the step's terms or better. Where it leaves the price open, on those that the hero would agree to."""
    if step.verb not in ("trade", "give") or len(offer.want) != 1 or not _is_partner(state, offer, step):
        return False
    [(item, count)] = offer.want.items()
    if step.noun not in ("", item):
        return False
    limit = state.has(item) if step.args.get("count") == "all" else step.number("count", 1)
    if step.verb == "give":
        return bool(step.noun) and count == limit
    ware = step.args.get("for", "")
    if ware and ware not in offer.give:
        return False
    if step.noun and ware and "count" in step.args:
        return count <= limit and offer.give[ware] >= step.number("asking", 1)
    paid = worth(state, offer.want)
    if ware:
        wanted = {ware: min(offer.give[ware], step.number("asking", 1))}
        return count <= unneeded(state, item) and paid <= worth(state, wanted) * MARKUP
    return bool(step.noun) and ("count" not in step.args or count <= limit) and paid <= worth(state, offer.give)


def is_about(offer: Offer, step: Intent) -> bool:
    """It is of one kind of goods for another, and those are the ones that the step names."""
    if len(offer.want) != 1 or len(offer.give) != 1 or not (step.noun or "for" in step.args):
        return False
    return step.noun in ("", *offer.want) and step.args.get("for", "") in ("", *offer.give)


def is_bearable(state: WorldState, offer: Offer, step: Intent) -> bool:
    within_count = sum(offer.want.values()) <= step.number("count", state.you.capacity)
    return within_count and worth(state, offer.want) <= worth(state, offer.give) * MARKUP


def completes(offer: Offer, step: Intent) -> bool:
    """Whether an offer that meets the step leaves nothing of it to do."""
    ware = step.args.get("for", "")
    return not ware or offer.give[ware] >= step.number("asking", 1)


def planned_for(state: WorldState, offer: Offer) -> Intent | None:
    return next((step for step in state.work.planned() if meets(state, offer, step)), None)


def _is_partner(state: WorldState, offer: Offer, step: Intent) -> bool:
    maker = state.find(offer.who)
    names = state.names_of(maker) if maker else (offer.who,)
    return "to" not in step.args or step.args["to"] in names
