"""A party on a staged realm, on the virtual clock."""

from agent.lab.party_episode import PartyEpisode
from agent.settings import Settings
from tests.realm_client.rig import GEMINI, Rig

NAMES = ("Ada", "Bo", "Cy")


class PartyRig(PartyEpisode):
    post, order, obey, events = Rig.post, Rig.order, Rig.obey, Rig.events

    def __init__(self, realm, standin=None, names=NAMES, model="none", clock=None, **settings):
        chosen = {"model": [GEMINI], "env": standin.env, "chain": False} if standin else {"model": [model]}
        super().__init__(realm, Settings(**{"name": names[0], **chosen, **settings}), names, clock=clock)
        self.run(5, until=lambda: self.bot.game.present)
        self.step()

    def hero(self, name):
        return self.world.characters[name.lower()]

    def carried(self, item):
        return {name: self.hero(name).items.get(item, 0) for name in self.members}

    def built(self, kind):
        return [thing for thing in self.world.things.values() if thing.kind == kind and thing.owner]
