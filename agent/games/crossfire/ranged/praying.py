"""Prayer, which brings grace back, and on an altar makes its god the hero's."""

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire.moving import fixtures
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.ranged.casting import PRAYER, is_on_altar
from agent.games.crossfire.world.fixtures import Fixture
from agent.games.crossfire.world.state import CrossfireState
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, by_parts, deed

MOST_PRAYERS = 1000
RITES = ("altar", "god", "religion", "faith")  # a goal that speaks of one leaves the choice of a god open


def _pray(state: CrossfireState, may_convert: bool) -> Skill:
    for _ in range(MOST_PRAYERS):
        if is_on_altar(state) and not may_convert:
            return Outcome(End.REFUSED, "the hero has come to stand on an altar")
        result = yield from state.send(PRAYER)
        if not any(words.startswith("You pray") for words in result.replies):
            return result.refusal
        if state.body["grace"] >= state.body["max_grace"]:
            break
    return DONE


def _pray_on(state: CrossfireState, altar: Fixture) -> Skill:
    if not (outcome := (yield from step_onto(state, altar.at))):
        return outcome
    outcome = yield from _pray(state, may_convert=True)
    return outcome and Outcome(End.DONE, f"on the {spoken(altar.noun)}; you follow {state.body.god or 'no god'}")


def _rite(state: CrossfireState, intent: Intent, altar: Fixture) -> Option:
    god = altar.name.partition(" of ")[2]
    why = f"on the {spoken(altar.noun)}, {state.where(altar.at)}"
    option = Option("pray", intent.order, intent, lambda: in_this_area(state, _pray_on(state, altar)), why)
    if god and god == state.body.god:
        return option.but(restful=True)
    risk = f"a prayer on the {spoken(altar.noun)} may make its god yours, or anger the one you have"
    return option.but(effect=Effect.SETS_UP, irreversible=risk, stakes=(god, *RITES))


def _walk_up(state: CrossfireState, intent: Intent, altar: Fixture) -> Option:
    """In the dark, whose it is shows only underfoot."""
    walk = as_option_for(Intent("go", altar.noun), deed(lambda: in_this_area(state, step_onto(state, altar.at))))
    return as_option_for(intent, by_parts(lambda: [walk]))


def can_pray(state: CrossfireState) -> bool:
    return "praying" in state.body.skills or any("holy symbol" in item.name for item in state.goods.carried)


def pray(state: CrossfireState, intent: Intent) -> Option:
    if not can_pray(state):
        return impossible(intent, "you have not learned to pray, and carry no holy symbol")
    if intent.noun:
        altars = fixtures.within_reach(state, intent.noun)
        if not altars:
            return fixtures.after_search(state, intent)
        is_known = altars[0].name or altars[0].at == state.at
        return _rite(state, intent, altars[0]) if is_known else _walk_up(state, intent, altars[0])
    if is_on_altar(state):
        return _rite(state, intent, Fixture(state.at, "altar", state.names.fixture_at(state.at)))
    why = f"grace {state.body['grace']} of {state.body['max_grace']}"
    return Option("pray", intent.order, intent, lambda: _pray(state, may_convert=False), why, restful=True)
