"""Finding whoever or whatever a deed is meant for."""

from collections.abc import Callable

from agent.core.option import Option
from agent.core.skill import DONE, Skill
from agent.core.text import spoken
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.nouns import ME
from agent.rpg import places
from agent.rpg.capabilities import Being
from agent.rpg.deeds import as_option_for, by_parts, cannot, deed
from agent.rpg.hero import Hero

LONGEST_SEARCH = 900  # seconds
NO_BODY = "the operator has no body in this world; name a player"


def is_found(hero: Hero, name: str) -> bool:
    if hero.beings(name):
        return True
    if place := places.named(hero, name):
        return places.is_at(hero, place)
    return name not in hero.memory.events.people and hero.navigator.has_found(name)


def search(hero: Hero, name: str, unasked: bool = False) -> Option:
    """One outing, which begins where it was last seen. One that nobody asked for ends if the way there is barred."""

    def found() -> bool:
        return is_found(hero, name)

    def skill() -> Skill:
        if last_seen := places.named(hero, name) or places.of_member(hero, name) or hero.navigator.locate(name):
            outcome = yield from hero.navigator.travel(last_seen, found)
            if unasked and not outcome:
                return outcome
        return DONE if found() else (yield from hero.navigator.search(name, found))

    return deed(skill, patience=LONGEST_SEARCH, effect=Effect.MOVES)


def after_search(hero: Hero, name: str) -> Option:
    part = as_option_for(Intent("find", name), search(hero, name, unasked=True))
    return by_parts(lambda: [part], patience=LONGEST_SEARCH, amiss=f"you are still looking for {spoken(name)}")


def unknown_place(hero: Hero, name: str) -> Option:
    if hero.navigator.can_find(name):
        return after_search(hero, name)
    return cannot(f"you know of no {spoken(name)}", "one is seen")


def meant(hero: Hero, intent: Intent, name: str) -> Being | None:
    """The one that the step is pinned to, else the nearest or second nearest, as it says."""
    if intent.target and name not in hero.memory.events.people:  # a player who joins anew has a new id
        return next((being for being in hero.navigator.beings() if being.id == intent.target), None)
    return next(iter(hero.beings(name)[intent.number("ordinal", 1) - 1 :]), None)


def toward(hero: Hero, intent: Intent, name: str, then: Callable[[Being], Option]) -> Option:
    """The deed if they are in sight, or else the search for them."""
    if name == ME:
        return cannot(NO_BODY)
    if being := meant(hero, intent, name):
        option = then(being)
        return option.but(concerns=(*option.concerns, being.kind, being.name, *being.also))
    if intent.target and name not in hero.memory.events.people:  # a search would only turn up another
        return cannot(f"you have lost sight of the {spoken(name)}")
    if places.locate(hero, name) or hero.navigator.can_find(name):
        return after_search(hero, name)
    reason = f'you know of no {spoken(name)} about; "find a {spoken(name)}" searches for one'
    return cannot(reason, "one is seen", lacks=Intent("find", name))


def on_reaching(hero: Hero, being: Being, option: Option) -> Option:
    def skill() -> Skill:
        outcome = yield from hero.navigator.approach(being)
        return (yield from option.skill()) if outcome else outcome

    return option.but(skill=skill)
