"""A profile's everyday words, by which the hero guesses what a thing or a room is for."""

from agent.games.mud.entries import Table, Words


class Trade(Table):
    signs: Words
    sells: Words


class Vocabulary(Table):
    weapons: Words
    garments: Words
    lights: Words
    foods: Words
    flasks: Words
    springs: Words
    keys: Words
    money: Words
    gems: Words
    boats: Words
    containers: Words
    objects: Words
    fine: Words
    poor: Words
    creatures: Words
    meek: Words
    guards: Words
    shops: Words
    guilds: Words
    novice: Words
    perils: Words
    depths: Words
    towns: Words
    ways: Words
    inns: Words
    indoors: Words
    teachers: Words
    monsters: Words
    portions: Words
    writings: Words
    slots: tuple[Words, ...]
    trades: tuple[Trade, ...]

    @property
    def kinds(self) -> dict[str, tuple[str, ...]]:
        """Of goods, each with its nouns."""
        gear = {"weapon": self.weapons, "armour": self.garments, "armor": self.garments, "light": self.lights}
        supplies = {"food": self.foods, "flask": self.flasks, "container": self.containers}
        return gear | supplies | {"gem": self.gems, "boat": self.boats}

    @property
    def goods(self) -> list[str]:
        """The nouns for what shops sell, and for its kinds."""
        sold = [noun for trade in self.trades for noun in trade.sells]
        return [*self.kinds, *(noun for nouns in self.kinds.values() for noun in nouns), *sold]

    def of_kind(self, kind: str) -> tuple[str, ...]:
        return self.kinds.get(kind, ())

    def is_item(self, noun: str) -> bool:
        goods = self.weapons, self.garments, self.lights, self.foods, self.flasks, self.keys, self.money
        return any(noun in nouns for nouns in (*goods, self.springs, self.containers, self.objects))

    def is_creature(self, noun: str) -> bool:
        return any(noun in nouns for nouns in (self.creatures, self.monsters, self.meek, self.guards))
