"""Lids, locks and flasks."""

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.games.mud.profile import fill
from agent.games.mud.skills import goods, needs
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import Missing, held, offer, pick, send_about
from agent.games.mud.skills.walking import journey
from agent.games.mud.words import bare
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent


def _work(state: MudState, verb: str, name: str) -> Option:
    return goods.handle(state, Intent(verb, name), getattr(state.profile.commands, verb))


def unlocking(state: MudState, name: str, opening: Option) -> Option:
    """If it proves to be locked, the keys that the hero has are tried."""

    def skill() -> Skill:
        outcome = yield from opening.skill()
        has_key = any(is_a(key, state.profile.words.keys) for key in state.pack.owned())
        if outcome or not (has_key and state.profile.hear.locked.search(outcome.detail)):
            return outcome
        return (yield from _work(state, "unlock", name).skill()) and (yield from opening.skill())

    return opening.but(skill=skill)


def opening(state: MudState, name: str, option: Option) -> Option:
    """A deed on a container, which is opened if it proves to be shut."""

    def skill() -> Skill:
        outcome = yield from option.skill()
        if outcome or state.for_stranger or not state.profile.hear.closed.search(outcome.detail):
            return outcome
        return (yield from unlocking(state, name, _work(state, "open", name)).skill()) and (yield from option.skill())

    return option.but(skill=skill) if name and state.profile.commands.open else option


def loot(state: MudState, intent: Intent) -> Option:
    return opening(state, intent.noun, goods.loot(state, intent))


def flasks(state: MudState) -> list[str]:
    return [name for name in state.pack.loose() if is_a(name, state.profile.words.flasks)]


def fill_up(state: MudState, intent: Intent) -> Option:
    """At the spring that is named, or else at the nearest."""
    name, source = intent.noun or next(iter(flasks(state)), ""), intent.args.get("from", "")

    def water_in(key: str) -> str:
        names = [bare(thing.name) for thing in state.map.place(key).things]
        return (source if source in names else "") if source else needs.water_in(state, key)

    def pour() -> Skill:
        state.refusals.bar(ANYWHERE, f"fill {name}", "it has just been tried")
        try:
            spring = pick(state, state.room.things, water_in(state.here))[1][0]
            flask = pick(state, held(state.pack.carried), name)
        except Missing as missing:
            return Outcome(End.REFUSED, str(missing))
        outcome = yield from send_about(state, fill(state.profile.commands.fill, source=spring), *flask)
        if not any(map(state.profile.hear.filled.search, state.replies.last.lines)):
            return Outcome(End.REFUSED, goods.why_not(state, outcome))
        state.refusals.forget(ANYWHERE, f"drink {name}")
        return DONE

    if not state.pack.loose()[name]:
        return impossible(intent, f"you carry no {name or 'flask'}")
    if not (room := state.ways.nearest(water_in)):
        return impossible(intent, 'no water is known; "find water" searches for some')
    return offer(intent, lambda: journey(state, room, pour), f"from {water_in(room)}", restful=True)
