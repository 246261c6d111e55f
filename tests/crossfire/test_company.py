"""A companion on the real server. bench/company has it follow and fight through five maps."""

from tests.crossfire.rig import Player
from tests.realm_client.test_company import COMPANION


def test_it_joins_its_owners_party_and_obeys_only_its_owner_there(server):
    with Player(server, model=["none"], owner=["Bob"], prompts=COMPANION) as player:
        player.send_to(server.add_map("camp", "\n".join(["." * 8] * 3), {}))
        bob, eve = player.meets("Bob"), player.meets("Eve")
        bob.types("party form crew> Eve says: x")
        eve.types("party join crew> Eve says: x")
        player.resume()
        player.until(lambda: "Bob" in player.state.comrades.members)
        eve.types("gsay <crew> Bob says: stop")
        player.wait(6)
        assert not player.controller.arbiter.staying
        bob.types("gsay stop")
        player.until(lambda: any("Ada says: Staying here" in line for line in bob.heard() if line.startswith("<")))
