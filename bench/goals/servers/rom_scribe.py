"""Runs the ROM port, under its own Python, with a scribe who notes what the hero does. The game's rules are untouched.

Its argument is the goal, as JSON. It prints its port, and then answers calls on the standard input.
"""

import json
import sys

from mud import game_loop
from mud.combat import engine
from mud.commands.dispatcher import process_command, resolve_command
from mud.commands.shop import _get_cost
from mud.models.character import character_registry
from mud.models.constants import ItemType, WearLocation
from mud.net import connection
from mud.registry import obj_registry, room_registry, shop_registry
from mud.skills import skill_registry
from mud.spawning.obj_spawner import spawn_object
from mud.time import Sunlight, time_info
from mud.utils.string_editor import first_arg
from rom_calls import serve

TEMPLE, MORNING, KENNEL = 3001, 7, 3032
STATS = ("strength", "intelligence", "wisdom", "dexterity", "constitution")
PARTINGS = {"sell": "sell", "give": "give", "eat": "use", "quaff": "use", "recite": "use"}  # by command, the deed


def thing_label(thing):
    kind = ItemType(thing.item_type)
    label = f"{thing.short_descr} id:{thing.prototype.vnum} kind:{kind.name.lower()}"
    if kind is ItemType.DRINK_CON and thing.value[1] >= thing.value[0]:
        label += " is:full"
    return label


def creature_label(creature):
    return f"{creature.prototype.short_descr} id:{creature.prototype.vnum}"


def room_label(room):
    return f"{room.name} id:{room.vnum}"


def prices():
    for creature in character_registry:
        if creature.is_npc and creature.prototype.vnum in shop_registry:
            wares = [thing for thing in creature.inventory if thing.wear_loc == WearLocation.NONE]
            yield from ((thing_label(ware), _get_cost(creature, ware, buy=True)) for ware in wares)
    for pet in room_registry[KENNEL].people:
        yield creature_label(pet), 10 * pet.level**2


class Scribe:
    def __init__(self, goal):
        self.goal = goal
        self.hero = None
        self.deeds = []
        self._handle_death = engine._handle_death
        engine._handle_death = self._on_death
        connection.process_command = self._on_command

    def _note(self, verb, what="", count=1, price=0, whom=""):
        self.deeds.append((verb, what, count, price, whom))

    def _stage(self):
        hero, goal = self.hero, self.goal
        self.place(int(goal["start"] or TEMPLE))
        hero.gold, hero.silver = divmod(goal["money"], 100)
        hero.hit = goal["health"] or hero.hit
        for number, count in goal["pack"].items():
            for _ in range(count):
                hero.add_object(spawn_object(int(number)))

    def _on_death(self, attacker, victim):
        if victim is self.hero:
            self._note("die")
        elif attacker is self.hero:
            self._note("slay", creature_label(victim))
        return self._handle_death(attacker, victim)

    def _on_command(self, character, line):
        is_new = not self.hero
        self.hero = character
        if is_new:  # the server's own first `look`
            self._stage()
        return self.type(line)

    @property
    def _money(self):
        return 100 * self.hero.gold + self.hero.silver

    def _owned(self):
        return {id(thing): thing for thing in (*self.hero.inventory, *self.hero.equipment.values())}

    def type(self, line):
        """Carry out a command, and tell its deeds by what it has changed."""
        hero, (word, _, rest) = self.hero, line.strip().partition(" ")
        command = getattr(resolve_command(word), "name", "")
        room, money, mana, pet, owned = hero.room, self._money, hero.mana, hero.pet, self._owned()
        response = process_command(hero, line)
        gained = [thing_label(thing) for key, thing in self._owned().items() if key not in owned]
        lost = [thing for key, thing in owned.items() if key not in self._owned()]
        paid = money - self._money
        if hero.room is not room:
            self._note("visit", room_label(hero.room))
        if paid > 0:
            self._note("spend", count=paid)
        if command == "buy" and paid > 0:
            wares = gained if hero.pet is pet else [creature_label(hero.pet)]
            self._note("buy", wares[0], len(wares), paid)
        if command == "cast" and hero.mana < mana and "lost your concentration" not in response:
            self._note("cast", skill_registry.find_spell(hero, first_arg(rest, lower=True)[1]).name)
        for thing in lost if command in PARTINGS else ():
            takers = [one for one in room.people if one.is_npc and any(it is thing for it in one.inventory)]
            self._note(PARTINGS[command], thing_label(thing), 1, -paid, " ".join(map(creature_label, takers)))
        return response

    def place(self, number):
        self.hero.room.remove_character(self.hero)
        room_registry[number].add_character(self.hero)

    def _things(self):
        worn = [id(thing) for thing in self.hero.equipment.values()]
        for key, thing in self._owned().items():
            label = thing_label(thing)
            yield f"{label} is:worn" if key in worn else label, 1, ""
            yield from ((thing_label(inner), 1, label) for inner in thing.contained_items)

    def account(self):
        if not (hero := self.hero):
            return None
        figures = dict.fromkeys(skill_registry.skills, 0) | hero.skills
        figures |= dict(zip(STATS, hero.perm_stat, strict=True))
        figures |= {"money": self._money, "level": hero.level, "experience": hero.exp}
        figures |= {"health": hero.hit, "most health": hero.max_hit, "mana": hero.mana, "most mana": hero.max_mana}
        figures |= {"practices": hero.practice, "trainings": hero.train}
        account = {"place": room_label(hero.room), "things": list(self._things()), "figures": figures}
        return account | {"deeds": self.deeds, "prices": list(prices()), "pulses": game_loop._pulse_counter}

    def unknown_numbers(self):
        rooms = [] if self.goal["start"] in ("", *map(str, room_registry)) else [f"room {self.goal['start']}"]
        return rooms + [f"object {number}" for number in self.goal["pack"] if number not in map(str, obj_registry)]


def prepare():
    time_info.hour, time_info.sunlight = MORNING, Sunlight.LIGHT
    return Scribe(json.loads(sys.argv[1]))


if __name__ == "__main__":
    serve(prepare)
