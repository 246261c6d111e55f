"""All that dwarves say. A hint is true when it is spoken, from where the hero stands and as the hero faces."""

import re

import numpy as np

from agent.core.relations import SIDES, STEPS, Cell, bearing, side_of, steps_between
from agent.servers.realm.state import RealmState
from agent.servers.realm.things import Being, Creature, Hero

KNOWN_WITHIN = 22  # cells from the hero
CLOSE = 6  # steps, within which a vein is "in the wall"
# Terrain: what dwarves call it, and how keen they are to speak of it.
ORES = {"tin_vein": ("tin", 8), "copper_vein": ("copper", 2), "coal_vein": ("coal", 1)}
SENTENCE_START = re.compile(r"^.|(?<=[.?] ).")

SIDE_WORDS = {
    "ahead": ("ahead of you", "straight ahead", "in front of you"),
    "right": ("to your right", "on your right", "on your right hand"),
    "behind": ("behind you", "at your back"),
    "left": ("to your left", "on your left", "on your left hand"),
}
COMPASS_WORDS = ("to the {}", "{} of here", "off to the {}", "{} of where you stand")
CLOSE_HINTS = (
    "There's {ore} in the wall {where}.",
    "Tap the rock {where} and you'll hear {ore} ring.",
    "You're all but standing on {ore}. It's {where}.",
    "See the stone {where}? {ore} in that, or I'm an elf.",
    "Don't walk past the {ore} {where}, now.",
)
HINTS = (
    "I saw {ore} {where}.",
    "If it's {ore} you're after, try {where}.",
    "My nose says {ore}, {where}.",
    "There's a seam of {ore} {where}.",
    "Dig {where} and you'll strike {ore}.",
    "Between you and me, the rock {where} is hiding {ore}.",
    "I left good {ore} {where}. Couldn't carry it all.",
)
MEASURED_HINTS = (
    "There's {ore} about {steps} steps {where}.",
    "Some {steps} paces {where} you'll find {ore}.",
    "{ore}? {where}, {steps} steps or so.",
    "I passed a vein of {ore} {where}, maybe {steps} paces off.",
    "Go roughly {steps} steps {where} and keep an eye out for {ore}.",
)
REMARKS = {
    "small_talk": (
        "Fine day to be underground.",
        "Mind the goblins. They bite first and never ask.",
        "My grandmother could smell tin through a mountain.",
        "Copper's honest. It's the coal that gets in your beard.",
        "Never met a lump of coal I didn't like.",
        "Tin fetches a fine price these days.",
        "My left boot has been wet since spring.",
        "A sharp pick and a full belly, that's all a dwarf needs.",
        "Bronze wants copper and tin both, and a hot fire.",
        "I dreamt of copper last night. Woke up hugging a rock.",
    ),
    "fair": ("Well met, {hero}. Honest goods at honest prices.", "Have a look, {hero}. Like for like, I say."),
    "greedy": ("Ah, {hero}, my dearest friend! What's in that pack?", "For you, {hero}, a very special price."),
    "generous": ("{hero}! Come, see if I have what you need.", "Good to see a friendly face, {hero}."),
    "shrewd": ("Look all you like, {hero}. Touching costs.", "Business, {hero}? I'm listening."),
    "offer": ("My {give} for your {want}. What do you say?", "I'll give you {give} for {want}."),
    "counter": ("Not quite. Make it {want} and the {give} is yours.", "For {give} I'd need {want}."),
    "deal": ("Done, and done.", "A pleasure, {hero}.", "Shake on it."),
    "no_stock": ("I haven't that to give.", "You ask for more than I carry."),
    "too_little": ("For that? You're joking. I'd take {want}.", "Come back with {want}."),
    "no": ("No deal.",),
    "spurned": ("Suit yourself.", "Your loss, {hero}."),
    "thanks": ("For me? That's kind, {hero}.", "I'll not forget it."),
    "pardon": ("Pardon me.", "All right, all right, I'm moving."),
}


def remark(realm: RealmState, dwarf: Creature, topic: str, hero: Being, **words: str) -> None:
    realm.say(dwarf, realm.random.choice(REMARKS[topic]).format(hero=hero.name, **words))


def chat(realm: RealmState, dwarf: Creature, hero: Hero, hint_chance: float) -> None:
    vein = _pick_vein(realm, hero.at) if realm.random.random() < hint_chance else None
    if not vein:
        remark(realm, dwarf, "small_talk", hero)
        return
    # It is true only for this hero, so others in earshot must know whom it is for.
    address = f"Listen, {hero.name}. " if len(realm.listeners(dwarf.at)) > 1 else ""
    realm.say(dwarf, address + hint(realm, hero, vein))


def hint(realm: RealmState, hero: Hero, vein: Cell) -> str:
    choice = realm.random.choice
    steps, point = steps_between(hero.at, vein), bearing(hero.at, vein)
    if point in STEPS and realm.random.random() < 0.75:
        where = choice(SIDE_WORDS[next(side for side in SIDES if side_of(hero.facing, side) == point)])
    else:
        where = choice(COMPASS_WORDS).format(point.replace("_", "-"))
    template = choice(CLOSE_HINTS if steps <= CLOSE else HINTS + MEASURED_HINTS * 2)
    rounded = steps if steps < 12 else 5 * round(steps / 5)
    text = template.format(ore=ORES[realm.terrain_at(vein)][0], where=where, steps=rounded)
    return SENTENCE_START.sub(lambda letter: letter[0].upper(), text)


def _pick_vein(realm: RealmState, cell: Cell) -> Cell | None:
    """The nearest vein of some ore, the rarer the likelier."""
    rows, columns = realm.window(cell, KNOWN_WITHIN)
    veins, weights = [], []
    for terrain, (_, keenness) in ORES.items():
        found = np.argwhere(realm.terrain[rows, columns] == ord(realm.rules.terrain[terrain].glyph)).tolist()
        if cells := [(columns.start + x, rows.start + y) for y, x in found]:
            veins.append(min(cells, key=lambda vein: steps_between(cell, vein)))
            weights.append(keenness)
    return realm.random.choices(veins, weights)[0] if veins else None
