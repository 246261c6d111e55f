"""The rest of the menu: what a player might care to do that does not serve the present aim. And the reflexes."""

from collections.abc import Iterator
from functools import partial

from agent.core.intent import Intent
from agent.core.option import Option, best_first
from agent.core.relations import STEPS
from agent.games.grid.combat import fight_with, flee, rest, winnable
from agent.games.grid.exploring import explore, search
from agent.games.grid.gathering import gather
from agent.games.grid.goods import eat, larder, loot_of, stashes, worth_taking
from agent.games.grid.making import craft, erect, lacking
from agent.games.grid.moves import follow
from agent.games.grid.scene import Scene
from agent.games.realm.aims import surfeit
from agent.games.realm.barter import RARE, Market
from agent.games.realm.hints import hearsay

PECKISH, HUNGRY = 0.6, 0.35  # shares of a full belly
HURT = 0.5
THREAT = 2  # steps
MOST_OF_A_KIND = 3


def _tier(options: Iterator[Option], score: float) -> Iterator[Option]:
    """Scores fall steeply within a kind, so that a short menu has some of every kind."""
    offered = 0
    for option in best_first(options):
        yield option.but(score=score - 2 * offered, serves=False)
        offered += not option.withheld


def _people(scene: Scene, market: Market) -> Iterator[Option]:
    for offer in scene.frame.offers:
        yield market.accept(scene, Intent("accept", offer.who))
    for person in [being for being in scene.beings if being.name][:2]:
        if person.kind != "player":
            yield market.talk(scene, Intent("talk", person.name))
            yield market.trade(scene, Intent("trade", "", {"to": person.name}))
        yield follow(scene, Intent("follow", person.name, {"ticks": "40"}))


def _hints(scene: Scene) -> Iterator[Option]:
    for rumour, option in hearsay(scene):
        if (
            not rumour.subject
            or scene.value(rumour.subject) >= RARE
            or not scene.knows_of(scene.sources[rumour.subject])
        ):
            yield option


def _dangers(scene: Scene) -> Iterator[Option]:
    for foe in scene.foes[:1]:
        option = fight_with(scene, foe)
        yield (
            option
            if winnable(scene, foe)
            else option.withhold("you would likely lose", "you are healed or better armed")
        )
        yield flee(scene, Intent("flee"))


def _comforts(scene: Scene) -> Iterator[Option]:
    you = scene.you
    if you.food < you.max_food * 0.8:
        yield eat(scene, Intent("eat"))
    yield rest(scene, Intent("rest"))


def _making(scene: Scene) -> Iterator[Option]:
    for name in scene.rules.recipes:
        if (recipe := scene.recipe(name)) and not lacking(scene, recipe):
            option = (
                erect(scene, Intent("build", name))
                if name in scene.rules.structures
                else craft(scene, Intent("make", name))
            )
            option = option.but(score=scene.value(name))
            if reason := surfeit(scene, name):
                option = option.withhold(f"needless: {reason}", "it is needed")
            elif any(
                scene.has(item) - count < scene.keep.get(item, 0) > 0 and scene.value(item) > 4
                for item, count in recipe.needs.items()
            ):
                option = option.withhold("it would use up what your aim needs", "the aim changes")
            yield option


def asides(scene: Scene, market: Market) -> Iterator[Option]:
    loot = [stash for stash in stashes(scene)[:8] if stash.items is None or worth_taking(scene, stash)]
    yield from _tier(_dangers(scene), 14)
    yield from _tier(_hints(scene), 13.5)
    yield from _tier(_people(scene, market), 13)
    yield from _tier((loot_of(scene, stash, Intent("loot", stash.kind)) for stash in loot[:MOST_OF_A_KIND]), 11)
    yield from _tier((gather(scene, Intent("gather", item)) for item in scene.sources), 10.5)
    yield from _tier(_making(scene), 10)
    yield from _tier(_comforts(scene), 9.5)
    yield from (explore(scene, Intent("explore", point)).but(score=9, serves=False) for point in STEPS)


def reflexes(scene: Scene) -> Iterator[Option]:
    """The most pressing first. One that is withheld gives way to the next, so a pacifist flees."""
    you, foes = scene.you, scene.foes
    if foes and scene.distance(foes[0]) <= THREAT:
        fight, run = fight_with(scene, foes[0]), flee(scene, Intent("flee"))
        if winnable(scene, foes[0]):
            yield from (fight.but(score=80), run.but(score=79))
        else:
            yield from (run.but(score=90), fight.but(score=78))
    if you.food <= you.max_food * PECKISH and larder(scene):
        yield eat(scene, Intent("eat")).but(score=60)
    elif you.food <= you.max_food * HUNGRY:
        for item, terrain in scene.sources.items():
            if scene.rules.items[item].food:
                yield gather(scene, Intent("gather", item, {"count": "3"})).but(score=50)
                yield search(scene, item, "grass", partial(scene.nearest, terrain)).but(score=49)
    if you.health <= you.max_health * HURT and you.food and not foes:
        yield rest(scene, Intent("rest")).but(score=40)
