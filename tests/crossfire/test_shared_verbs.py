"""Against Debian's server: what the shared verbs have to do here that the conformance suite does not ask."""

from agent.core.messages import Order
from agent.core.relations import bearing
from agent.games.crossfire.handling.looting import names_in_sight
from tests.crossfire.rig import Player

STAIRS = {">": ["stair_down\nslaying /pit\nhp 1\nsp 1"], "<": ["stair_up\nslaying /yard\nhp 7\nsp 1"]}


def in_the_yard(server, pit="<.........\n..........", **more):
    server.add_map("pit", pit, STAIRS | more)
    player = Player(server, model=["none"], reflexes=False)
    player.send_to(server.add_map("yard", "......>..\n.........\n.........", STAIRS))
    return player


def obey(player, *orders):
    for order in orders:
        plan = player.order(order)
        assert plan.status == "done", (order, plan.detail)
    return plan.detail


def test_places_lie_on_many_maps(server):
    player = in_the_yard(server, "<" + "." * 8 + "k", k=["kobold\nstand_still 1\nwc 100"])
    state = player.state
    obey(player, "name this place camp", "enter the stair down", "go east 4 steps", "name this place den")
    den = state.place_of(state.at)
    assert {"camp in yard", "den here", "yard"} <= set(player.game.observe().places)
    obey(player, "go to camp, then come back here")
    assert state.place_of(state.at) == den
    obey(player, "go next to camp")
    assert state.area.id == "yard"
    obey(player, "find a kobold", "go to camp")
    assert player.post(Order("guard the den")).accepted
    player.until(lambda: player.texts("You killed kobold"))
    assert player.post(Order("patrol between camp and den")).accepted
    arrivals = player.frames("drawextinfo 0 10 0 pit")
    player.until(lambda: player.frames("drawextinfo 0 10 0 pit") == arrivals + 2)


def test_a_player_is_followed_and_found_through_an_exit(server):
    player = in_the_yard(server)
    [stair] = (exit.at for exit in player.state.area.exits.values() if exit.picture)
    with player.meets("Bob") as bob:
        player.until(lambda: player.state.find("Bob"))
        assert player.post(Order("follow Bob")).accepted
        while (at := player.state.find("Bob").at) != stair:
            bob.types(bearing(at, stair))
            player.wait(8)
        bob.types("apply", "east", "east", "east")
        player.until(lambda: player.state.area.id == "pit" and player.state.find("Bob"))
        assert player.post(Order("cancel")).accepted
        obey(player, "go to the yard")
        assert "Bob the " in (line := player.game.observe().people[0]) and "last seen in pit" in line
        obey(player, "go to Bob")
        assert player.state.area.id == "pit"


def test_a_tell_reaches_nobody_whose_name_only_begins_so(server):
    player = in_the_yard(server)
    with player.meets("Bobby") as bobby:
        assert "no Bob is playing" in player.order('tell Bob "a secret"').detail
        obey(player, 'tell bobby "no secret"')
        assert [line for line in bobby.heard() if "secret" in line] == ["Ada tells you: no secret"]


def test_a_gift_is_laid_down_and_never_lost(server):
    player = Player(server, model=["none"])
    player.stock("ruby\nnrof 3")
    player.send_to(server.add_map("yard", ".....\n.....\n.....", {}, entrance=(3, 2)))
    with player.meets("Bob"):
        player.until(lambda: player.state.find("Bob"))
        assert "would vanish" in player.refusal("give the mace to Bob anyway")
        assert "laid on the ground beside Bob" in obey(player, "give 2 rubies to Bob")
    assert not [item for item in player.state.goods.underfoot if item.name == "ruby"]
    assert player.saved()["ruby"] == 1


def test_containers_are_filled_emptied_and_left_shut(server):
    player = Player(server)
    player.stock("ruby\nnrof 5")
    player.send_to(server.add_map("attic", "...c.p", {"c": ["chest_2\narch apple\nnrof 3\nend"], "p": ["pearl"]}))
    obey(player, "put 3 rubies in the sack", "take 1 ruby from the sack", "take the pearl")
    assert "it holds 2 ruby" in obey(player, "examine the sack")
    assert (player.state.pack["ruby"], player.state.pack["pearl"]) == (3, 1)
    assert "holds 2 ruby" in player.order("take 3 rubies from the sack").detail
    assert "starting gear" in player.refusal("put the guide in the sack")
    obey(player, "empty the chest", "put all the rubies in the chest")
    pack = player.saved()
    assert (pack["apple"], pack["ruby"], pack["worn sack"]) == (3, 2, 0)


def test_things_are_used_up_and_taken_by_their_true_names(server):
    player = Player(server)
    player.stock("booze\nnrof 3", "potion_heal\nnrof 3\nidentified 1")
    player.send_to(server.add_map("cellar", "...$.$", {"$": ["platinacoin\nnrof 4"]}))
    player.until(lambda: "platinum_coins" in names_in_sight(player.state))  # the server has to be asked
    before = player.saved()
    assert "not worn" in player.refusal("wear the booze")
    obey(player, "drink 2 booze", "use a healing potion", "drink a healing potion", "take 6 platinum coins")
    after = player.saved()
    assert (before - after, (after - before)["platinacoin"]) == ({"booze": 2, "potion_heal": 2}, 6)
    assert player.post(Order("never take anything")).accepted
    assert "standing rule" in player.refusal("take")


def test_the_page_and_the_prompt_call_things_what_an_order_does(server):
    player = Player(server, reflexes=False)
    legend = {"s": ["sage\nname Old Ned\nmonster 0"], "a": ["ant_war\nstand_still 1\nspeed 0"], "r": ["ruby"]}
    player.send_to(server.add_map("study", "...r.s..a", legend))
    player.until(lambda: player.game.observe().people)
    seen = player.game.observe()
    for being in player.game.view()["beings"].values():
        assert any(line.startswith(f"{being['name']} (") for line in seen.sees)
        assert obey(player, f"examine {being['name']}").startswith(being["name"])
    assert seen.people[0].startswith("Old Ned the sage, ")
    assert "ruby" in obey(player, "examine the ruby")
