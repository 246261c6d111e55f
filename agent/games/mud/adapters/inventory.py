"""Goods by the server's lists, and coins by its score."""

from dataclasses import dataclass

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill
from agent.games.mud.profile import fill
from agent.games.mud.skills import containers, devices, gear, goods, moves, needs, partings
from agent.games.mud.skills.options import Missing, pick
from agent.games.mud.skills.walking import journey
from agent.games.mud.words import bare
from agent.games.mud.world import money
from agent.games.mud.world.refusals import ANYWHERE
from agent.games.mud.world.state import MudState
from agent.language.intent import Intent
from agent.rpg.capabilities import Being, Inventory, Item
from agent.rpg.deeds import cannot, deed


@dataclass
class MudInventory(Inventory):
    state: MudState

    def items(self) -> list[Item]:
        state = self.state
        in_use, foods = state.pack.in_use(), needs.food(state)
        drink = "" if needs.water_in(state, state.here) else needs.flask(state)  # a spring comes first

        def item(name: str, count: int) -> Item:
            at_once, figures = self._at_once(name, count), str(state.appraisals.get(name))
            return Item(name, count, in_use[name], name in foods, name == drink, at_once, figures)

        things = [item(name, count) for name, count in state.pack.owned().items()]
        return things + [Item(coin, count) for coin, count in money.coins(state).items() if count]

    def _at_once(self, name: str, count: int) -> int:
        """The server knows how many fingers and wrists there are."""
        return count if goods.is_a(name, self.state.profile.words.garments) else 1

    def obtained(self, name: str) -> int:
        return super().obtained(name) + goods.unlisted(self.state.memory, name)

    def take(self, intent: Intent) -> Option:
        state = self.state
        try:
            return containers.opening(state, intent.args.get("from", ""), goods.take(state, intent))
        except Missing as missing:
            return self._fetch(intent) or cannot(str(missing))

    def _fetch(self, intent: Intent) -> Option | None:
        """From another room, where it was seen lying."""
        state = self.state

        def lies_in(key: str) -> bool:
            lying = (seen.name for seen in state.map.place(key).things if seen.kind == "item")
            return key != state.here and intent.noun in map(bare, lying)

        def take() -> Skill:
            if not moves.holds(state, state.here, intent.noun):
                return Outcome(End.NO_PATH, f"the {intent.noun} is no longer in {state.room.name}")
            return (yield from goods.take(state, intent).skill())

        if {"from", "ordinal"} & intent.args.keys() or not (room := state.ways.nearest(lies_in)):
            return None
        return deed(lambda: journey(state, room, take), f"in {state.places[room].name}")

    def drop(self, item: Item, count: int) -> Option:
        state, name = self.state, item.name
        option = self._hand_over(item, count, state.profile.commands.drop)
        if state.profile.manners.dissolving.search(name) or state.refusals.find(ANYWHERE, f"dropping {name}"):
            return option.but(irreversible=f"the {name} may vanish when it is dropped")
        return option

    def put(self, item: Item, count: int, container: str) -> Option:
        if item.name in money.coins(self.state):
            return cannot("coins stay in the purse")
        _, words = goods.at_hand(self.state, container)
        template = fill(self.state.profile.commands.put, container=words[0])
        putting = partings.part_with(self.state, item.name, count, template, container)
        return containers.opening(self.state, container, putting)

    def hand(self, item: Item, count: int, person: Being) -> Option:
        _, words = pick(self.state, self.state.location.things("person", "creature", "thing"), person.name)
        return self._hand_over(item, count, fill(self.state.profile.commands.give, who=words[0]))

    def _hand_over(self, item: Item, count: int, template: str) -> Option:
        if item.name in money.coins(self.state):
            return partings.pay(self.state, item.name, count, template)
        return partings.part_with(self.state, item.name, count, template)

    def equip(self, item: Item) -> Option:
        return gear.equip(self.state, Intent("equip", item.name))

    def unequip(self, item: Item) -> Option:
        return goods.refit(self.state, Intent("unequip", item.name))

    def eat(self, item: Item) -> Option:
        return needs.eat(self.state, item.name, item.count)

    def drink(self, item: Item | None, source: str) -> Option:
        if item and not source and devices.is_device(self.state, item.name):
            return devices.use(self.state, item.name, None)
        return needs.drink(self.state, source or (item.name if item else ""))

    def examine(self, intent: Intent) -> Option:
        return containers.opening(self.state, intent.noun, goods.examine(self.state, intent))
