"""Against Debian's server: errands in a small town that the hero has never seen."""

import pytest

from agent.core.files import RULES
from agent.games.crossfire.handling.browsing import is_sort_of
from agent.games.crossfire.moving import probing
from agent.games.crossfire.rules import load_rules
from agent.games.crossfire.world import premises
from agent.games.crossfire.world.figures import figures_in, in_words
from agent.games.crossfire.world.premises import Front
from agent.games.tiles.pathfinding import FAR
from agent.memory.journal import Ware
from tests.crossfire.characters import ARCHER, MAGE, SCHOOLING, remade
from tests.crossfire.rig import Player
from tests.crossfire.test_shared_verbs import obey


def ware(kind, *fields):
    return ["shop_empty", "\n".join((kind, "unpaid 1", "identified 1", *fields))]


BULLET = "value 9\nrandomitems none\narch spell_magic_bullet\nend"
FITTINGS = {
    "#": ["wall_0"],
    "m": ["shop_empty", "shop_mat"],
    "-": ware("carrot"),
    "D": ware("dagger", "value 90"),
    "d": ware("dagger", "value 10", "weight 1999"),
    "s": ware("sword", "dam 1", "value 5"),
    "S": ware("broadsword", "dam 25", "value 30"),
    "h": ware("gauntlets_str", "name mittens", "ac 3", "value 10"),
    "L": ware("lantern_unlit", "value 30"),
    "u": ware("compositebow", "value 10"),
    "1": ware("sorcerer_book", "value 1", "randomitems none", "arch spell_slow\nend"),
    "2": ware("sorcerer_book", "value 1", "randomitems none", "arch spell_icestorm\nend"),
    "3": ["shop_empty", f"bookshelf\nno_pick 1\narch {ware('sorcerer_book', BULLET)[1]}\nend"],
    "t": ["identify_table"],
    "b": ["bed_save"],
    "k": ["kobold\nstand_still 1\nwc 100"],
    "r": ["ruby\nnrof 9"],
}
BUILDINGS = {  # the name over the door, and what is inside
    "G": ("Gull's General Store", "<.m#m-----t"),
    "W": ("The Weapon Shop", "<.m#m--Dd-sS"),
    "A": ("Armour Emporium", "<.m#m-----h"),
    "L": ("Lamp Store", "<.m#m-----L"),
    "B": ("Bow Shop", "<.m#m-----u"),
    "M": ("Magic Shop", "<.m#m---123"),
    "I": ("Otter Inn", "<" + "." * 20 + "b"),
    "T": ("School of Fencing", "<...."),
    "C": ("damp cellar", "<...k.kr"),
}
STREET = ".GB.A.ML..C" + "." * 16 + "W..I..T"


def in_town(server, money=1000):
    doors = {}
    for mark, (name, rooms) in BUILDINGS.items():
        out = f"oakdoor\nslaying /street\nhp {STREET.index(mark) + 1}\nsp 1"
        path = server.add_map(f"house{mark}", rooms, {**FITTINGS, "<": [out]})
        doors[mark] = [f"house_small\nname {name}\nslaying {path}\nhp 1\nsp 1"]
    player = Player(server)
    for coins in [noun for noun in player.state.pack if noun.endswith("_coin")]:
        obey(player, f"drop all {coins}")
    player.stock(f"silvercoin\nnrof {money}", "ring\nStr 1")
    player.send_to(server.add_map("street", f"{STREET}\n{'.' * len(STREET)}", doors))
    for area in list(player.state.atlas.areas):
        if area != "street":
            player.state.atlas.areas.drop(area)
    player.state.atlas.change(
        "street", depth=0, exits={k: it for k, it in player.state.area.exits.items() if it.picture}
    )
    return player


def visited(player):
    return [mark for mark in BUILDINGS if player.texts(f"(/house{mark})")]


def test_it_goes_to_the_right_trade_and_buys_the_cheapest_within_the_limit(server):
    player = in_town(server)
    obey(player, "go to the weapon shop")
    assert "over the limit of 5" in player.order("buy a dagger for at most 5").detail
    assert not player.texts("You paid")
    assert "for 1 dagger" in obey(player, "buy a dagger")
    assert 800 < player.state.goods.money < 1000
    prices = obey(player, "browse the weapon shop")
    assert "broadsword" in prices
    assert player.state.memory.journal.offers("broadsword")[0].remark.startswith("dam +25")
    assert "no katana is for sale at" in player.order("buy a katana").detail
    assert visited(player) == ["G", "W"]
    obey(player, "buy a sword", "wield the sword", "go to the otter inn")
    assert player.saved()["worn sword"] == 1


def test_it_earns_the_money_for_what_it_is_to_get(server):
    player = in_town(server, money=5)
    obey(player, "get a lantern")
    obey(player, "go to the otter inn")
    assert player.saved()["lantern_unlit"] == 1
    assert player.texts("You receive")


def test_better_gear_is_chosen_by_its_figures(server):
    player = in_town(server)
    obey(player, "buy better gear", "find the inn")
    pack = player.saved()
    assert (pack["worn broadsword"], pack["worn gauntlets_str"], player.texts("You paid")) == (1, 1, 2)
    assert "broadsword (dam +25" in player.game.observe().situation


def test_a_mage_with_no_spell_that_kills_buys_one_that_it_can_learn(stage, server):
    stage.file.write_text(remade(stage.character, MAGE, *SCHOOLING, "spell_slow"))
    player = in_town(server)
    player.resume()
    player.until(lambda: len(player.state.body.spells) == 2, steps=2000)
    assert "magic bullet" in [spell.name for spell in player.state.body.spells.values()]
    assert player.texts("You paid") == 1


def test_a_stronger_bow_is_bought_and_shot_with(stage, server):
    stage.file.write_text(remade(stage.character, ARCHER, "bow", "arrow\nnrof 200"))
    player = in_town(server)
    obey(player, "buy a better bow", "shoot a kobold")
    assert player.saved()["worn compositebow"] == 1


def test_places_and_monsters_are_found_by_their_kind(server):
    player = in_town(server)
    for order, mark in {"find the trainer": "T", "find a shop": "W", "find a monster": "C", "find a bed": "I"}.items():
        obey(player, order)
        assert player.state.area.path == f"/house{mark}", order
    assert "no temple was found" in player.order("go to the temple").detail
    assert "Str+1" in obey(player, "identify the ring")


def test_monsters_that_were_never_seen_are_hunted_through_the_town(server):
    player = in_town(server)
    obey(player, "kill 2 kobolds")
    assert player.texts("You killed kobold") == 2


def test_a_bed_sets_where_a_balm_brings_a_hero_that_is_shut_in(server, monkeypatch):
    monkeypatch.setattr(probing, "STUCK_TICKS", 20)
    player = in_town(server)
    assert "saved" in obey(player, "sleep in the bed")
    assert "savebed_map /houseI" in (server.folder / "local/players/Ada/Ada.pl").read_text(errors="replace")
    balm = "balm_generic\ntitle of return home\nidentified 1\nskill punching\narch spell_word_of_recall\nend"
    player.send_to(server.add_map("tomb", "b...", {"b": [balm]}))
    obey(player, "take the balm")
    player.resume()
    player.until(lambda: player.state.area.path == "/houseI")
    assert all(exit.by == "search" for exit in player.state.atlas.areas["tomb"].exits.values())


def test_a_shut_gate_is_walked_up_to(server):
    player = Player(server)
    player.send_to(server.add_map("porch", "......=..", {"=": ["grate_closed_1"]}))
    player.order("go east 7 steps")
    obey(player, "go west 3 steps", "go to the shut gate")
    assert any(line.startswith("a shut gate 1 step") for line in player.game.observe().sees)


def test_a_treasure_chest_is_emptied_though_it_falls_apart(server):
    player = Player(server)
    player.send_to(server.add_map("hoard", "...c", {"c": ["chest\nrandomitems none\narch pearl\nnrof 2\nend"]}))
    assert player.order("open the chest").detail == "took out 2 pearl"
    assert player.saved()["pearl"] == 2


def test_junk_is_dropped_before_it_slows_the_hero(server):
    player = Player(server)
    player.stock("ruby", f"chair_1.1\nweight {player.state.body['weight_limit'] // 2}")
    player.resume()
    player.until(lambda: not player.state.has("chair"))
    assert player.saved()["ruby"] == 1


@pytest.mark.parametrize(
    ("name", "noun", "is_it"),
    [
        ("broadsword_plus_1", "swords", True),
        ("potion_of_healing", "healing_potion", True),
        ("leather_armor", "leather_armour", True),
        ("plum_tomato", "plum_tomatoes", True),
        ("ring_mail", "ring", False),
        ("bow_of_the_sword", "sword", False),
    ],
)
def test_a_ware_goes_by_its_sort(name, noun, is_it):
    assert is_sort_of(name, noun) == is_it


@pytest.mark.parametrize(
    ("noun", "front", "is_it"),
    [
        ("weapons_store", Front("Rook's Weapon Bazaar"), True),
        ("armor shop", Front("", "store_armo.x11"), True),
        ("shop", Front("Tanner's Workshop", "s_shop2.111"), False),
        ("inn", Front("Beginners", "tavern.111"), False),
        ("otter_inn", Front("Heron Inn"), False),
    ],
)
def test_a_building_goes_by_its_name_or_its_look(noun, front, is_it):
    assert (premises.doubt(load_rules(), noun, [front]) < FAR) == is_it


def test_rules_that_list_no_places_still_know_a_shop(tmp_path):
    copy = tmp_path / "crossfire.toml"
    copy.write_text((RULES / "crossfire.toml").read_text().partition("[places]")[0])
    assert premises.doubt(load_rules(copy), "shop", [Front("Corner Store")]) == 0


def test_figures_come_only_from_the_description():
    replies = ["That is: spear +1 (unpaid) (dam+12)(weapon speed 9)", "You name it (dam+99)", "It goes on your arm (2)"]
    assert in_words(figures_in(replies)) == "dam +12, weapon speed 9, hands 2"


def test_a_fee_is_paid_in_mixed_coins_and_within_the_limit(server):
    player = Player(server)
    for coins in [noun for noun in player.state.pack if noun.endswith("_coin")]:
        obey(player, f"drop all {coins}")
    player.stock("silvercoin\nnrof 30", "goldcoin\nnrof 20", "ring\nStr 1")
    player.send_to(server.add_map("booth", "....t", FITTINGS))
    assert "it costs 200 silver" in player.order("pay at the table").detail
    assert "Str+1" in obey(player, "pay at the table for at most 200")
    assert player.state.goods.money == 30


def test_what_is_far_beyond_the_purse_is_not_set_out_for_unasked(server):
    player = in_town(server, money=5)
    player.state.memory.journal.note_ware(Ware("crown", 9000, "far shop", player.state.place_of((0, 0)), 0))
    assert "9000 silver" in player.refusal("get a crown")
    assert "You cannot read books" in player.game.observe().situation
    obey(player, "go to the lamp store", "enter the oakdoor")
    assert player.state.area.id == "street"
