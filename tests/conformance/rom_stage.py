"""Runs the ROM port, under its own Python, with a stagehand who answers calls on the standard input.

The game's rules are untouched. Only the town's wanderers and its resets are taken out, so that nothing happens unasked.
"""

import sys

from mud import game_loop
from mud.combat.engine import multi_hit, stop_fighting
from mud.commands.dispatcher import process_command
from mud.mob_cmds import _extract_character
from mud.models.character import character_registry
from mud.models.constants import Condition, Position
from mud.registry import room_registry, shop_registry
from mud.spawning.mob_spawner import spawn_mob
from mud.spawning.obj_spawner import spawn_object
from mud.world.movement import can_carry_n
from rom_calls import serve

TEMPLE_SQUARE, GENERAL_STORE, FIDO = 3005, 3010, 3062
THINGS = {"bread": 3011, "biscuit": 3153, "leather cap": 3061, "bag": 3032, "water skin": 3138, "torch": 3030}
THINGS |= {"potion of armor": 3089, "wand of magic missiles": 3044}
GUILDMASTER, MAGE, CLERIC, WARRIOR = 3020, 0, 1, 3
SPELLS = "magic missile", "armor"


def player(name):
    return next(one for one in character_registry if one.name == name and not one.is_npc)


def place(character, vnum):
    character.room.remove_character(character)
    room_registry[vnum].add_character(character)


def remove_creatures():
    for creature in list(character_registry):
        if creature.is_npc and creature.prototype.vnum not in shop_registry:
            _extract_character(creature)


class Stagehand:
    def __init__(self, hero, friend):
        self.names = hero, friend
        self.foe = None

    @property
    def hero(self):
        return player(self.names[0])

    @property
    def friend(self):
        return player(self.names[1])

    def reset(self, goods):
        remove_creatures()
        for room in room_registry.values():
            room.contents.clear()
        for one in (self.hero, self.friend):
            for thing in (*one.inventory, *one.equipment.values()):
                if thing.prototype.vnum in THINGS.values():
                    one.remove_object(thing)
            place(one, TEMPLE_SQUARE)
            stop_fighting(one)
            one.master = one.leader = None
            one.hit, one.move, one.position, one.timer = one.max_hit, one.max_move, Position.STANDING, 0
            one.gold = one.silver = one.wait = 0
            one.pcdata.condition[:] = [0, 0, 40, 40]  # sober, with room for a meal, and neither thirsty nor hungry
        self.hero.ch_class, self.hero.level, self.foe = WARRIOR, 1, None
        for name, count in goods.items():
            self.equip(name, count)

    def equip(self, name, count):
        for _ in range(count):
            self.hero.add_object(spawn_object(THINGS[name]))

    def scatter(self, name, count):
        for _ in range(count):
            self.hero.room.add_object(spawn_object(THINGS[name]))

    def bestow(self, name, count):
        for _ in range(count):
            self.friend.add_object(spawn_object(THINGS[name]))
            process_command(self.friend, f"give {name} {self.hero.name}")

    def fill_pack(self):
        for thing in [thing for thing in self.hero.inventory if thing.prototype.vnum == THINGS["water skin"]]:
            self.hero.remove_object(thing)  # else its weight would be reached first
        self.equip("biscuit", can_carry_n(self.hero) - self.hero.carry_number - 1)
        self.bestow("biscuit", 1)

    def starve(self):
        """The next tick tells of it."""
        self.hero.pcdata.condition[Condition.HUNGER] = 1

    def wound(self):
        self.hero.hit = self.hero.max_hit // 10

    def visit_shop(self):
        place(self.hero, GENERAL_STORE)
        self.hero.silver = 200

    def price_of(self, name):
        listed = process_command(self.hero, f"list {name}")
        return int(listed.splitlines()[1].strip("[ ").split()[1])

    def impoverish(self):
        """A dog in the shop has swallowed a coin."""
        self.hero.silver = 0
        self._place_foe()
        self.foe.gold, self.foe.hit = 1, 1

    def visit_range(self):
        """A mage who has yet to practise, beside its teacher and a dying foe."""
        hero = self.hero
        hero.ch_class, hero.level, hero.practice = MAGE, 8, 9
        hero.mana = hero.max_mana = 1000
        hero.skills.update(dict.fromkeys(SPELLS, 1))
        hero.room.add_mob(spawn_mob(GUILDMASTER))
        self.equip("potion of armor", 3)
        self.equip("wand of magic missiles", 1)
        self._place_foe()
        self.foe.hit = 1

    def embroil_friend(self):
        """Only a member of their group may strike it."""
        self.hero.master = self.hero.leader = self.friend
        self._place_foe()
        self.foe.hit = self.foe.max_hit = 1000
        multi_hit(self.friend, self.foe)

    def is_hero_at_foe(self):
        return self.hero.fighting is self.foe

    def lead_group(self):
        if self.hero.master is self.friend and self.hero.leader is not self.friend:
            process_command(self.friend, f"group {self.hero.name}")
        return self.hero.leader is self.friend

    def visit_sickbed(self):
        hero = self.hero
        hero.ch_class, hero.level, hero.skills["cure light"] = CLERIC, 30, 100
        hero.mana = hero.max_mana = 1000
        self.friend.hit = self.friend.max_hit // 3

    def friends_health(self):
        return self.friend.hit

    def grade(self, spell):
        return self.hero.skills.get(spell, 0)

    def is_friend_under(self, spell):
        return self.friend.has_spell_effect(spell)

    def charges(self, name):
        things = (*self.hero.inventory, *self.hero.equipment.values())
        return sum(thing.value[2] for thing in things if thing.prototype.vnum == THINGS[name])

    def _place_foe(self):
        self.foe = spawn_mob(FIDO)
        self.hero.room.add_mob(self.foe)
        self.foe.act = int(self.foe.act) & 1 | 2  # a creature that stays where it is
        self.foe.spec_fun = None

    def send_foe(self):
        """It attacks once and lets go. If it fought on, the server would strike back for the hero, order or none."""
        self._place_foe()
        multi_hit(self.foe, self.hero)
        stop_fighting(self.foe)
        stop_fighting(self.hero)

    def is_foe_dead(self):
        return not any(one is self.foe for one in character_registry)

    def count(self, name, where):
        hero = self.hero
        if name == "money":
            return 100 * hero.gold + hero.silver
        holders = {
            "hero": [*hero.inventory, *hero.equipment.values()],
            "friend": self.friend.inventory,
            "box": [inner for thing in hero.inventory for inner in thing.contained_items],
            "ground": hero.room.contents,
        }
        return len([thing for thing in holders[where] if thing.prototype.vnum == THINGS[name]])

    def in_use(self, name):
        return any(thing.prototype.vnum == THINGS[name] for thing in self.hero.equipment.values())

    def drinks_had(self):
        [skin] = [thing for thing in self.hero.inventory if thing.prototype.vnum == THINGS["water skin"]]
        return (skin.value[0] - skin.value[1]) // 16  # a draught of water

    def health(self):
        return self.hero.hit

    def is_with_friend(self):
        return self.hero.room is self.friend.room

    def is_at_start(self):
        return self.hero.room.vnum == TEMPLE_SQUARE


def prepare():
    # Even an empty reset makes the port forget who carries what, after which a potion that is drunk stays in the pack.
    game_loop.reset_tick = lambda: None
    remove_creatures()
    return Stagehand(*sys.argv[1:])


if __name__ == "__main__":
    serve(prepare)
