"""What the options of all verbs share: their names, and finding the thing that an intent means."""

from collections.abc import Callable, Sequence

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.mud.commands.manners import objection
from agent.games.mud.profile import fill
from agent.games.mud.skills.walking import send
from agent.games.mud.words import bare, content_words, keywords, slug
from agent.games.mud.world.bestiary import key_of
from agent.games.mud.world.map import Thing
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent

NO_COMMAND = "this server has no command for it"


class Missing(Exception):
    """Why an intent names nothing that a command could."""


def offer(intent: Intent, skill: Callable[[], Skill], why: str = "", restful: bool = False) -> Option:
    named = slug(intent.noun or intent.args.get("text", ""))
    option_id = "_".join(filter(None, (intent.verb, named, intent.args.get("ordinal", ""))))
    return Option(option_id, intent.order, intent, skill, why, restful=restful)


def checked(state: MudState, option: Option, command: str) -> Option:
    """Withheld where manners stand against its command, and kept off the menu after a refusal."""
    if not command:
        return option.withhold(NO_COMMAND)
    if lack := state.refusals.find(state.here, command):
        option = option.advise(lack.reason, lack.until)
    return option.withhold(objection(state, command, may_part=True))


def one_command(state: MudState, intent: Intent, command: str, told: bool = False) -> Option:
    """`told`: the reply is what the deed is for."""

    def skill() -> Skill:
        if told:
            state.replies.await_answer(command)
        return (yield from send(state, command))

    return checked(state, offer(intent, skill), command)


def held(names: Sequence[str] | None) -> list[Thing]:
    return [Thing(name, "item") for name in names or ()]


def pick(state: MudState, among: Sequence[Thing], name: str, ordinal: int = 1) -> tuple[Thing, list[str]]:
    """The thing that is meant, and what to call it, the likeliest first."""
    meant, ordinal = [thing for thing in among if bare(thing.name) == bare(name)], max(1, ordinal)
    if not meant:
        raise Missing(f"there is no {bare(name)} at hand" if name else "nothing is named")
    if len(meant) < ordinal:
        raise Missing(f"there {'is' if len(meant) == 1 else 'are'} only {len(meant)} here")
    thing = meant[ordinal - 1]
    if not state.quirks.numbered or state.profile.dialect.whole_names or thing.words:
        return thing, namings(state, thing, ordinal, len(meant))
    # The server counts all that share the keyword: a rusty dagger is 2.dagger if a fine one lies before it.
    at = [index for index, other in enumerate(among) if bare(other.name) == bare(name)][ordinal - 1]
    before = [other for other in among[:at] if (other.kind == "item") == (thing.kind == "item")]
    words = []
    for word in namings(state, thing):
        earlier = [other for other in before if answers_to(other, word) or bare(other.name) == bare(name)]
        words.append(fill(state.profile.dialect.nth, word=word, n=len(earlier) + 1) if earlier else word)
    return thing, words


def answers_to(thing: Thing, word: str) -> bool:
    """Servers take the start of a keyword."""
    return any(known.startswith(word) for known in content_words(thing.name))


def namings(state: MudState, thing: Thing, ordinal: int = 1, twins: int = 1) -> list[str]:
    """What to call a thing in a command, the likeliest first."""
    dialect = state.profile.dialect
    if ordinal > 1 and not state.quirks.numbered:
        raise Missing("this server cannot tell apart things of one name")
    guesses = [state.bestiary.get(key_of(thing)).keyword, *thing.words, *keywords(thing.name, thing.line)]
    words = [word for word in dict.fromkeys([bare(thing.name)] if dialect.whole_names else guesses) if word]
    if not words:
        raise Missing("it has no name that a command could use")
    first = dialect.first if twins > 1 else "{word}"
    return [fill(dialect.nth if ordinal > 1 else first, word=word, n=ordinal) for word in words]


def send_about(state: MudState, template: str, thing: Thing, words: list[str], may_part: bool = False) -> Skill:
    """Send a command with each keyword in turn, until the server knows what is meant. That keyword is remembered."""
    outcome = Outcome(End.REFUSED, NO_COMMAND)
    for word in words if template else ():
        command = fill(template, thing=word, name=thing.name)
        if reason := objection(state, command, may_part):
            outcome = Outcome(End.REFUSED, reason)
            continue
        outcome = yield from send(state, command, may_part)
        if not any(map(state.profile.hear.absent.search, state.replies.last.lines[:3])):
            if word != words[0]:
                state.bestiary.note(key_of(thing), keyword=max(word.replace(".", " ").split(), key=len))
            return outcome
        outcome = Outcome(End.REFUSED, outcome.detail or "the server knows it by none of its words")
        if "{thing}" not in template:
            break
    return outcome
