"""The scene in words for a model. Each thing has the name that an order takes, and what the game has said is quoted."""

from collections.abc import Iterator, Mapping

from agent.core.text import spoken
from agent.games.crossfire.handling import looting
from agent.games.crossfire.moving import exits, obstacles
from agent.games.crossfire.naming import quoted, slug
from agent.games.crossfire.ranged import casting, praying
from agent.games.crossfire.world import routes
from agent.games.crossfire.world.atlas import Exit, apart
from agent.games.crossfire.world.fixtures import Fixture
from agent.games.crossfire.world.items import noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.games.tiles.snapshot import Thing

MOST_BEINGS, MOST_EXITS, MOST_ITEMS, MOST_READINGS, MOST_AREAS, MOST_QUESTS = 8, 6, 12, 8, 6, 3
MOST_FAR_EXITS, MOST_FIXTURES, MOST_BOOKS = 100, 10, 6
STANCES = {"peaceful": "peaceful", "hostile": "hostile", "dreaded": "too strong"}


def called(being: Thing) -> str:
    return being.name or spoken(being.noun)


def goods_in_words(goods: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {spoken(name)}" for name, count in goods.items()) or "nothing"


def _inabilities(state: CrossfireState) -> str:
    """So that no step need fail to find them out."""
    lacks = [] if "literacy" in state.body.skills else ["read books or scrolls (signs you can), which takes literacy"]
    if not praying.can_pray(state):
        lacks.append("pray or take a god, which takes praying or a holy symbol")
    for book in casting.books(state)[:MOST_BOOKS]:
        if skill := casting.skill_lacked(state, book):
            lacks.append(f"learn from the {spoken(noun_of(book))}, which takes {skill}")
    remedy = "What gives a new skill is seldom for sale, and costs thousands of silver"
    return f" You cannot {'; nor '.join(dict.fromkeys(lacks))}. {remedy}." if lacks else ""


def situation(state: CrossfireState) -> str:
    latest = list(state.journal.quests.values())[-MOST_QUESTS:]
    quests = (f" Quest {quoted(it.title)}: {'done' if it.done else quoted(it.step)}." for it in latest)
    return f"You are in {quoted(state.area.title)}." + "".join(quests) + _inabilities(state)


def _sighting(state: CrossfireState, being: Thing) -> str:
    stance = "a player" if being.noun == "player" else STANCES[state.fight.stance(being)]
    return f"{called(being)} ({stance}) {state.where(being.at)}"


def appraisal(state: CrossfireState, being: Thing) -> str:
    if not state.fight.is_hostile(being):
        return _sighting(state, being)
    return f"{_sighting(state, being)}; {state.bestiary[being.kind].in_words}"


def _beings(state: CrossfireState) -> Iterator[str]:
    groups: dict[str, list[Thing]] = {}
    for being in state.beings:
        groups.setdefault(called(being), []).append(being)
    for nearest, *others in list(groups.values())[:MOST_BEINGS]:
        yield f"{_sighting(state, nearest)}, and {len(others)} more" if others else _sighting(state, nearest)


def _fixtures(state: CrossfireState) -> Iterator[str]:
    groups: dict[str, list[Fixture]] = {}
    for it in state.fixtures():
        notice = f" {quoted(it.name)}" if slug(it.name) not in ("", it.noun) else ""
        groups.setdefault(f"{spoken(it.noun)}{notice}", []).append(it)
    for words, (nearest, *others) in list(groups.items())[:MOST_FIXTURES]:
        yield f"{words} {state.where(nearest.at)}" + (f", and {len(others)} more" if others else "")


def _exits(state: CrossfireState) -> list[Exit]:
    """The nearest first, and one for all that have the same name and lead to the same place."""
    distinct: dict[tuple[str, str], Exit] = {}
    for exit in sorted(state.area.exits.values(), key=lambda exit: apart(exit.at, state.at)):
        distinct.setdefault((exits.noun_of(exit), exit.to), exit)
    return list(distinct.values())


def _exit_in_words(state: CrossfireState, exit: Exit) -> str:
    words = spoken(exits.noun_of(exit))
    if exit.picture and words != "exit":
        words = f"exit {words}"
    if not exit.to:
        words += " (not yet tried)"
    elif exit.to != slug(exit.name):
        words += f" (leads to {spoken(exit.to)})"
    return f"{words}, {state.where(exit.at)}"


def sees(state: CrossfireState) -> Iterator[str]:
    yield from _beings(state)
    yield from (_exit_in_words(state, exit) for exit in _exits(state)[:MOST_EXITS])
    yield from _fixtures(state)
    if gate := obstacles.shut_gate(state):
        yield f"a shut gate {state.where(gate)}"
    if lying := looting.names_in_sight(state)[:MOST_ITEMS]:
        yield f"lying about: {spoken(', '.join(lying))}"
    for reading in state.journal.readings(state.area.id)[-MOST_READINGS:]:
        who, _, words = reading.partition(": ")
        yield f"earlier, {spoken(slug(who))}: {quoted(words)}"


def knows(state: CrossfireState) -> Iterator[str]:
    farther = dict.fromkeys(exits.noun_of(exit) for exit in _exits(state)[MOST_EXITS:] if exit.picture)
    if farther:
        yield f"more exits here: {spoken(', '.join(list(farther)[:MOST_FAR_EXITS]))}"
    for container, contents in state.goods.stowed.items():
        if contents:
            yield f"the {spoken(container)} held {goods_in_words(contents)}"


def areas(state: CrossfireState) -> Iterator[str]:
    """The others that it has been to, the latest first."""
    for area in reversed(state.atlas.areas.latest(MOST_AREAS + 1)):
        remarks = {
            "a shop": area.is_shop,
            "too dangerous": routes.is_unsafe(state, area),
            f"gave {area.earned} experience": area.earned > 0,
        }
        notes = ", ".join(remark for remark, holds in remarks.items() if holds)
        if area.id != state.area.id:
            yield f"{spoken(area.id)} ({notes})" if notes else spoken(area.id)
