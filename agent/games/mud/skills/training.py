"""Skills and spells: practising them at a guild, and using them."""

import re

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line
from agent.games.mud.commands.manners import player_hit
from agent.games.mud.profile import fill
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import NO_COMMAND, offer, one_command, pick
from agent.games.mud.skills.walking import journey, pause, send
from agent.games.mud.words import content_words
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.replies import Reply
from agent.games.mud.world.state import MudState
from agent.language.effect import Effect
from agent.language.intent import Intent

# How well a skill is known, where the server says it in words.
GRADES = {"not learned": 0, "awful": 10, "bad": 20, "poor": 35, "average": 50, "fair": 65, "good": 75, "very good": 85}
MASTERED = 75
USABLE = 25
SPELL_MANA = 25  # enough for any first spell
SKILL_ABOVE = 0.7  # of its health: a skill's delay would keep a hurt hero from fleeing
SPELL_ABOVE = 0.4
SPELL_PAUSE = 2.5
SKILL_PAUSE = 7.0
NO_TEACHER = 7200.0


def read_skills(state: MudState) -> Skill:
    """Also the sessions that are left, which the reply tells as one of the vitals."""
    yield from send(state, state.profile.commands.skills)
    patterns, lines = state.profile.hear.skill_row.root, state.replies.last.lines
    rows = [row for pattern in patterns for line in lines for row in pattern.finditer(line)]
    state.body.note_skills({row["name"].strip().lower(): _grade(row["grade"]) for row in rows})
    state.refusals.bar(ANYWHERE, f"skills at {state.body.level}", "they have been read", NO_TEACHER)
    return DONE


def _grade(words: str) -> int:
    return int(words) if words.isdecimal() else GRADES.get(words.lower(), 100)


def skills(state: MudState, intent: Intent) -> Option:
    option = one_command(state, intent, state.profile.commands.skills)
    return option.but(skill=lambda: read_skills(state), restful=True)


def skills_are_stale(state: MudState) -> bool:
    return state.body.skills is None or not state.refusals.find(ANYWHERE, f"skills at {state.body.level}")


def wanted(state: MudState) -> list[str]:
    """What to practise, in the profile's order, if there are sessions left. `weapon` stands for the one in use."""
    known = state.body.skills or {}
    weapon = [name for name in known if any(is_a(worn, [name]) for worn in state.pack.worn)]
    names = [name for entry in state.profile.levelling.practise for name in (weapon if entry == "weapon" else [entry])]
    unfinished = [name for name in names if known.get(name, MASTERED) < MASTERED]
    untried = [name for name in unfinished if not state.refusals.find(ANYWHERE, f"practise {name}")]
    return untried if state.body.stats.get("practices") else []


def _may_teach(state: MudState, key: str, role: str) -> bool:
    """Somebody is there, and their line or the room's name speaks of teaching."""
    place = state.places[key]
    names = [thing.name for thing in place.things if thing.kind != "item"]
    lines = [thing.line for thing in state.location.creatures()] if key == state.here else []
    told = content_words(" ".join([place.name, *names, *lines]))
    has_refused = state.refusals.find(key, f"asking for a {role}")
    return bool(names and told & set(state.profile.words.guilds)) and not has_refused


def teacher(state: MudState, role: str) -> str:
    """The nearest room that has proved to be a guild or a gym, else the nearest that may be one."""
    known = state.ways.nearest(lambda key: role in state.sites.get(key).roles)
    return known or state.ways.nearest(lambda key: _may_teach(state, key, role))


def seeks_teacher(state: MudState) -> bool:
    wants = {"guild": wanted(state), "gym": can_train(state)}
    return any(want and not state.sites.with_role(role) for role, want in wants.items())


def seeks_first_spell(state: MudState) -> bool:
    """A caster without its spell is only a poor fighter, so its guild is worth a search."""
    spells = state.profile.levelling.attack_spells
    return not usable(state, spells) and bool(set(wanted(state)) & set(spells)) and seeks_teacher(state)


def can_train(state: MudState) -> bool:
    has_sessions = bool(state.profile.commands.train and state.body.stats.get("trainings"))
    return has_sessions and not state.refusals.find(ANYWHERE, "train")


def _taught(state: MudState, role: str, deed: str, reply: Reply, worked: bool) -> Outcome:
    """A refusal from a known teacher is about the lesson; from anybody else, about them."""
    if worked:
        state.sites.set_role(state.here, role)
        return DONE
    if role in state.sites.get(state.here).roles:
        state.refusals.bar(ANYWHERE, deed, "it was refused", NO_TEACHER)
    else:
        state.refusals.bar(state.here, f"asking for a {role}", "it was refused", NO_TEACHER)
    return Outcome(End.REFUSED, one_line(" ".join(reply.lines), 120) or "the server gave no answer")


def practise(state: MudState, intent: Intent) -> Option:
    commands = state.profile.commands
    name = intent.noun or next(iter(wanted(state)), "")
    if not name:
        return skills(state, intent)
    guild = teacher(state, "guild") or state.here

    def lesson() -> Skill:
        yield from send(state, fill(commands.practise, thing=name))
        worked = any(map(state.profile.hear.practised.search, state.replies.last.lines))
        outcome = _taught(state, "guild", f"practise {name}", state.replies.last, worked)
        return (yield from read_skills(state)) if outcome else outcome

    option = offer(intent, lambda: journey(state, guild, lesson), f"in {state.map.place(guild).name}", restful=True)
    return option if commands.practise else option.withhold(NO_COMMAND)


def train(state: MudState, intent: Intent) -> Option:
    commands, gym = state.profile.commands, teacher(state, "gym") or state.here

    def lesson() -> Skill:
        before = state.body.stats.get("trainings", 0)
        yield from send(state, commands.train)
        reply = state.replies.last
        yield commands.vitals
        return _taught(state, "gym", "train", reply, state.body.stats.get("trainings", 0) < before)

    option = offer(intent, lambda: journey(state, gym, lesson), f"in {state.map.place(gym).name}", restful=True)
    return option if commands.train else option.withhold(NO_COMMAND)


def advance(state: MudState, intent: Intent) -> Option:
    """Where a level must be asked for at a guild."""
    commands, names = state.profile.commands, state.profile.words.guilds
    guild = state.ways.nearest(lambda key: commands.advance in content_words(state.places[key].text))
    guild = guild or state.ways.nearest(lambda key: content_words(state.places[key].name) & set(names))

    def ask() -> Skill:
        state.refusals.bar(ANYWHERE, "advance", "it has been asked for")
        outcome = yield from send(state, commands.advance)
        yield commands.vitals
        return outcome

    if not (commands.advance and guild):
        return impossible(intent, "no guild is known" if commands.advance else NO_COMMAND)
    return offer(intent, lambda: journey(state, guild, ask), f"in {state.map.place(guild).name}", restful=True)


def usable(state: MudState, names: tuple[str, ...]) -> str:
    return next((name for name in names if (state.body.skills or {}).get(name, 0) >= USABLE), "")


def spell(state: MudState, names: tuple[str, ...]) -> str:
    """The first of these that the hero knows, if it has the mana."""
    return usable(state, names) if state.profile.commands.cast and state.body.stats.get("mana", 0) >= SPELL_MANA else ""


def strike(state: MudState) -> Skill:
    """One turn of a fight that goes on by itself."""
    plan, health = state.profile.levelling, state.body.share("health")
    if health > SPELL_ABOVE and (name := spell(state, plan.attack_spells)):
        yield from send(state, fill(state.profile.commands.cast, spell=name, thing="").strip())
        yield from _while_fighting(state, SPELL_PAUSE)
    elif health > SKILL_ABOVE and (name := usable(state, plan.attack_skills)):
        yield from send(state, name)
        yield from _while_fighting(state, SKILL_PAUSE)
    else:
        yield None
    return DONE


def _while_fighting(state: MudState, seconds: float) -> Skill:
    until = state.now + seconds
    while state.fight.foe and state.now < until:
        yield None
    return DONE


def cast(state: MudState, intent: Intent) -> Option:
    """The text is a spell's name, then perhaps "on" or "at" and a target."""
    name, *target = re.split(r" (?:on|at) (?:the )?", intent.args.get("text", "").lower().replace("'", ""), maxsplit=1)
    word = ""
    if target and target[0] not in ("me", "myself", "yourself", "self"):
        thing = state.location.named_in(target[0], ("creature", "thing", "person"))
        word = pick(state, state.room.things, thing.name if thing else target[0])[1][0]
    command = fill(state.profile.commands.cast, spell=name, thing=word).strip()
    option = one_command(state, intent, command)
    if player := player_hit(state, command):
        option = option.but(effect=Effect.ATTACKS_PLAYER, concerns=(player,))

    def skill() -> Skill:
        outcome = yield from option.skill()
        if outcome:
            yield from pause(state, SPELL_PAUSE)
        return outcome

    return option.but(skill=skill, restful=True) if name else impossible(intent, "name the spell")
