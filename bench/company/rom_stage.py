"""Runs the ROM port, under its own Python, with a scripted owner for each companion, and keeps the server's account.

An owner is a real player on a link of its own, whose commands are given inside the server so that it never loses its
way. The rules are untouched. The town's wanderers are taken out, and each foe is put where the owner then stands.
"""

import asyncio
import os
import random
import time

from mud.combat import engine
from mud.commands import combat
from mud.commands.dispatcher import process_command
from mud.mob_cmds import _extract_character
from mud.models.character import character_registry
from mud.models.constants import Position, RoomFlag, Sector
from mud.registry import area_registry, room_registry
from mud.skills import handlers
from mud.spawning.mob_spawner import spawn_mob
from mud.time import Sunlight, time_info
from mud.world.vision import can_see_room
from rom_calls import serve

SPEED = float(os.environ["TIME_SCALE"])
SQUARE, FIDO, NOON = 3005, 3062, 12
WAYS = ("north", "east", "south", "west", "up", "down")
ROOMS, FIGHTS, WOUNDS = 30, 10, 3
FOE_HEALTH = 12  # some five rounds for a new warrior alone
CURE, CURE_COST, SKILLED = "cure light", 50, 75
BARRED = RoomFlag.ROOM_SAFE | RoomFlag.ROOM_PRIVATE | RoomFlag.ROOM_SOLITARY
MISHAPS = {1: "separation", 3: "lost link", 6: "death"}  # by the fight after which each comes
GROUND = (Sector.INSIDE, Sector.CITY, Sector.FIELD)


def player(name):
    return next(one for one in character_registry if one.name == name and not one.is_npc)


def place(character, room):
    character.room.remove_character(character)
    room.add_character(character)


def now():
    return time.monotonic() * SPEED


def delay(began, times):
    return next((round(when - began, 1) for when in times if when >= began), None)


async def pause(seconds):
    await asyncio.sleep(seconds / SPEED)


async def wait(condition, seconds):
    end = now() + seconds
    while not condition() and now() < end:
        await pause(0.25)
    return bool(condition())


class Outing:
    def __init__(self, owner, companion, seed):
        self.owner, self.companion, self.rng = player(owner), player(companion), random.Random(seed)
        self.is_healer = self.companion.skills.get(CURE, 0) > 0 and self.companion.ch_class == 1
        self.visits = {}
        self.struck = []  # all at whom the companion has struck
        self.cast_at, self.healed_at = [], []  # the server's dice spoil one spell in four
        self.joined, self.cast_delays, self.heal_delays = 0, [], []

    def types(self, command):
        self.owner.wait = 0
        return process_command(self.owner, command)

    def ways(self):
        for way, door in zip(WAYS, self.owner.room.exits, strict=False):
            room = door and door.to_room
            is_town = room and room.area is room_registry[SQUARE].area and room.sector_type in GROUND
            is_open = is_town and not (room.room_flags & BARRED or "Guild" in room.name or "Bar" in room.name)
            if is_open and can_see_room(self.owner, room) and any(room.exits):
                yield way, room

    async def walk(self):
        """To the room seen least, opening any door."""
        time_info.hour, time_info.sunlight = NOON, Sunlight.LIGHT
        origin = self.owner.room
        while self.owner.room is origin:
            way, room = min(self.ways(), key=lambda it: (self.visits.get(it[1].vnum, 0), self.rng.random()))
            self.visits[room.vnum] = self.visits.get(room.vnum, 0) + 1
            self.types(f"open {way}")
            self.types(way)
        await pause(self.rng.uniform(1, 3))

    def add_to_group(self):
        if self.companion.master is self.owner and self.companion.leader is not self.owner:
            self.types(f"group {self.companion.name}")

    def _foe(self):
        foe = self.foe = spawn_mob(FIDO)
        foe.act, foe.spec_fun, foe.off_flags = int(foe.act) & 1 | 2, None, 0
        foe.hit = foe.max_hit = FOE_HEALTH
        self.owner.room.add_mob(foe)
        return foe

    async def fight(self, wound):
        owner, foe = self.owner, self._foe()
        owner.hit = owner.max_hit
        self.add_to_group()
        engine.multi_hit(owner, foe)
        if wound:
            await pause(self.rng.uniform(1, 4))
            await self.suffer()
        await wait(lambda: not any(one is foe for one in character_registry), 120)
        self.joined += any(one is foe for one in self.struck)
        await pause(self.rng.uniform(1, 3))

    async def suffer(self):
        """As from a heavy blow."""
        self.owner.hit, began = self.owner.max_hit * 45 // 100, now()
        self.companion.mana = max(self.companion.mana, CURE_COST)
        await wait(lambda: delay(began, self.healed_at) is not None, 20)
        self.cast_delays.append(delay(began, self.cast_at))
        self.heal_delays.append(delay(began, self.healed_at))

    async def rest(self):
        self.types("rest")
        rested = await wait(lambda: self.companion.position == Position.RESTING, 10)
        self.types("stand")
        await pause(self.rng.uniform(0, 2))
        return rested

    async def survive(self, mishap):
        """The owner walks on, and then waits. Gives the seconds until they are together."""
        companion = self.companion
        if mishap == "separation":
            place(companion, room_registry[SQUARE])
        elif mishap == "death":
            companion.hit = 1
            engine.apply_damage(self._foe(), companion, 1000, 1)
            _extract_character(self.foe)
        else:
            await companion.connection.close()
        for _ in range(3):
            await self.walk()
        began = now()
        is_back = await wait(lambda: player(companion.name).room is self.owner.room, 180)
        self.companion = player(companion.name)
        return round(now() - began) if is_back else None

    async def play(self, mishaps):
        found_after = {}
        await wait(lambda: self.companion.master is self.owner, 20)
        self.add_to_group()
        await pause(3)
        wounds, rested = self.rng.sample(range(FIGHTS), WOUNDS) if self.is_healer else (), False
        for fight in range(FIGHTS):
            for _ in range(ROOMS // FIGHTS):
                await self.walk()
            await self.fight(fight in wounds)
            if fight == FIGHTS // 2:
                rested = await self.rest()
            if mishaps and fight in MISHAPS:
                found_after[MISHAPS[fight]] = await self.survive(MISHAPS[fight])
        return {
            "together": await wait(lambda: self.companion.room is self.owner.room, 5),
            "found_after": found_after,
            "joined": self.joined,
            "rooms": len(self.visits),
            "grouped": self.companion.leader is self.owner,
            "rested": rested,
            "cast_delays": self.cast_delays,
            "heal_delays": self.heal_delays,
            "players_struck": len([one for one in self.struck if not one.is_npc]),
        }


class Stage:
    def __init__(self):
        self.outings = []
        apply_damage, send, utter = engine.apply_damage, handlers._send_to_char, combat.broadcast_spell_words

        def on_damage(attacker, victim, *more, **named):
            for outing in self.outings:
                if attacker is outing.companion and victim is not attacker:
                    outing.struck.append(victim)
            return apply_damage(attacker, victim, *more, **named)

        def on_spell(target, words):
            for outing in self.outings:
                if target is outing.owner and words.startswith("You feel better"):
                    outing.healed_at.append(now())
            return send(target, words)

        def on_cast(caster, spell):
            for outing in self.outings:
                if caster is outing.companion and spell == CURE:
                    outing.cast_at.append(now())
            return utter(caster, spell)

        engine.apply_damage, handlers._send_to_char, combat.broadcast_spell_words = on_damage, on_spell, on_cast

    def prepare(self, owner, companion, is_healer):
        """Each pair begins in a street of its own."""
        streets = (room for room in room_registry.values() if room.area is room_registry[SQUARE].area)
        street = next(room for room in streets if room.sector_type == Sector.CITY and not room.people)
        for one in (player(owner), player(companion)):
            place(one, street)
        if is_healer:
            player(companion).skills[CURE] = SKILLED

    async def play(self, pairs, mishaps):
        self.outings = [Outing(*pair) for pair in pairs]
        return await asyncio.gather(*(outing.play(mishaps) for outing in self.outings))


def prepare():
    for area in area_registry.values():
        area.resets[:] = [reset for reset in area.resets if reset.command == "D"]
    for creature in [one for one in character_registry if one.is_npc]:
        _extract_character(creature)
    return Stage()


if __name__ == "__main__":
    serve(prepare)
