"""A game that supplies capabilities, and so gets the shared verbs, conditions, places and people."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace

from agent.core.game import Game
from agent.core.option import Option
from agent.language.effect import Effect
from agent.language.intent import Intent
from agent.language.money import coin_noun
from agent.language.nouns import Noun
from agent.language.params import Named, Param
from agent.language.verbs import Verb
from agent.rpg import people, places
from agent.rpg.capabilities import Inventory, Magic, Shops
from agent.rpg.hero import Hero
from agent.rpg.verbs import SHARED, option_for

SEARCHING = ("go", "find", "fight", "shoot", "talk")
OF_ANOTHER = ("health", "fighting", "resting")  # gauges that may be read of somebody else


def registry(capabilities: Iterable[type], own: Sequence[Verb], **usage: str) -> tuple[Verb, ...]:
    """Every shared verb that the capabilities allow, and a game's own. `usage` has examples in the game's words."""
    had = set(capabilities)
    shared = [verb for verb in SHARED if had.issuperset(verb.needs)]
    names = {verb.name for verb in (*shared, *own)}

    def adapted(verb: Verb) -> Verb:
        covers = tuple(name for name in verb.covers if name in names)
        return replace(verb, usage=usage.get(verb.name, verb.usage), covers=covers)

    return (*map(adapted, shared), *own)


def seeking(verbs: Iterable[Verb], *more: str) -> tuple[Verb, ...]:
    """For a world of many names: an order may send the hero after something that it has never heard of."""
    names = (*SEARCHING, *more)
    return tuple(replace(it, params=tuple(map(_seeking, it.params))) if it.name in names else it for it in verbs)


def _seeking(param: Param) -> Param:
    return replace(param, seeks=True) if isinstance(param, Named) else param


class RpgGame(Game):
    @property
    @abstractmethod
    def hero(self) -> Hero: ...

    @abstractmethod
    def own_nouns(self) -> Iterable[Noun]:
        """All that an order can name, but for named places, people met, spells known, and coins."""

    def upkeep(self) -> Iterable[Option]:
        """What is worth doing on the spot, while a companion's leader stands still."""
        return ()

    def nouns(self) -> list[Noun]:
        hero = self.hero
        nouns = [*self.own_nouns(), *places.nouns(hero), *people.nouns(hero)]
        if hero.has(Magic):
            nouns += [Noun(spell.name, frozenset({"spell"}), at_hand=True) for spell in hero.magic.spells()]
        if hero.has(Shops):
            nouns += [coin_noun(name, worth) for name, worth in hero.shops.coins().items()]
        return nouns

    def option(self, intent: Intent) -> Option:
        verb = self.verb(intent.verb)
        return option_for(self.hero, intent) if verb and verb.needs else super().option(intent)

    def level(self, verb: Verb, intent: Intent) -> int | None:
        """A shared verb's counter is given the hero. With none, goods are counted as its effect moves them."""
        if not verb.needs:
            return super().level(verb, intent)
        if verb.counter:
            return verb.counter(self.hero, intent)
        if not intent.noun or not verb.takes("count") or verb.repeats:
            return None
        hero = self.hero
        if verb.effect.gains_goods:
            return hero.inventory.obtained(intent.noun)
        carried = hero.count(intent.noun)
        if verb.effect in (Effect.HANDS_OVER, Effect.STORES):  # what is eaten or found on the way does not count
            return hero.inventory.drift(intent.noun) - carried
        return -carried if verb.effect.loses_goods else None

    def read_gauge(self, name: str, noun: str) -> tuple[float, float] | None:
        hero = self.hero
        if name == "carried":
            return hero.count(noun) if hero.has(Inventory) else self.holdings().get(noun, 0), 0
        if name == "seen":
            return self.count_in_sight(noun), 0
        if name in OF_ANOTHER and noun:
            plight = people.plight_of(hero, noun)
            readings = {"fighting": (int(plight.is_fighting), 1), "resting": (int(plight.is_resting), 1)}
            return readings.get(name) or plight.health or (1, 1)
        if name == "money":
            return (hero.shops.purse(), 0) if hero.has(Shops) else None
        return hero.body.gauge(name)

    def count_in_sight(self, noun: str) -> int:
        hero = self.hero
        place = places.named(hero, noun)
        if not place:
            return len(hero.beings(noun))
        return 1 if places.is_at(hero, place) else 0

    def in_coins(self, amount: int) -> str:
        return self.hero.shops.in_words(amount) if self.hero.has(Shops) else str(amount)

    def price_of(self, option: Option) -> int:
        coins = self.hero.shops.coins() if option.spends and self.hero.has(Shops) else {}
        paid = (worth * max(option.spent(name), option.spent(f"{name}_coin")) for name, worth in coins.items())
        return option.price or sum(paid)

    def way_back(self) -> Intent:
        return Intent("go", place=self.hero.navigator.here())
