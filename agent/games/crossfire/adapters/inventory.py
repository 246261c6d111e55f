"""The pack. One name may cover several stacks, and `food` several kinds."""

from agent.core.option import Option
from agent.games.crossfire.handling import browsing, containers, dropping, examining, gear, looting, meals
from agent.games.crossfire.wire import frames
from agent.games.crossfire.world import figures, items, pack
from agent.games.crossfire.world.items import APPLIED, UNPAID, noun_of
from agent.games.crossfire.world.state import CrossfireState
from agent.language.intent import Intent
from agent.rpg.capabilities import Being, Inventory, Item
from agent.rpg.deeds import cannot


class CrossfireInventory(Inventory):
    def __init__(self, state: CrossfireState) -> None:
        self.state = state

    def items(self) -> list[Item]:
        stacks: dict[str, list[frames.Item]] = {noun_of(meal): [] for meal in pack.larder(self.state)}
        for stack in self.state.goods.carried:
            stacks.setdefault(noun_of(stack), []).append(stack)
        return [self._summed(name, stacks[name]) for name in stacks]

    def item(self, name: str) -> Item | None:
        stacks = pack.named(self.state, name)
        return self._summed(name, stacks) if stacks else None

    def _summed(self, name: str, stacks: list[frames.Item]) -> Item:
        foremost = max(stacks, key=lambda stack: stack.flags & APPLIED)
        return Item(
            name,
            pack.total(stacks),
            in_use=len([stack for stack in stacks if stack.flags & APPLIED]),
            is_food=any(pack.is_meal(self.state, stack) for stack in stacks),
            is_drink=any(stack.type in items.DRINKS and not items.is_tainted(stack) for stack in stacks),
            at_once=2 if stacks[0].type in items.RINGS else 1,
            figures=figures.in_words(self.state.goods.figures_of(foremost) or {}),
        )

    def obtained(self, name: str) -> int:
        state = self.state
        paid = (item for item in state.goods.carried if not item.flags & UNPAID)
        fitting = (item for item in paid if looting.is_called(state, item, name) or browsing.fits(item, name))
        return pack.total(fitting) + state.counted(f"use {name}")

    def drift(self, name: str) -> int:
        return pack.total(pack.named(self.state, name)) + self.state.counted(f"drop {name}")

    def take(self, intent: Intent) -> Option:
        if container := intent.args.get("from"):
            return containers.take_from(self.state, container, intent.noun, intent.number("count", 0))
        return looting.take(self.state, intent)

    def drop(self, item: Item, count: int) -> Option:
        return dropping.drop(self.state, pack.meant(self.state, item.name, count))

    def put(self, item: Item, count: int, container: str) -> Option:
        return containers.put(self.state, pack.meant(self.state, item.name, count), container)

    def hand(self, item: Item, count: int, person: Being) -> Option:
        return dropping.lay_before(self.state, pack.meant(self.state, item.name, count), person)

    def equip(self, item: Item) -> Option:
        option = gear.equip(self.state, item.name)
        return cannot('that is not worn or wielded; "use" applies it') if option.effect else option

    def unequip(self, item: Item) -> Option:
        return gear.unequip(self.state, item.name)

    def eat(self, item: Item) -> Option:
        return meals.consume(self.state, pack.meant(self.state, item.name, item.count))

    def drink(self, item: Item | None, source: str) -> Option:
        if not item:
            return cannot("only what is carried can be drunk" if source else "you carry nothing to drink")
        return meals.consume(self.state, pack.meant(self.state, item.name, 1))

    def examine(self, intent: Intent) -> Option:
        return examining.examine(self.state, intent)
