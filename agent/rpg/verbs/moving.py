"""Getting about: going, exploring, finding, following, and naming the spot."""

from dataclasses import replace

from agent.core.option import Option
from agent.core.relations import COMPASS
from agent.core.skill import DONE, End, Outcome, Skill
from agent.core.text import one_line, spoken
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins
from agent.language.nouns import ME
from agent.language.params import Named, NewName, Ordinal, Paces, Spot
from agent.language.verbs import Verb
from agent.rpg import places
from agent.rpg.capabilities import Being, Navigator
from agent.rpg.deeds import cannot, deed
from agent.rpg.fellowship import Fellowship
from agent.rpg.hero import Hero
from agent.rpg.verbs.company import rejoin
from agent.rpg.verbs.seeking import NO_BODY, after_search, is_found, meant, search, toward

FOLLOWING = 180  # seconds, unless the order says
UNTIL_TOLD = 24 * 3600  # for a player, where it is the last step of an order
MOST_OUTINGS = 20
LONGEST_NAME = 30
SPELL = 20  # turns after which a task gives way to a fresh one


def go(hero: Hero, intent: Intent) -> Option:
    navigator = hero.navigator
    if intent.noun == ME:
        return cannot(NO_BODY)
    if place := places.named(hero, intent.noun):
        return navigator.go(replace(intent, place=intent.place or place))
    if intent.noun in hero.memory.events.people or hero.beings(intent.noun):
        return toward(hero, intent, intent.noun, lambda being: _go_up_to(hero, being))
    landmark = intent.noun or intent.args.get("reference", "")
    if not intent.place and navigator.can_find(landmark) and not navigator.locate(landmark):
        return after_search(hero, landmark)
    return navigator.go(intent)


def _go_up_to(hero: Hero, being: Being) -> Option:
    return deed(lambda: hero.navigator.go_up_to(being), hero.navigator.where(being.place), pins=Pins(target=being.id))


def find(hero: Hero, intent: Intent) -> Option:
    option = search(hero, intent.noun)
    return option if is_found(hero, intent.noun) else option.but(amiss=f"no {spoken(intent.noun)} was found in time")


def follow(hero: Hero, intent: Intent) -> Option:
    option = toward(hero, intent, intent.noun, lambda being: _keep_up_with(hero, intent, being))
    if option.withheld and intent.noun in hero.memory.friends.names and hero.has(Fellowship):  # not met yet
        option = deed(lambda: _catch_up_with(hero, intent.noun))
    return (
        option if meant(hero, intent, intent.noun) else option.but(amiss=f"{spoken(intent.noun)} was lost from sight")
    )


def _keep_up_with(hero: Hero, intent: Intent, being: Being) -> Option:
    def skill() -> Skill:
        last = being
        for _ in range(SPELL):
            yield None
            seen = meant(hero, intent, intent.noun)
            if is_guide and not seen:
                return (yield from _catch_up_with(hero, intent.noun))
            last = seen or last
            if not (outcome := (yield from hero.navigator.approach(last))) and not is_guide:
                return outcome
        return DONE

    is_guide = _is_guide(hero, intent.noun)
    seconds = UNTIL_TOLD if is_guide and hero.memory.friends.is_guide_for_good else FOLLOWING
    return deed(skill, restful=True, pins=Pins(target=being.id, seconds=None if intent.until else seconds))


def _is_guide(hero: Hero, name: str) -> bool:
    person = hero.memory.events.people.get(name)
    return name == hero.memory.friends.guide and bool(person and person.kind == "player") and hero.has(Fellowship)


def _catch_up_with(hero: Hero, name: str) -> Skill:
    for _ in range(MOST_OUTINGS):
        if not (outcome := (yield from rejoin(hero, name))) or hero.beings(name):
            return outcome
    return Outcome(End.NO_PATH, f"{name} was lost from sight")


def name_place(hero: Hero, intent: Intent) -> Option:
    name = one_line(intent.noun, LONGEST_NAME).lower()

    def skill() -> Skill:
        hero.memory.cells.names.put(name, hero.navigator.here())
        yield None
        return DONE

    is_player = name in map(str.lower, hero.memory.events.people)
    if not name or name in (*COMPASS, ME, "here") or is_player or hero.navigator.is_reserved(name):
        return cannot("that word means something else here; choose another name")
    return deed(skill)


VERBS = (
    Verb(
        "go",
        "Walk to something, or some steps in a direction.",
        needs=(Navigator,),
        params=(
            Paces(),
            Ordinal(),
            Named("direction place structure person creature container item", takes_me=True),
            Spot(alone=True),
        ),
        effect=Effect.MOVES,
        option=go,
        usage="go to PLACE; go north 5 steps; come back here",
        forbiddable=False,
    ),
    Verb(
        "explore",
        "Look for unknown ground.",
        needs=(Navigator,),
        params=(Named("direction", required=False),),
        effect=Effect.MOVES,
        option=lambda hero, intent: hero.navigator.explore(intent),
        usage="explore east",
        covers=("search", "find"),
    ),
    Verb(
        "find",
        "Search until somebody or something is found.",
        needs=(Navigator,),
        params=(Named("creature person structure place", meets=True),),
        effect=Effect.MOVES,
        option=find,
        counter=lambda hero, intent: 1 if is_found(hero, intent.noun) else 0,
        counts="",
        usage="find NAME",
        covers=("search",),
    ),
    Verb(
        "follow",
        "Stay close to somebody.",
        needs=(Navigator,),
        params=(Ordinal(), Named("person creature", at_hand=True, takes_me=True)),
        effect=Effect.MOVES,
        option=follow,
        usage="follow NAME",
        endless=True,
    ),
    Verb(
        "name",
        "Give the spot where the hero stands a name.",
        needs=(Navigator,),
        params=(NewName(),),
        effect=Effect.SETS_UP,
        option=name_place,
        usage="name this place camp",
    ),
)
