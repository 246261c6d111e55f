"""The realm's commands for what is carried."""

from agent.core.option import Option
from agent.core.skill import End, Outcome, Skill, attempt
from agent.core.text import spoken
from agent.games.realm.state import RealmState
from agent.games.tiles.crafting import goods
from agent.games.tiles.crafting.pack import larder
from agent.games.tiles.moves import approach
from agent.games.tiles.snapshot import Thing
from agent.language.intent import Intent
from agent.rpg.capabilities import Being, Inventory, Item
from agent.rpg.deeds import cannot, deed

AT_HAND = 2  # steps


class RealmInventory(Inventory):
    def __init__(self, state: RealmState) -> None:
        self.state = state

    def items(self) -> list[Item]:
        state, foods = self.state, larder(self.state)
        names = dict.fromkeys([*foods, *state.pack])
        return [Item(name, state.has(name), name in state.you.worn, name in foods) for name in names]

    def drift(self, name: str) -> int:
        return self.state.counted(f"drift {name}")

    def take(self, intent: Intent) -> Option:
        return goods.take(self.state, intent)

    def drop(self, item: Item, count: int) -> Option:
        return deed(lambda: self._part_with("drop", item, count))

    def put(self, item: Item, count: int, container: str) -> Option:
        """In one that is at hand or the hero's own, before a stray one."""
        state, boxes = self.state, self.state.find_all(container)
        if not boxes:
            building = Intent("build", container) if container == "chest" else None
            return cannot(f"you know of no {spoken(container)} about", "one is seen", lacks=building)
        box = next((it for it in boxes if state.distance(it) <= AT_HAND or state.owns(it)), boxes[0])
        return self.put_in(box, item, count)

    def put_in(self, box: Thing, item: Item, count: int) -> Option:
        def skill() -> Skill:
            outcome = yield from approach(self.state, box)
            return outcome and (yield from self._part_with("put", item, count, f"in {box.id}"))

        return deed(skill)

    def hand(self, item: Item, count: int, person: Being) -> Option:
        return deed(lambda: self._part_with("give", item, count, f"to {person.id}"))

    def _part_with(self, command: str, item: Item, count: int, whither: str = "") -> Skill:
        state = self.state
        if not state.has(item.name):
            return Outcome(End.REFUSED, f"you no longer carry any {spoken(item.name)}")
        with state.parting_with(item.name):
            return (yield from attempt(f"{command} {min(count, state.has(item.name))} {item.name} {whither}".strip()))

    def equip(self, item: Item) -> Option:
        stats = self.state.rules.items.get(item.name)
        if stats and not stats.slot:
            return cannot(f"{spoken(item.name)} is not worn; tools work from the pack")
        return deed(lambda: attempt(f"equip {item.name}"))

    def unequip(self, item: Item) -> Option:
        return deed(lambda: attempt(f"unequip {item.name}"))

    def eat(self, item: Item) -> Option:
        if item.name in self.state.rules.items and not item.is_food:
            return cannot(f"{spoken(item.name)} is not food")
        return deed(lambda: attempt(f"eat {item.name}"))

    def drink(self, item: Item | None, source: str) -> Option:
        return cannot("nobody thirsts in the realm")

    def examine(self, intent: Intent) -> Option:
        return goods.examine(self.state, intent) if intent.noun else cannot("it does not say what to examine")
