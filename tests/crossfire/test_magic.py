"""Spells, prayers, bows and wands on the real server."""

import pytest

from agent.control.mandate import Mandate
from agent.games.crossfire.ranged import archery
from agent.games.crossfire.senses.shots import LONGEST_FLIGHT
from agent.language.intent import Intent
from tests.crossfire.characters import ARCHER, MAGE, PRIEST, SCHOOLING, book_of, remade
from tests.crossfire.rig import Player, typed

STILL = "stand_still 1\nwc 100\nac 20"
LEGEND = {
    "k": [f"kobold\n{STILL}\nrun_away 0\nhp 4"],  # a saving throw halves a bullet to 5, and it lives on at 0
    "g": [f"goblin\n{STILL}\nrandomitems none"],
    "s": ["sage\nmonster 0"],
    "+": ["door_0\nrandomitems none\nhp 2000"],
    "_": ["altar_gaea"],
    "l": ["book_clasp\nname Ledger\nrandomitems none\nmsg\nOwed: nine hens\nendmsg"],
    "y": ["key\nname tin key"],
}
YARD = "..........\n......g...\n..........\n.........g"


@pytest.fixture
def hero(stage, server):
    def hero(stats, *things, rows=YARD, **settings):
        stage.file.write_text(remade(stage.character, stats, *SCHOOLING, *things))
        player = Player(server, **settings)
        player.send_to(server.add_map("range", rows, LEGEND))
        return player

    return hero


def obey(player, *orders):
    for order in orders:
        plan = player.order(order)
        assert plan.status == "done", (order, plan.detail)


def test_the_autopilot_learns_its_spell_and_fights_with_it(hero):
    player = hero(MAGE, book_of("magic_bullet"))
    player.resume()
    player.until(lambda: player.state.counted("slain goblin") == 2, steps=1500)
    assert player.texts("You killed goblin with bullet") == 2
    seen = player.game.observe()
    assert "magic bullet (harms, 1 mana)" in str(seen) and "level 1 troll" in str(seen) and "mana" in seen.vitals


def test_a_mage_shoots_point_blank_beside_somebody_peaceful(hero):
    player = hero(MAGE, "spell_magic_missile", rows="...gs\n...ss")
    player.resume()
    player.until(lambda: player.texts("You killed goblin with magic missile"), steps=1500)
    assert not player.texts("sage with")


@pytest.mark.parametrize(("strength", "gives_up"), [(8, True), (25, False)])
def test_a_feeble_hero_soon_gives_up_a_door(hero, strength, gives_up):
    player = hero(MAGE | {"Str": strength}, rows="..+...", reflexes=False)
    for _ in range(24):
        player.order(typed("east"))
    assert player.state.body.is_feeble == gives_up, player.game.observe().situation
    x, y = player.state.at
    assert (player.state.survey.terrain[x + 1, y] == "wall") == gives_up


def test_a_spell_is_waited_for_when_mana_is_short(hero):
    player = hero(MAGE | {"sp": 0}, "spell_spark_shower", "elf_player_force\nsp 20", rows="...k..")
    obey(player, "kill the kobold with spark shower")
    assert player.texts("You killed kobold with")


def test_an_archer_shoots_unasked_and_gathers_its_arrows(hero):
    player = hero(ARCHER, "bow", "arrow\nnrof 200\nfood 0")
    player.resume()
    player.until(lambda: player.texts("You killed goblin with arrow") == 2)
    left = player.state.pack["arrow"]
    player.until(lambda: player.state.pack["arrow"] > left)


def test_an_archer_shoots_whoever_bars_its_way(hero):
    player = hero(ARCHER, "bow", "arrow\nnrof 200", rows="...k...")
    player.order("go east 5 steps")
    assert player.texts("You killed kobold with arrow")


def test_arrows_on_a_hidden_exit_are_gone_for_only_once(hero, server):
    player = hero(ARCHER, "bow", rows="...")
    cellar = server.add_map("cellar", "...", {})
    attic = server.add_map("attic", "....a", {"a": [f"invis_exit\nslaying {cellar}\nhp 1\nsp 1", "arrow"]})
    player.send_to(attic)
    player.order("gather the arrows")
    assert player.state.area.id == "cellar"
    player.send_to(attic)
    assert not archery.spent_arrows(player.state)


def test_a_fighter_takes_up_weapon_and_shield_again(hero):
    player = hero({}, "bow", "arrow\nnrof 30")
    obey(player, "shoot a goblin")
    pack = player.saved()
    assert player.texts("You killed goblin with arrow") == pack["worn mace"] == pack["worn round_shield"] == 1


def test_nothing_harmful_goes_at_or_through_a_player(hero, server):
    wand = "wand\nrandomitems none\nfood 5\nlevel 1\narch spell_small_fireball\nend"
    cell = "..\n.k"  # too small for Bob to stand behind the hero, where he would be safe
    player = hero(MAGE, "spell_magic_bullet", "bow", "arrow\nnrof 30", wand, rows=cell, reflexes=False)
    with player.meets("Bob"):
        player.until(lambda: player.state.find("Bob"))
        for order in ("cast magic bullet at Bob", "shoot Bob", "use the wand of small fireball on Bob"):
            assert "nothing harmful" in player.refusal(f"{order} anyway")
        for order in ("cast magic bullet at the kobold", "shoot the kobold"):
            assert "it might harm Bob" in player.order(order).detail
    assert player.saved()["arrow"] == 30


def test_a_wand_and_a_scroll_are_aimed(hero):
    holding = "randomitems none\nlevel 1\narch spell_magic_bullet\nend"
    player = hero(MAGE, f"wand\nfood 1\n{holding}", f"scroll_new\n{holding}", rows="....k\n.....\n.....\nk....")
    for kills, word in enumerate(("wand", "scroll"), 1):
        obey(player, f"use the {word} of magic bullet lvl 1 on the kobold")
        player.until(lambda kills=kills: player.state.counted("slain") == kills, steps=200)
        player.wait(LONGEST_FLIGHT)  # so that the scroll's kill is not put down to the wand
    assert player.texts("You killed kobold with bullet") == 2


def test_a_priest_heals_itself_and_a_friend(hero, server):
    player = hero(PRIEST | {"hp": 5}, "spell_minor_healing", rows="....\n....\n....", reflexes=False)
    health = player.state.you.health
    obey(player, "cast minor healing")
    player.until(lambda: player.state.you.health >= health + 3, steps=10)
    with player.meets("Dale") as friend:
        player.until(lambda: player.state.find("Dale"))
        obey(player, "cast minor healing on Dale")
        friend.types("rest")
        assert any(text.kind == 16 for text in friend.texts)


def test_a_healing_potion_is_drunk_near_death(hero):
    player = hero({}, "potion_heal", rows="......")
    player.resume()
    player.server.as_keeper(f"patch {player.state.goods.tag} hp 3")
    player.until(lambda: "healing_potion" not in player.state.pack and player.state.you.health > 40, steps=200)


def test_a_prayer_converts_only_when_that_is_asked(hero):
    player = hero(PRIEST | {"grace": 0}, "spell_minor_healing", rows="_...")
    player.order(typed("west", "west"))
    assert "its god" in player.refusal("pray")
    obey(player, "rest")
    assert player.state.body["grace"] > player.state.body["max_grace"] / 2 and not player.texts("You pray over")
    obey(player, typed("west", "west"), "pray anyway")
    assert player.texts("You pray over")


def test_an_altar_is_searched_for_named_and_prayed_at(hero):
    player = hero(PRIEST, rows="." * 30 + "_")
    assert "follows no god" in player.game.observe().situation
    assert "was found in time" in player.order("find the altar for 1 second").detail
    assert "no fountain can be reached" in player.order("go to the fountain").detail
    assert "Altar of Gaea" in player.order("examine the altar").detail
    assert "altar of gaea here" in player.game.observe().sees
    obey(player, "go west 3 steps")
    rite = player.game.option(Intent("pray", "altar"))
    assert any(map(Mandate("Follow Gaea. Pray to no other god.").to_risk, rite.stakes))
    assert not any(map(Mandate("Follow Sorig. Pray to no other god.").to_risk, rite.stakes))
    assert "you follow Gaea" in player.order("pray at the altar of Gaea anyway").detail
    assert player.texts("You become a follower of Gaea")
    obey(player, "pray")


def test_a_book_is_read_and_a_typed_line_retold_as_typed(hero):
    player = hero(PRIEST)
    obey(player, "read the guide")
    assert player.said("speech")
    assert "use_skill" in player.order('type "use_skill praying"').steps[0].retold


def test_a_spell_can_be_named_as_the_means_before_it_is_learned(hero):
    player = hero(MAGE, book_of("magic_bullet"))
    obey(player, "learn magic bullet, then kill 1 goblin with magic bullet")
    assert player.texts("You killed goblin with bullet")


def test_a_number_of_foes_are_shot_one_after_another(hero):
    player = hero(ARCHER, "bow", "arrow\nnrof 200\nfood 0")
    obey(player, "shoot 2 goblins")
    assert player.texts("You killed goblin with arrow") == 2


def test_a_hunt_passes_over_a_foe_that_cannot_be_shot(hero, server):
    player = hero(ARCHER, "bow", "arrow\nnrof 200", rows="...", reflexes=False)
    player.send_to(server.add_map("lane", "k.....ks", LEGEND, entrance=(6, 1)))
    obey(player, "shoot 1 kobold")
    assert player.texts("You killed kobold with arrow") == 1
    assert "no clear shot" in player.order("shoot 1 kobold").detail
    assert not player.texts("sage with")


def test_points_are_spent_to_suit_the_class(server):
    with Player(server, name="Merla", character="elf wizard") as player:
        body = player.state.body
        assert body["power"] > body["strength"] and body["max_mana"] > 30
        assert player.game.hero.body.career().startswith("a level 1 elf wizard who follows no god, with ")


@pytest.mark.parametrize(("wish", "career"), [("wizard", "fireborn"), ("archer", "troll")])
def test_a_class_with_no_race_gets_one_that_suits_it(server, wish, career):
    with Player(server, name=wish.title(), character=wish) as player:
        assert career in player.game.hero.body.career()
        assert player.state.is_archer if wish == "archer" else player.state.body["fire_resistance"] == 100


def test_a_holy_symbol_lends_the_skill_that_a_prayerbook_takes(stage, server):
    literacy = SCHOOLING[0]
    stage.file.write_text(remade(stage.character, PRIEST, literacy, "paladin_holy_symbol", book_of("minor_healing")))
    player = Player(server)
    assert "praying" not in player.state.body.skills
    obey(player, "learn minor healing")


def test_a_fumbled_lesson_is_tried_again_with_the_next_book(hero):
    books = "sorcerer_book\nnrof 200\nweight 1\nrandomitems none\narch spell_magic_bullet\nend"
    player = hero(MAGE | {"Int": 3}, books, book_of("icestorm"))
    obey(player, "learn magic bullet")
    assert player.state.pack["grimoire_of_magic_bullet"] == 199 - player.texts("You fail to learn")
    assert "takes evocation level 1" in player.refusal("learn icestorm")


def test_what_lies_farther_in_is_sought_and_read_or_taken(hero):
    player = hero(MAGE, rows="." * 20 + "l" + "." * 20 + "y")
    obey(player, "read the ledger", "take the key")
    assert "nine hens" in player.said("speech")[-1]
    assert player.state.has("tin_key") and not player.state.has("ledger")


def test_the_spell_of_recall_leads_away(hero):
    player = hero(PRIEST | {"Wis": 30, "grace": 100}, "spell_word_of_recall\nlevel 1\ngrace 1")
    assert "it led to" in player.order("recall").detail
    assert player.state.area.path != "/range"
