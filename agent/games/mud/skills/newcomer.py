"""A stranger in a strange game: doing as it says, and telling what may be hunted."""

from collections.abc import Iterator
from contextlib import suppress

from agent.core.option import Option
from agent.core.skill import DONE, Skill
from agent.games.mud.commands import deeds, raw
from agent.games.mud.commands.manners import objection
from agent.games.mud.skills import fights, goods
from agent.games.mud.skills.options import Missing, offer
from agent.games.mud.skills.walking import send, step
from agent.games.mud.wire.listing import TITLED, has_proper_name, is_common
from agent.games.mud.words import bare, content_words
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent

NEXT_LESSON = 3.0  # seconds for which a teacher's next words are waited for
LONGEST_LESSON = 300.0
BOLD_AFTER = 120.0  # seconds without a kill


def hinted(state: MudState) -> Iterator[Option]:
    """One option for the whole lesson, so that a model need not choose each step."""
    if command := _next_hint(state):
        deed, intent = raw.amounts_to(state, command), Intent("type", args={"text": command})
        option = offer(intent, lambda: _take_lesson(state), "the game says to; and then whatever else it says")
        yield option.but(effect=deed.effect, concerns=(deed.intent.noun,))


def is_being_taught(state: MudState) -> bool:
    return state.advice.is_in_class or bool(_next_hint(state))


def _next_hint(state: MudState) -> str:
    waiting = [] if state.fight.foe else state.advice.waiting(state.here)
    return next((command for command in waiting if _is_harmless(state, command)), "")


def _take_lesson(state: MudState) -> Skill:
    """A hint that comes to nothing is no failure."""
    until = state.now + LONGEST_LESSON
    while state.now < until:
        if command := _next_hint(state):
            yield from _follow(state, command)
        elif state.advice.since_lesson() < NEXT_LESSON:
            yield None
        else:
            break
    return DONE


def _is_harmless(state: MudState, command: str) -> bool:
    if way := state.location.way(command):
        beyond = state.map.place(state.here).exits.get(way)
        is_deadly = state.refusals.is_firm(state.here, way) or state.ways.sounds_perilous(state.here, way)
        return beyond is not None and not (is_deadly or state.ways.is_dangerous(beyond))
    if objection(state, command, any_verb=True) or not state.quirks.knows(command):
        return False
    if deeds.first_word(command) in state.profile.manners.attacks:
        return _foe(state, command) is not None
    verb, _, thing = command.partition(" ")
    needs_a_thing = deeds.deed_of(state.profile, verb).effect in (Effect.GAINS, Effect.REFITS, Effect.SETS_UP)
    return verb in state.profile.hints.verbs and bool(thing or not needs_a_thing)


def _foe(state: MudState, command: str) -> Thing | None:
    """One that the hero is fit to fight, as far as it knows."""
    foe = state.location.named_in(deeds.after_first_word(command))
    if not foe or foe.busy or foe.is_friendly or state.body.share("health") < fights.WARY_BELOW:
        return None
    known = state.bestiary.get(key_of(foe))
    return None if known.lost_at or (known.level or 0) > state.body.level + fights.OUTCLASSED else foe


def _follow(state: MudState, command: str) -> Skill:
    effect = raw.amounts_to(state, command).effect
    state.advice.follow(state.here, command)
    state.location.count_try()
    if way := state.location.way(command):
        state.refusals.lift(state.here, way)
        yield from step(state, way)
    elif effect is Effect.ATTACKS:
        yield from _attack(state, command)
    elif (yield from send(state, command, any_verb=True)) and effect is not Effect.NONE:
        state.refusals.lift_all(state.here)
        yield from goods.stocktake(state, worn=effect is Effect.REFITS, room=effect is not Effect.REFITS)
    return DONE


def _attack(state: MudState, command: str) -> Skill:
    """In the teacher's own words, which may be the only ones that count."""
    if foe := _foe(state, command):
        state.fight.choose(foe)
        if not (yield from send(state, command)):
            state.fight.break_off()
        elif state.fight.chosen:
            state.fight.clash(state.fight.foe or foe.name)
            with suppress(Missing):
                yield from fights.fight(state, Intent("fight", foe.noun)).skill()
    return DONE


def is_somebody(state: MudState, thing: Thing) -> bool:
    """With a name of its own. Capitals show that only where the server gives none to common creatures."""
    if thing.is_friendly or (state.profile.learning.enabled and TITLED.match(bare(thing.name))):
        return True
    if not has_proper_name(thing.name) or is_common(state.profile, thing.name):
        return False
    has_twin = state.profile.learning.enabled and state.room.things.count(thing) > 1
    is_described = " " in thing.name and not {"the", "of"} & set(thing.name.split())
    return not (has_twin or (is_described and state.location.is_vouched_creature(thing.name)))


def to_size_again(state: MudState, prey: list[Thing]) -> list[Thing]:
    if not (state.profile.dialect.namesakes_differ and fights.gives_verdicts(state)):
        return []
    return [
        it for it in prey if it.name not in state.location.sized and not goods.is_a(it.name, state.profile.words.meek)
    ]


def is_worth_a_try(state: MudState, thing: Thing) -> bool:
    """With no verdict to go by: what sounds meek, or in lean times anything that does not sound like people."""
    words = state.profile.words
    if goods.is_a(thing.name, words.meek) and not thing.is_friendly:
        return True
    is_lean = state.now - state.fight.last_kill > BOLD_AFTER or state.bestiary.get(key_of(thing)).wins
    is_folk = content_words(thing.name) & {*words.creatures, *words.guards, *words.shops, *words.teachers}
    return bool(state.profile.learning.enabled and is_lean and not (is_folk or is_somebody(state, thing)))
