"""What release 5e4b59f stored about a Crossfire item with a sign in its name still binds."""

import json
import sqlite3
from contextlib import closing

from agent.memory import Memory
from agent.memory.store import Store
from tests.crossfire.rig import Player, see_off, typed
from tests.released.rig import restore_home

RING = "ring\nname ring of the long forgotten mountain king\nidentified 1\nStr 1"


def intent(verb, noun="", **args):
    return {"verb": verb, "noun": noun, "args": args}


def test_rules_whens_and_orders(server, tmp_path):
    path = restore_home(tmp_path, "homes/5e4b59f-crossfire", server.url) / "memories/ada.sqlite"
    with closing(sqlite3.connect(path)) as db, db:
        [(row,)] = db.execute("SELECT row FROM memories WHERE ledger = 'agenda'")
        agenda = json.loads(row)
        (plan,), (_, keep), (when,) = agenda["plans"], agenda["rules"], agenda["reactions"]
        kept = {"keep the sword": "sword_1", "keep the ring": "ring_of_the_long_forgotten_mountain_king"}
        agenda["rules"] = [keep | {"text": text, "noun": noun} for text, noun in kept.items()]
        when |= {"condition": "carried dagger_2 >= 1", "body": [intent("equip", "dagger_2")]}
        plan["steps"] = [plan["steps"][1] | dict.fromkeys(("intent", "given"), intent("drop", "club_3"))]
        db.execute("UPDATE memories SET row = ? WHERE ledger = 'agenda'", (json.dumps(agenda),))

    with Player(server) as player:
        gear = (("sword", 1), ("sword", -1), ("dagger", 2), ("club", -3))
        player.stock(RING, *(f"{kind}\nname {kind}\nidentified 1\nmagic {bonus}" for kind, bonus in gear))
        assert player.saved()["club"]
    with server.keeper() as keeper:
        see_off(keeper)
    with closing(Store(path)) as store, Player(server, memory=Memory(store), model=["none"]) as player:
        player.resume()
        player.until(lambda: "club_minus_3" not in player.state.pack and player.texts("You wield dagger +2"))
        for order in ("drop the sword +1", "drop the sword -1", typed("drop sword")):
            assert "keep the sword" in player.refusal(order)
        assert "keep the ring" in player.refusal("drop the ring")
