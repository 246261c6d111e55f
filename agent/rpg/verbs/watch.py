"""Keeping watch: waiting at a place, guarding it, and patrolling."""

from collections.abc import Callable, Sequence

from agent.core.option import WAIT, Option
from agent.core.relations import Place
from agent.core.skill import DONE, Skill
from agent.language.effect import Effect
from agent.language.intent import Intent, Pins
from agent.language.nouns import ME
from agent.language.params import Awaited, Named, Spot
from agent.language.verbs import Verb
from agent.rpg import places
from agent.rpg.capabilities import Being, Body, Combat, Navigator
from agent.rpg.deeds import deed
from agent.rpg.hero import Hero
from agent.rpg.verbs.seeking import toward, unknown_place

LONGEST_WATCH = 1800  # seconds, unless the order says
SPELL = 20  # turns


def wait(hero: Hero, intent: Intent) -> Option:
    """A wait that lasts comes back to its spot, after a reflex has led the hero off."""
    if not intent.is_bounded:
        return WAIT
    spot = intent.place or hero.navigator.here()

    def skill() -> Skill:
        if hero.navigator.here() != spot:
            yield from hero.navigator.travel(spot)
        return (yield from WAIT.skill())

    return WAIT.but(skill=skill, pins=Pins(place=spot))


def guard(hero: Hero, intent: Intent) -> Option:
    if intent.noun in hero.memory.events.people or hero.beings(intent.noun):
        watch = toward(hero, intent, intent.noun, lambda ward: _watch(intent, lambda: _stay_by(hero, ward), None))
        return watch.but(concerns=())  # a rule against fighting them is no rule against this
    post = _post(hero, intent)
    if not post:
        return unknown_place(hero, _post_name(intent))
    option = _watch(intent, lambda: _stand(hero, post), post)
    is_there = hero.navigator.steps_to(post) <= hero.navigator.reach + hero.combat.sally
    return option if is_there else option.but(amiss=f"the post is still {hero.navigator.where(post)}")


def patrol(hero: Hero, intent: Intent) -> Option:
    """Between two places, or round one."""
    if intent.args.get("other") == ME and intent.args["reference"] != ME:  # only the post is pinned, as "here" must be
        return patrol(hero, intent.having({"reference": ME, "other": intent.args["reference"]}))
    post, other = _post(hero, intent), intent.args.get("other", "")
    if not post:
        return unknown_place(hero, _post_name(intent))
    if not other:
        return _watch(intent, lambda: _walk_round(hero, hero.navigator.round_of(post)), post)
    end = places.locate(hero, other)
    return _watch(intent, lambda: _walk_round(hero, [post, end]), post) if end else unknown_place(hero, other)


def _post_name(intent: Intent) -> str:
    return intent.noun or intent.args.get("reference", ME)


def _post(hero: Hero, intent: Intent) -> Place | None:
    name = _post_name(intent)
    return intent.place or (hero.navigator.here() if name == ME else places.locate(hero, name))


def _watch(intent: Intent, skill: Callable[[], Skill], post: Place | None) -> Option:
    return deed(skill, restful=True, pins=Pins(place=post, seconds=None if intent.until else LONGEST_WATCH))


def _stand(hero: Hero, post: Place) -> Skill:
    if not places.is_at(hero, post) and not (outcome := (yield from hero.navigator.travel(post))):
        return outcome
    for _ in range(SPELL):
        if attack := hero.combat.repel(post):
            return (yield from attack.skill())
        yield None
    return DONE if hero.body.is_fit() else (yield from hero.body.rest(Intent("rest")).skill())


def _stay_by(hero: Hero, ward: Being) -> Skill:
    for _ in range(SPELL):
        ward = next(iter(hero.beings(ward.name)), ward)
        if attack := hero.combat.repel(ward.place):
            return (yield from attack.skill())
        if not (outcome := (yield from hero.navigator.approach(ward))):
            return outcome
        yield None
    return DONE


def _walk_round(hero: Hero, stops: Sequence[Place]) -> Skill:
    def alarm() -> Option | None:
        return hero.combat.repel(hero.navigator.here())

    outcome = DONE
    for stop in stops:
        while (outcome := (yield from hero.navigator.travel(stop, alarm))) and (attack := alarm()):
            if not (yield from attack.skill()):
                break
        yield None
    return outcome


POST = Named("place structure", required=False)
VERBS = (
    Verb(
        "wait",
        "Do nothing for a moment.",
        needs=(Navigator,),
        params=(Awaited(),),
        effect=Effect.NONE,
        option=wait,
        usage="wait here",
        forbiddable=False,
    ),
    Verb(
        "guard",
        "Stay at a place or by somebody, and fight the foes that come near.",
        needs=(Navigator, Combat, Body),
        params=(Named("place structure person", required=False), Spot()),
        effect=Effect.ATTACKS,
        option=guard,
        words="defend, protect, stand guard, stand guard at, keep watch, keep watch at, watch, watch over, guard here",
        usage="guard PLACE",
        endless=True,
    ),
    Verb(
        "patrol",
        "Walk between two places, or round one, and fight the foes on the way.",
        needs=(Navigator, Combat),
        params=(POST, Spot(loose=True)),
        effect=Effect.ATTACKS,
        option=patrol,
        words="patrol around, patrol round, patrol here",
        usage="patrol between PLACE and PLACE",
        endless=True,
    ),
)
