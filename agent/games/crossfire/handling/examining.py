"""Looking closely. The server describes only what is carried or underfoot."""

from agent.core.option import Option, impossible
from agent.core.relations import Cell
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import spoken
from agent.games.crossfire import describe
from agent.games.crossfire.handling import containers, gear, looting
from agent.games.crossfire.moving import fixtures, obstacles, seeking
from agent.games.crossfire.moving.confining import in_this_area
from agent.games.crossfire.moving.exits import step_onto
from agent.games.crossfire.naming import quoted
from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world import pack
from agent.games.crossfire.world.fixtures import ROLES, Fixture, kind_in
from agent.games.crossfire.world.goods import counts
from agent.games.crossfire.world.items import CONTAINERS, SCROLLS, STUDIES, is_writing, noun_of
from agent.games.crossfire.world.lore import ROLE_BY_TYPE
from agent.games.crossfire.world.pictures import stem
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.targets import chosen, missing
from agent.language.intent import Intent
from agent.rpg.deeds import as_option_for, deed


def _telling(words: str) -> Skill:
    yield None
    return Outcome(End.DONE, words)


def _ask(state: CrossfireState, item: Item) -> Skill:
    result = yield from state.send(f"examine {item.tag}")
    return Outcome(End.DONE, quoted(" ".join(result.replies))) if result.replies else result.refusal


def _walk_up_and_ask(state: CrossfireState, cell: Cell, noun: str) -> Skill:
    if not (outcome := (yield from step_onto(state, cell))):
        return outcome
    for item in state.goods.underfoot:
        if looting.is_called(state, item, noun):
            return (yield from _ask(state, item))
    return Outcome(End.REFUSED, f"no {spoken(noun)} is there")


def _look_at(state: CrossfireState, fixture: Fixture) -> Skill:
    """Of one that cannot be stood on, such as a statue, there is only the name."""
    outcome, pictures = (yield from step_onto(state, fixture.at)), state.survey.noted
    picture = pictures[fixture.kind if fixture.kind in ROLES else "fixture"].get(fixture.at, "")
    for item in state.goods.underfoot if outcome else ():
        if stem(state.pictures.name(item.face)) == stem(picture):
            return (yield from _ask(state, item))
    name = state.names.fixture_at(fixture.at)
    return Outcome(End.DONE, f"there is only its name: {quoted(name)}") if name else outcome


def _read_at(state: CrossfireState, cell: Cell, noun: str) -> Skill:
    """What lies there is read without being picked up."""
    if not (outcome := (yield from step_onto(state, cell))):
        return outcome
    writings = (it for it in state.goods.underfoot if is_writing(it) or ROLE_BY_TYPE.get(it.type) == "sign")
    if not (writing := max(writings, key=lambda it: looting.is_called(state, it, noun), default=None)):
        return Outcome(End.REFUSED, f"the {spoken(noun)} has no words to read")
    result = yield from state.send(f"apply {writing.tag}")
    return result.refusal if result.replies else DONE


def _to_read(state: CrossfireState, noun: str) -> Cell | None:
    return state.ways.nearest_of([*looting.piles_of(state, noun), *(it.at for it in state.fixtures(noun))])


def _seek_and_read(state: CrossfireState, noun: str) -> Skill:
    if not _to_read(state, noun):
        yield from seeking.look_through(state, lambda: _to_read(state, noun))
    if not (cell := _to_read(state, noun)):
        return Outcome(End.REFUSED, f"no {spoken(noun)} can be reached in {state.area.title}")
    return (yield from in_this_area(state, _read_at(state, cell, noun)))


def read(state: CrossfireState, intent: Intent) -> Option:
    noun = intent.noun
    if noun == "sign":
        return obstacles.operate(state, intent)
    carried = pack.named(state, noun)
    if carried and not any(is_writing(it) or it.type in (*STUDIES, *SCROLLS) for it in carried):
        return impossible(intent, f"the {spoken(noun)} has no words to read")
    if carried:
        return as_option_for(intent, gear.equip(state, noun))
    if not (state.area.depth or _to_read(state, noun)):
        return impossible(intent, f"no {spoken(noun)} is in sight")
    return as_option_for(intent, deed(lambda: _seek_and_read(state, noun)))


def examine(state: CrossfireState, intent: Intent) -> Option:
    noun, carried = intent.noun, pack.named(state, intent.noun)

    def look_into(container: Item) -> Skill:
        return _telling(f"it holds {describe.goods_in_words(counts(state.goods.inside(container.tag)))}")

    if not noun:
        underfoot = ", ".join(spoken(noun_of(item)) for item in state.goods.underfoot)
        return deed(lambda: _telling(f"underfoot: {underfoot or 'nothing'}"))
    if item := next(iter(carried[intent.number("ordinal", 1) - 1 :]), None):
        is_container = item.type in CONTAINERS
        return containers.working_on(state, noun, look_into) if is_container else deed(lambda: _ask(state, item))
    if being := chosen([it for it in state.in_sight if noun in state.names_of(it)], intent):
        return deed(lambda: _telling(describe.appraisal(state, being)))
    goods = [*containers.in_sight(state).get(noun, ()), *looting.piles_of(state, noun)]
    if cell := state.ways.nearest_of(goods):
        return deed(lambda: in_this_area(state, _walk_up_and_ask(state, cell, noun)), state.where(cell))
    if kind_in(noun) and (fixed := fixtures.within_reach(state, noun)[intent.number("ordinal", 1) - 1 :]):
        return deed(lambda: in_this_area(state, _look_at(state, fixed[0])), state.where(fixed[0].at))
    if kind_in(noun) and "ordinal" not in intent.args:
        return fixtures.after_search(state, intent)
    return missing(state, intent, noun)
