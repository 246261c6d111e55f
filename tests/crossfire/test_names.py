"""Things go by the server's names and never by their pictures', and whatever a prompt names, an order accepts."""

import re
import time
from random import Random

import pytest

from agent.core.text import spoken
from agent.games.crossfire.naming import slug
from agent.games.crossfire.senses.looks import paired
from agent.games.crossfire.world.fixtures import KINDS
from agent.games.crossfire.world.names import CREATURE, EXIT, ITEM, Names, guess
from agent.games.crossfire.world.pictures import noun_for
from agent.language.nouns import Noun
from agent.language.parser import parse
from agent.memory import Memory
from tests.crossfire.rig import Player, bot_for

GOODS = "b_dagger platinacoin\nnrof_7 ruby\nnrof_3 chain_mail full_helmet high_boots bow arrow\nnrof_9 food booze ring"
FOLK = "generate_ogre generate_orc generate_mouse kobold goblin ogre_chief_arc sage guard woman"
BUILDINGS = "store_armour store_weapon stair_down ladder_up house_1 woodhouse oakdoor"
STILL = "\nspeed 0"
OWN_WORDS = (*KINDS, "gate", "wall", "floor", "exit", "food", "door", "holy_symbol")  # of the client's sentences
WHERE = r"(?:here|\d+ steps? [a-z-]+)"
# Each line of a scene that names something, and the order that takes the name.
ORDERS = {
    rf"(.+) \((?:hostile|too strong)\) {WHERE}.*": "fight the {}",
    rf"(.+) \((?:peaceful|a player)\) {WHERE}.*": "talk to {}",
    rf"exit (?!\()(.+?)(?: \(.+\))?, {WHERE}": "enter the {}",
    rf"(exit)(?: \(.+\))?, {WHERE}": "enter the {}",
    "more exits here: (.+)": "enter the {}",
    rf"(?!a shut)([a-z ]+?)(?: \".*\")? {WHERE}(?:, and \d+ more)?": "examine the {}",
    "lying about: (.+)": "take the {}",
}


def things(words, fields=""):
    return [[word.replace("nrof_", "nrof ") + fields] for word in words.split(" ")]


def jumble(seed):
    """The rows and the legend of a hall with all sorts of things, some in piles."""
    rng = Random(seed)
    goods = things(GOODS)
    piles = [[lot for [lot] in rng.sample(goods, size)] for size in (2, 2, 3, 5)]
    stacks = [*rng.sample(goods, 5), *piles, *things(FOLK, STILL), *things(BUILDINGS, "\nslaying /nowhere")]
    legend = {chr(0x100 + number): stack for number, stack in enumerate(stacks)}
    marks = rng.sample([*legend, *"." * (70 - len(legend))], 70)
    return "\n".join("...." + "".join(marks[row::10]) for row in range(10)), legend


def named_in(observation):
    """Each name, with an order about it."""
    for line in (*observation.sees, *observation.knows):
        for pattern, order in ORDERS.items():
            if found := re.fullmatch(pattern, line):
                yield from ((name, order.format(name)) for name in found[1].split(", "))
    yield from ((name, f"drop the {spoken(name)}") for name in observation.inventory)
    areas = (line.partition(" (")[0] for line in observation.places if not line.startswith("start "))
    yield from ((name, f"go to {name}") for name in areas)


def words_shown(state):
    observation, view = state.observation, state.view
    yield from (*observation.sees, *observation.knows, *observation.places, *observation.people, observation.situation)
    yield from (f"{it.id} {it.label} {it.why} {it.withheld}" for it in (*state.menu.offered, *state.menu.withheld))
    yield from (it["name"] for it in (*view["beings"].values(), *view["exits"].values(), view["area"]))
    yield from view["names"].values()


def check(player):
    """Gives the names."""
    game, state = player.game, player.controller.snapshot(time.time())
    said = slug_of(" ".join(line for line in player.lines if line.startswith(("drawextinfo", "item2"))))
    phrases = ", ".join([*words_shown(state), *player.said(), *(noun.name for noun in game.nouns())])
    shown = slug_of(phrases.replace(",", " and"))  # "gem store, bow store" has no "store bow" in it
    for picture in {noun_for(picture) for picture in state.view["pictures"]}:
        is_plain = picture in (*OWN_WORDS, *(slug(guess(picture, sort)) for sort in (CREATURE, EXIT, ITEM)))
        has_leaked = f"_{picture}_" in shown and f"_{picture}" not in said
        assert is_plain or not has_leaked, picture
    names = dict(named_in(state.observation))
    for name, order in names.items():
        read = parse(order, game.verbs(), game.nouns())
        assert [slug(node.noun) for node in getattr(read, "nodes", ())] == [slug(name)], (order, read)
        assert not re.search("know of no|no .* lies in sight", game.option(read.nodes[0]).withheld), order
    return set(names)


def slug_of(text):
    return "_".join(["", *re.findall("[a-z0-9]+", text.lower().replace("'", "")), ""])


@pytest.mark.parametrize("seed", range(2))
def test_all_that_is_named_in_a_hall_is_named_truly_and_can_be_ordered(server, seed):
    player = Player(server, reflexes=False)
    player.send_to(server.add_map(f"jumble{seed}", *jumble(seed)))
    for _ in range(12):
        names = check(player)
        player.wait(6)
    shown = {being["name"] for being in player.game.view()["beings"].values()}
    assert {"ogre generator", "mouse hole", "ogre chief", "kobold"} <= shown
    assert not [name for name in names if re.search("unknown|strange", name)]
    ware = next(name for name in names if name in ("dagger", "chain mail", "full helmet", "high boots"))
    assert player.order(f"take the {ware}").status == "done"


def test_all_that_is_named_in_a_town_and_its_dungeons_can_be_ordered(new_server):
    player, names = Player(new_server), set()
    assert len([exit for exit in player.state.area.exits.values() if exit.name]) > 2  # it is night
    player.resume()
    for _ in range(25):
        player.wait(20)
        player.until(lambda: player.game.present)
        names |= check(player)
    assert len(names) > 25


def test_a_player_is_told_from_a_townsman_and_a_nameless_map_from_its_way_in(server):
    player = Player(server)
    server.add_map("cave_105_0000", "....", {})
    legend = {
        "s": ["sage\nname Ned\nmonster 0"],
        ">": ["stair_down\nname Old Mine\nslaying /cave_105_0000\nhp 1\nsp 1"],
    }
    player.send_to(server.add_map("yard", "...>..s\n.......", legend))
    player.meets("Bob")
    player.until(lambda: any(line.startswith("Bob (a player)") for line in player.game.observe().sees))
    assert {it.name: it.is_player for it in player.game.hero.navigator.beings()} == {"Bob": True, "Ned": False}
    assert player.order("enter the old mine").detail == "it led to Old Mine"


@pytest.mark.parametrize(
    ("picture", "sort", "name"),
    [
        ("b_dagger.111", ITEM, "dagger"),
        ("platcoin.111", ITEM, "coin"),
        ("xq_7.111", ITEM, "unknown item"),
        ("store_armo.x11", EXIT, "armour store"),
        ("ogre_gen.111", CREATURE, "ogre generator"),
        ("ogre_champ.171", CREATURE, "strange ogre"),
        ("goblin.131", CREATURE, "goblin"),
    ],
)
def test_what_the_server_has_not_named_goes_by_plain_words(picture, sort, name):
    assert Names(Memory()).of(picture, sort) == name


@pytest.mark.parametrize("name", ["hall_2", "hall2", "temple_to_sorig", "bed_and_breakfast"])
def test_places_with_awkward_names_are_told_apart(name):
    nouns = [Noun(it, frozenset({"place"})) for it in ("hall_2", "hall2", "temple", name)]
    [intent] = parse(f"enter the {spoken(name)}", bot_for("crossfire://127.0.0.1:1").game.verbs(), nouns).nodes
    assert intent.noun == name


def test_a_picture_keeps_the_plainest_name():
    names = Names(Memory())
    for name in ("Stormbringer", "bronze sword +2 (unpaid)", "sword of Mostrai", "steel sword"):
        names.learn("sword_1.111", name)
    for name in ("og", "kobold warrior", "vil"):
        names.learn("kobold.111", name)
    assert (names.of("sword_2.111"), names.of("kobold.131")) == ("sword", "kobold warrior")


def test_names_find_their_pictures_in_a_pile():
    pictures = ["woodfloor.111", "gem.111", "b_dagger.111"]
    assert paired(pictures, ["floor", "dagger", "diamonds"]) == ["floor", "diamonds", "dagger"]
    assert paired(pictures, ["floor", "house", "dagger", "diamonds"]) == ["floor", "", "dagger"]
