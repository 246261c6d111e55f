"""Scenes staged in the real game."""

from agent.settings import Settings
from tests.needs import module

objects = module("crafter.objects")

from agent.lab.episode import Episode  # noqa: E402
from agent.servers.crafter import Crafter  # noqa: E402

GROUND = {".": "grass", "_": "path", "~": "water", "!": "lava", "#": "stone", "T": "tree", "d": "diamond"}
CENTRE = 32


def at(dx, dy):
    return CENTRE + dx, CENTRE + dy


def staged(picture, beyond=".", hour=0, changed=None, **inventory):
    """A world that is `beyond` everywhere but in the picture. `@` is the hero; `Z`, `S` and `C` are creatures."""
    game = Crafter(1, changed=changed)
    world, player = game.env._world, game.env._player
    for thing in world.objects:
        if thing is not player:
            world.remove(thing)
    world._mat_map[:] = world._mat_ids[GROUND[beyond]]
    top = next(y for y, row in enumerate(picture) if "@" in row)
    left = picture[top].index("@")
    for y, row in enumerate(picture):
        for x, glyph in enumerate(row):
            cell = at(x - left, y - top)
            world[cell] = GROUND.get(glyph, "grass" if beyond == "." else "path")
            if glyph in "ZS":
                world.add({"Z": objects.Zombie, "S": objects.Skeleton}[glyph](world, cell, player))
            elif glyph == "C":
                world.add(objects.Cow(world, cell))
    player.inventory.update(inventory)
    game.now = game.env._step = hour
    return game


def bot_on(game, **settings):
    return Episode(game, Settings(**{"game": "crafter", "name": "Ada", **settings}))
