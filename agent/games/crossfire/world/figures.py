"""The server's figures for an item, and what they would make of the hero."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from agent.games.crossfire.wire.frames import Item
from agent.games.crossfire.world.body import Body

Figures = dict[str, float]

DESCRIPTION = re.compile(r"(That is|Those are|You (lack the skill|fail) to understand)")
FIGURE = re.compile(r"\((?P<name>[A-Za-z][A-Za-z_ ]{0,24}?) ?(?P<value>[+-]?\d{1,6}(\.\d{1,3})?)\)")
BOTH_ARMS = re.compile(r"(It goes|They go) on your arm \(2\)")
ENCHANTMENT = re.compile(r" ([+-]\d{1,2})\b")
LESSON = re.compile(r"\(an? (?P<level>[a-z]+) level (?P<skill>[a-z]{1,20})")
ORDINALS = ("zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
UNSIGNED = ("weapon speed", "max speed", "spell regen penalty", "hands", " level")
MOST_FIGURES = 12
ONE = 100_000  # a speed, as the server sends it
MEASURES = ("damage", "weapon_speed", "speed", "aim", "dodge", "armour")


def _lesson_in(description: str) -> Figures:
    """Of a spellbook, the level that it takes in some skill."""
    found = LESSON.search(description)
    if not found or found["level"] not in ORDINALS:
        return {}
    skill = "praying" if found["skill"] == "prayer" else found["skill"]
    return {f"{skill} level": ORDINALS.index(found["level"])}


def skill_lacked(figures: Figures, skills: Mapping[str, int]) -> str:
    """For reading a spellbook: "evocation level 2", or nothing."""
    needs = ((name.removesuffix(" level"), level) for name, level in figures.items() if name.endswith(" level"))
    return next((f"{skill} level {level:g}" for skill, level in needs if skills.get(skill, 0) < level), "")


def figures_in(replies: Iterable[str]) -> Figures:
    """Of the answer to `examine`. An item that is not identified shows none until it has been worn."""
    figures: Figures = {}
    for reply in replies:
        if DESCRIPTION.match(reply):
            found = list(FIGURE.finditer(reply))[:MOST_FIGURES]
            figures = {it["name"].lower().replace("_", " "): float(it["value"]) for it in found} | _lesson_in(reply)
        elif figures and BOTH_ARMS.match(reply):
            figures["hands"] = 2
    return figures


def in_words(figures: Figures) -> str:
    return ", ".join(f"{name} {value:{'g' if name.endswith(UNSIGNED) else '+g'}}" for name, value in figures.items())


def enchanted(item: Item, figures: Figures) -> Figures:
    """The "+1" of a name comes on top of the figures."""
    bonus = ENCHANTMENT.search(item.name)
    raised = "dam" if "weapon speed" in figures else "ac"
    return {**figures, raised: figures.get(raised, 0) + int(bonus[1])} if bonus else figures


def measures(body: Body) -> Figures:
    return {name: body[name] for name in MEASURES}


def prowess(hero: Mapping[str, float]) -> float:
    """One figure for comparing gear: roughly the logarithm of harm dealt for harm taken, and of speed."""
    dealt = max(1, hero["damage"]) * max(1, min(hero["weapon_speed"], hero["speed"]))
    return (
        math.log(dealt) + math.log(max(1, hero["speed"])) - 0.08 * (hero["aim"] + hero["dodge"]) + hero["armour"] / 80
    )


def gain(hero: Figures, on: Figures, off: Iterable[Figures]) -> float:
    """In prowess, of wearing one thing in place of others."""
    change: Figures = defaultdict(float, on)
    for figures in off:
        for name, value in figures.items():
            change[name] -= value
    after = {
        "damage": hero["damage"] + change["dam"] + change["str"] / 2,
        "weapon_speed": hero["weapon_speed"] - change["weapon speed"] * ONE / 20,
        "speed": min(hero["speed"], on.get("max speed", math.inf) * ONE),
        "aim": hero["aim"] - change["wc"],
        "dodge": hero["dodge"] - change["ac"] - change["dex"] / 2,
        "armour": hero["armour"] + change["armour"] * (100 - hero["armour"]) / 100,
    }
    return prowess(after) - prowess(hero)
