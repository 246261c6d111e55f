"""What can be pursued in the realm, and the next steps toward each: an item, a structure or a way of life."""

from collections.abc import Callable, Iterator
from itertools import filterfalse

from agent.core.game import Aim
from agent.core.option import Option
from agent.core.skill import DONE, Skill
from agent.core.text import spoken
from agent.games.realm import barter, house
from agent.games.realm.adapters import hero_of
from agent.games.realm.leads import ACCEPTING, TRADING, dwarves, leads, search, treasure
from agent.games.realm.state import RealmState
from agent.games.tiles.combat import fight_with, fit, rest, winnable
from agent.games.tiles.crafting.gathering import gather
from agent.games.tiles.crafting.obtaining import SEARCH, STEP, in_stages, next_steps, owned
from agent.games.tiles.crafting.pack import outdone_by, spare, upgrades
from agent.games.tiles.crafting.recipe_tree import RecipeTree
from agent.games.tiles.exploring import explore
from agent.games.tiles.learning.guessing import untried_grounds
from agent.games.tiles.searching import FETCH_WITHIN
from agent.language.intent import Intent
from agent.rpg.verbs import option_for

PLENTY = 8  # of something crafted that nothing needs
LOAD = 6  # of a raw material, at one go
STOCK_IN_TRADE = 26  # the value of spare goods with which a merchant sets out
A_WHILE = 18  # seconds
# Scores of steps, best first.
UPGRADING = STEP + 30
STOCKPILING = STEP + 20
HEALING = STEP + 15
MEETING = FIGHTING = STEP + 10
REVISITING = SEARCH + 10
ROAMING = SEARCH - 5
SUMMIT, PROJECT = 100, 10  # the autopilot's scores
# Ways of life: what the hero says it is doing, and for how many seconds the autopilot keeps at it.
WAYS = {
    "trading": ("barter with the dwarves", 240),
    "house": ("build a walled house", 900),
    "hunting": ("hunt goblins", 150),
    "treasure": ("look for treasure", 200),
    "exploring": ("see more of the world", 150),
    "company": ("keep somebody company", 80),
}
PASTIMES = ("bronze_ingot", "tin_ore", "berries")  # items that the autopilot also takes up after the summit


def surfeit(state: RealmState, name: str) -> str:
    """Why making another would be needless, if it would."""
    if name in state.rules.structures:
        other = state.find(name)
        if other and any(name in recipe.at for recipe in state.rules.recipes.values()):
            return f"one stands {state.where(other.at)}"
        return ""
    if name in state.rules.gear:
        better = outdone_by(state, name)
        return f"you have a {spoken(better)}" if better else ""
    plenty = name not in state.sources and state.has(name) >= PLENTY
    return f"you carry {state.has(name)} already" if plenty else ""


def out_of_reach(state: RealmState, name: str) -> bool:
    """Whether it takes something that this world has neither a recipe nor an untried ground for."""
    if name in state.rules.obtainable or name == state.rules.summit[-1]:
        return False
    holes = RecipeTree(state, name, 1).holes
    hopeless = name in holes or all(kind in state.beliefs.guess.terrain for kind, _ in untried_grounds(state))
    return hopeless and any(state.beliefs.denied("recipes", hole) and _in_demand(state, hole, name) for hole in holes)


def _in_demand(state: RealmState, hole: str, aim: str) -> bool:
    """By the server's own word, and not only by the first guess."""
    users = (name for name, recipe in state.rules.recipes.items() if hole in recipe.needs)
    return hole == aim or (aim in users and state.beliefs.proven("recipes", aim, "needs"))


class Pursuit:
    """One aim, from the moment at which it is taken up."""

    def __init__(self, state: RealmState, aim: str) -> None:
        self.state = state
        self.aim = aim
        self._total = self._owned() + 1
        if aim == "house" and house.finished(state):
            state.memory.notes.drop("house")

    def aims(self) -> list[Aim]:
        state, rules = self.state, self.state.rules
        housed = house.finished(state)  # one house is enough for the autopilot
        aims = [
            Aim(way, label, 0 if way == "house" and housed else PROJECT, span) for way, (label, span) in WAYS.items()
        ]
        if not state.may("fight", "goblin"):
            aims = [aim for aim in aims if aim.id != "hunting"]
        for name in (*rules.items, *(kind for kind in rules.structures if kind in rules.recipes)):
            if surfeit(state, name):
                continue
            deed = "gather" if name in state.sources else "build a" if name in rules.structures else "get"
            label = f"{'make' if deed == 'get' and name in rules.recipes else deed} {spoken(name)}"
            if name in rules.summit and not out_of_reach(state, name):
                aims.append(Aim(name, label, SUMMIT - rules.summit.index(name)))
            else:
                aims.append(Aim(name, label, PROJECT if name in PASTIMES else 0, 200))
        return aims

    def _owned(self) -> int:
        return owned(self.state, Intent("get", self.aim))

    def achieved(self) -> bool:
        """Gathering and the ways of life have no end."""
        if self.aim == "house":
            return house.finished(self.state)
        return self.aim not in WAYS and self.aim not in self.state.sources and self._owned() >= self._total

    def recipe_tree(self) -> RecipeTree | None:
        state, aim = self.state, self.aim
        if aim == "house":
            return house.makings(state, house.site(state))
        if aim in state.sources:
            return RecipeTree(state, aim, state.has(aim) + LOAD)
        if aim in state.rules.structures:
            return RecipeTree(state, aim, 1)
        return in_stages(state, RecipeTree(state, aim, self._total)) if aim in state.rules.items else None

    def steps(self, brief: bool = False) -> list[Option]:
        state = self.state
        if self.aim in LIVING or not (tree := self.recipe_tree()):
            steps = list(LIVING[self.aim](state)) if self.aim in LIVING else []
        elif self.aim in state.sources:
            steps = [*next_steps(state, tree, leads, fetch=False, brief=brief), *_stockpile(state, self.aim)]
        else:
            steps = [*next_steps(state, tree, leads, brief=brief), *treasure(state)]
        for item in upgrades(state):
            option = option_for(hero_of(state), Intent("equip", item))
            steps.append(option.but(why="it is better than what you wear", score=UPGRADING))
        return [*steps, explore(state, Intent("explore")).but(score=ROAMING)]


def _search(state: RealmState, noun: str) -> Option:
    return search(state, Intent("search", noun)).but(score=SEARCH)


def _stockpile(state: RealmState, item: str) -> Iterator[Option]:
    if state.room < LOAD and state.has(item) > LOAD:
        option = option_for(hero_of(state), Intent("drop", item, {"count": str(state.has(item) // 2)}))
        yield option.but(why="to stockpile it here and make room", score=STOCKPILING)


def _trading(state: RealmState) -> Iterator[Option]:
    market = state.market
    for offer in filterfalse(market.is_players, state.frame.offers):
        yield barter.accept(state, Intent("accept", offer.who)).but(score=ACCEPTING)
    for dwarf in dwarves(state):
        if market.stale(dwarf):
            yield barter.talk(state, dwarf).but(score=MEETING)
        else:
            yield barter.trade(state, Intent("trade", "", {"to": dwarf})).but(score=TRADING)
    common = [item for item in state.sources if 1 < state.value(item) <= 2 and not state.rules.items[item].food]
    if state.room > LOAD and all(spare(state, item) * state.value(item) < STOCK_IN_TRADE for item in common):
        for item in common:
            option = gather(state, Intent("gather", item, {"count": str(LOAD)}))
            yield option.but(why="to sell", score=STEP + state.has(item) / 2 + option.score / 4)
    for name, person in state.met.items():
        if person.kind != "player" and not state.being(person.id) and (market.stale(name) or market.bid(name)):
            yield barter.look_for(state, name).but(score=REVISITING - state.distance(person) / 20)
    yield _search(state, "traders")


def _hunting(state: RealmState) -> Iterator[Option]:
    if not fit(state) and state.you.food and not state.foes:
        yield rest(state, Intent("rest")).but(why="before the next fight", score=HEALING)
    for foe in state.foes[:1]:
        if winnable(state, foe):
            yield fight_with(state, foe).but(score=FIGHTING)
    yield from treasure(state)
    yield from (_search(state, kind) for kind, creature in state.rules.creatures.items() if creature.hostile)


def _treasure(state: RealmState) -> Iterator[Option]:
    yield from treasure(state, FETCH_WITHIN)
    yield _search(state, "treasure")


def keep_company(state: RealmState, name: str) -> Option:
    """For somebody in sight. A choice off the menu has no step to time it, so it times itself."""
    option = option_for(hero_of(state), Intent("follow", name, seconds=A_WHILE))

    def skill() -> Skill:
        outcome, end = DONE, state.now + A_WHILE
        while outcome and state.now < end:
            outcome = yield from option.skill()
        return outcome

    return option.but(skill=skill)


def _company(state: RealmState) -> Iterator[Option]:
    people = sorted(state.met.values(), key=lambda person: (person.kind != "player", state.distance(person)))
    for person in people[:2]:
        if not state.being(person.id):
            yield barter.look_for(state, person.name).but(score=STEP)
            continue
        if person.kind != "player" and state.market.stale(person.name):
            yield barter.talk(state, person.name).but(score=STEP + 1)
        yield keep_company(state, person.name).but(score=STEP)
    yield _search(state, "company")


LIVING: dict[str, Callable[[RealmState], Iterator[Option]]] = {
    "trading": _trading,
    "house": house.house_steps,
    "hunting": _hunting,
    "treasure": _treasure,
    "company": _company,
}
