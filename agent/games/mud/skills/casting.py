"""Casting a spell. What is not known to be benign never goes where it could hit a player."""

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.mud.profile import fill
from agent.games.mud.skills import needs
from agent.games.mud.skills.goods import why_not
from agent.games.mud.skills.options import NO_COMMAND, Missing, held, namings, pick, send_about
from agent.games.mud.skills.walking import pause, send
from agent.games.mud.world.map import Thing
from agent.games.mud.world.spellbook import is_benign, purpose_of
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.capabilities import Being, Item, Purpose
from agent.rpg.deeds import cannot, deed

HOPELESS = 10  # a grade below which nearly every try is lost
MOST_TRIES = 12
RECOVERY = 2.0  # seconds after a spell in which a server takes no command
SPARES_PLAYERS = "it could harm a player"
MISCAST = Outcome(End.REFUSED, "the concentration was lost")
WENT_OFF = Outcome(End.DONE, "the spell went off")
DRAINED = Outcome(End.REFUSED, "there is not enough mana")
Aim = tuple[Thing, list[str]] | None  # the target and its keywords; None leaves it to the server


def aim_at(state: MudState, target: Being | Item | None, benign: bool) -> Aim:
    if isinstance(target, Item):
        thing, words = pick(state, held([*(state.pack.carried or ()), *state.pack.worn]), target.name)
        return thing, _clear_of_players(state, words)
    if not target:
        return None
    thing, words = pick(state, state.location.things("creature", "thing", "person"), target.name)
    if benign:
        return thing, words
    if thing.kind == "person":
        raise Missing(SPARES_PLAYERS)
    is_foe = state.fight.foe and state.fight.target and state.fight.target.noun == thing.noun
    return None if is_foe else (thing, _clear_of_players(state, words))  # its keyword might fit a twin


def keywords_of(state: MudState, foe: Thing) -> list[str]:
    return _clear_of_players(state, namings(state, foe))


def _clear_of_players(state: MudState, words: list[str]) -> list[str]:
    """Some servers take any part of a name."""
    players = (*state.location.players, state.name.lower())
    clear = [word for word in words if not any(word.rpartition(".")[2] in player for player in players)]
    if not clear:
        raise Missing(SPARES_PLAYERS)
    return clear


def hazard(state: MudState, aim: Aim, sweeps: bool) -> str:
    """Why something harmful must not be let off now."""
    at_a_player = not aim and state.location.is_player(state.fight.foe)
    return SPARES_PLAYERS if at_a_player or (sweeps and state.location.things("person")) else ""


def _objection(state: MudState, name: str, aim: Aim) -> str:
    magic = state.profile.magic
    if is_benign(magic, name):
        return ""
    if purpose_of(magic, name) is Purpose.OTHER:  # there is no telling how far it reaches
        return hazard(state, aim, sweeps=True)
    sweeps = bool(magic.sweeps.search(name))
    return hazard(state, aim, sweeps) or ("" if aim or sweeps or state.fight.foe else "there is no foe; name one")


def cast(state: MudState, name: str, target: Being | Item | None) -> Option:
    magic, grade = state.profile.magic, state.body.grade(name)
    if not state.profile.commands.cast:
        return cannot(NO_COMMAND)
    if grade < HOPELESS:
        return cannot(f'you know {name} at only {grade}%; "learn {name}" comes first', "you learn it")
    try:
        objection = _objection(state, name, aim_at(state, target, is_benign(magic, name)))
    except Missing as missing:
        objection = str(missing)
    return deed(lambda: _until_it_goes_off(state, name, target), f"known at {grade}%").withhold(objection)


def _until_it_goes_off(state: MudState, name: str, target: Being | Item | None) -> Skill:
    kills = state.fight.kills
    for _ in range(MOST_TRIES):
        try:
            aim = aim_at(state, target, is_benign(state.profile.magic, name))
        except Missing as missing:
            return Outcome(End.NO_PATH, str(missing))
        outcome = yield from try_once(state, name, aim)
        may_rest = not (state.fight.foe or state.memory.friends.company.names)  # a companion would be left behind
        if outcome is DRAINED and may_rest and state.body.share("mana") < needs.HEALED:
            yield from needs.rest(state, Intent("rest")).skill()
        elif outcome is not MISCAST:
            return outcome
        elif state.fight.kills > kills and purpose_of(state.profile.magic, name) is Purpose.HARMS:
            return Outcome(End.NO_PATH, "the foe died before the spell went off")
    return Outcome(End.REFUSED, f"{name} failed {MOST_TRIES} times running; practice would help")


def try_once(state: MudState, name: str, aim: Aim = None) -> Skill:
    if objection := _objection(state, name, aim):
        return Outcome(End.REFUSED, objection)
    if state.body.stats.get("mana", 0) < state.spellbook.costs.get(name, 0):
        return DRAINED
    fight, kills = state.fight, state.fight.kills
    recovered = state.now + state.profile.limits.pace + RECOVERY
    foe = aim[0] if aim and aim[0].kind != "item" and purpose_of(state.profile.magic, name) is Purpose.HARMS else None
    if foe:
        fight.choose(foe)
    outcome = yield from _utter(state, name, aim)
    if foe and not fight.foe and fight.kills == kills:
        if outcome:
            fight.clash(foe.name)
        else:
            fight.break_off()
    if outcome and not aim:
        state.spellbook.note_ward(name, state.now)
    if outcome or outcome is MISCAST:
        yield from pause(state, recovered - state.now)
    return outcome


def _utter(state: MudState, name: str, aim: Aim) -> Skill:
    """Many servers say nothing of a spell that goes off, so the proof is that it was paid for."""
    body, book, profile = state.body, state.spellbook, state.profile
    template = fill(profile.commands.cast, spell=name)
    heard, spent, mana = book.heard.copy(), body.mana_spent, body.stats.get("mana")
    if aim:
        outcome = yield from send_about(state, template, *aim)
    else:
        outcome = yield from send(state, fill(template, thing="").strip())
    refusal, until = Outcome(End.REFUSED, why_not(state, outcome)), state.now + profile.limits.patience
    if mana is not None and not body.prompt_has_health:
        yield profile.commands.vitals or None
    while outcome and mana is not None and book.heard == heard and body.mana_spent == spent and state.now < until:
        yield None
    told = book.heard - heard
    if told["drained"]:
        book.note_costs({name: max(book.costs.get(name, 0), (mana or 0) + 1)})
        return DRAINED
    paid, is_confirmed = body.mana_spent - spent, told["went_off"] or not profile.magic.went_off
    if told["miscast"] or (paid and not is_confirmed):
        return MISCAST
    if paid:
        book.note_costs({name: paid})
        return WENT_OFF
    may_be_masked = mana is None or body.stats["mana"] > mana  # by a recovery in the same moment
    if outcome and is_confirmed and may_be_masked:
        return WENT_OFF
    if not state.fight.foe:
        state.refusals.note(state.here, fill(template, thing="").strip(), refusal.detail)
    return refusal
