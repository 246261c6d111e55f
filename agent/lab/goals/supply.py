"""The most of each thing that a goal's realm could ever offer. Every bound errs on the generous side."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from agent.core.rulebook import Goods, Rulebook
from agent.lab.goals.checks import Did
from agent.lab.goals.players import Script
from agent.servers.realm.spawning import CHESTS, LOOT, WARES


@dataclass(frozen=True)
class Supply:
    rules: Rulebook
    pack: Goods
    players: Sequence[Script]
    ticks: int
    deeds: Sequence[Did]  # the goal's checks of them
    heroes: int = 1

    def suited(self, deed: str) -> list[str]:
        """What a deed, or a check other than `did`, can count."""
        rules = self.rules
        by_deed: Mapping[str, Iterable[str]] = {
            "gather": dict.fromkeys(ground.gives for ground in rules.terrain.values() if ground.gives),
            "make": (name for name in rules.recipes if name in rules.items),
            "build": (name for name in rules.recipes if name in rules.structures),
            "eat": (name for name, item in rules.items.items() if item.food),
            "worn": (name for name, item in rules.items.items() if item.slot),
            "slay": rules.creatures,  # scripted players never die
            "loot": ("chest", "corpse"),
        }
        return list(by_deed.get(deed, rules.items))

    def partners(self, deed: str, whom: Sequence[str] = ()) -> list[str]:
        """The players, by name, and the kinds of creature with whom it can be done. `whom` narrows them."""
        everyone = self._all_partners(deed)
        return [each for each in everyone if not whom or each in whom or ("player" in whom and self.script(each))]

    def _all_partners(self, deed: str) -> list[str]:
        players = [script.name.lower() for script in self.players]
        if deed == "greet":
            return players
        if deed == "hit":
            return [*players, *self.rules.creatures]
        traders = ["dwarf"] if any(breed.trades for breed in self.rules.creatures.values()) else []
        return traders if deed == "talk" else [*players, *traders]

    def script(self, name: str) -> Script | None:
        return next((script for script in self.players if script.name.lower() == name), None)

    def lives(self, kind: str) -> int:
        """How many creatures of a kind there can be in all, if each is slain as soon as it is born."""
        breeds = [it for name, it in self.rules.creatures.items() if name == kind or (kind == "dwarf" and it.trades)]
        return sum(breed.count * (1 + self.ticks // breed.renews) for breed in breeds)

    def persons(self, partner: str) -> int:
        """The nameless, such as goblins, all count as one."""
        if script := self.script(partner):
            return 1 if script.arrives < self.ticks else 0
        return self.lives(partner) if partner == "dwarf" else min(1, self.lives(partner))

    def sources(self, loot: str) -> float:
        return CHESTS if loot == "chest" else inf

    def for_sale(self, partner: str, item: str) -> float:
        script = self.script(partner)
        if script and not script.offers:
            return 0
        if any(deed.deed in ("give", "sell") and deed.required and item in deed.what for deed in self.deeds):
            return inf  # it can be bought back
        if script:
            return script.pack.get(item, 0)
        return inf if item in WARES else 0

    def wanted(self, partner: str, item: str) -> float:
        script = self.script(partner)
        if script and not (script.pack and any(item in deal.want for deal in script.offers)):
            return 0
        return self.stock(item)

    def stock(self, name: str) -> float:
        """Of an item or a structure, by any means that the goal allows."""
        if name in self._renewable:
            return inf
        return self.pack.get(name, 0) + sum(self.for_sale(script.name.lower(), name) for script in self.players)

    def yields(self, deed: str, name: str) -> bool:
        """Whether it can be gathered, made or built."""
        return name in self._produce(self._renewable).get(deed, ())

    @cached_property
    def _renewable(self) -> set[str]:
        found = set(LOOT)
        found |= {item for breed in self.rules.creatures.values() if breed.count for item in breed.drops}
        if self.lives("dwarf"):
            found |= WARES.keys()
        while more := set().union(*self._produce(found).values()) - found:
            found |= more
        return found

    def _produce(self, found: set[str]) -> dict[str, set[str]]:
        """By deed, what can be won with those things and the packs, and is not forbidden."""
        rules = self.rules
        held = {None, *found, *self.pack, *(item for script in self.players for item in script.pack)}
        gathered = {it.gives for it in rules.terrain.values() if it.gives and (not it.tools or held & {*it.tools})}
        made = {name for name, it in rules.recipes.items() if held >= {*it.needs, *it.at, it.mould}}
        won = {"gather": gathered, "make": made & rules.items.keys(), "build": made & rules.structures.keys()}
        return {deed: {name for name in names if not self._forbidden(deed, name)} for deed, names in won.items()}

    def _forbidden(self, deed: str, name: str) -> bool:
        return any(check.deed == deed and check.most == 0 and check.counts(name) for check in self.deeds)
