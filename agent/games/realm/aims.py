"""What can be pursued in the realm, and the next steps toward each: an item, a structure or a way of life."""

from collections.abc import Callable, Iterator

from agent.core.game import Aim
from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.text import spoken
from agent.games.realm import house
from agent.games.realm.barter import Market
from agent.games.realm.hints import hearsay
from agent.games.tiles.combat import fight_with, rest, winnable
from agent.games.tiles.exploring import explore, search
from agent.games.tiles.gathering import gather
from agent.games.tiles.goods import drop, loot_of, stashes, upgrades, worth_taking
from agent.games.tiles.moves import follow, go
from agent.games.tiles.obtaining import SEARCH, STEP, next_steps
from agent.games.tiles.pack import outdone_by, spare
from agent.games.tiles.recipe_tree import RecipeTree
from agent.games.tiles.state import WorldState

PLENTY = 8  # of something crafted that nothing needs
LOAD = 6  # of a raw material, at one go
STOCK_IN_TRADE = 26  # the value of spare goods with which a merchant sets out
IN_PASSING = 9  # steps that a chest or a dwarf is worth going out of the way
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


def surfeit(state: WorldState, name: str) -> str:
    """Why making another would be needless, if it would."""
    if name in state.rules.structures:
        is_station = any(name in recipe.at for recipe in state.rules.recipes.values())
        other = state.find(name) if is_station else None
        return f"one stands {state.where(other.at)}" if other else ""
    if name in state.rules.gear:
        better = outdone_by(state, name)
        return f"you have a {spoken(better)}" if better else ""
    plenty = name not in state.sources and state.has(name) >= PLENTY
    return f"you carry {state.has(name)} already" if plenty else ""


class Pursuit:
    """One aim, from the moment at which it is taken up."""

    def __init__(self, state: WorldState, market: Market, aim: str) -> None:
        self.state = state
        self.market = market
        self.aim = aim
        self._total = self._owned() + 1
        self._ways: dict[str, Callable[[], Iterator[Option]]] = {
            "trading": self._trading,
            "house": lambda: house.house_steps(state, self.leads),
            "hunting": self._hunting,
            "treasure": self._treasure,
            "company": self._company,
        }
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
            if name in rules.summit:
                aims.append(Aim(name, label, SUMMIT - rules.summit.index(name)))
            else:
                aims.append(Aim(name, label, PROJECT if name in PASTIMES else 0, 200))
        return aims

    def _owned(self) -> int:
        return self.state.built[self.aim] if self.aim in self.state.rules.structures else self.state.has(self.aim)

    def achieved(self) -> bool:
        """Gathering and the ways of life have no end."""
        if self.aim == "house":
            return house.finished(self.state)
        return self.aim not in WAYS and self.aim not in self.state.sources and self._owned() >= self._total

    def recipe_tree(self) -> RecipeTree | None:
        state, aim = self.state, self.aim
        if aim in state.sources:
            return RecipeTree(state, aim, state.has(aim) + LOAD)
        if aim in state.rules.structures:
            return RecipeTree(state, aim, 1)
        return RecipeTree(state, aim, self._total) if aim in state.rules.items else None

    def steps(self, brief: bool = False) -> list[Option]:
        state, tree = self.state, self.recipe_tree()
        state.keep = {}
        if not tree:
            steps = list(self._ways[self.aim]()) if self.aim in self._ways else []
        elif self.aim in state.sources:
            steps = [*next_steps(state, tree, self.leads, fetch=False, brief=brief), *self._stockpile()]
        else:
            steps = [*next_steps(state, tree, self.leads, brief=brief), *self._in_passing()]
        steps += [option.but(why="it is better than what you wear", score=STEP + 30) for option in upgrades(state)]
        players = {being.name for being in state.beings if being.kind == "player"}
        for offer in state.frame.offers:
            if offer.who in players:  # a person deserves an answer, whatever the aim
                deal = self.market.accept(state, Intent("accept", offer.who))
                answer = self.market.decline(state, Intent("decline", offer.who)) if deal.withheld else deal
                steps.append(answer.but(score=STEP + 28))
        return [*steps, explore(state, Intent("explore")).but(score=SEARCH - 5)]

    def leads(self, tree: RecipeTree) -> Iterator[Option]:
        """Dwarves as a way to what the bill lacks: their hints, their wares and their offers."""
        state, market = self.state, self.market
        raw = [item for item in tree.short if item in state.sources]
        unfound = [item for item in raw if not state.knows_of(state.sources[item])]
        for rumour, option in hearsay(state):
            if rumour.subject in unfound and state.blows(state.rules.terrain[state.sources[rumour.subject]]):
                yield option.but(score=STEP - 5)
        for offer in state.frame.offers:
            if offer.give.keys() & tree.short.keys():
                yield market.accept(state, Intent("accept", offer.who)).but(score=STEP + 25)
        for dwarf in self._dwarves():
            if market.stale(dwarf) and any(state.value(item) > 3 for item in unfound):
                yield market.talk(state, Intent("talk", dwarf)).but(score=STEP + 8)
            for item in tree.short:
                if state.value(item) > 3 and market.bid(dwarf, item):
                    yield market.trade(state, Intent("trade", "", {"to": dwarf, "for": item})).but(score=STEP + 20)

    def _dwarves(self) -> list[str]:
        state = self.state
        traders = [kind for kind, creature in state.rules.creatures.items() if creature.trades]
        return [being.name for being in state.beings if being.kind in traders and state.distance(being) <= IN_PASSING]

    def _in_passing(self, reach: int = IN_PASSING) -> Iterator[Option]:
        state = self.state
        for stash in stashes(state):
            mine = stash.name == state.you.name
            near = state.distance(stash) <= reach and state.room > 2
            if (mine or near) and stash.kind != "smelter" and (stash.items is None or worth_taking(state, stash)):
                yield loot_of(state, stash, Intent("loot", stash.kind)).but(score=STEP + (25 if mine else 6))
                return

    def _stockpile(self) -> Iterator[Option]:
        state = self.state
        if state.room < LOAD and state.has(self.aim) > LOAD:
            option = drop(state, Intent("drop", self.aim, {"count": str(state.has(self.aim) // 2)}))
            yield option.but(why="to stockpile it here and make room", score=STEP + 20)

    def _trading(self) -> Iterator[Option]:
        state, market = self.state, self.market
        for offer in state.frame.offers:
            yield market.accept(state, Intent("accept", offer.who)).but(score=STEP + 25)
        for dwarf in self._dwarves():
            if market.stale(dwarf):
                yield market.talk(state, Intent("talk", dwarf)).but(score=STEP + 10)
            else:
                yield market.trade(state, Intent("trade", "", {"to": dwarf})).but(score=STEP + 20)
        common = [item for item in state.sources if 1 < state.value(item) <= 2 and not state.rules.items[item].food]
        if state.room > LOAD and all(spare(state, item) * state.value(item) < STOCK_IN_TRADE for item in common):
            for item in common:
                option = gather(state, Intent("gather", item, {"count": str(LOAD)}))
                yield option.but(why="to sell", score=STEP + state.has(item) / 2 + option.score / 4)
        for name, person in state.met.items():
            if person.kind != "player" and not state.being(person.id) and (market.stale(name) or market.bid(name)):
                yield go(state, Intent("go", name)).but(score=SEARCH + 10 - state.distance(person) / 20)
        yield search(state, "dwarves", "", lambda: any(map(market.stale, self._dwarves()))).but(score=SEARCH)

    def _hunting(self) -> Iterator[Option]:
        state = self.state
        if state.you.health < state.you.max_health * 0.7 and state.you.food and not state.foes:
            yield rest(state, Intent("rest")).but(why="before the next fight", score=STEP + 15)
        for foe in state.foes[:1]:
            if winnable(state, foe):
                yield fight_with(state, foe).but(score=STEP + 10)
        yield from self._in_passing()
        yield search(state, "goblins", "floor", lambda: state.foes).but(score=SEARCH)

    def _treasure(self) -> Iterator[Option]:
        yield from self._in_passing(reach=60)
        yield search(self.state, "treasure", "floor", lambda: any(self._in_passing())).but(score=SEARCH)

    def _company(self) -> Iterator[Option]:
        state = self.state
        people = sorted(state.met.values(), key=lambda person: (person.kind != "player", state.distance(person)))
        for person in people[:2]:
            if person.kind != "player" and self.market.stale(person.name):
                yield self.market.talk(state, Intent("talk", person.name)).but(score=STEP + 1)
            yield follow(state, Intent("follow", person.name, {"ticks": "40"})).but(score=STEP)
        yield search(state, "company", "", lambda: any(being.name for being in state.beings)).but(score=SEARCH)
