"""What can be pursued in the realm, and the next steps toward each: an item, a structure or a way of life."""

from collections.abc import Callable, Iterator

from agent.core.game import Aim
from agent.core.intent import Intent
from agent.core.option import Option
from agent.core.text import spoken
from agent.games.grid.bill import Bill
from agent.games.grid.combat import fight_with, rest, winnable
from agent.games.grid.exploring import explore, search
from agent.games.grid.gathering import gather
from agent.games.grid.goods import drop, loot_of, stashes, upgrades, worth_taking
from agent.games.grid.moves import follow, go
from agent.games.grid.obtaining import SEARCH, STEP, next_steps
from agent.games.grid.pack import outdone_by, spare
from agent.games.grid.scene import Scene
from agent.games.realm import house
from agent.games.realm.barter import Market
from agent.games.realm.hints import hearsay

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


def surfeit(scene: Scene, name: str) -> str:
    """Why making another would be needless, if it would."""
    if name in scene.rules.structures:
        is_station = any(name in recipe.at for recipe in scene.rules.recipes.values())
        other = scene.find(name) if is_station else None
        return f"one stands {scene.where(other.at)}" if other else ""
    if name in scene.rules.gear:
        better = outdone_by(scene, name)
        return f"you have a {spoken(better)}" if better else ""
    plenty = name not in scene.sources and scene.has(name) >= PLENTY
    return f"you carry {scene.has(name)} already" if plenty else ""


class Pursuit:
    """One aim, from the moment at which it is taken up."""

    def __init__(self, scene: Scene, market: Market, aim: str) -> None:
        self.scene = scene
        self.market = market
        self.aim = aim
        self._total = self._owned() + 1
        self._ways: dict[str, Callable[[], Iterator[Option]]] = {
            "trading": self._trading,
            "house": lambda: house.house_steps(scene, self.leads),
            "hunting": self._hunting,
            "treasure": self._treasure,
            "company": self._company,
        }
        if aim == "house" and house.finished(scene):
            scene.memory.notes.drop("house")

    def aims(self) -> list[Aim]:
        scene, rules = self.scene, self.scene.rules
        housed = house.finished(scene)  # one house is enough for the autopilot
        aims = [
            Aim(way, label, 0 if way == "house" and housed else PROJECT, span) for way, (label, span) in WAYS.items()
        ]
        if not scene.may("fight", "goblin"):
            aims = [aim for aim in aims if aim.id != "hunting"]
        for name in (*rules.items, *(kind for kind in rules.structures if kind in rules.recipes)):
            if surfeit(scene, name):
                continue
            deed = "gather" if name in scene.sources else "build a" if name in rules.structures else "get"
            label = f"{'make' if deed == 'get' and name in rules.recipes else deed} {spoken(name)}"
            if name in rules.summit:
                aims.append(Aim(name, label, SUMMIT - rules.summit.index(name)))
            else:
                aims.append(Aim(name, label, PROJECT if name in PASTIMES else 0, 200))
        return aims

    def _owned(self) -> int:
        return self.scene.built[self.aim] if self.aim in self.scene.rules.structures else self.scene.has(self.aim)

    def achieved(self) -> bool:
        """Gathering and the ways of life have no end."""
        if self.aim == "house":
            return house.finished(self.scene)
        return self.aim not in WAYS and self.aim not in self.scene.sources and self._owned() >= self._total

    def bill(self) -> Bill | None:
        scene, aim = self.scene, self.aim
        if aim in scene.sources:
            return Bill(scene, aim, scene.has(aim) + LOAD)
        if aim in scene.rules.structures:
            return Bill(scene, aim, 1)
        return Bill(scene, aim, self._total) if aim in scene.rules.items else None

    def steps(self, brief: bool = False) -> list[Option]:
        scene, bill = self.scene, self.bill()
        scene.keep = {}
        if not bill:
            steps = list(self._ways[self.aim]()) if self.aim in self._ways else []
        elif self.aim in scene.sources:
            steps = [*next_steps(scene, bill, self.leads, fetch=False, brief=brief), *self._stockpile()]
        else:
            steps = [*next_steps(scene, bill, self.leads, brief=brief), *self._in_passing()]
        steps += [option.but(why="it is better than what you wear", score=STEP + 30) for option in upgrades(scene)]
        players = {being.name for being in scene.beings if being.kind == "player"}
        for offer in scene.frame.offers:
            if offer.who in players:  # a person deserves an answer, whatever the aim
                deal = self.market.accept(scene, Intent("accept", offer.who))
                answer = self.market.decline(scene, Intent("decline", offer.who)) if deal.withheld else deal
                steps.append(answer.but(score=STEP + 28))
        return [*steps, explore(scene, Intent("explore")).but(score=SEARCH - 5)]

    def leads(self, bill: Bill) -> Iterator[Option]:
        """Dwarves as a way to what the bill lacks: their hints, their wares and their offers."""
        scene, market = self.scene, self.market
        raw = [item for item in bill.short if item in scene.sources]
        unfound = [item for item in raw if not scene.knows_of(scene.sources[item])]
        for rumour, option in hearsay(scene):
            if rumour.subject in unfound and scene.blows(scene.rules.terrain[scene.sources[rumour.subject]]):
                yield option.but(score=STEP - 5)
        for offer in scene.frame.offers:
            if offer.give.keys() & bill.short.keys():
                yield market.accept(scene, Intent("accept", offer.who)).but(score=STEP + 25)
        for dwarf in self._dwarves():
            if market.stale(dwarf) and any(scene.value(item) > 3 for item in unfound):
                yield market.talk(scene, Intent("talk", dwarf)).but(score=STEP + 8)
            for item in bill.short:
                if scene.value(item) > 3 and market.bid(dwarf, item):
                    yield market.trade(scene, Intent("trade", "", {"to": dwarf, "for": item})).but(score=STEP + 20)

    def _dwarves(self) -> list[str]:
        scene = self.scene
        traders = [kind for kind, creature in scene.rules.creatures.items() if creature.trades]
        return [being.name for being in scene.beings if being.kind in traders and scene.distance(being) <= IN_PASSING]

    def _in_passing(self, reach: int = IN_PASSING) -> Iterator[Option]:
        scene = self.scene
        for stash in stashes(scene):
            mine = stash.name == scene.you.name
            near = scene.distance(stash) <= reach and scene.room > 2
            if (mine or near) and stash.kind != "smelter" and (stash.items is None or worth_taking(scene, stash)):
                yield loot_of(scene, stash, Intent("loot", stash.kind)).but(score=STEP + (25 if mine else 6))
                return

    def _stockpile(self) -> Iterator[Option]:
        scene = self.scene
        if scene.room < LOAD and scene.has(self.aim) > LOAD:
            option = drop(scene, Intent("drop", self.aim, {"count": str(scene.has(self.aim) // 2)}))
            yield option.but(why="to stockpile it here and make room", score=STEP + 20)

    def _trading(self) -> Iterator[Option]:
        scene, market = self.scene, self.market
        for offer in scene.frame.offers:
            yield market.accept(scene, Intent("accept", offer.who)).but(score=STEP + 25)
        for dwarf in self._dwarves():
            if market.stale(dwarf):
                yield market.talk(scene, Intent("talk", dwarf)).but(score=STEP + 10)
            else:
                yield market.trade(scene, Intent("trade", "", {"to": dwarf})).but(score=STEP + 20)
        common = [item for item in scene.sources if 1 < scene.value(item) <= 2 and not scene.rules.items[item].food]
        if scene.room > LOAD and all(spare(scene, item) * scene.value(item) < STOCK_IN_TRADE for item in common):
            for item in common:
                option = gather(scene, Intent("gather", item, {"count": str(LOAD)}))
                yield option.but(why="to sell", score=STEP + scene.has(item) / 2 + option.score / 4)
        for name, person in scene.met.items():
            if person.kind != "player" and not scene.being(person.id) and (market.stale(name) or market.bid(name)):
                yield go(scene, Intent("go", name)).but(score=SEARCH + 10 - scene.distance(person) / 20)
        yield search(scene, "dwarves", "", lambda: any(map(market.stale, self._dwarves()))).but(score=SEARCH)

    def _hunting(self) -> Iterator[Option]:
        scene = self.scene
        if scene.you.health < scene.you.max_health * 0.7 and scene.you.food and not scene.foes:
            yield rest(scene, Intent("rest")).but(why="before the next fight", score=STEP + 15)
        for foe in scene.foes[:1]:
            if winnable(scene, foe):
                yield fight_with(scene, foe).but(score=STEP + 10)
        yield from self._in_passing()
        yield search(scene, "goblins", "floor", lambda: scene.foes).but(score=SEARCH)

    def _treasure(self) -> Iterator[Option]:
        yield from self._in_passing(reach=60)
        yield search(self.scene, "treasure", "floor", lambda: any(self._in_passing())).but(score=SEARCH)

    def _company(self) -> Iterator[Option]:
        scene = self.scene
        people = sorted(scene.met.values(), key=lambda person: (person.kind != "player", scene.distance(person)))
        for person in people[:2]:
            if person.kind != "player" and self.market.stale(person.name):
                yield self.market.talk(scene, Intent("talk", person.name)).but(score=STEP + 1)
            yield follow(scene, Intent("follow", person.name, {"ticks": "40"})).but(score=STEP)
        yield search(scene, "company", "", lambda: any(being.name for being in scene.beings)).but(score=SEARCH)
