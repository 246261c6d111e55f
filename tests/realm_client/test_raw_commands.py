"""What the client says that a raw command does, held against what the server then does."""

from collections import Counter

import pytest

from agent.core.messages import Order
from agent.language.effect import Effect
from agent.servers.realm.commands import COMMANDS
from tests.realm_client.rig import Rig
from tests.realm_server.stage import Stage, at

DEEDS = {
    "n": Effect.MOVES,
    "face east": Effect.NONE,
    "wait": Effect.NONE,
    "rest": Effect.NONE,
    "help": Effect.NONE,
    "say drop 5 wood": Effect.NONE,
    "examine chest": Effect.NONE,
    "talk borin": Effect.NONE,
    "decline borin": Effect.NONE,
    "gather north": Effect.GAINS,
    "take gem": Effect.GAINS,
    "take all from pile": Effect.GAINS,
    "take all": Effect.UNPACKS,
    "take 2 coal": Effect.UNPACKS,
    "take hide from corpse": Effect.UNPACKS,
    "attack west": Effect.ATTACKS,
    "ATTACK e": Effect.ATTACKS_PLAYER,
    "attack south": Effect.ATTACKS_PLAYER,  # the player may step into the blow
    "craft plank": Effect.CRAFTS,
    "craft wand": Effect.UNKNOWN,
    "build wall s": Effect.SETS_UP,
    "dismantle south": Effect.SETS_UP,
    "put 3 tin ore in chest": Effect.STORES,
    "light": Effect.CONSUMES,
    "eat bread": Effect.CONSUMES,
    "equip dagger": Effect.REFITS,
    "unequip dagger": Effect.REFITS,
    "  Drop\t5\u200bwood": Effect.HANDS_OVER,
    "give 4 wood to n": Effect.HANDS_OVER,  # N is a player, and no direction
    "offer borin 9 wood for 1 clay": Effect.HANDS_OVER,
    "accept dwarf": Effect.HANDS_OVER,
    "dance": Effect.UNKNOWN,
}


@pytest.fixture
def stage():
    stage = Stage()
    stage.draw(["T", "@"])
    stage.hero(wood=9, stone=9, tin_ore=3, bread=2, dagger=1)
    stage.join("N", at(1, 0))
    stage.thing("chest", at(-1, -1), coal=2)
    stage.thing("pile", at(0, 0), gem=1)
    stage.thing("corpse", at(-1, 1), hide=1).name = "N"
    stage.offer(stage.dwarf(at(-1, 0), clay=5), {"clay": 1}, {"stone": 6})
    return stage


@pytest.mark.parametrize("line", DEEDS)
def test_a_command_declares_its_effect_and_what_it_spends(stage, line):
    rig = Rig(stage.realm, reflexes=False)
    deed, before = rig.bot.game.command(line), Counter(stage.hero().items)
    stage.realm.hear(rig.seat, line)
    for _ in range(6):
        stage.realm.tick()
    assert deed.effect == DEEDS[line]
    assert deed.spends == before - Counter(stage.hero().items)


def test_every_command_of_the_server_is_among_them():
    words = {usage.replace("[", " ").split()[0] for usage in COMMANDS} - {"DIR"}
    assert words <= {line.lower().split()[0] for line in DEEDS}


@pytest.mark.parametrize("line", ["give 5 wood to n", "offer n 5 wood for 1 gem", "DROP 5 WOOD"])
def test_a_raw_command_cannot_get_round_a_rule(stage, line):
    rig = Rig(stage.realm, reflexes=False)
    rig.order("keep 5 wood")
    rig.post(Order(commands=(line,)))
    rig.run(3)
    stage.do("accept ada", name="N")
    assert stage.hero().items["wood"] == 9
    assert all(offer.maker != stage.hero().id for offer in stage.realm.offers)


def test_names_are_told_apart_as_by_the_server(stage):
    rig = Rig(stage.realm)
    assert stage.realm.hear(stage.realm.connect(), "join n")[0]["code"] == "name_taken"
    assert rig.bot.game.same_name("N", "n")
    assert not rig.bot.game.same_name("\N{KELVIN SIGN}ay", "kay")
    stage.realm.hear(stage.seats["N"], "say Hello")
    rig.run(1)
    assert [(said["who"], said["data"]["channel"]) for said in rig.events("speech")] == [("N", "say")]
