"""Learning skills and spells at a guild, and training."""

from collections.abc import Callable

from agent.core.option import Option, impossible
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line
from agent.games.mud.profile import fill
from agent.games.mud.skills import needs, tactics
from agent.games.mud.skills.goods import is_a
from agent.games.mud.skills.options import NO_COMMAND, offer, one_command
from agent.games.mud.skills.walking import journey, send
from agent.games.mud.words import bare, content_words
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.replies import Reply
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.memory.journal import Topic
from agent.rpg.deeds import cannot, deed

MASTERED = 75
NO_TEACHER = 7200.0
MOST_VISITS = 12  # to those who may teach, and outings in search of them
Lesson = Callable[[], Skill]
Search = Callable[[Callable[[], object]], Skill]


def skills(state: MudState, intent: Intent) -> Option:
    return one_command(state, intent, state.profile.commands.skills, told=True).but(restful=True)


def wanted(state: MudState) -> list[str]:
    """What to practise, in the profile's order, if there are sessions left. `weapon` stands for the one in use."""
    known = state.body.skills or {}
    weapon = [name for name in known if any(is_a(worn, [name]) for worn in state.pack.worn)]
    names = [name for entry in state.profile.levelling.practise for name in (weapon if entry == "weapon" else [entry])]
    unfinished = [name for name in names if known.get(name, MASTERED) < MASTERED]
    untried = [name for name in unfinished if not state.refusals.find(ANYWHERE, f"practise {name}")]
    untried.sort(key=lambda name: known[name] >= tactics.RELIABLE)  # two that mostly work beat one that always does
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
    spells = *state.profile.levelling.attack_spells, *state.profile.levelling.healing_spells
    return not tactics.usable(state, spells) and bool(set(wanted(state)) & set(spells)) and seeks_teacher(state)


def can_train(state: MudState) -> bool:
    has_sessions = bool(state.profile.commands.train and state.body.stats.get("trainings"))
    return has_sessions and not state.refusals.find(ANYWHERE, "train")


def _taught(state: MudState, role: str, lesson: str, reply: Reply, worked: bool) -> Outcome:
    """A refusal from a known teacher is about the lesson; from anybody else, about them."""
    if worked:
        state.sites.set_role(state.here, role)
        return DONE
    if role in state.sites.get(state.here).roles:
        state.refusals.bar(ANYWHERE, lesson, "it was refused", NO_TEACHER)
    else:
        state.refusals.bar(state.here, f"asking for a {role}", "it was refused", NO_TEACHER)
    return Outcome(End.REFUSED, one_line(" ".join(reply.lines), 120) or "the server gave no answer")


def _lesson(state: MudState, name: str) -> Skill:
    commands = state.profile.commands
    yield from send(state, fill(commands.practise, thing=name))
    worked = any(map(state.profile.hear.practised.search, state.replies.last.lines))
    can_be_taught = state.body.stats.get("practices") and "guild" in state.sites.get(state.here).roles
    if can_be_taught and not worked and (grade := state.body.grade(name)) >= MASTERED:
        return Outcome(End.DONE, f"{name} is at {grade}%, and practice raises it no further")
    if not (outcome := _taught(state, "guild", f"practise {name}", state.replies.last, worked)):
        return outcome
    yield from send(state, commands.skills)  # which also tells of the sessions that are left
    room, taught = bare(state.room.name), ", ".join(state.body.skills or ())
    state.memory.journal.note(Topic.TRAINER, room, f"teaches {taught}", room, state.now)
    return _progress(state, name)


def _progress(state: MudState, name: str) -> Outcome:
    body = state.body
    return Outcome(End.DONE, f"{name} is at {body.grade(name)}%; sessions left: {body.stats.get('practices', 0)}")


def practise(state: MudState, intent: Intent, search: Search | None = None) -> Option:
    """One session."""
    name = intent.noun or next(iter(wanted(state)), "")
    if not name:
        return skills(state, intent)
    option = _at_a_teacher(state, intent, "guild", lambda: _lesson(state, name), search)
    return option if state.profile.commands.practise else option.withhold(NO_COMMAND)


def _at_a_teacher(state: MudState, intent: Intent, role: str, lesson: Lesson, search: Search | None) -> Option:
    """Without a `search`, only the likeliest that is known is tried."""
    room = teacher(state, role) or state.here

    def skill() -> Skill:
        return _first_lesson(state, role, lesson, search) if search else journey(state, room, lesson)

    return offer(intent, skill, f"in {state.map.place(room).name}", restful=True)


def learn(state: MudState, name: str, search: Search) -> Option:
    """One session, and as many more as make it reliable."""
    body = state.body
    if body.stats.get("practices") == 0:
        return cannot("you have no practice sessions left", "you gain a level")
    name = name or next(iter(wanted(state)), "")
    if not name:
        return cannot("nothing is worth a session now; name a spell or a skill")
    if body.skills and name not in body.skills:
        return cannot(f"at your level you can learn only {', '.join(body.skills)}", "you gain a level")

    def skill() -> Skill:
        if not (outcome := (yield from _first_lesson(state, "guild", lambda: _lesson(state, name), search))):
            return outcome
        before = -1
        while before < body.grade(name) < tactics.RELIABLE and body.stats.get("practices"):
            before = body.grade(name)
            yield from _lesson(state, name)
        return _progress(state, name)

    return deed(skill, "at a trainer", restful=True)


def _first_lesson(state: MudState, role: str, lesson: Lesson, search: Search) -> Skill:
    """Whoever is here is asked first, since a teacher need not look like one."""
    room = teacher(state, role) or state.here
    for _ in range(MOST_VISITS):
        if room:
            outcome = yield from journey(state, room, lesson)
            if outcome or state.fight.foe or role in state.sites.get(room).roles:
                return outcome
        elif not (outcome := (yield from search(lambda: teacher(state, role)))) and not state.body.tired:
            return Outcome(outcome.end, f"no trainer was found: {outcome.detail}")
        if state.body.tired:
            yield from needs.rest(state, Intent("sleep")).skill()
        room = teacher(state, role)
    return Outcome(End.NO_PATH, "no trainer was found")


def train(state: MudState, intent: Intent, search: Search | None = None) -> Option:
    commands = state.profile.commands

    def lesson() -> Skill:
        before = state.body.stats.get("trainings", 0)
        yield from send(state, state.profile.levelling.attributes.get(intent.noun, commands.train))
        reply = state.replies.last
        yield commands.vitals
        subject = f"train {intent.noun}".strip()
        return _taught(state, "gym", subject, reply, state.body.stats.get("trainings", 0) < before)

    option = _at_a_teacher(state, intent, "gym", lesson, search)
    if state.body.stats.get("trainings") == 0:
        return option.withhold("you have no training sessions left", "you gain a level")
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
